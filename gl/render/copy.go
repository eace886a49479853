package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// A copying is one draw of copy.frag.
type copying struct {
	from     *gl.Texture
	to       surface
	toSource mgl32.Mat3 // from the surface's coordinates to the texture's; zero for the same
	changes  features   // to what the numbers mean
	nearest  bool
	blends   bool // over what the surface holds, by alpha

	exposure, bloom float32    // for the changes of those names
	exposed         *view      // whose light that is, to time them by
	samples         *gl.Target // in place of from, for eachSample
}

func (r *Renderer) copy(c copying) error {
	p, err := r.programs.get(copyKind, c.changes, nil)
	if err != nil {
		return err
	}
	if c.changes&bloom != 0 {
		r.lapOf(c.exposed, bloomLap)
		if c.from == nil {
			c.from = c.samples.Texture()
		}
		halo, err := r.drawBloom(c.from, c.exposure)
		if err != nil {
			return err
		}
		defer r.targets.giveBack(halo)
		r.bindPicture(unitHalo, halo.Texture(), false)
	}
	if c.exposed != nil {
		r.lapOf(c.exposed, toneMapLap)
	}
	var state gl.State
	if c.blends {
		state.Blend = gl.PremultipliedBlend
	}
	if c.changes&depthAsDepth != 0 {
		state = gl.State{Depth: gl.Depth{Test: gl.Always}, NoColor: true}
	}
	p.Use()
	p.Uniform("uToSource").SetMat3(cmp.Or(c.toSource, mgl32.Ident3()))
	if c.changes&expose != 0 {
		p.Uniform("uExposure").SetFloat(c.exposure)
		p.Uniform("uBloom").SetFloat(c.bloom)
	}
	if c.changes&eachSample != 0 {
		samples, count := c.samples.Samples()
		r.bindPicture(unitSamples, samples, true)
		p.Uniform("uSampleCount").SetInt(count)
	} else {
		r.bindPicture(unitImage, c.from, c.nearest)
	}
	r.drawOn(c.to)
	r.setState(state)
	r.drawTriangle()
	return nil
}

// fill lays a colour, multiplied by its alpha, over the surface.
func (r *Renderer) fill(color mgl32.Vec4) error {
	p, err := r.programs.get(fillKind, 0, nil)
	if err != nil {
		return err
	}
	p.Use()
	p.Uniform("uColor").SetVec4(color)
	r.setState(gl.State{Blend: gl.PremultipliedBlend})
	r.drawTriangle()
	return nil
}

// bindPicture offers what has been drawn on a unit, clamped.
func (r *Renderer) bindPicture(unit int, picture *gl.Texture, nearest bool) {
	r.assets.bind(unit, picture, gl.Sampling{Nearest: nearest, WrapU: gl.Clamp, WrapV: gl.Clamp})
}

// drawTriangle covers the surface, as pass.vert does.
func (r *Renderer) drawTriangle() {
	r.shapes.triangle().Draw(gl.Triangles, 3)
	r.draws++
}
