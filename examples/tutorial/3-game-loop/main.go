// Step 3: a game loop, whose speed depends on the machine.
package main

import (
	"log"
	"math"

	"github.com/takt-engine/takt/examples/tutorial/triangle"
	"github.com/takt-engine/takt/window"
)

const swing = 0.7 // how far the triangle goes to each side

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "A game loop", Width: 480, Height: 300, NoVSync: true})
	if err != nil {
		return err
	}
	defer w.Close()
	shape, err := triangle.New()
	if err != nil {
		return err
	}
	defer shape.Delete()

	angle := 0.0
	for !w.ShouldClose() {
		// Input.
		w.Poll()

		// Update: once a frame, however long a frame takes.
		angle += 0.005

		// Render.
		x := swing * math.Sin(angle)
		shape.Draw(w.Pixels(), float32(x), 0)
		w.Swap(1)
	}
	return nil
}
