package gl_test

import (
	"slices"
	"testing"

	"github.com/takt-engine/takt/gl"
)

func TestEachDepthTest(t *testing.T) {
	// Nearer than what is there, as near, farther, and not drawn.
	wants := map[gl.Comparison]string{
		0:                 "GGGR",
		gl.Never:          "RRRR",
		gl.Less:           "GRRR",
		gl.LessOrEqual:    "GGRR",
		gl.Equal:          "RGRR",
		gl.NotEqual:       "GRGR",
		gl.GreaterOrEqual: "RGGR",
		gl.Greater:        "RRGR",
		gl.Always:         "GGGR",
	}
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		for test, want := range wants {
			gl.State{Depth: gl.Depth{Test: gl.Always}}.Apply()
			l.paint(patch{color: red, depth: 0.5})
			gl.State{Depth: gl.Depth{Test: test}}.Apply()
			for x, depth := range []float32{0.25, 0.5, 0.75} {
				l.paint(patch{color: green, area: columns(x, x+1), depth: depth})
			}
			l.shows(want, target, want)
		}
	})
}

func TestDepthIsWrittenOnlyWithATestAndUnlessReadOnly(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		for x, state := range []gl.State{
			{},
			{Depth: gl.Depth{Test: gl.Less}},
			{Depth: gl.Depth{Test: gl.Less, ReadOnly: true}},
			{Depth: gl.Depth{Test: gl.Less}, NoColor: true},
		} {
			state.Apply()
			l.paint(patch{color: red, area: columns(x, x+1), depth: 0.25})
		}
		l.shows("colour", target, "RRR.")
		l.near("depth", target.ReadDepth(whole(strip)), 1, 0.25, 1, 0.25)
	})
}

func TestClampDrawsWhatIsBeyondThePlanes(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		through := patch{color: red, depth: -0.5, tilt: 2}
		l.paint(through)
		l.shows("cut off", target, ".RR.")

		gl.State{Depth: gl.Depth{Test: gl.Always, Clamp: true}}.Apply()
		l.paint(through)
		l.shows("clamped", target, "RRRR")
		l.near("depth", target.ReadDepth(whole(strip)), 0, 0.25, 0.75, 1)
	})
}

func TestBiasDecidesBetweenEqualDepths(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		for _, c := range []struct {
			name  string
			depth gl.Depth
			tilt  float32
			want  string
		}{
			{name: "no bias", depth: gl.Depth{Test: gl.Less}, want: "RRRR"},
			{name: "nearer", depth: gl.Depth{Test: gl.Less, Bias: -4}, want: "GGGG"},
			{name: "farther", depth: gl.Depth{Test: gl.LessOrEqual, Bias: 4}, want: "RRRR"},
			{name: "no slope", depth: gl.Depth{Test: gl.Less, SlopeBias: -1}, want: "RRRR"},
			{name: "a slope", depth: gl.Depth{Test: gl.Less, SlopeBias: -1}, tilt: 0.25, want: "GGGG"},
		} {
			gl.State{Depth: gl.Depth{Test: gl.Always}}.Apply()
			l.paint(patch{color: red, depth: 0.5, tilt: c.tilt})
			gl.State{Depth: c.depth}.Apply()
			l.paint(patch{color: green, depth: 0.5, tilt: c.tilt})
			l.shows(c.name, target, c.want)
		}
	})
}

func TestBiasLiftsAWireframeOffItsSurface(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(square, gl.RGBA)
		gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
		l.paint(patch{color: red, depth: 0.5})
		bare := spell(target)
		gl.State{Depth: gl.Depth{Test: gl.Less, Bias: -16}, Wireframe: true}.Apply()
		l.paint(patch{color: green, depth: 0.5})
		if slices.Equal(spell(target), bare) {
			t.Error("no edge is seen")
		}
	})
}
