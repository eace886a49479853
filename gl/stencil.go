package gl

import (
	"cmp"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// Stencil is how the stencil buffer is used. With no Test it is neither read nor written.
type Stencil struct {
	Test      Comparison // of Reference against what is stored
	Reference uint8

	// What becomes of the stored value if the test fails, if the depth test then does, and if both pass.
	Fail, DepthFail, Pass StencilAction

	UntestedBits  uint8 // that the test leaves out
	UnwrittenBits uint8 // that no action changes
}

// A StencilAction changes a value in the stencil buffer.
type StencilAction uint8

// The actions.
const (
	Keep    StencilAction = iota
	Erase                 // to zero
	Replace               // with the Reference
	Increment
	IncrementAndWrap
	Decrement
	DecrementAndWrap
	Invert
)

var stencilActions = [...]uint32{
	Keep:             ogl.KEEP,
	Erase:            ogl.ZERO,
	Replace:          ogl.REPLACE,
	Increment:        ogl.INCR,
	IncrementAndWrap: ogl.INCR_WRAP,
	Decrement:        ogl.DECR,
	DecrementAndWrap: ogl.DECR_WRAP,
	Invert:           ogl.INVERT,
}

func (s *Stencil) apply(faces uint32) {
	ogl.StencilFuncSeparate(faces, uint32(cmp.Or(s.Test, Always)), int32(s.Reference), uint32(^s.UntestedBits))
	ogl.StencilOpSeparate(faces, stencilActions[s.Fail], stencilActions[s.DepthFail], stencilActions[s.Pass])
	ogl.StencilMaskSeparate(faces, uint32(^s.UnwrittenBits))
}
