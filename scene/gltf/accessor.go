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

var (
	componentSizes = map[number]int{int8Type: 1, uint8Type: 1, int16Type: 2, uint16Type: 2, uint32Type: 4, float32Type: 4}
	componentPeaks = map[number]float32{int8Type: 127, uint8Type: 255, int16Type: 32767, uint16Type: 65535}
	typeWidths     = map[string]int{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

func (l *loader) buffer(index number) ([]byte, error) {
	return load(l.buffers, l.Buffers, "buffer", index, func(b *buffer) (data []byte, err error) {
		if data = l.binary; b.URI != "" || index != 0 {
			data, err = l.fetch(b.URI)
		}
		if err == nil && len(data) < int(b.ByteLength) {
			err = fmt.Errorf("it is short: it has %d bytes of its byteLength of %d", len(data), b.ByteLength)
		}
		return data, err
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
func read[T float32 | uint32](l *loader, a *accessor) (values []T, err error) {
	width := typeWidths[a.Type]
	if a.BufferView != nil {
		values, err = readView[T](l, *a.BufferView, a.ByteOffset, a.ComponentType, int(a.Count), width)
	} else if err = l.spend(4 * int(a.Count) * width); err == nil {
		values = make([]T, int(a.Count)*width)
	}
	if err != nil || a.Sparse == nil {
		return values, err
	}
	where, what := a.Sparse.Indices, a.Sparse.Values
	indices, indicesErr := readView[uint32](l, where.BufferView, where.ByteOffset, where.ComponentType, int(a.Sparse.Count), 1)
	changes, changesErr := readView[T](l, what.BufferView, what.ByteOffset, a.ComponentType, int(a.Sparse.Count), width)
	if err := cmp.Or(indicesErr, changesErr); err != nil {
		return nil, fmt.Errorf("sparse: %w", err)
	}
	for i, index := range indices {
		if int(index) >= int(a.Count) {
			return nil, fmt.Errorf("sparse index %d is out of range for %d elements", index, a.Count)
		}
		copy(values[int(index)*width:][:width], changes[i*width:])
	}
	return values, nil
}

func readView[T float32 | uint32](l *loader, view, offset, componentType number, count, width int) ([]T, error) {
	data, err := l.view(view)
	if err != nil || count == 0 {
		return nil, err
	}
	size := componentSizes[componentType]
	stride := cmp.Or(int(l.BufferViews[view].ByteStride), size*width)
	switch end := int(offset) + (count-1)*stride + size*width; {
	case size == 0:
		return nil, fmt.Errorf("componentType %d is unknown", componentType)
	case stride < size*width:
		return nil, fmt.Errorf("its elements of %d bytes overlap at the byteStride of bufferView %d", size*width, view)
	case end > len(data):
		return nil, fmt.Errorf("its %d elements end at byte %d of bufferView %d, which has %d", count, end, view, len(data))
	}
	if err := l.spend(4 * count * width); err != nil {
		return nil, err
	}
	values := make([]T, 0, count*width)
	for element := range count {
		for at, end := int(offset)+element*stride, len(values)+width; len(values) < end; at += size {
			switch componentType {
			case float32Type:
				values = append(values, T(math.Float32frombits(binary.LittleEndian.Uint32(data[at:]))))
			case uint32Type:
				values = append(values, T(binary.LittleEndian.Uint32(data[at:])))
			case uint16Type:
				values = append(values, T(binary.LittleEndian.Uint16(data[at:])))
			case int16Type:
				values = append(values, T(int16(binary.LittleEndian.Uint16(data[at:]))))
			case uint8Type:
				values = append(values, T(data[at]))
			case int8Type:
				values = append(values, T(int8(data[at])))
			}
		}
	}
	return values, nil
}

// vectors returns an accessor's elements, which must be as wide as T. They may be shared.
func vectors[T float32 | mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4](l *loader, index number) ([]T, error) {
	var element T
	width := int(unsafe.Sizeof(element)) / 4
	if int(index) < len(l.Accessors) && typeWidths[l.Accessors[index].Type] != width {
		return nil, fmt.Errorf("accessor %d has the type %q, where %d numbers are needed", index, l.Accessors[index].Type, width)
	}
	values, err := load(l.floats, l.Accessors, "accessor", index, func(a *accessor) ([]float32, error) {
		values, err := read[float32](l, a)
		if peak := componentPeaks[a.ComponentType]; a.Normalized && peak != 0 {
			for i, value := range values {
				values[i] = max(value/peak, -1)
			}
		}
		return values, err
	})
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(values))), len(values)/width), err
}

// padded is vectors for an accessor of three or four numbers, with fourth added to three.
func (l *loader) padded(index number, fourth float32) ([]mgl32.Vec4, error) {
	if int(index) >= len(l.Accessors) || l.Accessors[index].Type != "VEC3" {
		return vectors[mgl32.Vec4](l, index)
	}
	short, err := vectors[mgl32.Vec3](l, index)
	if err = cmp.Or(err, l.spend(16*len(short))); err != nil {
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
