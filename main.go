// Takt is the engine's demo, and its tools for timing, viewing and starting games. Run takt -h.
package main

import (
	"flag"
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/tools"
)

func main() {
	tools.Dispatch(source) // exits if the command line names a tool

	tour := demo.NewTour(flag.CommandLine, demo.Scene{
		Name: "clockwork",
		Keys: "Drag or arrows: look    Wheel: zoom    T: 10 ticks a second    B: blending",
		New:  clockwork,
	})
	engine.Main(engine.Game{Start: tour.Start, Config: engine.Config{Summary: true}})
}

// clockwork is the first scene. It is a whole game: pass it to engine.Main, and edit away.
func clockwork(int) engine.Game {
	s := scene.New()
	s.Background, s.Sky, s.Ground = scene.Black, scene.RGB(0xb0b8c8), scene.RGB(0x40362f)
	s.Camera = scene.Camera{Pivot: mgl32.Vec3{0, -0.25, 0}, Yaw: 0.3, Pitch: 0.08, Distance: 12.5, FOV: mgl32.DegToRad(40)}
	s.Sun = scene.Sun{
		Direction: mgl32.Vec3{0.33, -0.5, -0.8}, Color: scene.RGB(0xfff0dc), Intensity: 1.2,
		Shadows: true, ShadowRange: 7.5, ShadowSize: 1024,
	}
	works := demo.AddClockwork(s)
	status := s.Screen.AddText("", scene.TextStyle{Shadow: true}).At(mgl32.Vec2{16, 12})

	return engine.Game{
		Scene: s,
		Update: func(t *engine.Tick) error {
			works.Set(t.Time + float64(t.Dt))
			return nil
		},
		Frame: func(t *engine.Tick) error {
			if err := tinker(t, status); err != nil {
				return err
			}
			return engine.Orbit(t)
		},
	}
}

// tinker shows what the loop does. At 10 ticks a second motion is still smooth, until blending is off.
func tinker(t *engine.Tick, status scene.Text) error {
	if !t.Input.Pressed(input.KeyT, input.KeyB) {
		return nil
	}
	style, rate := t.Loop.Style(), float64(time.Second)/float64(t.Loop.TickLength())
	switch {
	case t.Input.Pressed(input.KeyB):
		style.Blend = !style.Blend
	case rate > 10.5:
		rate = 10
	default:
		rate = 60
	}
	status.SetText(fmt.Sprintf("%.0f ticks a second, blending %s", rate, map[bool]string{true: "on", false: "off"}[style.Blend]))
	t.Loop.SetStyle(style)
	return t.Loop.SetTickRate(rate)
}
