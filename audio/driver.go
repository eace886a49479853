package audio

import (
	"time"

	"github.com/takt-engine/takt/engine"
)

// A driver moves a mixer along with the frames and ticks of its host, and has the card told what they did.
// Its exported methods are for the engine.
type driver struct {
	mixer  *Mixer
	output *output // nil with no card

	instant      time.Duration // that the call in progress stands for
	frameInstant time.Duration // the latest of the frame's
	ticked       bool
	stride       stride // of the tick in progress
	usual        stride // what needs no recording
	recorded     []byte // scratch
}

func newDriver(h host) *driver {
	d := &driver{mixer: newMixer(h)}
	if wanted, buffer := h.Card(); wanted {
		d.output = openOutput(&d.mixer.timeline, buffer)
	}
	return d
}

// Ready waits for the card, so that the first sounds are heard whole.
func (d *driver) Ready() {
	d.mixer.locate()
	d.report()
	if d.output != nil {
		d.output.awaitCard()
	}
}

// BeginFrame goes on to where the last frame ended: this one's ticks all come after that.
func (d *driver) BeginFrame() {
	m := d.mixer
	l := m.host.Loop()
	d.frameInstant = l.Instant()
	d.instant = d.frameInstant - l.Elapsed()
	m.inFrame = true
	if d.output != nil {
		d.output.adjust(d.frameInstant)
	}
	if l.Totals().Ticks > 0 {
		m.timeline.start(d.instant)
	}
	d.keepFresh(func() {
		before := m.timeline.sinceTick
		m.timeline.moveTo(d.instant)
		if m.host.Hushed() { // the music waits with a replay that is held
			m.timeline.sinceTick = before
		}
	})
}

// keepFresh moves the time on, but not for what was started between the calls, as by a posted function.
// The card has not been told of that yet, and would play it without its start.
func (d *driver) keepFresh(move func()) {
	t := &d.mixer.timeline
	before := t.atTick.plus(t.sinceTick)
	move()
	for _, v := range d.mixer.voices {
		if v.fresh {
			v.since += v.clock(0) - before[v.rhythm()]
		}
	}
}

func (d *driver) EndFrame() {
	m := d.mixer
	m.inFrame = false
	d.notePace()
	if m.timeline.pace.paused {
		m.timeline.start(d.instant)
	}
	m.locate()
	d.report()
	m.limit(true)
	d.tell(d.lateness())
	m.prune(false)
}

func (d *driver) BeginTick(dt time.Duration) {
	m := d.mixer
	d.instant = m.host.Loop().Instant()
	d.frameInstant = max(d.frameInstant, d.instant)
	if !d.ticked {
		dt = 0 // what Start plays begins with the first tick, as Tick.Time does
	}
	d.ticked = true
	d.usual = evenStride(dt)

	m.timeline.start(d.instant)
	d.keepFresh(func() {
		d.stride = stride{passed: m.timeline.moveTo(d.instant)}
		if m.host.Replaying() {
			d.stride = d.recordedStride()
		}
		m.timeline.tick(d.stride.passed)
	})
}

func (d *driver) recordedStride() stride {
	data := d.mixer.host.Recorded()
	if data == nil {
		return d.usual
	}
	if recorded, ok := parseStride(data); ok {
		return recorded
	}
	return d.usual
}

func (d *driver) EndTick() {
	m := d.mixer
	d.notePace()
	m.locate()
	d.report()
	m.limit(false)

	if late := d.lateness(); !m.host.Replaying() {
		d.stride.late = late
	}
	if d.stride != d.usual {
		d.recorded = d.stride.appendJSON(d.recorded[:0])
		m.host.Record(d.recorded)
	}
	d.tell(d.stride.late)
	m.prune(true)
}

func (d *driver) notePace() {
	h := d.mixer.host
	paused := h.Loop().Paused() && !h.Replaying() // a replay goes straight through its pauses
	d.mixer.timeline.pace = pace{paused: paused, speed: h.Loop().Speed()}
}

func (d *driver) report() {
	for _, v := range d.mixer.voices {
		if v.unreported {
			v.unreported = false
			d.mixer.host.Note(engine.PlayedSound{
				Name:   v.sound.name,
				Volume: max(v.fade.from, v.fade.to) * v.gain(),
				Pan:    v.heardPan(),
				Pitch:  v.pitch,
				Loop:   v.loop,
			})
		}
	}
}

// lateness looks at the card, and returns by how much the voices that start now miss their time.
func (d *driver) lateness() clocks {
	m := d.mixer
	if d.output == nil {
		return clocks{}
	}
	if m.host.Hushed() || !m.timeline.started {
		d.Hush()
		return clocks{}
	}
	late := d.output.look(d.instant, d.frameInstant, m.host.Loop().Elapsed())
	for _, v := range m.voices {
		if v.fresh {
			return m.timeline.pace.after(late)
		}
	}
	return clocks{}
}

// tell has the voices that start now wait for as long as they are late, since it is better to hear all of a sound
// late than to lose its start. It then brings the card up to date.
func (d *driver) tell(late clocks) {
	m := d.mixer
	for _, v := range m.voices {
		if v.fresh {
			v.since += late[v.rhythm()]
		}
	}
	if d.output != nil {
		d.output.tell(m.voices)
	}
	for _, v := range m.voices {
		v.fresh = false
	}
}

func (d *driver) Hush() {
	if d.output != nil {
		d.output.connected = false
		d.output.tell(d.mixer.voices)
	}
}

func (d *driver) Close() {
	d.Hush()
	if d.output != nil {
		d.output.close()
		d.output = nil
	}
}
