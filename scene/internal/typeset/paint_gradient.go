package typeset

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// A gradient returns how far along its colour line a point is, or NaN where it paints nothing.
type gradient func(point mgl64.Vec2) float64

// gradientOf returns no stops for a paint that is no gradient.
func gradientOf(paint tables.PaintTable) (tables.ColorLine, gradient) {
	point := func(x, y int16) mgl64.Vec2 { return mgl64.Vec2{float64(x), float64(y)} }
	switch p := paint.(type) {
	case tables.PaintLinearGradient:
		return p.ColorLine, linear(point(p.X0, p.Y0), point(p.X1, p.Y1), point(p.X2, p.Y2))
	case tables.PaintVarLinearGradient:
		return unvaried(p.ColorLine), linear(point(p.X0, p.Y0), point(p.X1, p.Y1), point(p.X2, p.Y2))
	case tables.PaintRadialGradient:
		return p.ColorLine, radial(point(p.X0, p.Y0), point(p.X1, p.Y1), p.Radius0, p.Radius1)
	case tables.PaintVarRadialGradient:
		return unvaried(p.ColorLine), radial(point(p.X0, p.Y0), point(p.X1, p.Y1), p.Radius0, p.Radius1)
	case tables.PaintSweepGradient:
		return p.ColorLine, sweep(point(p.CenterX, p.CenterY), p.StartAngle, p.EndAngle)
	case tables.PaintVarSweepGradient:
		return unvaried(p.ColorLine), sweep(point(p.CenterX, p.CenterY), p.StartAngle, p.EndAngle)
	}
	return tables.ColorLine{}, nil
}

func unvaried(line tables.VarColorLine) tables.ColorLine {
	fixed := tables.ColorLine{Extend: line.Extend}
	for _, s := range line.ColorStops {
		stop := tables.ColorStop{StopOffset: s.StopOffset, PaletteIndex: s.PaletteIndex, Alpha: s.Alpha}
		fixed.ColorStops = append(fixed.ColorStops, stop)
	}
	return fixed
}

// linear runs from start to end, and is the same along the line from start to a third point.
func linear(start, end, third mgl64.Vec2) gradient {
	level := third.Sub(start)
	across := mgl64.Vec2{level[1], -level[0]}
	length := end.Sub(start).Dot(across)
	return func(point mgl64.Vec2) float64 { return point.Sub(start).Dot(across) / length }
}

// radial runs through the circles from one to another. A point takes the last that passes through it.
func radial(start, end mgl64.Vec2, startRadius, endRadius uint16) gradient {
	way := end.Sub(start)
	radius := float64(startRadius)
	growth := float64(endRadius) - radius
	a := way.Dot(way) - growth*growth
	return func(point mgl64.Vec2) float64 {
		// The circle at t passes through it if a t² - 2 b t + c = 0.
		offset := point.Sub(start)
		b := offset.Dot(way) + radius*growth
		c := offset.Dot(offset) - radius*radius
		one, other := c/(2*b), c/(2*b)
		if a != 0 {
			root := math.Sqrt(b*b - a*c)
			one, other = (b+root)/a, (b-root)/a
		}
		for _, t := range [...]float64{max(one, other), min(one, other)} {
			if radius+t*growth >= 0 {
				return t
			}
		}
		return math.NaN()
	}
}

// sweep runs round a centre. Its angles are stored less half a turn.
func sweep(center mgl64.Vec2, startAngle, endAngle tables.Fixed214) gradient {
	start := radians(startAngle) + math.Pi
	end := radians(endAngle) + math.Pi
	return func(point mgl64.Vec2) float64 {
		inward := center.Sub(point)
		angle := math.Atan2(inward[1], inward[0]) + math.Pi
		return (angle - start) / (end - start)
	}
}

// A ramp is a colour line, with its stops in order.
type ramp struct {
	extend  tables.Extend
	offsets []float64
	colors  []rgba
}

func (p *painter) newRamp(line tables.ColorLine) ramp {
	stops := slices.Clone(line.ColorStops)
	slices.SortStableFunc(stops, func(a, b tables.ColorStop) int { return cmp.Compare(a.StopOffset, b.StopOffset) })
	r := ramp{extend: line.Extend}
	for _, s := range stops {
		r.offsets = append(r.offsets, fromFixed(s.StopOffset))
		r.colors = append(r.colors, p.color(s.PaletteIndex, s.Alpha))
	}
	return r
}

// draw returns the gradient's colours where a brush can use them.
func (r ramp) draw(along gradient, b brush) *image.RGBA {
	area := b.area()
	pixels := image.NewRGBA(area)
	fromPixels := b.toPixels.inverse()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if b.clip == nil || b.clip.AlphaAt(x, y).A != 0 {
				fontX, fontY := fromPixels.apply(float64(x)+0.5, float64(y)+0.5)
				pixels.SetRGBA(x, y, r.at(along(mgl64.Vec2{fontX, fontY})).bytes())
			}
		}
	}
	return pixels
}

func (r ramp) at(offset float64) rgba {
	last := len(r.offsets) - 1
	first := r.offsets[0]
	length := r.offsets[last] - first
	rounds := (offset - first) / length
	switch r.extend {
	case tables.ExtendRepeat:
		offset = first + length*(rounds-math.Floor(rounds))
	case tables.ExtendReflect:
		offset = first + length*math.Abs(math.Remainder(rounds, 2))
	}

	next, _ := slices.BinarySearch(r.offsets, offset)
	switch {
	case math.IsNaN(offset):
		return rgba{}
	case next == 0:
		return r.colors[0]
	case next > last:
		return r.colors[last]
	}
	share := (offset - r.offsets[next-1]) / (r.offsets[next] - r.offsets[next-1])
	return r.colors[next-1].times(1 - share).plus(r.colors[next].times(share))
}
