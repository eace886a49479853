package main

import (
	"errors"
	"image"

	"github.com/takt-engine/takt/gl"
)

// targets are what a frame passes through on its way to the screen.
type targets struct {
	size              image.Point
	surfaces          *gl.Target // the G-buffer: position, normal and albedo
	lit               *gl.Target
	glow, halfBlurred *gl.Target // at half the size
}

// fit makes the targets anew, unless they have that size.
func (t *targets) fit(size image.Point) error {
	if size == t.size {
		return nil
	}
	t.delete()
	var failure error
	newTarget := func(config gl.TargetConfig) *gl.Target {
		target, err := gl.NewTargetWith(config)
		failure = errors.Join(failure, err)
		return target
	}
	half := size.Add(image.Pt(1, 1)).Div(2)
	light := []gl.Format{gl.RGBA16F}
	t.surfaces = newTarget(gl.TargetConfig{
		Size:   size,
		Colors: []gl.Format{gl.RGBA32F, gl.RGBA16F, gl.RGBA},
		Depth:  gl.Depth24,
	})
	t.lit = newTarget(gl.TargetConfig{Size: size, Colors: light, Depth: gl.Depth24})
	t.glow = newTarget(gl.TargetConfig{Size: half, Colors: light})
	t.halfBlurred = newTarget(gl.TargetConfig{Size: half, Colors: light})
	if failure == nil {
		t.size = size
	}
	return failure
}

func (t *targets) delete() {
	for _, target := range []*gl.Target{t.surfaces, t.lit, t.glow, t.halfBlurred} {
		if target != nil {
			target.Delete()
		}
	}
	*t = targets{}
}
