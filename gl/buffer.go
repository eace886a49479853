package gl

import (
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Buffer is an array on the GPU. T must hold no pointers.
type Buffer[T any] struct {
	object
	length int
}

// NewBuffer returns a buffer that holds a copy of values, which may be empty.
func NewBuffer[T any](values []T) *Buffer[T] {
	b := &Buffer[T]{object: generate(ogl.GenBuffers)}
	b.store(len(values), unsafe.Pointer(unsafe.SliceData(values)), ogl.STATIC_DRAW)
	return b
}

// Len returns the number of values that there is room for.
func (b *Buffer[T]) Len() int { return b.length }

// Set replaces the content with values. It does not wait for draws that read the old content.
func (b *Buffer[T]) Set(values []T) {
	b.store(len(values), unsafe.Pointer(unsafe.SliceData(values)), ogl.STREAM_DRAW)
}

// Resize makes room for length values, and leaves them all undefined.
func (b *Buffer[T]) Resize(length int) { b.store(length, nil, ogl.DYNAMIC_DRAW) }

func (b *Buffer[T]) store(length int, data unsafe.Pointer, usage uint32) {
	if length == 0 {
		data = nil
	}
	// This target is the one that no vertex array or draw depends on.
	ogl.BindBuffer(ogl.COPY_WRITE_BUFFER, b.ID())
	ogl.BufferData(ogl.COPY_WRITE_BUFFER, length*sizeOf[T](), data, usage)
	b.length = length
}

// Update overwrites values from the index first on. It panics if they do not fit.
func (b *Buffer[T]) Update(first int, values []T) {
	if first < 0 || first+len(values) > b.length {
		panic("gl: Update must stay within the buffer: Resize it first")
	}
	if len(values) > 0 {
		ogl.BindBuffer(ogl.COPY_WRITE_BUFFER, b.ID())
		ogl.BufferSubData(ogl.COPY_WRITE_BUFFER, first*sizeOf[T](), len(values)*sizeOf[T](), unsafe.Pointer(&values[0]))
	}
}

// BindBlock offers the buffer to uniform blocks at that binding.
func (b *Buffer[T]) BindBlock(binding int) {
	ogl.BindBufferBase(ogl.UNIFORM_BUFFER, uint32(binding), b.ID())
}

// Delete frees the buffer.
func (b *Buffer[T]) Delete() { b.release(ogl.DeleteBuffers) }

func sizeOf[T any]() int {
	var value T
	return int(unsafe.Sizeof(value))
}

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
	Float4 Texel = ogl.RGBA32F
	Uint1  Texel = ogl.R32UI
	Uint2  Texel = ogl.RG32UI
	Uint4  Texel = ogl.RGBA32UI
)

// NewTable returns an empty table.
func NewTable[T any](texel Texel) *Table[T] {
	t := &Table[T]{NewBuffer[T](nil), generate(ogl.GenTextures)}
	bindTexture(editUnit, ogl.TEXTURE_BUFFER, t.texture.id)
	ogl.TexBuffer(ogl.TEXTURE_BUFFER, uint32(texel), t.id)
	return t
}

// Bind offers the table on a texture unit.
func (t *Table[T]) Bind(unit int) { bindTexture(unit, ogl.TEXTURE_BUFFER, t.texture.ID()) }

// Delete frees the table.
func (t *Table[T]) Delete() {
	t.texture.release(ogl.DeleteTextures)
	t.Buffer.Delete()
}
