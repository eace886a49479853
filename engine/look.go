package engine

import (
	"math"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/scene"
)

// A look is what Game.Frame may change that ticks observe, in the cursor's place and in picking:
// the cameras, and the size of the view. A recording holds the changes to it.
type look struct {
	floats      [floatFields]float32
	wholePixels bool
	parent      scene.Node
}

// The places of the fields in a recording.
const (
	floatFields = recording.LookFields - 2
	pixelsField = floatFields
	parentField = floatFields + 1
)

// unnumbered stands for a parent that Game.Frame has made, which only Game.Frame can find again.
const unnumbered = math.MaxUint32

func lookFloats(s *scene.Scene) [floatFields]*float32 {
	c, flat := &s.Camera, &s.Camera2D
	return [...]*float32{
		&c.Pivot[0], &c.Pivot[1], &c.Pivot[2], &c.Yaw, &c.Pitch, &c.Distance, &c.FOV, &c.Height,
		&flat.Scroll[0], &flat.Scroll[1], &flat.Zoom, &flat.Rotation,
		&c.Near, &c.Far, &s.Size[0], &s.Size[1],
	}
}

func lookOf(s *scene.Scene) look {
	l := look{wholePixels: s.WholePixels, parent: s.Camera.Parent}
	for i, field := range lookFloats(s) {
		l.floats[i] = *field
	}
	return l
}

// changesIn returns how the scene's look differs from l.
func (l *look) changesIn(s *scene.Scene) (changes recording.Look) {
	note := func(field int, value uint32) {
		changes.Changed |= 1 << field
		changes.Fields[field] = value
	}
	now := lookOf(s)
	for i, value := range now.floats {
		if bits := math.Float32bits(value); bits != math.Float32bits(l.floats[i]) {
			note(i, bits)
		}
	}
	if now.wholePixels != l.wholePixels {
		note(pixelsField, oneIf(now.wholePixels))
	}
	if now.parent != l.parent {
		number := s.Audit().NodeNumber(now.parent)
		if number == 0 && now.parent.Alive() {
			number = unnumbered
		}
		note(parentField, number)
	}
	return changes
}

func (l *look) apply(s *scene.Scene) { l.restore(s, &recording.Look{}, recording.LookFields) }

// restore gives the scene the look l with those changes, whatever Game.Frame has done to it since.
// It sets only the first few fields, for a recording that knows no others.
func (l *look) restore(s *scene.Scene, changes *recording.Look, fields int) {
	changed := func(field int) bool { return changes.Changed&(1<<field) != 0 }
	floats := lookFloats(s)
	for i, field := range floats[:min(fields, floatFields)] {
		*field = l.floats[i]
		if changed(i) {
			*field = math.Float32frombits(changes.Fields[i])
		}
	}
	if fields < recording.LookFields {
		return
	}
	s.WholePixels = l.wholePixels
	if changed(pixelsField) {
		s.WholePixels = changes.Fields[pixelsField] != 0
	}
	if !changed(parentField) {
		s.Camera.Parent = l.parent
	} else if number := changes.Fields[parentField]; number != unnumbered {
		s.Camera.Parent = s.Audit().NumberedNode(number)
	}
}

func oneIf(condition bool) uint32 {
	if condition {
		return 1
	}
	return 0
}
