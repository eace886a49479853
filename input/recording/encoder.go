package recording

import (
	"encoding/binary"
	"math"

	"github.com/takt-engine/takt/input"
)

// An encoder appends records to out. Each holds only what has changed since the last of its kind.
type encoder struct {
	out  []byte
	last Tick

	indices   map[string]int // of the sums, by name
	sums, now []uint32       // as last written, and scratch
}

func (e *encoder) header(h Header) {
	e.out = append(e.out, magic...)
	e.uint16(formatVersion)
	e.out = binary.LittleEndian.AppendUint64(e.out, h.Seed)
	e.floats(h.View[:]...)
	e.text(h.Game)
	e.text(h.Processor)
}

func (e *encoder) tick(t *Tick) {
	bitsAt := len(e.out)
	e.out = append(e.out, 0)
	if t.Dt != e.last.Dt {
		e.out[bitsAt] |= hasDt
		e.number(uint64(t.Dt))
	}
	if t.View != e.last.View {
		e.out[bitsAt] |= hasView
		e.floats(t.View[:]...)
	}
	if t.Cameras.Changed != 0 {
		e.out[bitsAt] |= hasCameras
		e.cameras(&t.Cameras)
	}
	if len(t.Events) > 0 {
		e.out[bitsAt] |= hasEvents
		e.number(uint64(len(t.Events)))
	}
	for _, event := range t.Events {
		e.event(event)
	}
	if len(t.Views) > 0 {
		e.out[bitsAt] |= hasViews
		e.number(uint64(len(t.Views)))
	}
	for i := range t.Views {
		e.number(uint64(t.Views[i].View))
		e.cameras(&t.Views[i].CameraChanges)
	}
	e.last = Tick{Dt: t.Dt, View: t.View}
}

func (e *encoder) cameras(changes *CameraChanges) {
	e.number(uint64(changes.Changed))
	for i, field := range changes.Fields {
		if changes.Changed&(1<<i) != 0 {
			e.uint32(field)
		}
	}
}

func (e *encoder) event(event input.Event) {
	e.out = append(e.out, byte(event.Kind))
	switch event.Kind {
	case input.Pushed, input.Held:
		e.uint16(uint16(event.Button))
		e.floats(event.Value)
	case input.Tapped:
		e.uint16(uint16(event.Button))
	case input.Moved, input.Scrolled:
		e.floats(event.XY[:]...)
	case input.Typed:
		e.uint32(uint32(event.Rune))
	case input.Dropped:
		e.number(uint64(len(event.Path)))
		e.out = append(e.out, event.Path...)
	case input.Recentred:
	}
}

func (e *encoder) setting(s Setting) {
	e.out = append(e.out, settingMarker)
	e.text(s.Name)
	e.number(uint64(len(s.Value)))
	e.out = append(e.out, s.Value...)
}

func (e *encoder) changedSums(sums []Sum) {
	clear(e.now)
	for _, sum := range sums {
		index := e.index(sum.Name)
		e.now[index] = sum.Value
	}
	changed := 0
	for i := range e.now {
		if e.now[i] != e.sums[i] {
			changed++
		}
	}
	e.out = append(e.out, sumsMarker)
	e.number(uint64(changed))
	for i, value := range e.now {
		if value != e.sums[i] {
			e.number(uint64(i))
			e.uint32(value)
		}
	}
	copy(e.sums, e.now)
}

// index returns the number of a sum, and writes its name if that is new.
func (e *encoder) index(name string) int {
	if index, known := e.indices[name]; known {
		return index
	}
	e.out = append(e.out, nameMarker)
	e.text(name)
	e.indices[name] = len(e.sums)
	e.sums = append(e.sums, 0)
	e.now = append(e.now, 0)
	return len(e.sums) - 1
}

func (e *encoder) number(value uint64) { e.out = binary.AppendUvarint(e.out, value) }
func (e *encoder) uint16(value uint16) { e.out = binary.LittleEndian.AppendUint16(e.out, value) }
func (e *encoder) uint32(value uint32) { e.out = binary.LittleEndian.AppendUint32(e.out, value) }

func (e *encoder) floats(values ...float32) {
	for _, value := range values {
		e.uint32(math.Float32bits(value))
	}
}

func (e *encoder) text(text string) {
	text = text[:min(len(text), maxText)]
	e.number(uint64(len(text)))
	e.out = append(e.out, text...)
}
