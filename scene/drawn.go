package scene

import "github.com/go-gl/mathgl/mgl32"

// This file is about where things are drawn, which is between where the last two ticks left them.

// SetBlend says how far through its last tick the scene is shown, and moves the cameras that follow
// something there. [Scene.Snapshot] calls it, and so does the engine for a frame that it does not draw.
func (s *Scene) SetBlend(blend float32) {
	s.back = 1 - blend
	if flat := &s.Camera2D; flat.Follow.Alive() {
		offset := flat.Offset.Sub(s.ticked.camera2D.Offset.Sub(s.before.camera2D.Offset).Mul(s.back))
		flat.center(flat.Follow.DrawnPosition().Add(offset), flat.Follow.layer.Parallax, s.View())
	}
	if camera := &s.Camera; camera.Follow.Alive() {
		offset := camera.Offset.Sub(s.ticked.camera.Offset.Sub(s.before.camera.Offset).Mul(s.back))
		camera.Pivot = camera.Follow.DrawnPosition().Add(offset)
		if camera.Parent.Alive() {
			camera.Pivot = camera.Parent.world(s.back).Inv().Mul4x1(camera.Pivot.Vec4(1)).Vec3()
		}
	}
}

// center scrolls a point of a layer to the middle of the view, along each axis on which that moves.
func (c *Camera2D) center(point, parallax, view mgl32.Vec2) {
	for axis, share := range parallax {
		if share != 0 {
			c.Scroll[axis] = (point[axis] - view[axis]/2) / share
		}
	}
}

// DrawnPosition returns where the player sees the sprite's origin: in Game.Frame, where the last
// frame drew it. Within a tick it is [Sprite.Position].
func (s Sprite) DrawnPosition() mgl32.Vec2 {
	now := s.Position()
	before := s.layer.data.Positions.Before.Values[s.slot]
	return now.Sub(now.Sub(before).Mul(s.layer.scene.back))
}

// DrawnPosition returns where in the world the player sees the node: in Game.Frame, where the last
// frame drew it. Within a tick it is [Node.WorldPosition].
func (n Node) DrawnPosition() mgl32.Vec3 {
	n.index()
	return n.world(*n.nodes.back).Col(3).Vec3()
}

// jump is how a change outside a tick shows at once: each number that it changes was always so.
// The others go on gliding.
func jump(before, now, to []float32) {
	for i, value := range to {
		if value != now[i] {
			before[i] = value
		}
	}
}
