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
	maxGlyphEms  = 4   // how far from its origin a glyph is drawn
	maskOverhead = 128 // bytes that a mask takes beside its pixels

	bytesPerPixel = 4
	black         = 0
	white         = 255
	opaque        = 255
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

	stride := bytesPerPixel * ink.Dx()
	length := stride * ink.Dy()
	*into = image.NRGBA{Pix: slices.Grow(into.Pix[:0], length)[:length], Stride: stride, Rect: ink}
	clear(into.Pix)

	if shadow > 0 {
		b.paint(into, density, shadow, black)
	}
	b.paint(into, density, 0, white)
}

func (b *Block) paint(into *image.NRGBA, density float32, offset, grey int) {
	for _, g := range b.glyphs {
		m, at := b.place(g, density)
		corner := m.Rect.Min.Add(at).Add(image.Pt(offset, offset))
		for y := range m.Rect.Dy() {
			row := into.Pix[into.PixOffset(corner.X, corner.Y+y):]
			for x, coverage := range m.Pix[y*m.Stride:][:m.Rect.Dx()] {
				if coverage != 0 {
					start := bytesPerPixel * x
					blend((*[bytesPerPixel]uint8)(row[start:start+bytesPerPixel]), grey, int(coverage))
				}
			}
		}
	}
}

// blend lays a grey with the alpha over on a grey pixel, which is not premultiplied.
func blend(pixel *[bytesPerPixel]uint8, grey, over int) {
	under := int(pixel[3]) * (opaque - over) / opaque
	if under > 0 {
		grey = (grey*over + int(pixel[0])*under) / (over + under)
	}
	value := uint8(grey)
	*pixel = [bytesPerPixel]uint8{value, value, value, uint8(over + under)}
}

// place returns a glyph's mask and the pixel of its origin. Baselines fall on whole pixels.
func (b *Block) place(g glyph, density float32) (mask, image.Point) {
	x := int(math.Round(float64(g.x * density * subpixels)))
	y := int(math.Round(float64(g.y * density)))
	subpixel := x & (subpixels - 1)
	key := maskKey{id: g.id, size: b.size * density, subpixel: uint8(subpixel)}
	return b.font.mask(key), image.Pt((x-subpixel)/subpixels, y)
}

// mask returns one from the cache, which is emptied when it has grown too large.
func (f *Font) mask(key maskKey) mask {
	if m, known := f.masks[key]; known {
		return m
	}
	if f.maskBytes > maxMaskBytes {
		clear(f.masks)
		f.maskBytes = 0
	}
	m := f.rasterise(key)
	f.masks[key] = m
	f.maskBytes += len(m.Pix) + maskOverhead
	return m
}

func (f *Font) rasterise(key maskKey) mask {
	outline, _ := f.face.GlyphDataOutline(key.id)
	scale := key.size / float32(f.face.Upem())
	reach := key.size * maxGlyphEms
	pixel := func(p opentype.SegmentPoint) (x, y float32) {
		x = min(max(p.X*scale, -reach), reach)
		y = min(max(-p.Y*scale, -reach), reach) // a font's y is up
		return x + float32(key.subpixel)/subpixels, y
	}

	var bounds image.Rectangle
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := pixel(p)
			corner := image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
			bounds = bounds.Union(image.Rect(corner.X, corner.Y, corner.X+1, corner.Y+1))
		}
	}

	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = pixel(p)
			x[i] -= float32(bounds.Min.X)
			y[i] -= float32(bounds.Min.Y)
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
