package audio

import (
	"math"
	"time"

	"github.com/takt-engine/takt/audio/internal/mix"
)

const (
	// A loop, or a sound of more than longSound seconds, is started anew once the card is maxDrift seconds off.
	// That happens in a replay, which leaves out the pauses that its music went on through.
	longSound = 2
	maxDrift  = 0.05
)

// told is what the card was last told of a voice.
type told struct {
	number uint64 // zero unless the card is playing it
	looped bool   // at any time

	at   int64   // the frame of the timeline
	time float64 // the seconds into the sound then
	manner
}

// A manner is how a voice plays. While that stays the same, the card needs no more commands.
type manner struct {
	rate        float64
	pitch       float32
	loop        bool
	left, right float32
	fade        fade
}

func (v *voice) manner() manner {
	gain, pan := v.gain(), v.heardPan()
	return manner{
		rate:  v.rate(),
		pitch: v.pitch,
		loop:  v.loop,
		left:  gain * min(1-pan, 1),
		right: gain * min(1+pan, 1),
		fade:  v.fade,
	}
}

// step returns the frames of the sound that pass in one of the card's.
func (m *manner) step(sound *Sound) float64 {
	return m.rate * float64(m.pitch) * float64(sound.rate) / mix.Rate
}

// tell sends the commands that bring the card in line with the voices.
func (o *output) tell(voices []*voice) {
	if o.mixer == nil {
		return
	}
	for _, v := range voices {
		o.tellOf(v)
	}
	if len(o.commands) > 0 {
		o.mixer.Send(o.commands)
		clear(o.commands)
		o.commands = o.commands[:0]
	}
}

func (o *output) tellOf(v *voice) {
	if !o.connected {
		o.stop(v)
		return
	}
	if v.over() {
		endsByItself := !v.stopped && !v.fade.stops && !v.told.looped
		if !endsByItself {
			o.stop(v)
		}
		return
	}

	now := v.manner()
	step := now.step(v.sound)
	if step == 0 || step > mix.MaxStep || v.outOfEarshot() {
		o.stop(v)
		return
	}
	if v.fresh || o.hasDrifted(v) {
		o.stop(v)
	}
	switch {
	case v.told.number == 0:
		o.start(v, now)
	case now != v.told.manner:
		o.change(v, now)
	}
}

// start has the card pick a voice up where it will be by then.
func (o *output) start(v *voice, now manner) {
	ahead := o.ahead
	if v.fresh {
		ahead = 0
	}
	seconds := v.time(ahead)
	if o.waits(v) || seconds >= v.sound.Length() {
		return
	}
	o.started++
	v.told = told{number: o.started, looped: now.loop, at: o.at, time: seconds, manner: now}
	o.commands = append(o.commands, mix.Command{
		At:       o.at,
		Action:   mix.Start,
		Voice:    v.told.number,
		Settings: now.settings(v, ahead),
		Source:   &v.sound.source,
		Position: seconds * float64(v.sound.rate),
	})
}

// waits reports whether a voice that started late in a recording is still to start.
func (o *output) waits(v *voice) bool { return v.since > v.clock(o.ahead+time.Millisecond) }

func (o *output) change(v *voice, now manner) {
	v.told.time = v.told.timeAt(o.at, v.sound)
	v.told.at = o.at
	v.told.manner = now
	v.told.looped = v.told.looped || now.loop
	command := mix.Command{At: o.at, Action: mix.Change, Voice: v.told.number, Settings: now.settings(v, o.ahead)}
	o.commands = append(o.commands, command)
}

func (o *output) stop(v *voice) {
	if v.told.number != 0 {
		o.commands = append(o.commands, mix.Command{At: o.at, Action: mix.Stop, Voice: v.told.number})
		v.told = told{}
	}
}

func (m *manner) settings(v *voice, ahead time.Duration) mix.Settings {
	age := v.age(ahead)
	fades := time.Duration(float64(max(m.fade.end-age, 0)) / m.rate)
	return mix.Settings{
		Step:   m.step(v.sound),
		Loop:   m.loop,
		Left:   m.left,
		Right:  m.right,
		Volume: mix.Ramp{Value: m.fade.at(age), Target: m.fade.to, Frames: toFrames(fades)},
	}
}

func (o *output) hasDrifted(v *voice) bool {
	length := v.sound.Length()
	if v.told.number == 0 || !v.loop && length <= longSound {
		return false
	}
	drift := v.told.timeAt(o.at, v.sound) - v.time(o.ahead)
	if v.told.looped {
		drift = math.Remainder(drift, length)
	}
	return math.Abs(drift) > maxDrift
}

// timeAt returns how many seconds into the sound the card will be at a frame.
func (t *told) timeAt(frame int64, sound *Sound) float64 {
	return t.time + float64(frame-t.at)*t.step(sound)/float64(sound.rate)
}
