package render

import (
	"cmp"
	"slices"
	"strconv"
)

// This file names the laps of a Frame's Timer.

// The laps that are no part of a view, and the views that are one lap each.
const (
	prepareLap    = "prepare" // uploads, and the clearing of the window
	screenLap     = "screen"
	overlayLap    = "overlay"
	otherViewsLap = "other views"
)

// splitViews is how many of a scene's views, with its own, are timed step by step.
const splitViews = 6

// The steps of a view that are timed apart, besides the game's stages.
const (
	shadowsLap   = "shadows"
	opaqueLap    = "opaque" // with the background
	skyLap       = "sky"
	linesLap     = "lines"
	blendedLap   = "blended"
	antialiasLap = "antialias"
	effectsLap   = "effects"
	bloomLap     = "bloom"
	toneMapLap   = "tone map"
	layersLap    = "layers" // with the background, if there is no world before them
	passesLap    = "passes" // with no view's name, those over the whole frame
	copyLap      = "copy"   // of a canvas, for those who read it
)

// lapNames keeps the names of a view's laps, so that a steady frame builds none.
type lapNames struct {
	view   string            // empty until it is first timed
	byStep map[string]string // nil if all its steps share the view's name
}

// lap counts the GPU's work from here on towards that name.
func (r *Renderer) lap(name string) {
	if r.current.Timer != nil {
		r.current.Timer.Split(name)
	}
}

// lapOf counts it towards a step of a view.
func (r *Renderer) lapOf(v *view, step string) {
	if r.current.Timer == nil {
		return
	}
	if v.laps.view == "" {
		v.laps = r.nameLaps(v)
	}
	r.lap(v.laps.of(step))
}

// lapOfStage counts it towards the frame's stage with that index.
func (r *Renderer) lapOfStage(v *view, index int) {
	if r.current.Timer == nil {
		return
	}
	for len(r.stageNames) <= index {
		r.stageNames = append(r.stageNames, "stage "+strconv.Itoa(len(r.stageNames)+1))
	}
	stage := r.current.Stages[index]
	name := cmp.Or(stage.Name, r.stageNames[index])
	if stage.At == BeforeViews || stage.At == AfterPasses {
		r.lap(name)
	} else {
		r.lapOf(v, name)
	}
}

func (r *Renderer) nameLaps(v *view) lapNames {
	f := &r.current
	switch {
	case slices.Contains(f.views[f.overlayFrom:], v):
		return lapNames{view: overlayLap}
	case v.resolved.IsScreen:
		return lapNames{view: screenLap}
	case v.View == &f.scene.View:
		return lapNames{view: "main", byStep: map[string]string{}}
	}

	const firstAdded = 2 // the scene's own view is the first
	number := firstAdded + slices.Index(f.scene.Views(), v.View)
	if number > splitViews {
		return lapNames{view: otherViewsLap}
	}
	return lapNames{view: "view " + strconv.Itoa(number), byStep: map[string]string{}}
}

func (n *lapNames) of(step string) string {
	const most = 64 // for a game that makes up the names of its stages as it runs
	if n.byStep == nil {
		return n.view
	}
	name, known := n.byStep[step]
	if !known {
		if len(n.byStep) == most {
			clear(n.byStep)
		}
		name = n.view + "/" + step
		n.byStep[step] = name
	}
	return name
}
