package scene

// attributes is a set of the things about a sprite or a node that one setter each changes.
type attributes uint32

const (
	positionAttribute attributes = 1 << iota
	rotationAttribute
	scaleAttribute
	sizeAttribute
	zAttribute
	originAttribute
	colorAttribute
	flipAttribute
	hiddenAttribute
	imageAttribute // with any animation
	textAttribute
	styleAttribute
	followAttribute
	blendAttribute
	dataAttribute
	parentAttribute
	uprightAttribute
	meshAttribute
	materialAttribute
	tagsAttribute
	existence     // no setter changes it: it is retouched in what was added between ticks
	allAttributes = 1<<iota - 1

	noAttributes attributes = 0 // for a setter that keeps its own account, as that of a morph does
)

// A retouch is what has been done to a sprite or a node between ticks, which an audit leaves out.
type retouch[Content any] struct {
	changed attributes // that no tick has set since
	was     Content    // those, as the ticks left them
}

// retouches holds them by slot. Most slots have none.
type retouches[Content any] []*retouch[Content]

// of returns what is retouched in a slot.
func (r retouches[Content]) of(slot int) attributes {
	if slot >= len(r) || r[slot] == nil {
		return 0
	}
	return r[slot].changed
}

// edit returns a slot's retouch, which it makes if need be.
func (r *retouches[Content]) edit(slot int) *retouch[Content] {
	for len(*r) <= slot {
		*r = append(*r, nil)
	}
	if (*r)[slot] == nil {
		(*r)[slot] = &retouch[Content]{}
	}
	return (*r)[slot]
}

// reset readies a slot for something new, of which nothing counts unless a tick has added it.
func (r *retouches[Content]) reset(slot int, byTick bool) {
	switch {
	case !byTick:
		*r.edit(slot) = retouch[Content]{changed: allAttributes}
	case r.of(slot) != 0:
		*r.edit(slot) = retouch[Content]{}
	}
}

// noteChange comes before attributes change. It returns those that the caller must first save in was.
func (r *retouches[Content]) noteChange(slot int, changed attributes, byTick bool) (unsaved attributes) {
	if byTick {
		r.reclaim(slot, changed)
		return 0
	}
	unsaved = changed &^ r.of(slot)
	if unsaved != 0 {
		r.edit(slot).changed |= unsaved
	}
	return unsaved
}

// reclaim has attributes count again. What was added between ticks counts from then on too.
func (r retouches[Content]) reclaim(slot int, changed attributes) {
	if r.of(slot) != 0 {
		r[slot].changed &^= changed | existence
	}
}

// reclaimIfCounted is reclaim, but leaves out what was added between ticks.
func (r retouches[Content]) reclaimIfCounted(slot int, changed attributes) {
	if r.of(slot)&existence == 0 {
		r.reclaim(slot, changed)
	}
}

// take sets to to from, if own is among the attributes.
func take[T any](to, from *T, among, own attributes) {
	if among&own != 0 {
		*to = *from
	}
}
