package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/takt-engine/takt/scene"
)

// longestClip is the latest time that a key may have, in seconds.
const longestClip = 1e9

var properties = map[string]scene.Property{
	"translation": scene.Translation,
	"rotation":    scene.Rotation,
	"scale":       scene.Scale,
}

var interpolations = map[string]scene.Interpolation{
	"":            scene.Straight,
	"LINEAR":      scene.Straight,
	"STEP":        scene.Step,
	"CUBICSPLINE": scene.Cubic,
}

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
		taken[clip.Name] = true
		l.model.Clips = append(l.model.Clips, clip)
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
		channel.Node = l.placed[*source.Target.Node]
		channel.Property = property
		if channel.Node != none {
			clip.Channels = append(clip.Channels, channel)
		}
	}
	return clip, nil
}

func (l *loader) channel(k *animationSampler) (scene.Channel, error) {
	interpolation, known := interpolations[k.Interpolation]
	if !known {
		return scene.Channel{}, fmt.Errorf("interpolation %q is unknown", k.Interpolation)
	}
	times, err := vectors[float32](l, k.Input)
	if err != nil {
		return scene.Channel{}, err
	}
	values, err := l.padded(k.Output, 0)
	if err != nil {
		return scene.Channel{}, err
	}
	if err := l.spend(len(times)); err != nil {
		return scene.Channel{}, err
	}

	channel := scene.Channel{Interpolation: interpolation, Times: times, Values: values}
	return channel, checkKeys(&channel)
}

func checkKeys(c *scene.Channel) error {
	if !usableTimes(c.Times) {
		return errors.New("its times must rise from zero or later, and there must be at least one")
	}
	valuesPerKey := 1
	if c.Interpolation == scene.Cubic {
		valuesPerKey = 3 // with a tangent on each side
	}
	if len(c.Values) != valuesPerKey*len(c.Times) {
		return fmt.Errorf("it has %d values for %d times", len(c.Values), len(c.Times))
	}
	return nil
}

func usableTimes(times []float32) bool {
	if len(times) == 0 || !slices.IsSorted(times) {
		return false
	}
	first, last := times[0], times[len(times)-1]
	return !math.IsNaN(float64(first)) && first >= 0 && last <= longestClip // a NaN sorts first
}
