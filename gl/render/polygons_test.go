package render_test

import (
	"image"
	"image/draw"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/vector"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
)

// rasterised returns how much of each pixel of a stage the loops cover, by another's rasteriser.
func rasterised(place mgl32.Mat3, loops ...[]vec2) *image.Alpha {
	const margin = 220 // so that nothing is cut off, and it works in floating point
	place = mgl32.Translate2D(margin, margin).Mul3(place)
	r := vector.NewRasterizer(100+2*margin, 100+2*margin)
	for _, loop := range loops {
		for i, point := range loop {
			x, y, _ := place.Mul3x1(point.Vec3(1)).Elem()
			if i == 0 {
				r.MoveTo(x, y)
			} else {
				r.LineTo(x, y)
			}
		}
		r.ClosePath()
	}
	whole := image.NewAlpha(r.Bounds())
	r.Draw(whole, whole.Rect, image.Opaque, image.Point{})
	cover := image.NewAlpha(image.Rect(0, 0, 100, 100))
	draw.Draw(cover, cover.Rect, whole, image.Pt(margin, margin), draw.Src)
	return cover
}

// sampled returns the same for a shape that is given by a test of each point.
func sampled(covers func(vec2) bool) *image.Alpha {
	const side = 6
	cover := image.NewAlpha(image.Rect(0, 0, 100, 100))
	for i := range cover.Pix {
		hits := 0
		for sample := range side * side {
			within := vec2{float32(sample%side) + 0.5, float32(sample/side) + 0.5}.Mul(1.0 / side)
			if covers(vec2{float32(i % 100), float32(i / 100)}.Add(within)) {
				hits++
			}
		}
		cover.Pix[i] = uint8(255 * hits / (side * side))
	}
	return cover
}

var halfWhite = scene.Color{R: 255, G: 255, B: 255, A: 128}

// covers compares a shape of halfWhite with what it should cover. Only pixels at its corners may be far off.
func (st *stage) covers(name string, want *image.Alpha) {
	st.t.Helper()
	picture := st.Picture()
	var area, wantedArea, worst float64
	var doubled, far, edge int
	for i, cover := range want.Pix {
		got := float64(picture.Pix[4*i]) / float64(halfWhite.A)
		wanted := float64(cover) / 255
		area += got
		wantedArea += wanted
		worst = max(worst, math.Abs(got-wanted))
		if got > 1.05 {
			doubled++
		}
		if math.Abs(got-wanted) > 0.15 {
			far++
		}
		if cover > 0 && cover < 255 {
			edge++
		}
	}
	if doubled > 0 || far > edge/15 || worst > 0.45 || math.Abs(area-wantedArea) > 0.02*float64(edge)+1 {
		st.t.Errorf("%s: the area is %.1f, want %.1f; %d pixels are drawn twice, and %d of %d are off by up to %.2f",
			name, area, wantedArea, doubled, far, edge, worst)
	}
}

// round returns points around (0, 0), whose distances from it go through the radii again and again.
func round(count int, radii ...float32) (points []vec2) {
	for i := range count {
		turn := mgl32.Rotate2D(2 * math.Pi * float32(i) / float32(count))
		points = append(points, turn.Mul2x1(vec2{radii[i%len(radii)], 0}))
	}
	return points
}

func reversed(points []vec2) []vec2 {
	points = slices.Clone(points)
	slices.Reverse(points)
	return points
}

