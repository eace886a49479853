package gltf

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
)

// The loader starts near its limit here, since a file would take 2 GiB to reach that.
func TestAnImageOf16BitsCountsForAllItsMemory(t *testing.T) {
	area := image.Rect(0, 0, 4, 4)
	grey := image.NewGray16(area)
	grey.SetGray16(0, 0, color.Gray16{Y: 1})
	coloured := image.NewNRGBA64(area)
	coloured.SetNRGBA64(0, 0, color.NRGBA64{R: 1})

	for pixels, picture := range map[int]image.Image{16: image.NewNRGBA(area), 24: grey, 48: coloured} {
		roomy := &loader{job: new(memory.Job), pixels: maxPixels - pixels}
		if err := roomy.countPixels(scene.NewImage(picture)); err != nil {
			t.Errorf("%T does not fit in the memory of %d pixels: %v", picture, pixels, err)
		}
		tight := &loader{job: new(memory.Job), pixels: maxPixels - pixels + 1}
		if err := tight.countPixels(scene.NewImage(picture)); err == nil || !strings.Contains(err.Error(), "2048 MiB") {
			t.Errorf("%T, with less: %v", picture, err)
		}
	}
}
