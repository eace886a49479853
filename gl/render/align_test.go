package render_test

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// inkMiddle returns the x halfway between the first and the last bright pixel of some rows.
func inkMiddle(shown *image.NRGBA, top, bottom int) float32 {
	var ink image.Rectangle
	for y := top; y < bottom; y++ {
		for x := range shown.Rect.Dx() {
			if shown.NRGBAAt(x, y).R > 127 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return float32(ink.Min.X+ink.Max.X) / 2
}

func TestEachLineOfTextLinesUpWithItsPosition(t *testing.T) {
	// An H is symmetrical, so the middle of a line's ink is the middle of the line.
	lines := []string{"H", "HHHHH", "HH"}
	tests := []struct {
		name   string
		align  scene.Align
		x      float32
		before float32 // the share of each line that is to the left of x
	}{
		{name: "left", align: scene.Left, x: 10, before: 0},
		{name: "centre", align: scene.Center, x: 50, before: 0.5},
		{name: "right", align: scene.Right, x: 90, before: 1},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			style := scene.TextStyle{Size: 20, Align: test.align}
			st.Screen.AddText(strings.Join(lines, "\n"), style).At(vec2{test.x, 0})
			shown := st.Picture()

			for row, line := range lines {
				size := style.Measure(line)
				top := float32(row) * size[1]
				got := inkMiddle(shown, int(top), int(top+size[1]))
				left := test.x - test.before*size[0]
				want := left + size[0]/2
				if mgl32.Abs(got-want) > 1.5 {
					t.Errorf("the middle of %q is at %v, want %v", line, got, want)
				}
			}
		})
	}
}