func TestShapesCoverWhatAnotherRasteriserSays(t *testing.T) {
	star := round(10, 40, 15.279) // the outline of a pentagram
	pentagram := []vec2{star[0], star[4], star[8], star[2], star[6]}
	comb := []vec2{{-30, -20}, {-20, -20}, {-20, 9}, {0, 9}, {0, -30}, {4, -30}, {4, 9}, {30, -9}, {30, 20}, {-30, 20}}
	corner := []vec2{{-30, -20}, {20, -20}, {20, 30}}
	square := round(4, 40)
	hole := reversed(round(4, 20))
	keyhole := slices.Concat(square, square[:1], hole[3:], hole)
	pie := scene.AppendArc([]vec2{{}}, vec2{}, 40, 0.5, 5)
	shapes := map[string]struct {
		shape *scene.Shape
		loops [][]vec2
	}{
		"a star":      {scene.NewPolygon(reversed(star)), [][]vec2{star}},
		"a pentagram": {scene.NewPolygon(pentagram), [][]vec2{star}},
		"a comb":      {scene.NewPolygon(comb), [][]vec2{comb}},
		"a pie":       {scene.NewPolygon(pie), [][]vec2{pie}},
		"a keyhole":   {scene.NewPolygon(keyhole), [][]vec2{square, hole}},
		"needles":     {scene.NewPolygon(round(24, 44, 14)), [][]vec2{round(24, 44, 14)}},
		"a ring":      {scene.NewRing(20, 6), [][]vec2{round(48, 23), reversed(round(48, 17))}},
		"a frame": {
			scene.NewStroke(round(4, 30), 10*math.Sqrt2, scene.StrokeStyle{Closed: true}), [][]vec2{square, hole},
		},
		"a bevel": {
			scene.NewStroke(corner, 10, scene.StrokeStyle{Join: scene.BevelJoin, Cap: scene.SquareCap}),
			[][]vec2{{{-35, -25}, {20, -25}, {25, -20}, {25, 35}, {15, 35}, {15, -15}, {-35, -15}}},
		},
	}
	poses := map[string]struct{ angle, across, down float32 }{
		"as it is":            {0, 1, 1},
		"turned and mirrored": {0.4, -0.9, 0.9},
		"shrunken":            {2, 0.5, 0.5},
		"squashed":            {1, 1, 0.6},
		"enlarged":            {3, 2.5, 2.5},
	}
	st := newStage(t)
	for name, test := range shapes {
		for poseName, pose := range poses {
			sprite := st.World.AddShape(test.shape, halfWhite).SetPosition(vec2{50.3, 49.6})
			sprite.SetRotation(pose.angle).SetScale(vec2{pose.across, pose.down})
			place := mgl32.Translate2D(50.3, 49.6).Mul3(mgl32.HomogRotate2D(pose.angle))
			st.covers(name+", "+poseName, rasterised(place.Mul3(mgl32.Scale2D(pose.across, pose.down)), test.loops...))
			sprite.Remove()
		}
	}
}

func TestARoundStrokeIsEvenWhereverItMeetsItself(t *testing.T) {
	var trail []vec2 // with steps far shorter than its width, and a sharp turn
	for step := range 60 {
		along := float32(step)
		trail = append(trail, vec2{15 + 2*min(along, 30) - max(along-30, 0), 20 + along*along/60})
	}
	st := newStage(t)
	shape := scene.NewStroke(nil, 0, scene.StrokeStyle{Join: scene.RoundJoin, Cap: scene.RoundCap})
	st.World.AddShape(shape, halfWhite)
	for name, test := range map[string]struct {
		points []vec2
		width  float32
	}{
		"a trail":     {points: trail, width: 14},
		"a zigzag":    {points: []vec2{{10, 10}, {90, 20}, {10, 30}, {60, 80}, {62, 40}}, width: 7},
		"a loop":      {points: []vec2{{10, 50}, {80, 55}, {60, 15}, {40, 90}}, width: 9},
		"a hairline":  {points: []vec2{{10, 10}, {90, 40}, {20, 90}}, width: 1},
		"a thinner":   {points: []vec2{{10, 10}, {90, 40}, {20, 90}}, width: 0.3},
		"a tight arc": {points: scene.AppendArc(nil, vec2{50, 50}, 5, 0, 4), width: 30},
	} {
		st.tick(func() { shape.SetPoints(test.points).SetWidth(test.width) })
		st.covers(name, sampled(func(at vec2) bool {
			for i, to := range test.points[1:] {
				way := to.Sub(test.points[i])
				from := at.Sub(test.points[i])
				nearest := way.Mul(mgl32.Clamp(from.Dot(way)/way.LenSqr(), 0, 1))
				if from.Sub(nearest).LenSqr() < test.width*test.width/4 {
					return true
				}
			}
			return false
		}))
	}
}

