package gl

import (
	"math"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Block holds the values of a uniform block. It is filled by the fields' names, so its layout is
// written in GLSL alone. With layout(std140), it serves every program that declares that block.
//
//	func newCamera(program *gl.Program, toClip mgl32.Mat4) *gl.Block {
//		camera := gl.NewBlock(program.BlockSize("Camera"))
//		camera.SetFloats(program.Field("uToClip"), toClip[:]...)
//		camera.Bind(0)
//		program.BindBlock("Camera", 0)
//		return camera
//	}
type Block struct {
	buffer  *Buffer[uint32]
	words   []uint32 // each number takes one
	changed bool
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

// NewBlock returns a block of that many bytes, all zero.
func NewBlock(size int) *Block {
	return &Block{buffer: NewBuffer[uint32](nil), words: make([]uint32, size/floatSize), changed: true}
}

// SetFloats sets a field that is made of floats. A matrix goes column by column.
// It panics unless they are as many as the field has, and lie within the block.
func (b *Block) SetFloats(f Field, values ...float32) {
	switch {
	case f.kind == nil:
	case f.kind.setFloats == nil || f.kind.numbers != len(values):
		f.kind.refuseField(len(values), "floats")
	case f.columnStride > 0:
		b.setMatrix(&f, values)
	default:
		for i, value := range values {
			b.put(f.offset+i*floatSize, math.Float32bits(value))
		}
	}
}

func (b *Block) setMatrix(f *Field, values []float32) {
	rows := f.kind.rows()
	for offset := f.offset; len(values) > 0; offset += f.columnStride {
		for row, value := range values[:rows] {
			b.put(offset+row*f.rowStride, math.Float32bits(value))
		}
		values = values[rows:]
	}
}

// SetInts is [Block.SetFloats] for a field that is made of ints, uints or bools.
func (b *Block) SetInts(f Field, values ...int32) {
	if !f.Used() {
		return
	}
	if f.kind.setInts == nil && f.kind.setUints == nil || f.kind.numbers != len(values) {
		f.kind.refuseField(len(values), "ints")
	}
	for i, value := range values {
		b.put(f.offset+i*floatSize, uint32(value))
	}
}

func (b *Block) put(offset int, bits uint32) {
	word := uint(offset) / floatSize
	if word >= uint(len(b.words)) {
		panic("gl: a field must lie within its block")
	}
	if b.words[word] != bits {
		b.words[word] = bits
		b.changed = true
	}
}

// Bind offers the block at that binding, with the values as they are now. It never waits for a draw.
func (b *Block) Bind(binding int) {
	if b.changed {
		b.buffer.Set(b.words)
		b.changed = false
	}
	b.buffer.BindBlock(binding)
}

// Delete frees the block.
func (b *Block) Delete() { b.buffer.Delete() }
