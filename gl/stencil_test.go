package gl_test

import (
	"testing"

	"github.com/takt-engine/takt/gl"
)

// hasStencil checks the stencil of a strip, by drawing green where it has a value.
func (l *lab) hasStencil(what string, target *gl.Target, value uint8, want string) {
	l.t.Helper()
	gl.State{Stencil: gl.Stencil{Test: gl.Equal, Reference: value}}.Apply()
	gl.ClearColor(0, black)
	l.paint(patch{color: green})
	l.shows(what, target, want)
}

func TestEachStencilAction(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		for name, c := range map[string]struct {
			action        gl.StencilAction
			before, after uint8
		}{
			"keep":                {action: gl.Keep, before: 5, after: 5},
			"erase":               {action: gl.Erase, before: 5, after: 0},
			"replace":             {action: gl.Replace, before: 5, after: 9},
			"increment":           {action: gl.Increment, before: 5, after: 6},
			"increment at most":   {action: gl.Increment, before: 255, after: 255},
			"increment and wrap":  {action: gl.IncrementAndWrap, before: 255, after: 0},
			"decrement":           {action: gl.Decrement, before: 5, after: 4},
			"decrement the least": {action: gl.Decrement, before: 0, after: 0},
			"decrement and wrap":  {action: gl.DecrementAndWrap, before: 0, after: 255},
			"invert":              {action: gl.Invert, before: 0x0f, after: 0xf0},
		} {
			gl.ClearStencil(c.before)
			gl.State{Stencil: gl.Stencil{Test: gl.Always, Reference: 9, Pass: c.action}}.Apply()
			l.paint(patch{})
			l.hasStencil(name, target, c.after, "GGGG")
		}
	})
}

func TestEachOutcomeHasItsOwnAction(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		gl.ClearDepth(0.5)
		gl.ClearStencil(5)
		state := gl.State{
			Depth:   gl.Depth{Test: gl.Less},
			Stencil: gl.Stencil{Test: gl.Never, Fail: gl.Erase, DepthFail: gl.Decrement, Pass: gl.Increment},
		}
		state.Apply()
		l.paint(patch{area: columns(0, 1)})
		state.Stencil.Test = gl.Always
		state.Apply()
		l.paint(patch{area: columns(1, 2), depth: 0.75})
		l.paint(patch{area: columns(2, 3), depth: 0.25})

		l.hasStencil("failed", target, 0, "G...")
		l.hasStencil("hidden", target, 4, ".G..")
		l.hasStencil("passed", target, 6, "..G.")
	})
}

func TestBackFacesMayHaveTheirOwnStencil(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		state := gl.State{
			Stencil:     gl.Stencil{Test: gl.Always, Reference: 1, Pass: gl.Replace},
			BackStencil: gl.Stencil{Test: gl.Always, Reference: 2, Pass: gl.Replace},
		}
		state.Apply()
		l.paint(patch{area: columns(0, 1)})
		l.paint(patch{area: columns(1, 2), back: true})
		state.BackStencil = gl.Stencil{}
		state.Apply()
		l.paint(patch{area: columns(2, 3), back: true})

		l.hasStencil("by Stencil", target, 1, "G.G.")
		l.hasStencil("by BackStencil", target, 2, ".G..")
	})
}

func TestStencilMasks(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		gl.ClearStencil(0x12)
		gl.State{Stencil: gl.Stencil{Test: gl.Always, Reference: 0x34, Pass: gl.Replace, UnwrittenBits: 0xf0}}.Apply()
		l.paint(patch{area: columns(0, 2)})
		l.hasStencil("half written", target, 0x14, "GG..")

		gl.State{Stencil: gl.Stencil{Test: gl.Equal, Reference: 0xf2, UntestedBits: 0xf0}}.Apply()
		l.paint(patch{color: red})
		l.shows("half tested", target, "GGRR")
	})
}
