package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/takt-engine/takt/scene"
)

var (
	properties     = map[string]scene.Property{"translation": scene.Translation, "rotation": scene.Rotation, "scale": scene.Scale}
	interpolations = map[string]scene.Interpolation{"": scene.Straight, "LINEAR": scene.Straight, "STEP": scene.Step, "CUBICSPLINE": scene.Cubic}
)

// loadClips loads every animation. One that has no name, or another's, is named by its index.
func (l *loader) loadClips() error {
	taken := map[string]bool{}
	for i := range l.Animations {
		clip, err := load(nil, l.Animations, "animation", number(i), l.clip)
		if err != nil {
			return err
		}
		for clip.Name == "" || taken[clip.Name] {
			clip.Name = fmt.Sprintf("%s %d", cmp.Or(clip.Name, "clip"), i)
		}
		taken[clip.Name], l.model.Clips = true, append(l.model.Clips, clip)
	}
	return nil
}

func (l *loader) clip(a *animation) (scene.Clip, error) {
	clip := scene.Clip{Name: a.Name}
	for i, source := range a.Channels {
		property, known := properties[source.Target.Path]
		if !known || source.Target.Node == nil { // morph weights, or an extension's target
			continue
		}
		if int(*source.Target.Node) >= len(l.Nodes) {
			return clip, fmt.Errorf("channel %d: node %d is out of range", i, *source.Target.Node)
		}
		channel, err := load(nil, a.Samplers, "sampler", source.Sampler, l.channel)
		if err != nil {
			return clip, err
		}
		clip.Duration = max(clip.Duration, channel.Times[len(channel.Times)-1])
		if channel.Node, channel.Property = l.placed[*source.Target.Node], property; channel.Node >= 0 {
			clip.Channels = append(clip.Channels, channel)
		}
	}
	return clip, nil
}

func (l *loader) channel(k *keys) (c scene.Channel, err error) {
	var known bool
	if c.Interpolation, known = interpolations[k.Interpolation]; !known {
		return c, fmt.Errorf("interpolation %q is unknown", k.Interpolation)
	}
	if c.Times, err = vectors[float32](l, k.Input); err == nil {
		c.Values, err = l.padded(k.Output, 0)
	}
	if err = cmp.Or(err, l.spend(len(c.Times))); err != nil {
		return c, err
	}
	if len(c.Times) == 0 || !slices.IsSorted(c.Times) || math.IsNaN(float64(c.Times[0])) || c.Times[0] < 0 || c.Times[len(c.Times)-1] > 1e9 {
		return c, errors.New("its times must rise from zero or later, and there must be at least one")
	}
	if need := len(c.Times); c.Interpolation == scene.Cubic && len(c.Values) != 3*need || c.Interpolation != scene.Cubic && len(c.Values) != need {
		return c, fmt.Errorf("it has %d values for %d times", len(c.Values), need)
	}
	return c, nil
}
