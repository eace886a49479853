package raster

import (
	"image"
	"image/color"
	"iter"
	"math"
)

// ByteToShort is the factor that takes 8 bits to the 16 that mean the same.
const ByteToShort = 0x101

// Deep returns all 16 bits of a picture, not multiplied by alpha, in one channel if it is grey and opaque.
// It returns nil if 8 bits hold all there is, or if it would need more values than the limit.
func Deep(picture image.Image, limit int) *Raster[uint16] {
	switch picture.ColorModel() {
	case color.Gray16Model, color.Alpha16Model, color.RGBA64Model, color.NRGBA64Model:
	default:
		return nil
	}
	size := picture.Bounds().Size()
	channels := channelsNeeded(picture)
	if channels == 0 || size.X*size.Y*channels > limit {
		return nil
	}
	deep := New[uint16](size, channels)
	for y, row := range rowsOf(picture) {
		to := deep.Row(y)
		for x, c := range row {
			if channels == Grey {
				to[x] = c.R
			} else {
				*(*[RGBA]uint16)(to[RGBA*x:]) = [RGBA]uint16{c.R, c.G, c.B, c.A}
			}
		}
	}
	return &deep
}

// channelsNeeded returns zero for a picture that 8 bits can hold.
func channelsNeeded(picture image.Image) int {
	isFine := func(value uint16) bool { return value%ByteToShort != 0 }
	channels := Grey
	isDeep := false
	for _, row := range rowsOf(picture) {
		for _, c := range row {
			isDeep = isDeep || isFine(c.R) || isFine(c.G) || isFine(c.B) || isFine(c.A)
			if c.G != c.R || c.B != c.R || c.A != math.MaxUint16 {
				channels = RGBA
			}
		}
		if isDeep && channels == RGBA {
			break
		}
	}
	if !isDeep {
		return 0
	}
	return channels
}

// rowsOf yields each row of a picture, in one slice that it uses again.
func rowsOf(picture image.Image) iter.Seq2[int, []color.NRGBA64] {
	return func(yield func(int, []color.NRGBA64) bool) {
		bounds := picture.Bounds()
		row := make([]color.NRGBA64, bounds.Dx())
		for y := range bounds.Dy() {
			readRow(row, picture, bounds.Min.Add(image.Pt(0, y)))
			if !yield(y, row) {
				return
			}
		}
	}
}

// readRow knows the kinds of picture that a PNG gives, since At allocates for each pixel.
func readRow(row []color.NRGBA64, picture image.Image, start image.Point) {
	switch picture := picture.(type) {
	case *image.Gray16:
		for x := range row {
			grey := picture.Gray16At(start.X+x, start.Y).Y
			row[x] = color.NRGBA64{R: grey, G: grey, B: grey, A: math.MaxUint16}
		}
	case *image.NRGBA64:
		for x := range row {
			row[x] = picture.NRGBA64At(start.X+x, start.Y)
		}
	case *image.RGBA64:
		for x := range row {
			c := picture.RGBA64At(start.X+x, start.Y)
			row[x] = color.NRGBA64(c)
			if c.A != math.MaxUint16 {
				row[x] = straight(c)
			}
		}
	default:
		for x := range row {
			row[x] = straight(picture.At(start.X+x, start.Y))
		}
	}
}

func straight(c color.Color) color.NRGBA64 {
	converted, _ := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return converted
}

// HighBytes returns a deep picture with 8 bits.
func HighBytes(deep *Raster[uint16]) *image.NRGBA {
	picture := New[uint8](deep.Size, RGBA)
	for y := range deep.Size.Y {
		to := picture.Row(y)
		for i, value := range deep.Row(y) {
			high := uint8(value >> 8)
			if deep.Channels == Grey {
				*(*[RGBA]uint8)(to[RGBA*i:]) = [RGBA]uint8{high, high, high, math.MaxUint8}
			} else {
				to[i] = high
			}
		}
	}
	return NRGBA(picture)
}
