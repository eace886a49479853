package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

var opaqueBlack = mgl32.Vec4{0, 0, 0, 1}

// A surface is an area of a target, from the bottom left.
type surface struct {
	target *gl.Target
	area   image.Rectangle
	clip   image.Rectangle // the part of that which may be drawn on
}

func whole(target *gl.Target) surface {
	all := image.Rectangle{Max: target.Size()}
	return surface{target: target, area: all, clip: all}
}

func (s surface) isWhole() bool { return s == whole(s.target) }

// drawOn draws on a surface from now on. The state is to be set after it.
func (r *Renderer) drawOn(s surface) {
	if s == r.surface {
		return
	}
	r.surface = s
	s.target.Bind()
	if !s.isWhole() {
		gl.Viewport(s.area)
	}
}

// setState applies a state, with a scissor that keeps to the surface.
func (r *Renderer) setState(state gl.State) {
	if !r.surface.isWhole() {
		state.Scissor = r.surface.clip
	}
	if state != r.state {
		state.ApplyOver(r.state)
		r.state = state
	}
}

// clear clears the surface, and no more of its target.
func (r *Renderer) clear(buffers gl.Buffers, color mgl32.Vec4) {
	r.setState(gl.State{})
	gl.ClearBuffers(buffers, color)
}
