package gl_test

import (
	"fmt"
	"testing"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// points uses a program that draws a point on a strip, in the pixel and colour that two expressions give.
func (l *lab) points(inputs, pixel, color string) {
	const vertex = `%s
		flat out vec4 vColor;
		void main() {
			gl_Position = vec4((%s) * 0.5 - 0.75, 0, 0, 1);
			gl_PointSize = 1.0;
			vColor = %s;
		}`
	l.program(fmt.Sprintf(vertex, inputs, pixel, color), varyingFragment)
}

func TestEachKindOfAttributeInOneBuffer(t *testing.T) {
	type vertex struct {
		weight float32
		tint   [4]uint8
		joints [2]uint16
		id     int32
	}
	const inputs = `
		layout(location = 0) in float aWeight;
		layout(location = 1) in vec4 aTint;
		layout(location = 2) in vec2 aJoints;
		layout(location = 3) in int aID;`
	const beyondFloats = -(1<<24 + 1) // a float32 would round it
	inLab(t, func(l *lab) {
		v := vertex{weight: 1.5, tint: [4]uint8{0, 0, 51, 0}, joints: [2]uint16{1, 60000}, id: beyondFloats}
		buffer := keep(l, gl.NewBuffer([]vertex{{}, v}))
		stride := int(unsafe.Sizeof(v))
		array := keep(l, gl.NewVertexArray())
		array.Attribute(0, buffer, gl.Layout{Floats: 1, Stride: stride})
		array.Attribute(1, buffer, gl.Layout{Bytes: 4, Stride: stride, Offset: int(unsafe.Offsetof(v.tint))})
		array.Attribute(2, buffer, gl.Layout{Shorts: 2, Stride: stride, Offset: int(unsafe.Offsetof(v.joints))})
		array.Attribute(3, buffer, gl.Layout{Ints: 1, Stride: stride, Offset: int(unsafe.Offsetof(v.id))})

		target := l.target(strip, gl.RGBA32F)
		l.points(inputs, "gl_VertexID", "vec4(aWeight, aTint.b, aJoints.y, aID + (1 << 24))")
		array.Draw(gl.Points, 2)
		l.near("the second vertex", target.ReadFloats(0, columns(1, 2)), 1.5, 0.2, 60000, -1)
	})
}

func TestInstancesHaveTheirOwnMatrices(t *testing.T) {
	const inputs = "layout(location = 0) in mat4 aPlace; layout(location = 4) in mat3 aColors;"
	inLab(t, func(l *lab) {
		places := keep(l, gl.NewBuffer([]mgl32.Mat4{mgl32.Translate3D(3, 0, 0), mgl32.Translate3D(1, 0, 0)}))
		colors := keep(l, gl.NewBuffer([]mgl32.Mat3{mgl32.Ident3(), {6: 1, 7: 1}}))
		array := keep(l, gl.NewVertexArray())
		array.Attribute(0, places, gl.Layout{Floats: 16, PerInstance: true})
		array.Attribute(4, colors, gl.Layout{Floats: 9, PerInstance: true})

		target := l.target(strip, gl.RGBA)
		l.points(inputs, "aPlace[3].x", "vec4(aColors[2], 1)")
		array.DrawInstances(gl.Points, 1, 2)
		l.shows("with no indices", target, ".Y.B")

		gl.Clear(0, 0, 0)
		array.SetIndices(keep(l, gl.NewBuffer([]uint32{0})))
		array.DrawInstances(gl.Points, 1, 2)
		l.shows("with indices", target, ".Y.B")
	})
}

func TestARangeOfVerticesOrIndicesIsDrawn(t *testing.T) {
	inLab(t, func(l *lab) {
		colors := keep(l, gl.NewBuffer([]mgl32.Vec4{red, green, blue, white}))
		array := keep(l, gl.NewVertexArray())
		array.Attribute(0, colors, gl.Layout{Floats: 4})
		target := l.target(strip, gl.RGBA)
		l.points("layout(location = 0) in vec4 aColor;", "gl_VertexID", "aColor")
		array.DrawRange(gl.Points, 1, 2)
		l.shows("vertices", target, ".GB.")

		gl.Clear(0, 0, 0)
		array.SetIndices(keep(l, gl.NewBuffer([]uint32{1, 3, 0, 2})))
		keep(l, gl.NewBuffer([]uint32{2, 2, 2, 2})) // which must not take the place of those
		colors.Update(3, []mgl32.Vec4{yellow})
		array.DrawRange(gl.Points, 1, 2)
		l.shows("indices", target, "R..Y")
	})
}

func TestSeveralRangesAreDrawnInOneCall(t *testing.T) {
	inLab(t, func(l *lab) {
		array := keep(l, gl.NewVertexArray())
		array.Attribute(0, keep(l, gl.NewBuffer([]mgl32.Vec4{red, green, blue, white})), gl.Layout{Floats: 4})
		target := l.target(strip, gl.RGBA)
		l.points("layout(location = 0) in vec4 aColor;", "gl_VertexID", "aColor")
		ranges := []gl.Range{{First: 2, Count: 1}, {First: 0, Count: 1}}
		array.DrawRanges(gl.Points, nil)
		array.DrawRanges(gl.Points, ranges)
		l.shows("vertices", target, "R.B.")

		gl.Clear(0, 0, 0)
		array.SetIndices(keep(l, gl.NewBuffer([]uint32{1, 3, 0, 2})))
		array.DrawRanges(gl.Points, ranges)
		l.shows("indices", target, "RG..")
	})
}
