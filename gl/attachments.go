package gl

import (
	"errors"
	"fmt"
	"image"
	"slices"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// maxColors is how many colour textures OpenGL promises that a target can have.
const maxColors = 8

var colorAttachments = [maxColors]uint32{
	ogl.COLOR_ATTACHMENT0, ogl.COLOR_ATTACHMENT1, ogl.COLOR_ATTACHMENT2, ogl.COLOR_ATTACHMENT3,
	ogl.COLOR_ATTACHMENT4, ogl.COLOR_ATTACHMENT5, ogl.COLOR_ATTACHMENT6, ogl.COLOR_ATTACHMENT7,
}

// Attachments are what a target draws on. A fragment shader's output at location i goes to Colors[i].
type Attachments struct {
	Colors []Slice
	Depth  Slice // the zero Slice for none
}

// all yields the slices, with the depth last.
func (a *Attachments) all(yield func(Slice) bool) {
	for _, color := range a.Colors {
		if !yield(color) {
			return
		}
	}
	if a.Depth.texture != nil {
		yield(a.Depth)
	}
}

// size returns the size that the slices share, or what keeps them from being one target.
func (a *Attachments) size() (image.Point, error) {
	if len(a.Colors) > maxColors {
		return image.Point{}, fmt.Errorf("a target has at most %d Colors, not %d", maxColors, len(a.Colors))
	}
	for i, color := range a.Colors {
		if color.texture == nil || color.texture.format.isDepth() {
			return image.Point{}, fmt.Errorf("a target's Colors[%d] needs a format of colour", i)
		}
	}
	if a.Depth.texture != nil && !a.Depth.texture.format.isDepth() {
		return image.Point{}, errors.New("a target's Depth needs a format of depth, such as Depth24")
	}
	all := slices.Collect(a.all)
	if len(all) == 0 {
		return image.Point{}, errors.New("a target needs Colors, a Depth or both")
	}
	size := all[0].Size()
	for _, slice := range all {
		if slice.Size() != size {
			return size, fmt.Errorf("a target's textures must be of one size, not %v and %v", size, slice.Size())
		}
	}
	return size, nil
}
