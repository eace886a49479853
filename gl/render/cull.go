package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/radix"
)

// A sphere bounds a node in the world. Its radius is unseen if the node shows nothing.
type sphere struct{ x, y, z, radius float32 }

const unseen = -math.MaxFloat32

// bound brings the spheres up to date, and lists the nodes whose sphere has changed.
func (n *nodes) bound() {
	n.spheres = append(n.spheres, make([]sphere, len(n.groupOf)-len(n.spheres))...)
	if n.remeasured {
		n.worldSeen, n.remeasured = column.Reader{}, false
	}
	n.moved = slices.Grow(n.moved[:0], len(n.spheres))
	for first, end := range n.data.World.Changes(&n.worldSeen) {
		n.boundRange(first, end)
	}
}

func (n *nodes) boundRange(first, end int) {
	world, stretches, spheres := n.data.World.Values[first:end], n.data.Stretch[first:end], n.spheres[first:end]
	for i, g := range n.groupOf[first:end] {
		t := &world[i]
		s := sphere{t[3], t[7], t[11], unseen}
		switch {
		case g == nil || stretches[i] == 0:
		case g.Skinned:
			s = n.boundSkinned(g, first+i)
		case g.offCenter:
			s.x, s.y, s.z = t.Point(g.center[0], g.center[1], g.center[2])
			fallthrough
		default:
			s.radius = g.radius * mgl32.Abs(stretches[i])
		}
		if s != spheres[i] {
			spheres[i], n.moved = s, append(n.moved, uint32(first+i))
		}
	}
}

// boundSkinned bounds the mesh as each joint alone would place it. Any mix of those lies within.
func (n *nodes) boundSkinned(g *group, at int) sphere {
	joints := n.data.Joints.Values[n.data.Paints.Values[at].FirstJoint:]
	var s sphere
	s.x, s.y, s.z = joints[0].Point(g.center.Elem())
	var offset, scale float32
	for i := range min(g.Mesh.JointCount(), len(joints)) {
		t := &joints[i]
		x, y, z := t.Point(g.center[0], g.center[1], g.center[2])
		offset = max(offset, (x-s.x)*(x-s.x)+(y-s.y)*(y-s.y)+(z-s.z)*(z-s.z))
		scale = max(scale, t[0]*t[0]+t[4]*t[4]+t[8]*t[8], t[1]*t[1]+t[5]*t[5]+t[9]*t[9], t[2]*t[2]+t[6]*t[6]+t[10]*t[10])
	}
	s.radius = float32(math.Sqrt(float64(offset))) + g.radius*float32(math.Sqrt(float64(scale)))
	return s
}

// A frustum is six planes that face inwards, with the near one last.
type frustum [6]mgl32.Vec4

func newFrustum(toClip mgl32.Mat4) (f frustum) {
	x, y, z, w := toClip.Rows()
	for i, plane := range (frustum{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), w.Sub(z), w.Add(z)}) {
		f[i] = plane.Mul(1 / max(plane.Vec3().Len(), 1e-30))
	}
	return f
}

func (f *frustum) touches(s *sphere) bool {
	x, y, z, reach := s.x, s.y, s.z, -s.radius
	return f[0][0]*x+f[0][1]*y+f[0][2]*z+f[0][3] >= reach && f[1][0]*x+f[1][1]*y+f[1][2]*z+f[1][3] >= reach &&
		f[2][0]*x+f[2][1]*y+f[2][2]*z+f[2][3] >= reach && f[3][0]*x+f[3][1]*y+f[3][2]*z+f[3][3] >= reach &&
		f[4][0]*x+f[4][1]*y+f[4][2]*z+f[4][3] >= reach && f[5][0]*x+f[5][1]*y+f[5][2]*z+f[5][3] >= reach
}

// A sight is what the camera, or the sun, sees. It is kept from frame to frame, so that nodes cost
// nothing here while neither they nor it move.
type sight struct {
	frustum frustum
	sees    []bool   // by node
	list    []uint32 // the nodes to draw, batch by batch
	batches []batch
	table   *gl.Table[uint32]
	sorted  int // where the transparent nodes start in list
	sorter  radix.Sorter
}

// A batch is one draw call.
type batch struct {
	*group
	first, count int
}

// look finds which nodes are in sight, and reports whether that has changed.
func (s *sight) look(n *nodes, f frustum) (changed bool) {
	s.sees = append(s.sees, make([]bool, len(n.spheres)-len(s.sees))...)
	if f != s.frustum {
		s.frustum = f
		for at := range n.spheres {
			if seen := f.touches(&n.spheres[at]); seen != s.sees[at] {
				s.sees[at], changed = seen, true
			}
		}
		return changed
	}
	for _, at := range n.moved {
		if seen := f.touches(&n.spheres[at]); seen != s.sees[at] {
			s.sees[at], changed = seen, true
		}
	}
	return changed
}

// update lists the nodes in sight: opaque ones by group, then transparent ones from back to front.
func (s *sight) update(n *nodes, f frustum, forSun bool) {
	turned := f != s.frustum
	if changed := s.look(n, f); !changed && !n.regrouped && (s.sorted == len(s.list) || !turned && len(n.moved) == 0) {
		return
	}
	s.listOpaque(n, forSun)
	if !forSun {
		s.listTransparent(n)
	}
	if s.table == nil {
		s.table = gl.NewTable[uint32](gl.Uint1)
	}
	s.table.Resize(cap(s.list))
	s.table.Update(0, s.list)
}

func (s *sight) listOpaque(n *nodes, forSun bool) {
	for _, g := range n.groups {
		g.count = 0
	}
	for at, seen := range s.sees {
		if seen {
			n.groupOf[at].count++
		}
	}
	clear(s.batches)
	s.batches, s.sorted = slices.Grow(s.batches[:0], len(n.groups)), 0
	for _, g := range n.groups {
		if g.next = -1; g.count > 0 && g.role.drawn && !g.role.transparent && (g.role.casts || !forSun) {
			s.batches = append(s.batches, batch{g, s.sorted, g.count})
			g.next, s.sorted = s.sorted, s.sorted+g.count
		}
	}
	s.list = slices.Grow(s.list[:0], len(s.sees))[:s.sorted]
	for at, seen := range s.sees {
		if g := n.groupOf[at]; seen && g.next >= 0 {
			s.list[g.next] = uint32(at)
			g.next++
		} else if seen && g.role.drawn && !forSun {
			s.list = append(s.list, uint32(at))
		}
	}
}

func (s *sight) listTransparent(n *nodes) {
	near := s.frustum[5]
	s.sorter.Sort(s.list[s.sorted:], func(at uint32) float32 {
		b := &n.spheres[at]
		return -(near[0]*b.x + near[1]*b.y + near[2]*b.z)
	})
	for at := s.sorted; at < len(s.list); at++ {
		if g := n.groupOf[s.list[at]]; at == s.sorted || g != s.batches[len(s.batches)-1].group {
			s.batches = append(s.batches, batch{g, at, 0})
		}
		s.batches[len(s.batches)-1].count++
	}
}

func (s *sight) delete() {
	if s.table != nil {
		s.table.Delete()
	}
	*s = sight{}
}
