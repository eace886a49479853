package planar_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/planar"
)

type vec2 = mgl32.Vec2

func wide(v vec2) planar.Point { return planar.Point{X: float64(v[0]), Y: float64(v[1])} }

func turn(a, b, c vec2) float64 { return planar.Turn(wide(a), wide(b), wide(c)) }

// core yields the triangles that have no corner outside, once the shape has shrunk by that much.
func core(mesh *planar.Mesh, shrunk float32) func(func([3]vec2) bool) {
	return func(yield func([3]vec2) bool) {
		for _, facet := range mesh.Facets {
			if slices.ContainsFunc(facet[:], func(c tables.Corner) bool { return c.Outside }) {
				continue
			}
			var at [4]vec2
			for i, corner := range facet {
				at[i] = corner.Position.Sub(corner.Outward.Mul(min(shrunk, mesh.HalfWidth)))
			}
			if !yield([3]vec2{at[0], at[1], at[2]}) || !yield([3]vec2{at[2], at[1], at[3]}) {
				return
			}
		}
	}
}

// areas returns that of the triangles that face the right way, and of those that are folded over.
func areas(mesh *planar.Mesh, shrunk float32) (upright, folded float64) {
	for t := range core(mesh, shrunk) {
		area := turn(t[0], t[1], t[2]) / 2
		upright += max(area, 0)
		folded += max(-area, 0)
	}
	return upright, folded
}

func layersAt(mesh *planar.Mesh, at vec2) (layers int) {
	for t := range core(mesh, 0) {
		a, b, c := turn(t[0], t[1], at), turn(t[1], t[2], at), turn(t[2], t[0], at)
		if min(a, b, c) > 0 || max(a, b, c) < 0 {
			layers++
		}
	}
	return layers
}

// windsRound sums the angles that the edges make at a point.
func windsRound(points []vec2, at vec2) bool {
	sum := 0.0
	for i, from := range points {
		to := points[(i+1)%len(points)]
		sum += math.Atan2(turn(at, from, to), float64(from.Sub(at).Dot(to.Sub(at))))
	}
	return math.Abs(sum) > math.Pi
}

func distanceTo(points []vec2, closed bool, at vec2) float32 {
	least := points[0].Sub(at).Len()
	for i, from := range points {
		way := points[(i+1)%len(points)].Sub(from)
		if (closed || i+1 < len(points)) && way != (vec2{}) {
			share := mgl32.Clamp(at.Sub(from).Dot(way)/way.Dot(way), 0, 1)
			least = min(least, from.Add(way.Mul(share)).Sub(at).Len())
		}
	}
	return least
}

// scribble returns points between 0 and 10. Half are of whole numbers, which meet and line up in every way.
func scribble(random *rand.Rand) []vec2 {
	points := make([]vec2, 1+random.IntN(24))
	side := float32(2 + random.IntN(9))
	isWhole := random.IntN(2) == 0
	for i := range points {
		points[i] = vec2{random.Float32(), random.Float32()}.Mul(side)
		if isWhole {
			points[i] = vec2{float32(int(points[i][0])), float32(int(points[i][1]))}
		}
	}
	return points
}

func somewhere(random *rand.Rand) vec2 { return vec2{14*random.Float32() - 2, 14*random.Float32() - 2} }

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

const scribbles = 1000

func TestAFillCoversOnceAllThatItsEdgesWindRound(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var mesher planar.Mesher
	var mesh planar.Mesh
	for range scribbles {
		points := scribble(random)
		mesher.Fill(&mesh, points)
		if _, folded := areas(&mesh, 0); folded > 1e-4 {
			t.Fatalf("%v has an area of %v folded over", points, folded)
		}
		for range 60 {
			at := somewhere(random)
			got := layersAt(&mesh, at)
			if got != count(windsRound(points, at)) && distanceTo(points, true, at) > 1e-4 {
				t.Fatalf("%v covers %v %d times", points, at, got)
			}
		}
	}
}

