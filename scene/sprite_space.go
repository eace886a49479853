package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file goes between a sprite's image and its layer.

// pose takes what the sprite carries to the space of its own parent.
func (s Sprite) pose(when moment) mgl32.Mat3 {
	l := s.layer
	if l.sizes == nil {
		return s.stretchedPose(when)
	}
	scales := &l.data.Scales
	return s.poseAt(l.between(scales.Before.Values[s.slot], scales.Now.Values[s.slot], when), when)
}

// stretchedPose is pose for the sprite's own image, from its origin.
func (s Sprite) stretchedPose(when moment) mgl32.Mat3 {
	l := s.layer
	shapes := &l.data.Shapes
	return s.poseAt(l.between(shapes.Before.Values[s.slot].Scale, shapes.Now.Values[s.slot].Scale, when), when)
}

func (s Sprite) poseAt(scale mgl32.Vec2, when moment) mgl32.Mat3 {
	l := s.layer
	data := &l.data
	position := l.between(data.Positions.Before.Values[s.slot], data.Positions.Now.Values[s.slot], when)
	scale = s.flipped(scale)
	angle := data.Shapes.Now.Values[s.slot].Rotation
	before := data.Shapes.Before.Values[s.slot].Rotation
	if when == asDrawn && before != angle {
		angle -= turn(before, angle) * l.back()
	}
	var sin, cos float32 = 0, 1
	if angle != 0 {
		sin, cos = sincos(angle)
	}
	return mgl32.Mat3{
		cos * scale[0], sin * scale[0], 0,
		-sin * scale[1], cos * scale[1], 0,
		position[0], position[1], 1,
	}
}

// between returns a value that the last tick has changed, at that moment.
func (l *Layer) between(before, now mgl32.Vec2, when moment) mgl32.Vec2 {
	if when == asTicked || before == now {
		return now
	}
	return now.Sub(now.Sub(before).Mul(l.back()))
}

// back returns the share of the last tick that is not yet shown. A layer that is removed has no ticks.
func (l *Layer) back() float32 {
	if l.isOut {
		return 0
	}
	return l.scene.clock.back
}

// flipped returns a scale with the sprite's flips, as changes of sign.
func (s Sprite) flipped(scale mgl32.Vec2) mgl32.Vec2 {
	appearance := &s.layer.data.Appearances.Values[s.slot]
	if appearance.Has(tables.FlipX) {
		scale[0] = -scale[0]
	}
	if appearance.Has(tables.FlipY) {
		scale[1] = -scale[1]
	}
	return scale
}

// matrix takes a point of the sprite's image, counted as [tables.Image.Ink] counts, to its layer.
func (s Sprite) matrix(when moment) mgl32.Mat3 {
	origin := times(s.Origin(), s.Image().Size())
	m := s.stretchedPose(when)
	m[6] -= m[0]*origin[0] + m[3]*origin[1]
	m[7] -= m[1]*origin[0] + m[4]*origin[1]
	if s.Parent() == (Sprite{}) {
		return m
	}
	return s.space(when).matrix.Mul3(m)
}

// Bounds returns the corners of the sprite in its layer, as it would be if it were not rotated about its origin.
func (s Sprite) Bounds() (low, high mgl32.Vec2) {
	position := s.WorldPosition()
	scale := s.flipped(s.shape().Scale)
	if s.Parent() != (Sprite{}) {
		scale = times(scale, s.space(asTicked).scale)
	}
	picture := s.Image().measured()
	if picture.Mosaic != nil {
		position = position.Add(times(picture.Mosaic.Low, scale))
	}

	size := times(picture.Size(), mgl32.Vec2{abs(scale[0]), abs(scale[1])})
	origin := s.Origin()
	for axis, along := range scale {
		if along < 0 {
			origin[axis] = 1 - origin[axis]
		}
	}
	low = position.Sub(times(origin, size))
	return low, low.Add(size)
}

// ToImage turns a point of the sprite's layer into the one of its image that lies there. For a sprite
// that shows a canvas, that takes the cursor into the canvas's views.
func (s Sprite) ToImage(point mgl32.Vec2) mgl32.Vec2 {
	point = s.fromLayer(point, asTicked)
	unturned := mgl32.Rotate2D(-s.Rotation()).Mul2x1(point.Sub(s.Position()))
	scale := s.flipped(s.shape().Scale)
	fromOrigin := mgl32.Vec2{unturned[0] / scale[0], unturned[1] / scale[1]}
	return fromOrigin.Add(times(s.Origin(), s.Image().Size()))
}
