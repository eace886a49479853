package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/files"
)

const maxEvents = 1 << 20 // in one tick

// A Reader plays a recording.
type Reader struct {
	Header
	// Ticks is how many whole ticks the file holds.
	Ticks int
	// CutOff says that the file ends, or is damaged, after those: its run was killed, perhaps.
	CutOff bool
	// LastChecksum is that of the scene at the end, unless the file is cut off.
	LastChecksum uint32

	rest   decoder
	played int
}

// Open reads a recording. A foreign file, or one of a newer format, is refused.
func Open(path string) (*Reader, error) {
	data, err := files.ReadPath(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	r, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

func decode(data []byte) (*Reader, error) {
	data, ours := bytes.CutPrefix(data, []byte(magic))
	if !ours {
		return nil, errors.New("not a Takt recording: make one with -record")
	}
	d := decoder{data: data}
	if version := binary.LittleEndian.Uint16(d.take(2)); version > formatVersion {
		return nil, fmt.Errorf("recording format version %d is newer than the %d that this Takt reads: use a newer Takt", version, formatVersion)
	}
	r := &Reader{Header: Header{Seed: binary.LittleEndian.Uint64(d.take(8))}}
	d.floats(r.View[:])
	if r.Game = string(d.take(int(d.number(maxGame)))); d.broken {
		return nil, errors.New("the recording is cut off before its first tick")
	}
	r.rest = d
	for len(d.data) > 0 && d.data[0] != endMarker {
		if d.next(); d.broken {
			break
		}
		r.Ticks++
	}
	r.LastChecksum = binary.LittleEndian.Uint32(d.take(5)[1:])
	r.CutOff, r.rest.tick.Events = d.broken, d.tick.Events
	return r, nil
}

// More reports whether a tick is left.
func (r *Reader) More() bool { return r.played < r.Ticks }

// Next returns the next tick, which is valid until the one after. It panics if there is none.
func (r *Reader) Next() *Tick {
	if !r.More() {
		panic("recording: Next was called after the last tick: ask More first")
	}
	r.played++
	r.rest.next()
	return &r.rest.tick
}

// A decoder reads ticks. Past the end of its data it reads zeros, and is broken.
type decoder struct {
	data   []byte
	broken bool
	tick   Tick
}

func (d *decoder) next() {
	t, bits := &d.tick, d.take(1)[0]
	t.HasLook, t.HasChecksum, t.Events = bits&hasLook != 0, bits&hasChecksum != 0, t.Events[:0]
	if bits&hasDt != 0 {
		t.Dt = time.Duration(d.number(uint64(time.Hour)))
	}
	if bits&hasView != 0 {
		d.floats(t.View[:])
	}
	if t.HasLook {
		d.floats(t.Look[:])
	}
	if t.HasChecksum {
		t.Checksum = binary.LittleEndian.Uint32(d.take(4))
	}
	if bits&hasEvents != 0 {
		for count := d.number(maxEvents); count > 0 && !d.broken; count-- {
			t.Events = append(t.Events, d.event())
		}
	}
	d.broken = d.broken || bits&^knownBits != 0
}

func (d *decoder) event() input.Event {
	e := input.Event{Kind: input.Kind(d.take(1)[0])}
	switch e.Kind {
	case input.Pushed, input.Held:
		e.Button = input.Button(binary.LittleEndian.Uint16(d.take(2)))
		e.Value = d.float()
	case input.Moved, input.Scrolled:
		d.floats(e.XY[:])
	case input.Typed:
		e.Rune = rune(binary.LittleEndian.Uint32(d.take(4)))
	case input.Recentred:
	default:
		d.broken = true
	}
	return e
}

func (d *decoder) take(count int) []byte {
	if count > len(d.data) {
		d.data, d.broken = nil, true
		return make([]byte, count)
	}
	taken := d.data[:count]
	d.data = d.data[count:]
	return taken
}

func (d *decoder) number(limit uint64) uint64 {
	value, length := binary.Uvarint(d.data)
	if length <= 0 || value > limit {
		d.broken = true
		return 0
	}
	d.data = d.data[length:]
	return value
}

func (d *decoder) float() float32 { return math.Float32frombits(binary.LittleEndian.Uint32(d.take(4))) }

func (d *decoder) floats(into []float32) {
	for i := range into {
		into[i] = d.float()
	}
}
