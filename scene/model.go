package scene

import "github.com/go-gl/mathgl/mgl32"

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
}

// A Surface is a mesh with its material.
type Surface struct {
	Mesh     *Mesh
	Material *Material
}

// A Skin bends meshes by the nodes that are its joints.
type Skin struct {
	Joints       []int       // in the model's nodes
	InverseBinds []Transform // from the mesh to each joint, as they were when they were bound
}

// SetShader gives all of the model's materials a shader, and leaves their colours and maps.
func (m *Model) SetShader(shader *Shader) {
	for _, node := range m.Nodes {
		for _, surface := range node.Surfaces {
			if surface.Material != nil {
				surface.Material.Shader = shader
			}
		}
	}
}

// Triangles returns how many triangles one figure of the model draws.
func (m *Model) Triangles() int {
	count := 0
	for _, node := range m.Nodes {
		for _, surface := range node.Surfaces {
			if g := surface.Mesh.Geometry(); g.Primitive == Triangles {
				count += g.Count() / 3
			}
		}
	}
	return count
}

// exactVertices is how many vertices Bounds visits before it makes do with meshes' own boxes.
const exactVertices = 50_000_000

// Bounds returns the corners of the box around the model, with skins applied and no clip playing.
func (m *Model) Bounds() (low, high mgl32.Vec3) {
	worlds := make([]Transform, len(m.Nodes))
	for i := range m.Nodes {
		var local Transform
		local.setPose(&m.Nodes[i].Pose)
		if worlds[i] = local; m.Nodes[i].Parent != none {
			worlds[i].setProduct(&worlds[m.Nodes[i].Parent], &local)
		}
	}
	b, visited := emptyBox(), 0
	for i, node := range m.Nodes {
		for _, surface := range node.Surfaces {
			mesh := surface.Mesh
			g := mesh.Geometry()
			switch visited += len(g.Positions); {
			case visited > exactVertices:
				for corner := range 8 {
					ends := [2]mgl32.Vec3{mesh.low, mesh.high}
					b.add(worlds[i].Point(ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]))
				}
			case node.Skin != nil && mesh.joints > 0:
				b.addSkinned(g, node.Skin, worlds)
			default:
				for _, p := range g.Positions {
					b.add(worlds[i].Point(p[0], p[1], p[2]))
				}
			}
		}
	}
	return b.corners()
}

func (b *box) addSkinned(g *Geometry, skin *Skin, worlds []Transform) {
	for i, p := range g.Positions {
		var sum mgl32.Vec3
		for k, joint := range g.Joints[i] {
			x, y, z := worlds[skin.Joints[joint]].Point(skin.InverseBinds[joint].Point(p.Elem()))
			sum = sum.Add(mgl32.Vec3{x, y, z}.Mul(g.Weights[i][k]))
		}
		b.add(sum.Elem())
	}
}