func TestAStrokeCoversOnceAllThatIsNearItsPath(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var mesher planar.Mesher
	var mesh planar.Mesh
	for range scribbles {
		points := scribble(random)
		pen := planar.Pen{
			HalfWidth: []float64{0.05, 0.25, 0.5, 1, 3}[random.IntN(5)],
			Closed:    random.IntN(2) == 0,
			Join:      planar.Join(random.IntN(3)),
			Cap:       planar.Cap(random.IntN(3)),
		}
		isRound := random.IntN(2) == 0
		if isRound {
			pen.Join, pen.Cap = planar.RoundJoin, planar.RoundCap
		}
		mesher.Stroke(&mesh, points, pen)
		if _, folded := areas(&mesh, 0); folded > 1e-4 {
			t.Fatalf("%+v along %v has an area of %v folded over", pen, points, folded)
		}
		for range 30 {
			at := somewhere(random)
			got := layersAt(&mesh, at)
			widths := float64(distanceTo(points, pen.Closed, at)) / pen.HalfWidth
			wrongIfRound := got != count(widths < 1) && math.Abs(widths-1) > 0.005
			if got > 1 || got == 1 && widths > 4.01 || isRound && wrongIfRound {
				t.Fatalf("%+v along %v covers %v %d times", pen, points, at, got)
			}
		}
	}
}

// The crossings along one edge are in line but for rounding, so a cut between two all but passes through a third.
func TestCrossingsInLineDoNotMisleadTheClipper(t *testing.T) {
	var mesh planar.Mesh
	points := []vec2{{2, 0}, {0, 0}, {6, 5}, {5, 1}, {2, 2}, {3, 0}, {0, 0}, {5, 3}}
	new(planar.Mesher).Stroke(&mesh, points, planar.Pen{HalfWidth: 0.25, Closed: true, Join: planar.RoundJoin})
	if _, folded := areas(&mesh, 0); folded > 1e-4 {
		t.Errorf("an area of %v is folded over", folded)
	}
}

func TestJoinsAndCapsHaveTheirAreas(t *testing.T) {
	corner := []vec2{{0, 0}, {10, 0}, {10, 10}}
	square := []vec2{{0, 0}, {10, 0}, {10, 10}, {0, 10}}
	for name, test := range map[string]struct {
		points []vec2
		pen    planar.Pen
		want   float64
	}{
		"miter":               {points: corner, want: 40},
		"bevel":               {points: corner, pen: planar.Pen{Join: planar.BevelJoin}, want: 39.5},
		"round join":          {points: corner, pen: planar.Pen{Join: planar.RoundJoin}, want: 39 + math.Pi/4},
		"square caps":         {points: corner, pen: planar.Pen{Cap: planar.SquareCap}, want: 44},
		"round caps":          {points: corner, pen: planar.Pen{Cap: planar.RoundCap}, want: 40 + math.Pi},
		"open":                {points: square, want: 60},
		"closed":              {points: square, pen: planar.Pen{Closed: true}, want: 80},
		"a closing point":     {points: append(square[:4:4], square[0]), want: 80},
		"closed with two":     {points: corner[:2], pen: planar.Pen{Closed: true}, want: 20},
		"there and back":      {points: []vec2{{0, 0}, {10, 0}, {0, 0}}, want: 20},
		"a short last step":   {points: []vec2{{0, 0}, {10, 0}, {10, 0.5}}, want: 21.5},
		"a dot":               {points: corner[:1], pen: planar.Pen{Cap: planar.RoundCap}, want: math.Pi},
		"a point with no cap": {points: corner[:1]},
		"no points":           {pen: planar.Pen{Closed: true, Cap: planar.RoundCap}},
	} {
		var mesh planar.Mesh
		test.pen.HalfWidth = 1
		new(planar.Mesher).Stroke(&mesh, test.points, test.pen)
		if got, _ := areas(&mesh, 0); math.Abs(got-test.want) > 0.02 {
			t.Errorf("%s: the area is %v, want %v", name, got, test.want)
		}
	}
}

