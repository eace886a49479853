package audio_test

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/loop"
)

// A rhythmGame's ticks depend on all that they can ask of its sounds.
type rhythmGame struct {
	song, shot  *audio.Sound
	stall       func(tick int)
	music, last audio.Voice
	seen        []float64
}

func newRhythmGame(t *testing.T) *rhythmGame {
	return &rhythmGame{song: streamOf(t, rate, rising(30)), shot: level(0.5, 0.3), stall: func(int) {}}
}

func (g *rhythmGame) game(config engine.Config) engine.Game {
	game := script(func(tick int, t *engine.Tick, m *audio.Mixer) {
		g.stall(tick)
		switch {
		case tick == atStart:
			g.music = m.Music.Play(g.song).SetPan(-1)
			m.Effects.SetLimit(1)
		case tick == 100:
			_ = t.Loop.SetSpeed(0.5) // which is in range
		case tick == 130:
			_ = t.Loop.SetSpeed(1)
		case !g.last.Playing():
			g.last = m.Effects.Play(g.shot).SetPan(1).FadeTo(0.6, 0.2)
		}
		g.seen = append(g.seen, g.music.Time(), g.last.Time(), float64(g.last.Volume()))
	})
	game.Frame = func(t *engine.Tick) error {
		if t.Input.Pressed(input.KeyP) {
			t.Loop.SetPaused(!t.Loop.Paused())
			audio.Of(t).Effects.Play(g.shot).SetPan(1)
		}
		return nil
	}
	game.Config = config
	return game
}

// recordRoughPlay records play with stalls, a pause of 3 s and slow motion.
func recordRoughPlay(t *testing.T) (path string, seen []float64) {
	path = filepath.Join(t.TempDir(), "play.rec")
	g := newRhythmGame(t)
	synctest.Test(t, func(t *testing.T) {
		var s studio
		g.stall = func(tick int) {
			if tick%19 == 0 && tick < 100 {
				s.stall(170 * time.Millisecond)
			}
		}
		config := engine.Config{Record: path}
		config.Loop.FrameCap = 37
		s.start(t, g.game(config)).run(2 * time.Second)
		s.run(3*time.Second, input.Press(input.KeyP), input.Release(input.KeyP))
		s.run(5*time.Second, input.Press(input.KeyP), input.Release(input.KeyP))
	})
	return path, g.seen
}

func TestAReplayFindsEverySoundWhereItWas(t *testing.T) {
	path, want := recordRoughPlay(t)
	near(t, "the music in the end", want[len(want)-3], 10, 0.2)

	again := filepath.Join(t.TempDir(), "again.rec")
	for _, replay := range []engine.Config{{Replay: path, Record: again}, {Replay: again}} {
		g := newRhythmGame(t)
		enginetest.Replay(t, g.game(replay), replay.Replay).Finish()
		if !slices.Equal(g.seen, want) {
			t.Errorf("the ticks of %s saw other times with no card", replay.Replay)
		}
	}

	g := newRhythmGame(t)
	synctest.Test(t, func(t *testing.T) {
		var s studio
		s.start(t, g.game(engine.Config{Replay: path})).run(time.Minute)
		near(t, "the music heard in the end", secondsInto(last(s.left)), g.music.Time(), 0.1)
	})
	if !slices.Equal(g.seen, want) {
		t.Error("the ticks saw other times with a card")
	}
}

// Each seed is a run with its own loop, pauses, steps and stalls. Half start under a title's pause.
func TestAnyRunReplaysExactly(t *testing.T) {
	for _, seed := range seeds(24) {
		path := filepath.Join(t.TempDir(), "run.rec")
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		recorded := newRhythmGame(t)
		synctest.Test(t, func(t *testing.T) {
			var s studio
			recorded.stall = func(tick int) {
				if tick == 0 || random.IntN(20) == 0 {
					s.stall(time.Duration(random.IntN(300)) * time.Millisecond)
				}
			}
			config := engine.Config{Record: path}
			config.Loop = loop.Config{Style: loop.Styles()[seed/2%6], FrameCap: 20 + 130*random.Float64()}
			s.start(t, recorded.game(config))
			l := s.session.Loop()
			for turn := range 12 {
				l.SetPaused((turn+seed)%2 == 0)
				if turn > 0 && l.Paused() && random.IntN(2) == 0 {
					l.Step()
				}
				s.run(time.Duration(1+random.IntN(600)) * time.Millisecond)
			}
		})

		replayed := newRhythmGame(t)
		enginetest.Replay(t, replayed.game(engine.Config{}), path).Finish()
		if !slices.Equal(replayed.seen, recorded.seen) {
			t.Errorf("seed %d: the ticks of the replay saw other times", seed)
		}
	}
}

func TestSeekingIsSilentAndPicksTheMusicUp(t *testing.T) {
	path, _ := recordRoughPlay(t)
	g := newRhythmGame(t)
	synctest.Test(t, func(t *testing.T) {
		var s studio
		g.stall = func(int) { s.stall(time.Millisecond) }
		s.start(t, g.game(engine.Config{Replay: path, Seek: 4 * time.Second}))
		if len(s.left) == 0 || firstSound(s.left) < len(s.left) || firstSound(s.right) < len(s.right) {
			t.Errorf("of %d frames during the seek, some are not silent", len(s.left))
		}
		if played := s.session.Played(); len(played) > 1 {
			t.Errorf("the seek played %v", played)
		}
		reached := g.music.Time()
		near(t, "the music after the seek", reached, 8, 0.6)

		s.run(moment)
		near(t, "where it is picked up", secondsInto(s.left[firstSound(s.left)+rate/100]), reached+0.01, 0.025)
		near(t, "its steepest step", steepest(s.left), 0, 0.001)
	})
}

func TestEvenPlayAddsNothingToARecording(t *testing.T) {
	path := filepath.Join(t.TempDir(), "even.rec")
	synctest.Test(t, func(t *testing.T) {
		game := clicker()
		game.Config.Record = path
		game.Config.Loop.FrameCap = 144
		var s studio
		s.start(t, game).run(5 * time.Second)
	})
	r, err := recording.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	for tick := 0; r.More(); tick++ {
		r.Next()
		if settings := r.Result().Settings; len(settings) > 0 {
			t.Fatalf("tick %d has %s", tick, settings)
		}
	}
}

func TestATestIsToldWhatWasPlayed(t *testing.T) {
	song, jump := level(0.5, 2), audio.NewSound("jump", rate, sine(440, rate, 0.1))
	var music audio.Voice
	play := enginetest.Start(t, script(func(tick int, in *engine.Tick, m *audio.Mixer) {
		switch {
		case tick == atStart:
			music = m.Music.SetVolume(0.5).Play(song).SetLoop(true)
		case in.Input.Pressed(input.KeySpace):
			m.Effects.Play(jump).SetPitch(1.5).SetPan(-0.5)
		}
		if in.Time < 2 {
			near(t, "the music's time", music.Time(), in.Time, 1e-9)
		}
	}))
	play.Run(10)
	play.Tap(input.KeySpace)
	play.Run(200)

	want := []engine.PlayedSound{
		{Name: "level", Volume: 0.5, Pitch: 1, Loop: true},
		{Name: "jump", Tick: 10, Volume: 1, Pan: -0.5, Pitch: 1.5},
	}
	if got := play.Played(); !slices.Equal(got, want) {
		t.Errorf("it played %v, want %v", got, want)
	}
	if times := play.TimesPlayed("jump"); times != 1 {
		t.Errorf("it played the jump %d times", times)
	}
	near(t, "the music's time in its second round", music.Time(), 1.5, 1e-6)
}
