package engine

import (
	"math"
	"slices"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// Game.Frame may change a view's cameras, its place and its tags, and ticks observe those in the cursor and in
// picking. So a recording holds the changes to them.

// The places in a recording of the fields that are not floats.
const (
	wholePixelsField = 16
	parentField      = 17
	onlyField        = 22
	omitField        = 23
	hiddenField      = 24
)

// unnumbered stands for a parent that Game.Frame has made, which only Game.Frame can find again.
const unnumbered = math.MaxUint32

// floatFields returns a view's floats by their places in a recording. It has nil where there is none.
func floatFields(s *scene.Scene, v *scene.View) [recording.CameraFields]*float32 {
	c := &v.Camera
	flat := &v.Camera2D
	var width, height *float32
	if v == &s.View {
		width, height = &s.Size[0], &s.Size[1]
	}
	return [recording.CameraFields]*float32{
		&c.Pivot[0], &c.Pivot[1], &c.Pivot[2], &c.Yaw, &c.Pitch, &c.Distance, &c.FOV, &c.Height,
		&flat.Scroll[0], &flat.Scroll[1], &flat.Zoom, &flat.Rotation,
		&c.Near, &c.Far, width, height,
		wholePixelsField: nil,
		parentField:      nil,
		&v.Area.Left, &v.Area.Top, &v.Area.Width, &v.Area.Height,
	}
}

// A viewState is all that is recorded of one view.
type viewState struct {
	fields [recording.CameraFields]uint32
	parent scene.Node
}

func stateOf(s *scene.Scene, v *scene.View) viewState {
	state := viewState{parent: v.Camera.Parent}
	for i, field := range floatFields(s, v) {
		if field != nil {
			state.fields[i] = math.Float32bits(*field)
		}
	}
	state.fields[wholePixelsField] = oneIf(v == &s.View && s.WholePixels)
	state.fields[onlyField] = uint32(v.Only)
	state.fields[omitField] = uint32(v.Omit)
	state.fields[hiddenField] = oneIf(v.Hidden)
	return state
}

// changesIn returns how a view differs from the state.
func (state *viewState) changesIn(s *scene.Scene, v *scene.View) (changes recording.CameraChanges) {
	now := stateOf(s, v)
	for i, value := range now.fields {
		if value != state.fields[i] {
			changes.Changed |= 1 << i
			changes.Fields[i] = value
		}
	}
	if now.parent != state.parent {
		number := private.Of(v.Sees()).Audit().NodeNumber(now.parent)
		if number == 0 && now.parent.Alive() {
			number = unnumbered
		}
		changes.Changed |= 1 << parentField
		changes.Fields[parentField] = number
	}
	return changes
}

// restore gives a view the state with those changes, whatever Game.Frame has done to it since.
// It sets only the first few fields, for a recording that knows no others.
func (state *viewState) restore(s *scene.Scene, v *scene.View, changes *recording.CameraChanges, known int) {
	changed := func(field int) bool { return changes.Changed&(1<<field) != 0 }
	value := func(field int) uint32 {
		if changed(field) {
			return changes.Fields[field]
		}
		return state.fields[field]
	}
	floats := floatFields(s, v)
	for i, field := range floats[:known] {
		if field != nil {
			*field = math.Float32frombits(value(i))
		}
	}
	if known <= parentField {
		return
	}
	if v == &s.View {
		s.WholePixels = value(wholePixelsField) != 0
	}
	v.Only = scene.Tags(value(onlyField))
	v.Omit = scene.Tags(value(omitField))
	v.Hidden = value(hiddenField) != 0
	switch {
	case !changed(parentField):
		v.Camera.Parent = state.parent
	case value(parentField) != unnumbered:
		v.Camera.Parent = private.Of(v.Sees()).Audit().NumberedNode(value(parentField))
	}
}

// A cameraState is that of each of a scene's views that a recording knows.
type cameraState struct {
	own   viewState
	added []viewState
}

func addedViews(s *scene.Scene) []*scene.View { return private.Of(s).Audit().Views() }

// take sets c to the scene as it is.
func (c *cameraState) take(s *scene.Scene) {
	c.own = stateOf(s, &s.View)
	c.added = c.added[:0]
	for _, v := range addedViews(s) {
		c.added = append(c.added, stateOf(s, v))
	}
}

func (c *cameraState) clone() cameraState {
	return cameraState{own: c.own, added: slices.Clone(c.added)}
}

// of returns the state of an added view. Another game may have added it while this one was left.
func (c *cameraState) of(index int) *viewState {
	for len(c.added) <= index {
		c.added = append(c.added, viewState{})
	}
	return &c.added[index]
}

// noteChanges sets a tick's to how the scene differs from c. It reuses their memory.
func (c *cameraState) noteChanges(s *scene.Scene, t *recording.Tick, room []recording.ViewChanges) {
	t.Cameras = c.own.changesIn(s, &s.View)
	t.Views = room[:0]
	for i, v := range addedViews(s) {
		if changes := c.of(i).changesIn(s, v); changes.Changed != 0 {
			t.Views = append(t.Views, recording.ViewChanges{View: i, CameraChanges: changes})
		}
	}
}

// apply gives the scene the state c.
func (c *cameraState) apply(s *scene.Scene) { c.restore(s, &recording.Tick{}, recording.CameraFields) }

// restore gives the scene the state c with a tick's changes, of which version 1 knows only some.
func (c *cameraState) restore(s *scene.Scene, t *recording.Tick, known int) {
	c.own.restore(s, &s.View, &t.Cameras, known)
	if known < recording.CameraFields {
		return
	}
	recorded := t.Views
	for i, v := range addedViews(s) {
		var changes recording.CameraChanges
		if len(recorded) > 0 && recorded[0].View == i {
			changes = recorded[0].CameraChanges
			recorded = recorded[1:]
		}
		c.of(i).restore(s, v, &changes, known)
	}
}

func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}
