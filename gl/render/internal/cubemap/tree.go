package cubemap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A tree holds a cube's light as patches of every size, each followed by the four that it is made of.
//
// A blurred texel is a weighted sum of all the light. Where the weight changes slowly, one large patch
// stands for all that is in it, so the sum has some hundreds of terms. Unlike random samples it has no
// noise, and never misses the sun.
type tree []patch

type patch struct {
	x, y, z          float32 // the direction that most of its light comes from
	red, green, blue float32 // times its area
	area             float32 // as a solid angle
	end              int32   // the first patch that is not a part of it
}

func newTree(level Level) tree {
	const leafSide = 2 // in texels
	leaves := len(level.Texels) / Channels / (leafSide * leafSide)
	t := make(tree, 0, leaves*4/3)

	var add func(face, column, row, side int) patch
	add = func(face, column, row, side int) patch {
		if side == 1 {
			return texelPatch(level, face, column, row)
		}
		index := len(t)
		t = append(t, patch{})
		half := side / 2
		whole := join([...]patch{
			add(face, column, row, half),
			add(face, column+half, row, half),
			add(face, column, row+half, half),
			add(face, column+half, row+half, half),
		})
		whole.end = int32(len(t))
		t[index] = whole
		return whole
	}
	for face := range tables.CubeFaces {
		add(face, 0, 0, level.Side)
	}
	return t
}

func texelPatch(level Level, face, column, row int) patch {
	const dazzling = 1e12 // more could overflow a sum
	onCube := toTexel(face, column, row, level.Side)
	distance := onCube.Len()
	side := 2 / float32(level.Side)
	area := side * side / (distance * distance * distance)
	light := level.texel(face, column, row)
	return patch{
		x:     onCube[0] / distance,
		y:     onCube[1] / distance,
		z:     onCube[2] / distance,
		red:   min(light[0], dazzling) * area,
		green: min(light[1], dazzling) * area,
		blue:  min(light[2], dazzling) * area,
		area:  area,
	}
}

func join(parts [4]patch) (whole patch) {
	const dimmest = 1e-6 // so that darkness has a direction too
	for _, part := range parts {
		pull := part.red + part.green + part.blue + dimmest*part.area
		whole.x += part.x * pull
		whole.y += part.y * pull
		whole.z += part.z * pull
		whole.red += part.red
		whole.green += part.green
		whole.blue += part.blue
		whole.area += part.area
	}
	length := float32(math.Sqrt(float64(whole.x*whole.x + whole.y*whole.y + whole.z*whole.z)))
	whole.x /= length
	whole.y /= length
	whole.z /= length
	return whole
}

// mirroredBy returns what a surface of that roughness mirrors when it is seen head on, by its normal.
// The weight of a direction is GGX's distribution times the cosine, as in the split-sum approximation.
func (t tree) mirroredBy(roughness float32) func(normal mgl32.Vec3) mgl32.Vec3 {
	width := roughness * roughness
	square := width * width
	// A patch is split if it is large beside the lobe and its distance from that. A wide lobe needs
	// finer ones, since the horizon cuts through it.
	coarseness := 1.2 / (1 + 4*width)
	largest := coarseness * coarseness

	return func(normal mgl32.Vec3) mgl32.Vec3 {
		x, y, z := normal.Elem()
		var red, green, blue, total float32
		for i := 0; i < len(t); {
			p := &t[i]
			cosine := x*p.x + y*p.y + z*p.z
			spread := square + (1-square)*(1-cosine)/2
			hasParts := int(p.end) > i+1
			if hasParts && p.area > largest*spread {
				i++
				continue
			}
			i = int(p.end)
			if cosine > 0 {
				weight := cosine / (spread * spread)
				red += weight * p.red
				green += weight * p.green
				blue += weight * p.blue
				total += weight * p.area
			}
		}
		return mgl32.Vec3{red / total, green / total, blue / total}
	}
}
