package gl

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// A Table is a buffer that shaders index freely, as a samplerBuffer.
type Table[T any] struct {
	*Buffer[T]
	texture object
}

// A Texel is what one texelFetch from a table returns. A value may span several.
type Texel uint32

// The kinds of texel.
const (
	Float2 Texel = ogl.RG32F
	Float3 Texel = ogl.RGB32F
	Float4 Texel = ogl.RGBA32F
	Uint1  Texel = ogl.R32UI
	Uint2  Texel = ogl.RG32UI
	Uint4  Texel = ogl.RGBA32UI
)

// NewTable returns an empty table.
func NewTable[T any](texel Texel) *Table[T] {
	t := &Table[T]{Buffer: NewBuffer[T](nil), texture: generate(ogl.GenTextures)}
	bindTexture(editUnit, ogl.TEXTURE_BUFFER, t.texture.id)
	ogl.TexBuffer(ogl.TEXTURE_BUFFER, uint32(texel), t.id)
	return t
}

// Bind offers the table on a texture unit.
func (t *Table[T]) Bind(unit int) { offerTexture(unit, ogl.TEXTURE_BUFFER, t.texture.ID()) }

// Delete frees the table.
func (t *Table[T]) Delete() {
	t.texture.release(ogl.DeleteTextures)
	t.Buffer.Delete()
}
