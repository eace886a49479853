package typeset

import (
	"bytes"
	"errors"
	"image"
	"math"

	"github.com/go-text/typesetting/font"
	"golang.org/x/image/draw"

	_ "image/jpeg" // for image.Decode
	_ "image/png"
)

// This file draws glyphs that a font holds as bitmaps: those of EBDT, CBDT and sbix. A strike is those of one size.

const maxBitmapSide = 1024

// drawBitmap scales a glyph from the smallest strike that is large enough, or else from the largest.
func (f *Face) drawBitmap(id font.GID, size float32, limit image.Rectangle) (picture, error) {
	wanted := uint16(math.Ceil(float64(size)))
	current, _ := f.strikes.Ppem()
	if current != wanted {
		f.strikes.SetPpem(wanted, wanted)
	}
	bitmap, found := f.strikes.GlyphDataBitmap(id)
	if !found || bitmap.Width == 0 || bitmap.Height == 0 {
		return picture{}, nil
	}

	extents, _ := f.strikes.GlyphExtents(id)
	scale := float64(size) / float64(f.Upem())
	place := box{
		left:   float64(extents.XBearing) * scale,
		top:    float64(-extents.YBearing) * scale,
		width:  float64(extents.Width) * scale,
		height: float64(-extents.Height) * scale,
	}
	area := place.pixels().Intersect(limit)
	if isBlackAndWhite(bitmap) {
		return tintPicture(cover(bitmap, place, area)), nil
	}

	decoded, err := decodeBitmap(bitmap.Data)
	if err != nil {
		return picture{}, err
	}
	pixels := image.NewRGBA(area)
	draw.CatmullRom.Scale(pixels, place.nearestPixels().Intersect(limit), decoded, decoded.Bounds(), draw.Src, nil)
	return colorPicture(pixels), nil
}

func isBlackAndWhite(bitmap font.GlyphBitmap) bool {
	return bitmap.Format == font.BlackAndWhite || bitmap.Format == font.BlackAndWhiteByteAligned
}

func decodeBitmap(data []byte) (image.Image, error) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if max(config.Width, config.Height) > maxBitmapSide {
		return nil, errors.New("the glyph's bitmap is too large")
	}
	decoded, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	premultiplied := image.NewRGBA(decoded.Bounds()) // which scales much faster than a palette does
	draw.Draw(premultiplied, premultiplied.Rect, decoded, premultiplied.Rect.Min, draw.Src)
	return premultiplied, nil
}

// A box is where a bitmap goes, in pixels from the glyph's origin.
type box struct{ left, top, width, height float64 }

// pixels returns those that it touches.
func (b box) pixels() image.Rectangle {
	low := image.Pt(int(math.Floor(b.left)), int(math.Floor(b.top)))
	high := image.Pt(int(math.Ceil(b.left+b.width)), int(math.Ceil(b.top+b.height)))
	return image.Rectangle{Min: low, Max: high}
}

func (b box) nearestPixels() image.Rectangle {
	return image.Rect(nearest(b.left), nearest(b.top), nearest(b.left+b.width), nearest(b.top+b.height))
}

// cover returns how much of each pixel of an area the set bits cover, each as a square. So a strike is exact at its
// own size and at the multiples of that.
func cover(bitmap font.GlyphBitmap, place box, area image.Rectangle) *image.Alpha {
	bitsInRow := bitmap.Width
	if bitmap.Format == font.BlackAndWhiteByteAligned {
		bitsInRow = (bitmap.Width + 7) / 8 * 8
	}
	sums := make([]float64, area.Dx()*area.Dy())
	square := box{width: place.width / float64(bitmap.Width), height: place.height / float64(bitmap.Height)}
	for row := range bitmap.Height {
		for column := range bitmap.Width {
			bit := row*bitsInRow + column
			if bitmap.Data[bit/8]&(0x80>>(bit%8)) != 0 {
				square.left = place.left + float64(column)*square.width
				square.top = place.top + float64(row)*square.height
				square.addTo(sums, area)
			}
		}
	}
	coverage := image.NewAlpha(area)
	for i, sum := range sums {
		coverage.Pix[i] = uint8(nearest(min(sum, 1) * opaque))
	}
	return coverage
}

// addTo adds its share of each pixel of an area.
func (b box) addTo(sums []float64, area image.Rectangle) {
	overlap := func(start, length float64, pixel int) float64 {
		return min(start+length, float64(pixel+1)) - max(start, float64(pixel))
	}
	touched := b.pixels().Intersect(area)
	for y := touched.Min.Y; y < touched.Max.Y; y++ {
		row := sums[(y-area.Min.Y)*area.Dx():]
		for x := touched.Min.X; x < touched.Max.X; x++ {
			row[x-area.Min.X] += overlap(b.left, b.width, x) * overlap(b.top, b.height, y)
		}
	}
}
