package typeset

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// The files paint*.go draw the colour glyphs of COLR: the layers of version 0, and the graph of paints of version 1.

const (
	maxPaintDepth  = 64
	maxPaints      = 20_000  // in one glyph
	maxPaintPixels = 1 << 27 // that they may fill between them
)

var errEndlessPaint = errors.New("the glyph's paints refer to themselves, or are too many")

// A painter draws one glyph. It goes through the paints twice: first with no canvas, to find their bounds.
type painter struct {
	face  *Face
	limit image.Rectangle
	ink   image.Rectangle

	paints, pixels int
	err            error
}

// A brush is where a paint goes.
type brush struct {
	canvas   *image.RGBA
	clip     *image.Alpha // nil for none
	toPixels affine
	depth    int
}

// area returns the pixels that it can change.
func (b brush) area() image.Rectangle {
	if b.clip == nil {
		return b.canvas.Rect
	}
	return b.canvas.Rect.Intersect(b.clip.Rect)
}

// lay puts a picture over the canvas, within the clip.
func (b brush) lay(source image.Image) {
	area := b.area()
	if b.clip == nil {
		draw.Draw(b.canvas, area, source, area.Min, draw.Over)
		return
	}
	draw.DrawMask(b.canvas, area, source, area.Min, b.clip, area.Min, draw.Over)
}

func (f *Face) paint(root tables.PaintTable, toPixels affine, limit image.Rectangle) (*image.RGBA, error) {
	p := painter{face: f, limit: limit}
	p.paint(root, brush{toPixels: toPixels})
	canvas := image.NewRGBA(p.ink)
	p.paint(root, brush{canvas: canvas, toPixels: toPixels})
	return canvas, p.err
}

func (p *painter) paint(paint tables.PaintTable, b brush) {
	b.depth++
	p.paints++
	if b.canvas != nil && b.clip != nil {
		p.pixels += len(b.clip.Pix)
	}
	if b.depth > maxPaintDepth || p.paints > maxPaints || p.pixels > maxPaintPixels {
		p.err = errEndlessPaint
	}
	if p.err != nil {
		return
	}
	switch paint := paint.(type) {
	case tables.PaintColrLayersResolved:
		for _, layer := range paint {
			solid := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: fixedOne}
			p.paint(tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: solid}, b)
		}
	case tables.PaintColrLayers:
		var layers []tables.PaintTable
		layers, p.err = p.face.COLR.LayerList.Resolve(paint)
		for _, layer := range layers {
			p.paint(layer, b)
		}
	case tables.PaintColrGlyph:
		other, _ := p.face.COLR.Search(paint.GlyphID)
		p.paint(other, b)
	case tables.PaintGlyph:
		p.paintWithin(p.face.outline(font.GID(paint.GlyphID)), paint.Paint, b)
	case tables.PaintComposite:
		p.composite(paint, b)
	default:
		inner, change := transformOf(paint)
		if inner != nil {
			b.toPixels = b.toPixels.after(change)
			p.paint(inner, b)
		} else if b.canvas != nil {
			p.fill(paint, b)
		}
	}
}

// paintWithin clips a paint by an outline.
func (p *painter) paintWithin(outline []font.Segment, paint tables.PaintTable, b brush) {
	if b.canvas == nil {
		p.ink = p.ink.Union(boundsOf(outline, b.toPixels, p.limit))
		return
	}
	clip := fill(outline, b.toPixels, p.limit)
	if b.clip != nil {
		both := image.NewAlpha(clip.Rect.Intersect(b.clip.Rect))
		draw.DrawMask(both, both.Rect, clip, both.Rect.Min, b.clip, both.Rect.Min, draw.Src)
		clip = both
	}
	b.clip = clip
	p.paint(paint, b)
}

func (p *painter) composite(paint tables.PaintComposite, b brush) {
	apart := func(part tables.PaintTable) *image.RGBA {
		own := brush{toPixels: b.toPixels, depth: b.depth}
		if b.canvas != nil {
			own.canvas = image.NewRGBA(b.area())
			p.pixels += len(own.canvas.Pix)
		}
		p.paint(part, own)
		return own.canvas
	}
	backdrop := apart(paint.BackdropPaint)
	source := apart(paint.SourcePaint)
	if b.canvas == nil {
		return
	}
	for i := 0; i < len(source.Pix); i += bytesPerPixel {
		mixed := composite(paint.CompositeMode, colorAt(source.Pix[i:]), colorAt(backdrop.Pix[i:])).bytes()
		copy(backdrop.Pix[i:], []uint8{mixed.R, mixed.G, mixed.B, mixed.A})
	}
	b.lay(backdrop)
}

// fill lays a colour or a gradient.
func (p *painter) fill(paint tables.PaintTable, b brush) {
	switch paint := paint.(type) {
	case tables.PaintSolid:
		b.lay(image.NewUniform(p.color(paint.PaletteIndex, paint.Alpha).bytes()))
	case tables.PaintVarSolid:
		b.lay(image.NewUniform(p.color(paint.PaletteIndex, paint.Alpha).bytes()))
	default:
		line, along := gradientOf(paint)
		if len(line.ColorStops) > 0 {
			b.lay(p.newRamp(line).draw(along, b))
		}
	}
}

// color returns an entry of the font's first palette. The one that stands for the text's colour is white.
func (p *painter) color(index uint16, alpha tables.Fixed214) rgba {
	entry := tables.ColorRecord{Red: opaque, Green: opaque, Blue: opaque, Alpha: opaque}
	palette := p.face.CPAL[0]
	if int(index) < len(palette) {
		entry = palette[index]
	}
	solid := colorAt([]uint8{entry.Red, entry.Green, entry.Blue, opaque})
	return solid.times(float64(entry.Alpha) / opaque * min(max(fromFixed(alpha), 0), 1))
}

const fixedOne = 1 << 14

func fromFixed(value tables.Fixed214) float64 { return float64(value) / fixedOne }

// An rgba is a premultiplied colour, from 0 to 1.
type rgba [4]float64

func colorAt(pixel []uint8) (c rgba) {
	for i := range c {
		c[i] = float64(pixel[i]) / opaque
	}
	return c
}

func (c rgba) times(factor float64) rgba {
	return rgba{c[0] * factor, c[1] * factor, c[2] * factor, c[3] * factor}
}

func (c rgba) plus(other rgba) rgba {
	return rgba{c[0] + other[0], c[1] + other[1], c[2] + other[2], c[3] + other[3]}
}

func (c rgba) bytes() color.RGBA {
	channel := func(i int) uint8 { return uint8(nearest(max(min(c[i], c[3], 1), 0) * opaque)) }
	return color.RGBA{R: channel(0), G: channel(1), B: channel(2), A: channel(3)}
}
