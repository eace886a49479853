// Hello draws with OpenGL.
package main

import (
	"log"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/window"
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

	for !w.ShouldClose() {
		w.Poll()
		gl.Clear(0.1, 0.2, 0.3)
		w.Swap(1)
	}
	return nil
}
