package raster_test

import (
	"bytes"
	"image"
	"image/color"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/takt-engine/takt/internal/raster"
)

func TestAnyPixelCanBeTheHole(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 19, 2))
	copy(picture.Pix, bytes.Repeat([]byte{0, 0, 0, 255}, 19*2))
	for i := range 19 * 2 {
		picture.Pix[4*i+raster.Alpha] = 254
		if hole, found := raster.FindHole(picture, picture.Rect); !found || hole != image.Pt(i%19, i/19) {
			t.Errorf("for pixel %d it gives %v and %v", i, hole, found)
		}
		picture.Pix[4*i+raster.Alpha] = 255
	}
	if _, found := raster.FindHole(picture, picture.Rect); found {
		t.Error("opaque black is taken to have holes")
	}
}

// eachPair has each value under each alpha, and then a few pixels that fill no block.
func eachPair() (pixels []byte) {
	for i := range 256*256 + 3 {
		value, alpha := uint8(i), uint8(i/256+100)
		pixels = append(pixels, value, ^value, value+77, alpha)
	}
	return pixels
}

func TestPremultiplyRoundsToTheNearest(t *testing.T) {
	from := eachPair()
	to := bytes.Repeat([]byte{9}, len(from))
	raster.Premultiply(to, from)
	for i, got := range to {
		alpha := from[i|raster.Alpha]
		want := uint8((int(from[i])*int(alpha) + 127) / 255)
		if i%raster.RGBA == raster.Alpha {
			want = alpha
		}
		if got != want {
			t.Fatalf("%d at an alpha of %d gives %d, want %d", from[i], alpha, got, want)
		}
	}
}

func TestRGBAIsDividedByAlphaAndRoundedDown(t *testing.T) {
	from := eachPair()
	picture := &image.RGBA{Pix: from, Stride: len(from), Rect: image.Rect(0, 0, len(from)/4, 1)}
	to := raster.New[uint8](picture.Rect.Size(), raster.RGBA)
	raster.Copy(to, picture, image.Point{})
	for i, got := range to.Values {
		alpha := from[i|raster.Alpha]
		want := alpha
		if i%raster.RGBA != raster.Alpha && alpha > 0 {
			want = uint8(int(from[i]) * 255 / int(alpha))
		}
		if got != want {
			t.Fatalf("%d at an alpha of %d gives %d, want %d", from[i], alpha, got, want)
		}
	}
}

func TestYCbCrIsConvertedAsGoDoesFromAnyCorner(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for ratio := range image.YCbCrSubsampleRatio410 + 1 {
		picture := image.NewYCbCr(image.Rect(-9, -5, 11, 6), ratio)
		for _, plane := range [][]byte{picture.Y, picture.Cb, picture.Cr} {
			_, _ = random.Read(plane) // it never fails
		}
		for left := -9; left < 6; left++ {
			from := image.Pt(left, left/2)
			to := image.NewNRGBA(image.Rectangle{Min: from, Max: picture.Rect.Max})
			raster.Copy(raster.Of(to), picture, from)
			for i := range len(to.Pix) / 4 {
				x, y := from.X+i%to.Rect.Dx(), from.Y+i/to.Rect.Dx()
				c := picture.YCbCrAt(x, y)
				r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
				if got := to.NRGBAAt(x, y); got != (color.NRGBA{R: r, G: g, B: b, A: 255}) {
					t.Fatalf("%v from %v has %v at %d,%d, want %d %d %d", ratio, from, got, x, y, r, g, b)
				}
			}
		}
	}
}

type counting []atomic.Int32

func (c counting) Rows(top, bottom int) {
	for y := top; y < bottom; y++ {
		c[y].Add(1)
	}
}

func TestACrewDoesEachRowOnceForEachOfManyCallers(t *testing.T) {
	var crews [3]raster.Crew[counting]
	var callers sync.WaitGroup
	for caller := range 6 {
		callers.Go(func() {
			for rows := range 200 {
				job := make(counting, rows)
				crews[caller%3].Do(job, rows, 10_000)
				for y := range job {
					if times := job[y].Load(); times != 1 {
						t.Errorf("row %d of %d was done %d times", y, rows, times)
					}
				}
			}
		})
	}
	callers.Wait()
}
