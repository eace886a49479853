package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxLines2D is how many lines and circles a scene keeps of one tick, or of one frame. Further ones take their place.
const MaxLines2D = 1 << 17

// DrawLine2D shows a thin line in the world, over all the layers but Screen. It is for debugging, with nothing to
// remove: one that a tick draws is shown until the next tick, and one from Game.Frame for that frame.
// It keeps its width under any zoom, and no replay compares it.
func (s *Scene) DrawLine2D(from, to mgl32.Vec2, color Color) {
	width := s.sketchWidth()
	if isSized(to.Sub(from).Len()) && isSized(width) {
		layer := s.sketchLayer()
		keepStill(layer.AddLine(from, to, width, color))
	}
}

// DrawOutline is [Scene.DrawLine2D] from each point to the next, and from the last to the first.
func (s *Scene) DrawOutline(points []mgl32.Vec2, color Color) {
	halfWidth := s.sketchWidth() / 2
	for i, from := range points {
		to := points[(i+1)%len(points)]
		onwards := to.Sub(from).Normalize().Mul(halfWidth) // so that one line, and not two halves, has each corner
		s.DrawLine2D(from.Add(onwards), to.Add(onwards), color)
	}
}

// DrawRect is [Scene.DrawLine2D] for the rectangle between two corners, such as [Sprite.Bounds] returns.
func (s *Scene) DrawRect(low, high mgl32.Vec2, color Color) {
	s.DrawOutline([]mgl32.Vec2{low, {high[0], low[1]}, high, {low[0], high[1]}}, color)
}

// DrawCircle is [Scene.DrawLine2D] for a circle. One of no radius is a dot.
func (s *Scene) DrawCircle(center mgl32.Vec2, radius float32, color Color) {
	width := s.sketchWidth()
	radius = max(abs(radius), width/2)
	if !isSized(radius / width) {
		return
	}
	ring, ringRadius := s.sketches.ring(radius / width)
	scale := radius / ringRadius
	sprite := s.sketchLayer().AddShape(ring, color)
	keepStill(sprite.SetPosition(center).SetScale(mgl32.Vec2{scale, scale}))
}

// isSized reports whether a length is above zero, and finite.
func isSized(length float32) bool { return length > 0 && length <= math.MaxFloat32 }

// sketches holds the shapes that are drawn for a single tick or frame.
type sketches struct {
	layers []*Layer       // drawn over all the others under Camera2D; no audit sums them up
	rings  map[int]*Shape // by their size
}

// The layers of sketches, which are made when the first is drawn.
const (
	ofTick = iota
	ofFrame
)

func (k *sketches) beginTick()  { k.empty(ofTick) }
func (k *sketches) beginFrame() { k.empty(ofFrame) }

func (k *sketches) empty(which int) {
	if k.layers != nil {
		k.layers[which].removeAll()
	}
}

// over returns the layers, placed as another is.
func (k *sketches) over(world *Layer) []*Layer {
	for _, l := range k.layers {
		l.Parallax = world.Parallax
		l.Centered = world.Centered
		l.Fixed = world.Fixed
		l.Offset = world.placeAt(asDrawn).Offset
	}
	return k.layers
}

// ring returns one of width 1, and its radius. That is so near the one asked for that scaling hardly alters the width.
func (k *sketches) ring(radius float32) (*Shape, float32) {
	const (
		sizesADoubling = 4
		largest        = 16 * sizesADoubling
	)
	size := min(int(math.Round(sizesADoubling*math.Log2(float64(radius)))), largest)
	radius = float32(math.Exp2(float64(size) / sizesADoubling))
	if k.rings == nil {
		k.rings = map[int]*Shape{}
	}
	if k.rings[size] == nil {
		k.rings[size] = NewRing(radius, 1)
	}
	return k.rings[size], radius
}

// sketchLayer returns the one to draw in now, with room for one more.
func (s *Scene) sketchLayer() *Layer {
	k := &s.sketches
	if k.layers == nil {
		k.layers = []*Layer{ofTick: newUnwatchedLayer(s), ofFrame: newUnwatchedLayer(s)}
	}
	layer := k.layers[ofFrame]
	if s.clock.ticking {
		layer = k.layers[ofTick]
	}
	if layer.Len() == MaxLines2D {
		layer.removeAll()
	}
	return layer
}

// sketchWidth returns how much of the world a logical pixel of the window is, rounded to whole pixels.
func (s *Scene) sketchWidth() float32 {
	_, scale := s.wholePixels()
	if !s.World.Fixed {
		scale *= abs(s.Camera2D.zoom())
	}
	return max(max(floor(s.density+0.5), 1)/scale, s.PixelSize)
}

// keepStill does for a new sprite what the end of a tick would, which no layer of sketches is told of.
func keepStill(sprite Sprite) {
	sprite.layer.snap(sprite.Index())
	sprite.layer.pool.EndTick()
}

func (l *Layer) removeAll() {
	if l.Len() == 0 {
		return
	}
	for sprite := range l.All() {
		sprite.Remove()
	}
	l.recycleRemoved()
}
