package gl

import (
	"cmp"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
	Border // the colour that Sampling gives
)

var wrapNames = [...]int32{
	Repeat: ogl.REPEAT,
	Clamp:  ogl.CLAMP_TO_EDGE,
	Mirror: ogl.MIRRORED_REPEAT,
	Border: ogl.CLAMP_TO_BORDER,
}

// Sampling is how to read a texture. The zero value is linear and repeats.
type Sampling struct {
	Nearest      bool
	Mipmaps      bool
	WrapU, WrapV Wrap
	Border       mgl32.Vec4

	// Compare has a depth texture be read as a shadow sampler, such as sampler2DShadow.
	Compare Comparison
}

type parameter struct {
	name  uint32
	value int32
}

// parameters returns all but the border, which is not a whole number.
func (s *Sampling) parameters() [6]parameter {
	magnify := int32(ogl.LINEAR)
	minify := int32(ogl.LINEAR_MIPMAP_LINEAR)
	if s.Nearest {
		magnify = ogl.NEAREST
		minify = ogl.NEAREST_MIPMAP_LINEAR
	}
	if !s.Mipmaps {
		minify = magnify
	}
	mode := int32(ogl.NONE)
	if s.Compare != 0 {
		mode = ogl.COMPARE_REF_TO_TEXTURE
	}
	return [...]parameter{
		{name: ogl.TEXTURE_MAG_FILTER, value: magnify},
		{name: ogl.TEXTURE_MIN_FILTER, value: minify},
		{name: ogl.TEXTURE_WRAP_S, value: wrapNames[s.WrapU]},
		{name: ogl.TEXTURE_WRAP_T, value: wrapNames[s.WrapV]},
		{name: ogl.TEXTURE_COMPARE_MODE, value: mode},
		{name: ogl.TEXTURE_COMPARE_FUNC, value: int32(cmp.Or(s.Compare, LessOrEqual))},
	}
}

// A Sampler overrides how the texture on a unit is read.
type Sampler struct{ object }

// NewSampler returns a sampler.
func NewSampler(how Sampling) *Sampler {
	s := &Sampler{object: generate(ogl.GenSamplers)}
	for _, p := range how.parameters() {
		ogl.SamplerParameteri(s.id, p.name, p.value)
	}
	scratch.color = how.Border
	ogl.SamplerParameterfv(s.id, ogl.TEXTURE_BORDER_COLOR, &scratch.color[0])
	return s
}

// Bind puts the sampler on a unit.
func (s *Sampler) Bind(unit int) { ogl.BindSampler(uint32(unit), s.ID()) }

// Delete frees the sampler.
func (s *Sampler) Delete() { s.release(ogl.DeleteSamplers) }

// UnbindSampler has the texture on a unit be read in its own way again.
func UnbindSampler(unit int) {
	mainthread.Check()
	ogl.BindSampler(uint32(unit), 0)
}
