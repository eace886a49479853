package gltf

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

// The component types.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

// The bytes that values take once they are loaded.
const (
	numberSize = 4
	vec4Size   = 4 * numberSize
)

// componentSizes has the bytes that each type takes in a file.
var componentSizes = map[number]int{
	int8Type:    1,
	uint8Type:   1,
	int16Type:   2,
	uint16Type:  2,
	uint32Type:  4,
	float32Type: 4,
}

// componentPeaks has the value that stands for 1 in a normalised accessor.
var componentPeaks = map[number]float32{
	int8Type:   math.MaxInt8,
	uint8Type:  math.MaxUint8,
	int16Type:  math.MaxInt16,
	uint16Type: math.MaxUint16,
}

// typeWidths has the components in an element of each type.
var typeWidths = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

func (l *loader) buffer(index number) ([]byte, error) {
	return load(l.buffers, l.Buffers, "buffer", index, func(b *buffer) (data []byte, err error) {
		if index == 0 && b.URI == "" {
			data = l.binary
		} else {
			data, err = l.fetch(b.URI)
		}
		if err != nil {
			return nil, err
		}
		if len(data) < int(b.ByteLength) {
			return nil, fmt.Errorf("it is short: it has %d bytes of its byteLength of %d", len(data), b.ByteLength)
		}
		return data, nil
	})
}

func (l *loader) view(index number) ([]byte, error) {
	return load(nil, l.BufferViews, "bufferView", index, func(v *bufferView) ([]byte, error) {
		data, err := l.buffer(v.Buffer)
		if err != nil {
			return nil, err
		}
		if end := int(v.ByteOffset + v.ByteLength); end > len(data) {
			return nil, fmt.Errorf("it ends at byte %d of buffer %d, which has %d", end, v.Buffer, len(data))
		}
		return data[v.ByteOffset:][:v.ByteLength], nil
	})
}

// read returns the components of an accessor's elements, with any sparse ones in place.
func read[T float32 | uint32](l *loader, a *accessor) ([]T, error) {
	values, err := readDense[T](l, a)
	if err != nil || a.Sparse == nil {
		return values, err
	}
	if err := applySparse(l, a, values); err != nil {
		return nil, err
	}
	return values, nil
}

// readDense returns zeros for an accessor that has no view.
func readDense[T float32 | uint32](l *loader, a *accessor) ([]T, error) {
	count := int(a.Count)
	width := typeWidths[a.Type]
	if a.BufferView != nil {
		return readView[T](l, *a.BufferView, a.ByteOffset, a.ComponentType, count, width)
	}
	if err := l.take(numberSize * count * width); err != nil {
		return nil, err
	}
	return make([]T, count*width), nil
}

// readSparse returns which elements a sparse accessor lists, and their components.
func readSparse[T float32 | uint32](l *loader, a *accessor) ([]uint32, []T, error) {
	count := int(a.Sparse.Count)
	width := typeWidths[a.Type]
	where, what := a.Sparse.Indices, a.Sparse.Values
	indices, indicesErr := readView[uint32](l, where.BufferView, where.ByteOffset, where.ComponentType, count, 1)
	changes, changesErr := readView[T](l, what.BufferView, what.ByteOffset, a.ComponentType, count, width)
	if err := cmp.Or(indicesErr, changesErr); err != nil {
		return nil, nil, fmt.Errorf("sparse: %w", err)
	}
	return indices, changes, nil
}

// applySparse replaces the elements that a sparse accessor lists.
func applySparse[T float32 | uint32](l *loader, a *accessor, values []T) error {
	indices, changes, err := readSparse[T](l, a)
	if err != nil {
		return err
	}

	width := typeWidths[a.Type]
	for i, index := range indices {
		if int(index) >= int(a.Count) {
			return fmt.Errorf("sparse index %d is out of range for %d elements", index, a.Count)
		}
		element := values[int(index)*width:][:width]
		copy(element, changes[i*width:])
	}
	return nil
}

