package scene

import (
	"fmt"
	"slices"
)

// A Figure is a model in a scene. It is the node that carries all of the model's.
type Figure struct {
	Node
	Speed float32 // of its clips: 1 unless changed
	Once  bool    // clips stay at their end rather than looping

	model       *Model
	nodes       []Node // by the model's
	painted     []Node
	animated    []int
	now, fading playhead
	fade, faded float32 // the length of the cross-fade, and how much of it has passed
}

type playhead struct {
	clip  *Clip
	time  float32
	poses []Pose // by the model's nodes
}

// Place adds a figure of the model at the origin. If the game is playing and the model is large
// and new to the GPU, it is uploaded over several frames and appears when that is done.
func (s *Scene) Place(m *Model) *Figure {
	s.Preload(m)
	f := &Figure{Node: s.Add(nil), Speed: 1, model: m, nodes: make([]Node, len(m.Nodes))}
	skins := map[*Skin]*heldSkin{}
	var used []*heldSkin
	for i, source := range m.Nodes {
		parent := f.Node
		if source.Parent != none {
			parent = f.nodes[source.Parent]
		}
		f.nodes[i] = parent.Add(nil).SetPose(source.Pose)
		for _, surface := range source.Surfaces {
			node := f.nodes[i]
			if len(source.Surfaces) > 1 {
				node = node.Add(nil)
			}
			f.painted = append(f.painted, node.SetMesh(surface.Mesh).SetMaterial(surface.Material))
			if source.Skin == nil || surface.Mesh.joints == 0 {
				continue
			}
			if skins[source.Skin] == nil {
				skins[source.Skin] = &heldSkin{skin: source.Skin, first: none}
				used = append(used, skins[source.Skin])
			}
			node.editPart().Skinned, skins[source.Skin].users = true, append(skins[source.Skin].users, node)
		}
	}
	for _, h := range used {
		for _, joint := range h.skin.Joints {
			h.joints = append(h.joints, f.nodes[joint])
		}
		s.nodes.skins = append(s.nodes.skins, *h)
	}
	if len(m.Clips) > 0 {
		s.figures = append(s.figures, f)
	}
	return f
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

// SetColor is [Node.SetColor] for all of the figure's meshes.
func (f *Figure) SetColor(color Color) *Figure {
	for _, node := range f.painted {
		if node.Alive() {
			node.SetColor(color)
		}
	}
	return f
}

// SetMaterial is [Node.SetMaterial] for all of the figure's meshes.
func (f *Figure) SetMaterial(material *Material) *Figure {
	for _, node := range f.painted {
		if node.Alive() {
			node.SetMaterial(material)
		}
	}
	return f
}

// Cameras returns the model's cameras as they stand in the figure. Assign one to [Scene.Camera].
func (f *Figure) Cameras() []Camera {
	var cameras []Camera
	for i, source := range f.model.Nodes {
		if source.Camera != nil {
			cameras = append(cameras, *source.Camera)
			cameras[len(cameras)-1].Parent = f.nodes[i]
		}
	}
	return cameras
}

// Play starts a clip, which ticks then advance. If it is the one playing, it just goes on.
func (f *Figure) Play(clip string) error { return f.CrossFade(clip, 0) }

// CrossFade is [Figure.Play], blending over from the clip before for that many seconds.
func (f *Figure) CrossFade(clip string, seconds float32) error {
	if f.now.clip != nil && f.now.clip.Name == clip {
		return nil
	}
	at := slices.IndexFunc(f.model.Clips, func(c Clip) bool { return c.Name == clip })
	if at < 0 {
		var names []string
		for _, c := range f.model.Clips {
			names = append(names, c.Name)
		}
		return fmt.Errorf("the model has no clip %q: it has %q", clip, names)
	}
	if f.now.poses == nil {
		f.prepare()
	}
	interrupted := f.faded < f.fade && f.faded > 0
	if f.now, f.fading = f.fading, f.now; interrupted {
		f.fading.clip = nil // fade from the mixture as it stands
	}
	f.now.clip, f.fade, f.faded = &f.model.Clips[at], seconds, 0
	f.Rewind()
	return nil
}

// Rewind starts the clip that is playing, or has finished, again.
func (f *Figure) Rewind() {
	if f.now.time = 0; f.faded < f.fade {
		return
	}
	f.advance(0)
	for _, i := range f.animated {
		if node := f.nodes[i]; node.Alive() {
			node.nodes.snap(node.slot)
		}
	}
}

// Finished reports whether a clip that is played Once has reached its end.
func (f *Figure) Finished() bool {
	return f.Once && f.now.clip != nil && f.now.time >= f.now.clip.Duration
}

func (f *Figure) prepare() {
	for _, source := range f.model.Nodes {
		f.now.poses, f.fading.poses = append(f.now.poses, source.Pose), append(f.fading.poses, source.Pose)
	}
	for _, clip := range f.model.Clips {
		for _, channel := range clip.Channels {
			f.animated = append(f.animated, channel.Node)
		}
	}
	slices.Sort(f.animated)
	f.animated = slices.Clone(slices.Compact(f.animated))
}

func (f *Figure) advance(dt float32) {
	if f.now.clip == nil {
		return
	}
	before := f.now.time
	wrapped := f.move(&f.now, dt)
	if f.faded += dt; f.faded < f.fade {
		f.move(&f.fading, dt)
		for _, i := range f.animated {
			pose := &f.now.poses[i]
			pose.mix(&f.fading.poses[i], pose, f.faded/f.fade)
			pose.Rotation = pose.Rotation.Normalize()
		}
	}
	for _, i := range f.animated {
		if node := f.nodes[i]; node.Alive() {
			node.animate(&f.now.poses[i])
		}
	}
	for i := range f.now.clip.Channels {
		if c := &f.now.clip.Channels[i]; c.jumps(before, f.now.time, wrapped) && f.nodes[c.Node].Alive() {
			f.Node.nodes.snap(f.nodes[c.Node].slot)
		}
	}
}

// animate gives a node the pose of a clip.
func (n Node) animate(pose *Pose) {
	if n.nodes.audit != nil {
		n.nodes.audit.noteAnimated(int(n.slot))
	}
	*n.edit() = *pose
}

func (f *Figure) move(p *playhead, dt float32) (wrapped bool) {
	if p.clip == nil {
		return false
	}
	length := p.clip.Duration
	p.time += dt * f.Speed
	if wrapped = !f.Once && length > 0 && (p.time > length || p.time < 0); wrapped {
		p.time -= length * floor(p.time/length)
	}
	p.time = min(max(p.time, 0), length)
	for _, i := range f.animated {
		p.poses[i] = f.model.Nodes[i].Pose
	}
	p.clip.pose(p.poses, p.time)
	return wrapped
}
