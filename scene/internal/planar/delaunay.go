package planar

import "math"

// A flipper makes a triangulation Delaunay: it turns the side between two triangles into their other diagonal,
// wherever that makes them fatter. A sliver would fold over when its corners are moved by half a pixel.
//
// A side has the place, in the list of triangles, of the vertex that it starts at.
type flipper struct {
	sides   map[[2]int32]int32 // by their ends
	twins   []int32            // of each side, in the triangle beyond it
	waiting []int32
}

func (f *flipper) fatten(points []Point, triangles []int32) {
	const flipsASide = 16 // real shapes need about one

	startOf := func(side int32) Point { return points[triangles[side]] }
	f.pairSides(triangles)
	for flipsLeft := flipsASide * len(triangles); len(f.waiting) > 0 && flipsLeft > 0; {
		side := f.waiting[len(f.waiting)-1]
		f.waiting = f.waiting[:len(f.waiting)-1]
		twin := f.twins[side]
		if twin == none {
			continue
		}
		own := triangle{a: startOf(side), b: startOf(twin), c: startOf(sideBefore(side))}
		if own.isFatterFlipped(startOf(sideBefore(twin))) {
			f.flip(triangles, side, twin)
			flipsLeft--
		}
	}
}

func (f *flipper) pairSides(triangles []int32) {
	if f.sides == nil {
		f.sides = map[[2]int32]int32{}
	}
	clear(f.sides)
	f.twins = f.twins[:0]
	f.waiting = f.waiting[:0]
	for side := range int32(len(triangles)) {
		from := triangles[side]
		to := triangles[sideAfter(side)]
		f.twins = append(f.twins, none)
		if twin, found := f.sides[[2]int32{to, from}]; found && f.twins[twin] == none {
			f.pair(side, twin)
			f.waiting = append(f.waiting, side)
		} else {
			f.sides[[2]int32{from, to}] = side
		}
	}
}

func (f *flipper) pair(side, twin int32) {
	f.twins[side] = twin
	if twin != none {
		f.twins[twin] = side
	}
}

// flip turns the triangles a b c and b a d into d b c and c a d.
func (f *flipper) flip(triangles []int32, side, twin int32) {
	sideToA := sideBefore(side)
	sideToB := sideBefore(twin)
	triangles[side] = triangles[sideToB]
	triangles[twin] = triangles[sideToA]
	f.pair(side, f.twins[sideToB])
	f.pair(twin, f.twins[sideToA])
	f.pair(sideToA, sideToB)
	f.waiting = append(f.waiting, side, twin, sideAfter(side), sideAfter(twin))
}

func sideAfter(side int32) int32  { return side - side%3 + (side+1)%3 }
func sideBefore(side int32) int32 { return side - side%3 + (side+2)%3 }

// isFatterFlipped is for the triangle beyond the side from a to b, whose third corner is d. It reports whether
// the angles at c and d make clearly more than half a turn together, by the sine of their sum.
func (t triangle) isFatterFlipped(d Point) bool {
	const margin = 0.01 // spares the corners of a circle, for which one way is as good as another

	one := Turn(t.c, t.a, t.b) * t.b.minus(d).dot(t.a.minus(d))
	other := Turn(d, t.b, t.a) * t.a.minus(t.c).dot(t.b.minus(t.c))
	isThin := one+other < -margin*(math.Abs(one)+math.Abs(other))
	return isThin && Turn(d, t.b, t.c) > 0 && Turn(t.c, t.a, d) > 0
}
