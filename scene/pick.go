package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene/internal/bvh"
)

// A Hit is where a ray meets a node.
type Hit struct {
	Node     Node
	Point    mgl32.Vec3
	Normal   mgl32.Vec3 // of the triangle, on the side that the ray came from; its length is 1
	Distance float32
}

// Pick returns what the view shows at a point, such as the cursor. Outside the view that is nothing.
//
// It finds only triangles that can be seen: between the camera's Near and Far, from the front unless
// the material is DoubleSided, and not where they are cut out or wholly clear. Billboards are turned to
// the view. It does not know what a game's shader does, or what a canvas holds.
func (v *View) Pick(point mgl32.Vec2) (Hit, bool) {
	lens, hasLens := v.lens(asTicked)
	if !hasLens || !v.Contains(point) {
		return Hit{}, false
	}
	origin, direction := v.Ray(point)
	eyes := sight{view: v, lens: lens}
	near, far := eyes.depthRange(direction)

	index := v.seen.nodes.rayIndex()
	index.pollMaterials()
	return index.cast(origin, direction, near, far, &eyes)
}

// Cast returns the nearest triangle, from either side, that a ray meets among the nodes that are not
// hidden, as their skins and morphs shape them. It has no regard to materials, so a billboard is met
// as its node stands. Of nodes that are equally near, it returns the one that was added first.
func (s *Scene) Cast(origin, direction mgl32.Vec3) (Hit, bool) {
	return s.nodes.rayIndex().cast(origin, direction, 0, math.MaxFloat32, nil)
}

// A search is one ray on its way through a scene.
type search struct {
	index             *rayIndex
	origin, direction vector
	ray               bvh.Ray // its Far draws in as triangles are met
	sight             *sight  // nil unless only what is seen counts

	nearest meeting
}

// A meeting is one of a ray with a triangle.
type meeting struct {
	distance       float64
	slot, triangle int32
	normal         vector // of any length
}

func (x *rayIndex) cast(origin, direction mgl32.Vec3, near, far float64, eyes *sight) (Hit, bool) {
	s := search{
		index:     x,
		origin:    vectorOf(origin),
		direction: vectorOf(direction).unit(),
		sight:     eyes,
		nearest:   meeting{slot: none},
	}
	if !s.origin.isFinite() || !s.direction.isFinite() {
		return Hit{}, false
	}
	s.ray = bvh.NewRay(s.origin.array(), s.direction.array(), near, far)

	x.update()
	s.meetNodes()
	if s.nearest.slot == none {
		return Hit{}, false
	}
	return Hit{
		Node:     x.nodes.handle(s.nearest.slot),
		Point:    s.origin.add(s.direction.times(s.nearest.distance)).vec3(),
		Normal:   s.nearest.normal.unit().vec3(),
		Distance: float32(s.nearest.distance),
	}, true
}

// meetNode tries the triangles of a node whose box the ray enters at that distance.
func (s *search) meetNode(slot int32, enter float64) {
	x := s.index
	if s.sight != nil && !s.sight.showsNode(x.nodes, slot) {
		return
	}
	part := &x.nodes.data.Parts.Values[slot]
	mesh := part.Surface.Mesh
	world := *x.world(slot)
	mirrored := x.targets[slot].stretch < 0
	switch {
	case part.Skinned:
		world = noTransform // its joints put it in the world
		mirrored = x.skinStretch(slot) < 0
	case s.sight != nil && isBillboard(part.Surface.Material):
		s.sight.turn(&world, part.Surface.Material.Billboard)
	}

	local := meshSearch{search: s, slot: slot, geometry: &mesh.geometry, mirrored: mirrored}
	if !local.start(&world, enter) {
		return
	}
	if posed := x.posedShape(slot); posed != nil {
		local.walk(posed.positions, &posed.triangles)
		return
	}
	mesh.rays.mutex.Lock()
	defer mesh.rays.mutex.Unlock()
	local.walk(mesh.geometry.Positions, mesh.triangleTree())
}

// isNearest reports whether a meeting comes before the nearest so far. Ties go by nothing that depends
// on the order of the search, or on what was added between ticks.
func (s *search) isNearest(m *meeting) bool {
	if s.nearest.slot == none {
		return true
	}
	distance, least := float32(m.distance), float32(s.nearest.distance)
	switch {
	case distance != least:
		return distance < least
	case m.slot == s.nearest.slot:
		return m.triangle < s.nearest.triangle
	}
	return s.index.nodes.rank(m.slot) < s.index.nodes.rank(s.nearest.slot)
}

// rank orders nodes as they were added, with those that have no number last.
func (n *nodes) rank(slot int32) uint64 {
	return uint64(n.links[slot].number-1)<<32 | uint64(slot)
}

// keep makes a meeting the nearest. The ray goes on just far enough to find any that tie with it.
func (s *search) keep(m *meeting) {
	s.nearest = *m
	s.ray.Far = min(s.ray.Far, float64(math.Nextafter32(float32(m.distance), math.MaxFloat32)))
}
