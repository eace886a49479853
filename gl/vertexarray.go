package gl

import (
	"cmp"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Primitive is what vertices are joined into.
type Primitive uint32

// The primitives. Those with adjacency are for geometry shaders, and Patches for tessellation.
const (
	Points                 Primitive = ogl.POINTS
	Lines                  Primitive = ogl.LINES
	LineStrip              Primitive = ogl.LINE_STRIP
	LineLoop               Primitive = ogl.LINE_LOOP
	Triangles              Primitive = ogl.TRIANGLES
	TriangleStrip          Primitive = ogl.TRIANGLE_STRIP
	TriangleFan            Primitive = ogl.TRIANGLE_FAN
	LinesAdjacency         Primitive = ogl.LINES_ADJACENCY
	LineStripAdjacency     Primitive = ogl.LINE_STRIP_ADJACENCY
	TrianglesAdjacency     Primitive = ogl.TRIANGLES_ADJACENCY
	TriangleStripAdjacency Primitive = ogl.TRIANGLE_STRIP_ADJACENCY
	Patches                Primitive = ogl.PATCHES
)

// A Layout says how an attribute lies in a buffer. Set one of the four counts, from 1 to 4.
type Layout struct {
	Floats int // float32s; also 9 for a mat3 or 16 for a mat4, which take a location for each column
	Bytes  int // uint8s, which the shader sees as floats from 0 to 1
	Shorts int // uint16s, which it sees as whole floats
	Ints   int // int32s, which it sees as ints

	Offset, Stride int  // in bytes; a Stride of zero means that nothing lies between
	PerInstance    bool // it advances with each instance, and not with each vertex
}

const (
	floatSize        = 4 // in bytes
	indexSize        = 4
	defaultPatchSize = 3
)

// matrixSides gives the side of a matrix by its number of floats.
var matrixSides = map[int]int{9: 3, 16: 4}

// A VertexArray joins buffers to a vertex shader's inputs, and draws them.
type VertexArray struct {
	object
	// PatchSize is how many vertices each of its Patches has. Zero means 3.
	PatchSize int
	indexed   bool
}

// NewVertexArray returns one with no attributes, which suits a shader that needs only gl_VertexID.
func NewVertexArray() *VertexArray { return &VertexArray{object: generate(ogl.GenVertexArrays)} }

// Attribute feeds the input at location from a [Buffer]. It panics unless the layout has one valid count.
func (v *VertexArray) Attribute(location int, buffer interface{ ID() uint32 }, layout Layout) {
	ogl.BindVertexArray(v.ID())
	ogl.BindBuffer(ogl.ARRAY_BUFFER, buffer.ID())
	side, isMatrix := matrixSides[layout.Floats]
	if !isMatrix {
		layout.point(uint32(location))
		return
	}
	column := layout
	column.Floats = side
	column.Stride = cmp.Or(layout.Stride, layout.Floats*floatSize)
	for i := range side {
		column.point(uint32(location + i))
		column.Offset += side * floatSize
	}
}

// point has a location read the buffer that is bound.
func (l *Layout) point(location uint32) {
	count := max(l.Floats, l.Bytes, l.Shorts, l.Ints)
	if count < 1 || count > 4 || count != l.Floats+l.Bytes+l.Shorts+l.Ints {
		panic("gl: a Layout needs one of Floats, Bytes, Shorts and Ints, from 1 to 4")
	}
	size := int32(count)
	stride := int32(l.Stride)
	offset := uintptr(l.Offset)
	ogl.EnableVertexAttribArray(location)
	switch {
	case l.Floats > 0:
		ogl.VertexAttribPointerWithOffset(location, size, ogl.FLOAT, false, stride, offset)
	case l.Bytes > 0:
		ogl.VertexAttribPointerWithOffset(location, size, ogl.UNSIGNED_BYTE, true, stride, offset)
	case l.Shorts > 0:
		ogl.VertexAttribPointerWithOffset(location, size, ogl.UNSIGNED_SHORT, false, stride, offset)
	default:
		ogl.VertexAttribIPointerWithOffset(location, size, ogl.INT, stride, offset)
	}
	if l.PerInstance {
		ogl.VertexAttribDivisor(location, 1)
	} else {
		ogl.VertexAttribDivisor(location, 0)
	}
}

// SetIndices has draws take their vertices in that order.
func (v *VertexArray) SetIndices(indices *Buffer[uint32]) {
	ogl.BindVertexArray(v.ID())
	ogl.BindBuffer(ogl.ELEMENT_ARRAY_BUFFER, indices.ID())
	v.indexed = true
}

// Draw draws count vertices, or indices if it has those, with the program in use.
func (v *VertexArray) Draw(primitive Primitive, count int) { v.DrawInstances(primitive, count, 1) }

// DrawRange is [VertexArray.Draw] from a later vertex or index on.
func (v *VertexArray) DrawRange(primitive Primitive, first, count int) {
	v.bind(primitive)
	if v.indexed {
		ogl.DrawElementsWithOffset(uint32(primitive), int32(count), ogl.UNSIGNED_INT, uintptr(first*indexSize))
	} else {
		ogl.DrawArrays(uint32(primitive), int32(first), int32(count))
	}
}

// A Range is some of an array's vertices, or of its indices if it has those.
type Range struct{ First, Count int }

// DrawRanges is [VertexArray.DrawRange] for each in turn, in one call.
func (v *VertexArray) DrawRanges(primitive Primitive, ranges []Range) {
	if len(ranges) == 0 {
		return
	}
	v.bind(primitive)
	counts := scratch.ints[:0]
	firsts := scratch.firsts[:0]
	offsets := scratch.offsets[:0]
	for _, r := range ranges {
		counts = append(counts, int32(r.Count))
		firsts = append(firsts, int32(r.First))
		offsets = append(offsets, uintptr(r.First*indexSize))
	}
	scratch.ints, scratch.firsts, scratch.offsets = counts, firsts, offsets

	if v.indexed {
		asPointers := (*unsafe.Pointer)(unsafe.Pointer(&offsets[0])) // OpenGL once took addresses here
		ogl.MultiDrawElements(uint32(primitive), &counts[0], ogl.UNSIGNED_INT, asPointers, int32(len(ranges)))
	} else {
		ogl.MultiDrawArrays(uint32(primitive), &firsts[0], &counts[0], int32(len(ranges)))
	}
}

// DrawInstances draws that many times over in one call, counting in gl_InstanceID.
func (v *VertexArray) DrawInstances(primitive Primitive, count, instances int) {
	v.bind(primitive)
	if v.indexed {
		ogl.DrawElementsInstanced(uint32(primitive), int32(count), ogl.UNSIGNED_INT, nil, int32(instances))
	} else {
		ogl.DrawArraysInstanced(uint32(primitive), 0, int32(count), int32(instances))
	}
}

func (v *VertexArray) bind(primitive Primitive) {
	ogl.BindVertexArray(v.ID())
	if primitive == Patches {
		ogl.PatchParameteri(ogl.PATCH_VERTICES, int32(cmp.Or(v.PatchSize, defaultPatchSize)))
	}
}

// Delete frees the vertex array, but not its buffers.
func (v *VertexArray) Delete() { v.release(ogl.DeleteVertexArrays) }
