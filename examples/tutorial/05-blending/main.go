// Hello draws with OpenGL.
package main

import (
	"image"
	"log"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/window"
)

const (
	tick  = time.Second / 10 // slow enough to see
	speed = 2                // radians a second
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "Hello", Width: 480, Height: 300})
	if err != nil {
		return err
	}
	defer w.Close()

	if _, err := gl.Init(); err != nil {
		return err
	}

	shape, err := newTriangle()
	if err != nil {
		return err
	}
	defer shape.delete()

	var angle, previous float32
	var owed time.Duration // time that has passed, and that no tick has spent yet
	last := time.Now()
	for !w.ShouldClose() {
		// Input.
		w.Poll()

		// Update.
		now := time.Now()
		owed += now.Sub(last)
		owed = min(owed, 4*tick)
		last = now
		for owed >= tick {
			previous = angle
			angle += speed * float32(tick.Seconds())
			owed -= tick
		}

		// Render.
		blend := float32(owed) / float32(tick)
		shown := previous + (angle-previous)*blend
		gl.Viewport(image.Rectangle{Max: w.Pixels()})
		gl.Clear(0.1, 0.2, 0.3)
		shape.draw(mgl32.Vec2{swing(angle), 0.45})
		shape.draw(mgl32.Vec2{swing(shown), -0.45})
		w.Swap(1)
	}
	return nil
}

// swing goes from side to side as the angle grows.
func swing(angle float32) float32 {
	return 0.7 * float32(math.Sin(float64(angle)))
}
