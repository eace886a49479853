package scene

import "slices"

// A Figure is a model in a scene. It is the node that carries all of the model's.
type Figure struct {
	Node
	Speed float32 // of its clips: 1 unless changed
	Once  bool    // clips stay at their end rather than looping

	model       *Model
	nodes       []Node // by the model's
	painted     []Node // those with a mesh
	color       Color
	material    *Material
	tags        Tags
	animated    []int
	now, fading playhead
	fade, faded float32 // the length of the cross-fade, and how much of it has passed
}

// Place adds a figure of the model at the origin. If the game is playing and the model is large
// and new to the GPU, it is uploaded over several frames and appears when that is done.
func (s *Scene) Place(m *Model) *Figure {
	s.Preload(m)
	f := &Figure{Node: s.Add(nil), Speed: 1, model: m, nodes: make([]Node, len(m.Nodes)), color: White}
	var skins []*Skin
	users := map[*Skin][]Node{}
	for i := range m.Nodes {
		skin := m.Nodes[i].Skin
		for _, node := range f.addNode(i) {
			if skin == nil || node.Mesh().JointCount() == 0 {
				continue
			}
			if users[skin] == nil {
				skins = append(skins, skin)
			}
			node.editPart().Skinned = true
			users[skin] = append(users[skin], node)
		}
	}
	for _, skin := range skins {
		held := heldSkin{inverseBinds: skin.inverseBinds(), users: users[skin], first: none}
		for _, joint := range skin.Joints {
			held.joints = append(held.joints, f.nodes[joint])
		}
		s.nodes.skins = append(s.nodes.skins, held)
	}
	if len(m.Clips) > 0 {
		s.figures = append(s.figures, f)
	}
	return f
}

// addNode adds one of the model's nodes, and returns the nodes that show its surfaces.
func (f *Figure) addNode(index int) []Node {
	source := &f.model.Nodes[index]
	parent := f.Node
	if source.Parent != none {
		parent = f.nodes[source.Parent]
	}
	f.nodes[index] = parent.Add(nil).SetPose(source.Pose)

	first := len(f.painted)
	for _, surface := range source.Surfaces {
		node := f.nodes[index]
		if len(source.Surfaces) > 1 {
			node = node.Add(nil)
		}
		node.SetMesh(surface.Mesh).SetMaterial(surface.Material)
		f.painted = append(f.painted, node)
	}
	return f.painted[first:]
}

// Find returns the figure's first node of that name, such as a hand to put a sword in.
func (f *Figure) Find(name string) (Node, bool) {
	if at := slices.IndexFunc(f.model.Nodes, func(n ModelNode) bool { return n.Name == name }); at >= 0 {
		return f.nodes[at], true
	}
	return Node{}, false
}

// Has reports whether a node, such as a picked one, is part of the figure.
func (f *Figure) Has(node Node) bool {
	return f.Alive() && node.Alive() && node.nodes == f.Node.nodes && node.nodes.carries(f.slot, node.slot)
}

// meshNodes yields those of the figure's nodes that show a mesh and are still there.
func (f *Figure) meshNodes(yield func(Node) bool) {
	for _, node := range f.painted {
		if node.Alive() && !yield(node) {
			return
		}
	}
}

// Color returns what [Figure.SetColor] has set.
func (f *Figure) Color() Color { return f.color }

// SetColor is [Node.SetColor] for all of the figure's meshes.
func (f *Figure) SetColor(color Color) *Figure {
	f.color = color
	for node := range f.meshNodes {
		node.SetColor(color)
	}
	return f
}

// Material returns what [Figure.SetMaterial] has set, or nil.
func (f *Figure) Material() *Material { return f.material }

// SetMaterial is [Node.SetMaterial] for all of the figure's meshes.
func (f *Figure) SetMaterial(material *Material) *Figure {
	f.material = material
	for node := range f.meshNodes {
		node.SetMaterial(material)
	}
	return f
}

// Tags returns what [Figure.SetTags] has set.
func (f *Figure) Tags() Tags { return f.tags }

// SetTags is [Node.SetTags] for all of the figure's meshes.
func (f *Figure) SetTags(tags Tags) *Figure {
	f.tags = tags
	for node := range f.meshNodes {
		node.SetTags(tags)
	}
	return f
}

// Cameras returns the model's cameras as they stand in the figure. Assign one to [View.Camera].
func (f *Figure) Cameras() []Camera {
	var cameras []Camera
	for i, source := range f.model.Nodes {
		if source.Camera != nil {
			camera := *source.Camera
			camera.Parent = f.nodes[i]
			cameras = append(cameras, camera)
		}
	}
	return cameras
}
