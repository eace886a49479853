package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"sync"
	"time"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/files"
)

// flushEvery bounds what is lost if the process is killed, or hangs in a tick.
const flushEvery = 250 * time.Millisecond

// A Writer appends ticks to a file. The disk is left to another goroutine, so it never delays one.
type Writer struct {
	last    Tick
	mutex   sync.Mutex
	pending []byte
	closing chan struct{}
	closed  chan error
}

// CheckPath reports why [Create] would refuse path. It changes nothing.
func CheckPath(path string) error { return kind.Check(path) }

var kind = files.Kind{Name: "a recording", Is: func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }}

// Create starts a recording. It replaces an older recording at path, but no other kind of file.
func Create(path string, header Header) (*Writer, error) {
	if err := CheckPath(path); err != nil {
		return nil, err
	}
	file, err := os.Create(path)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	game := header.Game[:min(len(header.Game), maxGame)]
	start := binary.LittleEndian.AppendUint16([]byte(magic), formatVersion)
	start = appendFloats(binary.LittleEndian.AppendUint64(start, header.Seed), header.View[:]...)
	start = append(binary.AppendUvarint(start, uint64(len(game))), game...)
	if _, err := file.Write(start); err != nil {
		return nil, fmt.Errorf("cannot record: %w", errors.Join(err, file.Close()))
	}
	w := &Writer{closing: make(chan struct{}), closed: make(chan error)}
	go w.flush(file)
	return w, nil
}

// Write adds a tick. Call it before the tick runs, so that one that crashes is on record.
func (w *Writer) Write(t *Tick) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	at, out := len(w.pending), w.pending
	out = append(out, 0)
	if t.Dt != w.last.Dt {
		out[at] |= hasDt
		out = binary.AppendUvarint(out, uint64(t.Dt))
	}
	if t.View != w.last.View {
		out[at] |= hasView
		out = appendFloats(out, t.View[:]...)
	}
	if t.HasLook {
		out[at] |= hasLook
		out = appendFloats(out, t.Look[:]...)
	}
	if t.HasChecksum {
		out[at] |= hasChecksum
		out = binary.LittleEndian.AppendUint32(out, t.Checksum)
	}
	if len(t.Events) > 0 {
		out[at] |= hasEvents
		out = binary.AppendUvarint(out, uint64(len(t.Events)))
	}
	for _, e := range t.Events {
		out = appendEvent(out, e)
	}
	w.pending, w.last.Dt, w.last.View = out, t.Dt, t.View
}

func appendEvent(out []byte, e input.Event) []byte {
	out = append(out, byte(e.Kind))
	switch e.Kind {
	case input.Pushed, input.Held:
		return appendFloats(binary.LittleEndian.AppendUint16(out, uint16(e.Button)), e.Value)
	case input.Moved, input.Scrolled:
		return appendFloats(out, e.XY[:]...)
	case input.Typed:
		return binary.LittleEndian.AppendUint32(out, uint32(e.Rune))
	default:
		return out
	}
}

func appendFloats(out []byte, values ...float32) []byte {
	for _, value := range values {
		out = binary.LittleEndian.AppendUint32(out, math.Float32bits(value))
	}
	return out
}

// Close completes the recording with the checksum of the last scene, and reports any failure to
// write it.
func (w *Writer) Close(checksum uint32) error {
	w.mutex.Lock()
	w.pending = binary.LittleEndian.AppendUint32(append(w.pending, endMarker), checksum)
	w.mutex.Unlock()
	close(w.closing)
	if err := <-w.closed; err != nil {
		return fmt.Errorf("the recording is cut off: %w", err)
	}
	return nil
}

func (w *Writer) flush(file *os.File) {
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	var batch []byte
	var err error
	for open := true; open; {
		select {
		case <-ticker.C:
		case <-w.closing:
			open = false
		}
		w.mutex.Lock()
		batch, w.pending = w.pending, batch[:0]
		w.mutex.Unlock()
		if err == nil {
			_, err = file.Write(batch)
		}
	}
	w.closed <- errors.Join(err, file.Close())
}
