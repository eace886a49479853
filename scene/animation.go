package scene

import (
	"cmp"
	"math"
	"time"
)

const defaultRate = 10 // frames a second

// An Animation is a row of images that a sprite shows in turn.
type Animation struct {
	Frames []*Image
	Rate   float32 // frames a second; zero means 10
	Once   bool    // it stays on the last frame rather than looping

	// Durations, if set, takes the place of Rate: it says how long each of the frames is shown.
	Durations []time.Duration
}

// check panics unless the animation can be played.
func (a *Animation) check() {
	if a == nil || len(a.Frames) == 0 {
		panic("scene: an animation needs at least one frame")
	}
	for frame := range a.Durations {
		a.seconds(frame)
	}
}

// seconds returns a frame's duration.
func (a *Animation) seconds(frame int) float64 {
	if len(a.Durations) != len(a.Frames) || a.Durations[frame] <= 0 {
		panic("scene: an animation that has Durations needs one above zero for each of its frames")
	}
	return a.Durations[frame].Seconds()
}

// A player is an animation as one sprite plays it.
type player struct {
	animation *Animation
	shown     *Image
	started   int     // in the scene's ticks
	elapsed   float64 // seconds of the frame that is shown, if that has a duration
	position  float32 // in frames
	slot      uint32
}

// pastTheEnd is the position of a player that has finished, even if its animation is given more frames.
const pastTheEnd = 1 << 30

// playerAt returns that of a slot, or nil.
func (l *Layer) playerAt(slot int) *player {
	if l.playerOf[slot] == 0 {
		return nil
	}
	return &l.players[l.playerOf[slot]-1]
}

// Animation returns the one that is playing or has finished, or nil.
func (s Sprite) Animation() *Animation {
	slot := s.Index()
	if p := s.layer.playerAt(slot); p != nil {
		return p.animation
	}
	return nil
}

// Play starts an animation, which ticks then advance. If it is the one playing, it just goes on.
func (s Sprite) Play(a *Animation) Sprite {
	slot := s.Index()
	l := s.layer
	started, tookBack := l.audit.takesBack(s, a)
	s.changing(imageAttribute)
	if a == nil || a != s.Animation() {
		a.check()
	}
	if l.playerOf[slot] == 0 {
		l.players = append(l.players, player{})
		l.playerOf[slot] = int32(len(l.players))
	}
	p := l.playerAt(slot)
	if p.animation != a {
		*p = player{animation: a, shown: a.Frames[0], slot: s.slot, started: l.scene.clock.ticks}
		l.show(slot, a.Frames[0])
	}
	if tookBack {
		p.started = started
	}
	return s
}

// Rewind starts the animation that is playing, or has finished, again.
func (s Sprite) Rewind() Sprite {
	a := s.Animation()
	s.changing(imageAttribute)
	if a != nil {
		s.stop()
		s.Play(a)
	}
	return s
}

// Finished reports whether the sprite has played an animation that is shown Once to its end.
func (s Sprite) Finished() bool {
	slot := s.Index()
	p := s.layer.playerAt(slot)
	return p != nil && int(p.position) >= len(p.animation.Frames)
}

// stop drops the sprite's player, if it has one. The last of the layer's takes its place.
func (s Sprite) stop() {
	l := s.layer
	if len(l.players) == 0 || l.playerOf[s.slot] == 0 {
		return
	}
	last := len(l.players) - 1
	*l.playerAt(int(s.slot)) = l.players[last]
	l.playerOf[l.players[last].slot] = l.playerOf[s.slot]
	l.playerOf[s.slot] = 0
	l.players[last] = player{}
	l.players = l.players[:last]
}

func (l *Layer) play(dt float32) {
	seconds := exactSeconds(dt)
	for i := range l.players {
		p := &l.players[i]
		a := p.animation
		if len(a.Durations) == 0 {
			p.advanceByRate(dt)
		} else {
			p.advanceByDurations(seconds)
		}
		if frame := a.Frames[min(int(p.position), len(a.Frames)-1)]; frame != p.shown {
			p.shown = frame
			l.show(int(p.slot), frame)
		}
	}
}

func (p *player) advanceByRate(dt float32) {
	a := p.animation
	length := float32(len(a.Frames))
	p.position += dt * abs(cmp.Or(a.Rate, defaultRate))
	if p.position >= length && !a.Once {
		p.position -= length * floor(p.position/length)
	}
}

func (p *player) advanceByDurations(seconds float64) {
	const slack = 1e-7 // so that six ticks of 1/60 s end a frame of 100 ms, however they are rounded

	a := p.animation
	frame := int(p.position)
	p.elapsed += seconds
	for frame >= len(a.Frames) || p.elapsed+slack >= a.seconds(frame) {
		switch {
		case frame < len(a.Frames):
			p.elapsed -= a.seconds(frame)
			frame++
		case a.Once:
			p.position = pastTheEnd
			p.elapsed = 0
			return
		default:
			frame = 0
			p.elapsed = math.Mod(p.elapsed, a.length())
		}
	}
	p.position = float32(frame)
}

// length returns the sum of the durations, in seconds.
func (a *Animation) length() (seconds float64) {
	for frame := range a.Frames {
		seconds += a.seconds(frame)
	}
	return seconds
}

// exactSeconds undoes the rounding of a tick that is a whole share of a second, which would add up.
func exactSeconds(dt float32) float64 {
	const tolerance = 1e-6
	seconds := float64(dt)
	rate := math.Round(1 / seconds)
	if math.Abs(rate*seconds-1) < tolerance {
		return 1 / rate
	}
	return seconds
}
