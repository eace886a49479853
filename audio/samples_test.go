package audio_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"
	"testing/synctest"
	"time"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// A moment is too short for the pace to have changed.
const moment = time.Second / 4

var nan = float32(math.NaN())

func TestASoundAtTheCardsRateComesOutAsItIs(t *testing.T) {
	wantLeft, wantRight := sine(1000, rate, 0.1)[1:], sine(3000, rate, 0.1)[1:]
	left, right := playOnce(t, moment, func(m *audio.Mixer) {
		m.Effects.Play(audio.NewSound("tones", rate, wantLeft, wantRight))
	})
	if !slices.Equal(left[:len(wantLeft)], wantLeft) || !slices.Equal(right[:len(wantRight)], wantRight) {
		t.Error("its samples have changed")
	}
	if rest := left[len(wantLeft):]; firstSound(rest) < len(rest) {
		t.Error("something is heard after its end")
	}
}

func TestAnyRateAndPitchGiveAPureTone(t *testing.T) {
	for _, from := range []int{8000, 22050, 44100, 96000} {
		for _, pitch := range []float32{0.5, 1, 1.5, 3} {
			samples := sine(400, from, 5)
			sounds := map[float64]*audio.Sound{
				0.002:  audio.NewSound("tone", from, samples[:from/10]), // which loops
				0.0002: streamOf(t, from, samples),
			}
			for noise, sound := range sounds {
				left, _ := playOnce(t, moment, func(m *audio.Mixer) {
					m.Music.Play(sound).SetLoop(true).SetPitch(pitch)
				})
				amplitude, worst := fit(left[rate/50:][:rate*3/20], 400*float64(pitch))
				what := fmt.Sprintf("%s of %d Hz at a pitch of %v: ", sound.Name(), from, pitch)
				near(t, what+"the amplitude", amplitude, 0.5, 0.005)
				near(t, what+"the noise", worst, 0, noise)
			}
		}
	}
}

func TestACrowdIsStillInTune(t *testing.T) {
	for _, pitch := range []float32{0.5, 1, 1.5, 3} {
		tone := audio.NewSound("tone", 44100, sine(400, 44100, 0.1))
		left, _ := playOnce(t, moment, func(m *audio.Mixer) {
			for range 64 {
				m.Effects.Play(tone).SetLoop(true).SetPitch(pitch).SetVolume(1.0 / 64)
			}
		})
		amplitude, worst := fit(left[rate/50:][:rate*3/20], 400*float64(pitch))
		near(t, fmt.Sprint("the amplitude at a pitch of ", pitch), amplitude, 0.5, 0.005)
		near(t, fmt.Sprint("the noise at a pitch of ", pitch), worst, 0, 0.002)
	}
}

func TestTonesThatArePitchedOutOfHearingDoNotFoldBack(t *testing.T) {
	high := audio.NewSound("high", rate, sine(20000, rate, 1))
	left, _ := playOnce(t, moment, func(m *audio.Mixer) { m.Effects.Play(high).SetPitch(2.2) })
	near(t, "what is heard of 44 kHz", slices.Max(left[100:]), 0, 0.005)
}

func TestVolumesMultiplyAndPanTurnsOneSideDown(t *testing.T) {
	left, right := playOnce(t, moment, func(m *audio.Mixer) {
		m.SetVolume(0.5)
		m.NewGroup().SetVolume(0.8).Play(level(0.5, 1)).SetVolume(2).SetPan(0.25)
	})
	near(t, "the left", left[0], 0.3, 1e-6)
	near(t, "the right", right[0], 0.4, 1e-6)
}

func TestFadesAreEvenAndEndTheVoice(t *testing.T) {
	var voice audio.Voice
	playing := map[int]bool{}
	left, _ := listen(t, 4*time.Second, func(tick int, _ *engine.Tick, m *audio.Mixer) {
		switch tick {
		case atStart:
			voice = m.Music.Play(level(1, 0.3)).SetLoop(true).SetVolume(0).FadeTo(0.8, 1)
		case 30:
			near(t, "the volume halfway", voice.Volume(), 0.4, 1e-4)
		case 90:
			voice.FadeOut(2)
		case 120:
			voice.SetVolume(1).FadeOut(5) // neither calls it back
		}
		playing[tick] = voice.Playing()
	})
	left = left[firstSound(left):]
	for seconds, want := range map[float64]float32{0.25: 0.2, 0.5: 0.4, 1.2: 0.8, 2: 0.6, 3: 0.2, 3.6: 0} {
		near(t, fmt.Sprint("the level after ", seconds, " s"), left[int(seconds*rate)], want, 0.005)
	}
	near(t, "the steepest step", steepest(left), 0, 0.001)
	if !playing[209] || playing[211] {
		t.Errorf("just before the fade's end it plays: %v, and just after: %v", playing[209], playing[211])
	}
}

