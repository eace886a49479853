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

// A Shown is one frame as the player saw it.
type Shown struct {
	Polled time.Duration // when it read its input
	At     time.Duration // when it appeared
	Game   time.Duration // the game time that it pictures
	Ticks  int
	Blend  float32
}

// A Machine runs a loop with a game whose whole state is the time it has been given.
type Machine struct {
	Clock
	Screen
	Display  loop.Display
	Work     func() time.Duration // the cost of drawing a frame
	GPU      func() time.Duration // what the GPU needs once the CPU is done; nil for nothing
	TickCost time.Duration
	Loop     *loop.Loop
	Hooks    loop.Hooks
	Last     Shown

	previous, current time.Duration
	next              Shown
	drawn             time.Duration // when the GPU will be done
	swaps             int
	reports           []report
}

// New returns a machine that draws in 1 ms, with vsync off. It panics if config is invalid.
func New(config loop.Config) *Machine {
	m := &Machine{Work: Steady(time.Millisecond)}
	m.Time = time.Second / 7 // off the display's grid
	config.Clock = &m.Clock
	l, err := loop.New(config)
	if err != nil {
		panic(err)
	}

	m.Loop = l
	m.Hooks = loop.Hooks{
		Display: func() loop.Display { return m.Display },
		Input:   m.poll,
		Update:  m.update,
		Render:  m.render,
		Finish:  m.finish,
		Present: m.swap,
	}
	return m
}

// Connect turns vsync on, with a display that reports its rate rounded, as real ones do.
func (m *Machine) Connect(rate float64) *Machine {
	m.Rate = rate
	m.Display = loop.Display{VSync: true, Rate: math.Round(rate)}
	return m
}

// Composite puts the window under a compositor that takes frames that long before each refresh, lets
// the next swap go when it does, and reports when they were shown.
func (m *Machine) Composite(deadline time.Duration) *Machine {
	m.Deadline = deadline
	m.Queue = 1
	m.freesEarly = true
	m.Hooks.Shown = m.shown
	return m
}

// A report is when the frame of that number is shown.
type report struct {
	swap int
	at   time.Duration
}

func (m *Machine) shown() (loop.Presentation, bool) {
	if len(m.reports) == 0 || m.reports[0].at > m.Time {
		return loop.Presentation{}, false
	}
	oldest := m.reports[0]
	m.reports = m.reports[1:]
	return loop.Presentation{SwapsAgo: m.swaps - oldest.swap, Age: m.Time - oldest.at}, true
}

func (m *Machine) poll() error {
	m.next.Polled = m.Time
	return nil
}

func (m *Machine) update(dt time.Duration) error {
	m.previous = m.current
	m.current += dt
	m.Time += m.TickCost
	m.next.Ticks++
	return nil
}

func (m *Machine) render(blend float32) error {
	m.block(&m.Clock)
	m.Time += m.Work()
	if m.GPU != nil {
		m.drawn = max(m.drawn, m.Time) + m.GPU()
	}
	lastTick := m.current - m.previous
	m.next.Blend = blend
	m.next.Game = m.previous + time.Duration(float64(lastTick)*float64(blend))
	return nil
}

func (m *Machine) finish(timeout time.Duration) {
	m.Time = max(m.Time, min(m.drawn, m.Time+timeout))
}

func (m *Machine) swap(refreshes int) {
	if !m.Display.VSync {
		refreshes = 0
	}
	m.next.At = m.present(m.Time, m.drawn, refreshes)
	m.swaps++
	if m.Hooks.Shown != nil {
		m.reports = append(m.reports, report{swap: m.swaps, at: m.next.At})
	}
	m.Last = m.next
	m.next = Shown{}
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
		m.Frame()
		if m.Last != before {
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
		step := frames[i].Game - frames[i-1].Game
		passed := frames[i].At - frames[i-1].At
		errors = append(errors, (step - passed).Abs())
	}
	return errors
}

// Ages returns, for each frame, the time from reading its input to showing it.
func Ages(frames []Shown) []time.Duration {
	var ages []time.Duration
	for _, f := range frames {
		ages = append(ages, f.At-f.Polled)
	}
	return ages
}

// Speed returns the game time that passed in a unit of time on the display.
func Speed(frames []Shown) float64 {
	first, last := frames[0], frames[len(frames)-1]
	return float64(last.Game-first.Game) / float64(last.At-first.At)
}

// Rate returns the mean frames a second.
func Rate(frames []Shown) float64 {
	first, last := frames[0], frames[len(frames)-1]
	return float64(len(frames)-1) / (last.At - first.At).Seconds()
}
