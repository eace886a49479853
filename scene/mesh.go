package scene

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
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
	UVs, SecondUVs []mgl32.Vec2
	Colors         []Color
	Joints         [][4]uint16 // of a Skin
	Weights        []mgl32.Vec4

	// Indices says in which order to take the vertices. Without it, each is taken once.
	Indices []uint32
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
	identity
	geometry  Geometry
	content   digest.Digest // of the geometry
	version   int
	shared    bool
	low, high mgl32.Vec3
	radius    float32
	joints    int
}

// NewMesh returns a mesh that keeps the geometry's slices, or says what is wrong with them.
func NewMesh(g Geometry) (*Mesh, error) {
	m := &Mesh{identity: newIdentity()}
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
	box := emptyBox()
	for i, p := range g.Positions {
		if sum := p[0] + p[1] + p[2]; sum*0 != 0 { // NaN or infinity
			return fmt.Errorf("position %d is %v, which is not finite", i, p)
		}
		box.add(p[0], p[1], p[2])
	}
	m.low, m.high = box.corners()
	m.geometry, m.joints = g, 0
	m.content = g.digest()
	m.version++
	center, square := m.low.Add(m.high).Mul(0.5), float32(0)
	for _, p := range g.Positions {
		x, y, z := p[0]-center[0], p[1]-center[1], p[2]-center[2]
		square = max(square, x*x+y*y+z*z)
	}
	m.radius = sqrt(square)
	for _, j := range g.Joints {
		m.joints = max(m.joints, 1+int(max(j[0], j[1], j[2], j[3])))
	}
	return nil
}

func (g *Geometry) check() error {
	for i, length := range [...]int{len(g.Normals), len(g.UVs), len(g.SecondUVs), len(g.Colors), len(g.Joints), len(g.Weights)} {
		if length != 0 && length != len(g.Positions) {
			name := [...]string{"normals", "UVs", "second UVs", "colours", "joints", "weights"}[i]
			return fmt.Errorf("there are %d %s for %d positions: give one for each, or none", length, name, len(g.Positions))
		}
	}
	if len(g.Joints) != len(g.Weights) || g.Primitive > Points {
		return errors.New("joints and weights must come together, and the primitive must be one of those named")
	}
	for i, index := range g.Indices {
		if int(index) >= len(g.Positions) {
			return fmt.Errorf("index %d is %d, out of range for %d positions", i, index, len(g.Positions))
		}
	}
	return nil
}

func (g *Geometry) digest() digest.Digest {
	sum := digest.Digest(g.Primitive)
	for _, list := range [...]digest.Digest{
		digest.Of(g.Positions), digest.Of(g.Normals), digest.Of(g.UVs), digest.Of(g.SecondUVs),
		digest.Of(g.Colors), digest.Of(g.Joints), digest.Of(g.Weights), digest.Of(g.Indices),
	} {
		sum = sum.And(list)
	}
	return sum
}

// Geometry returns the vertices.
func (m *Mesh) Geometry() *Geometry { return &m.geometry }

// Version changes whenever the geometry does.
func (m *Mesh) Version() int { return m.version }

// Sphere returns a sphere that holds the mesh.
func (m *Mesh) Sphere() (center mgl32.Vec3, radius float32) {
	return m.low.Add(m.high).Mul(0.5), m.radius
}

// JointCount returns how many joints a skin needs to bend the mesh.
func (m *Mesh) JointCount() int { return m.joints }

type box struct{ low, high mgl32.Vec3 }

func emptyBox() box {
	const most = math.MaxFloat32
	return box{mgl32.Vec3{most, most, most}, mgl32.Vec3{-most, -most, -most}}
}

func (b *box) add(x, y, z float32) {
	for axis, value := range [...]float32{x, y, z} {
		if value < b.low[axis] {
			b.low[axis] = value
		}
		if value > b.high[axis] {
			b.high[axis] = value
		}
	}
}

func (b *box) corners() (low, high mgl32.Vec3) {
	if b.low[0] > b.high[0] || b.low[1] > b.high[1] || b.low[2] > b.high[2] {
		return low, high
	}
	return b.low, b.high
}
