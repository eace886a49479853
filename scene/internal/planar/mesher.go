package planar

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A Mesh is a shape as facets: those of its core, and then those of its rim.
type Mesh struct {
	tables.Mosaic
	core boxTree // of its facets
}

// A Mesher makes meshes. What one covers it covers once, so that it is even if translucent.
type Mesher struct {
	path      path
	ladder    ladder
	drawn     outline // as it was given, or as the pen goes round it
	boundary  outline // of what that covers
	scale     float64 // its largest coordinate
	untangler untangler
	cutter    triangulator
	triangles []int32
	quads     []quad
	rim       rim
}

// A quad is the vertices of a facet.
type quad [4]int32

// Fill meshes all that a polygon winds round. If it crosses itself too often to work that out, the mesh
// is merely made of triangles between its points.
func (m *Mesher) Fill(mesh *Mesh, points []mgl32.Vec2) {
	mesh.empty()
	m.path.set(points, true)
	m.path.close()
	if len(m.path.points) < 3 {
		return
	}
	m.path.makeAnticlockwise()
	m.tracePath(&m.drawn)
	m.loosen()
	if m.untangler.findCrossings(&m.drawn) {
		m.untangler.untangle(&m.drawn, &m.boundary, m.scale)
	} else {
		m.tracePath(&m.boundary)
	}
	m.triangulate()
	m.finish(mesh, &m.boundary, math.Inf(1))
}

// Stroke meshes a thick line. If it crosses itself too often to work that out, the facets overlap there.
func (m *Mesher) Stroke(mesh *Mesh, points []mgl32.Vec2, pen Pen) {
	mesh.empty()
	m.path.set(points, false)
	if pen.Closed || m.path.comesRound() {
		m.path.close()
		pen.Closed = len(m.path.points) > 2
	}
	hasWidth := pen.HalfWidth > 0 && isFinite(pen.HalfWidth)
	if len(m.path.points) == 0 || !hasWidth {
		return
	}
	m.ladder.set(m.path.points, pen)
	m.ladder.trace(&m.drawn)
	m.loosen()
	foundAll := m.untangler.findCrossings(&m.drawn)
	if overlaps := m.ladder.folds || m.untangler.crossings() > 0; foundAll && overlaps {
		m.untangler.untangle(&m.drawn, &m.boundary, m.scale)
		m.triangulate()
		m.finish(mesh, &m.boundary, pen.HalfWidth)
		return
	}
	m.quads = m.ladder.appendQuads(m.quads[:0])
	m.finish(mesh, &m.drawn, pen.HalfWidth)
}

func (m *Mesher) tracePath(o *outline) {
	o.reset()
	o.points = append(o.points, m.path.points...)
	o.closeLoop()
}

func (m *Mesher) loosen() {
	around := boxAround(m.drawn.points...)
	m.scale = around.reach()
	m.drawn.loosen(m.scale)
}

func (m *Mesher) triangulate() {
	m.triangles = m.cutter.triangulate(&m.boundary, m.scale, m.triangles[:0])
	m.quads = m.quads[:0]
	for t := m.triangles; len(t) > 0; t = t[3:] {
		m.quads = append(m.quads, quad{t[0], t[1], t[2], t[2]})
	}
}

// finish makes facets of the quads, and of the outline around them.
func (m *Mesher) finish(mesh *Mesh, o *outline, maxHalfWidth float64) {
	const nearly = 0.98 // the sides of a core that shrank to nothing could be rounded past one another

	o.round(grain * m.scale)
	m.rim.set(o, m.scale)
	halfWidth := nearly * min(m.rim.halfWidth(), maxHalfWidth)
	if isSolid := halfWidth > shortest*m.scale; !isSolid || m.scale > math.MaxFloat32/2 {
		return
	}
	m.rim.aim(halfWidth)
	m.rim.unfold(m.quads, halfWidth)

	for _, q := range m.quads {
		var facet tables.Facet
		for i, vertex := range q {
			facet[i] = m.rim.cornerAt(vertex).inside()
		}
		mesh.Facets = append(mesh.Facets, facet)
	}
	mesh.core.set(len(mesh.Facets), mesh.boxOf)
	mesh.Facets = m.rim.appendFacets(mesh.Facets)
	mesh.Low = mesh.core[1].low.narrow()
	mesh.High = mesh.core[1].high.narrow()
	mesh.HalfWidth = float32(halfWidth)
}

func (m *Mesh) empty() {
	m.Mosaic = tables.Mosaic{Version: m.Version + 1, Facets: m.Facets[:0]}
	m.core.set(0, nil)
}

// corners returns those of a facet. The first three are one of its triangles, and the last three the other.
func (m *Mesh) corners(facet int) (corners [4]Point) {
	for i := range corners {
		corners[i] = widen(m.Facets[facet][i].Position)
	}
	return corners
}

func (m *Mesh) boxOf(facet int) box {
	corners := m.corners(facet)
	return boxAround(corners[:]...)
}
