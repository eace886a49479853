package tables

import (
	"image"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"
)

// A Scene is one between two ticks. It is resolved once a frame, and each view only reads it.
type Scene[Surface, Light, Asset comparable] struct {
	Time     float64 // the game time that it pictures, in seconds
	Nodes    Nodes[Surface]
	Sun      mgl32.Vec3 // the way that its light travels, with length 1
	Lights   []PlacedLight[Light]
	Requests []Request[Asset] // the renderer takes them away
	Watch    []*Files         // to be loaded again when they are saved; the renderer takes them away

	TickLines, FrameLines []LineEnd // two for each that the last tick has drawn, and that this frame has
}

// A LineEnd is a vertex of line.vert.
type LineEnd struct {
	Position mgl32.Vec3
	Color    color.NRGBA
}

// A PlacedLight is a light with its node's slot.
type PlacedLight[Light any] struct {
	Light Light
	Slot  int
}

// A Request asks for an asset to be preloaded or released.
type Request[Asset any] struct {
	Asset   Asset
	Release bool
}

// A View is one as this frame draws it.
type View[Layer any] struct {
	Drawn    bool // or else it is only made ready, while loading
	IsScreen bool // it shows the layers of the screen, and nothing else

	Area image.Rectangle // the pixels of the window or the canvas that it fills, from the top left
	Clip image.Rectangle // those of them that lie on the screen or the canvas
	Size mgl32.Vec2      // in the units of its layers

	Lens   Lens
	Eye    Lens                 // what a ShadowRange is around: the Lens, or for a mirror that of who looks in it
	Layers []PlacedLayer[Layer] // in the order to draw them
}

// A Lens is a 3D camera, worked out.
type Lens struct {
	Placement  mgl32.Mat4 // from the camera's own space to the world
	Projection mgl32.Mat4
	Distance   float32 // to what it looks at, or zero
	Mirrored   bool    // front faces run clockwise
}

// ToClip returns the matrix from the world to clip space.
func (l *Lens) ToClip() mgl32.Mat4 { return l.Projection.Mul4(l.Placement.Inv()) }

// Orthographic reports whether the lens has no perspective.
func (l *Lens) Orthographic() bool { return l.Projection.At(3, 3) == 1 }

// Eye returns where the lens is, with a w of 1. For an orthographic one it is the way there, with a w of 0.
func (l *Lens) Eye() mgl32.Vec4 {
	if l.Orthographic() {
		return l.Placement.Col(2)
	}
	return l.Placement.Col(3)
}

// A PlacedLayer is sprites as one view shows them.
type PlacedLayer[Layer any] struct {
	Layer   Layer // whose settings apply
	Sprites *Sprites
	ToView  mgl32.Mat3

	Clipped           bool
	ClipLow, ClipHigh mgl32.Vec2 // in the view
}

// Seen returns the corners of the box around what a view of that size shows of the layer.
func (l *PlacedLayer[Layer]) Seen(size mgl32.Vec2) (low, high mgl32.Vec2) {
	var first mgl32.Vec2
	last := size
	if l.Clipped {
		for axis, side := range size {
			first[axis] = mgl32.Clamp(l.ClipLow[axis], 0, side)
			last[axis] = mgl32.Clamp(l.ClipHigh[axis], first[axis], side)
		}
	}
	toLayer := l.ToView.Inv()
	low = toLayer.Mul3x1(first.Vec3(1)).Vec2()
	high = low
	for _, corner := range [...]mgl32.Vec2{{last[0], first[1]}, {first[0], last[1]}, last} {
		point := toLayer.Mul3x1(corner.Vec3(1))
		for axis := range low {
			low[axis] = min(low[axis], point[axis])
			high[axis] = max(high[axis], point[axis])
		}
	}
	return low, high
}
