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

func (n *ModelNode) restWeight(morph int) float32 {
	if morph < 0 || morph >= len(n.Morphs) {
		return 0
	}
	return n.Morphs[morph]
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
