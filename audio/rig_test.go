package audio_test

import (
	"cmp"
	"io"
	"math"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/audio/internal/mix"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop/simulate"
	_ "github.com/takt-engine/takt/rigs/seeded"
)

const (
	rate       = mix.Rate
	tickFrames = rate / 60
)

// cases returns all of a table, or under -short every fifth case from the first: the race detector is slow here.
func cases[Case any](all ...Case) (chosen []Case) {
	for i, c := range all {
		if i%5 == 0 || !testing.Short() {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

// seeds returns the cases from 0 to count-1.
func seeds(count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = i
	}
	return cases(all...)
}

// A card takes a mixer's samples in gulps, as the simulated clock passes, and keeps them.
type card struct {
	gulp  time.Duration // 10 ms unless set
	drift float64       // by which its clock is fast
	stuck bool
	err   error

	mixer       *mix.Mixer
	closed      bool
	next        time.Duration // when it takes its next gulp
	owed        float64       // frames
	forgets     bool          // what it has played
	left, right []float32
}

func (c *card) Mixer() *mix.Mixer { return c.mixer }
func (c *card) Err() error        { return c.err }
func (c *card) Close()            { c.closed = true }

func (c *card) plugIn(t *testing.T) {
	c.gulp = cmp.Or(c.gulp, 10*time.Millisecond)
	audio.UseSpeaker(t, func(time.Duration) (audio.Speaker, error) {
		c.mixer = mix.New()
		return c, nil
	})
}

func (c *card) playUntil(now time.Duration) {
	for ; c.next <= now; c.next += c.gulp {
		synctest.Wait() // for the card to be opened, and for the decoders of streams
		if c.mixer == nil || c.stuck || c.closed {
			continue
		}
		for c.owed += c.gulp.Seconds() * rate * (1 + c.drift); c.owed > 0; c.owed -= mix.Block {
			block := c.mixer.Next()
			if !c.forgets {
				c.left = append(c.left, block[0][:]...)
				c.right = append(c.right, block[1][:]...)
			}
		}
	}
}

// A studio runs a game in simulated time, with a card. It needs a bubble of package synctest.
type studio struct {
	simulate.Clock
	card

	t       *testing.T
	session *engine.Session
	mixer   *audio.Mixer
}

func (s *studio) Sleep(until time.Duration) {
	s.Clock.Sleep(until)
	s.playUntil(s.Time)
}

func (s *studio) Spin(until time.Duration) {
	s.Clock.Spin(until)
	s.playUntil(s.Time)
}

// stall has the game's thread do nothing for a time.
func (s *studio) stall(d time.Duration) { s.Spin(s.Time + d) }

// start runs the game's Start, at 60 frames a second unless its Config says otherwise.
func (s *studio) start(t *testing.T, game engine.Game) *studio {
	t.Helper()
	s.t = t
	s.plugIn(t)
	if game.Config.Loop.FrameCap == 0 {
		game.Config.Loop.FrameCap = 60
	}
	game.Config.Loop.Clock = s

	start := game.Start
	game.Start = func(tick *engine.Tick) error {
		s.mixer = audio.Of(tick)
		audio.GiveCard(private.Of(tick).Sound(tick).Mixer(), 2*s.gulp)
		if start == nil {
			return nil
		}
		return start(tick)
	}
	var err error
	s.session, err = engine.NewSession(game)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.close)
	return s
}

func (s *studio) close() {
	s.t.Helper()
	if err := s.session.Close(); err != nil {
		s.t.Error(err)
	}
}

func (s *studio) run(d time.Duration, events ...input.Event) {
	s.t.Helper()
	for end := s.Time + d; s.Time < end && !s.session.Replayed(); events = nil {
		if err := s.session.Frame(events...); err != nil {
			s.t.Fatal(err)
		}
	}
}

// listen returns what a card plays of a game in which Start and then each tick call a function: the first with -1.
func listen(t *testing.T, d time.Duration, act func(tick int, t *engine.Tick, m *audio.Mixer)) (left, right []float32) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var s studio
		s.start(t, script(act)).run(d)
		left, right = s.left, s.right
	})
	return left, right
}

const atStart = -1

