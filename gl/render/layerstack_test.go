package render_test

import (
	"image"
	"math"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
	"github.com/takt-engine/takt/window"
)

func TestALayerIsClippedInItsViewWhileItsOffsetScrollsIt(t *testing.T) {
	for _, pixelSize := range []float32{0, 2} {
		st := newStage(t)
		st.Size = vec2{50, 50}
		st.PixelSize = pixelSize
		st.World.AddRect(corner, vec2{50, 50}, blue)
		list := st.AddLayer(1)
		list.AddRect(corner, vec2{50, 20}, red)
		list.AddRect(vec2{0, 20}, vec2{50, 90}, green)
		list.Clip = &scene.Rect{Low: vec2{5, 10}, High: vec2{30, 40}}
		st.shows(pixels{{10, 20}: red, {9, 20}: blue, {10, 19}: blue, {59, 79}: green, {60, 79}: blue, {59, 80}: blue})

		list.Offset = vec2{0, -20}
		st.shows(pixels{{10, 20}: green, {10, 19}: blue})
		*list.Clip = scene.Rect{}
		st.shows(pixels{{0, 0}: blue, {10, 20}: blue})
		*list.Clip = scene.Rect{Low: vec2{-1e30, 10}, High: vec2{float32(math.Inf(1)), 20}}
		st.shows(pixels{{0, 20}: green, {99, 39}: green, {99, 40}: blue})
	}
}

func TestALayersOffsetAndClipGlide(t *testing.T) {
	st := newStage(t)
	pane := st.AddScreenLayer(1)
	pane.AddRect(corner, vec2{100, 10}, red)
	pane.Clip = &scene.Rect{High: vec2{20, 100}}
	st.tick(func() {
		pane.Offset = vec2{0, 40}
		pane.Clip.High[0] = 60
	})
	st.want(st.PictureAt(0.5), pixels{{39, 20}: red, {40, 20}: scene.Black, {39, 19}: scene.Black})

	st.tick(func() {
		pane.Offset = vec2{0, 80}
		st.Cut()
	})
	st.want(st.PictureAt(0.5), pixels{{5, 80}: red})
	st.tick(func() { pane.Teleport(vec2{0, 10}) })
	st.want(st.PictureAt(0.5), pixels{{5, 10}: red})
}

func TestALayersColorTintsAndFadesAllInIt(t *testing.T) {
	st := newStage(t)
	st.Background = blue
	st.World.AddRect(corner, vec2{100, 100}, scene.White)
	st.World.Color = red.WithAlpha(0.5)
	st.shows(pixels{middle: scene.RGB(0x80007f)})
	st.World.Color.A = 0
	st.shows(pixels{middle: blue})
}

func TestAFixedLayerIgnoresTheCameraAndKeepsItsOrder(t *testing.T) {
	st := newStage(t)
	sky := st.AddLayer(-1)
	sky.Fixed = true
	sky.AddRect(vec2{10, 10}, vec2{50, 50}, blue)
	st.World.AddCircle(vec2{350, 50}, 2, red)
	st.Camera2D = scene.Camera2D{Scroll: vec2{300, 0}, Zoom: 3, Rotation: 1}
	st.shows(pixels{{10, 10}: blue, {9, 10}: scene.Black, {59, 59}: blue, {60, 59}: scene.Black, middle: red})
}

func TestLayersOfTheScreenLieAboveAndBelowIt(t *testing.T) {
	st := newStage(t)
	st.AddScreenLayer(1).AddRect(corner, vec2{10, 100}, red)
	st.Screen.AddRect(corner, vec2{20, 100}, green)
	st.AddScreenLayer(-1).AddRect(corner, vec2{30, 100}, blue)
	st.AddLayer(5).AddRect(vec2{-500, -500}, vec2{1000, 1000}, magenta)
	st.Camera2D.Scroll = vec2{40, 0}
	st.shows(pixels{{5, 50}: red, {15, 50}: green, {25, 50}: blue, {35, 50}: magenta})

	inset := st.AddView(st.Scene)
	inset.Area = scene.Area{Left: 0.5, Width: 0.5, Height: 1}
	st.shows(pixels{{5, 50}: red, {55, 50}: magenta})
}

func TestATileMapHasNoSeamOrPinhole(t *testing.T) {
	// The tile lies among clear ones.
	sheet := patterned(48, 48, func(x, y int) scene.Color {
		if x/16 == 1 && y/16 == 1 {
			return green
		}
		return scene.Color{}
	})
	whole := patterned(16, 16, func(int, int) scene.Color { return green })
	part := sheet.Sheet(16, 16)[4]
	cameras := []scene.Camera2D{{Rotation: 0.8}, {Zoom: 3.3, Rotation: 1}, {Zoom: 0.71, Rotation: 2}, {Zoom: 0.3}}
	for _, samples := range []int{0, 4} {
		for _, tile := range []*scene.Image{whole, part, part.WithFilter(scene.Nearest)} {
			config := engine.Config{Window: window.Config{Width: 200, Height: 200, Samples: samples}}
			st := newStageWith(t, engine.Game{Config: config})
			level := tiles.New(st.World, []*scene.Image{tile}, 300, 300)
			for i := range 300 * 300 {
				level.Set(image.Pt(i%300, i/300), 1)
			}
			for _, camera := range cameras {
				camera.Scroll = vec2{3000.37, 3500.61}
				st.Camera2D = camera
				got := st.Picture()
				for i := 1; i < len(got.Pix); i += 4 {
					if got.Pix[i] != 255 {
						t.Fatalf("%d samples, %+v: pixel %d is %v", samples, camera, i/4, got.Pix[i-1:i+2])
					}
				}
			}
		}
	}
}

func TestAZoomThatIsNoNumberOrChangesSignDrawsOn(t *testing.T) {
	st := newStage(t)
	st.World.AddText("Hi", scene.TextStyle{})
	st.World.AddRect(corner, vec2{50, 100}, red)
	for _, zoom := range []float32{float32(math.NaN()), float32(math.Inf(1)), 1e-30, 0.05, -1} {
		st.tick(func() { st.Camera2D.Zoom = zoom })
		st.PictureAt(0.5)
	}
	st.want(st.PictureAt(0.5), pixels{{75, 50}: red, {25, 50}: scene.Black})
}

func TestATickFindsALabelOverItsNodeThoughNothingHasBeenDrawn(t *testing.T) {
	st := newStage(t)
	panel := st.Screen.AddRect(vec2{20, 20}, vec2{1, 1}, red)
	tag := st.Screen.AddCircle(corner, 3, green).SetParent(panel)
	tag.Follow(st.Add(scene.Cube()).SetHidden(true).SetPosition(vec3{2, 0, 0}), vec3{})
	st.tick(func() {
		if !tag.Contains(vec2{70, 50}) {
			t.Errorf("it is at %v", tag.WorldPosition())
		}
	})
	st.shows(pixels{{70, 50}: green})
}
