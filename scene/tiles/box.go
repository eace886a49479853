package tiles

import "github.com/go-gl/mathgl/mgl32"

// A Box is a rectangle, by its top left and bottom right corner.
type Box struct{ Low, High mgl32.Vec2 }

// Moved returns the box at another place.
func (b Box) Moved(by mgl32.Vec2) Box { return Box{Low: b.Low.Add(by), High: b.High.Add(by)} }

// Touches reports whether two boxes overlap, or meet at an edge or a corner.
func (b Box) Touches(other Box) bool {
	inX := b.Low[0] <= other.High[0] && other.Low[0] <= b.High[0]
	return inX && b.Low[1] <= other.High[1] && other.Low[1] <= b.High[1]
}

// Flipped returns where a part of a tile of that size lies, from its top left, once the tile is flipped.
func (b Box) Flipped(flip Flip, size mgl32.Vec2) Box {
	if flip&FlipDiagonal != 0 {
		swap := func(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{v[1], v[0]} }
		b = Box{Low: swap(b.Low), High: swap(b.High)}
		size = swap(size)
	}
	for axis, mirror := range [...]Flip{FlipX, FlipY} {
		if flip&mirror != 0 {
			b.Low[axis], b.High[axis] = size[axis]-b.High[axis], size[axis]-b.Low[axis]
		}
	}
	return b
}
