// Step 2 again: the same triangle, on Takt's window and gl.
package main

import (
	"log"

	"github.com/takt-engine/takt/examples/tutorial/triangle"
	"github.com/takt-engine/takt/window"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	w, err := window.Open(window.Config{Title: "A triangle", Width: 480, Height: 300})
	if err != nil {
		return err
	}
	defer w.Close()
	shape, err := triangle.New()
	if err != nil {
		return err
	}
	defer shape.Delete()

	for !w.ShouldClose() {
		w.Poll()
		shape.Draw(w.Pixels(), 0, 0)
		w.Swap(1)
	}
	return nil
}