func TestWhatOnlyTouchesItselfHasNoSeam(t *testing.T) {
	rimLength := func(mesh *planar.Mesh) (length float32) {
		for _, facet := range mesh.Facets {
			if facet[1].Outside {
				length += facet[2].Position.Sub(facet[0].Position).Len()
			}
		}
		return length
	}
	var mesher planar.Mesher
	var mesh planar.Mesh
	keyhole := []vec2{{0, 0}, {9, 0}, {9, 9}, {0, 9}, {0, 0}, {3, 3}, {3, 6}, {6, 6}, {6, 3}, {3, 3}}
	for range 2 {
		mesher.Fill(&mesh, keyhole)
		if got := rimLength(&mesh); got != 36+12 {
			t.Errorf("a square with a hole has a rim of %v", got)
		}
		slices.Reverse(keyhole)
	}
	snake := []vec2{{0, 0}, {8, 0}, {8, 2}, {0, 2}, {0, 4}, {8, 4}}
	mesher.Stroke(&mesh, snake, planar.Pen{HalfWidth: 1, Cap: planar.SquareCap})
	if got := rimLength(&mesh); got != 2*(10+6) {
		t.Errorf("a snake that lies against itself has a rim of %v", got)
	}
}

func curve(count int, at func(share float64) (x, y float64)) []vec2 {
	points := make([]vec2, count)
	for i := range points {
		x, y := at(float64(i) / float64(count))
		points[i] = vec2{float32(x), float32(y)}
	}
	return points
}

func polar(count int, turns float64, radius func(share float64) float64) []vec2 {
	return curve(count, func(share float64) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * turns * share)
		distance := radius(share)
		return distance * cos, distance * sin
	})
}

func flower(count int) []vec2 {
	return polar(count, 1, func(share float64) float64 { return 60 + 20*math.Sin(14*math.Pi*share) })
}

func wave(count int) []vec2 {
	return curve(count, func(share float64) (x, y float64) { return 400 * share, 40 * math.Sin(20*share) })
}

// A fold is drawn three times over, which shows in a translucent shape.
func TestNoFacetFoldsWhenTheCoreShrinksByHalfAPixel(t *testing.T) {
	disc := func(float64) float64 { return 80 }
	fineCorner := curve(400, func(share float64) (x, y float64) { return min(share, 0.5) * 80, max(share, 0.5) * 80 })
	paths := map[string][]vec2{
		"flower":           flower(300),
		"fine flower":      flower(3000),
		"cone":             append(polar(900, 0.2, disc), vec2{}),
		"wave":             wave(4000),
		"five-point star":  polar(5, 2, disc),
		"a corner":         fineCorner,
		"a short last leg": {{0, 0}, {50, 3}, {50.1, 3.01}},
	}
	var mesher planar.Mesher
	var mesh planar.Mesh
	for name, points := range paths {
		for _, width := range []float64{0, 0.5, 2, 12} {
			if width == 0 {
				mesher.Fill(&mesh, points)
			} else {
				mesher.Stroke(&mesh, points, planar.Pen{HalfWidth: width / 2})
			}
			if _, folded := areas(&mesh, 0.5); folded > 0.1 {
				t.Errorf("%s, of width %v: %.2f pixels are folded over", name, width, folded)
			}
		}
	}
}

func TestAPartThatIsThinnerThanAPixelDoesNotFold(t *testing.T) {
	var mesh planar.Mesh
	flag := []vec2{{0, 0}, {80, 0}, {80, 40}, {40.3, 40}, {40.3, 80}, {40, 80}, {40, 40}, {0, 40}}
	new(planar.Mesher).Fill(&mesh, flag)
	if _, folded := areas(&mesh, 0.5); folded > 0.1 {
		t.Errorf("%.2f pixels are folded over", folded)
	}
}

