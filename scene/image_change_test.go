package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/color/palette"
	"image/draw"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
)

func checksumOfImage(picture *scene.Image) uint32 {
	s := scene.New()
	s.World.Add(picture)
	return s.Checksum()
}

// eachKind returns noise in each of Go's types of picture.
func eachKind(bounds image.Rectangle) map[string]image.Image {
	straight := image.NewNRGBA(bounds)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range straight.Pix {
		straight.Pix[i] = uint8(random.Uint32())
	}
	opaque := image.NewNRGBA(bounds)
	for i, value := range straight.Pix {
		opaque.Pix[i] = value | []uint8{0, 0, 0, 255}[i%4]
	}
	area := bounds.Dx() * bounds.Dy()
	video := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	copy(video.Y, straight.Pix)
	copy(video.Cb, straight.Pix[area:])
	copy(video.Cr, straight.Pix[2*area:])
	indexed := image.NewPaletted(bounds, palette.Plan9)
	copy(indexed.Pix, straight.Pix)
	multiplied := image.NewRGBA(bounds)
	draw.Draw(multiplied, bounds, straight, bounds.Min, draw.Src)
	return map[string]image.Image{
		"NRGBA":       straight,
		"opaqueNRGBA": opaque,
		"RGBA":        multiplied,
		"opaqueRGBA":  (*image.RGBA)(opaque),
		"YCbCr":       video,
		"Gray":        &image.Gray{Pix: straight.Pix[:area], Stride: bounds.Dx(), Rect: bounds},
		"Gray16":      &image.Gray16{Pix: straight.Pix[:2*area], Stride: 2 * bounds.Dx(), Rect: bounds},
		"Paletted":    indexed,
		"NRGBA64":     &image.NRGBA64{Pix: bytes.Repeat(straight.Pix, 2), Stride: 8 * bounds.Dx(), Rect: bounds},
	}
}

// Recordings hold these.
func TestTheChecksumOfEachKindOfPictureStays(t *testing.T) {
	kinds := eachKind(image.Rect(-3, 5, 30, 25))
	kinds["other"] = struct{ image.Image }{kinds["NRGBA"]}
	for name, want := range map[string]uint32{
		"Gray":        0x4684859f,
		"Gray16":      0x631f1af7,
		"NRGBA":       0x6668bba4,
		"NRGBA64":     0xa64fa89,
		"Paletted":    0x28c53f46,
		"RGBA":        0x72c30b66,
		"YCbCr":       0x1cc2cd7b,
		"opaqueNRGBA": 0x12f6bfdd,
		"opaqueRGBA":  0x12f6bfdd,
		"other":       0x13883cc1,
	} {
		if got := checksumOfImage(scene.NewImage(kinds[name])); got != want {
			t.Errorf("%s has %#x, want %#x", name, got, want)
		}
	}
}

func TestOverwriteIsClippedToThePartAndThePicture(t *testing.T) {
	whole := numbered()
	part := whole.Sub(image.Rect(10, 10, 14, 14))
	part.Overwrite(image.Rect(-2, 1, 9, 9), numbered().Sub(image.Rect(0, 0, 5, 7)).Pixels(), image.Pt(0, 5))
	part.Overwrite(image.Rect(4, 0, 9, 9), image.White, image.Point{})
	for i := range 20 * 20 {
		at := image.Pt(i%20, i/20)
		want := at
		if at.In(image.Rect(10, 11, 13, 13)) {
			want = at.Sub(image.Pt(8, 6))
		}
		if got := whole.At(at.X, at.Y); image.Pt(int(got.R>>8), int(got.G>>8)) != want {
			t.Errorf("pixel %v is %v, want the one from %v", at, got, want)
		}
	}
}

