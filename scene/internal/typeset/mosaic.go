package typeset

import (
	"image"
	"math"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// These are sizes of text, in pixels to the em.
const (
	maxPixelSize    = 256 // larger text is magnified
	maxSubpixelSize = 64  // the glyphs of larger text start on whole pixels
)

const (
	subpixels   = 4  // places within a pixel at which a glyph can start
	shadowsInEm = 14 // how much larger the text is than its shadow's offset
)

// An Area is a box in a block's units.
type Area struct{ Low, High mgl32.Vec2 }

var infinity = float32(math.Inf(1))

// Everywhere is the area that holds all others.
var Everywhere = Area{Low: mgl32.Vec2{-infinity, -infinity}, High: mgl32.Vec2{infinity, infinity}}

// Holds reports whether another area lies within it. It takes a side that is NaN to do so.
func (a Area) Holds(other Area) bool {
	for axis := range a.Low {
		if other.Low[axis] < a.Low[axis] || other.High[axis] > a.High[axis] {
			return false
		}
	}
	return true
}

// around returns what to draw for an area that is in sight: half as much again on each side, so that scrolling
// seldom leaves it. A side that is beyond the block lies infinitely far out.
func (b *Block) around(sight Area) Area {
	drawn := Everywhere
	for axis, size := range [...]float32{b.Width, b.Height} {
		slack := max(sight.High[axis]-sight.Low[axis], 0) / 2
		if sight.Low[axis]-slack > 0 {
			drawn.Low[axis] = sight.Low[axis] - slack
		}
		if sight.High[axis]+slack < size {
			drawn.High[axis] = sight.High[axis] + slack
		}
	}
	return drawn
}

// Draw fills a mosaic with the glyphs near what is in sight, at up to density pixels to the unit. It returns the area
// in which none is missing.
func (b *Block) Draw(m *tables.Mosaic, density float32, shadow bool, sight Area) Area {
	mutex.Lock()
	defer mutex.Unlock()
	before := len(m.Glyphs)
	m.Density = min(density, maxPixelSize/b.style.Size)
	m.Glyphs = m.Glyphs[:0]
	m.Version++

	drawn := b.around(sight)
	effortBefore := effortSoFar
	b.drawLines(m, drawn)
	b.Effort = effortSoFar - effortBefore
	if shadow {
		addShadows(m, int(max(b.style.Size*m.Density/shadowsInEm, 1)))
	}
	if before > len(m.Glyphs) {
		clear(m.Glyphs[len(m.Glyphs):before]) // so that their bitmaps can be freed
	}
	return drawn
}

// drawLines adds the glyphs within an em of an area, since ink may stick out that far.
func (b *Block) drawLines(m *tables.Mosaic, area Area) {
	top := area.Low[1] - b.style.Size
	bottom := area.High[1] + b.style.Size
	if bottom < 0 || top > b.Height {
		return
	}
	left := float64(area.Low[0])/b.unit() - em
	right := float64(area.High[0])/b.unit() + em
	last := b.lineNear(float64(bottom))
	for number := b.lineNear(float64(top)); number <= last; number++ {
		b.drawLine(m, number, left, right)
	}
}

// drawLine adds the glyphs of a line that lie between two places, in the layout's units.
// Baselines fall on whole pixels.
func (b *Block) drawLine(m *tables.Mosaic, number int, left, right float64) {
	p, l := b.line(number)
	indent := b.indent(l)
	glyphs := p.glyphsOf(l)
	if left > 0 {
		reachesIn := func(i int) bool { return float64(glyphs[i].pen+int64(glyphs[i].advance))+indent >= left }
		glyphs = glyphs[sort.Search(len(glyphs), reachesIn):]
	}

	size := b.style.Size * m.Density
	pixelsPerUnit := b.unit() * float64(m.Density)
	font := b.style.Font
	baseline := (float64(number)*font.lineHeight + font.ascent) * em
	for i := range glyphs {
		g := &glyphs[i]
		pen := float64(g.pen) + indent
		if pen > right {
			break
		}
		x := (pen + float64(g.dx)) * pixelsPerUnit
		origin := image.Pt(nearest(x), nearest((baseline-float64(g.dy))*pixelsPerUnit))
		subpixel := 0
		if size <= maxSubpixelSize && g.face.hasOutlines && !g.face.hasColor {
			steps := nearest(x * subpixels)
			subpixel = steps & (subpixels - 1)
			origin.X = (steps - subpixel) / subpixels
		}
		picture := g.face.picture(g.id, size, subpixel)
		if picture.bitmap != nil {
			m.Glyphs = append(m.Glyphs, tables.Glyph{Bitmap: picture.bitmap, Origin: origin, Ink: picture.ink})
		}
	}
}

func nearest(value float64) int { return int(math.Floor(value + 0.5)) }

// addShadows puts a black copy of the glyphs beneath them, that many pixels down and to the right.
func addShadows(m *tables.Mosaic, offset int) {
	count := len(m.Glyphs)
	m.Glyphs = append(m.Glyphs, m.Glyphs...)
	for i := range m.Glyphs[:count] {
		shadow := &m.Glyphs[i]
		shadow.Origin = shadow.Origin.Add(image.Pt(offset, offset))
		shadow.Ink = tables.ShadowInk
	}
}
