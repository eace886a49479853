package recording

import (
	"encoding/binary"
	"math"
	"slices"
	"time"
	"unsafe"

	"github.com/takt-engine/takt/input"
)

// A decoder reads records. Once it has stopped, it reads zeros.
type decoder struct {
	data    []byte
	version int
	cutOff  bool // the data ended within a record
	damaged bool // it holds what no writer writes

	tick   Tick
	result Result
}

func (d *decoder) stopped() bool { return d.cutOff || d.damaged }

func (d *decoder) header() Header {
	h := Header{Seed: binary.LittleEndian.Uint64(d.take(8))}
	d.floats(h.View[:])
	h.Game = string(d.bytes(maxText))
	if d.version > 1 {
		h.Processor = string(d.bytes(maxText))
	}
	return h
}

func (d *decoder) readTick() {
	t := &d.tick
	t.Cameras = CameraChanges{}
	t.Views = t.Views[:0]
	t.Events = t.Events[:0]

	bits := d.take(1)[0]
	known := byte(tickBits &^ hasChecksum)
	if d.version == 1 {
		known = tickBits &^ hasViews
	}
	if bits&^known != 0 {
		d.damaged = true
	}
	if bits&hasDt != 0 {
		t.Dt = time.Duration(d.number(uint64(time.Hour)))
	}
	if bits&hasView != 0 {
		d.floats(t.View[:])
	}
	if bits&hasCameras != 0 {
		d.readCameras(&t.Cameras)
	}
	if bits&hasChecksum != 0 {
		d.uint32() // it was of the scene's memory, and so can no longer be compared
	}
	if bits&hasEvents != 0 {
		count := int(d.number(maxEvents))
		t.Events = slices.Grow(t.Events, min(count, len(d.data)))
		for ; count > 0 && !d.stopped(); count-- {
			t.Events = append(t.Events, d.event())
		}
	}
	if bits&hasViews != 0 {
		for count := d.number(maxViews); count > 0 && !d.stopped(); count-- {
			view := ViewChanges{View: int(d.number(maxViews))}
			d.readCameras(&view.CameraChanges)
			t.Views = append(t.Views, view)
		}
	}
}

func (d *decoder) readCameras(changes *CameraChanges) {
	changes.Changed = 1<<CameraFieldsV1 - 1
	if d.version > 1 {
		changes.Changed = uint32(d.number(1<<CameraFields - 1))
	}
	for i := range changes.Fields {
		if changes.Changed&(1<<i) != 0 {
			changes.Fields[i] = d.uint32()
		}
	}
}

func (d *decoder) event() input.Event {
	e := input.Event{Kind: input.Kind(d.take(1)[0])}
	switch e.Kind {
	case input.Pushed, input.Held:
		e.Button = input.Button(d.uint16())
		e.Value = d.float()
	case input.Tapped:
		e.Button = input.Button(d.uint16())
	case input.Moved, input.Scrolled:
		d.floats(e.XY[:])
	case input.Typed:
		e.Rune = rune(d.uint32())
	case input.Dropped:
		e.Path = inPlace(d.bytes(maxFileSize))
	case input.Recentred:
	default:
		d.damaged = true
	}
	return e
}

// readResult reads the records up to the next tick.
func (d *decoder) readResult() {
	r := &d.result
	r.Settings = r.Settings[:0]
	r.HasSums = false
	for d.version > 1 {
		switch {
		case len(r.Settings) > maxSettings || len(r.Sums) > maxSums:
			d.damaged = true
			return
		case d.skip(settingMarker):
			d.readSetting()
		case d.skip(nameMarker):
			r.Sums = append(r.Sums, Sum{Name: string(d.bytes(maxText))})
		case d.skip(sumsMarker):
			d.readSums()
		default:
			return
		}
	}
}

func (d *decoder) readSetting() {
	name := d.bytes(maxText)
	value := d.bytes(MaxSetting)
	if !d.stopped() {
		d.result.Settings = append(d.result.Settings, Setting{Name: inPlace(name), Value: value})
	}
}

func (d *decoder) readSums() {
	sums := d.result.Sums
	for count := d.number(uint64(len(sums))); count > 0; count-- {
		index := d.number(uint64(len(sums) - 1))
		sums[index].Value = d.uint32()
	}
	d.result.HasSums = !d.stopped()
}

// skip passes over a marker, if that is what comes next.
func (d *decoder) skip(marker byte) bool {
	if d.stopped() || len(d.data) == 0 || d.data[0] != marker {
		return false
	}
	d.data = d.data[1:]
	return true
}

// inPlace returns a text that shares the file's memory, which is never written. Copies could add up to a second file.
func inPlace(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

var zeros [8]byte

// take returns the next bytes, or else enough zeros for any number.
func (d *decoder) take(count int) []byte {
	if !d.stopped() && count > len(d.data) {
		d.data, d.cutOff = nil, true
	}
	if d.stopped() {
		return zeros[:]
	}
	taken := d.data[:count:count]
	d.data = d.data[count:]
	return taken
}

func (d *decoder) number(limit uint64) uint64 {
	value, length := binary.Uvarint(d.data)
	switch {
	case d.stopped():
	case length == 0:
		d.data, d.cutOff = nil, true
	case length < 0 || value > limit:
		d.damaged = true
	default:
		d.data = d.data[length:]
		return value
	}
	return 0
}

func (d *decoder) bytes(limit uint64) []byte { return d.take(int(d.number(limit))) }
func (d *decoder) uint16() uint16            { return binary.LittleEndian.Uint16(d.take(2)) }
func (d *decoder) uint32() uint32            { return binary.LittleEndian.Uint32(d.take(4)) }
func (d *decoder) float() float32            { return math.Float32frombits(d.uint32()) }

func (d *decoder) floats(into []float32) {
	for i := range into {
		into[i] = d.float()
	}
}
