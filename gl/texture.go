package gl

import (
	"image"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// editUnit is where textures are bound to be changed, so that the units before it stay as they are.
const editUnit = 15

// A Format is how a texture stores its pixels.
type Format int32

// The formats.
const (
	RGBA  Format = ogl.RGBA8        // read as it is stored
	SRGB  Format = ogl.SRGB8_ALPHA8 // turned into linear light when it is read
	depth Format = ogl.DEPTH_COMPONENT24
)

// A Texture is an image on the GPU. Its first row is at v = 0.
type Texture struct {
	object
	size image.Point
}

// NewTexture returns a texture with that many mipmap levels, at least one, and undefined pixels.
// It is filtered linearly and clamped, unless a [Sampler] says otherwise.
func NewTexture(size image.Point, format Format, levels int) *Texture {
	t := &Texture{generate(ogl.GenTextures), size}
	t.Bind(editUnit)
	layout := uint32(ogl.RGBA)
	if format == depth {
		layout = ogl.DEPTH_COMPONENT
	}
	ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_MAX_LEVEL, int32(max(levels, 1)-1))
	ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_WRAP_S, ogl.CLAMP_TO_EDGE)
	ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_WRAP_T, ogl.CLAMP_TO_EDGE)
	if levels > 1 {
		ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_MIN_FILTER, ogl.LINEAR_MIPMAP_LINEAR)
	} else {
		ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_MIN_FILTER, ogl.LINEAR)
	}
	for level := range max(levels, 1) {
		width, height := max(size.X>>level, 1), max(size.Y>>level, 1)
		ogl.TexImage2D(ogl.TEXTURE_2D, int32(level), int32(format), int32(width), int32(height), 0, layout, ogl.UNSIGNED_BYTE, nil)
	}
	return t
}

// Size returns the size of the first level.
func (t *Texture) Size() image.Point { return t.size }

// Update overwrites an area of one level with rows of four bytes a pixel. It panics if there are
// too few.
func (t *Texture) Update(level int, area image.Rectangle, pixels []byte) {
	if len(pixels) < 4*area.Dx()*area.Dy() {
		panic("gl: Update needs four bytes for each pixel of the area")
	}
	if !area.Empty() {
		t.Bind(editUnit)
		ogl.TexSubImage2D(ogl.TEXTURE_2D, int32(level), int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()),
			ogl.RGBA, ogl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
	}
}

// CopyFrom copies all of a texture that is no larger to the start of t.
func (t *Texture) CopyFrom(source *Texture) {
	framebuffer := generate(ogl.GenFramebuffers)
	defer framebuffer.release(ogl.DeleteFramebuffers)
	ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, framebuffer.id)
	ogl.FramebufferTexture2D(ogl.READ_FRAMEBUFFER, ogl.COLOR_ATTACHMENT0, ogl.TEXTURE_2D, source.ID(), 0)
	t.Bind(editUnit)
	ogl.CopyTexSubImage2D(ogl.TEXTURE_2D, 0, 0, 0, 0, 0, int32(source.size.X), int32(source.size.Y))
}

// Bind offers the texture on a unit, from 0 to 14.
func (t *Texture) Bind(unit int) { bindTexture(unit, ogl.TEXTURE_2D, t.ID()) }

// Delete frees the texture.
func (t *Texture) Delete() { t.release(ogl.DeleteTextures) }

func bindTexture(unit int, target, id uint32) {
	ogl.ActiveTexture(ogl.TEXTURE0 + uint32(unit))
	ogl.BindTexture(target, id)
}
