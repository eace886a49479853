package typeset

import (
	"image"
	"math"
	"slices"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

const (
	subpixels    = 4 // places within a pixel at which a glyph can start
	maxMaskBytes = 8 << 20
	maxGlyphEms  = 4 // how far from its origin a glyph is drawn
)

type maskKey struct {
	id       font.GID
	size     float32
	subpixel uint8
}

// A mask is a glyph's coverage, with its origin at (0, 0).
type mask = *image.Alpha

// Draw renders the block in white at density pixels a unit, with a black copy offset by shadow
// pixels beneath unless that is zero. It reuses the memory of into, and sets its bounds to the
// ink's, counted from the block's top left.
func (b *Block) Draw(into *image.NRGBA, density float32, shadow int) {
	b.font.mutex.Lock()
	defer b.font.mutex.Unlock()
	var ink image.Rectangle
	for _, g := range b.glyphs {
		m, at := b.place(g, density)
		ink = ink.Union(m.Rect.Add(at))
	}
	ink.Max = ink.Max.Add(image.Pt(shadow+1, shadow+1)) // a clear rim keeps turned text smooth
	ink.Min = ink.Min.Sub(image.Pt(1, 1))
	length := 4 * ink.Dx() * ink.Dy()
	*into = image.NRGBA{Pix: slices.Grow(into.Pix[:0], length)[:length], Stride: 4 * ink.Dx(), Rect: ink}
	clear(into.Pix)
	if shadow > 0 {
		b.paint(into, density, shadow, 0)
	}
	b.paint(into, density, 0, 255)
}

func (b *Block) paint(into *image.NRGBA, density float32, offset, grey int) {
	for _, g := range b.glyphs {
		m, at := b.place(g, density)
		for y := range m.Rect.Dy() {
			row := into.Pix[into.PixOffset(m.Rect.Min.X+at.X+offset, m.Rect.Min.Y+at.Y+offset+y):]
			for x, coverage := range m.Pix[y*m.Stride:][:m.Rect.Dx()] {
				if coverage == 0 {
					continue
				}
				pixel, over := row[4*x:4*x+4:4*x+4], int(coverage)
				value, under := uint8(grey), int(pixel[3])*(255-over)/255
				if under > 0 {
					value = uint8((grey*over + int(pixel[0])*under) / (over + under))
				}
				pixel[0], pixel[1], pixel[2], pixel[3] = value, value, value, uint8(over+under)
			}
		}
	}
}

// place returns a glyph's mask and the pixel of its origin. Baselines fall on whole pixels.
func (b *Block) place(g glyph, density float32) (mask, image.Point) {
	x := int(math.Round(float64(g.x * density * subpixels)))
	key := maskKey{g.id, b.size * density, uint8(x & (subpixels - 1))}
	f := b.font
	m, known := f.masks[key]
	if !known {
		if m = f.rasterise(key); f.maskBytes > maxMaskBytes {
			clear(f.masks)
			f.maskBytes = 0
		}
		f.masks[key] = m
		f.maskBytes += len(m.Pix) + 128
	}
	return m, image.Pt((x-int(key.subpixel))/subpixels, int(math.Round(float64(g.y*density))))
}

func (f *Font) rasterise(key maskKey) mask {
	outline, _ := f.face.GlyphDataOutline(key.id)
	scale, reach := key.size/float32(f.face.Upem()), key.size*maxGlyphEms
	pixel := func(p opentype.SegmentPoint) (x, y float32) {
		return min(max(p.X*scale, -reach), reach) + float32(key.subpixel)/subpixels, min(max(-p.Y*scale, -reach), reach)
	}
	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := pixel(p)
			corner := image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
			bounds = bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
		}
	}
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = pixel(p)
			x[i], y[i] = x[i]-float32(bounds.Min.X), y[i]-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			path.ClosePath()
			path.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			path.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			path.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			path.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	path.ClosePath()
	m := image.NewAlpha(bounds)
	path.Draw(m, bounds, image.Opaque, image.Point{})
	return m
}