func script(act func(tick int, t *engine.Tick, m *audio.Mixer)) engine.Game {
	return engine.Game{
		Start: func(t *engine.Tick) error {
			act(atStart, t, audio.Of(t))
			return nil
		},
		Update: func(t *engine.Tick) error {
			act(t.Count, t, audio.Of(t))
			return nil
		},
	}
}

// playOnce returns the left and right of one voice, from its first sample that is not zero.
func playOnce(t *testing.T, d time.Duration, play func(*audio.Mixer)) (left, right []float32) {
	t.Helper()
	left, right = listen(t, d, func(tick int, _ *engine.Tick, m *audio.Mixer) {
		if tick == atStart {
			play(m)
		}
	})
	first := min(firstSound(left), firstSound(right))
	return left[first:], right[first:]
}

func firstSound(samples []float32) int {
	if at := slices.IndexFunc(samples, func(sample float32) bool { return sample != 0 }); at >= 0 {
		return at
	}
	return len(samples)
}

func sine(hz float64, rate int, seconds float64) []float32 {
	samples := make([]float32, int(seconds*float64(rate)))
	for i := range samples {
		samples[i] = float32(0.5 * math.Sin(2*math.Pi*hz*float64(i)/float64(rate)))
	}
	return samples
}

// level returns a sound that stays at one value, so that what is heard is its gain.
func level(value float32, seconds float64) *audio.Sound {
	return audio.NewSound("level", rate, slices.Repeat([]float32{value}, int(seconds*rate)))
}

// rising returns samples that tell how far into them they are: a hundredth for each second.
func rising(seconds int) []float32 {
	samples := make([]float32, seconds*rate)
	for i := range samples {
		samples[i] = float32(i) / rate / 100
	}
	return samples
}

func secondsInto(sample float32) float64 { return float64(sample) * 100 }

// onsets returns where the samples rise through a value, to a fraction of a frame.
func onsets(samples []float32, through float32) (frames []float64) {
	for i := 1; i < len(samples); i++ {
		before, after := samples[i-1], samples[i]
		if before < through && after >= through {
			frames = append(frames, float64(i-1)+float64((through-before)/(after-before)))
		}
	}
	return frames
}

// fit returns the amplitude of a tone in the samples, and the most by which any of them differs from that tone.
func fit(samples []float32, hz float64) (amplitude, worst float64) {
	var sine, cosine float64
	angle := func(i int) float64 { return 2 * math.Pi * hz * float64(i) / rate }
	for i, sample := range samples {
		sine += 2 * float64(sample) * math.Sin(angle(i)) / float64(len(samples))
		cosine += 2 * float64(sample) * math.Cos(angle(i)) / float64(len(samples))
	}
	for i, sample := range samples {
		worst = max(worst, math.Abs(float64(sample)-sine*math.Sin(angle(i))-cosine*math.Cos(angle(i))))
	}
	return math.Hypot(sine, cosine), worst
}

// roughness returns the most by which a sample is not what the two before it foretell in a steady tone.
// Unlike fit, it lets the pace change.
func roughness(samples []float32, hz float64) (worst float64) {
	factor := 2 * math.Cos(2*math.Pi*hz/rate)
	for i := 2; i < len(samples); i++ {
		worst = max(worst, math.Abs(float64(samples[i])-factor*float64(samples[i-1])+float64(samples[i-2])))
	}
	return worst
}

// steepest returns the largest step from one sample to the next.
func steepest(samples []float32) (step float32) {
	for i := 1; i < len(samples); i++ {
		step = max(step, samples[i]-samples[i-1], samples[i-1]-samples[i])
	}
	return step
}

func last(samples []float32) float32 { return samples[len(samples)-1] }

func near[Number float32 | float64](t *testing.T, what string, got, want, within Number) {
	t.Helper()
	if !(math.Abs(float64(got-want)) <= float64(within)) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, within)
	}
}

// printed returns what f writes to standard error.
func printed(t *testing.T, f func()) string {
	t.Helper()
	file, err := os.CreateTemp(t.TempDir(), "")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(real *os.File) { os.Stderr = real }(os.Stderr)
	os.Stderr = file
	f()
	text, err := io.ReadAll(io.NewSectionReader(file, 0, math.MaxInt32))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
