package gl

import (
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Buffer is an array on the GPU. T must hold no pointers. Nor must what the values are a part of,
// by cgo's rule: pass a slice of its own, and not one of an array in a struct that has pointers.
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

// Resize makes fresh room for length values, and leaves them all undefined.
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

// Update overwrites values from the index first on. It panics if they do not fit. Some drivers wait
// here for the draws that read the buffer: for what changes in each frame, use Set or a [Fence].
func (b *Buffer[T]) Update(first int, values []T) {
	if first < 0 || first+len(values) > b.length {
		panic("gl: Update must stay within the buffer: Resize it first")
	}
	if len(values) == 0 {
		return
	}
	size := sizeOf[T]()
	ogl.BindBuffer(ogl.COPY_WRITE_BUFFER, b.ID())
	ogl.BufferSubData(ogl.COPY_WRITE_BUFFER, first*size, len(values)*size, unsafe.Pointer(&values[0]))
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
