package engine

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"runtime/pprof"

	"github.com/takt-engine/takt/internal/files"
)

var profileKind = files.Kind{Name: "a CPU profile", Is: isProfile}

// isProfile tells Go's CPU profiles from other gzip files by how they start: with the time, and then the type of
// their samples. The numbers are those of profile.proto.
func isProfile(head []byte) bool {
	const timeTag, sampleTypeTag = 9 << 3, 1<<3 | 2
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	var start [12]byte // the time takes nine bytes, until the year 2262
	_, err = io.ReadFull(unpacked, start[:])
	return err == nil && start[0] == timeTag && start[10] == sampleTypeTag
}

// A profile is the CPU profile of a run. Go keeps it in memory until it is stopped.
type profile struct {
	path string // empty if none is being taken
	data bytes.Buffer
}

func (p *profile) start(path string) error {
	if path == "" {
		return nil
	}
	if err := pprof.StartCPUProfile(&p.data); err != nil {
		return fmt.Errorf("cannot take the profile %s: %w", path, err)
	}
	p.path = path
	return nil
}

func (p *profile) save() error {
	if p.path == "" {
		return nil
	}
	pprof.StopCPUProfile()
	return profileKind.Write(p.path, func(w io.Writer) error {
		_, err := p.data.WriteTo(w)
		return err
	})
}
