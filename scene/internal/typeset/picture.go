package typeset

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"

	"github.com/takt-engine/takt/internal/tables"
)

const (
	generationBytes = 8 << 20 // a face keeps two generations of pictures
	pictureOverhead = 256     // bytes that one takes beside its pixels

	maxGlyphEms = 4 // how far from its origin a glyph is drawn

	bytesPerPixel = 4
	opaque        = 255
)

var errOnlySVG = errors.New("the glyph is an SVG drawing")

// A picture is a glyph at one size. It has no bitmap if it has no ink.
type picture struct {
	bitmap *tables.Bitmap
	ink    tables.Ink
}

// effortSoFar is that of all the pictures that have been drawn. The mutex guards it.
var effortSoFar int

// effort returns about how long a picture took to draw, in the time of one pixel of an outline.
func (p picture) effort() int {
	const ofAny, ofColor = 1000, 30_000
	effort := ofAny
	if p.bitmap != nil {
		effort += len(p.bitmap.Pixels.Pix) / bytesPerPixel
	}
	if p.ink == tables.ColorInk {
		effort += ofColor
	}
	return effort
}

// A pictureKey packs a size, a glyph and a subpixel, since a map finds one number fastest.
type pictureKey uint64

// A pictureCache forgets the pictures that were not used while a whole generation filled up.
type pictureCache struct {
	recent, older map[pictureKey]picture
	recentBytes   int
}

func (c *pictureCache) add(key pictureKey, p picture) {
	if c.recent == nil || c.recentBytes > generationBytes {
		*c = pictureCache{recent: map[pictureKey]picture{}, older: c.recent}
	}
	c.recent[key] = p
	c.recentBytes += pictureOverhead
	if p.bitmap != nil {
		c.recentBytes += len(p.bitmap.Pixels.Pix)
	}
}

// picture returns a glyph at size pixels to the em, moved right by some subpixels.
// One that cannot be drawn shows as the placeholder.
func (f *Face) picture(id font.GID, size float32, subpixel int) picture {
	if id > math.MaxUint16 { // as the empty glyph is
		return picture{}
	}
	key := pictureKey(math.Float32bits(size))<<32 | pictureKey(id)*subpixels | pictureKey(subpixel)
	p, known := f.pictures.recent[key]
	if known {
		return p
	}
	p, known = f.pictures.older[key]
	if !known {
		var err error
		p, err = f.draw(id, size, subpixel)
		if err != nil && id != 0 {
			p = f.picture(0, size, subpixel)
		}
		effortSoFar += p.effort()
	}
	f.pictures.add(key, p)
	return p
}

// draw takes the best form that the face has of a glyph: colour layers, a colour bitmap, an outline, or a bitmap
// in black and white.
func (f *Face) draw(id font.GID, size float32, subpixel int) (p picture, err error) {
	defer reportDamage(&err)
	scale := float64(size) / float64(f.Upem())
	toPixels := affine{xx: scale, yy: -scale, dx: float64(subpixel) / subpixels} // a font's y is up
	reach := int(size*maxGlyphEms) + 1
	limit := image.Rect(-reach, -reach, reach, reach)

	layers, found := f.GlyphDataColor(id)
	if found {
		pixels, err := f.paint(layers.Paint, toPixels, limit)
		return colorPicture(pixels), err
	}
	outline := f.outline(id)
	if f.strikes != nil && (f.hasColor || len(outline) == 0) {
		p, err = f.drawBitmap(id, size, limit)
	}
	if p.bitmap != nil || err != nil {
		return p, err
	}
	if id == 0 && !f.hasOutlines { // fonts of emoji have no placeholder
		outline = hollowBox(f.HorizontalAdvance(0), float32(f.Upem()))
	}
	if len(outline) == 0 {
		_, isSVG := f.GlyphDataSVG(id)
		if isSVG {
			return p, errOnlySVG
		}
	}
	return tintPicture(fill(outline, toPixels, limit)), nil
}

// tintPicture makes a white one of a glyph's coverage.
func tintPicture(coverage *image.Alpha) picture {
	if !slices.ContainsFunc(coverage.Pix, isInked) {
		return picture{}
	}
	pixels := image.NewNRGBA(coverage.Rect.Inset(-1))
	for i := 0; i < len(pixels.Pix); i += bytesPerPixel {
		*(*[bytesPerPixel]uint8)(pixels.Pix[i:]) = [...]uint8{opaque, opaque, opaque, 0}
	}
	for y := range coverage.Rect.Dy() {
		row := pixels.Pix[(y+1)*pixels.Stride+bytesPerPixel:]
		for x, alpha := range coverage.Pix[y*coverage.Stride:][:coverage.Rect.Dx()] {
			row[x*bytesPerPixel+3] = alpha
		}
	}
	return picture{bitmap: tables.NewBitmap(pixels), ink: tables.TintInk}
}

func colorPicture(painted *image.RGBA) picture {
	if !slices.ContainsFunc(painted.Pix, isInked) {
		return picture{}
	}
	pixels := image.NewNRGBA(painted.Rect.Inset(-1))
	draw.Draw(pixels, painted.Rect, painted, painted.Rect.Min, draw.Src)
	return picture{bitmap: tables.NewBitmap(pixels), ink: tables.ColorInk}
}

func isInked(value uint8) bool { return value != 0 }
