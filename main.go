// Takt is the engine's demo. This file needs no other beside it: copy it into a module that requires
// Takt, and make it your own.
package main

import (
	"flag"
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// beforeDemo lets another file of this package go first. A copy of this one can drop it.
var beforeDemo = func() {}

func main() {
	beforeDemo()

	first := demo.Scene{
		Name: "clockwork",
		Keys: "Drag or arrows: look    Wheel: zoom    T: 10 ticks a second    B: blending",
		New:  clockwork,
	}
	tour := demo.NewTour(flag.CommandLine, first)
	engine.Main(engine.Game{Start: tour.Start, Config: engine.Config{Summary: true}})
}

// clockwork is the first scene. It is a whole game: pass it to engine.Main, and edit away.
func clockwork(int) engine.Game {
	s := scene.New()
	s.Environment = demo.Workshop()
	s.Backdrop.Environment = true
	s.Bloom = 0.3
	s.Camera = scene.Camera{
		Pivot:    mgl32.Vec3{0, -0.25, 0},
		Yaw:      0.3,
		Pitch:    0.08,
		Distance: 12.5,
		FOV:      mgl32.DegToRad(40),
	}
	s.Sun = scene.Sun{ // with no Shadows, which would hardly show on polished metal
		Direction: mgl32.Vec3{0.33, -0.5, -0.8},
		Color:     scene.RGB(0xfff0dc),
		Intensity: 0.8,
	}

	works := demo.AddClockwork(s)
	status := s.Screen.AddText("", scene.TextStyle{Shadow: true})
	status.At(mgl32.Vec2{16, 12})

	update := func(t *engine.Tick) error {
		endOfTick := t.Time + float64(t.Dt)
		works.Set(endOfTick)
		return nil
	}
	frame := func(t *engine.Tick) error {
		if err := tinker(t, status); err != nil {
			return err
		}
		return engine.Orbit(t)
	}
	return engine.Game{Scene: s, Update: update, Frame: frame}
}

// The tick rates that T switches between.
const (
	slowTickRate  = 10
	usualTickRate = 60
)

// tinker shows what the loop does. At 10 ticks a second motion is still smooth, until blending is off.
func tinker(t *engine.Tick, status scene.Text) error {
	if !t.Input.Pressed(input.KeyT, input.KeyB) {
		return nil
	}

	style := t.Loop.Style()
	rate := float64(time.Second) / float64(t.Loop.TickLength())
	switch {
	case t.Input.Pressed(input.KeyB):
		style.Blend = !style.Blend
	case math.Round(rate) > slowTickRate:
		rate = slowTickRate
	default:
		rate = usualTickRate
	}

	blending := "off"
	if style.Blend {
		blending = "on"
	}
	status.SetText(fmt.Sprintf("%.0f ticks a second, blending %s", rate, blending))

	t.Loop.SetStyle(style)
	return t.Loop.SetTickRate(rate)
}
