package scene

import (
	"fmt"
	"slices"
)

// This file plays a figure's clips.

// Playing returns the name of the clip that is playing or has finished, or "".
func (f *Figure) Playing() string {
	if f.now.clip == nil {
		return ""
	}
	return f.now.clip.Name
}

// Play starts a clip, which ticks then advance. If it is the one playing, it just goes on.
func (f *Figure) Play(clip string) error { return f.CrossFade(clip, 0) }

// CrossFade is [Figure.Play], blending over for that many seconds from the clip before, or else from
// how the figure stands.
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
	if f.now.clip == nil {
		f.prepare()
	}
	switch {
	case f.faded >= f.fade:
		f.now, f.fading = f.fading, f.now
	case f.faded > 0: // fade from the mixture as it stands
		f.now, f.fading = f.fading, f.now
		f.fading.clip = nil
	default: // nothing of the last clip has been shown, so this one takes its place
	}
	f.now.load(&f.model.Clips[at], &f.driven)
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
	for _, i := range f.driven.nodes {
		f.nodes[i].snapIfAlive()
	}
	for _, morph := range f.driven.morphs {
		f.nodes[morph.node].snapIfAlive()
	}
}

func (n Node) snapIfAlive() {
	if n.Alive() {
		n.nodes.snap(n.slot)
	}
}

// Finished reports whether a clip that is played Once has reached its end.
func (f *Figure) Finished() bool {
	return f.Once && f.now.clip != nil && f.now.time >= f.now.clip.Duration
}

// prepare comes before the first clip, which fades in from how the figure stands.
func (f *Figure) prepare() {
	f.driven = f.model.driven()
	f.now = newPlayhead(f.model, &f.driven)
	f.fading = newPlayhead(f.model, &f.driven)
	for _, i := range f.driven.nodes {
		if node := f.nodes[i]; node.Alive() {
			f.now.poses[i] = node.Pose()
		}
	}
	for i, morph := range f.driven.morphs {
		if node := f.nodes[morph.node]; node.Alive() {
			f.now.weights[i], _ = node.firstWeight(morph.index)
		}
	}
}

func (f *Figure) advance(dt float32) {
	if f.now.clip == nil {
		return
	}
	before := f.now.time
	f.now.once = f.Once // a clip that fades out keeps the setting that it had
	wrapped := f.now.move(dt * f.Speed)
	f.now.sample(f.model, &f.driven)
	f.faded += dt
	if f.faded < f.fade {
		if f.fading.clip != nil {
			f.fading.move(dt * f.Speed)
			f.fading.sample(f.model, &f.driven)
		}
		f.now.fadeFrom(&f.fading, f.faded/f.fade, &f.driven)
	}
	f.animate()
	for i := range f.now.clip.Channels {
		if c := &f.now.clip.Channels[i]; c.jumps(before, f.now.time, wrapped) {
			f.cut(c)
		}
	}
}

// animate gives the figure's nodes the poses and weights of what is playing.
func (f *Figure) animate() {
	for _, i := range f.driven.nodes {
		if node := f.nodes[i]; node.Alive() {
			node.animate(&f.now.poses[i])
		}
	}
	for i, morph := range f.driven.morphs {
		for shown := range f.nodes[morph.node].withMorph(morph.index) {
			w := shown.editWeight(morph.index)
			w.now = f.now.weights[i]
			w.audited = w.now
		}
	}
}

func (n Node) animate(pose *Pose) {
	if n.nodes.audit != nil {
		n.nodes.audit.noteAnimated(int(n.slot))
	}
	*n.editPose() = *pose
	n.nodes.rays.noteChange(n.slot)
	n.nodes.chains.forget(n.slot)
}

// cut has what a channel drives be drawn with no glide to where it is.
func (f *Figure) cut(c *Channel) {
	node := f.nodes[c.Node]
	if c.Property != MorphWeight {
		node.snapIfAlive()
		return
	}
	for shown := range node.withMorph(c.Morph) {
		w := shown.editWeight(c.Morph)
		w.before = w.now
	}
}
