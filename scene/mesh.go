package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// A Primitive is what a mesh's vertices are joined into.
type Primitive uint8

// The primitives.
const (
	Triangles Primitive = iota // the front is where the corners run anticlockwise
	Lines
	Points
)

// Geometry is a mesh's vertices. Every list but Positions may be empty, and is otherwise as long.
// With no Normals, triangles are lit flat, and lines and points are unlit.
type Geometry struct {
	Primitive      Primitive
	Positions      []mgl32.Vec3
	Normals        []mgl32.Vec3
	Tangents       []mgl32.Vec4 // as in glTF; without them, a normal map follows its coordinates
	UVs, SecondUVs []mgl32.Vec2
	Colors         []Color
	Joints         [][4]uint16 // of a Skin
	Weights        []mgl32.Vec4
	MoreJoints     [][4]uint16 // the fifth to the eighth
	MoreWeights    []mgl32.Vec4
	Morphs         []Morph

	// Indices says in which order to take the vertices. Without it, each is taken once.
	Indices []uint32
}

// A Morph is a morph target: how far each vertex is moved at a weight of 1. Any of its lists may be empty.
type Morph struct {
	Name               string
	Positions, Normals []mgl32.Vec3
}

// apply moves positions by that much of the morph.
func (m *Morph) apply(positions []mgl32.Vec3, weight float32) {
	if weight == 0 {
		return
	}
	for vertex := range m.Positions {
		p, offset := &positions[vertex], &m.Positions[vertex]
		p[0] += offset[0] * weight
		p[1] += offset[1] * weight
		p[2] += offset[2] * weight
	}
}

// Count returns how many vertices are drawn.
func (g *Geometry) Count() int {
	if len(g.Indices) > 0 {
		return len(g.Indices)
	}
	return len(g.Positions)
}

// A Mesh is a shape that any number of nodes can show.
type Mesh struct {
	meshPart
	geometry  Geometry
	content   digest.Digest // of the geometry
	bounds    box
	mainJoint int // the one that carries most of it
	shared    bool
	rays      meshRays
}

type meshPart = private.Part[tables.Mesh]

func (m *Mesh) data() *tables.Mesh { return private.Of(m) }

// NewMesh returns a mesh that keeps the geometry's slices, or says what is wrong with them.
func NewMesh(g Geometry) (*Mesh, error) {
	m := &Mesh{}
	m.data().ID = tables.NewID()
	if err := m.Set(g); err != nil {
		return nil, err
	}
	return m, nil
}

// Set gives the mesh new geometry. Call it also after changing the old slices in place.
// It panics for a built-in mesh, which all scenes share.
func (m *Mesh) Set(g Geometry) error {
	if m.shared {
		panic("scene: a built-in mesh cannot be changed: make one of your own with NewMesh")
	}
	if err := g.check(); err != nil {
		return err
	}
	bounds := emptyBox()
	for _, p := range g.Positions {
		bounds.add(p[0], p[1], p[2])
	}
	m.geometry = g
	m.content = g.digest()
	m.bounds = bounds

	low, high := bounds.corners()
	data := m.data()
	if data.Version > 0 && len(data.MorphReach) == 0 && len(g.Morphs) > 0 {
		morphsGained.Add(1)
	}
	if data.Version > 0 {
		meshesChanged.Add(1)
	}
	data.Version++
	data.Center = low.Add(high).Mul(0.5)
	data.Radius = reachFrom(data.Center, g.Positions)
	data.Joints = max(jointCount(g.Joints), jointCount(g.MoreJoints))
	m.mainJoint = g.heaviestJoint(data.Joints)
	data.MorphReach = data.MorphReach[:0]
	for _, morph := range g.Morphs {
		data.MorphReach = append(data.MorphReach, reachFrom(mgl32.Vec3{}, morph.Positions))
	}
	return nil
}

// reachFrom returns how far the farthest of some points is from a centre.
func reachFrom(center mgl32.Vec3, points []mgl32.Vec3) float32 {
	var square float32
	for _, p := range points {
		x, y, z := p[0]-center[0], p[1]-center[1], p[2]-center[2]
		square = max(square, x*x+y*y+z*z)
	}
	return sqrt(square)
}

func jointCount(joints [][4]uint16) int {
	count := 0
	for _, j := range joints {
		count = max(count, 1+int(max(j[0], j[1], j[2], j[3])))
	}
	return count
}

func (g *Geometry) digest() digest.Digest {
	sum := digest.Digest(g.Primitive)
	for _, list := range [...]digest.Digest{
		digest.Of(g.Positions), digest.Of(g.Normals), digest.Of(g.UVs), digest.Of(g.SecondUVs),
		digest.Of(g.Colors), digest.Of(g.Joints), digest.Of(g.Weights), digest.Of(g.Indices),
	} {
		sum = sum.And(list)
	}
	// The rest count only where they are used, so that older recordings hold.
	if len(g.Tangents) > 0 || len(g.MoreJoints) > 0 {
		sum = sum.And(digest.Of(g.Tangents)).And(digest.Of(g.MoreJoints)).And(digest.Of(g.MoreWeights))
	}
	for _, morph := range g.Morphs {
		sum = sum.Text(morph.Name).And(digest.Of(morph.Positions)).And(digest.Of(morph.Normals))
	}
	return sum
}

// Geometry returns the vertices.
func (m *Mesh) Geometry() *Geometry { return &m.geometry }

// Bounds returns the corners of the box around the mesh, with no morph applied.
func (m *Mesh) Bounds() (low, high mgl32.Vec3) { return m.bounds.corners() }

// JointCount returns how many joints a skin needs to bend the mesh.
func (m *Mesh) JointCount() int { return m.data().Joints }

// morphCount is 0 for nil.
func (m *Mesh) morphCount() int {
	if m == nil {
		return 0
	}
	return len(m.data().MorphReach)
}
