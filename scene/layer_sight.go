package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/typeset"
)

// effortForGlyphs is about a millisecond's worth, in the units of [typeset.Block.Effort].
const effortForGlyphs = 60_000

// A layerSight is what the views of a frame show of a layer, and how sharply. Text is drawn to suit it.
type layerSight struct {
	views        int
	area         Rect    // that holds all that they show
	leastDensity float32 // the fewest pixels that any has for one of the layer's units

	// For text, the pixels for a unit are these two multiplied. They are those of the scene's own
	// view, or else of the sharpest.
	screenDensity, zoom float32
	isOwn               bool

	effortLeft *int // of the frame's, for glyphs; nil if there is no limit
}

func (s *layerSight) add(v *View, placed *tables.PlacedLayer[*Layer]) {
	low, high := placed.Seen(v.resolved().Size)
	area := Rect{Low: low, High: high}
	pixel := v.pixelIn(placed)
	if s.views == 0 {
		s.area = area
		s.leastDensity = 1 / pixel
	}
	s.views++
	s.area = s.area.union(area)
	s.leastDensity = min(s.leastDensity, 1/pixel)

	isOwn := v == &v.host.View
	if s.isOwn || !isOwn && 1/pixel <= s.screenDensity*s.zoom {
		return
	}
	s.isOwn = isOwn
	_, s.screenDensity = v.wholePixels()
	if pixel == v.PixelSize {
		s.screenDensity = 1 / pixel
	}
	s.zoom = 1 / (pixel * s.screenDensity)
}

func (r Rect) union(other Rect) Rect {
	for axis := range r.Low {
		r.Low[axis] = min(r.Low[axis], other.Low[axis])
		r.High[axis] = max(r.High[axis], other.High[axis])
	}
	return r
}

// A labelNeed is how a frame shows a text. Several sprites may show the same.
type labelNeed struct {
	density float32 // pixels for each of its units; zero once it has been drawn
	area    Rect    // in those units
}

// drawLabels brings the glyphs of the layer's text up to date.
func (l *Layer) drawLabels(seen *layerSight) {
	unscaledDensity := seen.screenDensity * inSteps(seen.zoom)
	for _, slot := range l.labelled.members {
		text := l.imageAt(int(slot)).label
		isWhole := text.drawn == typeset.Everywhere
		isReady := text.drawnAt == unscaledDensity && isWhole && l.isUnscaled(slot) // wherever it has moved
		if isReady || l.data.Appearances.Values[slot].Has(tables.Hidden) {
			continue
		}
		text.need.add(seen, l.handle(int(slot)).matrix(asDrawn))
		l.needy = append(l.needy, text)
	}
	for _, text := range l.needy {
		if text.need.density > 0 {
			text.meetNeed(seen.effortLeft)
		}
	}
	l.needy = slices.Delete(l.needy, 0, len(l.needy))
}

func (l *Layer) isUnscaled(slot uint32) bool {
	shapes := &l.data.Shapes
	isOne := shapes.Now.Values[slot].Scale == unscaled && shapes.Before.Values[slot].Scale == unscaled
	return isOne && !l.carried.has(int(slot))
}

// meetNeed lets text that has only been zoomed keep its glyphs, if the frame has drawn many new ones already.
func (l *label) meetNeed(effortLeft *int) {
	density := l.need.density
	l.need.density = 0
	isSpent := effortLeft != nil && *effortLeft <= 0
	if isSpent && l.drawnAt > 0 && l.drawn.Holds(typeset.Area(l.need.area)) {
		return
	}
	l.block.Effort = 0
	l.draw(density, l.need.area.Low, l.need.area.High)
	if effortLeft != nil {
		*effortLeft -= l.block.Effort
	}
}

func (n *labelNeed) add(seen *layerSight, toLayer mgl32.Mat3) {
	across := mgl32.Vec2{toLayer[0], toLayer[1]}
	down := mgl32.Vec2{toLayer[3], toLayer[4]}
	determinant := across[0]*down[1] - across[1]*down[0]
	scale := sqrt(max(across.LenSqr(), down.LenSqr()))
	density := seen.screenDensity * inSteps(seen.zoom*scale)
	isDrawn := abs(determinant) > 0 && density > 0 && density <= math.MaxFloat32
	if !isDrawn {
		return
	}

	// The rows of the inverse take the middle and the extent of the area into the text.
	half := seen.area.High.Sub(seen.area.Low).Mul(0.5)
	middle := seen.area.Low.Add(half).Sub(mgl32.Vec2{toLayer[6], toLayer[7]})
	var area Rect
	for axis, row := range [...]mgl32.Vec2{{down[1], -down[0]}, {-across[1], across[0]}} {
		at := row.Dot(middle) / determinant
		reach := (abs(row[0])*half[0] + abs(row[1])*half[1]) / abs(determinant)
		area.Low[axis] = at - reach
		area.High[axis] = at + reach
	}
	if n.density > 0 {
		area = area.union(n.area)
	}
	*n = labelNeed{density: max(n.density, density), area: area}
}

// inSteps rounds a magnification up to 1, 1.25, 1.5 or 1.75 times a power of two. The usual ones are
// exact, and text that is zoomed is drawn again at each step, not at each change.
func inSteps(magnification float32) float32 {
	const steps, slack = 8, 0.02 // for a fraction from a half to one
	if magnification == 1 {
		return 1
	}
	fraction, exponent := math.Frexp(float64(magnification))
	return float32(math.Ldexp(math.Ceil(fraction*steps-slack)/steps, exponent))
}
