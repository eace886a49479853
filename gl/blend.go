package gl

import (
	"cmp"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// Blend is how a new colour, the source, is mixed with the one that is there: each is multiplied by
// its factor, and the Equation joins them. The zero value replaces what is there.
type Blend struct {
	Source, Destination Factor
	// The factors for alpha. If both are Zero, it is mixed as the colour is.
	SourceAlpha, DestinationAlpha Factor
	Equation                      Equation // zero means Add
}

// The usual blends.
var (
	// AlphaBlend lays a colour over what is there, as far as its alpha says.
	AlphaBlend = Blend{
		Source:           SourceAlpha,
		Destination:      OneMinusSourceAlpha,
		SourceAlpha:      One,
		DestinationAlpha: OneMinusSourceAlpha,
	}
	// PremultipliedBlend is AlphaBlend for a colour that has been multiplied by its alpha.
	PremultipliedBlend = Blend{Source: One, Destination: OneMinusSourceAlpha}
	// AdditiveBlend adds a colour, as light does.
	AdditiveBlend = Blend{Source: One, Destination: One}
	// MultiplyBlend darkens by a colour, as a filter does.
	MultiplyBlend = Blend{Source: DestinationColor, Destination: Zero}
)

// A Factor is what one side of a blend is multiplied by.
type Factor uint32

// The factors.
const (
	Zero                     Factor = ogl.ZERO
	One                      Factor = ogl.ONE
	SourceColor              Factor = ogl.SRC_COLOR
	OneMinusSourceColor      Factor = ogl.ONE_MINUS_SRC_COLOR
	SourceAlpha              Factor = ogl.SRC_ALPHA
	OneMinusSourceAlpha      Factor = ogl.ONE_MINUS_SRC_ALPHA
	DestinationColor         Factor = ogl.DST_COLOR
	OneMinusDestinationColor Factor = ogl.ONE_MINUS_DST_COLOR
	DestinationAlpha         Factor = ogl.DST_ALPHA
	OneMinusDestinationAlpha Factor = ogl.ONE_MINUS_DST_ALPHA

	// SecondColor is the shader's output with layout(location = 0, index = 1), for dual-source blending.
	SecondColor Factor = ogl.SRC1_COLOR
)

// An Equation joins the two sides of a blend.
type Equation uint32

// The equations. Min and Max ignore the factors.
const (
	Add             Equation = ogl.FUNC_ADD
	Subtract        Equation = ogl.FUNC_SUBTRACT         // the destination from the source
	ReverseSubtract Equation = ogl.FUNC_REVERSE_SUBTRACT // the source from the destination
	Min             Equation = ogl.MIN
	Max             Equation = ogl.MAX
)

func (b Blend) apply() {
	replaces := b == Blend{}
	enable(ogl.BLEND, !replaces)
	if replaces {
		b.Source = One
	}
	if b.SourceAlpha == Zero && b.DestinationAlpha == Zero {
		b.SourceAlpha = b.Source
		b.DestinationAlpha = b.Destination
	}
	ogl.BlendFuncSeparate(uint32(b.Source), uint32(b.Destination), uint32(b.SourceAlpha), uint32(b.DestinationAlpha))
	ogl.BlendEquation(uint32(cmp.Or(b.Equation, Add)))
}
