package scene

import "github.com/go-gl/mathgl/mgl32"

// This file is about where things are drawn, which is between where the last two ticks left them.

// setBlend says how far through its last tick the scene is shown, with those that its views see.
func (s *Scene) setBlend(blend float32) {
	for v := range s.allViews {
		v.seen.takeBackPositions()
		v.seen.clock.back = 1 - blend
		v.seen.clock.instants++
		if blend < 1 {
			for l := range v.seen.allLayers {
				l.settle()
			}
		}
	}
	for v := range s.allViews {
		v.eyes().follow()
	}
}

// follow moves the cameras that follow something to where that is drawn.
func (v *View) follow() {
	back := v.host.clock.back
	if flat := &v.Camera2D; flat.Follow.Alive() {
		moved := v.ticked.camera2D.Offset.Sub(v.before.camera2D.Offset)
		offset := flat.Offset.Sub(moved.Mul(back))
		layer := flat.Follow.layer
		point := flat.Follow.DrawnPosition().Add(layer.placeAt(asDrawn).Offset)
		flat.center(point.Add(offset), layer, v.size())
	}
	if camera := &v.Camera; camera.Follow.Alive() {
		moved := v.ticked.camera.Offset.Sub(v.before.camera.Offset)
		offset := camera.Offset.Sub(moved.Mul(back))
		camera.Pivot = camera.Follow.DrawnPosition().Add(offset)
		if camera.Parent.Alive() {
			camera.Pivot = camera.Parent.world(asDrawn).Inv().Mul4x1(camera.Pivot.Vec4(1)).Vec3()
		}
	}
}

// DrawnPosition returns where the player sees the sprite's origin: in Game.Frame, where the last
// frame drew it. Within a tick it is [Sprite.WorldPosition].
func (s Sprite) DrawnPosition() mgl32.Vec2 {
	now := s.Position()
	before := s.layer.data.Positions.Before.Values[s.slot]
	return s.inLayer(s.layer.between(before, now, asDrawn), asDrawn)
}

// DrawnPosition returns where in the world the player sees the node: in Game.Frame, where the last
// frame drew it. Within a tick it is [Node.WorldPosition].
func (n Node) DrawnPosition() mgl32.Vec3 { return n.world(asDrawn).Col(3).Vec3() }

// jump is how a change outside a tick shows at once: each number that it changes was always so.
// The others go on gliding.
func jump(before, now, to []float32) {
	for i, value := range to {
		if value != now[i] {
			before[i] = value
		}
	}
}
