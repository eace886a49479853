package render_test

import (
	"bytes"
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
	"github.com/takt-engine/takt/window"
)

var (
	leftHalf  = scene.Area{Width: 0.5, Height: 1}
	rightHalf = scene.Area{Left: 0.5, Width: 0.5, Height: 1}
	yellow    = scene.RGB(0xffff00)
)

// addBlock adds an unlit cube, which the stage's camera shows 10 pixels wide.
func addBlock(s *scene.Scene, color scene.Color, at vec3) scene.Node {
	return s.Add(scene.Cube()).SetMaterial(&scene.Material{Color: color, Unlit: true}).SetPosition(at)
}

func TestEachViewShowsAndPicksThroughItsOwnCamera(t *testing.T) {
	st := newStage(t)
	near := addBlock(st.Scene, red, vec3{0, 2, 0})
	far := addBlock(st.Scene, green, vec3{50, -2, 0})
	st.Area = leftHalf
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	right.Camera.Pivot = vec3{50, 0, 0}
	right.Background = blue

	st.shows(pixels{{25, 30}: red, {75, 70}: green, {49, 0}: scene.Black, {50, 0}: blue, {75, 30}: blue})
	if hit, ok := st.Pick(vec2{25, 30}); !ok || hit.Node != near {
		t.Error("the left view does not pick its block")
	}
	if hit, ok := right.Pick(vec2{75, 70}); !ok || hit.Node != far {
		t.Error("the right view does not pick its block")
	}
	far.SetScale(vec3{40, 1, 1})
	if _, ok := right.Pick(vec2{25, 70}); ok {
		t.Error("a view picks outside its area")
	}
	if at, _ := right.Project(far.Position()); at.Sub(vec2{75, 70}).Len() > 1e-3 {
		t.Errorf("the far block is said to be at %v", at)
	}

	right.Hidden = true
	if _, ok := right.Pick(vec2{75, 70}); ok {
		t.Error("a hidden view picks")
	}
	right.Hidden = false
	st.RemoveView(right)
	st.shows(pixels{{25, 30}: red, {75, 70}: scene.Black})
}

func TestViewsKeepWithinTheBlackBars(t *testing.T) {
	st := newStage(t)
	st.Size = vec2{40, 20}
	st.Background = red
	corner := st.AddView(st.Scene)
	corner.Area = scene.Area{Left: 0.5, Top: 0.5, Width: 0.5, Height: 0.5}
	corner.Background = green
	st.shows(pixels{{75, 24}: scene.Black, {75, 49}: red, {50, 50}: green, {99, 74}: green, {75, 75}: scene.Black})
	corner.Area.Top = 0.8 // it slides out
	st.shows(pixels{{75, 64}: red, {75, 65}: green, {75, 75}: scene.Black})
}

func TestAViewsCameraGlidesAndAFollowerKeepsToItsView(t *testing.T) {
	st := newStage(t)
	block := addBlock(st.Scene, red, vec3{})
	st.Hidden = true
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	st.Screen.AddRect(vec2{}, vec2{4, 4}, green).FollowIn(right, block, vec3{0, 3, 0})

	st.tick(func() { right.Camera.Pivot = vec3{2, 0, 0} })
	st.want(st.PictureAt(0.5), pixels{{61, 50}: red, {69, 50}: red, {72, 50}: scene.Black, {66, 21}: green})
	st.tick(func() { right.Camera.Pivot = vec3{5, 0, 0} })
	st.shows(pixels{{26, 21}: scene.Black})
}

func TestAViewThatWasHiddenCatchesUpWithWhatMoved(t *testing.T) {
	st := newStage(t)
	block := addBlock(st.Scene, red, vec3{99, 0, 0})
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	st.shows(pixels{{75, 50}: scene.Black})

	right.Hidden = true
	st.tick(func() { block.Teleport(vec3{}) })
	st.Picture()
	st.tick(func() {})
	st.tick(func() {})
	st.Picture()
	right.Hidden = false
	st.shows(pixels{{75, 50}: red})
}

func TestATranslucentViewIsDrawnOverTheOnesBefore(t *testing.T) {
	st := newStage(t)
	st.Background = red
	other := scene.New()
	other.Camera = st.Camera
	addBlock(other, green, vec3{})
	addBlock(st.Scene, yellow, vec3{0, 0, 5}).SetScale(vec3{3, 3, 1}) // nearer, but of the view before
	over := st.AddView(other)

	over.Background = scene.Color{}
	st.shows(pixels{{50, 50}: green, {40, 50}: yellow, {5, 5}: red})
	over.Background = scene.Color{B: 255, A: 51}
	st.shows(pixels{{50, 50}: green, {5, 5}: {R: 204, B: 51}})
}

