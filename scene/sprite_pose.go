package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file is about where a sprite is.

// Position returns where the sprite's origin is: in its layer, or from the origin of its parent.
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
