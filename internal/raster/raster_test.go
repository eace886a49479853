package raster_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/takt-engine/takt/internal/raster"
)

func TestAnyPixelCanSpoilAnOpaquePicture(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 2))
	for i := raster.Alpha; i < len(picture.Pix); i += raster.RGBA {
		picture.Pix[i] = 255
	}
	for i := raster.Alpha; i < len(picture.Pix); i += raster.RGBA {
		picture.Pix[i] = 254
		if raster.IsOpaque(picture) {
			t.Errorf("byte %d was missed", i)
		}
		picture.Pix[i] = 255
	}
	if !raster.IsOpaque(picture) {
		t.Error("opaque black is taken to have holes")
	}
}

func TestGreyTakesOneChannelOfTheLimitAndColourFour(t *testing.T) {
	picture := image.NewRGBA64(image.Rect(0, 0, 1, 2))
	picture.Set(0, 0, color.Gray16{Y: 1})
	picture.Set(0, 1, color.Gray16{Y: 2})
	if deep := raster.Deep(picture, 2); deep == nil || len(deep.Values) != 2 {
		t.Errorf("grey is kept as %v", deep)
	}
	picture.Set(0, 1, color.RGBA{R: 255, A: 255})
	if raster.Deep(picture, 7) != nil || raster.Deep(picture, 8) == nil {
		t.Error("two pixels of colour do not count as 8 values")
	}
}
