package audio_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/rigs/wav"
)

// clicker clicks on every seventh tick after the first second.
func clicker() engine.Game {
	click := level(0.5, 0.001)
	return script(func(tick int, _ *engine.Tick, m *audio.Mixer) {
		if tick >= 60 && tick%7 == 0 {
			m.Effects.Play(click)
		}
	})
}

// unevenness returns by how many frames each interval between clicks is off.
func unevenness(samples []float32, drift float64) (off []float64) {
	clicks := onsets(samples, 0.25)
	for i := 1; i < len(clicks); i++ {
		off = append(off, math.Abs(clicks[i]-clicks[i-1]-7*tickFrames*(1+drift)))
	}
	return off
}

func TestRapidFireIsEvenWhateverTheFrameRateOrBuffer(t *testing.T) {
	for _, fps := range cases(23.0, 60, 144) {
		for _, gulp := range []time.Duration{3 * time.Millisecond, 10 * time.Millisecond, time.Second / 20} {
			t.Run(fmt.Sprint(fps, " fps, gulps of ", gulp), func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					game := clicker()
					game.Config.Loop.FrameCap = fps
					s := studio{card: card{gulp: gulp}}
					s.start(t, game).run(30 * time.Second)

					off := unevenness(s.left, 0)
					if len(off) < 160 {
						t.Fatalf("only %d intervals were heard", len(off))
					}
					near(t, "the worst interval's error in frames", slices.Max(off), 0, rate/4000)
					near(t, "that once the delay has settled", slices.Max(off[len(off)-30:]), 0, 1)
				})
			})
		}
	}
}

func TestTheDelayStaysShortOnACardWhoseClockDrifts(t *testing.T) {
	for _, drift := range cases(-0.001, 0.001) {
		synctest.Test(t, func(t *testing.T) {
			game := clicker()
			s := studio{card: card{drift: drift}}
			s.Late = simulate.Between(0, time.Millisecond, 1)
			s.start(t, game).run(90 * time.Second)

			near(t, "the worst interval's error in frames", slices.Max(unevenness(s.left, drift)), 0, rate/2000)
			clicks := onsets(s.left, 0.25)
			due := float64(63+7*(len(clicks)-1)+1) / 60
			near(t, "the last click's delay", clicks[len(clicks)-1]/rate/(1+drift)-due, 0.03, 0.02)
		})
	}
}

func TestTheDelayFollowsTheFrameRateUpAndDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s studio
		s.start(t, clicker()).run(2 * time.Second)
		for _, fps := range []float64{12, 144} {
			if err := s.session.Loop().SetFrameCap(fps); err != nil {
				t.Fatal(err)
			}
			s.run(5 * time.Second)
			from := len(s.left)
			s.run(3 * time.Second)
			near(t, fmt.Sprint("the worst error at ", fps), slices.Max(unevenness(s.left[from:], 0)), 0, rate/4000)
		}
		from := len(s.left)
		s.mixer.Effects.Play(level(0.4, 1))
		s.run(time.Second)
		near(t, "the delay in the end", onsets(s.left[from:], 0.3)[0]/rate, 0.02, 0.02)
	})
}

func streamOf(t *testing.T, rate int, channels ...[]float32) *audio.Sound {
	t.Helper()
	sound, err := audio.Stream(fstest.MapFS{"song.wav": {Data: wav.Float(rate, channels...)}}, "song.wav")
	if err != nil {
		t.Fatal(err)
	}
	return sound
}

func TestStallsLeaveNoGapInALoopedStream(t *testing.T) {
	song := streamOf(t, 44100, sine(441, 44100, 2))
	synctest.Test(t, func(t *testing.T) {
		var s studio
		s.start(t, script(func(tick int, _ *engine.Tick, m *audio.Mixer) {
			switch {
			case tick == atStart:
				m.Music.Play(song).SetLoop(true)
			case tick == 400:
				s.stall(3 * time.Second)
			case tick%50 == 49 || tick > 200 && tick < 230:
				s.stall(200 * time.Millisecond)
			}
		})).run(25 * time.Second)
		heard := s.left[firstSound(s.left)+rate/100:]
		near(t, "the roughness", roughness(heard, 441), 0, 0.001)
		near(t, "the peak at the end", slices.Max(heard[len(heard)-rate/100:]), 0.5, 0.01)
	})
}

