package tweak

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	coarseSteps  = 100 // a slider has at least so many, at round numbers
	fineFactor   = 10  // with Shift it is so much slower, and has so many more
	gripReach    = 5   // a press within so many pixels of a slider's grip does not move it
	rowsPerNotch = 2
)

// A drag is the left button held on a slider or the scroll bar.
type drag struct {
	spot
	share float64 // how far along it is, which may be past either end
	steps float64 // to round that to; zero while it has not moved
}

// click is the left button going down.
func (p *panel) click(at spot) {
	switch {
	case at.part == onPrint:
		fmt.Print(cmp.Or(p.asGo(), "// No tweak has been changed.\n"))
		p.printed = true
		p.unsaved = false
	case at.part == onScroll:
		p.gripScrollBar(at)
	case at.part == onBar && !at.row.isChannel && at.row.tweak.kind.form == color:
		p.fold(at.row.tweak)
	case p.host.Locked(): // the rest would change values
	case at.part == onResetAll:
		for _, tw := range p.tweaks {
			tw.undo()
		}
	case at.part == onUndo:
		at.row.tweak.undo()
	case at.part == onBar && at.row.isSlider():
		p.gripSlider(at)
	case at.part == onBar:
		at.row.edit(1 - at.row.now())
	}
}

// fold shows or hides a colour's channels.
func (p *panel) fold(tw *tweak) {
	l := &p.layout
	l.scrollTo(float32(l.first()))
	tw.open = !tw.open
	l.list(p.tweaks)
	l.fit(p.host.Room(leastRoom))
	for nth, r := range l.rows[l.first():] {
		if r.tweak == tw && nth >= l.inSight { // a channel would be out of sight
			l.scrollTo(l.scroll + 1)
		}
	}
}

func (p *panel) scrollBy(rows float32) {
	if p.drag.part == outside {
		p.layout.scrollTo(p.layout.scroll) // it may be out of date
		p.layout.scrollTo(p.layout.scroll + rows)
	}
}

func (p *panel) gripSlider(at spot) {
	p.drag = drag{spot: at, share: at.row.span().shareOf(at.row.now())}
	pressed := float64((p.sieve.cursor[0] - p.layout.corner[0] - at.bar.x) / at.bar.width)
	onGrip := math.Abs(pressed-p.drag.share)*float64(at.bar.width) <= gripReach
	if !onGrip && !p.sieve.shiftIsDown() {
		p.drag.share = pressed
		p.drag.steps = coarseSteps
		p.follow()
	}
}

func (p *panel) gripScrollBar(at spot) {
	l := &p.layout
	p.drag = drag{spot: at, share: float64(l.first()) / float64(l.outOfSight())}
	thumb := l.scrollThumb()
	pressed := p.sieve.cursor.Sub(l.corner)
	if !thumb.holds(pressed) {
		p.dragBy(mgl32.Vec2{0, pressed[1] - thumb.y - thumb.height/2})
	}
}

func (p *panel) dragBy(step mgl32.Vec2) {
	d := &p.drag
	l := &p.layout
	switch {
	case d.part == onScroll:
		travel := l.scrollTrack().height - l.scrollThumb().height
		d.share += float64(step[1] / max(travel, 1))
		l.scrollTo(float32(d.share) * float32(l.outOfSight()))
	case d.part == onBar && step[0] != 0:
		slowness := 1.0
		if p.sieve.shiftIsDown() {
			slowness = fineFactor
		}
		d.share += float64(step[0]/d.bar.width) / slowness
		d.steps = coarseSteps * slowness
		p.follow()
	}
}

// follow gives a slider the value that it has been dragged to.
func (p *panel) follow() {
	if p.backlog.changes < maxBacklog {
		p.drag.apply()
	}
}

func (d *drag) apply() {
	if d.part == onBar && d.steps > 0 {
		d.row.edit(d.row.span().at(d.share, d.steps))
	}
}

func (p *panel) endDrag() {
	if p.backlog.changes >= maxBacklog {
		p.drag.apply()
	}
	p.drag = drag{}
}
