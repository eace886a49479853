// Package simulate is a machine and a display in simulated time, to run the real loop against.
package simulate

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/takt-engine/takt/loop"
)

// A Clock is a loop.Clock that moves only when it is waited on or told to.
type Clock struct {
	Time time.Duration
	Late func() time.Duration // by how much each sleep overruns; nil for not at all
	Spun time.Duration        // the length of the last spin
}

// Now returns Time.
func (c *Clock) Now() time.Duration { return c.Time }

// Sleep moves to until, and then by Late.
func (c *Clock) Sleep(until time.Duration) {
	c.Time = max(c.Time, until)
	if c.Late != nil {
		c.Time += c.Late()
	}
}

// Spin moves to until.
func (c *Clock) Spin(until time.Duration) {
	c.Spun = max(until-c.Time, 0)
	c.Time += c.Spun
}

// Steady returns a cost that is always d.
func Steady(d time.Duration) func() time.Duration { return func() time.Duration { return d } }

// Between returns a seeded, uniformly random cost.
func Between(least, most time.Duration, seed uint64) func() time.Duration {
	random := rand.New(rand.NewPCG(seed, 0))
	return func() time.Duration { return least + time.Duration(random.Int64N(int64(most-least)+1)) }
}

// A Screen shows frames as a real display and its driver would.
type Screen struct {
	Rate       float64 // the true refresh rate; zero if vsync is ignored
	Variable   bool    // Rate is only the highest of a variable range
	Queue      int     // frames that the driver accepts without blocking
	BlockLater bool    // the wait lands in the next frame's first GL call
	Intervals  bool    // a swap interval above one is honoured
	Noise      func() time.Duration

	pending []time.Duration // when the queued frames will be shown
	last    time.Duration
	freeAt  time.Duration
}

// present queues a frame, and returns when it will be shown.
func (s *Screen) present(now time.Duration, refreshes int) time.Duration {
	if s.Rate == 0 {
		s.last, s.freeAt, s.pending = now, now, nil
		return now
	}
	period := float64(time.Second) / s.Rate
	if !s.Intervals {
		refreshes = 1
	}
	if s.Variable {
		s.last = max(now, s.last+time.Duration(period))
	} else {
		earliest := max(float64(now), float64(s.last)+period*(float64(refreshes)-0.5))
		s.last = time.Duration(math.Ceil(earliest/period) * period)
	}
	s.pending = append(s.pending, s.last)
	for len(s.pending) > s.Queue {
		s.freeAt, s.pending = s.pending[0], s.pending[1:]
	}
	return s.last
}

func (s *Screen) block(clock *Clock) {
	if s.freeAt > clock.Time {
		clock.Time = s.freeAt
		if s.Noise != nil {
			clock.Time += s.Noise()
		}
	}
}

// A Shown is one frame as the player saw it.
type Shown struct {
	At        time.Duration // when it appeared
	Game      time.Duration // the game time that it pictures
	Ticks     int
	Blend     float32
	Refreshes int
}

// A Machine runs a loop with a game whose whole state is the time it has been given.
type Machine struct {
	Clock
	Screen
	Display  loop.Display
	Work     func() time.Duration // the cost of drawing a frame
	TickCost time.Duration
	Loop     *loop.Loop
	Hooks    loop.Hooks
	Last     Shown

	previous, current time.Duration
	next              Shown
}

// New returns a machine that draws in 1 ms, with vsync off. It panics if config is invalid.
func New(config loop.Config) *Machine {
	m := &Machine{Work: Steady(time.Millisecond)}
	m.Time = time.Second / 7 // off the display's grid
	config.Clock = &m.Clock
	var err error
	if m.Loop, err = loop.New(config); err != nil {
		panic(err)
	}
	m.Hooks = loop.Hooks{Display: func() loop.Display { return m.Display }, Update: m.update, Render: m.render, Present: m.swap}
	return m
}

// Connect turns vsync on, with a display that reports its rate rounded, as real ones do.
func (m *Machine) Connect(rate float64) *Machine {
	m.Rate, m.Display = rate, loop.Display{VSync: true, Rate: math.Round(rate)}
	return m
}

func (m *Machine) update(dt time.Duration) error {
	m.previous, m.current = m.current, m.current+dt
	m.Time += m.TickCost
	m.next.Ticks++
	return nil
}

func (m *Machine) render(blend float32) error {
	m.block(&m.Clock)
	m.Time += m.Work()
	m.next.Blend, m.next.Game = blend, m.previous+time.Duration(float64(m.current-m.previous)*float64(blend))
	return nil
}

func (m *Machine) swap(refreshes int) {
	m.next.At, m.next.Refreshes = m.present(m.Time, refreshes), refreshes
	m.Last, m.next = m.next, Shown{}
	if !m.BlockLater {
		m.block(&m.Clock)
	}
}

// Frame runs one frame. It panics if a hook that the caller put in fails.
func (m *Machine) Frame() {
	if err := m.Loop.Frame(&m.Hooks); err != nil {
		panic(err)
	}
}

// Run runs frames for d, and returns those that were shown.
func (m *Machine) Run(d time.Duration) []Shown {
	var frames []Shown
	for end := m.Time + d; m.Time < end; {
		before := m.Last
		if m.Frame(); m.Last != before {
			frames = append(frames, m.Last)
		}
	}
	return frames
}

// Judder returns, for each frame after the first, how far its step in game time was from the time
// that passed on the display.
func Judder(frames []Shown) []time.Duration {
	var errors []time.Duration
	for i := 1; i < len(frames); i++ {
		errors = append(errors, (frames[i].Game - frames[i-1].Game - (frames[i].At - frames[i-1].At)).Abs())
	}
	return errors
}

// Rate returns the mean frames a second.
func Rate(frames []Shown) float64 {
	return float64(len(frames)-1) / (frames[len(frames)-1].At - frames[0].At).Seconds()
}