func TestWhatPixelsReturnedNeverChanges(t *testing.T) {
	picture := numbered()
	for name, change := range map[string]func(){
		"Overwrite": func() { picture.Overwrite(image.Rect(0, 0, 9, 9), image.White, image.Point{}) },
		"Set":       func() { picture.Set(image.NewGray(image.Rect(0, 0, 20, 20))) },
	} {
		held := picture.Sub(image.Rect(1, 1, 5, 5)).Pixels()
		before := bytes.Clone(held.Pix)
		change()
		change()
		if !bytes.Equal(held.Pix, before) || bytes.Equal(picture.Sub(held.Rect).Pixels().Pix, before) {
			t.Errorf("%s changed what was held, or not the image", name)
		}
	}
}

// A mirror reads an image as it is at that moment, with left and right swapped.
type mirror struct{ of *scene.Image }

func (mirror) ColorModel() color.Model   { return color.NRGBAModel }
func (mirror) Bounds() image.Rectangle   { return image.Rect(0, 0, 20, 20) }
func (m mirror) At(x, y int) color.Color { return m.of.At(19-x, y) }

func TestAnImageMayBeItsOwnSource(t *testing.T) {
	scrolled := numbered()
	scrolled.Overwrite(image.Rect(1, 1, 20, 20), scrolled.Pixels(), image.Point{})
	if got := scrolled.At(19, 19); got.R>>8 != 18 || got.G>>8 != 18 {
		t.Errorf("the last pixel is %v", got)
	}

	set, overwritten := numbered(), numbered()
	set.Set(mirror{of: set})
	overwritten.Overwrite(image.Rect(0, 0, 20, 20), mirror{of: overwritten}, image.Point{})
	for _, mirrored := range []*scene.Image{set, overwritten} {
		if mirrored.At(0, 0).R>>8 != 19 || mirrored.At(19, 0).R != 0 {
			t.Errorf("the top row goes from %v to %v", mirrored.At(0, 0), mirrored.At(19, 0))
		}
	}
}

func randomArea(random *rand.Rand, side, most int) image.Rectangle {
	corner := image.Pt(random.IntN(side+4)-4, random.IntN(side+4)-4)
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(1+random.IntN(most), 1+random.IntN(most)))}
}

func TestAnOverwrittenImageIsAsOneThatWasMadeSo(t *testing.T) {
	bounds := image.Rect(0, 0, 37, 37)
	kinds := eachKind(bounds)
	random := rand.New(rand.NewPCG(3, 4))
	for _, names := range []string{
		"Gray RGBA YCbCr Paletted NRGBA", "Gray Gray16 Gray opaqueRGBA NRGBA64 NRGBA", "NRGBA Gray16", "Gray16 NRGBA64",
	} {
		var picture *scene.Image
		want := image.NewNRGBA64(bounds)
		for name := range strings.FieldsSeq(names) {
			alone := scene.NewImage(kinds[name])
			for range 5 {
				area := randomArea(random, 37, 20)
				if picture == nil {
					picture = scene.NewImage(kinds[name])
					area = bounds
				}
				picture.Overwrite(area, kinds[name], area.Min)
				for i := range area.Dx() * area.Dy() {
					at := area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx()))
					want.SetNRGBA64(at.X, at.Y, alone.At(at.X, at.Y))
				}
				if checksumOfImage(picture) != checksumOfImage(scene.NewImage(want)) {
					t.Fatalf("%s: it differs after %s went into %v", names, name, area)
				}
			}
		}
	}
}

func TestAColourWithSixteenBitsFillsAnArea(t *testing.T) {
	picture := numbered()
	want := color.NRGBA64{R: 0x1234, G: 0x5678, B: 0x9abc, A: 0x0123}
	picture.Overwrite(image.Rect(2, 2, 4, 4), image.NewUniform(want), image.Point{})
	if picture.At(3, 3) != want || picture.At(4, 3) != numbered().At(4, 3) {
		t.Errorf("got %x, with %x beside it", picture.At(3, 3), picture.At(4, 3))
	}
}

