package scene

// A part is something of a sprite or a node that one setter changes. Parts combine as bits.
type part uint16

const (
	positionPart part = 1 << iota
	rotationPart
	scalePart
	zPart
	originPart
	colorPart
	flipPart
	hiddenPart
	imagePart // with any animation
	textPart
	stylePart
	followPart
	meshPart
	materialPart
	existence // no setter changes it: it is retouched in what was added between ticks
	allParts  = 1<<iota - 1
)

// A retouch is what has been done to a sprite or a node between ticks, which an audit leaves out.
type retouch[Content any] struct {
	parts part    // that no tick has set since
	was   Content // those parts, as the ticks left them
}

// retouches holds them by slot. Most slots have none.
type retouches[Content any] []*retouch[Content]

// parts returns what is retouched in a slot.
func (r retouches[Content]) parts(slot int) part {
	if slot >= len(r) || r[slot] == nil {
		return 0
	}
	return r[slot].parts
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
		*r.edit(slot) = retouch[Content]{parts: allParts}
	case r.parts(slot) != 0:
		*r.edit(slot) = retouch[Content]{}
	}
}

// reclaim has parts count again. What was added between ticks counts from then on too.
func (r retouches[Content]) reclaim(slot int, parts part) {
	if r.parts(slot) != 0 {
		r[slot].parts &^= parts | existence
	}
}

// reclaimIfCounted is reclaim, but leaves out what was added between ticks.
func (r retouches[Content]) reclaimIfCounted(slot int, parts part) {
	if r.parts(slot)&existence == 0 {
		r.reclaim(slot, parts)
	}
}

// take sets to to from, if own is among the parts.
func take[T any](to, from *T, parts, own part) {
	if parts&own != 0 {
		*to = *from
	}
}
