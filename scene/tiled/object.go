package tiled

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A Shape is what an object is.
type Shape uint8

// The shapes. Only the last two are drawn.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Point
	Polygon
	Polyline
	TileShape
	TextShape
)

// An Object is one of an object layer, or a tile's collision shape. It has the class and the properties
// of its tile and its template, where it has none of its own.
type Object struct {
	ID          int
	Name, Class string
	Properties  Properties
	Layer       *Layer // nil for a collision shape

	Shape Shape
	// Position is in the map, with its layer's offset. It is the top left of most shapes, and the bottom
	// left of a tile unless its set aligns it otherwise. Bounds and Center spare you that.
	Position mgl32.Vec2
	Size     mgl32.Vec2
	Rotation float32 // clockwise about Position, in radians
	Opacity  float32
	Hidden   bool

	Points []mgl32.Vec2 // of a polygon or a polyline, from Position and before Rotation
	Tile   *Tile        // nil unless it is one
	Flip   tiles.Flip   // of that
	Text   string

	lettering lettering
}

// A lettering is how a text object is set.
type lettering struct {
	size  float32
	color scene.Color
	wraps bool
	align scene.Align
	place mgl32.Vec2 // of the text in its box, from {0, 0} to {1, 1}
}

// ToMap turns a point that is measured from Position, such as one of Points, into one of the map.
func (o *Object) ToMap(point mgl32.Vec2) mgl32.Vec2 {
	if o.Rotation != 0 {
		point = mgl32.Rotate2D(o.Rotation).Mul2x1(point)
	}
	return o.Position.Add(point)
}

// Bounds returns the corners of the box around the object, as it is turned.
func (o *Object) Bounds() (low, high mgl32.Vec2) {
	var box tiles.Box
	switch {
	case len(o.Points) > 0:
		box = o.around(o.Points)
	case o.Tile != nil:
		box = o.aroundBox(o.inTile(tiles.Box{High: o.Tile.Image.Size()}))
	default:
		box = o.aroundBox(tiles.Box{High: o.Size})
	}
	return box.Low, box.High
}

// Center returns the middle of [Object.Bounds].
func (o *Object) Center() mgl32.Vec2 {
	low, high := o.Bounds()
	return low.Add(high).Mul(0.5)
}

// around returns the box in the map around points that are measured from Position.
func (o *Object) around(points []mgl32.Vec2) tiles.Box {
	const most = math.MaxFloat32
	box := tiles.Box{Low: mgl32.Vec2{most, most}, High: mgl32.Vec2{-most, -most}}
	for _, point := range points {
		for axis, at := range o.ToMap(point) {
			box.Low[axis] = min(box.Low[axis], at)
			box.High[axis] = max(box.High[axis], at)
		}
	}
	return box
}

func (o *Object) aroundBox(b tiles.Box) tiles.Box {
	return o.around([]mgl32.Vec2{b.Low, b.High, {b.Low[0], b.High[1]}, {b.High[0], b.Low[1]}})
}

// tileFrame returns where a tile object's picture starts, from Position, and by how much it is stretched.
func (o *Object) tileFrame() (corner, scale mgl32.Vec2) {
	corner, scale = o.Tile.fit(o.Size)
	return corner.Sub(times(o.Tile.set.alignment, o.Size)), scale
}

// inTile returns where a part of a tile object's picture lies, from Position and before Rotation.
func (o *Object) inTile(part tiles.Box) tiles.Box {
	corner, scale := o.tileFrame()
	part = part.Flipped(o.Flip, o.Tile.Image.Size())
	return tiles.Box{Low: corner.Add(times(part.Low, scale)), High: corner.Add(times(part.High, scale))}
}

// fit returns where the tile's picture starts in a box of that size, and by how much it is stretched.
func (t *Tile) fit(box mgl32.Vec2) (corner, scale mgl32.Vec2) {
	size := t.Image.Size()
	scale = over(box, size)
	if t.set.keepsAspect {
		least := min(scale[0], scale[1])
		scale = mgl32.Vec2{least, least}
		corner = box.Sub(size.Mul(least)).Mul(0.5)
	}
	return corner.Add(times(t.set.offset, scale)), scale
}
