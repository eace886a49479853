package main

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestWhatIsCopiedIsTheColourOnScreen(t *testing.T) {
	play := enginetest.Start(t, newGame())
	copied := func(swatch image.Point) {
		t.Helper()
		at := middleOf(swatch)
		want := colorOf(swatch)
		shown := play.Picture().NRGBAAt(int(at.X()), int(at.Y()))
		if play.Clipboard() != hex(want) || shown.R != want.R || shown.G != want.G || shown.B != want.B {
			t.Errorf("%s was copied, and the swatch %v shows as %v", play.Clipboard(), swatch, shown)
		}
	}

	play.MoveCursor(middleOf(image.Pt(10, 3)))
	play.Tap(input.MouseLeft)
	copied(image.Pt(10, 3))

	play.Press(input.PadRight)
	play.Run(30) // the press and two repeats, round the end of the row
	play.Release(input.PadRight)
	play.Tap(input.PadA)
	copied(image.Pt(1, 3))
	if enginetest.Updating() {
		play.Golden("../../docs/palette.png")
	}
}
