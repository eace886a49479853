package gl_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

func TestClearReadiesTheDepthForEachFrame(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
		l.paint(patch{color: red, depth: 0.25})
		gl.ClearDepth(0) // which must not become what Clear uses
		gl.Clear(0, 0, 1)
		l.paint(patch{color: green, area: columns(1, 3), depth: 0.75})
		l.shows("the second frame", target, "BGGB")
	})
}

func TestClearsIgnoreWhatIsReadOnlyAndLeaveItSo(t *testing.T) {
	readOnly := gl.State{
		NoColor: true,
		Depth:   gl.Depth{Test: gl.Always, ReadOnly: true},
		Stencil: gl.Stencil{Test: gl.Always, Pass: gl.Invert, UnwrittenBits: 0xff},
	}
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		readOnly.Apply()
		gl.ClearColor(0, green)
		gl.ClearDepth(0.5)
		gl.ClearStencil(7)
		l.paint(patch{color: red})
		l.shows("one by one", target, "GGGG")
		l.near("one by one", target.ReadDepth(columns(0, 1)), 0.5)
		l.hasStencil("one by one", target, 7, "GGGG")

		readOnly.Apply()
		gl.Clear(0, 0, 1)
		l.paint(patch{color: red})
		l.shows("at once", target, "BBBB")
		l.near("at once", target.ReadDepth(columns(0, 1)), 1)
		l.hasStencil("at once", target, 0, "GGGG")
	})
}

func TestAClearHeedsTheScissorAndItsBuffers(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		gl.ClearDepth(0.5)
		gl.State{Scissor: columns(0, 2)}.Apply()
		gl.ClearBuffers(gl.ColorBuffer, red)
		gl.State{Scissor: columns(1, 3)}.Apply()
		gl.ClearBuffers(gl.DepthBuffer, green)
		l.shows("colour", target, "RR..")
		l.near("depth", target.ReadDepth(whole(strip)), 0.5, 1, 1, 0.5)
	})
}

func TestEachColourIsClearedToAnyNumbers(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(onePixel, gl.RGBA16F, gl.RGBA32F)
		gl.ClearBuffers(gl.AllBuffers, mgl32.Vec4{4, -2, 0, 0.5})
		gl.ClearColor(1, mgl32.Vec4{-1, 100, 3, 0})
		l.near("the first", floatsOf(target, 0), 4, -2, 0, 0.5)
		l.near("the second", floatsOf(target, 1), -1, 100, 3, 0)
	})
}