func TestNoChangeClicks(t *testing.T) {
	changes := map[string]func(audio.Voice, *engine.Tick){
		"stop":   func(v audio.Voice, _ *engine.Tick) { v.Stop() },
		"volume": func(v audio.Voice, _ *engine.Tick) { v.SetVolume(0) },
		"pan":    func(v audio.Voice, _ *engine.Tick) { v.SetPan(1) },
		"pause":  func(_ audio.Voice, t *engine.Tick) { t.Loop.SetPaused(true) },
		"group":  func(_ audio.Voice, t *engine.Tick) { audio.Of(t).Effects.Stop() },
		"limit":  func(_ audio.Voice, t *engine.Tick) { audio.Of(t).Effects.SetLimit(0) },
		"skip":   func(v audio.Voice, _ *engine.Tick) { v.SetTime(1.5) },
	}
	halves := slices.Concat(slices.Repeat([]float32{0.9}, rate), slices.Repeat([]float32{-0.9}, rate))
	for name, change := range changes {
		var voice audio.Voice
		left, _ := listen(t, moment, func(tick int, t *engine.Tick, m *audio.Mixer) {
			switch tick {
			case atStart:
				voice = m.Effects.Play(audio.NewSound("halves", rate, halves))
			case 5:
				change(voice, t)
			}
		})
		left = left[firstSound(left):]
		near(t, name+": the steepest step", steepest(left), 0, 0.01)
		if last(left) > 0 {
			t.Errorf("%s changed nothing", name)
		}
	}
}

func TestALoopThatIsTurnedOffPlaysToItsEnd(t *testing.T) {
	var voice audio.Voice
	left, _ := listen(t, time.Second, func(tick int, _ *engine.Tick, m *audio.Mixer) {
		switch tick {
		case atStart:
			voice = m.Effects.Play(level(0.5, 0.2)).SetLoop(true)
		case 28:
			voice.SetLoop(false)
		}
	})
	near(t, "the seconds heard", float64(loudFrames(left))/rate, 0.6, 0.002)
}

func TestALoudMixIsTurnedDownAndNotClipped(t *testing.T) {
	low := audio.NewSound("low", rate, sine(60, rate, 1))
	left, _ := listen(t, 3*time.Second, func(tick int, _ *engine.Tick, m *audio.Mixer) {
		switch tick {
		case atStart:
			for range 20 {
				m.Effects.Play(low)
			}
		case 150:
			m.Effects.Play(low)
		}
	})
	near(t, "the peak", max(slices.Max(left), -slices.Min(left)), 1, 1e-5)
	amplitude, worst := fit(left[rate/10:][:rate/10], 60)
	near(t, "the amplitude", amplitude, 1, 0.02)
	near(t, "the distortion", worst, 0, 0.01)
	near(t, "a later sound's peak", slices.Max(left[2*rate:]), 0.5, 0.002)
}

func TestTheLimitStopsWhatIsLeastMissed(t *testing.T) {
	voices := map[string]audio.Voice{}
	left, _ := listen(t, moment, func(tick int, _ *engine.Tick, m *audio.Mixer) {
		switch tick {
		case atStart:
			m.Effects.SetLimit(3)
			voices["loop"] = m.Effects.Play(level(0.1, 1)).SetLoop(true).SetVolume(0.1)
			voices["old"] = m.Effects.Play(level(0.02, 1))
			voices["music"] = m.Music.Play(level(0.04, 1))
		case 2:
			voices["quiet"] = m.Effects.Play(level(0.64, 1)).SetVolume(0.5)
		case 3:
			voices["newer"] = m.Effects.Play(level(0.08, 1))
		case 4:
			voices["newest and faint"] = m.Effects.Play(level(0.8, 1)).SetVolume(0.2)
			for range 100 {
				voices["out of earshot"] = m.Effects.Play(level(1, 1)).SetLoop(true).SetPosition(mgl32.Vec2{1e6, 0})
			}
		case 6:
			for name, voice := range voices {
				if want := name != "old" && name != "quiet"; voice.Playing() != want {
					t.Errorf("%s plays: %v", name, !want)
				}
			}
		}
	})
	near(t, "the sum", last(left), 0.01+0.04+0.08+0.16, 1e-5)
}

