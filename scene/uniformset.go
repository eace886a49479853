package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// A uniformSet is how Uniforms are stored, and how the renderer reads them.
// It is a pointer, so that a material stays small and comparable.
type uniformSet struct{ list *uniformList }

type uniformList struct {
	owner  *Uniforms // any other that has the list is a copy
	values []uniform
}

type uniform struct {
	name    string
	kind    string // as tables.Uniform.Type
	floats  []float32
	integer int
	image   *Image
	wrap    Wrap
	hasWrap bool

	clock   *clock    // that it glides by, or nil
	setAt   int       // the last of that one's ticks to set it
	before  []float32 // the floats before that tick
	blended []float32 // scratch
}

// unset is what the getters read for a name that has no value.
var unset uniform

func (u *Uniforms) values() []uniform {
	if list := private.Of(u).list; list != nil {
		return list.values
	}
	return nil
}

func (u *Uniforms) find(name string) *uniform {
	values := u.values()
	for i := range values {
		if values[i].name == name {
			return &values[i]
		}
	}
	return &unset
}

// edit returns a value to change, which it adds if need be.
func (u *Uniforms) edit(name string) *uniform {
	set := private.Of(u)
	if set.list == nil || set.list.owner != u {
		set.list = &uniformList{owner: u, values: cloneUniforms(u.values())}
	}
	if value := u.find(name); value != &unset {
		return value
	}
	set.list.values = append(set.list.values, uniform{name: name})
	return &set.list.values[len(set.list.values)-1]
}

func cloneUniforms(values []uniform) []uniform {
	clones := slices.Clone(values)
	for i := range clones {
		clones[i].floats = slices.Clone(values[i].floats)
		clones[i].before = slices.Clone(values[i].before)
		clones[i].blended = nil
	}
	return clones
}

// become drops the value, to take one of that type.
func (v *uniform) become(kind string) {
	v.kind = kind
	v.floats = v.floats[:0]
	v.integer = 0
	v.image = nil
}

func (v *uniform) setFloats(kind string, floats ...float32) {
	if v.clock != nil {
		v.keepBefore(floats)
	}
	v.become(kind)
	v.floats = append(v.floats, floats...)
}

// keepBefore notes what a uniform that glides is coming from.
func (v *uniform) keepBefore(to []float32) {
	switch {
	case len(v.floats) != len(to):
		v.before = append(v.before[:0], to...)
		v.setAt = v.clock.ticks
	case v.setAt != v.clock.ticks || len(v.before) != len(to):
		v.before = append(v.before[:0], v.floats...)
		v.setAt = v.clock.ticks
	}
	if !v.clock.ticking && len(v.floats) == len(to) {
		jump(v.before, v.floats, to)
	}
}

// drawnFloats returns the floats between the last two ticks. They are valid until the next call.
func (v *uniform) drawnFloats() []float32 {
	if v.clock == nil || v.setAt != v.clock.ticks || v.clock.isCut() || len(v.before) != len(v.floats) {
		return v.floats
	}
	v.blended = v.blended[:0]
	for i, now := range v.floats {
		v.blended = append(v.blended, now-(now-v.before[i])*v.clock.back)
	}
	return v.blended
}

func (v *uniform) wrapping() Wrap {
	if !v.hasWrap && v.image != nil && v.image.source != nil {
		return Clamp
	}
	return v.wrap
}

// Len returns how many values there are.
func (s *uniformSet) Len() int {
	if s.list == nil {
		return 0
	}
	return len(s.list.values)
}

// At returns one of the values, as this frame shows it.
func (s *uniformSet) At(index int) tables.Uniform {
	v := &s.list.values[index]
	drawn := tables.Uniform{
		Name:    v.name,
		Type:    v.kind,
		Floats:  v.drawnFloats(),
		Int:     v.integer,
		Wrap:    uint8(v.wrapping()),
		HasWrap: v.hasWrap,
	}
	if v.image != nil {
		drawn.Image = v.image.data()
	}
	return drawn
}