func TestAnotherSceneTicksWithTheOneThatShowsIt(t *testing.T) {
	st := newStage(t)
	other := scene.New()
	other.Background = scene.Black
	other.Screen.AddRect(vec2{}, vec2{100, 100}, blue)
	sprite := other.World.AddRect(vec2{}, vec2{10, 10}, red)
	st.AddView(other)
	st.tick(func() { sprite.SetPosition(vec2{80, 0}) })
	st.want(st.PictureAt(0.5), pixels{{45, 5}: red, {85, 5}: scene.Black})
}

func TestTagsChooseWhatAViewShowsAndPicks(t *testing.T) {
	const marker scene.Tags = 1 << 3
	st := newStage(t)
	body := addBlock(st.Scene, red, vec3{})
	addBlock(st.Scene, green, vec3{0, 0, 2}).SetTags(marker)
	st.World.AddRect(vec2{}, vec2{10, 10}, yellow)
	dots := st.AddLayer(1)
	dots.Tags = marker
	dots.AddRect(vec2{0, 90}, vec2{10, 10}, blue)
	st.Area = leftHalf
	st.Omit = marker
	right := st.AddView(st.Scene)
	right.Area = rightHalf

	st.shows(pixels{{25, 50}: red, {5, 5}: yellow, {5, 95}: scene.Black})
	st.shows(pixels{{75, 50}: green, {55, 5}: yellow, {55, 95}: blue})
	if hit, _ := st.Pick(vec2{25, 50}); hit.Node != body {
		t.Error("the view picks what it leaves out")
	}
	right.Only = marker
	st.Omit = 0
	st.shows(pixels{{25, 50}: green, {55, 5}: scene.Black, {55, 95}: blue})
}

func TestATileMapIsFilledForEachView(t *testing.T) {
	st := newStage(t)
	const side = 2000
	level := tiles.New(st.AddLayer(-1), []*scene.Image{picture(1, red), picture(1, green)}, side, side)
	level.Set(image.Pt(1, 1), 1)
	level.Set(image.Pt(side-2, side-2), 2)
	st.Area = leftHalf
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	st.Camera2D.Zoom = 10
	right.Camera2D.Zoom = 10
	st.CenterOn(level.Center(image.Pt(1, 1)))
	right.CenterOn(level.Center(image.Pt(side-2, side-2)))

	st.shows(pixels{{25, 50}: red, {31, 50}: scene.Black, {75, 50}: green, {81, 50}: scene.Black})
	if got := level.Cell(right.ToWorld(vec2{75, 50})); got != image.Pt(side-2, side-2) {
		t.Errorf("the cursor is over %v", got)
	}
	level.Set(image.Pt(side-1, side-2), 1)
	st.shows(pixels{{81, 50}: red})
	right.Hidden = true
	st.shows(pixels{{25, 50}: red, {75, 50}: scene.Black})
}

func TestTextStaysAsItWasWhenAnotherViewZoomsIn(t *testing.T) {
	st := newStage(t)
	st.World.AddText("Hill 17", scene.TextStyle{Size: 12})
	upperHalf := func() []byte { return st.Picture().Pix[:4*100*50] }
	before := upperHalf()
	scope := st.AddView(st.Scene)
	scope.Area = scene.Area{Top: 0.5, Width: 1, Height: 0.5}
	scope.Camera2D.Zoom = 16
	if !bytes.Equal(upperHalf(), before) {
		t.Error("it has changed")
	}
}

func TestEachViewHasShadowsAroundWhatItLooksAt(t *testing.T) {
	st := newStage(t)
	st.Sun = scene.Sun{Direction: vec3{0, -1, -1}, Intensity: 1, Shadows: true, ShadowRange: 8, ShadowSize: 256}
	for _, x := range []float32{0, 100} {
		st.Add(scene.Cube()).SetPosition(vec3{x, 0, -1}).SetScale(vec3{20, 20, 1})
		st.Add(scene.Cube()).SetPosition(vec3{x, 2, 1.5})
	}
	st.Add(scene.Cube()).SetPosition(vec3{101.5, 2, 1.5})
	st.Area = leftHalf
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	right.Camera.Pivot = vec3{100, 0, 0}

	got := st.Picture()
	st.want(got, pixels{{25, 50}: scene.Black, {75, 50}: scene.Black, {90, 50}: scene.Black})
	if got.NRGBAAt(40, 50).R < 100 || got.NRGBAAt(75, 80).R < 100 {
		t.Error("the walls are not lit")
	}
}

// addMirror stands a mirror of 8 by 8 at the origin, facing the camera.
func addMirror(st *stage) *scene.View {
	canvas := st.NewCanvas(scene.CanvasConfig{Width: 128, Height: 128})
	glass := st.Add(scene.Plane()).SetScale(vec3{8, 1, 8}).Rotate(vec3{1, 0, 0}, mgl32.DegToRad(90))
	glass.SetMaterial(&scene.Material{Unlit: true, ColorMap: scene.Map{Image: canvas.Image}})
	mirror := st.AddView(st.Scene)
	mirror.Canvas = canvas
	mirror.Mirror = glass
	mirror.Background = blue
	return mirror
}

