package audio

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// SetPosition puts it at a point of the World layer. Its volume and pan then follow the listener's Camera2D.
func (h Voice) SetPosition(point mgl32.Vec2) Voice {
	return h.put(place{kind: inLayer, point: point.Vec3(0)})
}

// SetPosition3D puts it at a point among the nodes. Its volume and pan then follow the listener's Camera.
func (h Voice) SetPosition3D(point mgl32.Vec3) Voice {
	return h.put(place{kind: amongNodes, point: point})
}

// FollowSprite keeps it at a sprite. When that is removed, a loop ends, and any other sound plays out where it is.
func (h Voice) FollowSprite(sprite scene.Sprite) Voice {
	return h.put(place{kind: inLayer, carried: true, sprite: sprite})
}

// FollowNode is [Voice.FollowSprite] for a node.
func (h Voice) FollowNode(node scene.Node) Voice {
	return h.put(place{kind: amongNodes, carried: true, node: node})
}

func (h Voice) put(p place) Voice {
	if v := h.live(); v != nil {
		p.near, p.far = v.place.near, v.place.far
		p.room = v.group.mixer.room()
		p.update()
		v.place = p
	}
	return h
}

// Position returns where it is. In 2D, z is zero.
func (h Voice) Position() mgl32.Vec3 {
	v := h.live()
	if v == nil {
		return mgl32.Vec3{}
	}
	now := v.place
	now.update()
	return now.point
}

// Range returns what [Voice.SetRange] set.
func (h Voice) Range() (near, far float32) {
	if v := h.live(); v != nil {
		return v.place.near, v.place.far
	}
	return 0, 0
}

// SetRange has a voice with a position heard in full up to one distance, and not at all from another. Between them
// it falls off as sound does, by about half for each doubling.
//
// While both are zero, they suit the camera. In 2D they are half the view's width, and 4 times that. In 3D they are
// the camera's Distance, but at least 2, and 25 times that.
func (h Voice) SetRange(near, far float32) Voice {
	const shortest, longest = 1e-6, 1e12
	v := h.live()
	switch {
	case v == nil:
	case near == 0 && far == 0:
		v.place.near, v.place.far = 0, 0
	default:
		v.place.far = clamp(far, shortest, longest)
		v.place.near = clamp(near, v.place.far/1000, v.place.far)
	}
	return h
}

// A space is what a position lies in.
type space uint8

const (
	nowhere space = iota
	inLayer
	amongNodes
	spaces
)

// A place is where a voice comes from.
type place struct {
	kind      space
	room      *room
	point     mgl32.Vec3
	near, far float32

	carried bool // by one of these
	sprite  scene.Sprite
	node    scene.Node
}

// update moves it to what carries it, and returns false if that is gone.
func (p *place) update() bool {
	switch {
	case p.sprite.Alive():
		p.point = p.sprite.WorldPosition().Vec3(0)
	case p.node.Alive():
		p.point = p.node.WorldPosition()
	default:
		return !p.carried
	}
	return true
}
