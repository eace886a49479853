package scene

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/bvh"
)

// This file takes a ray through the triangles of one mesh.

// rounding is a share of a coordinate that is several times what a float32 can be out by.
const rounding = 5e-7

// meshRays is what rays have worked out about a mesh.
type meshRays struct {
	mutex sync.Mutex // scenes on other goroutines may have the same mesh

	triangles        bvh.Tree
	trianglesVersion int

	joints        jointBounds
	jointsVersion int
}

// triangleTree needs the mutex to be held, as does walking the tree.
func (m *Mesh) triangleTree() *bvh.Tree {
	if version := m.data().Version; m.rays.trianglesVersion != version {
		m.rays.trianglesVersion = version
		m.geometry.boxTriangles(m.geometry.Positions, &m.rays.triangles)
	}
	return &m.rays.triangles
}

// corners returns the vertices of a triangle.
func (g *Geometry) corners(triangle int32) (a, b, c uint32) {
	first := 3 * uint32(triangle)
	if len(g.Indices) == 0 {
		return first, first + 1, first + 2
	}
	return g.Indices[first], g.Indices[first+1], g.Indices[first+2]
}

// boxTriangles fills a tree with the geometry's triangles, with its vertices at those positions.
func (g *Geometry) boxTriangles(positions []mgl32.Vec3, tree *bvh.Tree) {
	count := g.Count() / 3
	tree.Reset(count)
	for triangle := range int32(count) {
		i, j, k := g.corners(triangle)
		a, b, c := &positions[i], &positions[j], &positions[k]
		lowX, highX := min(a[0], b[0], c[0]), max(a[0], b[0], c[0])
		lowY, highY := min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
		lowZ, highZ := min(a[2], b[2], c[2]), max(a[2], b[2], c[2])
		margin := rounding * (max(highX, -lowX) + max(highY, -lowY) + max(highZ, -lowZ))
		if margin*0 != 0 {
			continue // a pose has left a corner nowhere
		}
		box := tree.Add(triangle)
		box.Low[0], box.High[0] = lowX-margin, highX+margin
		box.Low[1], box.High[1] = lowY-margin, highY+margin
		box.Low[2], box.High[2] = lowZ-margin, highZ+margin
	}
}

// A meshSearch is a search in the own space of one node's mesh. Distances stay those of the world.
type meshSearch struct {
	search   *search
	slot     int32
	geometry *Geometry
	mirrored bool // its front faces run clockwise in the world

	origin, direction vector
	toWorld           basis // for normals
	positions         []mgl32.Vec3
	ray               bvh.Ray
}

// start takes the ray, from near on, back through a transform, unless that leaves the mesh no area.
func (m *meshSearch) start(world *tables.Transform, near float64) bool {
	const flat = 1e-8 // a thickness that is lost in a float32

	axes := axesOf(world)
	m.toWorld = axes.cofactors()
	cofactors := m.toWorld
	volume := axes.x.dot(cofactors.x)
	if volume*volume <= flat*flat*axes.x.dot(axes.x)*axes.y.dot(axes.y)*axes.z.dot(axes.z) {
		// What is pressed flat has no inverse. Its cofactors all point across it, and so give it a thickness.
		thickness := math.Copysign(flat, volume) * axes.size() / cofactors.size()
		axes.x = axes.x.add(cofactors.x.times(thickness))
		axes.y = axes.y.add(cofactors.y.times(thickness))
		axes.z = axes.z.add(cofactors.z.times(thickness))
		cofactors = axes.cofactors()
		volume = axes.x.dot(cofactors.x)
	}

	x, y, z := world.Origin()
	offset := m.search.origin.sub(vectorOf(mgl32.Vec3{x, y, z}))
	m.origin = cofactors.applyTransposed(offset).times(1 / volume)
	m.direction = cofactors.applyTransposed(m.search.direction).times(1 / volume)
	m.ray = bvh.NewRay(m.origin.array(), m.direction.array(), near, m.search.ray.Far)
	return m.origin.isFinite() && m.direction.isFinite()
}

func (m *meshSearch) walk(positions []mgl32.Vec3, triangles *bvh.Tree) {
	m.positions = positions
	triangles.Walk(&m.ray, m.meetTriangle)
}

// meetTriangle tries a triangle whose box the ray enters at that distance.
func (m *meshSearch) meetTriangle(triangle int32, enter float64) {
	const (
		slack  = 1e-6  // so that no ray slips between two triangles
		edgeOn = 1e-10 // the sine of the least angle at which one is met
	)
	i, j, k := m.geometry.corners(triangle)
	a := vectorOf(m.positions[i])
	ab := vectorOf(m.positions[j]).sub(a)
	ac := vectorOf(m.positions[k]).sub(a)
	from := m.origin.sub(a)

	// Cramer's rule gives how far along each of the two edges the ray meets their plane.
	normal := ab.cross(ac)
	sweep := from.cross(m.direction)
	scale := -1 / normal.dot(m.direction)
	u := ac.dot(sweep) * scale
	v := -ab.dot(sweep) * scale
	distance := from.dot(normal) * scale
	within := u >= -slack && v >= -slack && u+v <= 1+slack
	inRange := distance >= m.ray.Near && distance <= m.ray.Far
	if !within || !inRange {
		return
	}

	s := m.search
	met := meeting{
		distance: max(distance, enter), // or a tree might pass over a box that a scan would look into
		slot:     m.slot,
		triangle: triangle,
		normal:   m.toWorld.apply(normal),
	}
	along := met.normal.dot(s.direction)
	if along*along <= edgeOn*edgeOn*met.normal.dot(met.normal) || !s.isNearest(&met) {
		return
	}
	if s.sight != nil {
		isFront := (along < 0) != m.mirrored
		at := surfacePoint{vertices: [3]uint32{i, j, k}, shares: [3]float32{float32(1 - u - v), float32(u), float32(v)}}
		if !s.index.nodes.showsPoint(m.slot, &at, isFront) {
			return
		}
	}
	if along > 0 {
		met.normal = vector{}.sub(met.normal)
	}
	s.keep(&met)
	m.ray.Far = s.ray.Far
}
