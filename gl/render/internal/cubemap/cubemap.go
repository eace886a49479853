// Package cubemap turns the light from all round into a cube map for image-based lighting: each level
// is that light as a rougher mirror shows it, and the last is also what a matte surface takes in.
package cubemap

import (
	"math"
	"math/bits"
	"runtime"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

const (
	// RoughLevels is how many levels are blurred. Those before them are sharp, each half the size of the last.
	RoughLevels = 5
	// Channels is how many numbers a texel has: red, green, blue, and one that is not used.
	Channels = 4

	mirrorSide  = 256 // of the last sharp level
	largestSide = 1024
	brightest   = 60000 // a 16-bit float holds little more
)

// A Level is the six faces at one size, in OpenGL's order, and each row by row.
type Level struct {
	Side   int
	Texels []float32
}

func newLevel(side int) Level {
	return Level{Side: side, Texels: make([]float32, tables.CubeFaces*side*side*Channels)}
}

// Face returns the texels of one face.
func (l Level) Face(face int) []float32 {
	length := l.Side * l.Side * Channels
	return l.Texels[face*length:][:length]
}

func (l Level) texel(face, column, row int) *mgl32.Vec3 {
	first := ((face*l.Side+row)*l.Side + column) * Channels
	return (*mgl32.Vec3)(l.Texels[first:])
}

// fill gives each texel the light from its direction, which has length 1. It leaves a core to the game.
func (l Level) fill(light func(direction mgl32.Vec3) mgl32.Vec3) {
	workers := max(runtime.GOMAXPROCS(0)-1, 1)
	var all sync.WaitGroup
	for worker := range workers {
		all.Go(func() {
			for line := worker; line < tables.CubeFaces*l.Side; line += workers {
				face, row := line/l.Side, line%l.Side
				for column := range l.Side {
					*l.texel(face, column, row) = light(toTexel(face, column, row, l.Side).Normalize())
				}
				runtime.Gosched() // on a single core, a frame would else wait for 10 ms
			}
		})
	}
	all.Wait()
}

// toTexel returns the middle of a texel, on the cube from -1 to 1, as OpenGL lays its faces out.
func toTexel(face, column, row, side int) mgl32.Vec3 {
	right := float32(2*column+1)/float32(side) - 1
	down := float32(2*row+1)/float32(side) - 1
	switch face {
	case 0:
		return mgl32.Vec3{1, -down, -right}
	case 1:
		return mgl32.Vec3{-1, -down, right}
	case 2:
		return mgl32.Vec3{right, 1, down}
	case 3:
		return mgl32.Vec3{right, -1, -down}
	case 4:
		return mgl32.Vec3{right, -down, 1}
	}
	return mgl32.Vec3{-right, -down, -1}
}

// Filter returns the levels for a panorama or six faces, the sharpest first.
func Filter(pictures []tables.HDRImage) []Level {
	levels := []Level{resample(pictures)}
	for last := levels[0]; last.Side > mirrorSide; {
		last = last.halved()
		levels = append(levels, last)
	}

	lights := newTree(levels[len(levels)-1])
	for i := 1; i <= RoughLevels; i++ {
		// environment.glsl has the inverse. Most levels go to smooth surfaces, where a step shows most.
		roughness := 1 - math.Sqrt(1-float64(i)/RoughLevels)
		level := newLevel(mirrorSide >> i)
		level.fill(lights.mirroredBy(float32(roughness)))
		levels = append(levels, level)
	}

	for _, level := range levels {
		for i, value := range level.Texels {
			if value > brightest {
				level.Texels[i] = brightest
			}
		}
	}
	return levels
}

// Horizon returns the mean light along that, from the levels that [Filter] has made.
func Horizon(levels []Level) mgl32.Vec3 {
	blurred := levels[len(levels)-RoughLevels+1]
	sides := [...]int{0, 1, 4, 5}
	var sum mgl32.Vec3
	for _, face := range sides {
		for column := range blurred.Side {
			sum = sum.Add(*blurred.texel(face, column, blurred.Side/2-1)) // the row just above it
		}
	}
	return sum.Mul(1 / float32(len(sides)*blurred.Side))
}

// sideFor returns the size of a cube that keeps the detail of pictures that have so many pixels to a right angle.
func sideFor(pixels int) int {
	powerOfTwo := 1 << bits.Len(uint(max(pixels, 1)-1))
	return min(max(powerOfTwo, mirrorSide), largestSide)
}

func (l Level) halved() Level {
	half := newLevel(l.Side / 2)
	for face := range tables.CubeFaces {
		for row := range l.Side {
			for column := range l.Side {
				from := l.texel(face, column, row)
				to := half.texel(face, column/2, row/2)
				to[0] += from[0] / 4
				to[1] += from[1] / 4
				to[2] += from[2] / 4
			}
		}
	}
	return half
}
