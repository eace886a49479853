package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
)

// hook is concave. Its notch lies between x = 10 and 20, down to y = 20.
var hook = []vec2{{0, 0}, {10, 0}, {10, 20}, {20, 20}, {20, 0}, {30, 0}, {30, 30}, {0, 30}}

func mosaicOf(shape *scene.Shape) *tables.Mosaic { return private.Of(shape.Image()).Mosaic }

func TestPointsThatMakeNoDifferenceMakeNone(t *testing.T) {
	nan := float32(math.NaN())
	huge := float32(math.Inf(1))
	variants := map[string][]vec2{
		"repeated":        slices.Insert(slices.Clone(hook), 2, hook[2], hook[2]),
		"in line":         append(slices.Insert(slices.Clone(hook), 1, vec2{4, 0}), vec2{0, 7}),
		"a closing point": append(slices.Clone(hook), hook[0]),
		"not finite":      slices.Insert(slices.Clone(hook), 3, vec2{nan, 1}, vec2{1, huge}),
	}
	outline := func(points []vec2) *scene.Shape { return scene.NewStroke(points, 2, scene.StrokeStyle{Closed: true}) }
	for _, newShape := range []func([]vec2) *scene.Shape{scene.NewPolygon, outline} {
		want := mosaicOf(newShape(hook)).Facets
		for name, points := range variants {
			if got := mosaicOf(newShape(points)).Facets; len(got) == 0 || !slices.Equal(got, want) {
				t.Errorf("%s: the facets differ", name)
			}
		}
	}
}

func TestAShapeWithNothingToCoverIsEmpty(t *testing.T) {
	s := scene.New()
	everywhere := s.World.AddRect(vec2{-99, -99}, vec2{200, 200}, scene.White)
	for name, shape := range map[string]*scene.Shape{
		"no points":        scene.NewPolygon(nil),
		"two points":       scene.NewPolygon(hook[:2]),
		"all in line":      scene.NewPolygon([]vec2{{0, 0}, {5, 5}, {2, 2}, {9, 9}}),
		"emptied":          scene.NewPolygon(hook).SetPoints(nil),
		"faded to nothing": scene.NewStroke(hook, 3, scene.StrokeStyle{}).SetWidth(0),
		"a negative width": scene.NewStroke(hook, -1, scene.StrokeStyle{}),
		"no number":        scene.NewRing(float32(math.NaN()), 1),
	} {
		sprite := s.World.AddShape(shape, scene.White)
		isThere := sprite.Overlaps(everywhere) || everywhere.Overlaps(sprite) || sprite.Contains(vec2{})
		if isThere || len(mosaicOf(shape).Facets) > 0 || sprite.Size() != (vec2{}) {
			t.Errorf("%s: it has a size of %v, or is in the way", name, sprite.Size())
		}
	}
}

func TestAShapeKeepsWhatItIsGiven(t *testing.T) {
	points := slices.Clone(hook)
	style := scene.StrokeStyle{Closed: true, Join: scene.RoundJoin}
	shape := scene.NewStroke(nil, 1, scene.StrokeStyle{}).SetPoints(points).SetWidth(4).SetStyle(style)
	clear(points)
	if !slices.Equal(shape.Points(), hook) || shape.Width() != 4 || shape.Style() != style {
		t.Errorf("it has %v, %v and %v", shape.Points(), shape.Width(), shape.Style())
	}
	if size := shape.Image().Size(); size != (vec2{34, 34}) {
		t.Errorf("its size is %v", size)
	}
}

func TestMisuseOfAShapePanicsWithTheRule(t *testing.T) {
	for want, misuse := range map[string]func(){
		"may have 131072 points": func() { scene.NewPolygon(make([]vec2, scene.MaxShapePoints+1)) },
		"a polygon has no width": func() { scene.NewPolygon(hook).SetWidth(2) },
		"must come from":         func() { scene.New().World.AddShape(&scene.Shape{}, scene.White) },
	} {
		if got := panicOf(misuse); !strings.Contains(got, want) {
			t.Errorf("the panic is %q, want %q", got, want)
		}
	}
}

func TestAnArcRunsClockwiseFromTheRightAndClosesAtAFullTurn(t *testing.T) {
	center := vec2{100, 50}
	quarter := scene.AppendArc([]vec2{center}, center, 300, 0, math.Pi/2)
	end := quarter[len(quarter)-1]
	if quarter[0] != center || quarter[1] != (vec2{400, 50}) || end.Sub(vec2{100, 350}).Len() > 1e-3 {
		t.Errorf("the quarter is %v", quarter)
	}
	if middle := quarter[1].Add(quarter[2]).Mul(0.5); middle.Sub(center).Len() < 299.94 {
		t.Errorf("a piece passes through %v", middle)
	}
	for _, to := range []float32{40 + 2*math.Pi, 40 - 2*math.Pi, 1e30} {
		whole := scene.AppendArc(nil, center, 5, 40, to)
		if len(whole) != 49 || whole[0] != whole[48] {
			t.Errorf("up to %v there are %d points, from %v to %v", to, len(whole), whole[0], whole[len(whole)-1])
		}
	}
}

