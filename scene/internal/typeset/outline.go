package typeset

import (
	"image"
	"image/draw"
	"math"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"
)

// An affine takes (x, y) to (xx x + xy y + dx, yx x + yy y + dy).
type affine struct{ xx, yx, xy, yy, dx, dy float64 }

func (m affine) apply(x, y float64) (float64, float64) {
	return m.xx*x + m.xy*y + m.dx, m.yx*x + m.yy*y + m.dy
}

// after returns what applies first, and then m.
func (m affine) after(first affine) affine {
	both := affine{
		xx: m.xx*first.xx + m.xy*first.yx,
		yx: m.yx*first.xx + m.yy*first.yx,
		xy: m.xx*first.xy + m.xy*first.yy,
		yy: m.yx*first.xy + m.yy*first.yy,
	}
	both.dx, both.dy = m.apply(first.dx, first.dy)
	return both
}

func (m affine) inverse() affine {
	area := m.xx*m.yy - m.xy*m.yx
	linear := affine{xx: m.yy / area, yx: -m.yx / area, xy: -m.xy / area, yy: m.xx / area}
	return linear.after(translation(-m.dx, -m.dy))
}

func translation(dx, dy float64) affine { return affine{xx: 1, yy: 1, dx: dx, dy: dy} }

func (f *Face) outline(id font.GID) []font.Segment {
	outline, _ := f.GlyphDataOutline(id)
	return outline.Segments
}

// hollowBox returns a frame as high as a capital, in the middle of an advance.
func hollowBox(advance, emSize float32) (outline []font.Segment) {
	rectangle := func(left, right, bottom, top float32) {
		op := opentype.SegmentOpMoveTo
		for _, corner := range [...][2]float32{{left, bottom}, {left, top}, {right, top}, {right, bottom}} {
			point := font.SegmentPoint{X: advance/2 + corner[0]*emSize, Y: corner[1] * emSize}
			outline = append(outline, font.Segment{Op: op, Args: [3]font.SegmentPoint{point}})
			op = opentype.SegmentOpLineTo
		}
	}
	rectangle(-0.22, 0.22, 0, 0.7)
	rectangle(0.16, -0.16, 0.06, 0.64) // the other way round, which cuts it out
	return outline
}

// pixelOf returns where a point of an outline lies, which is never outside a limit.
func pixelOf(p font.SegmentPoint, toPixels affine, limit image.Rectangle) (x, y float64) {
	x, y = toPixels.apply(float64(p.X), float64(p.Y))
	if math.IsNaN(x + y) {
		return 0, 0
	}
	x = min(max(x, float64(limit.Min.X)), float64(limit.Max.X))
	y = min(max(y, float64(limit.Min.Y)), float64(limit.Max.Y))
	return x, y
}

// boundsOf returns the pixels that an outline can touch.
func boundsOf(outline []font.Segment, toPixels affine, limit image.Rectangle) (bounds image.Rectangle) {
	for i := range outline {
		for _, p := range outline[i].ArgsSlice() {
			x, y := pixelOf(p, toPixels, limit)
			corner := image.Pt(int(math.Floor(x)), int(math.Floor(y)))
			bounds = bounds.Union(image.Rect(corner.X, corner.Y, corner.X+1, corner.Y+1))
		}
	}
	return bounds
}

// fill returns how much of each pixel an outline covers.
func fill(outline []font.Segment, toPixels affine, limit image.Rectangle) *image.Alpha {
	bounds := boundsOf(outline, toPixels, limit)
	path := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			pixelX, pixelY := pixelOf(p, toPixels, limit)
			x[i] = float32(pixelX - float64(bounds.Min.X))
			y[i] = float32(pixelY - float64(bounds.Min.Y))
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

	coverage := image.NewAlpha(bounds)
	path.DrawOp = draw.Src
	path.Draw(coverage, bounds, image.Opaque, image.Point{})
	return coverage
}
