package tables

import (
	"image"
	"iter"
	"slices"
)

// tileSide is how finely a bitmap knows what has changed, in pixels.
const tileSide = 32

// changes has the version in which each tile of a bitmap last changed. So it serves any number of
// readers, however far behind they are.
type changes struct {
	all   int         // the last version that changed everything
	size  image.Point // in tiles; zero until a part is changed
	tiles []int
	rows  []int // the latest in each row of tiles
}

func tilesFor(pixels image.Point) image.Point {
	return pixels.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
}

func (c *changes) stamp(area image.Rectangle, bitmapSize image.Point, version int) {
	if size := tilesFor(bitmapSize); size != c.size {
		c.size = size
		c.tiles = make([]int, size.X*size.Y)
		c.rows = make([]int, size.Y)
	}
	first := area.Min.Div(tileSide)
	end := tilesFor(area.Max)
	for y := first.Y; y < end.Y; y++ {
		c.rows[y] = version
		for x := first.X; x < end.X; x++ {
			c.row(y)[x] = version
		}
	}
}

func (c *changes) row(y int) []int { return c.tiles[y*c.size.X:][:c.size.X] }

// Changes yields areas of the pixels, outside which they are as they were in an older version. None overlap.
func (b *Bitmap) Changes(version int) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) { b.changes.since(version, b.Pixels.Rect, yield) }
}

func (c *changes) since(version int, whole image.Rectangle, yield func(image.Rectangle) bool) {
	if version < c.all {
		yield(whole)
		return
	}
	areAlike := func(a, b int) bool { return (a > version) == (b > version) }
	for top := 0; top < c.size.Y; {
		bottom := top + 1
		if c.rows[top] <= version {
			top = bottom
			continue
		}
		row := c.row(top)
		for bottom < c.size.Y && slices.EqualFunc(row, c.row(bottom), areAlike) {
			bottom++
		}
		for left := 0; left < len(row); {
			right := left + 1
			for right < len(row) && areAlike(row[left], row[right]) {
				right++
			}
			area := image.Rect(left*tileSide, top*tileSide, right*tileSide, bottom*tileSide)
			if row[left] > version && !yield(area.Intersect(whole)) {
				return
			}
			left = right
		}
		top = bottom
	}
}