// readView returns the components of count elements, each of that width, from offset on in a view.
func readView[T float32 | uint32](l *loader, view, offset, componentType number, count, width int) ([]T, error) {
	data, err := l.view(view)
	if err != nil || count == 0 {
		return nil, err
	}

	size := componentSizes[componentType]
	elementSize := size * width
	stride := cmp.Or(int(l.BufferViews[view].ByteStride), elementSize)
	end := int(offset) + (count-1)*stride + elementSize
	switch {
	case size == 0:
		return nil, fmt.Errorf("componentType %d is unknown", componentType)
	case stride < elementSize:
		return nil, fmt.Errorf("its elements of %d bytes overlap at the byteStride of bufferView %d", elementSize, view)
	case end > len(data):
		return nil, fmt.Errorf("its %d elements end at byte %d of bufferView %d, which has %d",
			count, end, view, len(data))
	}
	if err := l.take(numberSize * count * width); err != nil {
		return nil, err
	}
	return decodeComponents[T](data[offset:], componentType, count, width, stride), nil
}

func decodeComponents[T float32 | uint32](data []byte, componentType number, count, width, stride int) []T {
	size := componentSizes[componentType]
	values := make([]T, 0, count*width)
	for element := range count {
		for component := range width {
			at := element*stride + component*size
			var value T
			switch componentType {
			case float32Type:
				value = T(math.Float32frombits(binary.LittleEndian.Uint32(data[at:])))
			case uint32Type:
				value = T(binary.LittleEndian.Uint32(data[at:]))
			case uint16Type:
				value = T(binary.LittleEndian.Uint16(data[at:]))
			case int16Type:
				value = T(int16(binary.LittleEndian.Uint16(data[at:])))
			case uint8Type:
				value = T(data[at])
			case int8Type:
				value = T(int8(data[at]))
			}
			values = append(values, value)
		}
	}
	return values
}

// A vector is an element of an accessor, once it is loaded.
type vector interface {
	float32 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4
}

func widthOf[T vector]() int {
	var element T
	return int(unsafe.Sizeof(element)) / numberSize
}

// asVectors returns the same memory as whole elements.
func asVectors[T vector](values []float32) []T {
	first := (*T)(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(first, len(values)/widthOf[T]())
}

// vectors returns an accessor's elements, which must be as wide as T. They may be shared.
func vectors[T vector](l *loader, index number) ([]T, error) {
	if err := l.checkWidth(index, widthOf[T]()); err != nil {
		return nil, err
	}
	values, err := load(l.floats, l.Accessors, "accessor", index, l.readFloats)
	return asVectors[T](values), err
}

func (l *loader) checkWidth(index number, width int) error {
	if int(index) < len(l.Accessors) && typeWidths[l.Accessors[index].Type] != width {
		given := l.Accessors[index].Type
		return fmt.Errorf("accessor %d has the type %q, where %d numbers are needed", index, given, width)
	}
	return nil
}

// readFloats is read, with normalised integers turned into the fractions that they stand for.
func (l *loader) readFloats(a *accessor) ([]float32, error) {
	values, err := read[float32](l, a)
	if peak := componentPeaks[a.ComponentType]; a.Normalized && peak != 0 {
		for i, value := range values {
			values[i] = max(value/peak, -1)
		}
	}
	return values, err
}

// padded is vectors for an accessor of three or four numbers, with fourth added to three.
func (l *loader) padded(index number, fourth float32) ([]mgl32.Vec4, error) {
	if int(index) >= len(l.Accessors) || l.Accessors[index].Type != "VEC3" {
		return vectors[mgl32.Vec4](l, index)
	}
	short, err := vectors[mgl32.Vec3](l, index)
	if err != nil {
		return nil, err
	}
	if err := l.take(vec4Size * len(short)); err != nil {
		return nil, err
	}

	long := make([]mgl32.Vec4, len(short))
	for i, v := range short {
		long[i] = v.Vec4(fourth)
	}
	return long, nil
}

func (l *loader) indices(index number) ([]uint32, error) {
	return load(nil, l.Accessors, "accessor", index, func(a *accessor) ([]uint32, error) {
		if a.Type != "SCALAR" || !slices.Contains([]number{uint8Type, uint16Type, uint32Type}, a.ComponentType) {
			return nil, errors.New("indices must be unsigned whole scalars")
		}
		return read[uint32](l, a)
	})
}
