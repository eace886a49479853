package audio

import "time"

const (
	maxVolume  = 16
	minPitch   = 1.0 / 16
	maxPitch   = 16
	maxSeconds = 1e6 // of a fade
)

// A Voice is one playing of a sound. Its setters return it, so they chain, and hold values to their range.
// Once it has ended, and for the zero Voice, they do nothing and the getters return zero.
type Voice struct {
	voice      *voice
	generation uint32
}

// live returns nil once it has ended.
func (h Voice) live() *voice {
	if h.voice == nil || h.voice.generation != h.generation || h.voice.over() {
		return nil
	}
	return h.voice
}

// Playing reports whether it has not ended. It may be paused.
func (h Voice) Playing() bool { return h.live() != nil }

// Stop ends it, with no click.
func (h Voice) Stop() {
	if v := h.live(); v != nil {
		v.stopped = true
	}
}

// Volume returns its own volume, as far as any fade has come.
func (h Voice) Volume() float32 {
	if v := h.live(); v != nil {
		return v.fade.at(v.age(0))
	}
	return 0
}

// SetVolume multiplies its samples, by 0 to 16, and ends any [Voice.FadeTo]. It starts at 1.
func (h Voice) SetVolume(volume float32) Voice { return h.FadeTo(volume, 0) }

// FadeTo moves its volume evenly to another. To fade in, set the volume to zero first.
func (h Voice) FadeTo(volume, seconds float32) Voice {
	if v := h.live(); v != nil && !v.fade.stops {
		v.fade = v.fadeTo(volume, seconds)
	}
	return h
}

func (v *voice) fadeTo(volume, seconds float32) fade {
	age := v.age(0)
	length := time.Duration(float64(clamp(seconds, 0, maxSeconds)) * float64(time.Second))
	return fade{from: v.fade.at(age), to: clamp(volume, 0, maxVolume), start: age, end: age + length}
}

// FadeOut fades it to silence, and then ends it. From now on, only a quicker FadeOut changes its volume.
func (h Voice) FadeOut(seconds float32) {
	v := h.live()
	if v == nil {
		return
	}
	if out := v.fadeTo(0, seconds); !v.fade.stops || out.end < v.fade.end {
		v.fade = out
		v.fade.stops = true
	}
	v.stopped = v.over() || v.paused // a fade waits with its voice, and so would never end
}

// Pan returns what [Voice.SetPan] set.
func (h Voice) Pan() float32 {
	if v := h.live(); v != nil {
		return v.pan
	}
	return 0
}

// SetPan moves it between the left at -1 and the right at 1, by turning the other side down.
func (h Voice) SetPan(pan float32) Voice {
	if v := h.live(); v != nil {
		v.pan = clamp(pan, -1, 1)
	}
	return h
}

// Pitch returns what [Voice.SetPitch] set.
func (h Voice) Pitch() float32 {
	if v := h.live(); v != nil {
		return v.pitch
	}
	return 0
}

// SetPitch sets its speed, from 1/16 to 16. At 2 it is an octave higher, and half as long.
func (h Voice) SetPitch(pitch float32) Voice {
	if v := h.live(); v != nil {
		v.mark(v.time(0))
		v.pitch = clamp(pitch, minPitch, maxPitch)
	}
	return h
}

// Loop returns what [Voice.SetLoop] set.
func (h Voice) Loop() bool {
	v := h.live()
	return v != nil && v.loop
}

// SetLoop has it start over at its end, with no gap. When that is turned off, it plays to its end.
func (h Voice) SetLoop(loop bool) Voice {
	if v := h.live(); v != nil {
		v.mark(v.time(0))
		v.loop = loop
	}
	return h
}

// Paused returns what [Voice.SetPaused] set.
func (h Voice) Paused() bool {
	v := h.live()
	return v != nil && v.paused
}

// SetPaused holds it where it is, whatever the game does.
func (h Voice) SetPaused(paused bool) Voice {
	if v := h.live(); v != nil && paused != v.paused {
		v.aged = v.age(0)
		v.since = v.clock(0)
		v.paused = paused
	}
	return h
}

// Time returns the seconds into its sound at which one that is started now would be heard. A loop starts over at zero.
func (h Voice) Time() float64 {
	if v := h.live(); v != nil {
		return v.time(0)
	}
	return 0
}

// SetTime skips to so many seconds into its sound.
func (h Voice) SetTime(seconds float64) Voice {
	if v := h.live(); v != nil {
		v.mark(clamp(seconds, 0, maxSeconds))
		v.aged = v.age(0)
		v.since = v.clock(0)
		v.fresh = true
	}
	return h
}
