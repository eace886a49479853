package scene_test

import (
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// numbered returns an image of 20 by 20, each of whose pixels holds its own x in red and y in green.
func numbered() *scene.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 20, 20))
	for y := range 20 {
		for x := range 20 {
			picture.SetNRGBA(x, y, color.NRGBA{R: uint8(x), G: uint8(y), A: 255})
		}
	}
	return scene.NewImage(picture)
}

// areaOf tells from its pixels where in a numbered image a part lies.
func areaOf(part *scene.Image) image.Rectangle {
	pixels := part.Pixels()
	first := pixels.NRGBAAt(pixels.Rect.Min.X, pixels.Rect.Min.Y)
	topLeft := image.Pt(int(first.R), int(first.G))
	return image.Rectangle{Min: topLeft, Max: topLeft.Add(pixels.Rect.Size())}
}

func TestAPartOfAPartIsCountedFromThatPartsCorner(t *testing.T) {
	part := numbered().Sub(image.Rect(2, 3, 12, 13))
	got := areaOf(part.Sub(image.Rect(4, 5, 6, 8)))
	want := image.Rect(6, 8, 8, 11)
	if got != want {
		t.Errorf("it covers %v, want %v", got, want)
	}

	// The whole image has room for this one, but the part does not.
	message := panicOf(func() { part.Sub(image.Rect(4, 5, 11, 8)) })
	if !strings.Contains(message, "within") {
		t.Errorf("reaching out of the part gave %q", message)
	}
}

func TestASheetIsCutRowByRowAndDropsItsEdges(t *testing.T) {
	// This is 9 by 7, so a column and a row of pixels are left over.
	part := numbered().Sub(image.Rect(10, 5, 19, 12))
	var got []image.Rectangle
	for _, cell := range part.Sheet(4, 3) {
		got = append(got, areaOf(cell))
	}
	want := []image.Rectangle{
		image.Rect(10, 5, 14, 8), image.Rect(14, 5, 18, 8),
		image.Rect(10, 8, 14, 11), image.Rect(14, 8, 18, 11),
	}
	if !slices.Equal(got, want) {
		t.Errorf("the cells are %v, want %v", got, want)
	}
}

func TestPartsOfAnImageKeepItsFilter(t *testing.T) {
	for _, filter := range []scene.Filter{scene.Linear, scene.Nearest} {
		whole := numbered().WithFilter(filter)
		part := whole.Sub(image.Rect(2, 3, 12, 13))
		if part.Filter() != filter {
			t.Errorf("a part has the filter %v, want %v", part.Filter(), filter)
		}
		cell := whole.Sheet(10, 10)[3]
		if cell.Filter() != filter {
			t.Errorf("a cell of a sheet has the filter %v, want %v", cell.Filter(), filter)
		}
	}
}
