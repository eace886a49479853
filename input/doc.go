// Package input holds keys, mouse and gamepads as one tick sees them.
//
//	var jump = input.Action{input.KeySpace, input.PadA}
//
//	func update(t *engine.Tick) error {
//		x += 100 * t.Dt * t.Input.Axis(input.Horizontal)
//		if t.Input.Pressed(jump...) {
//			rise = 300
//		}
//		return nil
//	}
//
// Everything that can be pushed is a [Button], so any of it can be bound to an [Action] or an
// [Axis]. A [State] gathers each [Event] until it is cleared after a tick: every press, release and
// movement reaches exactly one tick, whether a frame runs none or five.
package input
