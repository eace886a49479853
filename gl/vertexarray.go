package gl

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// A Primitive is what vertices are joined into.
type Primitive uint32

// The primitives.
const (
	Triangles Primitive = ogl.TRIANGLES
	Lines     Primitive = ogl.LINES
	Points    Primitive = ogl.POINTS
)

// A Layout says how an attribute lies in a buffer. Set one of the three counts, from 1 to 4.
type Layout struct {
	Floats int // float32s
	Bytes  int // uint8s, which the shader sees as floats from 0 to 1
	Shorts int // uint16s, which it sees as whole floats

	Offset, Stride int // in bytes; a Stride of zero means that nothing lies between
}

// A VertexArray joins buffers to a vertex shader's inputs, and draws them.
type VertexArray struct {
	object
	indexed bool
}

// NewVertexArray returns one with no attributes, which suits a shader that needs only gl_VertexID.
func NewVertexArray() *VertexArray { return &VertexArray{object: generate(ogl.GenVertexArrays)} }

// Attribute feeds the input at location from a [Buffer].
func (v *VertexArray) Attribute(location int, buffer interface{ ID() uint32 }, layout Layout) {
	kind := uint32(ogl.FLOAT)
	if layout.Bytes > 0 {
		kind = ogl.UNSIGNED_BYTE
	} else if layout.Shorts > 0 {
		kind = ogl.UNSIGNED_SHORT
	}
	ogl.BindVertexArray(v.ID())
	ogl.BindBuffer(ogl.ARRAY_BUFFER, buffer.ID())
	ogl.EnableVertexAttribArray(uint32(location))
	ogl.VertexAttribPointerWithOffset(uint32(location), int32(layout.Floats+layout.Bytes+layout.Shorts), kind,
		layout.Bytes > 0, int32(layout.Stride), uintptr(layout.Offset))
}

// SetIndices has draws take their vertices in that order.
func (v *VertexArray) SetIndices(indices *Buffer[uint32]) {
	ogl.BindVertexArray(v.ID())
	ogl.BindBuffer(ogl.ELEMENT_ARRAY_BUFFER, indices.ID())
	v.indexed = true
}

// Draw draws count vertices, or indices if it has those, with the program in use.
func (v *VertexArray) Draw(primitive Primitive, count int) { v.DrawInstances(primitive, count, 1) }

// DrawInstances draws that many times over in one call, counting in gl_InstanceID.
func (v *VertexArray) DrawInstances(primitive Primitive, count, instances int) {
	ogl.BindVertexArray(v.ID())
	if v.indexed {
		ogl.DrawElementsInstanced(uint32(primitive), int32(count), ogl.UNSIGNED_INT, nil, int32(instances))
	} else {
		ogl.DrawArraysInstanced(uint32(primitive), 0, int32(count), int32(instances))
	}
}

// Delete frees the vertex array, but not its buffers.
func (v *VertexArray) Delete() { v.release(ogl.DeleteVertexArrays) }
