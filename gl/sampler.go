package gl

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// A Wrap says what lies beyond a texture's edge.
type Wrap uint8

// The ways to wrap.
const (
	Repeat Wrap = iota
	Clamp
	Mirror
)

// Sampling is how to read a texture. The zero value is linear and repeats.
type Sampling struct {
	Nearest      bool
	Mipmaps      bool
	WrapU, WrapV Wrap
}

// A Sampler overrides how the texture on a unit is read.
type Sampler struct{ object }

// NewSampler returns a sampler.
func NewSampler(how Sampling) *Sampler {
	s := &Sampler{generate(ogl.GenSamplers)}
	near, far := int32(ogl.LINEAR), int32(ogl.LINEAR_MIPMAP_LINEAR)
	if how.Nearest {
		near, far = ogl.NEAREST, ogl.NEAREST_MIPMAP_LINEAR
	}
	if !how.Mipmaps {
		far = near
	}
	wraps := [...]int32{Repeat: ogl.REPEAT, Clamp: ogl.CLAMP_TO_EDGE, Mirror: ogl.MIRRORED_REPEAT}
	ogl.SamplerParameteri(s.id, ogl.TEXTURE_MAG_FILTER, near)
	ogl.SamplerParameteri(s.id, ogl.TEXTURE_MIN_FILTER, far)
	ogl.SamplerParameteri(s.id, ogl.TEXTURE_WRAP_S, wraps[how.WrapU])
	ogl.SamplerParameteri(s.id, ogl.TEXTURE_WRAP_T, wraps[how.WrapV])
	return s
}

// Bind puts the sampler on a unit.
func (s *Sampler) Bind(unit int) { ogl.BindSampler(uint32(unit), s.ID()) }

// Delete frees the sampler.
func (s *Sampler) Delete() { s.release(ogl.DeleteSamplers) }
