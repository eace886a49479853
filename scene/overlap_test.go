package scene_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
)

func TestSpritesOverlapAsTheyAreDrawn(t *testing.T) {
	l := scene.New().World
	white := scene.White
	rect := func(x, y, side float32) scene.Sprite { return l.AddRect(vec2{x, y}, vec2{side, side}, white) }
	turned := func(x float32) scene.Sprite { return rect(x, 0, 10).SetRotation(math.Pi / 2) }
	circle := func(x, y, radius float32) scene.Sprite { return l.AddCircle(vec2{x, y}, radius, white) }
	ellipse := func(x, y float32) scene.Sprite { // it reaches 20 along x, and 5 along y
		return circle(x, y, 5).SetScale(vec2{4, 1})
	}
	upright := func(x float32) scene.Sprite { return ellipse(x, 0).SetRotation(math.Pi / 2) }
	polygon := func() scene.Sprite { return l.AddShape(scene.NewPolygon(hook), white) }
	diagonal := l.AddLine(vec2{0, 0}, vec2{100, 100}, 2, white)
	ring := l.AddShape(scene.NewRing(20, 4), white)
	sword := l.AddRect(vec2{10, -1}, vec2{40, 2}, white).SetParent(circle(200, 0, 5).SetRotation(math.Pi / 2))
	text := l.AddText("A long line of text", scene.TextStyle{}).SetRotation(math.Pi / 2)

	for name, test := range map[string]struct {
		one, other scene.Sprite
		want       bool
	}{
		"on a line":                  {one: diagonal, other: rect(48, 48, 5), want: true},
		"where it would be unturned": {one: diagonal, other: rect(50, -2, 5)},
		"crossed lines":              {one: diagonal, other: l.AddLine(vec2{0, 80}, vec2{80, 0}, 1, white), want: true},
		"a line of no width":         {one: l.AddLine(vec2{}, vec2{9, 9}, 0, white), other: rect(3, 4, 2), want: true},
		"lines side by side":         {one: diagonal, other: l.AddLine(vec2{3, 0}, vec2{103, 100}, 2, white)},
		"a turned box that touches":  {one: turned(1000), other: rect(1000, 0, 10)},
		"and one that does more":     {one: turned(9.001), other: rect(9, 0, 9), want: true},
		"a corner beside a circle":   {one: circle(0, 0, 10), other: rect(8, 8, 5)},
		"a corner in a circle":       {one: circle(0, 0, 10), other: rect(7, 7, 5), want: true},
		"a circle in a box":          {one: circle(0, 0, 1), other: rect(-9, -9, 20), want: true},
		"a circle on the ground":     {one: circle(0.3, -10, 10), other: rect(-50, 0, 100)},
		"circles that touch":         {one: circle(0, 0, 2), other: circle(3, 4, 3)},
		"circles that do more":       {one: circle(0, 0, 2), other: circle(3, 4, 3.01), want: true},
		"the same circle":            {one: circle(5, 5, 2), other: circle(5, 5, 2), want: true},
		"a circle of no size":        {one: circle(5, 5, 0), other: rect(0, 0, 10)},
		"ellipses that touch":        {one: ellipse(0, 0), other: upright(25)},
		"ellipses that do more":      {one: ellipse(0, 0), other: upright(24.99), want: true},
		"filling a notch":            {one: polygon(), other: rect(10, 10, 10)},
		"too large for it":           {one: polygon(), other: rect(10, 10, 10.01), want: true},
		"within a polygon":           {one: polygon(), other: circle(5, 15, 1), want: true},
		"the same polygon":           {one: polygon(), other: polygon(), want: true},
		"polygons that interlock":    {one: polygon(), other: polygon().SetFlip(false, true).SetPosition(vec2{10, 20})},
		"a flattened polygon":        {one: polygon().SetScale(vec2{1, 0}), other: rect(-5, -5, 50)},
		"within a ring":              {one: ring, other: circle(0, 0, 17.9)},
		"on a ring":                  {one: ring, other: circle(0, -20, 1), want: true},
		"carried":                    {one: sword, other: rect(198, 45, 4), want: true},
		"not as if unturned":         {one: sword, other: rect(202, 8, 40)},
		"turned text":                {one: text, other: rect(-12, 100, 4), want: true},
		"beside turned text":         {one: text, other: rect(100, 4, 4)},
		"nowhere":                    {one: polygon().SetPosition(vec2{float32(math.NaN()), 0}), other: polygon()},
	} {
		if test.one.Overlaps(test.other) != test.want || test.other.Overlaps(test.one) != test.want {
			t.Errorf("%s: that they overlap should be %t", name, test.want)
		}
	}
}

