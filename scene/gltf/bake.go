package gltf

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// This file makes maps out of others, where a scene.Material wants them otherwise than the file has them.

// A texel is a pixel's red, green, blue and alpha, as an image stores them.
type texel = [4]uint8

var whiteTexel = texel{255, 255, 255, 255}

// The channels of a texel.
const (
	red = iota
	green
	blue
	alpha
)

const maxSources = 3

// A mixer turns a texel of each source into one of each of the maps that are baked. It is comparable.
type mixer interface {
	outputs() int
	mix(sources [maxSources]texel) [2]texel
}

// A recipe is all that baked images depend on, so that materials can share them.
type recipe struct {
	sources [maxSources]*scene.Image
	mixer   mixer
}

// bake mixes maps that share their coordinates, at the size of the largest. At least one has an
// image, and the others count as white. Past the limit it warns, and returns nil.
func (l *loader) bake(sources [maxSources]scene.Map, m mixer) []scene.Map {
	r := recipe{mixer: m}
	var largest scene.Map
	for i, source := range sources {
		r.sources[i] = source.Image
		if source.Image != nil && (largest.Image == nil || area(source.Image) > area(largest.Image)) {
			largest = source
		}
	}
	if l.bakes[r] == nil {
		cost := m.outputs() * area(largest.Image)
		if l.baked+cost > maxBaked {
			l.warn(fmt.Sprintf("textures of specular, clear coat or glass are past the limit of %d pixels "+
				"to convert: the rest are replaced by their averages", maxBaked))
			return nil
		}
		l.baked += cost
		l.bakes[r] = r.images(largest.Image)
	}

	var baked []scene.Map
	for _, made := range l.bakes[r] {
		largest.Image = made
		baked = append(baked, largest)
	}
	return baked
}

// images follows the recipe, with the size and the filter of one of its sources.
func (r *recipe) images(like *scene.Image) []*scene.Image {
	size := like.Pixels().Rect.Size()
	var sources [maxSources]stretched
	for i, source := range r.sources {
		sources[i] = stretch(source, size)
	}
	pictures := make([]*image.NRGBA, r.mixer.outputs())
	for i := range pictures {
		pictures[i] = image.NewNRGBA(image.Rectangle{Max: size})
	}

	for y := range size.Y {
		for x := range size.X {
			mixed := r.mixer.mix([...]texel{sources[0].at(x, y), sources[1].at(x, y), sources[2].at(x, y)})
			for i, picture := range pictures {
				copy(picture.Pix[picture.PixOffset(x, y):], mixed[i][:])
			}
		}
	}

	var images []*scene.Image
	for _, picture := range pictures {
		images = append(images, scene.NewImage(picture).WithFilter(like.Filter()))
	}
	return images
}

// A stretched is an image that is read at another size. Unlike a resized picture's, its channels are
// kept apart, since its alpha need not be cover.
type stretched struct {
	pixels *image.NRGBA // nil for white
	step   mgl32.Vec2   // its pixels for each that is read
	smooth bool
}

func stretch(source *scene.Image, size image.Point) stretched {
	if source == nil {
		return stretched{}
	}
	step := mgl32.Vec2{source.Size().X() / float32(size.X), source.Size().Y() / float32(size.Y)}
	smooth := source.Filter() == scene.Linear && step != mgl32.Vec2{1, 1}
	return stretched{pixels: source.Pixels(), step: step, smooth: smooth}
}

func (s *stretched) at(x, y int) texel {
	if s.pixels == nil {
		return whiteTexel
	}
	u := (float32(x) + 0.5) * s.step[0]
	v := (float32(y) + 0.5) * s.step[1]
	if !s.smooth {
		return s.texel(int(u), int(v))
	}

	u = max(u-0.5, 0) // from the middle of the first pixel
	v = max(v-0.5, 0)
	left, top := int(u), int(v)
	upper := between(s.texel(left, top), s.texel(left+1, top), u-float32(left))
	lower := between(s.texel(left, top+1), s.texel(left+1, top+1), u-float32(left))
	return between(upper, lower, v-float32(top))
}

// texel repeats the right and the lower edge.
func (s *stretched) texel(x, y int) texel {
	bounds := s.pixels.Rect
	at := s.pixels.PixOffset(min(bounds.Min.X+x, bounds.Max.X-1), min(bounds.Min.Y+y, bounds.Max.Y-1))
	return texel(s.pixels.Pix[at:])
}

func between(a, b texel, share float32) (mixed texel) {
	for i := range mixed {
		mixed[i] = uint8(float32(a[i])*(1-share) + float32(b[i])*share + 0.5)
	}
	return mixed
}

// average returns the mean of a grid of an image's texels, or white for nil.
func average(source *scene.Image) (mean texel) {
	if source == nil {
		return whiteTexel
	}
	const side = 16
	grid := stretch(source, image.Pt(side, side))
	var sums [len(mean)]int
	for i := range side * side {
		for channel, value := range grid.at(i%side, i/side) {
			sums[channel] += int(value)
		}
	}
	for channel, sum := range sums {
		mean[channel] = uint8(sum / (side * side))
	}
	return mean
}

// sameCoordinates reports whether two maps lie alike on a mesh, or one of them is missing.
func sameCoordinates(a, b scene.Map) bool {
	if a.Image == nil || b.Image == nil {
		return true
	}
	sameTransform := a.Scale == b.Scale && a.Rotation == b.Rotation && a.Offset == b.Offset
	return sameTransform && a.SecondUVs == b.SecondUVs && a.WrapU == b.WrapU && a.WrapV == b.WrapV
}

// fraction returns what a channel stands for, if it is not a colour.
func fraction(value uint8) float32 { return float32(value) / 255 }

// code is the reverse of fraction.
func code(fraction float32) uint8 { return uint8(fraction*255 + 0.5) }
