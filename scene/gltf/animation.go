package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
)

// longestClip is the latest time that a key may have, in seconds.
const longestClip = 1e9

var properties = map[string]scene.Property{
	"translation": scene.Translation,
	"rotation":    scene.Rotation,
	"scale":       scene.Scale,
	"weights":     scene.MorphWeight,
}

var interpolations = map[string]scene.Interpolation{
	"":            scene.Straight,
	"LINEAR":      scene.Straight,
	"STEP":        scene.Step,
	"CUBICSPLINE": scene.Cubic,
}

// channelCost is the bytes that a channel takes, without its keys.
const channelCost = int(unsafe.Sizeof(scene.Channel{}))

// loadClips loads every animation. One that has no name, or another's, is named by its index.
func (l *loader) loadClips() error {
	names := namer{}
	for i := range l.Animations {
		clip, err := load(nil, l.Animations, "animation", number(i), l.clip)
		if err != nil {
			return err
		}
		clip.Name = names.name(clip.Name, "clip", i)
		l.model.Clips = append(l.model.Clips, clip)
	}
	return nil
}

func (l *loader) clip(a *animation) (scene.Clip, error) {
	clip := scene.Clip{Name: a.Name}
	for i := range a.Channels {
		if err := l.addChannel(&clip, &a.Channels[i], a.Samplers); err != nil {
			return clip, fmt.Errorf("channel %d: %w", i, err)
		}
	}
	return clip, nil
}

// addChannel lengthens the clip to fit a channel, even if its node is not in the scene.
func (l *loader) addChannel(clip *scene.Clip, source *animationChannel, samplers []animationSampler) error {
	property, known := properties[source.Target.Path]
	if !known || source.Target.Node == nil {
		l.warn(pointerWarning)
		return nil
	}
	node := *source.Target.Node
	if int(node) >= len(l.Nodes) {
		return fmt.Errorf("node %d is out of range", node)
	}

	channels, err := load(nil, samplers, "sampler", source.Sampler, func(s *animationSampler) ([]scene.Channel, error) {
		channel, err := l.timing(s)
		if err != nil {
			return nil, err
		}
		clip.Duration = max(clip.Duration, channel.Times[len(channel.Times)-1])
		channel.Property = property
		if property == scene.MorphWeight {
			return l.weightChannels(channel, s.Output, node)
		}
		return l.poseChannels(channel, s.Output, node)
	})
	if err := cmp.Or(err, memory.Grow(&clip.Channels, len(channels))); err != nil {
		return err
	}
	clip.Channels = append(clip.Channels, channels...)
	return nil
}

// timing returns a channel that has the sampler's times and interpolation, and no values yet.
func (l *loader) timing(s *animationSampler) (scene.Channel, error) {
	interpolation, known := interpolations[s.Interpolation]
	if !known {
		return scene.Channel{}, fmt.Errorf("interpolation %q is unknown", s.Interpolation)
	}
	times, err := vectors[float32](l, s.Input)
	if err != nil {
		return scene.Channel{}, err
	}
	if err := l.spend(len(times)); err != nil {
		return scene.Channel{}, err
	}
	if !usableTimes(times) {
		return scene.Channel{}, errors.New("its times must rise from zero or later, and there must be at least one")
	}
	return scene.Channel{Interpolation: interpolation, Times: times}, nil
}

// poseChannels returns the channel with its values, or none for a node outside the scene.
func (l *loader) poseChannels(channel scene.Channel, output, node number) ([]scene.Channel, error) {
	values, err := l.padded(output, 0)
	if err != nil {
		return nil, err
	}
	if len(values) != valueCount(&channel) {
		return nil, fmt.Errorf("it has %d values for %d times", len(values), len(channel.Times))
	}
	if l.placed[node] == none {
		return nil, nil
	}
	channel.Node = l.placed[node]
	channel.Values = values
	return []scene.Channel{channel}, nil
}

// weightChannels returns a channel for each morph of a node. In the file their values take turns.
func (l *loader) weightChannels(channel scene.Channel, output, node number) ([]scene.Channel, error) {
	if l.placed[node] == none {
		return nil, nil
	}
	nodes := l.meshNodes(node)
	morphs := len(l.model.Nodes[nodes[0]].Morphs)
	if morphs == 0 {
		l.warn("an animation of morph weights is left out, since its node has no morph targets")
		return nil, nil
	}
	weights, err := vectors[float32](l, output)
	if err != nil {
		return nil, err
	}
	if len(weights) != morphs*valueCount(&channel) {
		return nil, fmt.Errorf("it has %d weights for %d times and %d morph targets",
			len(weights), len(channel.Times), morphs)
	}
	if err := l.take(vec4Size*len(weights) + channelCost*morphs*len(nodes)); err != nil {
		return nil, err
	}

	channels := make([]scene.Channel, 0, morphs*len(nodes))
	for morph := range morphs {
		channel.Morph = morph
		channel.Values = make([]mgl32.Vec4, valueCount(&channel))
		for i := range channel.Values {
			channel.Values[i][0] = weights[i*morphs+morph]
		}
		for _, at := range nodes {
			channel.Node = at
			channels = append(channels, channel)
		}
	}
	return channels, nil
}

// valueCount returns how many values a channel's times call for.
func valueCount(c *scene.Channel) int {
	if c.Interpolation == scene.Cubic {
		return 3 * len(c.Times) // each has a tangent on either side
	}
	return len(c.Times)
}

func usableTimes(times []float32) bool {
	if len(times) == 0 || !slices.IsSorted(times) {
		return false
	}
	first, last := times[0], times[len(times)-1]
	return !math.IsNaN(float64(first)) && first >= 0 && last <= longestClip // a NaN sorts first
}
