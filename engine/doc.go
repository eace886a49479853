// Package engine wires a window, a loop and a renderer together, and runs a game on them.
//
//	func main() {
//		s := scene.New()
//		cube := s.Add(scene.Cube())
//		engine.Main(engine.Game{Scene: s, Update: func(t *engine.Tick) error {
//			cube.Rotate(mgl32.Vec3{0, 1, 0}, t.Dt)
//			return nil
//		}})
//	}
//
// That program is lit, interpolated and paced, and has every flag in docs/flags.md. In any game,
// F3 shows the frame timing and F11 fills the screen: see [Shortcuts]. docs/games.md has the keys of a replay.
package engine