func TestPositionsSetVolumeAndPan(t *testing.T) {
	const quarterTurn = math.Pi / 2
	middle := func(t *engine.Tick) mgl32.Vec2 { return t.View.Mul(0.5) }
	across := func(t *engine.Tick, halves float32) mgl32.Vec2 {
		return middle(t).Add(mgl32.Vec2{halves * t.View[0] / 2, 0})
	}
	cases := map[string]struct {
		place       func(audio.Voice, *engine.Tick)
		left, right float32
	}{
		"in the middle":   {func(v audio.Voice, t *engine.Tick) { v.SetPosition(middle(t)) }, 1, 1},
		"at the left":     {func(v audio.Voice, t *engine.Tick) { v.SetPosition(across(t, -1)) }, 1, 0.2},
		"off the right":   {func(v audio.Voice, t *engine.Tick) { v.SetPosition(across(t, 2)) }, 0.2 / 3, 1.0 / 3},
		"out of earshot":  {func(v audio.Voice, t *engine.Tick) { v.SetPosition(across(t, 4.1)) }, 0, 0},
		"at no number":    {func(v audio.Voice, t *engine.Tick) { v.SetPosition(across(t, nan)) }, 0, 0},
		"ahead, in range": {func(v audio.Voice, _ *engine.Tick) { v.SetPosition3D(mgl32.Vec3{0, 0, -2}) }, 1, 1},
		"scrolled to": {func(v audio.Voice, t *engine.Tick) {
			v.SetPosition(across(t, 9))
			t.Scene.CenterOn(across(t, 9.5))
		}, 1, 0.6},
		"ahead, with a range": {func(v audio.Voice, _ *engine.Tick) {
			v.SetRange(1, 10).SetPosition3D(mgl32.Vec3{0, 0, -2})
		}, 4.0 / 9, 4.0 / 9},
		"after a turn to the left": {func(v audio.Voice, t *engine.Tick) {
			v.SetPosition3D(mgl32.Vec3{0, 0, -2})
			t.Scene.Camera.Yaw = quarterTurn
		}, 0.2, 1},
		"through another view": {func(v audio.Voice, t *engine.Tick) {
			v.SetPosition3D(mgl32.Vec3{98, 0, 0})
			view := t.Scene.AddView(t.Scene)
			view.Camera = scene.Camera{Pivot: mgl32.Vec3{100, 0, 0}}
			audio.Of(t).SetListener(view)
		}, 1, 0.2},
	}
	for name, c := range cases {
		left, right := listen(t, moment, func(tick int, t *engine.Tick, m *audio.Mixer) {
			if tick == atStart {
				t.Scene.Camera = scene.Camera{}
				c.place(m.Effects.Play(level(1, 1)), t)
			}
		})
		near(t, name+": the left", slices.Max(left), c.left, 0.001)
		near(t, name+": the right", slices.Max(right), c.right, 0.001)
	}
}

func TestAVoiceFollowsANodeAndItsLoopEndsWithIt(t *testing.T) {
	var node scene.Node
	var hum, bang audio.Voice
	left, right := listen(t, moment, func(tick int, t *engine.Tick, m *audio.Mixer) {
		switch tick {
		case atStart:
			t.Scene.Camera = scene.Camera{}
			node = t.Scene.Add(nil)
			hum = m.Effects.Play(level(0.25, 1)).SetLoop(true).FollowNode(node)
			bang = m.Effects.Play(level(0.5, 1)).FollowNode(node)
		case 3:
			node.SetPosition(mgl32.Vec3{2, 0, 0})
		case 6:
			node.Remove()
		}
	})
	near(t, "the left at first", left[firstSound(left)], 0.75, 0.001)
	near(t, "the left in the end", last(left), 0.1, 0.001)
	near(t, "the right in the end", last(right), 0.5, 0.001)
	if hum.Playing() || bang.Position() != (mgl32.Vec3{2, 0, 0}) {
		t.Errorf("the loop plays: %v, and the other is at %v", hum.Playing(), bang.Position())
	}
}

func TestALoopIsHeardOnlyWhileItsSceneRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var hums []audio.Voice
		var first engine.Game
		const again, back = input.KeyR, input.KeyB
		room := script(func(tick int, t *engine.Tick, m *audio.Mixer) {
			switch {
			case tick == atStart:
				hums = append(hums, m.Effects.Play(level(0.1, 1)).SetLoop(true).SetPosition(t.View.Mul(0.5)))
			case t.Input.Pressed(again):
				first = t.Game()
				t.Restart(t.Game())
			case t.Input.Pressed(back):
				t.Switch(first)
			}
		})
		var s studio
		s.start(t, room).run(moment)
		for _, key := range []input.Button{again, back, again, again, again, again, again} {
			s.run(moment, input.Press(key), input.Release(key))
			near(t, fmt.Sprint("what is heard after ", len(hums), " starts"), last(s.left), 0.1, 0.001)
		}
		if hums[0].Playing() || !hums[len(hums)-2].Playing() {
			t.Error("the loops of a scene must end once it has long been left, and not before")
		}
	})
}

