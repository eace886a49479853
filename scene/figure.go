package scene

import "slices"

// A Figure is a model in a scene. It is the node that carries all of the model's.
type Figure struct {
	Node
	Speed float32 // of its clips: 1 unless changed
	Once  bool    // clips stay at their end rather than looping

	model       *Model
	nodes       []Node // by the model's
	lights      []FigureLight
	driven      driven
	now, fading playhead
	fade, faded float32 // the length of the cross-fade, and how much of it has passed
}

// Place adds a figure of the model at the origin. If the game is playing and the model is large
// and new to the GPU, it is uploaded over several frames and appears when that is done.
func (s *Scene) Place(m *Model) *Figure {
	s.Preload(m)
	f := &Figure{Node: s.Add(nil), Speed: 1, model: m, nodes: make([]Node, len(m.Nodes))}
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
	own := parent.Add(nil).SetPose(source.Pose)
	f.nodes[index] = own
	if len(source.Surfaces) > 0 {
		f.addPiece(own)
	}

	var shown []Node
	for _, surface := range source.Surfaces {
		node := own
		if len(source.Surfaces) > 1 {
			node = own.Add(nil)
			own.addPiece(node)
		}
		node.SetMesh(surface.Mesh).SetMaterial(surface.Material)
		for morph := range surface.Mesh.morphCount() {
			node.setOwnMorph(morph, source.restWeight(morph))
		}
		shown = append(shown, node)
	}
	return shown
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

// SetColor is [Node.SetColor], which colours all of the figure's meshes, and returns the figure.
func (f *Figure) SetColor(color Color) *Figure {
	if f.Alive() {
		f.Node.SetColor(color)
	}
	return f
}

// SetMaterial is [Node.SetMaterial] in the same way.
func (f *Figure) SetMaterial(material *Material) *Figure {
	if f.Alive() {
		f.Node.SetMaterial(material)
	}
	return f
}

// SetTags is [Node.SetTags] in the same way.
func (f *Figure) SetTags(tags Tags) *Figure {
	if f.Alive() {
		f.Node.SetTags(tags)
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

// A FigureLight is one of a model's lights in a figure.
type FigureLight struct {
	Name  string // of the model's node that has it
	Light *Light // the figure's own copy, to dim or colour
	Node  Node   // holds the light and nothing else, to hide or remove
}

// AddLights has the model's lights shine from their nodes, as by [Scene.AddLight], and returns them.
// A second call adds nothing, and returns the same.
func (f *Figure) AddLights() []FigureLight {
	if f.lights != nil {
		return slices.Clone(f.lights)
	}
	for i, source := range f.model.Nodes {
		if source.Light == nil || !f.nodes[i].Alive() {
			continue
		}
		light := *source.Light
		node := f.nodes[i].Add(nil)
		node.nodes.lights = append(node.nodes.lights, heldLight{Light: &light, node: node})
		f.lights = append(f.lights, FigureLight{Name: source.Name, Light: &light, Node: node})
	}
	return slices.Clone(f.lights)
}
