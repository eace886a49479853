package scene

import "github.com/go-gl/mathgl/mgl32"

// A Sprite is an image in a layer. Its setters return it, so that they chain.
type Sprite struct {
	layer      *Layer
	slot       uint32
	generation uint32
}

// Alive reports whether the sprite has been added and not removed.
func (s Sprite) Alive() bool { return s.layer != nil && s.layer.generations[s.slot] == s.generation }

// Index returns the sprite's place in [Layer.Positions], which is its own until it is removed.
// In a layer from which nothing has been removed, it is the number of sprites added before.
func (s Sprite) Index() int {
	if !s.Alive() {
		panic("scene: a sprite cannot be used before it is added or after it is removed: ask Alive")
	}
	return int(s.slot)
}

// Remove removes the sprite, if it is still there.
func (s Sprite) Remove() {
	if s.layer != nil && s.layer.audit != nil {
		s.layer.audit.noteRemoved(s)
	}
	if !s.Alive() {
		return
	}
	l := s.layer
	s.stop()
	*l.data.Removed.Edit(int(s.slot / 32)) |= 1 << (s.slot % 32)
	l.generations[s.slot]++
	if l.removed++; l.removed*8 > len(l.generations) {
		l.freeRemoved()
	}
}

// Position returns where the sprite's origin is.
func (s Sprite) Position() mgl32.Vec2 {
	i := s.Index()
	return s.layer.data.Positions.Now.Values[i]
}

// changing must be called before those parts are changed.
func (s Sprite) changing(parts part) {
	if s.layer.audit != nil {
		s.layer.audit.noteChange(s, parts)
	}
}

// SetPosition moves the sprite's origin to a point.
func (s Sprite) SetPosition(position mgl32.Vec2) Sprite {
	i, l := s.Index(), s.layer
	s.changing(positionPart)
	now := l.data.Positions.Now.Edit(i)
	if l.scene.ticking {
		*now = position
		return s
	}
	jump(l.data.Positions.Before.Edit(i)[:], now[:], position[:])
	*now = position
	l.keepLent(s.slot)
	l.disordered = l.disordered || l.SortByY
	return s
}