func TestAnImageKnowsWhetherItIsOpaqueAfterEachChange(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	want := image.NewNRGBA(image.Rect(0, 0, 6, 6))
	picture := scene.NewImage(want)
	for step := range 2000 {
		paint, area := image.White, randomArea(random, 6, 9)
		if random.IntN(12) == 0 {
			paint, area = image.Transparent, randomArea(random, 6, 2)
		}
		draw.Draw(want, area, paint, image.Point{}, draw.Src)
		picture.Overwrite(area, paint, image.Point{})
		if random.IntN(3) > 0 && private.Of(picture).Bitmap.Opaque() != want.Opaque() {
			t.Fatalf("it is wrong after step %d", step)
		}
	}
}

func TestChangesAreKnownHoweverFarAReaderIsBehind(t *testing.T) {
	picture := scene.NewImage(image.NewGray(image.Rect(0, 0, 1000, 1000)))
	bitmap := private.Of(picture).Bitmap
	first := bitmap.Version
	picture.Overwrite(image.Rect(500, 500, 600, 600), image.White, image.Point{})
	second := bitmap.Version
	corners := []image.Rectangle{image.Rect(31, 40, 33, 41), image.Rect(999, 999, 1000, 1000)}
	for i := range 10_000 {
		picture.Overwrite(corners[i%2], image.White, image.Point{})
	}
	for version, want := range map[int]string{
		first - 1:          "[(0,0)-(1000,1000)]",
		first:              "[(0,32)-(64,64) (480,480)-(608,608) (992,992)-(1000,1000)]",
		second:             "[(0,32)-(64,64) (992,992)-(1000,1000)]",
		bitmap.Version - 1: "[(992,992)-(1000,1000)]",
		bitmap.Version:     "[]",
	} {
		if got := fmt.Sprint(slices.Collect(bitmap.Changes(version))); got != want {
			t.Errorf("since version %d: got %s, want %s", version, got, want)
		}
	}
}

func TestChangingAnImageAllocatesNothing(t *testing.T) {
	for name, source := range eachKind(image.Rect(0, 0, 400, 300)) {
		picture := scene.NewImage(source)
		bitmap := private.Of(picture).Bitmap
		areas := 0
		allocations := allocs.Of(func() {
			picture.Set(source)
			version := bitmap.Version
			bitmap.Content()
			picture.Overwrite(image.Rect(5, 5, 9, 9), source, image.Point{})
			for range bitmap.Changes(version) {
				areas++
			}
		})
		if allocations > 0 || areas == 0 {
			t.Errorf("%s: %v allocations, for %d areas", name, allocations, areas)
		}
	}
}

func TestTheImageThatAllRectanglesShareCannotBeChanged(t *testing.T) {
	shared := scene.New().World.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, 1}, scene.White).Image()
	if message := panicOf(func() { shared.Set(numbered().Pixels()) }); !strings.Contains(message, "of its own") {
		t.Errorf("got %q", message)
	}
}

var frameSizes = []image.Point{{608, 342}, {1920, 1080}} // the second has ten times the pixels

func BenchmarkImageSet(b *testing.B) {
	for _, size := range frameSizes {
		kinds := eachKind(image.Rectangle{Max: size})
		for _, name := range slices.Sorted(maps.Keys(kinds)) {
			b.Run(fmt.Sprintf("%s/%d", name, size.X), func(b *testing.B) {
				picture := scene.NewImage(kinds[name])
				b.ReportAllocs()
				for b.Loop() {
					picture.Set(kinds[name])
				}
			})
		}
	}
}

// It asks all that a recorded game and its renderer would.
func BenchmarkImageOverwrite(b *testing.B) {
	for _, side := range []int{1024, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			picture := scene.NewImage(image.NewGray(image.Rect(0, 0, side, side)))
			bitmap := private.Of(picture).Bitmap
			random := rand.New(rand.NewPCG(7, 8))
			areas := 0
			b.ReportAllocs()
			for b.Loop() {
				version := bitmap.Version
				picture.Overwrite(randomArea(random, side, 8), image.White, image.Point{})
				for range bitmap.Changes(version) {
					areas++
				}
				bitmap.Content()
				bitmap.Opaque()
			}
			b.ReportMetric(float64(areas)/float64(b.N), "areas/op")
		})
	}
}
