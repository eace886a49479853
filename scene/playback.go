package scene

import (
	"fmt"
	"slices"
)

// This file plays a figure's clips.

// A playhead is how far a figure is through one clip.
type playhead struct {
	clip  *Clip
	time  float32
	poses []Pose // by the model's nodes
}

// Playing returns the name of the clip that is playing or has finished, or "".
func (f *Figure) Playing() string {
	if f.now.clip == nil {
		return ""
	}
	return f.now.clip.Name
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
	f.now, f.fading = f.fading, f.now
	if interrupted {
		f.fading.clip = nil // fade from the mixture as it stands
	}
	f.now.clip = &f.model.Clips[at]
	f.fade = seconds
	f.faded = 0
	f.Rewind()
	return nil
}

// Rewind starts the clip that is playing, or has finished, again.
func (f *Figure) Rewind() {
	f.now.time = 0
	if f.faded < f.fade {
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
		f.now.poses = append(f.now.poses, source.Pose)
		f.fading.poses = append(f.fading.poses, source.Pose)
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
	f.faded += dt
	if f.faded < f.fade {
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
	*n.editPose() = *pose
}

func (f *Figure) move(p *playhead, dt float32) (wrapped bool) {
	if p.clip == nil {
		return false
	}
	length := p.clip.Duration
	p.time += dt * f.Speed
	wrapped = !f.Once && length > 0 && (p.time > length || p.time < 0)
	if wrapped {
		p.time -= length * floor(p.time/length)
	}
	p.time = min(max(p.time, 0), length)
	for _, i := range f.animated {
		p.poses[i] = f.model.Nodes[i].Pose
	}
	p.clip.pose(p.poses, p.time)
	return wrapped
}
