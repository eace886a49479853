// Package mix turns commands, each meant for one frame of a timeline, into the samples for a sound card.
//
// The game's goroutine sends the commands, a little ahead. The card's goroutine asks for the samples, and never
// waits for the game: that is why a stalled game leaves no gap in the music.
package mix

import (
	"cmp"
	"slices"
	"sync"
)

const (
	// Rate is the frames a second of the timeline, and of the card.
	Rate = 48_000
	// Block is how many frames are made at a time.
	Block = 128
	// MaxStep is the most frames of its source that a voice may pass in one of the timeline.
	MaxStep = 32
)

// A Source is the samples of a sound.
type Source struct {
	Left, Right []float32 // Right is nil if it is mono. A stream has only its first HeadFrames here.
	Frames      int64

	// Open is nil unless it is a stream. Failed is told why a stream has fallen silent.
	Open   func(frame int64) (Reader, error)
	Failed func(error)
}

// A Reader decodes a stream.
type Reader interface {
	Read(left, right []float32) error
	Close() error
}

// An Action is what a command does.
type Action int

// The actions. A voice that reaches its end needs no Stop.
const (
	Start Action = iota
	Change
	Stop
)

// A Command starts, changes or stops a voice.
type Command struct {
	At     int64 // the frame of the timeline; if that has passed, the next one
	Action Action
	Voice  uint64 // each Start takes a higher number than the last
	Settings

	Source   *Source // to start
	Position float64 // the frame of the source to start at

	feed *feed
}

// Settings are how a voice plays.
type Settings struct {
	Step        float64 // frames of the source in each of the timeline
	Loop        bool
	Left, Right float32 // gains
	Volume      Ramp    // a gain of both sides
}

// Progress is how far a mixer has come.
type Progress struct {
	Mixed  int64 // frames of the timeline
	Played int64 // frames for the card
}

// A Mixer mixes voices. [Mixer.Next] belongs to one goroutine, and the other methods to another.
type Mixer struct {
	shared struct {
		sync.Mutex
		commands []Command
		pace     float64
		progress Progress
	}
	feeders sync.WaitGroup
	closed  chan struct{}

	commands []Command // the earliest first
	voices   []voice   // by number
	now      int64     // the next frame of the timeline
	scratch  scratch
	pacer    pacer
	limiter  limiter
}

// New returns a silent mixer.
func New() *Mixer {
	m := &Mixer{closed: make(chan struct{}), pacer: newPacer(), limiter: limiter{gain: 1}}
	m.shared.pace = 1
	kernels() // or the first voice would wait for them
	return m
}

// Send queues commands. None may be meant for an earlier frame than the one before it.
func (m *Mixer) Send(commands []Command) {
	for i := range commands {
		c := &commands[i]
		if c.Action == Start && c.Source.Open != nil {
			f := newFeed(c.Source, int64(c.Position))
			m.feeders.Go(func() { f.run(m.closed) })
			c.feed = f
		}
	}
	m.shared.Lock()
	defer m.shared.Unlock()
	m.shared.commands = append(m.shared.commands, commands...)
}

// SetPace has the timeline run faster or slower than the card, by a ratio within 1 % of one.
func (m *Mixer) SetPace(pace float64) {
	m.shared.Lock()
	defer m.shared.Unlock()
	m.shared.pace = pace
}

// Progress returns how far it has come.
func (m *Mixer) Progress() Progress {
	m.shared.Lock()
	defer m.shared.Unlock()
	return m.shared.progress
}

// Close ends the decoding of streams, and closes their files.
func (m *Mixer) Close() {
	close(m.closed)
	m.feeders.Wait()
}

// Next returns the next block for the card. It is valid until the next call.
func (m *Mixer) Next() *Stereo {
	m.shared.Lock()
	m.commands = append(m.commands, m.shared.commands...)
	clear(m.shared.commands)
	m.shared.commands = m.shared.commands[:0]
	left, right := m.pacer.room(m.shared.pace)
	m.shared.progress.Mixed += int64(len(left))
	m.shared.progress.Played += Block
	m.shared.Unlock()

	m.mix(left, right)
	return m.limiter.limit(m.pacer.take())
}

// mix fills the next stretch of the timeline, in pieces that end where a command is due.
func (m *Mixer) mix(left, right []float32) {
	clear(left)
	clear(right)
	obeyed := 0
	for len(left) > 0 {
		for obeyed < len(m.commands) && m.commands[obeyed].At <= m.now {
			m.obey(&m.commands[obeyed])
			obeyed++
		}
		n := int64(min(len(left), Block))
		if obeyed < len(m.commands) {
			n = min(n, m.commands[obeyed].At-m.now)
		}
		for i := range m.voices {
			m.voices[i].addTo(left[:n], right[:n], m.quality(), &m.scratch)
		}
		left, right = left[n:], right[n:]
		m.now += n
	}
	m.commands = slices.Delete(m.commands, 0, obeyed)
	m.dropEnded()
}

func (m *Mixer) quality() quality {
	const crowd = 32
	if len(m.voices) > crowd {
		return rough
	}
	return quick
}

func (m *Mixer) obey(c *Command) {
	if c.Action == Start {
		m.voices = append(m.voices, startVoice(c))
		return
	}
	at, found := slices.BinarySearchFunc(m.voices, c.Voice, func(v voice, number uint64) int {
		return cmp.Compare(v.number, number)
	})
	switch {
	case !found: // it has reached its end
	case c.Action == Change:
		m.voices[at].change(c.Settings)
	default:
		m.voices[at].stop()
	}
}

func (m *Mixer) dropEnded() {
	kept := 0
	for i := range m.voices {
		v := &m.voices[i]
		if v.ended() {
			v.release()
			continue
		}
		if kept != i {
			m.voices[kept] = *v
		}
		kept++
	}
	clear(m.voices[kept:])
	m.voices = m.voices[:kept]
}
