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

// isProfile tells Go's profiles from other gzip files by their first field, which is the time at which they began.
func isProfile(head []byte) bool {
	const timeField = 9 << 3 // its tag in profile.proto
	unpacked, err := gzip.NewReader(bytes.NewReader(head))
	if err != nil {
		return false
	}
	var tag [1]byte
	_, err = io.ReadFull(unpacked, tag[:])
	return err == nil && tag[0] == timeField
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
