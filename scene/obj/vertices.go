package obj

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A vertexTable gives corners that are alike one vertex, since OpenGL has one index for all three lists.
type vertexTable struct {
	all    []vertex
	latest []int32 // for each position, the last vertex that has it, or none
}

type vertex struct {
	corner
	surface int32
	index   uint32 // in that
	earlier int32  // the one before with the same position, or none
}

// add returns the index of a corner's vertex in a surface. A new one gets the index that is offered.
func (t *vertexTable) add(c corner, surface int32, offered uint32) uint32 {
	t.latest = extend(t.latest, c.position, none)

	// To miss a match only costs a vertex, and a long search would make a fan take quadratic time.
	const longestSearch = 16
	at := t.latest[c.position]
	for steps := 0; at != none && steps < longestSearch; steps++ {
		v := &t.all[at]
		if v.corner == c && v.surface == surface {
			return v.index
		}
		at = v.earlier
	}
	t.all = append(t.all, vertex{corner: c, surface: surface, index: offered, earlier: t.latest[c.position]})
	t.latest[c.position] = int32(len(t.all) - 1)
	return offered
}

// extend makes a list long enough to have that index.
func extend[T any](list []T, index int32, filler T) []T {
	for len(list) <= int(index) {
		list = append(list, filler)
	}
	return list
}

// firstSmoothed is the number of the first normal that a smoother makes, beyond any that a file has.
const firstSmoothed = maxVertices

// A smoother makes a normal for each position in each smoothing group, from the faces that meet there.
type smoother struct {
	sums   []mgl32.Vec3
	first  []smoothed // for each position; most are in one group alone
	others map[positionInGroup]int32
}

type smoothed struct{ group, sum int32 }

type positionInGroup struct{ position, group int32 }

// add gives a face's corners their normals. Each face counts by its angle there, so it does not matter
// how a surface is cut up.
func (s *smoother) add(face *polygon, corners []corner, group int32) {
	normal := face.normal().unit()
	count := len(corners)
	arriving := face.places[0].minus(face.places[count-1]).unit()
	for i := range corners {
		leaving := face.places[(i+1)%count].minus(face.places[i]).unit()
		angle := math.Acos(max(-1, min(-arriving.dot(leaving), 1)))
		arriving = leaving

		sum := s.sumAt(corners[i].position, group)
		s.sums[sum] = widen(s.sums[sum]).plus(normal.times(angle)).narrow()
		corners[i].normal = firstSmoothed + sum
	}
}

func (s *smoother) sumAt(position, group int32) int32 {
	s.first = extend(s.first, position, smoothed{})
	first := &s.first[position]
	if first.group == 0 {
		*first = smoothed{group: group, sum: s.newSum()}
	}
	if first.group == group {
		return first.sum
	}

	if s.others == nil {
		s.others = map[positionInGroup]int32{}
	}
	key := positionInGroup{position: position, group: group}
	sum, known := s.others[key]
	if !known {
		sum = s.newSum()
		s.others[key] = sum
	}
	return sum
}

func (s *smoother) newSum() int32 {
	s.sums = append(s.sums, mgl32.Vec3{})
	return int32(len(s.sums) - 1)
}

// normal returns the one with that number, once all faces have been added.
func (s *smoother) normal(number int32) mgl32.Vec3 {
	sum := s.sums[number-firstSmoothed]
	if sum == (mgl32.Vec3{}) { // its faces have no area, or lie back to back
		return mgl32.Vec3{0, 1, 0}
	}
	return widen(sum).unit().narrow()
}
