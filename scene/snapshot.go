package scene

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/column"
)

// This file is all that a renderer reads of a scene. A game needs none of it.

// A Snapshot is a scene between two ticks, ready to draw. It is valid until the scene changes.
type Snapshot struct {
	Time     float64         // the game time that it pictures, in seconds
	Viewport image.Rectangle // the framebuffer's pixels that it fills, from the top left
	View     mgl32.Vec2

	Camera     mgl32.Mat4 // from the camera's space to the world
	Projection mgl32.Mat4
	Distance   float32 // to what the camera looks at, or zero
	Sun        mgl32.Vec3
	Nodes      *NodeData
	Lights     []PlacedLight

	Layers   []LayerView // in the order to draw them
	Requests []Request   // made since the last snapshot
}

// A PlacedLight is a light with its node's index in [NodeData].
type PlacedLight struct {
	*Light
	Node int
}

// A Request is a call of [Scene.Preload] or [Scene.Release].
type Request struct {
	Asset   Asset
	Release bool
}

// NodeData is a scene's nodes, each at one index.
type NodeData struct {
	World  column.Column[Transform]
	Paints column.Column[Paint]
	Parts  column.Column[Part]
	Joints column.Column[Transform] // from skinned meshes to the world

	// Stretch is the most by which World lengthens anything. It is negative if that mirrors, and
	// zero if the node is hidden.
	Stretch []float32
}

// A Part is what nodes must share to be drawn in one call.
type Part struct {
	Mesh                     *Mesh
	Material                 *Material
	Faded, Mirrored, Skinned bool
}

// A Paint is what they need not share.
type Paint struct {
	Color      Color
	FirstJoint uint32
}

// A LayerView is a layer as one frame shows it.
type LayerView struct {
	*SpriteData
	Images []*Image   // by number, with gaps
	Matrix mgl32.Mat3 // from the layer to the view
	Shader *Shader
	Hidden bool
}

// SpriteData is a layer's sprites, each at one index.
type SpriteData struct {
	identity
	Positions column.Moving[mgl32.Vec2]
	Shapes    column.Moving[Shape]
	Looks     column.Column[Look]
	Order     column.Column[uint32] // the indices to draw
	Removed   column.Column[uint32] // a bit for each index that is still in Order, but not to be drawn
}

// A Shape is the part of a sprite's pose other than its position.
type Shape struct {
	Scale       mgl32.Vec2
	Rotation, Z float32
}

// A Look is what is not blended of a sprite.
type Look struct {
	Image  uint32 // its number, and the bits below as sprite.vert reads them
	Tint   Color
	Origin mgl32.Vec2
}

const (
	imageMask = 1<<29 - 1
	hiddenBit = 1 << 29
	flipXBit  = 1 << 30
	flipYBit  = 1 << 31
)

// Shown returns the number of the image to draw, unless the sprite is hidden.
func (l Look) Shown() (number uint32, shown bool) { return l.Image & imageMask, l.Image&hiddenBit == 0 }

// A Quad is how an image is laid on a sprite.
type Quad struct {
	Size      mgl32.Vec2 // that the origin is a share of
	Low, High mgl32.Vec2 // the corners of the pixels, from the top left of that
	Round     bool       // only the disc within is drawn
	Snap      bool       // to the screen's pixels
}

// Quad returns how the image is laid on a sprite.
func (i *Image) Quad() Quad {
	q := Quad{Size: i.Size(), High: i.Size(), Round: i.round, Snap: i.label != nil}
	if ink := i.pixels.Rect; q.Snap {
		q.Low = mgl32.Vec2{float32(ink.Min.X), float32(ink.Min.Y)}.Mul(1 / i.label.density)
		q.High = mgl32.Vec2{float32(ink.Max.X), float32(ink.Max.Y)}.Mul(1 / i.label.density)
	}
	return q
}

