package gl

import (
	"cmp"
	"image"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A State is how draws are carried out, apart from their program. With the zero value,
// every face is drawn, and replaces the colour that was there.
//
//	solid := gl.State{Depth: gl.Depth{Test: gl.Less}, Cull: gl.Back}
//	solid.Apply()
type State struct {
	Blend   Blend
	Depth   Depth
	Stencil Stencil
	// BackStencil takes the place of Stencil for back faces, if both have a Test.
	BackStencil Stencil

	Cull      Face // the faces that are left out
	Clockwise bool // a front face is one whose corners run clockwise, as they do in a mirror

	// Scissor limits draws and clears to an area. The zero rectangle is no limit.
	Scissor image.Rectangle

	NoColor    bool    // only depth and stencil are written
	EncodeSRGB bool    // linear light is encoded on its way into a target of the format SRGB
	Wireframe  bool    // triangles are drawn as their edges
	PointSize  float32 // in pixels; zero leaves it to the shader's gl_PointSize

	// ClipPlanes is how many of the shader's gl_ClipDistance count, up to 8. At zero, some drivers heed them all.
	ClipPlanes int
}

// A Face is one side of a triangle.
type Face uint32

// The faces.
const (
	Back  Face = ogl.BACK
	Front Face = ogl.FRONT
)

// A Comparison is a test of a new value against the one that is stored. Zero is no test.
type Comparison uint32

// The comparisons.
const (
	Never          Comparison = ogl.NEVER
	Less           Comparison = ogl.LESS
	LessOrEqual    Comparison = ogl.LEQUAL
	Equal          Comparison = ogl.EQUAL
	NotEqual       Comparison = ogl.NOTEQUAL
	GreaterOrEqual Comparison = ogl.GEQUAL
	Greater        Comparison = ogl.GREATER
	Always         Comparison = ogl.ALWAYS
)

// Depth is how the depth buffer is used. With no Test it is neither read nor written.
type Depth struct {
	Test     Comparison
	ReadOnly bool
	Clamp    bool // what lies beyond the near or far plane is drawn on it, and not cut off

	// Triangles are pushed back by Bias of the buffer's smallest steps, and by SlopeBias times their slope.
	Bias, SlopeBias float32
}

const (
	maxClipPlanes = 8 // that OpenGL promises
	allBits       = 0xff
)

// applied is the State that was applied last, for a clear to go back to.
var applied State

// Applied returns the [State] that was applied last. It knows nothing of raw OpenGL, or of a change of context.
func Applied() State { return applied }

// Apply draws in this state from now on.
func (s State) Apply() { s.apply(&State{}, true) }

// ApplyOver is a quicker [State.Apply] for one who knows the current state: it sets only what differs.
func (s State) ApplyOver(current State) { s.apply(&current, false) }

func (s *State) apply(old *State, all bool) {
	mainthread.Check()
	applied = *s
	if all || s.Blend != old.Blend {
		s.Blend.apply()
	}
	if all || s.Depth != old.Depth {
		s.Depth.apply()
	}
	if all || s.Stencil != old.Stencil || s.BackStencil != old.BackStencil {
		s.applyStencil()
	}
	if all || s.Cull != old.Cull || s.Clockwise != old.Clockwise {
		s.applyCull()
	}
	if all || s.Scissor != old.Scissor {
		s.applyScissor()
	}
	if all || s.NoColor != old.NoColor {
		writeColor(!s.NoColor)
	}
	if all || s.EncodeSRGB != old.EncodeSRGB {
		enable(ogl.FRAMEBUFFER_SRGB, s.EncodeSRGB)
	}
	if all || s.Wireframe != old.Wireframe {
		s.applyWireframe()
	}
	if all || s.PointSize != old.PointSize {
		enable(ogl.PROGRAM_POINT_SIZE, s.PointSize == 0)
		ogl.PointSize(cmp.Or(s.PointSize, 1))
	}
	if all || s.ClipPlanes != old.ClipPlanes {
		s.applyClipPlanes()
	}
}

func (d *Depth) apply() {
	enable(ogl.DEPTH_TEST, d.Test != 0)
	ogl.DepthFunc(uint32(cmp.Or(d.Test, Less)))
	ogl.DepthMask(!d.ReadOnly)
	enable(ogl.DEPTH_CLAMP, d.Clamp)
	biased := d.Bias != 0 || d.SlopeBias != 0
	enable(ogl.POLYGON_OFFSET_FILL, biased)
	enable(ogl.POLYGON_OFFSET_LINE, biased) // for a Wireframe
	ogl.PolygonOffset(d.SlopeBias, d.Bias)
}

func (s *State) applyStencil() {
	enable(ogl.STENCIL_TEST, s.Stencil.Test != 0)
	s.Stencil.apply(ogl.FRONT_AND_BACK)
	if s.BackStencil.Test != 0 {
		s.BackStencil.apply(ogl.BACK)
	}
}

func (s *State) applyCull() {
	enable(ogl.CULL_FACE, s.Cull != 0)
	ogl.CullFace(uint32(cmp.Or(s.Cull, Back)))
	if s.Clockwise {
		ogl.FrontFace(ogl.CW)
	} else {
		ogl.FrontFace(ogl.CCW)
	}
}

func (s *State) applyScissor() {
	area := s.Scissor
	enable(ogl.SCISSOR_TEST, area != image.Rectangle{})
	ogl.Scissor(int32(area.Min.X), int32(area.Min.Y), int32(max(area.Dx(), 0)), int32(max(area.Dy(), 0)))
}

func (s *State) applyWireframe() {
	if s.Wireframe {
		ogl.PolygonMode(ogl.FRONT_AND_BACK, ogl.LINE)
	} else {
		ogl.PolygonMode(ogl.FRONT_AND_BACK, ogl.FILL)
	}
}

func (s *State) applyClipPlanes() {
	if s.ClipPlanes < 0 || s.ClipPlanes > maxClipPlanes {
		panic("gl: a State has 0 to 8 ClipPlanes")
	}
	for plane := range maxClipPlanes {
		enable(ogl.CLIP_DISTANCE0+uint32(plane), plane < s.ClipPlanes)
	}
}

func writeColor(on bool) { ogl.ColorMask(on, on, on, on) }

func enable(capability uint32, on bool) {
	if on {
		ogl.Enable(capability)
	} else {
		ogl.Disable(capability)
	}
}
