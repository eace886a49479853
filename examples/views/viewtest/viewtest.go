// Package viewtest is what the tests of the examples of views share.
package viewtest

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// The size of a picture.
const (
	Width  = 480
	Height = 300
)

// Colours that no scenery has, for what a test adds.
var (
	Magenta = scene.RGB(0xc800c8)
	Cyan    = scene.RGB(0x00c8c8)
)

// Start starts a game in a window of the size of a picture.
func Start(t *testing.T, game engine.Game, samples int) *enginetest.Player {
	t.Helper()
	game.Config.Window.Width = Width
	game.Config.Window.Height = Height
	game.Config.Window.Samples = samples
	return enginetest.Start(t, game)
}

// Publish writes the game's picture to docs/views/NAME.png, if the test was run with -update.
func Publish(play *enginetest.Player, name string) {
	if enginetest.Updating() {
		play.Golden(filepath.Join("..", "..", "..", "docs", "views", name+".png"))
	}
}

// SkipUnlessUpdating skips a test that is only there to publish a picture.
func SkipUnlessUpdating(t *testing.T) {
	t.Helper()
	if !enginetest.Updating() {
		t.Skip("it only writes a picture, with -update")
	}
}

// Click clicks at a point of the window, in one tick.
func Click(play *enginetest.Player, at mgl32.Vec2) {
	play.MoveCursor(at)
	play.Tap(input.MouseLeft)
}

// AddBall adds a ball that shows its colour whatever the light.
func AddBall(s *scene.Scene, at mgl32.Vec3, size float32, color scene.Color) scene.Node {
	ball := s.Add(scene.Sphere()).SetPosition(at).SetScale(mgl32.Vec3{size, size, size}).SetColor(color)
	return ball.SetMaterial(&scene.Material{Unlit: true})
}

// At returns the colour of a pixel.
func At(picture *image.NRGBA, x, y int) scene.Color { return scene.Color(picture.NRGBAAt(x, y)) }

// Alike reports whether two colours differ by no more than rounding does.
func Alike(a, b scene.Color) bool {
	const tolerance = 3
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
	return near(a.R, b.R) && near(a.G, b.G) && near(a.B, b.B)
}

// Find returns the middle of the pixels of a colour within an area, and how many they are.
func Find(picture *image.NRGBA, area image.Rectangle, color scene.Color) (middle mgl32.Vec2, count int) {
	var sum mgl32.Vec2
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if Alike(At(picture, x, y), color) {
				sum = sum.Add(mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5})
				count++
			}
		}
	}
	return sum.Mul(1 / float32(max(count, 1))), count
}

// CheckFound fails the test unless the pixels of a colour within an area have their middle at a point.
func CheckFound(t *testing.T, picture *image.NRGBA, area image.Rectangle, color scene.Color, want mgl32.Vec2) {
	t.Helper()
	const slack = 1.5 // pixels
	got, count := Find(picture, area, color)
	if count == 0 || got.Sub(want).Len() > slack {
		t.Errorf("%d pixels of %v lie round %v, want some round %v", count, color, got, want)
	}
}

// CheckAbsent fails the test if a pixel within an area has a colour.
func CheckAbsent(t *testing.T, picture *image.NRGBA, area image.Rectangle, color scene.Color) {
	t.Helper()
	middle, count := Find(picture, area, color)
	if count > 0 {
		t.Errorf("%d pixels of %v lie round %v, want none", count, color, middle)
	}
}

// CheckWhiteHUD fails the test unless the white text in a corner is as it would be with no effects.
func CheckWhiteHUD(t *testing.T, play *enginetest.Player) {
	t.Helper()
	corner := image.Rect(0, 0, Width/3, Height/6)
	s := play.Scene()
	effects := s.Effects
	with := play.Picture()
	s.Effects = nil
	without := play.Picture()
	s.Effects = effects

	white := 0
	for y := range corner.Max.Y {
		for x := range corner.Max.X {
			if At(without, x, y) != scene.White {
				continue
			}
			white++
			if At(with, x, y) != scene.White {
				t.Fatalf("the effects turned the HUD's pixel %d, %d to %v", x, y, At(with, x, y))
			}
		}
	}
	const fewest = 50
	if white < fewest {
		t.Errorf("the HUD has only %d white pixels", white)
	}
}
