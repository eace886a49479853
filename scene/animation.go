package scene

import "cmp"

const defaultRate = 10 // frames a second

// An Animation is a row of images that a sprite shows in turn.
type Animation struct {
	Frames []*Image
	Rate   float32 // frames a second; zero means 10
	Once   bool    // it stays on the last frame rather than looping
}

// A player is an animation as one sprite plays it.
type player struct {
	animation *Animation
	position  float32 // in frames
	started   int     // in the scene's ticks
	shown     int32
	slot      uint32
}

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
	if len(a.Frames) == 0 {
		panic("scene: an animation needs at least one frame")
	}
	if l.playerOf[slot] == 0 {
		l.players = append(l.players, player{})
		l.playerOf[slot] = int32(len(l.players))
	}
	p := l.playerAt(slot)
	if p.animation != a {
		*p = player{animation: a, slot: s.slot, started: l.scene.clock.ticks}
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
	for i := range l.players {
		p := &l.players[i]
		a := p.animation
		length := float32(len(a.Frames))
		p.position += dt * abs(cmp.Or(a.Rate, defaultRate))
		if p.position >= length && !a.Once {
			p.position -= length * floor(p.position/length)
		}
		if frame := min(int32(p.position), int32(len(a.Frames)-1)); frame != p.shown {
			p.shown = frame
			l.show(int(p.slot), a.Frames[frame])
		}
	}
}
