package cubemap

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// resample returns the sharpest level.
func resample(pictures []tables.HDRImage) Level {
	if len(pictures) == tables.CubeFaces {
		return fromFaces(pictures)
	}
	return fromPanorama(pictures[0])
}

func fromPanorama(panorama tables.HDRImage) Level {
	const rightAngles = 4 // all round
	level := newLevel(sideFor(panorama.Width / rightAngles))
	source := newSampler(panorama, rightAngles*level.Side)
	source.wraps = true
	level.fill(func(direction mgl32.Vec3) mgl32.Vec3 {
		longitude := math.Atan2(float64(direction[2]), float64(direction[0]))
		latitude := math.Asin(float64(mgl32.Clamp(direction[1], -1, 1)))
		return source.at(float32(0.5+longitude/(2*math.Pi)), float32(0.5-latitude/math.Pi))
	})
	return level
}

// fromFaces mirrors them in x: a cube map's faces are laid out to be seen from outside.
func fromFaces(faces []tables.HDRImage) Level {
	mirroredFace := [tables.CubeFaces]int{1, 0, 2, 3, 4, 5}
	level := newLevel(sideFor(faces[0].Width))
	side := float32(level.Side)
	for face, mirrored := range mirroredFace {
		source := newSampler(faces[mirrored], level.Side)
		for row := range level.Side {
			for column := range level.Side {
				*level.texel(face, column, row) = source.at(1-(float32(column)+0.5)/side, (float32(row)+0.5)/side)
			}
		}
	}
	return level
}

// A sampler reads a picture between its pixels.
type sampler struct {
	tables.HDRImage
	wraps bool // from its right edge to its left
}

// newSampler shrinks the picture to at most that width, so that no pixel, such as the sun's, is stepped over.
func newSampler(picture tables.HDRImage, width int) *sampler {
	factor := (picture.Width + width - 1) / width
	if factor == 1 {
		return &sampler{HDRImage: picture}
	}
	small := tables.HDRImage{Width: picture.Width / factor, Height: max(picture.Height/factor, 1)}
	small.Pixels = make([]mgl32.Vec3, small.Width*small.Height)
	counts := make([]float32, len(small.Pixels))
	for i, pixel := range picture.Pixels {
		x := i % picture.Width * small.Width / picture.Width
		y := i / picture.Width * small.Height / picture.Height
		at := y*small.Width + x
		counts[at]++
		small.Pixels[at] = mix(&small.Pixels[at], &pixel, 1/counts[at]) // a running mean
	}
	return &sampler{HDRImage: small}
}

// at returns the light at a point, from (0, 0) at the top left to (1, 1).
func (s *sampler) at(u, v float32) mgl32.Vec3 {
	left, across := split(u*float32(s.Width) - 0.5)
	top, down := split(v*float32(s.Height) - 0.5)
	upper := mix(s.pixel(left, top), s.pixel(left+1, top), across)
	lower := mix(s.pixel(left, top+1), s.pixel(left+1, top+1), across)
	return mix(&upper, &lower, down)
}

func (s *sampler) pixel(x, y int) *mgl32.Vec3 {
	if s.wraps && (x < 0 || x >= s.Width) {
		x = (x + s.Width) % s.Width
	}
	x = min(max(x, 0), s.Width-1)
	y = min(max(y, 0), s.Height-1)
	return &s.Pixels[y*s.Width+x]
}

func split(x float32) (whole int, rest float32) {
	floor := float32(math.Floor(float64(x)))
	return int(floor), x - floor
}

func mix(a, b *mgl32.Vec3, share float32) mgl32.Vec3 {
	return mgl32.Vec3{a[0] + (b[0]-a[0])*share, a[1] + (b[1]-a[1])*share, a[2] + (b[2]-a[2])*share}
}
