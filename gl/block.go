package gl

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Block holds the values of a uniform block. It is filled by the fields' names, so its layout is
// written in GLSL alone. With layout(std140), it serves every program that declares that block.
//
//	camera := gl.NewBlock(program.BlockSize("Camera"))
//	toClip := program.Field("uToClip")
//	program.BindBlock("Camera", 0)
//
//	camera.SetFloats(toClip, matrix[:]...)
//	camera.Bind(0)
type Block struct {
	buffer  *Buffer[byte]
	bytes   []byte
	changed bool
}

// A Field is where one value lies in a [Block]. Setting the zero Field does nothing.
type Field struct {
	kind         *uniformType
	offset       int
	arrayStride  int
	columnStride int // of a matrix
}

// BindBlock has a uniform block read the buffer at that binding, if the program uses the block.
func (p *Program) BindBlock(name string, binding int) {
	if index := p.blockIndex(name); index != ogl.INVALID_INDEX {
		ogl.UniformBlockBinding(p.id, index, uint32(binding))
	}
}

// BlockSize returns the size of a uniform block in bytes, or zero if the program does not use it.
func (p *Program) BlockSize(name string) int {
	index := p.blockIndex(name)
	if index == ogl.INVALID_INDEX {
		return 0
	}
	ogl.GetActiveUniformBlockiv(p.id, index, ogl.UNIFORM_BLOCK_DATA_SIZE, &scratch.integer)
	return int(scratch.integer)
}

func (p *Program) blockIndex(name string) uint32 {
	return ogl.GetUniformBlockIndex(p.ID(), ogl.Str(name+"\x00"))
}

// Field finds a field of a uniform block, or returns the zero Field. If the block has an instance name,
// the field's starts with that of the block: "Camera.toClip". For an array, give its first element, as in
// "uLights[0].color", and use [Field.At].
func (p *Program) Field(name string) Field {
	index := p.uniformIndex(name)
	if index == ogl.INVALID_INDEX || p.property(index, ogl.UNIFORM_BLOCK_INDEX) < 0 {
		return Field{}
	}
	f := Field{
		kind:         uniformTypes[uint32(p.property(index, ogl.UNIFORM_TYPE))],
		offset:       p.property(index, ogl.UNIFORM_OFFSET),
		arrayStride:  p.property(index, ogl.UNIFORM_ARRAY_STRIDE),
		columnStride: p.property(index, ogl.UNIFORM_MATRIX_STRIDE),
	}
	// OpenGL lists each struct of an array by itself, and tells no stride.
	if second := strings.Replace(name, "[0].", "[1].", 1); second != name && f.arrayStride == 0 {
		f.arrayStride = max(p.Field(second).offset-f.offset, 0)
	}
	return f
}

func (p *Program) uniformIndex(name string) uint32 {
	names, free := ogl.Strs(name + "\x00")
	defer free()
	ogl.GetUniformIndices(p.ID(), 1, names, &scratch.name)
	return scratch.name
}

// Used reports whether the field was found.
func (f Field) Used() bool { return f.kind != nil }

// At returns the same field in another element of its array.
func (f Field) At(index int) Field {
	f.offset += index * f.arrayStride
	return f
}

// NewBlock returns a block of that many bytes, all zero.
func NewBlock(size int) *Block {
	return &Block{buffer: NewBuffer[byte](nil), bytes: make([]byte, size), changed: true}
}

// SetFloats sets a field that is made of floats. A matrix goes column by column.
// It panics unless they are as many as the field has, and lie within the block.
func (b *Block) SetFloats(f Field, values ...float32) {
	if !f.Used() {
		return
	}
	f.check(f.kind.setFloats != nil, len(values), "floats")
	rows := len(values)
	if f.columnStride > 0 {
		rows = f.kind.rows()
	}
	for offset := f.offset; len(values) > 0; offset += f.columnStride {
		for row, value := range values[:rows] {
			b.put(offset+row*floatSize, math.Float32bits(value))
		}
		values = values[rows:]
	}
}

// SetInts is [Block.SetFloats] for a field that is made of ints, uints or bools.
func (b *Block) SetInts(f Field, values ...int32) {
	if !f.Used() {
		return
	}
	f.check(f.kind.setInts != nil || f.kind.setUints != nil, len(values), "ints")
	for i, value := range values {
		b.put(f.offset+i*floatSize, uint32(value))
	}
}

func (f *Field) check(madeOfThose bool, count int, those string) {
	if !madeOfThose || count != f.kind.numbers {
		panic(fmt.Sprintf("gl: a field must be set with its own type, and a %s is not %d %s",
			f.kind.name, count, those))
	}
}

func (b *Block) put(offset int, bits uint32) {
	end := offset + floatSize
	if offset < 0 || end > len(b.bytes) {
		panic("gl: a field must lie within its block")
	}
	if binary.NativeEndian.Uint32(b.bytes[offset:]) != bits {
		binary.NativeEndian.PutUint32(b.bytes[offset:], bits)
		b.changed = true
	}
}

// Bind offers the block at that binding, with the values as they are now. It never waits for a draw.
func (b *Block) Bind(binding int) {
	if b.changed {
		b.buffer.Set(b.bytes)
		b.changed = false
	}
	b.buffer.BindBlock(binding)
}

// Delete frees the block.
func (b *Block) Delete() { b.buffer.Delete() }
