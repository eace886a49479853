package enginetest

import (
	"image"
	"image/color"
	"iter"
)

// Rasterisers disagree along edges, on how much of a pixel each side covers, and on lone pixels such
// as a glint. A comparison tells that noise from a change in what is drawn: a patch of pixels that no
// edge explains, or a block too thick to be an edge.

// These let the digits of the built-in font be told apart from 11 pixels up, and still pass the
// starters as Mesa's two software rasterisers draw them.
const (
	patchMass  = 320 // by which the pixels of a patch differ, taken together
	patchReach = 2   // from each to another
	blockReach = 3   // from its middle
	edgeReach  = 4   // as far as a soft edge, such as a shadow's, shades pixels
)

// The steps from a pixel to its neighbours.
var (
	lineSteps = [...]image.Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}} // one for each line through it
	sideSteps = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
)

// A verdict is how one pixel differs.
type verdict uint8

const (
	same        verdict = iota
	shaded              // by under a quarter of the contrast around it
	stray               // by more, but as an edge that has moved would have it
	unexplained         // otherwise
)

type comparison struct {
	got, want *image.NRGBA
	tolerance int
	patchSize int       // the fewest pixels that make a change
	verdicts  []verdict // row by row

	differing int
	strays    int             // those that are more than shaded
	changed   image.Rectangle // around all patches and blocks
}

// compare takes pictures of one size, with their corner at the origin.
func compare(got, want *image.NRGBA, tolerance, patchSize int) *comparison {
	c := &comparison{got: got, want: want, tolerance: tolerance, patchSize: patchSize}
	c.verdicts = make([]verdict, got.Rect.Dx()*got.Rect.Dy())
	c.judgePixels()
	c.findChanges()
	return c
}

func (c *comparison) judgePixels() {
	for p := range points(c.got.Rect) {
		if !c.differs(p) {
			continue
		}
		*c.at(p) = c.judge(p)
		c.differing++
		if *c.at(p) != shaded {
			c.strays++
		}
	}
}

func (c *comparison) findChanges() {
	for p := range points(c.got.Rect) {
		if *c.at(p) == unexplained {
			c.findPatch(p)
		}
		if *c.at(p) != same {
			c.findBlock(p)
		}
	}
}

func (c *comparison) at(p image.Point) *verdict { return &c.verdicts[p.Y*c.got.Rect.Dx()+p.X] }

func (c *comparison) distance(p image.Point) int { return rgbAt(c.got, p).distance(rgbAt(c.want, p)) }
func (c *comparison) differs(p image.Point) bool { return c.distance(p) > c.tolerance }

func (c *comparison) judge(p image.Point) verdict {
	if c.isFlat(p) {
		return unexplained
	}

	excess := c.distance(p) - c.tolerance
	leastContrast := min(contrast(c.got, p), contrast(c.want, p))
	if 4*excess <= leastContrast {
		return shaded
	}

	for _, way := range lineSteps {
		if c.liesBetween(p, p.Sub(way), p.Add(way)) {
			return stray
		}
	}
	for _, way := range sideSteps {
		if c.changedPlaces(p, p.Add(way)) { // as the pixels of a thin line do
			return stray
		}
	}
	return unexplained
}

// isFlat reports whether a pixel is, in both pictures, just like more of its neighbours than one on
// an edge can be.
func (c *comparison) isFlat(p image.Point) bool {
	const alikeOnAnEdge = 3 // itself, and one either way along the edge
	alike := 0
	for near := range points(around(c.got, p, 1)) {
		if rgbAt(c.got, near) == rgbAt(c.got, p) && rgbAt(c.want, near) == rgbAt(c.want, p) {
			alike++
		}
	}
	return alike > alikeOnAnEdge
}

