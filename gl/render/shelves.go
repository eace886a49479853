package render

import (
	"image"
	"math/bits"
	"slices"
)

// shelves hands out the rooms of a rectangle in rows, and takes them back. Gaps that meet become one,
// and so do empty shelves, so what one size gives up serves any other.
type shelves struct {
	size image.Point // it may grow
	rows []shelf     // from the top, with nothing between them
}

type shelf struct {
	top, height int
	filled      int   // up to here, but for the gaps
	gaps        []gap // from the left
}

type gap struct{ left, width int }

// take finds a room of that size, on a shelf that ends by bottom.
func (s *shelves) take(size image.Point, bottom int) (corner image.Point, found bool) {
	if size.X > s.size.X {
		return corner, false
	}
	height := shelfHeight(size.Y)
	var best *shelf
	for i := range s.rows {
		row := &s.rows[i]
		suits := row.filled > 0 && row.height >= size.Y && row.height <= height+height/4 && row.top+row.height <= bottom
		if suits && (best == nil || row.height < best.height) && row.gapFor(size.X, s.size.X) >= 0 {
			best = row
		}
	}
	if best == nil {
		best = s.open(height, bottom)
	}
	if best == nil {
		return corner, false
	}
	return image.Pt(best.take(size.X, s.size.X), best.top), true
}

// shelfHeight keeps heights to a few classes.
func shelfHeight(least int) int {
	const keptBits = 4
	return roundUp(least, 1<<max(bits.Len(uint(least))-keptBits, 0))
}

func roundUp(value, step int) int { return (value + step - 1) / step * step }

// open returns an empty shelf of that height, or nil.
func (s *shelves) open(height, bottom int) *shelf {
	at := slices.IndexFunc(s.rows, func(row shelf) bool { return row.filled == 0 && row.height >= height })
	if at < 0 {
		if s.bottom()+height > bottom {
			return nil
		}
		s.rows = append(s.rows, shelf{top: s.bottom(), height: height})
		return &s.rows[len(s.rows)-1]
	}
	row := s.rows[at]
	if row.top+height > bottom {
		return nil
	}
	if row.height > height {
		s.rows = slices.Insert(s.rows, at+1, shelf{top: row.top + height, height: row.height - height})
		s.rows[at].height = height
	}
	return &s.rows[at]
}

func (s *shelves) bottom() int {
	if len(s.rows) == 0 {
		return 0
	}
	last := &s.rows[len(s.rows)-1]
	return last.top + last.height
}

// gapFor returns the narrowest gap that is wide enough, or len(gaps) for the shelf's end, or else -1.
func (row *shelf) gapFor(width, end int) int {
	best := -1
	for i, g := range row.gaps {
		if g.width >= width && (best < 0 || g.width < row.gaps[best].width) {
			best = i
		}
	}
	if best < 0 && row.filled+width <= end {
		return len(row.gaps)
	}
	return best
}

func (row *shelf) take(width, end int) (left int) {
	at := row.gapFor(width, end)
	if at == len(row.gaps) {
		row.filled += width
		return row.filled - width
	}
	g := row.gaps[at]
	row.gaps[at] = gap{left: g.left + width, width: g.width - width}
	if g.width == width {
		row.gaps = slices.Delete(row.gaps, at, at+1)
	}
	return g.left
}

// giveBack takes back a room.
func (s *shelves) giveBack(room image.Rectangle) {
	at, _ := slices.BinarySearchFunc(s.rows, room.Min.Y, func(row shelf, top int) int { return row.top - top })
	s.rows[at].giveBack(gap{left: room.Min.X, width: room.Dx()})
	if s.rows[at].filled > 0 {
		return
	}
	for _, upper := range [...]int{at, at - 1} {
		if upper >= 0 && upper+1 < len(s.rows) && s.rows[upper].filled == 0 && s.rows[upper+1].filled == 0 {
			s.rows[upper].height += s.rows[upper+1].height
			s.rows = slices.Delete(s.rows, upper+1, upper+2)
		}
	}
	if last := len(s.rows) - 1; s.rows[last].filled == 0 {
		s.rows = s.rows[:last]
	}
}

func (row *shelf) giveBack(freed gap) {
	at, _ := slices.BinarySearchFunc(row.gaps, freed.left, func(g gap, left int) int { return g.left - left })
	if at < len(row.gaps) && row.gaps[at].left == freed.left+freed.width {
		freed.width += row.gaps[at].width
		row.gaps = slices.Delete(row.gaps, at, at+1)
	}
	if at > 0 && row.gaps[at-1].left+row.gaps[at-1].width == freed.left {
		at--
		freed = gap{left: row.gaps[at].left, width: row.gaps[at].width + freed.width}
		row.gaps = slices.Delete(row.gaps, at, at+1)
	}
	if freed.left+freed.width == row.filled {
		row.filled = freed.left
	} else {
		row.gaps = slices.Insert(row.gaps, at, freed)
	}
}
