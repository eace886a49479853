// This films the demo's clockwork, and writes each frame to standard output as a PNG picture.
// Pipe that into ffmpeg -framerate 25 -i - film.mp4.
package main

import (
	"image/png"
	"io"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

const (
	framesASecond = 25
	lap           = 4 // the seconds after which the camera and the pendulum are back where they began
)

func main() { engine.Main(filmed(clockwork(), os.Stdout)) }

// filmed gives a game one tick a frame, so that its film is even however long a frame takes to draw.
func filmed(game engine.Game, film io.Writer) engine.Game {
	game.Config.Loop = loop.Config{Style: loop.Simple, TickRate: framesASecond}
	game.Stages = append(game.Stages, &render.Stage{
		At:   render.AfterPasses,
		Draw: func(view render.View) error { return png.Encode(film, view.Target.Read()) },
	})
	return game
}

func clockwork() engine.Game {
	s := scene.New()
	s.Environment = demo.Workshop()
	s.Backdrop.Environment = true
	s.Bloom = 0.3
	s.Camera = scene.Camera{Pivot: mgl32.Vec3{0, 0.1, 0}, Distance: 11.3, FOV: mgl32.DegToRad(40)}
	s.Sun = scene.Sun{Direction: mgl32.Vec3{0.33, -0.5, -0.8}, Color: scene.RGB(0xfff0dc), Intensity: 0.8}
	works := demo.AddClockwork(s)

	update := func(t *engine.Tick) error {
		works.Set(t.Time)
		sin, cos := math.Sincos(2 * math.Pi * t.Time / lap)
		s.Camera.Yaw = float32(0.15 + 0.2*cos)
		s.Camera.Pitch = float32(0.04 + 0.05*sin)
		return nil
	}
	return engine.Game{Scene: s, Update: update, Config: engine.Config{
		Window: window.Config{Title: "Film", Width: 720, Height: 450, Samples: 4, Hidden: true, NoVSync: true},
		Frames: lap * framesASecond,
	}}
}
