package desktop

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// A Card has ALSA play into a pipe, which is read about as fast as a sound card would.
type Card struct {
	Config string       // the file for ALSA_CONFIG_PATH
	Heard  atomic.Int32 // the hundredths of a second that were not silent
}

// NewCard returns one for the length of a test.
func NewCard(t testing.TB) *Card {
	t.Helper()
	folder := t.TempDir()
	path := filepath.Join(folder, "card")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	card := &Card{Config: filepath.Join(folder, "alsa.conf")}
	config := fmt.Appendf(nil, "pcm.default { type file; slave.pcm { type null }; file %q }", path)
	if err := os.WriteFile(card.Config, config, 0o666); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDWR, 0) // which waits for no writer
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { pipe.Close() })
	go card.listen(pipe)
	return card
}

func (c *Card) listen(pipe io.Reader) {
	const hundredth = 480 * 2 * 4 // in bytes: stereo floats at 48 kHz
	samples := make([]byte, hundredth)
	silence := make([]byte, hundredth)
	for range time.Tick(10 * time.Millisecond) {
		if _, err := io.ReadFull(pipe, samples); err != nil {
			return
		}
		if !bytes.Equal(samples, silence) {
			c.Heard.Add(1)
		}
	}
}