// The music is heard on the left, and a click on the right marks each time that the game asks where it is.
func TestTimeTellsWhereTheMusicIsHeard(t *testing.T) {
	song, click := streamOf(t, rate, rising(20)), level(0.5, 0.001)
	synctest.Test(t, func(t *testing.T) {
		var s studio
		var music audio.Voice
		var told []float64
		game := script(func(tick int, _ *engine.Tick, m *audio.Mixer) {
			switch {
			case tick == 10:
				music = m.Music.Play(song).SetPan(-1)
				s.stall(700 * time.Millisecond) // as when a level loads
			case tick == 100:
				s.stall(400 * time.Millisecond)
			case tick == 160:
				music.SetPitch(1.5)
			case tick == 220:
				music.SetTime(2)
			case tick%30 == 29:
				m.Effects.Play(click).SetPan(1)
				told = append(told, music.Time())
			}
		})
		game.Config.Loop.FrameCap = 47
		s.start(t, game).run(7 * time.Second)

		near(t, "the music a tenth of a second in", secondsInto(s.left[firstSound(s.left)+rate/10]), 0.1, 0.001)
		clicks := onsets(s.right, 0.25)
		if len(clicks) < 10 {
			t.Fatalf("%d clicks were heard", len(clicks))
		}
		for i, at := range clicks {
			near(t, fmt.Sprint("the music at click ", i), secondsInto(s.left[int(at)+1]), told[i], 0.0005)
		}
	})
}

func TestPauseAndSpeedApplyToTheGroupsThatAsk(t *testing.T) {
	sound := audio.NewSound("rising", rate, rising(10))
	synctest.Test(t, func(t *testing.T) {
		var s studio
		var effect, music audio.Voice
		s.start(t, script(func(tick int, _ *engine.Tick, m *audio.Mixer) {
			if tick == atStart {
				effect = m.Effects.Play(sound).SetPan(-1)
				music = m.Music.Play(sound).SetPan(1)
			}
		})).run(time.Second)
		check := func(when string, wantEffect, wantMusic float64) {
			t.Helper()
			near(t, "the effect "+when, effect.Time(), wantEffect, 0.06)
			near(t, "the music "+when, music.Time(), wantMusic, 0.06)
			near(t, "the music heard "+when, secondsInto(last(s.right)), wantMusic, 0.09)
		}

		s.session.Loop().SetPaused(true)
		s.run(2 * time.Second)
		check("in the pause", 1, 3)
		near(t, "the effect heard in the pause", last(s.left), 0, 0)

		s.session.Loop().SetPaused(false)
		if err := s.session.Loop().SetSpeed(0.25); err != nil {
			t.Fatal(err)
		}
		s.run(2 * time.Second)
		check("in slow motion", 1.5, 5)
		near(t, "the effect heard in slow motion", secondsInto(last(s.left)), effect.Time(), 0.02)

		s.mixer.Music.SetSlows(true)
		s.mixer.Effects.SetSlows(false)
		s.run(2 * time.Second)
		check("the other way round", 3.5, 5.5)

		music.SetPaused(true)
		s.run(time.Second)
		near(t, "paused music", last(s.right), 0, 0)
		music.SetPaused(false)
		s.run(time.Second)
		check("after its own pause", 5.5, 5.75)
	})
}

func TestAMenuIsHeardWhileTheGameIsPaused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s studio
		s.start(t, engine.Game{Frame: func(t *engine.Tick) error {
			if !t.Loop.Paused() {
				t.Loop.SetPaused(true)
				audio.Of(t).Effects.Play(level(0.5, 0.1))
			}
			return nil
		}}).run(time.Second / 2)
		near(t, "the frames heard", float64(loudFrames(s.left)), rate/10, 10)
	})
}

// loudFrames counts those that are above a quarter of full scale.
func loudFrames(samples []float32) (count int) {
	for _, sample := range samples {
		if sample > 0.25 {
			count++
		}
	}
	return count
}

