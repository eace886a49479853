package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A Model is a tree of nodes to be placed in scenes, any number of times. Package gltf loads one.
type Model struct {
	Nodes    []ModelNode // each after its parent
	Clips    []Clip
	Warnings []string // of what in the file is not shown
}

// A ModelNode becomes a node of each [Figure].
type ModelNode struct {
	Name     string
	Parent   int // in the model's nodes, or -1
	Pose     Pose
	Surfaces []Surface
	Skin     *Skin
	Camera   *Camera
	Light    *Light    // it shines only once [Figure.AddLights] is called
	Morphs   []float32 // the weights that its surfaces' morphs have at rest; those not given are 0
}

// A Surface is a mesh with its material.
type Surface struct {
	Mesh     *Mesh
	Material *Material
}

// A Skin bends meshes by the nodes that are its joints.
type Skin struct {
	Joints       []int        // in the model's nodes
	InverseBinds []mgl32.Mat4 // from the mesh to each joint, as they were when they were bound
}

// inverseBinds returns them as they are multiplied.
func (s *Skin) inverseBinds() []tables.Transform {
	binds := make([]tables.Transform, len(s.InverseBinds))
	for i, bind := range s.InverseBinds {
		binds[i] = tables.NewTransform(bind)
	}
	return binds
}

// surfaces yields those of all the model's nodes.
func (m *Model) surfaces(yield func(Surface) bool) {
	for _, node := range m.Nodes {
		for _, surface := range node.Surfaces {
			if !yield(surface) {
				return
			}
		}
	}
}

// SetShader gives all of the model's materials a shader, and leaves their colours and maps.
func (m *Model) SetShader(shader *Shader) {
	for surface := range m.surfaces {
		if surface.Material != nil {
			surface.Material.Shader = shader
		}
	}
}

// Shader returns that of the model's first material, or nil.
func (m *Model) Shader() *Shader {
	for surface := range m.surfaces {
		if surface.Material != nil {
			return surface.Material.Shader
		}
	}
	return nil
}

// Triangles returns how many triangles one figure of the model draws.
func (m *Model) Triangles() int {
	count := 0
	for surface := range m.surfaces {
		if g := surface.Mesh.Geometry(); g.Primitive == Triangles {
			count += g.Count() / 3
		}
	}
	return count
}

// exactVertices is how many vertices Bounds visits before it makes do with meshes' own boxes.
const exactVertices = 50_000_000

// Bounds returns the corners of the box around the model, with skins applied and no clip playing.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	worlds := m.restTransforms()
	binds := map[*Skin][]tables.Transform{}
	b := emptyBox()
	visited := 0
	for i, node := range m.Nodes {
		if node.Skin != nil && binds[node.Skin] == nil {
			binds[node.Skin] = node.Skin.inverseBinds()
		}
		for _, surface := range node.Surfaces {
			g := surface.Mesh.Geometry()
			visited += len(g.Positions)
			switch {
			case visited > exactVertices:
				b.addCorners(surface.Mesh, &worlds[i])
			case node.Skin != nil && surface.Mesh.JointCount() > 0:
				b.addSkinned(g, node.Skin.Joints, binds[node.Skin], worlds)
			default:
				for _, p := range g.Positions {
					b.add(worlds[i].Point(p[0], p[1], p[2]))
				}
			}
		}
	}
	return b.corners()
}

// restTransforms returns where each node is in the model.
func (m *Model) restTransforms() []tables.Transform {
	worlds := make([]tables.Transform, len(m.Nodes))
	for i := range m.Nodes {
		var local tables.Transform
		m.Nodes[i].Pose.compose(&local)
		worlds[i] = local
		if parent := m.Nodes[i].Parent; parent != none {
			worlds[i].SetProduct(&worlds[parent], &local)
		}
	}
	return worlds
}

// addCorners adds those of a mesh's own box.
func (b *box) addCorners(mesh *Mesh, world *tables.Transform) {
	low, high := mesh.Bounds()
	for _, x := range [...]float32{low[0], high[0]} {
		for _, y := range [...]float32{low[1], high[1]} {
			b.add(world.Point(x, y, low[2]))
			b.add(world.Point(x, y, high[2]))
		}
	}
}

func (b *box) addSkinned(g *Geometry, joints []int, binds, worlds []tables.Transform) {
	for i, p := range g.Positions {
		var sum mgl32.Vec3
		for k, joint := range g.Joints[i] {
			x, y, z := worlds[joints[joint]].Point(binds[joint].Point(p.Elem()))
			sum = sum.Add(mgl32.Vec3{x, y, z}.Mul(g.Weights[i][k]))
		}
		b.add(sum.Elem())
	}
}