func TestTheMixerLetsGoOfASceneThatWasLeft(t *testing.T) {
	var first weak.Pointer[scene.Scene]
	play := enginetest.Start(t, script(func(tick int, t *engine.Tick, m *audio.Mixer) {
		if tick == 0 && first.Value() == nil {
			first = weak.Make(t.Scene)
			m.Effects.Play(level(0.1, 0.1)).FollowSprite(t.Scene.World.AddCircle(t.View, 5, scene.White))
			t.Switch(engine.Game{})
		}
	}))
	play.Run(30)
	runtime.GC()
	if first.Value() != nil {
		t.Error("the scene is still in memory")
	}
	play.Run(1)
}

func TestGettersReturnWhatWasSetUntilAVoiceEnds(t *testing.T) {
	enginetest.Start(t, engine.Game{Start: func(tick *engine.Tick) error {
		m := audio.Of(tick)
		m.SetVolume(0.25)
		m.SetListener(&tick.Scene.View)
		g := m.NewGroup().SetVolume(99).SetLimit(5).SetSlows(true)
		v := g.Play(level(1, 1)).SetPan(-0.5).SetPitch(2).SetLoop(true).SetPaused(true).SetRange(3, 4).SetTime(0.5)
		describe := func() string {
			near, far := v.Range()
			return fmt.Sprint(v.Pan(), v.Pitch(), v.Loop(), v.Paused(), near, far, v.Time(), v.Playing())
		}
		got := fmt.Sprintln(m.Volume(), m.Listener() != nil, g.Volume(), g.Limit(), g.Pauses(), g.Slows(), describe())
		v.Stop()
		got += describe()
		if want := "0.25 true 16 5 false true -0.5 2 true true 3 4 0.5 true\n0 0 false false 0 0 0 false"; got != want {
			t.Errorf("they return\n%s\nwant\n%s", got, want)
		}
		return nil
	}})
}

// Whatever a game does, the card gets numbers within full scale, and falls silent once all is stopped.
func TestAnyCallsGiveUsableSamples(t *testing.T) {
	sounds := []*audio.Sound{
		level(1, 0.0001),
		audio.NewSound("fast", 768000, sine(900, 768000, 0.1)),
		audio.NewSound("slow", 1, []float32{1}),
		streamOf(t, 8000, sine(300, 8000, 5), sine(500, 8000, 5)),
	}
	odd := rapid.SampledFrom([]float32{nan, float32(math.Inf(1)), float32(math.Inf(-1)), 0, 1e-30})
	numbers := rapid.OneOf(rapid.Float32Range(-1, 5), odd)
	type call struct {
		Kind, Voice int
		A, B        float32
	}
	calls := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) call {
		pick := rapid.IntRange(0, 15)
		return call{
			Kind:  pick.Draw(t, "kind"),
			Voice: pick.Draw(t, "voice"),
			A:     numbers.Draw(t, "a"),
			B:     numbers.Draw(t, "b"),
		}
	}), 40, 40)

	for _, seed := range seeds(40) {
		script := calls.Example(seed)
		voices := []audio.Voice{{}}
		left, right := listen(t, time.Second, func(tick int, t *engine.Tick, m *audio.Mixer) {
			if tick < 0 || tick >= len(script) {
				m.Effects.Stop()
				return
			}
			c := script[tick]
			v := voices[len(voices)-1-c.Voice%len(voices)]
			acts := []func(){
				func() { v.SetVolume(c.A) },
				func() { v.FadeTo(c.A, c.B) },
				func() { v.FadeOut(c.A) },
				func() { v.SetPan(c.A) },
				func() { v.SetPitch(c.A) },
				func() { v.SetLoop(c.A > 0) },
				func() { v.SetPaused(c.A > 2) },
				func() { v.SetTime(float64(c.A)) },
				func() { v.SetRange(c.A, c.B).SetPosition3D(mgl32.Vec3{c.A, c.B, 0}) },
				func() { m.Effects.SetVolume(c.A).SetSlows(c.B > 1) },
				func() { _ = t.Loop.SetSpeed(max(float64(c.A), 1)) }, // it refuses some
			}
			if c.Kind < len(acts) && tick%3 != 0 {
				acts[c.Kind]()
				return
			}
			voices = append(voices, m.Effects.Play(sounds[c.Voice%len(sounds)]).SetLoop(c.B > 1))
		})
		for _, samples := range [][]float32{left, right} {
			near(t, fmt.Sprint("seed ", seed, ": the peak"), max(slices.Max(samples), -slices.Min(samples)), 0, 1.00001)
			near(t, fmt.Sprint("seed ", seed, ": the end"), last(samples), 0, 0)
		}
	}
}
