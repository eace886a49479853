package scene

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// driven is what any clip of a model drives. While a clip plays, what it leaves out of this is at rest.
type driven struct {
	nodes  []int // whose poses, in the model's nodes
	morphs []drivenMorph
}

type drivenMorph struct{ node, index int }

func (c *Channel) drivenMorph() drivenMorph { return drivenMorph{node: c.Node, index: c.Morph} }

func compareMorphs(a, b drivenMorph) int {
	return cmp.Or(cmp.Compare(a.node, b.node), cmp.Compare(a.index, b.index))
}

// driven returns each once, and in order.
func (m *Model) driven() driven {
	var d driven
	for _, clip := range m.Clips {
		for _, channel := range clip.Channels {
			if channel.Property == MorphWeight {
				d.morphs = append(d.morphs, channel.drivenMorph())
			} else {
				d.nodes = append(d.nodes, channel.Node)
			}
		}
	}
	slices.Sort(d.nodes)
	slices.SortFunc(d.morphs, compareMorphs)
	return driven{nodes: slices.Clone(slices.Compact(d.nodes)), morphs: slices.Clone(slices.Compact(d.morphs))}
}

// A playhead is how far a figure is through one clip, and what that makes of it.
type playhead struct {
	clip *Clip // with none, the poses and weights stay as they are
	time float32
	once bool // it stays at its end

	poses    []Pose    // by the model's nodes
	weights  []float32 // by driven morph
	weightOf []int     // by the clip's channel: which of those it drives, if any
}

func newPlayhead(m *Model, d *driven) playhead {
	return playhead{poses: make([]Pose, len(m.Nodes)), weights: make([]float32, len(d.morphs))}
}

func (p *playhead) load(clip *Clip, d *driven) {
	p.clip = clip
	p.weightOf = p.weightOf[:0]
	for i := range clip.Channels {
		at, _ := slices.BinarySearchFunc(d.morphs, clip.Channels[i].drivenMorph(), compareMorphs)
		p.weightOf = append(p.weightOf, at)
	}
}

// move goes on by some seconds of the clip, and reports whether it has looped.
func (p *playhead) move(seconds float32) (wrapped bool) {
	length := p.clip.Duration
	p.time += seconds
	wrapped = !p.once && length > 0 && (p.time > length || p.time < 0)
	if wrapped {
		p.time -= length * floor(p.time/length)
	}
	p.time = min(max(p.time, 0), length)
	return wrapped
}

// sample sets the poses and weights to the clip's at its time.
func (p *playhead) sample(m *Model, d *driven) {
	for _, i := range d.nodes {
		p.poses[i] = m.Nodes[i].Pose
	}
	for i, morph := range d.morphs {
		p.weights[i] = m.Nodes[morph.node].restWeight(morph.index)
	}
	for i := range p.clip.Channels {
		channel := &p.clip.Channels[i]
		pose := &p.poses[channel.Node]
		v := channel.sample(p.time)
		switch channel.Property {
		case Translation:
			pose.Position = v.Vec3()
		case Scale:
			pose.Scale = v.Vec3()
		case Rotation:
			scale := 1 / sqrt(v[0]*v[0]+v[1]*v[1]+v[2]*v[2]+v[3]*v[3]+1e-30)
			pose.Rotation = mgl32.Quat{W: v[3] * scale, V: mgl32.Vec3{v[0] * scale, v[1] * scale, v[2] * scale}}
		case MorphWeight:
			p.weights[p.weightOf[i]] = v[0]
		}
	}
}

// fadeFrom leaves the poses and weights that share of the way from another's to its own.
func (p *playhead) fadeFrom(other *playhead, share float32, d *driven) {
	for _, i := range d.nodes {
		pose := &p.poses[i]
		pose.mix(&other.poses[i], pose, share)
		pose.Rotation = pose.Rotation.Normalize()
	}
	for i, weight := range p.weights {
		p.weights[i] = lerp(other.weights[i], weight, share)
	}
}
