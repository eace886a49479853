//go:build linux

package main

import (
	"encoding/binary"
	"io"
	"math"
	"os/exec"
	"time"
)

// A listener records the left channel of what the default card plays.
type listener struct {
	parec   *exec.Cmd
	done    chan struct{}
	samples []float32
	arrived []time.Time // for each piece of them
}

const piece = rate / 1000

func listen() (*listener, error) {
	l := &listener{done: make(chan struct{})}
	l.parec = exec.Command("parec", "-d", "@DEFAULT_MONITOR@",
		"--format=float32le", "--rate=48000", "--channels=2", "--latency-msec=5")
	out, err := l.parec.StdoutPipe()
	if err != nil {
		return nil, err
	}
	go l.read(out)
	return l, l.parec.Start()
}

func (l *listener) read(out io.Reader) {
	defer close(l.done)
	const frameSize = 8
	buffer := make([]byte, piece*frameSize)
	for {
		if _, err := io.ReadFull(out, buffer); err != nil {
			return
		}
		l.arrived = append(l.arrived, time.Now())
		for at := 0; at < len(buffer); at += frameSize {
			l.samples = append(l.samples, math.Float32frombits(binary.LittleEndian.Uint32(buffer[at:])))
		}
	}
}

func (l *listener) stop() {
	_ = l.parec.Process.Kill() // it may have ended
	<-l.done
	_ = l.parec.Wait() // which says that it was killed
}