func TestChangingAShapeEachTickAllocatesNothing(t *testing.T) {
	cone := scene.NewPolygon(nil)
	trail := scene.NewStroke(nil, 8, scene.StrokeStyle{Join: scene.RoundJoin, Cap: scene.RoundCap})
	var points []vec2
	turn := func() {
		for step := range 20 {
			angle := float32(step) / 10
			points = scene.AppendArc(append(points[:0], vec2{}), vec2{}, 50, angle, 2*angle)
			cone.SetPoints(points)
			trail.SetPoints(append(points, vec2{-9, -9}, vec2{60, 5})) // it crosses itself, around a hole
		}
	}
	turn()
	if allocations := allocs.Of(turn); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestAReplayCoversTheShapesThatTicksChange(t *testing.T) {
	type change func(*scene.Scene, *scene.Shape)
	nothing := func(*scene.Scene, *scene.Shape) {}
	sums := func(between, update change) []digest.Sum {
		s := scene.New()
		shape := scene.NewStroke(hook, 2, scene.StrokeStyle{})
		s.World.AddShape(shape, scene.White)
		audit := private.Of(s).Audit()
		for _, steps := range [][2]change{{nothing, nothing}, {between, update}} {
			audit.AppendSums(nil)
			steps[0](s, shape)
			audit.Begin()
			tick(s, 0.5, func() { steps[1](s, shape) })
			audit.End()
		}
		return audit.AppendSums(nil)
	}
	unchanged := sums(nothing, nothing)
	for name, change := range map[string]change{
		"points": func(_ *scene.Scene, shape *scene.Shape) { shape.SetPoints(hook[1:]) },
		"width":  func(_ *scene.Scene, shape *scene.Shape) { shape.SetWidth(3) },
		"closed": func(_ *scene.Scene, shape *scene.Shape) { shape.SetStyle(scene.StrokeStyle{Closed: true}) },
		"join":   func(_ *scene.Scene, shape *scene.Shape) { shape.SetStyle(scene.StrokeStyle{Join: scene.BevelJoin}) },
		"cap":    func(_ *scene.Scene, shape *scene.Shape) { shape.SetStyle(scene.StrokeStyle{Cap: scene.RoundCap}) },
	} {
		if slices.Equal(sums(nothing, change), unchanged) {
			t.Errorf("a tick's change of %s does not count", name)
		}
		if !slices.Equal(sums(change, nothing), unchanged) {
			t.Errorf("a change of %s between ticks counts", name)
		}
	}
	sketch := func(s *scene.Scene, _ *scene.Shape) { drawOneOfEach(s) }
	if !slices.Equal(sums(sketch, sketch), unchanged) {
		t.Error("what is drawn for debugging counts")
	}
}

func drawOneOfEach(s *scene.Scene) {
	s.DrawLine2D(vec2{}, vec2{9, 9}, scene.White)
	s.DrawRect(vec2{}, vec2{9, 9}, scene.White)
	s.DrawCircle(vec2{}, 9, scene.White)
	s.DrawOutline(hook, scene.White)
}

// spritesDrawn resolves a frame.
func spritesDrawn(s *scene.Scene) (count int) {
	views, _ := private.Of(s).Resolve(1)
	for _, placed := range private.Of(views[0]).Layers {
		count += placed.Layer.Len()
	}
	return count
}

func TestDebugDrawingIsBoundedAndAllocatesNothing(t *testing.T) {
	s := scene.New()
	frame := func() {
		private.Of(s).BeginFrame()
		drawOneOfEach(s)
		tick(s, 0.5, func() {
			for range 100 {
				drawOneOfEach(s)
			}
		})
		want := 101 * (1 + 4 + 1 + len(hook))
		if got := spritesDrawn(s); got != want {
			t.Errorf("%d sprites are drawn, want %d", got, want)
		}
	}
	frame()
	if allocations := allocs.Of(frame); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}

	tick(s, 0.5, func() {
		for range scene.MaxLines2D + 5 {
			s.DrawLine2D(vec2{}, vec2{1, 1}, scene.White)
		}
	})
	private.Of(s).BeginFrame()
	if got := spritesDrawn(s); got != 5 {
		t.Errorf("%d sprites are drawn after too many", got)
	}
}

func TestEachDebugShapeCanComeFirstAndTakesAnyNumber(t *testing.T) {
	for name, draw := range map[string]func(*scene.Scene, float32){
		"line":    func(s *scene.Scene, x float32) { s.DrawLine2D(vec2{}, vec2{x, x}, scene.White) },
		"rect":    func(s *scene.Scene, x float32) { s.DrawRect(vec2{}, vec2{x, x}, scene.White) },
		"circle":  func(s *scene.Scene, x float32) { s.DrawCircle(vec2{}, x, scene.White) },
		"outline": func(s *scene.Scene, x float32) { s.DrawOutline([]vec2{{}, {x, x}}, scene.White) },
	} {
		for x, isDrawn := range map[float64]bool{9: true, -1e9: true, math.NaN(): false, math.Inf(1): false} {
			s := scene.New()
			draw(s, float32(x))
			if got := spritesDrawn(s); got > 0 != isDrawn {
				t.Errorf("a %s of %v is %d sprites", name, x, got)
			}
		}
	}
}

func BenchmarkDrawLine2D(b *testing.B) {
	s := scene.New()
	for b.Loop() {
		tick(s, 0.5, func() {
			for i := range 10_000 {
				s.DrawLine2D(vec2{}, vec2{float32(i), 9}, scene.White)
			}
		})
		spritesDrawn(s)
	}
}
