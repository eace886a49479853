package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about where a sprite is, and how large.

// Position returns where the sprite's origin is.
func (s Sprite) Position() mgl32.Vec2 {
	slot := s.Index()
	return s.layer.data.Positions.Now.Values[slot]
}

// SetPosition moves the sprite's origin to a point.
func (s Sprite) SetPosition(position mgl32.Vec2) Sprite {
	slot := s.Index()
	l := s.layer
	s.changing(positionAttribute)
	now := l.data.Positions.Now.Edit(slot)
	if l.scene.clock.ticking {
		*now = position
		return s
	}
	jump(l.data.Positions.Before.Edit(slot)[:], now[:], position[:])
	*now = position
	l.keepLent(slot)
	l.disordered = l.disordered || l.SortByY
	return s
}

// Move moves the sprite by a step. Outside a tick that shows at once, and any glide goes on.
func (s Sprite) Move(step mgl32.Vec2) Sprite {
	to := s.Position().Add(step)
	if s.layer.scene.clock.ticking {
		return s.SetPosition(to)
	}
	before := s.layer.data.Positions.Before.Edit(int(s.slot))
	from := before.Add(step)
	s.SetPosition(to)
	*before = from
	return s
}

// Teleport is SetPosition for a jump: the sprite is never drawn on the way, nor turning to the
// rotation that this tick gives it. A further move in the same tick glides on from there.
func (s Sprite) Teleport(position mgl32.Vec2) Sprite {
	s.SetPosition(position)
	l := s.layer
	l.data.Positions.Snap(int(s.slot))
	if l.scene.clock.ticking {
		l.pool.Teleported = append(l.pool.Teleported, s.slot)
	}
	if l.audit != nil {
		l.audit.noteTeleport(s)
	}
	return s
}

func (s Sprite) shape() *tables.Shape {
	slot := s.Index()
	return &s.layer.data.Shapes.Now.Values[slot]
}

// Rotation returns how far the sprite is turned clockwise.
func (s Sprite) Rotation() float32 { return s.shape().Rotation }

// SetRotation turns the sprite clockwise about its origin. It is drawn turning the short way.
func (s Sprite) SetRotation(angle float32) Sprite {
	slot := s.Index()
	s.changing(rotationAttribute)
	shapes := &s.layer.data.Shapes
	now := shapes.Now.Edit(slot)
	if !s.layer.scene.clock.ticking && angle != now.Rotation {
		shapes.Before.Edit(slot).Rotation = angle
	}
	now.Rotation = angle
	return s
}

// Scale returns how much the sprite is stretched.
func (s Sprite) Scale() mgl32.Vec2 { return s.shape().Scale }

// SetScale stretches the sprite about its origin.
func (s Sprite) SetScale(scale mgl32.Vec2) Sprite {
	slot := s.Index()
	s.changing(scaleAttribute)
	shapes := &s.layer.data.Shapes
	now := shapes.Now.Edit(slot)
	if !s.layer.scene.clock.ticking {
		jump(shapes.Before.Edit(slot).Scale[:], now.Scale[:], scale[:])
	}
	now.Scale = scale
	return s
}

// Z returns what [Sprite.SetZ] has set.
func (s Sprite) Z() float32 { return s.shape().Z }

// SetZ draws the sprite over those of its layer that have a lower Z. It starts at 0.
func (s Sprite) SetZ(z float32) Sprite {
	slot := s.Index()
	s.changing(zAttribute)
	l := s.layer
	if l.data.Shapes.Now.Values[slot].Z != z {
		l.data.Shapes.Now.Edit(slot).Z = z
		l.usesZ = true
		l.disordered = true
	}
	return s
}

// Line returns the ends and the width of a sprite that [Sprite.SetLine] has placed.
func (s Sprite) Line() (from, to mgl32.Vec2, width float32) {
	size := times(s.Image().Size(), s.Scale())
	sin, cos := sincos(s.Rotation())
	from = s.Position()
	return from, from.Add(mgl32.Vec2{cos, sin}.Mul(size[0])), size[1]
}

// SetLine stretches the sprite from one point to another, at that width.
func (s Sprite) SetLine(from, to mgl32.Vec2, width float32) Sprite {
	way := to.Sub(from)
	size := s.Image().Size()
	s.SetOrigin(mgl32.Vec2{0, 0.5})
	s.SetPosition(from)
	s.SetRotation(atan2(way[1], way[0]))
	return s.SetScale(mgl32.Vec2{way.Len() / size[0], width / size[1]})
}

// Size returns the size of the sprite's image, scaled.
func (s Sprite) Size() mgl32.Vec2 {
	scale := s.Scale()
	return times(s.Image().Size(), mgl32.Vec2{abs(scale[0]), abs(scale[1])})
}

// flippedScale is the scale, with a flip as a change of sign.
func (s Sprite) flippedScale() mgl32.Vec2 {
	scale := s.Scale()
	flipX, flipY := s.Flip()
	if flipX {
		scale[0] = -scale[0]
	}
	if flipY {
		scale[1] = -scale[1]
	}
	return scale
}

// Bounds returns the corners of the sprite as it would be if not rotated.
func (s Sprite) Bounds() (low, high mgl32.Vec2) {
	size := s.Size()
	origin := s.Origin()
	for axis, scale := range s.flippedScale() {
		if scale < 0 {
			origin[axis] = 1 - origin[axis]
		}
	}
	low = s.Position().Sub(times(origin, size))
	return low, low.Add(size)
}

// ToImage turns a point of the sprite's layer into the one of its image that lies there. For a sprite
// that shows a canvas, that takes the cursor into the canvas's views.
func (s Sprite) ToImage(point mgl32.Vec2) mgl32.Vec2 {
	unturned := mgl32.Rotate2D(-s.Rotation()).Mul2x1(point.Sub(s.Position()))
	scale := s.flippedScale()
	fromOrigin := mgl32.Vec2{unturned[0] / scale[0], unturned[1] / scale[1]}
	return fromOrigin.Add(times(s.Origin(), s.Image().Size()))
}