// Snapshot sets shot to the scene blend of the way through its last tick. It reuses shot's memory.
func (s *Scene) Snapshot(shot *Snapshot, blend float32) {
	s.SetBlend(blend)
	n, back := &s.nodes, s.back
	n.resolve(blend)
	camera, parent := s.Camera.rewound(&s.before.camera, &s.ticked.camera, back), mgl32.Ident4()
	if camera.Parent.Alive() && camera.Parent.nodes == n {
		parent = n.data.World.Values[camera.Parent.slot].Mat4()
	}
	viewport, scale := s.viewport()
	clear(shot.Requests)
	clear(shot.Layers)
	*shot = Snapshot{
		Time: s.time - s.dt*float64(back), Viewport: viewport, View: s.View(),
		Camera: camera.placement(parent), Projection: camera.projection(s.View()), Distance: camera.Distance,
		Sun:   unit(s.Sun.Direction.Sub(s.ticked.sun.Sub(s.before.sun).Mul(back)), mgl32.Vec3{0, -1, 0}),
		Nodes: &n.data, Lights: shot.Lights[:0], Layers: shot.Layers[:0], Requests: append(shot.Requests[:0], s.requests...),
	}
	s.requests = slices.Delete(s.requests, 0, len(s.requests))
	n.lights = slices.DeleteFunc(n.lights, func(l heldLight) bool { return !l.node.Alive() })
	for _, l := range n.lights {
		shot.Lights = append(shot.Lights, PlacedLight{l.Light, int(l.node.slot)})
	}
	s.placeFollowers(shot)

	camera2D := s.Camera2D.rewound(s.before.camera2D, s.ticked.camera2D, back)
	// Text is drawn again for each doubling of the zoom, not for each change.
	sharpness := pow(2, float32(math.Ceil(math.Log2(float64(abs(camera2D.Zoom)))-0.01)))
	s.sorted = append(s.sorted, s.layers...)
	slices.SortStableFunc(s.sorted, func(a, b *Layer) int { return cmp.Compare(a.Order, b.Order) })
	for _, l := range s.sorted {
		l.show(shot, camera2D.matrix(shot.View, l.Parallax), scale, sharpness)
	}
	s.sorted = slices.Delete(s.sorted, 0, len(s.sorted))
	s.Screen.show(shot, mgl32.Ident3(), scale, 1)
}

func (s *Scene) placeFollowers(shot *Snapshot) {
	if len(s.followers) == 0 {
		return
	}
	toClip := shot.Projection.Mul4(shot.Camera.Inv())
	for sprite, f := range s.followers {
		if !sprite.Alive() || !f.node.Alive() {
			delete(s.followers, sprite)
			continue
		}
		x, y, z := shot.Nodes.World.Values[f.node.slot].Point(0, 0, 0)
		at, inFront := project(toClip, shot.View, f.offset.Add(mgl32.Vec3{x, y, z}))
		if !inFront {
			at = mgl32.Vec2{-1e6, -1e6}
		}
		sprite.SetPosition(at)
	}
}

func (l *Layer) show(shot *Snapshot, matrix mgl32.Mat3, scale, sharpness float32) {
	if l.Fill != nil && !l.Hidden {
		toLayer, seen := matrix.Inv(), emptyBox()
		for _, corner := range [...]mgl32.Vec2{{}, {shot.View[0], 0}, {0, shot.View[1]}, shot.View} {
			seen.add(toLayer.Mul3x1(corner.Vec3(1)).Elem())
		}
		low, high := seen.corners()
		l.Fill(low.Vec2(), high.Vec2(), toLayer.Col(0).Len()/scale)
	}
	l.arrange()
	for _, picture := range l.images.images {
		if picture != nil && picture.label != nil {
			picture.label.draw(picture.bitmap, scale*sharpness)
		}
	}
	shot.Layers = append(shot.Layers, LayerView{&l.data, l.images.images, matrix, l.Shader, l.Hidden})
}
