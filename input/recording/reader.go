package recording

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/takt-engine/takt/internal/files"
)

// A Reader plays a recording.
type Reader struct {
	Header
	// Version is that of the file's format.
	Version int
	// Ticks is how many whole ticks the file holds.
	Ticks int
	// Length is the game time that they take.
	Length time.Duration
	// CutOff says that the file stops after those: its run was killed, perhaps.
	CutOff bool
	// Damaged says that the file is not as it was written, so that even those may be wrong.
	Damaged bool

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

func decode(file []byte) (*Reader, error) {
	data, ours := bytes.CutPrefix(file, []byte(magic))
	if !ours {
		return nil, errors.New("not a Takt recording: make one with -record")
	}
	d := decoder{data: data}
	d.version = int(d.uint16())
	if d.version > formatVersion {
		const problem = "recording format version %d is newer than the %d that this Takt reads: use a newer Takt"
		return nil, fmt.Errorf(problem, d.version, formatVersion)
	}
	r := &Reader{Version: d.version, Header: d.header()}
	if d.stopped() || d.version == 0 {
		return nil, errors.New("the recording is cut off or damaged before its first tick")
	}
	r.rest = d
	r.rest.readResult()
	r.survey(d, file)
	return r, nil
}

// survey reads to the end of the file, to count its ticks and see whether it is whole.
func (r *Reader) survey(d decoder, file []byte) {
	d.readResult()
	for !d.stopped() && !d.skip(endMarker) {
		d.readTick()
		if !d.stopped() {
			r.Ticks++
			r.Length += d.tick.Dt
			d.readResult()
		}
	}

	covered := file[:len(file)-len(d.data)]
	checksum := d.uint32() // in version 1, one of the scene
	wrongChecksum := !d.cutOff && d.version > 1 && checksum != crc32.ChecksumIEEE(covered)
	trailingBytes := len(d.data) > 0
	r.CutOff = d.cutOff && !d.damaged
	r.Damaged = d.damaged || trailingBytes || wrongChecksum
}

// More reports whether a tick is left.
func (r *Reader) More() bool { return r.played < r.Ticks }

// Next returns the next tick, which is valid until the one after. It panics if there is none.
func (r *Reader) Next() *Tick {
	if !r.More() {
		panic("recording: Next was called after the last tick: ask More first")
	}
	r.played++
	r.rest.readTick()
	r.rest.readResult()
	return &r.rest.tick
}

// Result returns that of the latest tick, or before the first that of the game's start. It is valid
// until the next tick.
func (r *Reader) Result() *Result { return &r.rest.result }