// large returns paths with so many points.
func large(count int) map[string][]vec2 {
	random := rand.New(rand.NewPCG(1, 3))
	return map[string][]vec2{
		"flower": flower(count),
		"spiral": polar(count, float64(count)/50, func(share float64) float64 { return 10 + 1e4*share }),
		"urchin": polar(count, 1, func(float64) float64 { return 100 + 900*random.Float64() }),
		"graph":  curve(count, func(share float64) (x, y float64) { return 800 * share, 100 * random.Float64() }),
		"tangle": curve(count, func(float64) (x, y float64) { return 800 * random.Float64(), 600 * random.Float64() }),
	}
}

func TestALargePolygonHasItsArea(t *testing.T) {
	paths := large(10_000)
	for _, name := range []string{"flower", "urchin"} {
		points := paths[name]
		want := 0.0
		for i, point := range points {
			want += turn(vec2{}, point, points[(i+1)%len(points)]) / 2
		}
		var mesh planar.Mesh
		new(planar.Mesher).Fill(&mesh, points)
		if got, folded := areas(&mesh, 0); math.Abs((got+folded)/want-1) > 1e-4 {
			t.Errorf("%s: the area is %v and %v folded over, want %v", name, got, folded, want)
		}
	}
}

func TestWhatCrossesItselfTooOftenIsStillDrawn(t *testing.T) {
	points := large(2000)["tangle"]
	var mesher planar.Mesher
	var mesh planar.Mesh
	mesher.Stroke(&mesh, points, planar.Pen{HalfWidth: 1})
	for i := 1; i < len(points); i += 50 {
		if at := points[i].Mul(0.3).Add(points[i-1].Mul(0.7)); layersAt(&mesh, at) == 0 {
			t.Errorf("segment %d is missing", i)
		}
	}
	mesher.Fill(&mesh, points)
	if layersAt(&mesh, vec2{400, 300}) == 0 || mesh.High.Sub(mesh.Low).Len() > 1000 {
		t.Errorf("the fill reaches from %v to %v, or has no middle", mesh.Low, mesh.High)
	}
}

func FuzzMesher(f *testing.F) {
	f.Add([]byte{0, 0, 9, 0, 0, 9, 9, 9}, float32(1), 2.0, uint8(0))
	f.Add([]byte{0, 0, 9, 0, 255, 1, 9, 9}, float32(1e36), 1e300, uint8(9))
	f.Add([]byte{1, 1, 2, 1, 2, 2, 1, 1}, float32(1e-44), 1e-30, uint8(4))
	f.Add([]byte{1, 1, 2, 1, 2, 2}, float32(1), math.NaN(), uint8(255))
	f.Fuzz(func(t *testing.T, data []byte, scale float32, halfWidth float64, style uint8) {
		var points []vec2
		for ; len(data) >= 2 && len(points) < 60; data = data[2:] {
			points = append(points, vec2{float32(data[0]) * scale, float32(data[1]) * scale})
		}
		pen := planar.Pen{HalfWidth: halfWidth, Join: planar.Join(style % 4), Cap: planar.Cap(style / 4 % 4)}
		pen.Closed = style > 127
		var mesher planar.Mesher
		var filled, stroked planar.Mesh
		mesher.Fill(&filled, points)
		mesher.Stroke(&stroked, points, pen)
		for _, facet := range append(filled.Facets, stroked.Facets...) {
			for _, corner := range facet {
				if corner.Position.Mul(0).Add(corner.Outward.Mul(0)) != (vec2{}) {
					t.Fatalf("a corner is %+v", corner)
				}
			}
		}
	})
}

func BenchmarkMesher(b *testing.B) {
	for _, count := range []int{100, 10_000, 100_000} {
		for name, points := range large(count) {
			var mesher planar.Mesher
			var mesh planar.Mesh
			b.Run(fmt.Sprint("fill/", name, "/", count), func(b *testing.B) {
				for b.Loop() {
					mesher.Fill(&mesh, points)
				}
			})
			b.Run(fmt.Sprint("stroke/", name, "/", count), func(b *testing.B) {
				for b.Loop() {
					mesher.Stroke(&mesh, points, planar.Pen{HalfWidth: 1})
				}
			})
		}
	}
}
