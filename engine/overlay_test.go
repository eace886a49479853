package engine_test

import (
	"image"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// tallestBar returns the tallest upright line of a colour, one pixel wide.
func tallestBar(picture *image.NRGBA, color scene.Color) (tallest image.Rectangle) {
	for x := range picture.Rect.Dx() {
		top := 0
		for y := range picture.Rect.Dy() {
			if scene.Color(picture.NRGBAAt(x, y)) != color {
				top = y + 1
			} else if y+1-top > tallest.Dy() {
				tallest = image.Rect(x, top, x+1, y+1)
			}
		}
	}
	return tallest
}

func TestTheOverlayStacksEachPhaseAsItsShareOfTheBudget(t *testing.T) {
	const (
		budget     = 20 * time.Millisecond
		updateCost = budget / 2
		renderCost = budget * 3 / 8
	)
	clock := &simulate.Clock{}
	folder := t.TempDir()
	config := engine.Config{
		Frames:     10,
		Overlay:    true,
		Screenshot: filepath.Join(folder, "overlay.png"),
		Window:     window.Config{Width: 400, Height: 200, NoVSync: true},
		Loop:       loop.Config{Style: loop.Simple, FrameCap: 1 / budget.Seconds(), Clock: clock},
	}
	// Only one frame takes any time, so the tallest bars are its own.
	slow := false
	mustRun(t, engine.Game{
		Config: config,
		Update: func(t *engine.Tick) error {
			slow = t.Count == 5
			if slow {
				clock.Time += updateCost
			}
			return nil
		},
		Draw: func(render.View) error {
			if slow {
				clock.Time += renderCost
			}
			return nil
		},
	})
	screenshot, err := scene.LoadImage(os.DirFS(folder), "overlay.png")
	if err != nil {
		t.Fatal(err)
	}
	picture := screenshot.Pixels()

	updateBar := tallestBar(picture, scene.RGB(0x4fb0f0))
	renderBar := tallestBar(picture, scene.RGB(0x5fd38a))
	if updateBar.Empty() || renderBar.Max.Y != updateBar.Min.Y {
		t.Fatalf("the render bar at %v does not stand on the update bar at %v", renderBar, updateBar)
	}

	// Input takes no time, so the update bar stands on the graph's floor. The budget line is the
	// first pale pixel above it: neither bar has much red.
	floor := updateBar.Max.Y
	line := floor - 1
	for line > 0 && picture.NRGBAAt(updateBar.Min.X, line).R < 160 {
		line--
	}
	perPixel := budget / time.Duration(floor-line)

	updateShown := time.Duration(updateBar.Dy()) * perPixel
	if (updateShown - updateCost).Abs() > perPixel {
		t.Errorf("the update bar shows %v, want %v", updateShown, updateCost)
	}
	renderShown := time.Duration(renderBar.Dy()) * perPixel
	if (renderShown - renderCost).Abs() > perPixel {
		t.Errorf("the render bar shows %v, want %v", renderShown, renderCost)
	}
}

// copiesOf counts the places where a picture looks as it does in one area, that area included.
func copiesOf(picture *image.NRGBA, area image.Rectangle) (count int) {
	alike := func(corner image.Point) bool {
		for y := range area.Dy() {
			for x := range area.Dx() {
				original := int(picture.NRGBAAt(area.Min.X+x, area.Min.Y+y).G)
				other := int(picture.NRGBAAt(corner.X+x, corner.Y+y).G)
				if max(original-other, other-original) > 32 { // the backgrounds differ a little
					return false
				}
			}
		}
		return true
	}
	for y := range picture.Rect.Dy() - area.Dy() + 1 {
		for x := range picture.Rect.Dx() - area.Dx() + 1 {
			if alike(image.Pt(x, y)) {
				count++
			}
		}
	}
	return count
}

func TestTheOverlayTellsTheRateTheMedianAndTheWorstFrame(t *testing.T) {
	// Any three frames in a row take a tenth of a second.
	costs := []time.Duration{10 * time.Millisecond, 70 * time.Millisecond, 20 * time.Millisecond}
	const want = "30.0 fps    median 20.0 ms    worst 70.0 ms"

	// The game writes the same line below the overlay, so that the picture can be searched for it.
	s := scene.New()
	s.Background = scene.Black
	const top = 200
	size := s.Screen.AddText(want, scene.TextStyle{Size: 13}).At(mgl32.Vec2{0, top}).Size()
	line := image.Rect(0, top, int(size[0]), top+int(size[1]))

	clock := &simulate.Clock{}
	folder := t.TempDir()
	mustRun(t, engine.Game{
		Scene: s,
		Config: engine.Config{
			Frames:     170, // enough to fill the graph, whose frames the figures are of
			Overlay:    true,
			Screenshot: filepath.Join(folder, "overlay.png"),
			Window:     window.Config{Width: 340, Height: 220, NoVSync: true},
			Loop:       loop.Config{Style: loop.Simple, Clock: clock},
		},
		Update: func(t *engine.Tick) error {
			clock.Time += costs[t.Count%3]
			return nil
		},
	})
	screenshot, err := scene.LoadImage(os.DirFS(folder), "overlay.png")
	if err != nil {
		t.Fatal(err)
	}

	count := copiesOf(screenshot.Pixels(), line)
	if count != 2 {
		t.Errorf("%q is shown %d times, want once by the game and once by the overlay", want, count)
	}
}
