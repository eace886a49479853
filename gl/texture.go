package gl

import (
	"fmt"
	"image"
	"math/bits"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// editUnit is where textures are bound to be changed, so that the units before it stay as they are.
const editUnit = 47

// AllLevels asks for every mipmap level, down to a single pixel.
const AllLevels = 32

// CubeFaces is how many layers a cube texture has: +x, -x, +y, -y, +z and -z.
const CubeFaces = 6

// A Texture is an image on the GPU, or several of one size in layers. Its first row is at v = 0.
// It starts with undefined pixels, filtered linearly and clamped.
//
// Its mipmaps follow level 0 by themselves, unless it holds depth or another level is written to:
// then all are yours to fill.
type Texture struct {
	object
	kind   uint32 // what OpenGL calls its target
	format Format
	size   image.Point
	layers int
	levels int

	ownMipmaps   bool
	staleMipmaps bool
	bound        bool // it has been offered to shaders
}

// NewTexture returns a sampler2D with up to that many mipmap levels, and at least one.
func NewTexture(size image.Point, format Format, levels int) *Texture {
	return newTexture(ogl.TEXTURE_2D, size, 1, format, levels)
}

// NewArrayTexture returns a sampler2DArray.
func NewArrayTexture(size image.Point, layers int, format Format, levels int) *Texture {
	if layers < 1 {
		panic("gl: an array texture needs at least one layer")
	}
	return newTexture(ogl.TEXTURE_2D_ARRAY, size, layers, format, levels)
}

// NewCubeTexture returns a samplerCube, which is filtered across its edges. Its layers are its faces.
func NewCubeTexture(side int, format Format, levels int) *Texture {
	t := newTexture(ogl.TEXTURE_CUBE_MAP, image.Pt(side, side), CubeFaces, format, levels)
	ogl.Enable(ogl.TEXTURE_CUBE_MAP_SEAMLESS)
	return t
}

// NewMultisampleTexture returns a sampler2DMS with up to that many samples a pixel, to be drawn on.
func NewMultisampleTexture(size image.Point, format Format, samples int) *Texture {
	format.layout() // panics if there is no such format
	t := &Texture{
		object: generate(ogl.GenTextures),
		kind:   ogl.TEXTURE_2D_MULTISAMPLE,
		format: format,
		size:   size,
		layers: 1,
		levels: 1,
	}
	samples = max(min(samples, maxSamples()), 1)
	t.edit()
	ogl.TexImage2DMultisample(t.kind, int32(samples), uint32(format), int32(size.X), int32(size.Y), true)
	return t
}

func maxSamples() int {
	return min(integer(ogl.MAX_COLOR_TEXTURE_SAMPLES), integer(ogl.MAX_DEPTH_TEXTURE_SAMPLES))
}

func newTexture(kind uint32, size image.Point, layers int, format Format, levels int) *Texture {
	layout := format.layout()
	halvings := bits.Len(uint(max(size.X, size.Y, 1)))
	t := &Texture{
		object: generate(ogl.GenTextures),
		kind:   kind,
		format: format,
		size:   size,
		layers: layers,
		levels: min(max(levels, 1), halvings),
	}
	t.SetSampling(Sampling{Mipmaps: true, WrapU: Clamp, WrapV: Clamp})
	ogl.TexParameteri(kind, ogl.TEXTURE_MAX_LEVEL, int32(t.levels-1))
	for level := range t.levels {
		t.allocate(level, layout)
	}
	return t
}

func (t *Texture) allocate(level int, layout pixelLayout) {
	size := t.Slice(0, level).Size()
	width := int32(size.X)
	height := int32(size.Y)
	format := int32(t.format)
	if t.kind == ogl.TEXTURE_2D_ARRAY {
		ogl.TexImage3D(t.kind, int32(level), format, width, height, int32(t.layers), 0, layout.name, ogl.FLOAT, nil)
		return
	}
	for layer := range t.layers {
		ogl.TexImage2D(t.face(layer), int32(level), format, width, height, 0, layout.name, ogl.FLOAT, nil)
	}
}

// face returns OpenGL's target for one layer of a texture that is not an array.
func (t *Texture) face(layer int) uint32 {
	if t.kind == ogl.TEXTURE_CUBE_MAP {
		return ogl.TEXTURE_CUBE_MAP_POSITIVE_X + uint32(layer)
	}
	return t.kind
}

// Size returns the size of level 0.
func (t *Texture) Size() image.Point { return t.size }

// Format returns how the pixels are stored.
func (t *Texture) Format() Format { return t.format }

// Levels returns how many mipmap levels there are.
func (t *Texture) Levels() int { return t.levels }

// Update is [Slice.Update] for one level of the first layer.
func (t *Texture) Update(level int, area image.Rectangle, pixels []byte) {
	t.Slice(0, level).Update(area, pixels)
}

// SetSampling says how the texture is read, unless a [Sampler] says otherwise.
func (t *Texture) SetSampling(how Sampling) {
	if t.kind == ogl.TEXTURE_2D_MULTISAMPLE {
		panic("gl: a multisample texture has no Sampling: shaders read it by texelFetch")
	}
	t.edit()
	how.Mipmaps = how.Mipmaps && t.levels > 1
	for _, p := range how.parameters() {
		ogl.TexParameteri(t.kind, p.name, p.value)
	}
	scratch.color = how.Border
	ogl.TexParameterfv(t.kind, ogl.TEXTURE_BORDER_COLOR, &scratch.color[0])
}

// GenerateMipmaps fills the other levels from level 0 now.
func (t *Texture) GenerateMipmaps() {
	t.edit()
	if t.levels > 1 {
		ogl.GenerateMipmap(t.kind)
	}
	t.staleMipmaps = false
}

// written notes that a level has changed, or is about to.
func (t *Texture) written(level int) {
	t.ownMipmaps = t.ownMipmaps || level > 0
	t.staleMipmaps = t.levels > 1 && !t.ownMipmaps && !t.format.isDepth()
}

// Bind offers the texture on a unit, from 0 to 46. Do so after drawing on it, for its mipmaps to follow.
func (t *Texture) Bind(unit int) {
	if t.staleMipmaps {
		t.GenerateMipmaps()
	}
	t.bound = true
	offerTexture(unit, t.kind, t.ID())
}

// Delete frees the texture.
func (t *Texture) Delete() { t.release(ogl.DeleteTextures) }

func (t *Texture) edit() { bindTexture(editUnit, t.kind, t.ID()) }

// offerTexture binds a texture for shaders to read.
func offerTexture(unit int, kind, id uint32) {
	if unit < 0 || unit >= editUnit {
		panic(fmt.Sprintf("gl: a texture unit is from 0 to %d, and not %d", editUnit-1, unit))
	}
	bindTexture(unit, kind, id)
}

func bindTexture(unit int, kind, id uint32) {
	ogl.ActiveTexture(ogl.TEXTURE0 + uint32(unit))
	ogl.BindTexture(kind, id)
}