func TestACardThatStandsStillGetsNoBacklog(t *testing.T) {
	song := streamOf(t, rate, rising(20))
	synctest.Test(t, func(t *testing.T) {
		var s studio
		var music audio.Voice
		s.start(t, script(func(tick int, _ *engine.Tick, m *audio.Mixer) {
			if tick == atStart {
				music = m.Music.Play(song)
			}
		})).run(time.Second)
		s.stuck = true
		s.run(10 * time.Second)
		s.stuck = false
		s.run(5 * time.Second)
		near(t, "the music heard", secondsInto(last(s.left)), music.Time(), 0.06)
	})
}

func TestALostCardCostsOneLine(t *testing.T) {
	song := streamOf(t, rate, rising(5))
	text := printed(t, func() {
		synctest.Test(t, func(t *testing.T) {
			var s studio
			s.start(t, engine.Game{})
			music := s.mixer.Music.Play(song)
			s.run(time.Second)
			s.err = errors.New("unplugged")
			s.run(2 * time.Second)
			near(t, "the music's time", music.Time(), 3, 0.05)
		})
	})
	if strings.Count(text, "\n") != 1 || !strings.Contains(text, "the sound card has gone away") {
		t.Errorf("it printed %q", text)
	}
}

// ownLoop is [studio.start] for a program with no engine.
func (s *studio) ownLoop(t *testing.T) (*loop.Loop, *audio.Standalone) {
	s.plugIn(t)
	l, err := loop.New(loop.Config{Clock: s, FrameCap: 144})
	if err != nil {
		t.Fatal(err)
	}
	return l, audio.Open(l, audio.Config{})
}

func TestALoopThatIdlesPlaysItsSoundsWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s studio
		l, speakers := s.ownLoop(t)
		defer speakers.Close()
		speakers.Music.Play(level(0.5, 1)).SetPan(-1)

		ctx, stop := context.WithCancel(t.Context())
		posted := false
		idle := func() bool {
			s.stall(time.Second / 10)
			if s.Time > 3*time.Second {
				stop()
			}
			if s.Time < 2*time.Second || posted {
				return true
			}
			posted = true
			l.Post(func() { speakers.Effects.Play(level(0.5, 0.03)).SetPan(1) })
			return false
		}
		if err := l.Run(ctx, speakers.Wrap(loop.Hooks{Idle: idle})); err != nil {
			t.Fatal(err)
		}
		near(t, "the seconds of music", float64(loudFrames(s.left))/rate, 1, 0.001)
		near(t, "the seconds of the posted sound", float64(loudFrames(s.right))/rate, 0.03, 0.001)
	})
}

func TestALoopOfOnesOwnHasSound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s studio
		l, speakers := s.ownLoop(t)
		hooks := speakers.Wrap(loop.Hooks{Update: func(time.Duration) error {
			if l.Totals().Ticks%7 == 0 {
				speakers.Effects.Play(level(0.5, 0.001))
			}
			return nil
		}})
		for s.Time < 3*time.Second {
			if err := l.Frame(&hooks); err != nil {
				t.Fatal(err)
			}
		}
		speakers.Close()
		near(t, "the worst interval's error in frames", slices.Max(unevenness(s.left, 0)), 0, rate/4000)
		if !s.closed {
			t.Error("the card is still open")
		}
	})
}

func TestASteadyFrameWithSoundAllocatesNothing(t *testing.T) {
	if allocs.HasRaceDetector() {
		t.Skip("the race detector allocates")
	}
	shot, song := level(0.01, 0.5), streamOf(t, 44100, sine(441, 44100, 60))
	synctest.Test(t, func(t *testing.T) {
		s := studio{card: card{forgets: true}}
		s.start(t, script(func(tick int, t *engine.Tick, m *audio.Mixer) {
			if tick == atStart {
				m.Music.Play(song)
				_ = t.Loop.SetSpeed(0.9) // which is in range
			}
			for i := range 3 { // more than the limit lets play
				m.Effects.Play(shot).SetPitch(0.8 + t.Rand.Float32()/2).SetPosition(t.View.Mul(float32(i)))
			}
		})).run(2 * time.Second)
		if count := allocs.Of(func() { s.run(time.Second) }); count != 0 {
			t.Errorf("a second of frames allocates %d times", count)
		}
	})
}
