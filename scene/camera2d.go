package scene

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
)

// A Camera2D shows the layers, but for those of the screen and those that are Fixed.
// At rest, the world's pixels are those of its view.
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
func (v *View) ToWorld(point mgl32.Vec2) mgl32.Vec2 { return v.ToLayer(v.seen.World, point) }

// FromWorld is the reverse of [View.ToWorld].
func (v *View) FromWorld(point mgl32.Vec2) mgl32.Vec2 { return v.FromLayer(v.seen.World, point) }

// ToLayer is [View.ToWorld] for any layer, with its own Parallax and Offset.
func (v *View) ToLayer(l *Layer, point mgl32.Vec2) mgl32.Vec2 {
	inView := point.Sub(v.cornerFor(l))
	return v.layerMatrix(l, asTicked).Inv().Mul3x1(inView.Vec3(1)).Vec2()
}

// FromLayer is the reverse of [View.ToLayer].
func (v *View) FromLayer(l *Layer, point mgl32.Vec2) mgl32.Vec2 {
	inView := v.layerMatrix(l, asTicked).Mul3x1(point.Vec3(1)).Vec2()
	return inView.Add(v.cornerFor(l))
}

func (v *View) cornerFor(l *Layer) mgl32.Vec2 {
	if l.onScreen {
		return mgl32.Vec2{}
	}
	return v.corner()
}

// CenterOn scrolls Camera2D to have a point of the world in the middle of the view.
// To follow a sprite, call it in Game.Update or set [Camera2D.Follow].
func (v *View) CenterOn(point mgl32.Vec2) {
	world := v.seen.World
	v.Camera2D.center(point.Add(world.Offset), world, v.size())
}

// layerMatrix takes the pixels of a layer to those of the view.
func (v *View) layerMatrix(l *Layer, when moment) mgl32.Mat3 {
	offset := l.placeAt(when).Offset
	if l.Fixed || l.onScreen {
		return mgl32.Translate2D(offset.Elem())
	}
	eyes := v.eyes()
	c := eyes.Camera2D
	if when == asDrawn {
		c = c.rewound(&eyes.before.camera2D, &eyes.ticked.camera2D, eyes.host.clock.back)
	}
	middle := v.size().Mul(0.5)
	lookedAt := eyes.size().Mul(0.5).Add(times(c.Scroll, l.Parallax)).Sub(offset)
	if l.Centered {
		lookedAt = times(eyes.size().Mul(0.5).Add(c.Scroll), l.Parallax).Sub(offset)
	}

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
	if ratio := before.zoom() / after.zoom(); ratio > 0 { // there is no way from a zoom to its mirror image
		r.Zoom = c.zoom() * pow(ratio, share)
	}
	r.Rotation -= turn(before.Rotation, after.Rotation) * share
	return r
}

// center scrolls a point of a layer to the middle of a view, along each axis on which that layer moves.
func (c *Camera2D) center(point mgl32.Vec2, l *Layer, viewSize mgl32.Vec2) {
	for axis, share := range l.Parallax {
		switch {
		case share == 0:
		case l.Centered:
			c.Scroll[axis] = point[axis]/share - viewSize[axis]/2
		default:
			c.Scroll[axis] = (point[axis] - viewSize[axis]/2) / share
		}
	}
}