func TestAMirrorShowsThingsAsFarBehindItAsTheyAreBefore(t *testing.T) {
	st := newStage(t)
	st.Camera = scene.Camera{Distance: 10, FOV: mgl32.DegToRad(90)}
	mirror := addMirror(st)
	block := addBlock(st.Scene, red, vec3{3, 1.5, 5})
	addBlock(st.Scene, green, vec3{-2, 0, -2}) // behind the glass

	// The block is 5 from the eye and its image 15, where a unit is 10 and 3.3 pixels.
	st.shows(pixels{{80, 35}: red, {60, 45}: red, {40, 45}: blue, {60, 55}: blue})
	st.shows(pixels{{42, 50}: blue, {25, 50}: scene.Black})
	// The line to that image meets the glass at (2, 1), which is this point of the canvas.
	if hit, ok := mirror.Pick(vec2{96, 48}); !ok || hit.Node != block {
		t.Error("the mirror does not pick what it shows")
	}

	st.Camera.Yaw = mgl32.DegToRad(180)
	st.shows(pixels{{50, 65}: scene.Black})
}

func TestAMirrorLightsAndCullsFacesAsTheCameraWould(t *testing.T) {
	flat, err := scene.NewMesh(scene.Geometry{Positions: []vec3{{-9, -9, 0}, {0, 9, 0}, {9, -9, 0}}})
	if err != nil {
		t.Fatal(err)
	}
	st := newStage(t)
	st.Sun = scene.Sun{Direction: vec3{0, 0, 1}, Intensity: 0.5}
	addMirror(st)
	// It has its back to the camera, and its lit front to the mirror.
	st.Add(flat).SetPosition(vec3{0, 0, 3}).SetMaterial(&scene.Material{Roughness: 1})
	st.shows(pixels{{50, 50}: grey(0.5)})
}

func TestLargePixelsBelongToTheWorldAndTheCameraGlidesOverThem(t *testing.T) {
	st := newStageWith(t, engine.Game{Config: engine.Config{Window: window.Config{Width: 120, Height: 120}}})
	st.Size = vec2{30, 30}
	st.PixelSize = 1
	st.World.AddRect(vec2{10.3, 10}, vec2{2, 2}, red)
	st.World.AddCircle(vec2{20, 20}, 6, green)
	sky := st.AddLayer(-1)
	sky.Parallax = vec2{}
	sky.AddRect(vec2{2, 2}, vec2{1, 1}, blue)
	st.Screen.AddRect(vec2{0.25, 0}, vec2{0.25, 1}, yellow)

	still := st.Picture()
	st.want(still, pixels{{39, 41}: scene.Black, {40, 41}: red, {47, 41}: red, {48, 41}: scene.Black})
	for y := 52; y < 108; y++ {
		for x := 52; x < 108; x++ {
			if still.NRGBAAt(x, y) != still.NRGBAAt(x/4*4, y/4*4) {
				t.Fatalf("the circle has detail within a large pixel, at %d,%d", x, y)
			}
		}
	}

	st.Camera2D.Scroll = vec2{0.25, 0}
	moved := st.Picture()
	st.want(moved, pixels{{38, 41}: scene.Black, {39, 41}: red, {46, 41}: red, {47, 41}: scene.Black})
	st.want(moved, pixels{{7, 9}: scene.Black, {8, 9}: blue, {11, 9}: blue})
	st.want(moved, pixels{{0, 1}: scene.Black, {1, 1}: yellow, {2, 1}: scene.Black})
}

func TestMisuseOfViewsPanicsWithTheRule(t *testing.T) {
	s := scene.New()
	one := s.AddView(s)
	other := s.AddView(s)
	one.Through = other
	other.Through = one
	foreign := scene.New().Screen.AddText("", scene.TextStyle{})
	for rule, misuse := range map[string]func(){
		"that the view sees": func() { foreign.Follow(s.Add(nil), vec3{}) },
		"needs a scene":      func() { s.AddView(nil) },
		"set Hidden":         func() { s.RemoveView(&s.View) },
		"in a circle":        func() { one.Ray(vec2{}) },
		"made by":            func() { (&scene.View{}).Contains(vec2{}) },
		"two sides":          func() { s.NewCanvas(scene.CanvasConfig{Width: 5}) },
		"are on the GPU":     func() { s.NewCanvas(scene.CanvasConfig{}).Pixels() },
		"scene draws":        func() { foreign.FollowIn(one, scene.Node{}, vec3{}) },
	} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, rule) {
					t.Errorf("got %q, want %q", message, rule)
				}
			}()
			misuse()
		}()
	}
}