func TestAPointBetweenTwoRectanglesIsOnOne(t *testing.T) {
	l := scene.New().World
	left := l.AddRect(vec2{}, vec2{10, 10}, scene.White)
	right := l.AddRect(vec2{20, 0}, vec2{10, 10}, scene.White).SetFlip(true, false)
	if at := (vec2{10, 0}); left.Contains(at) || !right.Contains(at) {
		t.Errorf("left: %t, right: %t", left.Contains(at), right.Contains(at))
	}
}

// A specimen is a sprite, and a plain account of which points it covers.
type specimen struct {
	scene.Sprite
	covers func(vec2) bool
}

// newSpecimen returns one of 30 by 30, in any pose near (0, 0).
func newSpecimen(l *scene.Layer, random *rand.Rand) specimen {
	within := func(p vec2, low, high float32) bool { return min(p[0], p[1]) > low && max(p[0], p[1]) < high }
	var sprite scene.Sprite
	var coversOwn func(vec2) bool
	switch random.IntN(4) {
	case 0:
		sprite = l.Add(scene.NewImage(image.NewGray(image.Rect(0, 0, 30, 30)))).SetOrigin(vec2{1, 1})
		coversOwn = func(p vec2) bool { return within(p, -30, 0) }
	case 1:
		sprite = l.AddCircle(vec2{}, 15, scene.White)
		coversOwn = func(p vec2) bool { return p.Len() < 15 }
	case 2:
		sprite = l.AddShape(scene.NewPolygon(hook), scene.White)
		coversOwn = func(p vec2) bool { return within(p, 0, 30) && (p[0] < 10 || p[0] > 20 || p[1] > 20) }
	default:
		frame := []vec2{{-12, -12}, {12, -12}, {12, 12}, {-12, 12}}
		sprite = l.AddShape(scene.NewStroke(frame, 6, scene.StrokeStyle{Closed: true}), scene.White)
		coversOwn = func(p vec2) bool { return within(p, -15, 15) && !within(p, -9, 9) }
	}

	position := vec2{40 * random.Float32(), 40 * random.Float32()}
	scale := vec2{0.3 + random.Float32(), 0.3 + random.Float32()}
	angle := float32(random.IntN(3)) * 3 * random.Float32()
	isFlipped := random.IntN(2) == 0
	sprite.SetPosition(position).SetRotation(angle).SetScale(scale).SetFlip(isFlipped, false)
	if isFlipped {
		scale[0] = -scale[0]
	}
	unturn := mgl32.Rotate2D(-angle)
	return specimen{Sprite: sprite, covers: func(p vec2) bool {
		p = unturn.Mul2x1(p.Sub(position))
		return coversOwn(vec2{p[0] / scale[0], p[1] / scale[1]})
	}}
}

// sharePoint tries a grid of points.
func sharePoint(one, other specimen, step float32) bool {
	for y := float32(-60); y < 100; y += step {
		for x := float32(-60); x < 100; x += step {
			if one.covers(vec2{x, y}) && other.covers(vec2{x, y}) {
				return true
			}
		}
	}
	return false
}

func TestOverlapsAndContainsAgreeWithTheirDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 1))
	l := scene.New().World
	overlapping := 0
	for i := range 160 {
		one := newSpecimen(l, random)
		other := newSpecimen(l, random)
		for range 100 {
			at := one.Position().Add(vec2{60*random.Float32() - 30, 60*random.Float32() - 30})
			if one.Contains(at) != one.covers(at) {
				t.Fatalf("pair %d: that the first contains %v should be %t", i, at, one.covers(at))
			}
		}
		got := one.Overlaps(other.Sprite)
		want := sharePoint(one, other, 1) || got && sharePoint(one, other, 0.05)
		if got != want || other.Overlaps(one.Sprite) != want {
			t.Fatalf("pair %d: that they overlap should be %t", i, want)
		}
		if got {
			overlapping++
		}
		ask := func() { _ = one.Overlaps(other.Sprite) == one.Contains(other.Position()) }
		if allocs.Of(ask) > 0 {
			t.Fatalf("pair %d: asking allocates", i)
		}
	}
	if overlapping < 40 || overlapping > 120 {
		t.Errorf("%d pairs overlap, which tests little", overlapping)
	}
}

func BenchmarkOverlaps(b *testing.B) {
	l := scene.New().World
	rect := func() scene.Sprite { return l.AddRect(vec2{}, vec2{10, 10}, scene.White) }
	ring := func(radius float32) scene.Sprite { return l.AddShape(scene.NewRing(radius, 2), scene.White) }
	for name, pair := range map[string][2]scene.Sprite{
		"upright":       {rect(), rect()},
		"turned":        {rect().SetRotation(1), rect()},
		"turned, apart": {rect().SetRotation(1), rect().SetPosition(vec2{99, 0})},
		"circles":       {l.AddCircle(vec2{}, 5, scene.White), l.AddCircle(vec2{9, 0}, 5, scene.White)},
		"nested rings":  {ring(20), ring(23)},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				pair[0].Overlaps(pair[1])
			}
		})
	}
}
