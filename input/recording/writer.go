package recording

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/takt-engine/takt/internal/files"
)

// flushEvery bounds what is lost if the process is killed, or hangs in a tick.
const flushEvery = 250 * time.Millisecond

var kind = files.Kind{
	Name: "a recording",
	Is:   func(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) },
}

// A Writer appends ticks to a file. The disk is left to another goroutine, so it never delays one.
type Writer struct {
	mutex   sync.Mutex
	pending encoder
	hasTick bool

	closing chan struct{}
	closed  chan error
}

// CheckPath reports why [Create] would refuse path. It changes nothing.
func CheckPath(path string) error { return kind.Check(path) }

// Create starts a recording. Once that has a tick it replaces an older recording at path, but no
// other kind of file.
func Create(path string, header Header) (*Writer, error) {
	if err := CheckPath(path); err != nil {
		return nil, err
	}
	path, err := filepath.Abs(path) // the game may change its folder before the first tick
	if err != nil {
		return nil, err
	}
	w := &Writer{closing: make(chan struct{}), closed: make(chan error)}
	w.pending.indices = map[string]int{}
	w.pending.header(header)
	go w.flush(&output{path: path})
	return w, nil
}

// Write adds a tick. Call it before the tick runs, so that one that crashes is on record.
func (w *Writer) Write(t *Tick) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.pending.tick(t)
	w.hasTick = true
}

// WriteSetting adds a setting to the [Result] of the latest tick, or of the start.
func (w *Writer) WriteSetting(s Setting) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.pending.setting(s)
}

// WriteSums gives the state that the latest tick, or the start, has left.
func (w *Writer) WriteSums(sums []Sum) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.pending.changedSums(sums)
}

// Close completes the recording, and reports any failure to write it. With no tick, it writes nothing.
func (w *Writer) Close() error {
	close(w.closing)
	if err := <-w.closed; err != nil {
		return fmt.Errorf("the recording is not whole: %w", err)
	}
	return nil
}

func (w *Writer) flush(out *output) {
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	var batch []byte
	for open := true; open; {
		select {
		case <-ticker.C:
		case <-w.closing:
			open = false
		}
		batch = w.takePending(batch[:0])
		out.write(batch)
	}
	w.closed <- out.close()
}

// takePending swaps what there is to write for an empty buffer.
func (w *Writer) takePending(empty []byte) []byte {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !w.hasTick {
		return empty
	}
	taken := w.pending.out
	w.pending.out = empty
	return taken
}

// An output is the file, which is made by the first write. It keeps the first error.
type output struct {
	path string
	file *os.File
	crc  uint32 // of all that was written
	err  error
}

func (o *output) write(data []byte) {
	if len(data) == 0 || o.err != nil {
		return
	}
	o.crc = crc32.Update(o.crc, crc32.IEEETable, data)
	if o.file != nil {
		_, o.err = o.file.Write(data)
		return
	}
	o.err = kind.Write(o.path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
	if o.err == nil {
		o.file, o.err = os.OpenFile(o.path, os.O_WRONLY|os.O_APPEND, 0)
	}
}

func (o *output) close() error {
	if o.file == nil {
		return o.err
	}
	o.write([]byte{endMarker})
	o.write(binary.LittleEndian.AppendUint32(nil, o.crc))
	return errors.Join(o.err, o.file.Close())
}