func TestSpritesShareAShapeAndItsChanges(t *testing.T) {
	st := newStage(t)
	shape := scene.NewPolygon(round(4, 10))
	st.World.AddShape(shape, red).SetPosition(vec2{20, 20})
	moving := st.World.AddShape(shape, green).SetPosition(vec2{20, 70})
	st.shows(pixels{{20, 20}: red, {20, 70}: green, {34, 20}: scene.Black})

	st.tick(func() {
		shape.SetPoints(round(40, 17))
		moving.Move(vec2{60, 0})
	})
	st.want(st.PictureAt(0.5), pixels{{34, 20}: red, {64, 70}: green, {30, 70}: scene.Black, {70, 70}: scene.Black})

	st.tick(func() { shape.SetPoints(nil) })
	st.shows(pixels{{20, 20}: scene.Black, {80, 70}: scene.Black})
}

func TestShapesThatChangeInEachFrameAllocateNothing(t *testing.T) {
	s := scene.New()
	cone := scene.NewPolygon(nil)
	s.World.AddShape(cone, red)
	var points []vec2
	withRenderer(t, s, func(frame func(), _ *gl.Target) {
		sweep := func() {
			for step := range 12 {
				s.BeginTick()
				points = scene.AppendArc(append(points[:0], vec2{}), vec2{}, 50, 0, float32(step)/2)
				cone.SetPoints(points)
				s.DrawOutline(points, green)
				s.DrawCircle(vec2{}, float32(step), green)
				s.EndTick(0.01)
				frame()
			}
		}
		for range 12 {
			sweep()
		}
		if allocations := allocs.Of(sweep); allocations > 0 {
			t.Errorf("%v allocations", allocations)
		}
	})
}

func TestDebugShapesLieOverTheWorldForOneTick(t *testing.T) {
	st := newStage(t)
	st.AddLayer(99).AddRect(vec2{-99, -99}, vec2{400, 400}, blue)
	st.Screen.AddRect(vec2{90, 0}, vec2{10, 100}, magenta)
	st.Camera2D = scene.Camera2D{Zoom: 4, Scroll: vec2{-50, -50}} // (0, 0) is in the middle
	st.World.Offset = vec2{0.125, 0.125}                          // and then in that of a pixel
	for _, y := range []float32{-10, 10} {
		st.tick(func() {
			st.DrawLine2D(vec2{-20, y}, vec2{20, y}, red)
			st.DrawRect(vec2{-2, -2}, vec2{2, 2}, green)
			st.DrawCircle(vec2{}, 5, scene.White)
		})
	}
	picture := st.PictureAt(0.5)
	st.want(picture, pixels{
		{20, 90}: red, {20, 89}: blue, {20, 91}: blue, {20, 10}: blue, {95, 90}: magenta,
		{42, 42}: green, {58, 42}: green, {58, 58}: green, {42, 58}: green, {50, 42}: green, {50, 50}: blue,
		{68, 50}: blue, {72, 50}: blue,
	})
	if got := picture.NRGBAAt(70, 50); got.R < 220 {
		t.Errorf("the circle is %v", got)
	}
	st.tick(func() {})
	st.shows(pixels{{20, 90}: blue, {50, 42}: blue, {70, 50}: blue})
}

func TestDebugShapesOfAFrameLastForThatFrame(t *testing.T) {
	draw := func() {}
	st := newStageWith(t, engine.Game{Frame: func(*engine.Tick) error {
		draw()
		return nil
	}})
	draw = func() { st.DrawLine2D(vec2{0, 10.5}, vec2{99, 10.5}, red) }
	st.tick(func() {})
	st.shows(pixels{{50, 10}: red})
	draw = func() {}
	st.tick(func() {})
	st.shows(pixels{{50, 10}: scene.Black})
}
