package render

import (
	"encoding/binary"
	"fmt"
	"image"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/srgb"
	"github.com/takt-engine/takt/scene"
)

// An encoding is what an image's numbers mean.
type encoding uint8

const (
	plainData     encoding = iota
	colorData              // sRGB, to be read as linear light
	premultiplied          // sRGB times alpha, as sprites are blended
)

type textureKey struct {
	image    uint64
	encoding encoding
}

// A texture is a scene.Image on the GPU by itself, with mipmaps.
type texture struct {
	upload
	*gl.Texture
	version int
}

// texture returns the GPU's copy of source, which may have yet to be uploaded.
func (a *assets) texture(source *scene.Image, e encoding) (*texture, error) {
	key := textureKey{source.ID(), e}
	t := a.textures[key]
	if t != nil && t.version == source.Version() {
		return t, nil
	}
	pixels := source.Pixels()
	if size := pixels.Rect.Size(); max(size.X, size.Y) > a.maxSide {
		return nil, fmt.Errorf("an image of %dx%d is larger than the %d a side that this GPU takes: scale it down", size.X, size.Y, a.maxSide)
	}
	if t == nil {
		t = &texture{}
		a.textures[key] = t
		a.ownImage(source, func() { t.clear(); delete(a.textures, key) })
	}
	t.clear()
	prepared := make(chan []func(), 1)
	t.version, t.prepared = source.Version(), prepared
	go func() { prepared <- t.plan(mipmaps(pixels, e), e) }()
	return t, nil
}

func (t *texture) plan(levels []*image.NRGBA, e encoding) []func() {
	format := gl.RGBA
	if e == colorData {
		format = gl.SRGB
	}
	steps := []func(){func() { t.Texture = gl.NewTexture(levels[0].Rect.Size(), format, len(levels)) }}
	for level, pixels := range levels {
		size, rows := pixels.Rect.Size(), chunkBytes/pixels.Stride+1
		for y := 0; y < size.Y; y += rows {
			steps = append(steps, func() { t.Update(level, image.Rect(0, y, size.X, min(y+rows, size.Y)), pixels.Pix[y*pixels.Stride:]) })
		}
	}
	return steps
}

func (t *texture) clear() {
	if t.Texture != nil {
		t.Delete()
	}
	*t = texture{}
}

// mipmaps returns the picture and its halvings down to one pixel, each with no gaps between rows.
func mipmaps(picture *image.NRGBA, e encoding) []*image.NRGBA {
	if size := picture.Rect.Size(); e == premultiplied || picture.Stride != 4*size.X || picture.Rect.Empty() {
		packed := image.NewNRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
		for y := range size.Y {
			if from, to := picture.Pix[y*picture.Stride:][:4*size.X], packed.Pix[y*packed.Stride:]; e == premultiplied {
				premultiply(to, from)
			} else {
				copy(to, from)
			}
		}
		picture = packed
	}
	levels := []*image.NRGBA{picture}
	for picture.Rect.Dx() > 1 || picture.Rect.Dy() > 1 {
		picture = halve(picture, e)
		levels = append(levels, picture)
	}
	return levels
}

// premultiply scales red and blue together in one word, with the rounding of a division by 255.
func premultiply(to, from []byte) {
	for i := 0; i+4 <= len(from); i += 4 {
		pixel := binary.LittleEndian.Uint32(from[i:])
		if alpha := pixel >> 24; alpha != 255 {
			redBlue, green := pixel&0xff00ff*alpha+0x800080, pixel>>8&0xff*alpha+0x80
			pixel = (redBlue+redBlue>>8&0xff00ff)>>8&0xff00ff | (green+green>>8)&0xff00 | alpha<<24
		}
		binary.LittleEndian.PutUint32(to[i:], pixel)
	}
}

// halve averages each four pixels. Colour is averaged as light, or far surfaces would darken.
func halve(from *image.NRGBA, e encoding) *image.NRGBA {
	width, height := from.Rect.Dx(), from.Rect.Dy()
	to := image.NewNRGBA(image.Rect(0, 0, max(width/2, 1), max(height/2, 1)))
	right := 4 * min(width-1, 1)
	for y := range to.Rect.Dy() {
		upper, lower := from.Pix[2*y*from.Stride:], from.Pix[min(2*y+1, height-1)*from.Stride:]
		row := to.Pix[y*to.Stride:][:to.Stride]
		for i := range row {
			at := 2*i - i&3
			a, b, c, d := upper[at], upper[at+right], lower[at], lower[at+right]
			if e == colorData && i&3 != 3 {
				row[i] = srgb.Encode((srgb.Decode(a) + srgb.Decode(b) + srgb.Decode(c) + srgb.Decode(d)) / 4)
			} else {
				row[i] = uint8((int(a) + int(b) + int(c) + int(d) + 2) / 4)
			}
		}
	}
	return to
}
