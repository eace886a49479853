package main

import (
	"image"
	"image/draw"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/rigs/desktop"
)

func TestViewCentresAnImageAndEnlargesItByWholeNumbersOnly(t *testing.T) {
	s := newShell(t)
	tests := []struct {
		name string
		size image.Point
		want image.Rectangle // in a window of 100 by 80
	}{
		{name: "wide, with room for 3.85 times", size: image.Pt(26, 10), want: image.Rect(11, 25, 89, 55)},
		{name: "tall, with room for 2.67 times", size: image.Pt(10, 30), want: image.Rect(40, 10, 60, 70)},
		{name: "too large", size: image.Pt(250, 100), want: image.Rect(0, 20, 100, 60)},
	}
	for _, test := range tests {
		source := image.NewNRGBA(image.Rectangle{Max: test.size})
		draw.Draw(source, source.Rect, image.White, image.Point{}, draw.Src)
		if err := files.WritePNG(s.path("white.png"), source); err != nil {
			t.Fatal(err)
		}
		s.run("view white.png -size 100x80 -frames 2 -screenshot shown.png")

		got := desktop.Find(s.picture("shown.png"), white)
		if got != test.want {
			t.Errorf("%s: it covers %v, want %v", test.name, got, test.want)
		}
	}
}
