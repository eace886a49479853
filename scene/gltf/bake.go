package gltf

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// This file makes maps out of others, where a scene.Material wants them otherwise than the file has them.

// A texel is a pixel's red, green, blue and alpha, as an image stores them.
type texel = [4]uint8

const opaque = 255

var whiteTexel = texel{255, 255, 255, 255}

// The channels of a texel.
const (
	red = iota
	green
	blue
	alpha
)

const (
	maxSources = 3
	maxOutputs = 2
)

// A mixer turns a texel of each source into one of each of the maps that are baked. It is comparable.
type mixer interface {
	outputs() int
	mixRow(into *[maxOutputs][]texel, from *[maxSources][]texel)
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
		if err := l.job.Take(len(texel{})*cost, headroom.Texture(cost)); err != nil {
			l.warn(fmt.Sprintf("a texture of specular, clear coat or glass is replaced by its average: %v", err))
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

	var from [maxSources][]texel
	var into [maxOutputs][]texel
	for y := range size.Y {
		for i := range sources {
			from[i] = sources[i].row(y)
		}
		for i, picture := range pictures {
			into[i] = rowOf(picture, y)
		}
		r.mixer.mixRow(&into, &from)
	}

	var images []*scene.Image
	for _, picture := range pictures {
		images = append(images, scene.NewImage(picture).WithFilter(like.Filter()))
	}
	return images
}

// rowOf returns the picture's own memory for a row, counted from its top.
func rowOf(picture *image.NRGBA, y int) []texel {
	return unsafe.Slice((*texel)(picture.Pix[y*picture.Stride:]), picture.Rect.Dx())
}

// A stretched is an image that is read at another size. Unlike a resized picture's, its channels are
// kept apart, since its alpha need not be cover.
type stretched struct {
	pixels *image.NRGBA // nil for white
	size   image.Point
	smooth bool
	buffer []texel
}

func stretch(source *scene.Image, size image.Point) stretched {
	s := stretched{size: size, buffer: slices.Repeat([]texel{whiteTexel}, size.X)}
	if source != nil {
		s.pixels = source.Pixels()
		s.smooth = source.Filter() == scene.Linear
	}
	return s
}

// row returns texels that last until the next call.
func (s *stretched) row(y int) []texel {
	if s.pixels == nil {
		return s.buffer
	}
	stored := s.pixels.Rect.Size()
	if stored == s.size {
		return rowOf(s.pixels, y)
	}

	top, bottom, down := s.around(y, s.size.Y, stored.Y)
	upper := rowOf(s.pixels, top)
	lower := rowOf(s.pixels, bottom)
	for x := range s.buffer {
		left, right, across := s.around(x, s.size.X, stored.X)
		for channel := range s.buffer[x] {
			above := between(float32(upper[left][channel]), float32(upper[right][channel]), across)
			below := between(float32(lower[left][channel]), float32(lower[right][channel]), across)
			s.buffer[x][channel] = uint8(between(above, below, down) + 0.5)
		}
	}
	return s.buffer
}

// around returns the stored pixels on either side of one that is read, and how far it is from the first.
func (s *stretched) around(at, length, storedLength int) (before, after int, share float32) {
	middle := (float32(at) + 0.5) * float32(storedLength) / float32(length)
	if !s.smooth {
		return int(middle), int(middle), 0
	}
	middle = max(middle-0.5, 0) // from that of the first pixel
	before = int(middle)
	return before, min(before+1, storedLength-1), middle - float32(before)
}

func between(a, b, share float32) float32 { return a + (b-a)*share }

// average returns the mean of a grid of an image's texels, or white for nil.
func average(source *scene.Image) (mean texel) {
	const side = 16
	grid := stretch(source, image.Pt(side, side))
	var sums [len(mean)]int
	for y := range side {
		for _, sample := range grid.row(y) {
			for channel, value := range sample {
				sums[channel] += int(value)
			}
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
