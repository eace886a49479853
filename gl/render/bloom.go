package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

const (
	bloomFirstStep = 4   // the first picture is so many times smaller each way, and each further one half that
	bloomLeastSide = 12  // the last has at least so many pixels on its shorter side
	bloomWidths    = 3   // how many of the last make the halo, so that it looks the same at any resolution
	bloomSpread    = 0.5 // the share of each in the one before it
)

// drawBloom returns a borrowed target with the halo of all that is brighter than white. It blurs by
// going down a pyramid of ever smaller pictures, and up again.
func (r *Renderer) drawBloom(light *gl.Texture, exposure float32) (*gl.Target, error) {
	first, err := r.targets.borrow(scaled(light.Size(), 1.0/bloomFirstStep), lightFormat)
	if err != nil {
		return nil, err
	}
	step := bloomStep{from: light, to: first, changes: brightOnly, exposure: exposure, share: 1}
	if err := r.blur(step); err != nil {
		return nil, err
	}
	_, err = r.widen(first, 1) // its own pixels would show as blocks
	return first, err
}

// widen mixes ever wider blurs of a picture into it, by that share, and returns how many.
func (r *Renderer) widen(picture *gl.Target, share float32) (widths int, err error) {
	size := scaled(picture.Size(), 0.5)
	if min(size.X, size.Y) < bloomLeastSide {
		return 0, nil
	}
	smaller, err := r.targets.borrow(size, lightFormat)
	if err != nil {
		return 0, err
	}
	defer r.targets.giveBack(smaller)
	if err := r.blur(bloomStep{from: picture.Texture(), to: smaller, share: 1}); err != nil {
		return 0, err
	}
	widths, err = r.widen(smaller, bloomSpread)
	if err != nil {
		return 0, err
	}

	up := bloomStep{from: smaller.Texture(), to: picture, share: share}
	if widths+1 >= bloomWidths {
		up.share = 1
	}
	return widths + 1, r.blur(up)
}

// A bloomStep is one draw of bloom.frag.
type bloomStep struct {
	from     *gl.Texture
	to       *gl.Target
	changes  features
	exposure float32
	share    float32
}

func (r *Renderer) blur(step bloomStep) error {
	p, err := r.programs.get(bloomKind, step.changes, nil)
	if err != nil {
		return err
	}
	p.Use()
	p.Uniform("uPixel").SetVec2(pixelOf(step.from.Size()))
	p.Uniform("uExposure").SetFloat(step.exposure)
	p.Uniform("uShare").SetFloat(step.share)
	r.bindPicture(unitImage, step.from, false)
	r.drawOn(whole(step.to))
	var state gl.State
	if step.share < 1 {
		state.Blend = gl.PremultipliedBlend
	}
	r.setState(state)
	r.drawTriangle()
	return nil
}

// pixelOf returns the size of one in a picture's coordinates.
func pixelOf(size image.Point) mgl32.Vec2 {
	return mgl32.Vec2{1 / float32(size.X), 1 / float32(size.Y)}
}
