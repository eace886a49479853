package gl_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/gl"
)

func TestCulling(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(image.Pt(2, 1), gl.RGBA)
		for name, c := range map[string]struct {
			state gl.State
			want  string
		}{
			"none":     {want: "GR"},
			"back":     {state: gl.State{Cull: gl.Back}, want: "G."},
			"front":    {state: gl.State{Cull: gl.Front}, want: ".R"},
			"mirrored": {state: gl.State{Cull: gl.Back, Clockwise: true}, want: ".R"},
		} {
			c.state.Apply()
			gl.Clear(0, 0, 0)
			l.paint(patch{color: green, area: columns(0, 1)})
			l.paint(patch{color: red, area: columns(1, 2), back: true})
			l.shows(name, target, c.want)
		}
	})
}

func TestScissorAndViewportCountFromTheBottomLeft(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(square, gl.RGBA)
		gl.State{Scissor: image.Rect(1, 0, 4, 2)}.Apply()
		l.paint(patch{color: red})
		gl.State{Scissor: image.Rect(1, 1, 1, 3)}.Apply() // empty, which is not the zero rectangle
		l.paint(patch{color: blue})
		gl.State{}.Apply()
		gl.Viewport(image.Rect(0, 3, 2, 4))
		l.paint(patch{color: green})
		l.shows("both", target, "GG..", "....", ".RRR", ".RRR")
	})
}

func TestAWireframeIsEdgesAlone(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(image.Pt(16, 16), gl.RGBA)
		gl.State{Wireframe: true}.Apply()
		l.paint(patch{color: red, area: image.Rect(2, 2, 14, 14)})
		rows := spell(target)
		inside := rows[10][5]
		leftEdge := rows[8][1:3] // it runs between two pixels, and drivers choose
		if inside != '.' || leftEdge == ".." {
			t.Errorf("the picture is %q", rows)
		}
	})
}

const clippedVertex = `
out float gl_ClipDistance[2];
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(corner, 0.0, 1.0);
    gl_ClipDistance[0] = corner.x;
    gl_ClipDistance[1] = corner.y;
}`

func TestOnlySoManyClipPlanesCount(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(image.Pt(2, 2), gl.RGBA)
		l.program(clippedVertex, flatFragment).Uniform("uColor").SetVec4(red)
		for planes, want := range map[int][]string{1: {".R", ".R"}, 2: {".R", ".."}} {
			gl.State{ClipPlanes: planes}.Apply()
			gl.Clear(0, 0, 0)
			l.cover()
			l.shows("clipped", target, want...)
		}
		l.refuses("0 to 8 ClipPlanes", gl.State{ClipPlanes: 9}.Apply)
	})
}

func TestAPointHasTheShadersSizeUnlessTheStateHasOne(t *testing.T) {
	const vertex = "void main() { gl_Position = vec4(0, 0, 0, 1); gl_PointSize = 2.0; }"
	inLab(t, func(l *lab) {
		target := l.target(square, gl.RGBA)
		l.program(vertex, flatFragment).Uniform("uColor").SetVec4(red)
		l.empty.Draw(gl.Points, 1)
		l.shows("before any State", target, "....", ".RR.", ".RR.", "....")

		gl.State{PointSize: 4}.Apply()
		l.empty.Draw(gl.Points, 1)
		l.shows("with a PointSize", target, "RRRR", "RRRR", "RRRR", "RRRR")
	})
}

func TestEncodeSRGB(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(image.Pt(2, 1), gl.SRGB)
		l.paint(patch{color: white.Mul(0.5), area: columns(0, 1)})
		gl.State{EncodeSRGB: true}.Apply()
		l.paint(patch{color: white.Mul(0.5), area: columns(1, 2)})
		picture := target.Read()
		reds := []float32{float32(picture.NRGBAAt(0, 0).R) / 255, float32(picture.NRGBAAt(1, 0).R) / 255}
		l.near("half the light", reds, 0.5, 0.735)
	})
}
