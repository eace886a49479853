package planar

// A triangulator cuts up what a boundary encloses. A bridge to each hole and back makes it part of the
// loop around it, which leaves plain polygons to clip the ears of.
type triangulator struct {
	edges     boxTree
	outermost []int32 // the starts of the loops that are not holes
	holes     []int32 // the rightmost vertex of each
	firstPier int32   // the vertices from here on are where bridges land
	bridged   []int32 // the hole that each of those leads to

	polygon []int32 // its vertices
	places  []Point // of those
	ears    EarClipper
	clipped []int32
	flipper flipper
}

// triangulate appends three vertices for each triangle. It adds a vertex to the boundary for each hole.
func (t *triangulator) triangulate(boundary *outline, scale float64, triangles []int32) []int32 {
	t.outermost = t.outermost[:0]
	t.holes = t.holes[:0]
	for number, start := range boundary.starts {
		if area, _ := measure(boundary.loop(number)); area < 0 {
			t.holes = append(t.holes, boundary.furthest(start, 1))
		} else {
			t.outermost = append(t.outermost, start)
		}
	}
	t.buildBridges(boundary, scale)
	boundary.round(exact * scale) // the cuts in an edge are so nearly in line that the clipper needs all its digits

	for _, start := range t.outermost {
		t.polygon = t.polygon[:0]
		t.walk(boundary, start)
		t.places = t.places[:0]
		for _, vertex := range t.polygon {
			t.places = append(t.places, boundary.points[vertex])
		}
		t.clipped, _ = t.ears.ClipAll(t.places, t.clipped[:0])
		for _, corner := range t.clipped {
			triangles = append(triangles, t.polygon[corner])
		}
	}
	t.flipper.fatten(boundary.points, triangles)
	return triangles
}

// buildBridges has all run along x, so that no two cross. One may land on another hole.
func (t *triangulator) buildBridges(boundary *outline, scale float64) {
	const firstReach, widening = 0x1p-12, 4

	t.firstPier = int32(len(boundary.points))
	t.bridged = t.bridged[:0]
	if len(t.holes) == 0 {
		return
	}
	t.edges.set(len(boundary.points), boundary.boxOf)
	for _, hole := range t.holes {
		for reach := firstReach * scale; reach < 2*widening*scale; reach *= widening {
			if t.bridge(boundary, hole, reach) {
				break
			}
		}
	}
	boundary.joinCuts()
}

// bridge builds one to the nearest edge, if that is within reach.
func (t *triangulator) bridge(boundary *outline, hole int32, reach float64) bool {
	start := boundary.points[hole]
	end := start.plus(Point{X: reach})
	nearest := cut{edge: none}
	near := t.edges.search(box{low: start, high: end})
	for near.next() {
		from, to := boundary.ends(near.item)
		facesHole := from.Y < to.Y && Turn(from, to, start) > 0
		share := (start.Y - from.Y) / (to.Y - from.Y)
		if x := from.towards(to, share).X; facesHole && x < end.X {
			end.X = x
			nearest = cut{edge: near.item, share: share}
		}
	}
	if nearest.edge == none {
		return false
	}
	boundary.addCut(nearest.edge, nearest.share, end)
	t.bridged = append(t.bridged, hole)
	return true
}

// walk goes round a loop, and round each hole that it has a bridge to.
func (t *triangulator) walk(boundary *outline, start int32) {
	for vertex := range boundary.from(start) {
		t.polygon = append(t.polygon, vertex)
		if vertex >= t.firstPier {
			hole := t.bridged[vertex-t.firstPier]
			t.walk(boundary, hole)
			t.polygon = append(t.polygon, hole, vertex)
		}
	}
}
