// Package scene is what exists in a game, as plain data: sprites and text in layers, and meshes,
// models and lights on nodes. Views show it, in the window or on canvases.
//
//	func main() {
//		s := scene.New()
//		cube := s.Add(scene.Cube()).SetColor(scene.RGB(0xff8030))
//		s.Screen.AddText("Hello", scene.TextStyle{}).SetPosition(mgl32.Vec2{16, 16})
//		engine.Main(engine.Game{Scene: s, Update: func(t *engine.Tick) error {
//			cube.Rotate(mgl32.Vec3{0, 1, 0}, t.Dt)
//			return nil
//		}})
//	}
//
// 2D is in pixels with y down. 3D is right-handed with y up. Angles are in radians.
//
// A scene keeps its last two states, and is drawn between them: what a tick moves glides, and what
// is changed outside a tick, added, or teleported is just there.
//
// A [Sprite] or a [Node] is a handle, to be copied freely. Using one that has been removed panics.
// A scene belongs to one goroutine. Loaders need no window, and may run on any.
package scene