// Move moves the sprite by a step. Outside a tick that shows at once, and any glide goes on.
func (s Sprite) Move(step mgl32.Vec2) Sprite {
	to := s.Position().Add(step)
	if s.layer.scene.ticking {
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
	l := s.SetPosition(position).layer
	l.data.Positions.Snap(int(s.slot))
	if l.scene.ticking {
		l.teleported = append(l.teleported, s.slot)
	}
	if l.audit != nil {
		l.audit.noteTeleport(s)
	}
	return s
}

// Shape returns the sprite's scale, rotation and Z.
func (s Sprite) Shape() Shape {
	i := s.Index()
	return s.layer.data.Shapes.Now.Values[i]
}

// SetRotation turns the sprite clockwise about its origin. It is drawn turning the short way.
func (s Sprite) SetRotation(angle float32) Sprite {
	i, shapes := s.Index(), &s.layer.data.Shapes
	s.changing(rotationPart)
	now := shapes.Now.Edit(i)
	if !s.layer.scene.ticking && angle != now.Rotation {
		shapes.Before.Edit(i).Rotation = angle
	}
	now.Rotation = angle
	return s
}

// SetScale stretches the sprite about its origin.
func (s Sprite) SetScale(scale mgl32.Vec2) Sprite {
	i, shapes := s.Index(), &s.layer.data.Shapes
	s.changing(scalePart)
	now := shapes.Now.Edit(i)
	if !s.layer.scene.ticking {
		jump(shapes.Before.Edit(i).Scale[:], now.Scale[:], scale[:])
	}
	now.Scale = scale
	return s
}

// SetZ draws the sprite over those of its layer that have a lower Z. It starts at 0.
func (s Sprite) SetZ(z float32) Sprite {
	i, l := s.Index(), s.layer
	s.changing(zPart)
	if l.data.Shapes.Now.Values[i].Z != z {
		l.data.Shapes.Now.Edit(i).Z = z
		l.usesZ, l.disordered = true, true
	}
	return s
}

// SetLine stretches the sprite from one point to another, at that width.
func (s Sprite) SetLine(from, to mgl32.Vec2, width float32) Sprite {
	way, size := to.Sub(from), s.Image().Size()
	return s.SetOrigin(mgl32.Vec2{0, 0.5}).SetPosition(from).SetRotation(atan2(way[1], way[0])).
		SetScale(mgl32.Vec2{way.Len() / size[0], width / size[1]})
}

// Size returns the size of the sprite's image, scaled.
func (s Sprite) Size() mgl32.Vec2 {
	size, scale := s.Image().Size(), s.Shape().Scale
	return mgl32.Vec2{size[0] * abs(scale[0]), size[1] * abs(scale[1])}
}

// Bounds returns the corners of the sprite as it would be if not rotated.
func (s Sprite) Bounds() (low, high mgl32.Vec2) {
	size, look, scale := s.Size(), s.layer.data.Looks.Values[s.slot], s.Shape().Scale
	for axis, flip := range [...]uint32{flipXBit, flipYBit} {
		if (look.Image&flip != 0) != (scale[axis] < 0) {
			look.Origin[axis] = 1 - look.Origin[axis]
		}
		low[axis] = s.Position()[axis] - look.Origin[axis]*size[axis]
	}
	return low, low.Add(size)
}

// Overlaps reports whether the [Sprite.Bounds] of two sprites do.
func (s Sprite) Overlaps(other Sprite) bool {
	low, high := s.Bounds()
	otherLow, otherHigh := other.Bounds()
	return low[0] < otherHigh[0] && otherLow[0] < high[0] && low[1] < otherHigh[1] && otherLow[1] < high[1]
}

// SetOrigin sets the point that the sprite is placed, turned and flipped by, from {0, 0} for its
// top left to {1, 1} for its bottom right.
func (s Sprite) SetOrigin(origin mgl32.Vec2) Sprite {
	i := s.Index()
	s.changing(originPart)
	s.layer.data.Looks.Edit(i).Origin = origin
	return s
}

// SetColor tints the sprite: it multiplies its colours and its alpha.
func (s Sprite) SetColor(color Color) Sprite {
	i := s.Index()
	s.changing(colorPart)
	s.layer.data.Looks.Edit(i).Tint = color
	return s
}

// SetFlip mirrors the sprite left to right, top to bottom, both or neither.
func (s Sprite) SetFlip(x, y bool) Sprite {
	i := s.Index()
	s.changing(flipPart)
	s.layer.setBit(i, flipXBit, x)
	s.layer.setBit(i, flipYBit, y)
	return s
}

// SetHidden hides or shows the sprite.
func (s Sprite) SetHidden(hidden bool) Sprite {
	i := s.Index()
	s.changing(hiddenPart)
	s.layer.setBit(i, hiddenBit, hidden)
	return s
}

func (l *Layer) setBit(i int, bit uint32, on bool) {
	if (l.data.Looks.Values[i].Image&bit != 0) != on {
		l.data.Looks.Edit(i).Image ^= bit
	}
}

// Image returns what the sprite shows.
func (s Sprite) Image() *Image {
	i := s.Index()
	return s.layer.images.images[s.layer.data.Looks.Values[i].Image&imageMask]
}

// SetImage shows another image, and ends any animation.
func (s Sprite) SetImage(picture *Image) Sprite {
	s.Index()
	s.changing(imagePart)
	s.show(picture)
	s.stop()
	return s
}

func (s Sprite) show(picture *Image) {
	if s.Image() != picture {
		look, images := s.layer.data.Looks.Edit(int(s.slot)), &s.layer.images
		number := images.use(picture)
		images.drop(look.Image & imageMask)
		look.Image = look.Image&^imageMask | number
	}
}

// Follow draws a sprite of the Screen layer over a point of the 3D world, offset from a node, until
// that is removed or the zero Node is followed. It is out of sight while the point is behind the camera.
func (s Sprite) Follow(node Node, offset mgl32.Vec3) Sprite {
	s.Index()
	s.changing(followPart)
	if s.layer != s.layer.scene.Screen {
		panic("scene: only a sprite of the Screen layer can follow a node")
	}
	s.layer.scene.followers[s] = followed{node, offset}
	return s
}

type followed struct {
	node   Node
	offset mgl32.Vec3
}
