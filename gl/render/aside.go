package render

import (
	"cmp"

	"github.com/takt-engine/takt/scene"
)

// This file draws a view's nodes aside, where they need more range or more samples than its surface has.

func (v *view) hasRange() bool {
	return !v.resolved.IsScreen && (v.Exposure != 1 || v.Bloom > 0 || v.ToneMap != scene.Neutral)
}

// worldSamples returns how many the view's nodes are drawn with.
func (r *Renderer) worldSamples(v *view) int {
	if v.Canvas == nil && v.showsNodes && !v.NoAntialias {
		return cmp.Or(r.config.Samples, r.config.NodeSamples)
	}
	return r.samples(v)
}

// drawLinearWorld collects the light of the nodes, runs their effects, and tone maps it.
func (r *Renderer) drawLinearWorld(v *view, to surface, blends bool) error {
	light, err := r.targets.borrowWithDepth(v.resolved.Area.Size(), lightFormat, r.worldSamples(v))
	if err != nil {
		return err
	}
	if err := r.drawWorld(v, whole(light), false); err != nil {
		return err
	}

	if len(v.onNodes) > 0 {
		r.lapOf(v, effectsLap)
	}
	out := v.developing()
	out.to = to
	out.blends = blends
	_, samples := light.Samples()
	if samples > 0 && len(v.onNodes) == 0 && v.format() != lightFormat {
		out.changes |= eachSample
		out.samples = light
		err = r.copy(out)
		r.targets.giveBack(light)
	} else {
		err = r.runEffects(v, v.onNodes, light, light, out)
	}
	if err != nil {
		return err
	}
	return r.keepDepth(v, light, to)
}

// developing returns the copy that turns the light of a view's nodes into its picture.
func (v *view) developing() copying {
	out := copying{changes: expose | toSRGB, exposure: 1, exposed: v}
	if v.Mirror.Alive() && v.hasRange() { // the view that shows the mirror does the rest
		return out
	}
	out.exposure = max(v.Exposure, 0)
	if v.Bloom > 0 {
		out.changes |= bloom | haloOverClear.when(v.background.A < scene.Black.A)
		out.bloom = v.Bloom
	}
	if v.format() != lightFormat {
		out.changes |= toneMap.when(v.ToneMap == scene.Neutral) | filmic.when(v.ToneMap == scene.Filmic)
	}
	return out
}

// drawSmoothWorld draws it with more samples than the surface has.
func (r *Renderer) drawSmoothWorld(v *view, to surface, blends bool) error {
	picture, err := r.targets.borrowWithDepth(v.resolved.Area.Size(), v.format(), r.worldSamples(v))
	if err != nil {
		return err
	}
	defer r.targets.giveBack(picture)
	if err := r.drawWorld(v, whole(picture), false); err != nil {
		return err
	}
	r.lapOf(v, antialiasLap)
	if err := r.copy(copying{from: picture.Texture(), to: to, blends: blends, nearest: true}); err != nil {
		return err
	}
	return r.keepDepth(v, picture, to)
}