// liesBetween reports whether, in both pictures, a pixel is a mixture of two that have not changed.
func (c *comparison) liesBetween(p, a, b image.Point) bool {
	if !a.In(c.got.Rect) || !b.In(c.got.Rect) || c.differs(a) || c.differs(b) {
		return false
	}

	got := rgbAt(c.got, p)
	want := rgbAt(c.want, p)
	from := rgbAt(c.want, a)
	to := rgbAt(c.want, b)
	for i := range got {
		low := min(from[i], to[i]) - c.tolerance
		high := max(from[i], to[i]) + c.tolerance
		if min(got[i], want[i]) < low || max(got[i], want[i]) > high {
			return false
		}
	}
	return true
}

// changedPlaces reports whether each of two pixels has the colour that the other should have.
func (c *comparison) changedPlaces(a, b image.Point) bool {
	if !b.In(c.got.Rect) {
		return false
	}
	aFromB := rgbAt(c.got, a).distance(rgbAt(c.want, b))
	bFromA := rgbAt(c.got, b).distance(rgbAt(c.want, a))
	return max(aFromB, bFromA) <= c.tolerance
}

// findPatch gathers the unexplained pixels that hang together with one. They are strays from then on.
func (c *comparison) findPatch(first image.Point) {
	var area image.Rectangle
	mass := 0
	patch := []image.Point{first}
	*c.at(first) = stray
	for i := 0; i < len(patch); i++ {
		mass += c.distance(patch[i])
		area = area.Union(around(c.got, patch[i], 0))
		for near := range points(around(c.got, patch[i], patchReach)) {
			if *c.at(near) == unexplained {
				*c.at(near) = stray
				patch = append(patch, near)
			}
		}
	}
	if len(patch) >= c.patchSize && mass >= patchMass {
		c.changed = c.changed.Union(area)
	}
}

// findBlock notes a change if every pixel around one differs.
func (c *comparison) findBlock(middle image.Point) {
	block := around(c.got, middle, blockReach)
	for p := range points(block) {
		if *c.at(p) == same {
			return
		}
	}
	if block.Dx()*block.Dy() >= c.patchSize {
		c.changed = c.changed.Union(block)
	}
}

// isNoise reports whether nothing has changed, and at most that share of the pixels are strays.
// As many again may be merely shaded.
func (c *comparison) isNoise(share float64) bool {
	allowed := share * float64(len(c.verdicts))
	return c.changed.Empty() && float64(c.strays) <= allowed && float64(c.differing) <= 2*allowed
}

// picture returns got dimmed, with the pixels that differ in magenta.
func (c *comparison) picture() *image.NRGBA {
	const dimming = 4
	diff := image.NewNRGBA(c.got.Rect)
	for p := range points(c.got.Rect) {
		shown := color.NRGBA{R: 255, B: 255, A: 255}
		if *c.at(p) == same {
			own := c.got.NRGBAAt(p.X, p.Y)
			shown = color.NRGBA{R: own.R / dimming, G: own.G / dimming, B: own.B / dimming, A: 255}
		}
		diff.SetNRGBA(p.X, p.Y, shown)
	}
	return diff
}

type rgb [3]int

func rgbAt(picture *image.NRGBA, p image.Point) rgb {
	c := picture.NRGBAAt(p.X, p.Y)
	return rgb{int(c.R), int(c.G), int(c.B)}
}

// distance is that in the channel where it is greatest.
func (c rgb) distance(other rgb) (most int) {
	for i := range c {
		most = max(most, c[i]-other[i], other[i]-c[i])
	}
	return most
}

// contrast returns how far apart the colours around a pixel are.
func contrast(picture *image.NRGBA, p image.Point) int {
	low := rgbAt(picture, p)
	high := low
	for near := range points(around(picture, p, edgeReach)) {
		for i, value := range rgbAt(picture, near) {
			low[i] = min(low[i], value)
			high[i] = max(high[i], value)
		}
	}
	return low.distance(high)
}

// around returns the pixels of a picture that are within reach of p.
func around(picture *image.NRGBA, p image.Point, reach int) image.Rectangle {
	return image.Rect(p.X-reach, p.Y-reach, p.X+reach+1, p.Y+reach+1).Intersect(picture.Rect)
}

func points(area image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}
