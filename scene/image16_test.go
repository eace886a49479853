package scene_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// deepPNG returns a file of one pixel, with 16 bits for each value. Go's encoder has no grey with alpha.
func deepPNG(values ...uint16) []byte {
	colorType := []byte{0, 4, 2, 6}[len(values)-1]
	row := []byte{0} // not filtered
	for _, value := range values {
		row = binary.BigEndian.AppendUint16(row, value)
	}
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(row) // a buffer takes it all
	writer.Close()
	header := pngChunk("IHDR", []byte{0, 0, 0, 1, 0, 0, 0, 1, 16, colorType, 0, 0, 0})
	return slices.Concat([]byte("\x89PNG\r\n\x1a\n"), header, pngChunk("IDAT", packed.Bytes()), pngChunk("IEND", nil))
}

func TestEachKindOfPNGKeepsItsSixteenBits(t *testing.T) {
	for want, values := range map[color.NRGBA64][]uint16{
		{R: 0x1234, G: 0x1234, B: 0x1234, A: 0xffff}: {0x1234},
		{R: 0x1234, G: 0x1234, B: 0x1234, A: 0x0001}: {0x1234, 0x0001},
		{R: 0x1212, G: 0x5656, B: 0x9abc, A: 0xffff}: {0x1212, 0x5656, 0x9abc},
		{R: 0x1234, G: 0x5678, B: 0x9abc, A: 0x0000}: {0x1234, 0x5678, 0x9abc, 0x0000},
		{R: 0x1212, G: 0x5656, B: 0x9a9a, A: 0xfffe}: {0x1212, 0x5656, 0x9a9a, 0xfffe},
		{R: 0x1212, G: 0x5656, B: 0x9a9a, A: 0x7777}: {0x1212, 0x5656, 0x9a9a, 0x7777},
	} {
		picture, err := scene.DecodeImage(deepPNG(values...))
		if err != nil {
			t.Fatal(err)
		}
		if got := picture.At(0, 0); got != want {
			t.Errorf("%x came back as %x", values, got)
		}
		high := color.NRGBA{R: 0x12, G: uint8(want.G >> 8), B: uint8(want.B >> 8), A: uint8(want.A >> 8)}
		if got := picture.Pixels().NRGBAAt(0, 0); got != high {
			t.Errorf("%x has %x among its Pixels", values, got)
		}
	}
}

// slope returns heights of 4 by 3 that do not start at the origin. Each is 1000, plus x, plus 10 times y.
func slope() *image.Gray16 {
	heights := image.NewGray16(image.Rect(5, 7, 9, 10))
	for i := range 12 {
		heights.SetGray16(5+i%4, 7+i/4, color.Gray16{Y: uint16(1000 + i%4 + i/4*10)})
	}
	return heights
}

func TestAtCountsFromAPartsCornerAndStopsAtItsEdges(t *testing.T) {
	whole := scene.NewImage(slope())
	part := whole.Sub(image.Rect(1, 1, 3, 3))
	for at, want := range map[image.Point]uint16{{0, 0}: 1011, {1, 1}: 1022, {-1, 9}: 1021, {9, -1}: 1012} {
		if got := part.At(at.X, at.Y).R; got != want {
			t.Errorf("the height at %v is %d, want %d", at, got, want)
		}
	}

	whole.Set(numbered().Pixels())
	want := color.NRGBA64{R: 0x0202, G: 0x0101, A: 0xffff}
	if got := part.At(1, 0); got != want {
		t.Errorf("with 8 bits it gives %x, want %x", got, want)
	}
	whole.Set(slope().SubImage(image.Rect(5, 7, 6, 8)))
	if got := part.At(0, 0); got != (color.NRGBA64{}) {
		t.Errorf("a part that has nothing left gives %x", got)
	}
}

func TestSixteenBitsAreTurnedUpright(t *testing.T) {
	picture, err := scene.DecodeImage(pngWithExif(t, slope(), exifOf(6)))
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.At(0, 3).R; got != 1023 {
		t.Errorf("the bottom left is %d, want the 1023 that was at the bottom right", got)
	}
}

func TestSixteenBitsAreNoLongerMultipliedByAlpha(t *testing.T) {
	multiplied := image.NewRGBA64(image.Rect(0, 0, 1, 1))
	multiplied.SetRGBA64(0, 0, color.RGBA64{R: 1001, A: 0xffff / 3})
	for _, picture := range []image.Image{multiplied, struct{ image.Image }{multiplied}} {
		if got := scene.NewImage(picture).At(0, 0).R; got != 3003 {
			t.Errorf("a %T gives %d, want 3003", picture, got)
		}
	}
}

func TestAChecksumCoversLowBitsOnlyWhereThereAreAny(t *testing.T) {
	checksum := func(grey color.Color, picture draw.Image) uint32 {
		picture.Set(0, 0, grey)
		s := scene.New()
		s.World.Add(scene.NewImage(picture))
		return s.Checksum()
	}
	one := image.Rect(0, 0, 1, 1)
	plain := checksum(color.Gray{Y: 0x12}, image.NewGray(one))
	if checksum(color.Gray{Y: 0x12}, image.NewGray16(one)) != plain {
		t.Error("the same grey has another checksum in 16 bits")
	}
	higher := checksum(color.Gray16{Y: 0x1213}, image.NewGray16(one))
	if higher == plain || higher == checksum(color.Gray16{Y: 0x1214}, image.NewGray16(one)) {
		t.Error("the low bits do not count")
	}
}
