package render

import (
	"encoding/binary"
	"image"

	"github.com/takt-engine/takt/internal/srgb"
)

const (
	bytesPerPixel = 4
	alphaChannel  = 3
)

// mipmaps returns the picture and its halvings down to one pixel, each with no gaps between rows.
func mipmaps(picture *image.NRGBA, e encoding) []*image.NRGBA {
	hasGaps := picture.Stride != bytesPerPixel*picture.Rect.Dx()
	if e == premultiplied || hasGaps || picture.Rect.Empty() {
		picture = pack(picture, e)
	}
	levels := []*image.NRGBA{picture}
	for picture.Rect.Dx() > 1 || picture.Rect.Dy() > 1 {
		picture = halve(picture, e)
		levels = append(levels, picture)
	}
	return levels
}

// pack returns a copy with no gaps and at least one pixel, in that encoding.
func pack(picture *image.NRGBA, e encoding) *image.NRGBA {
	size := picture.Rect.Size()
	packed := image.NewNRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	for y := range size.Y {
		from := picture.Pix[y*picture.Stride:][:bytesPerPixel*size.X]
		to := packed.Pix[y*packed.Stride:]
		if e == premultiplied {
			premultiply(to, from)
		} else {
			copy(to, from)
		}
	}
	return packed
}

// premultiply scales red and blue together in one word. Adding a half, and then a 256th of the sum,
// rounds as a division by 255 does.
func premultiply(to, from []byte) {
	const redAndBlue, halves = 0xff00ff, 0x800080
	for i := 0; i+bytesPerPixel <= len(from); i += bytesPerPixel {
		pixel := binary.LittleEndian.Uint32(from[i:])
		if alpha := pixel >> 24; alpha != 255 {
			redBlue := (pixel&redAndBlue)*alpha + halves
			redBlue = (redBlue + (redBlue>>8)&redAndBlue) >> 8 & redAndBlue
			green := (pixel>>8&0xff)*alpha + 0x80
			green = (green + green>>8) >> 8
			pixel = redBlue | green<<8 | alpha<<24
		}
		binary.LittleEndian.PutUint32(to[i:], pixel)
	}
}

// halve averages each four pixels. Colour is averaged as light, or far surfaces would darken.
func halve(from *image.NRGBA, e encoding) *image.NRGBA {
	size := from.Rect.Size()
	to := image.NewNRGBA(image.Rect(0, 0, max(size.X/2, 1), max(size.Y/2, 1)))
	toTheRight := bytesPerPixel * min(size.X-1, 1)
	for y := range to.Rect.Dy() {
		upper := from.Pix[2*y*from.Stride:]
		lower := from.Pix[min(2*y+1, size.Y-1)*from.Stride:]
		row := to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			channel := i & (bytesPerPixel - 1)
			left := 2*i - channel
			a, b := upper[left], upper[left+toTheRight]
			c, d := lower[left], lower[left+toTheRight]
			if e == colorData && channel != alphaChannel {
				row[i] = srgb.Encode((srgb.Decode(a) + srgb.Decode(b) + srgb.Decode(c) + srgb.Decode(d)) / 4)
			} else {
				row[i] = uint8((int(a) + int(b) + int(c) + int(d) + 2) / 4)
			}
		}
	}
	return to
}
