package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// A Camera2D shows the layers other than Screen. At rest, the world's pixels are those of its view.
type Camera2D struct {
	Scroll   mgl32.Vec2 // how far it has moved through the world
	Zoom     float32    // about the middle of the view; zero counts as 1
	Rotation float32    // clockwise

	// Follow, while it is alive, sets Scroll for each frame: the sprite as it is drawn, moved by
	// Offset, is in the middle of the view.
	Follow Sprite
	Offset mgl32.Vec2
}

var fullParallax = mgl32.Vec2{1, 1}

// ToWorld turns a point, such as the cursor, into the one of the World layer that the view shows there.
func (v *View) ToWorld(point mgl32.Vec2) mgl32.Vec2 {
	inView := point.Sub(v.corner())
	return v.layerMatrix(fullParallax, asTicked).Inv().Mul3x1(inView.Vec3(1)).Vec2()
}

// FromWorld is the reverse of [View.ToWorld].
func (v *View) FromWorld(point mgl32.Vec2) mgl32.Vec2 {
	inView := v.layerMatrix(fullParallax, asTicked).Mul3x1(point.Vec3(1)).Vec2()
	return inView.Add(v.corner())
}

// CenterOn scrolls Camera2D to have a point of the world in the middle of the view.
// To follow a sprite, call it in Game.Update or set [Camera2D.Follow].
func (v *View) CenterOn(point mgl32.Vec2) { v.Camera2D.Scroll = point.Sub(v.size().Mul(0.5)) }

// layerMatrix takes the pixels of a layer to those of the view.
func (v *View) layerMatrix(parallax mgl32.Vec2, when moment) mgl32.Mat3 {
	eyes := v.eyes()
	c := eyes.Camera2D
	if when == asDrawn {
		c = c.rewound(&eyes.before.camera2D, &eyes.ticked.camera2D, eyes.host.clock.back)
	}
	middle := v.size().Mul(0.5)
	lookedAt := eyes.size().Mul(0.5).Add(times(c.Scroll, parallax))

	if c.Rotation == 0 && c.zoom() == 1 {
		return mgl32.Translate2D(middle.Sub(lookedAt).Elem())
	}
	toMiddle := mgl32.Translate2D(middle[0], middle[1])
	rotation := mgl32.HomogRotate2D(-c.Rotation)
	zoom := mgl32.Scale2D(c.zoom(), c.zoom())
	scroll := mgl32.Translate2D(-lookedAt[0], -lookedAt[1])
	return toMiddle.Mul3(rotation).Mul3(zoom).Mul3(scroll)
}

func (c *Camera2D) zoom() float32 { return cmp.Or(c.Zoom, 1) }

// rewound returns c less that share of what a tick changed from before to after. Changes made
// since the tick thus show at once and in full.
func (c *Camera2D) rewound(before, after *Camera2D, share float32) Camera2D {
	r := *c
	if !c.Follow.Alive() {
		r.Scroll = c.Scroll.Sub(after.Scroll.Sub(before.Scroll).Mul(share))
	}
	r.Zoom = c.zoom() * pow(before.zoom()/after.zoom(), share)
	r.Rotation -= turn(before.Rotation, after.Rotation) * share
	return r
}

// center scrolls a point of a layer to the middle of a view, along each axis on which that layer moves.
func (c *Camera2D) center(point, parallax, viewSize mgl32.Vec2) {
	for axis, share := range parallax {
		if share != 0 {
			c.Scroll[axis] = (point[axis] - viewSize[axis]/2) / share
		}
	}
}
