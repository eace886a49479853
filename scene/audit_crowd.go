package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
)

// A crowd is the quick way to the sums of a layer's sprites, but for text and what is carried or retouched.
// It gives the same as sumSprite, and reads only the positions of those that no setter has changed.
type crowd struct {
	members       []member        // by slot
	rests         []digest.Digest // by slot: a member's digest without its position; zero for others
	stale         []uint32        // the slots to work out again
	pictures      []crowdPicture  // by the layer's number
	forms, paints digest.Digest   // the sums over all members
}

type member struct {
	form, paint digest.Digest
	in, stale   bool
}

type crowdPicture struct {
	id     tables.ID
	digest digest.Digest
}

// outdate notes that something other than its position has changed in a slot.
func (c *crowd) outdate(slot uint32) {
	for len(c.members) <= int(slot) {
		c.members = append(c.members, member{})
		c.rests = append(c.rests, 0)
	}
	if !c.members[slot].stale {
		c.members[slot].stale = true
		c.stale = append(c.stale, slot)
	}
}

// update brings the crowd up to date, and adds all but its count and its positions to the tally.
func (c *crowd) update(a *audit, l *Layer) {
	c.updatePictures(a, l)
	for _, slot := range c.stale {
		c.updateMember(l, slot)
	}
	c.stale = c.stale[:0]
	for i := range l.players {
		p := &l.players[i]
		if m := &c.members[p.slot]; m.in {
			c.rests[p.slot] = weigh(0, m.form, m.paint) + a.sumAnimation(p.animation, p.started)
		}
	}
	a.tally[spriteShapes] += c.forms
	a.tally[spriteAppearances] += c.paints
}

func (c *crowd) updatePictures(a *audit, l *Layer) {
	repainted := false
	for number, source := range l.images.images {
		if number == len(c.pictures) {
			c.pictures = append(c.pictures, crowdPicture{})
		}
		if source != nil {
			was := c.pictures[number]
			now := crowdPicture{id: source.data().ID, digest: a.fields.image(source)}
			repainted = repainted || was.id == now.id && was.digest != now.digest
			c.pictures[number] = now
		}
	}
	if !repainted {
		return
	}
	for slot := range l.pool.Len() {
		if l.pool.InUse(slot) && c.members[slot].paint != c.paint(l, uint32(slot)) {
			c.outdate(uint32(slot))
		}
	}
}

func (c *crowd) updateMember(l *Layer, slot uint32) {
	m := &c.members[slot]
	c.forms -= m.form
	c.paints -= m.paint
	*m = member{}
	c.rests[slot] = 0
	if !l.pool.InUse(int(slot)) || l.audit.retouches.of(int(slot)) != 0 {
		return
	}
	if l.showsText(slot) || l.carried.has(int(slot)) {
		return
	}
	shape := &l.data.Shapes.Now.Values[slot]
	form := digestShape(l.scaleAt(int(slot)), l.sizeAt(int(slot)), shape.Rotation, shape.Z)
	paint := c.paint(l, slot)
	*m = member{in: true, form: form, paint: paint}
	c.forms += form
	c.paints += paint
	c.rests[slot] = weigh(0, form, paint)
}

func (c *crowd) paint(l *Layer, slot uint32) digest.Digest {
	appearance := &l.data.Appearances.Values[slot]
	data := l.dataAt(int(slot))
	if l.playerOf[slot] != 0 { // it counts by its animation, and not by the frame that is showing
		return digestAppearance(appearance, 0, data)
	}
	return digestAppearance(appearance, c.pictures[appearance.Image()].digest, data)
}

func (l *Layer) showsText(slot uint32) bool {
	return l.playerOf[slot] == 0 && l.labelled.has(int(slot))
}

// sum goes on from whole through the slots, and returns those from the first that is not a member.
func (c *crowd) sum(
	into *tally, whole digest.Digest, slots []uint32, positions []mgl32.Vec2,
) (digest.Digest, []uint32) {
	rests := c.rests[:len(positions)]
	var places digest.Digest
	count := len(slots)
	for i, slot := range slots {
		if rests[slot] == 0 {
			count = i
			break
		}
		place := digestPlace(&positions[slot])
		places += place
		whole = whole.And(place + rests[slot])
	}
	into[spriteCount] += digest.Digest(count)
	into[spritePositions] += places
	return whole, slots[count:]
}
