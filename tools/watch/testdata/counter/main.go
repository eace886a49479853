// This game counts presses of Space, and fails in a different way for each of some other keys.
package main

import (
	"fmt"
	"os"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

const step = 1

var score int

func main() {
	s := scene.New()
	s.Background = scene.RGB(0x205080)
	config := engine.Config{Window: window.Config{Title: "Counter", Width: 400, Height: 240}}
	engine.Main(engine.Game{Scene: s, Update: update, Frame: frame, Config: config})
}

func update(t *engine.Tick) error {
	switch {
	case t.Input.Pressed(input.KeySpace):
		score += step
		fmt.Println("counted in tick", t.Count)
	case t.Input.Pressed(input.KeyP):
		fmt.Println("panicking in tick", t.Count)
		panic("out of luck")
	case t.Input.Pressed(input.KeyG):
		go panic("out of sight")
		select {}
	case t.Input.Pressed(input.KeyX):
		os.Exit(1)
	case t.Input.Pressed(input.KeyH):
		fmt.Println("hanging in tick", t.Count)
		select {}
	case t.Input.Pressed(input.KeyQ):
		return engine.Quit
	}
	return nil
}

func frame(t *engine.Tick) error {
	if t.Input.Pressed(input.KeyS) {
		fmt.Println("score", score, "at tick", t.Count)
	}
	return nil
}
