package render

import (
	"unsafe"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// The locations of the inputs of vertex.glsl.
const (
	positionInput = iota
	normalInput
	uvInput
	secondUVInput
	colorInput
	jointsInput
	weightsInput
	moreJointsInput
	moreWeightsInput
	tangentInput
	meshNumberInput
	inputCount
)

var inputLayouts = [inputCount]gl.Layout{
	positionInput:    {Floats: 3},
	normalInput:      {Floats: 3},
	uvInput:          {Floats: 2},
	secondUVInput:    {Floats: 2},
	colorInput:       {Bytes: 4},
	jointsInput:      {Shorts: 4},
	weightsInput:     {Floats: 4},
	moreJointsInput:  {Shorts: 4},
	moreWeightsInput: {Floats: 4},
	tangentInput:     {Floats: 4},
	meshNumberInput:  {Floats: 1},
}

// inputs is the array of each, which is empty if the vertices lack it.
type inputs [inputCount][]byte

func inputsOf(g *scene.Geometry) inputs {
	return inputs{
		positionInput:    bytesOf(g.Positions),
		normalInput:      bytesOf(g.Normals),
		uvInput:          bytesOf(g.UVs),
		secondUVInput:    bytesOf(g.SecondUVs),
		colorInput:       bytesOf(g.Colors),
		jointsInput:      bytesOf(g.Joints),
		weightsInput:     bytesOf(g.Weights),
		moreJointsInput:  bytesOf(g.MoreJoints),
		moreWeightsInput: bytesOf(g.MoreWeights),
		tangentInput:     bytesOf(g.Tangents),
	}
}

func bytesOf[T any](values []T) []byte {
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(first, len(values)*int(unsafe.Sizeof(values[0])))
}

// vertices is the buffers of a mesh or a pack, on the GPU or on their way there.
type vertices struct {
	array      *gl.VertexArray // nil until all are there
	attributes []attribute
	indices    transfer[uint32]
}

// An attribute is the buffer of one input.
type attribute struct {
	location int
	transfer[byte]
}

// A transfer is an array on its way into a buffer.
type transfer[T any] struct {
	buffer *gl.Buffer[T]
	left   []T
}

func (v *vertices) plan(arrays inputs, indices []uint32) {
	for location, bytes := range arrays {
		if len(bytes) > 0 {
			v.attributes = append(v.attributes, attribute{location: location, transfer: transfer[byte]{left: bytes}})
		}
	}
	v.indices.left = indices
}

func (v *vertices) bytesLeft() int {
	bytes := len(bytesOf(v.indices.left))
	for i := range v.attributes {
		bytes += len(v.attributes[i].left)
	}
	return bytes
}

func (v *vertices) done() bool { return v.array != nil }

// step sends the next chunk, or else joins the buffers to an array.
func (v *vertices) step() {
	for i := range v.attributes {
		if a := &v.attributes[i]; len(a.left) > 0 {
			a.sendChunk()
			return
		}
	}
	if len(v.indices.left) > 0 {
		v.indices.sendChunk()
		return
	}

	v.array = gl.NewVertexArray()
	for _, a := range v.attributes {
		v.array.Attribute(a.location, a.buffer, inputLayouts[a.location])
	}
	if v.indices.buffer != nil {
		v.array.SetIndices(v.indices.buffer)
	}
}

// delete leaves it ready for another plan.
func (v *vertices) delete() {
	if v.array != nil {
		v.array.Delete()
	}
	for i := range v.attributes {
		v.attributes[i].delete()
	}
	v.indices.delete()
	clear(v.attributes)
	*v = vertices{attributes: v.attributes[:0]}
}

func (t *transfer[T]) sendChunk() {
	if t.buffer == nil {
		t.buffer = gl.NewBuffer[T](nil)
		t.buffer.Resize(len(t.left))
	}
	sent := t.buffer.Len() - len(t.left)
	t.buffer.Update(sent, takeChunk(&t.left))
}

// takeChunk takes as many values off the front as one step sends.
func takeChunk[T any](left *[]T) []T {
	values := *left
	count := min(chunkBytes/int(unsafe.Sizeof(values[0])), len(values))
	*left = values[count:]
	if count == len(values) {
		*left = nil // the game's array is not kept alive from here
	}
	return values[:count]
}

func (t *transfer[T]) delete() {
	if t.buffer != nil {
		t.buffer.Delete()
	}
}
