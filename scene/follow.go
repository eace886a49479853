package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// outOfSight is where a follower waits while its node cannot be seen.
var outOfSight = mgl32.Vec2{-1e6, -1e6}

type followed struct {
	node   Node
	offset mgl32.Vec3
	view   *View
}

// Follow draws a sprite of the Screen layer over a point of the 3D world, offset from a node, until
// the zero Node is followed. It is out of sight while the point is behind the camera. If the node is
// removed, the sprite goes out of sight and stays there until it is moved, or follows another.
func (s Sprite) Follow(node Node, offset mgl32.Vec3) Sprite {
	s.Index()
	return s.FollowIn(&s.layer.scene.View, node, offset)
}

// FollowIn is [Sprite.Follow] for the node as another view in the window shows it. If that view fills
// only a part of the screen, the sprite is also out of sight while the point is outside it.
func (s Sprite) FollowIn(view *View, node Node, offset mgl32.Vec3) Sprite {
	s.Index()
	own := s.layer.scene
	if !s.layer.onScreen {
		panic("scene: only a sprite of the Screen layer, or of one that goes with it, can follow a node")
	}
	if view.host != own {
		panic("scene: a sprite can follow a node only in a view that its own scene draws")
	}
	if node.Alive() && node.nodes != &view.seen.nodes {
		panic("scene: a sprite can follow only a node of the scene that the view sees")
	}
	s.changing(followAttribute)
	own.followers[s] = followed{node: node, offset: offset, view: view}
	return s
}

// Followed returns the node that the sprite follows, or the zero Node, and the offset.
func (s Sprite) Followed() (node Node, offset mgl32.Vec3) {
	s.Index()
	f := s.layer.scene.followers[s]
	return f.node, f.offset
}

// placeFollowers needs, for where they are drawn, the views and their scenes to be resolved.
func (s *Scene) placeFollowers(when moment) {
	var last *View // neighbours mostly share theirs
	var toClip mgl32.Mat4
	var isShown bool
	for sprite, f := range s.followers {
		if !sprite.Alive() || !f.node.Alive() {
			if sprite.Alive() && f.node != (Node{}) {
				sprite.SetPosition(outOfSight)
			}
			delete(s.followers, sprite)
			continue
		}
		if f.view != last {
			last = f.view
			toClip, isShown = f.view.toClip(when)
		}
		at, inFront := f.view.project(toClip, f.offset.Add(f.nodeAt(when)))
		inView := f.view.Area == wholeArea || f.view.Contains(at)
		if !inFront || !inView || !isShown {
			at = outOfSight
		}
		inLayer := at.Sub(sprite.layer.placeAt(when).Offset)
		sprite.SetPosition(sprite.fromLayer(inLayer, when))
	}
}

func (f *followed) nodeAt(when moment) mgl32.Vec3 {
	if when == asTicked {
		return f.node.WorldPosition()
	}
	x, y, z := f.node.nodes.data.World.Values[f.node.slot].Origin()
	return mgl32.Vec3{x, y, z}
}

func (v *View) toClip(when moment) (m mgl32.Mat4, isShown bool) {
	if when == asDrawn {
		return v.resolved().Lens.ToClip(), v.resolved().Drawn
	}
	lens, hasLens := v.lens(asTicked)
	isThere := v == &v.host.View || slices.Contains(v.host.views, v)
	return lens.ToClip(), hasLens && isThere && !v.Hidden
}
