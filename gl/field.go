package gl

import (
	"fmt"
	"sort"
	"strconv"
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Field is where one value lies in a [Block]. Setting the zero Field does nothing.
type Field struct {
	kind   *uniformType
	offset int
	length int // of its array, from this element on

	// How many bytes apart its parts lie. Only a matrix has columns.
	arrayStride, columnStride, rowStride int
}

// Field finds a field of a uniform block, or returns the zero Field. If the block has an instance name,
// the field's starts with that of the block: "Camera.toClip". For a whole array, give its first element,
// as in "uLights[0].color", and use [Field.At].
func (p *Program) Field(name string) Field {
	array, index, indexed := cutIndex(name)
	if indexed && index > 0 { // OpenGL lists an array by its first element alone
		return p.listedField(array + "[0]").At(index)
	}
	f := p.listedField(name)
	before, after, inStructs := strings.Cut(name, "[0].")
	if !inStructs || f.length != 1 {
		return f
	}
	// OpenGL lists each struct of an array by itself, and tells neither their stride nor their number.
	inStruct := func(index int) string { return before + "[" + strconv.Itoa(index) + "]." + after }
	isMissing := func(index int) bool { return p.uniformIndex(inStruct(index)) == ogl.INVALID_INDEX }
	f.length = sort.Search(integer(ogl.MAX_UNIFORM_BLOCK_SIZE), isMissing)
	if f.length > 1 {
		f.arrayStride = p.listedField(inStruct(1)).offset - f.offset
	}
	return f
}

func (p *Program) listedField(name string) Field {
	index := p.uniformIndex(name)
	if index == ogl.INVALID_INDEX || p.property(index, ogl.UNIFORM_BLOCK_INDEX) < 0 {
		return Field{}
	}
	f := Field{
		kind:         uniformTypes[uint32(p.property(index, ogl.UNIFORM_TYPE))],
		offset:       p.property(index, ogl.UNIFORM_OFFSET),
		length:       p.property(index, ogl.UNIFORM_SIZE),
		arrayStride:  p.property(index, ogl.UNIFORM_ARRAY_STRIDE),
		columnStride: p.property(index, ogl.UNIFORM_MATRIX_STRIDE),
		rowStride:    floatSize,
	}
	if f.columnStride > 0 && p.property(index, ogl.UNIFORM_IS_ROW_MAJOR) != 0 {
		f.rowStride = f.columnStride
		f.columnStride = floatSize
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

// Len returns how many elements [Field.At] can reach, which is 1 unless it is in an array.
func (f Field) Len() int { return f.length }

// At returns the same field so many elements further on in its array, or the zero Field beyond its end.
func (f Field) At(index int) Field {
	if index < 0 || index >= f.length {
		return Field{}
	}
	f.offset += index * f.arrayStride
	f.length -= index
	return f
}

func (t *uniformType) refuseField(count int, those string) {
	panic(fmt.Sprintf("gl: a field must be set with its own type, and a %s is not %d %s", t.name, count, those))
}
