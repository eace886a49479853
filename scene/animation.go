package scene

import "cmp"

// An Animation is a row of images that a sprite shows in turn.
type Animation struct {
	Frames []*Image
	Rate   float32 // frames a second; zero means 10
	Once   bool    // it stays on the last frame rather than looping
}

type player struct {
	animation *Animation
	position  float32 // in frames
	started   int     // in the scene's ticks
	shown     int32
	slot      uint32
}

// Play starts an animation, which ticks then advance. If it is the one playing, it just goes on.
func (s Sprite) Play(a *Animation) Sprite {
	i, l := s.Index(), s.layer
	started, tookBack := l.audit.takesBack(s, a)
	s.changing(imagePart)
	if len(a.Frames) == 0 {
		panic("scene: an animation needs at least one frame")
	}
	if l.playerOf[i] == 0 {
		l.players = append(l.players, player{})
		l.playerOf[i] = int32(len(l.players))
	}
	p := &l.players[l.playerOf[i]-1]
	if p.animation != a {
		*p = player{animation: a, slot: s.slot, started: l.scene.ticks}
		s.show(a.Frames[0])
	}
	if tookBack {
		p.started = started
	}
	return s
}

// Rewind starts the animation that is playing, or has finished, again.
func (s Sprite) Rewind() Sprite {
	i := s.Index()
	s.changing(imagePart)
	if at := s.layer.playerOf[i] - 1; at >= 0 {
		a := s.layer.players[at].animation
		s.stop()
		s.Play(a)
	}
	return s
}

// Finished reports whether the sprite has played an animation that is shown Once to its end.
func (s Sprite) Finished() bool {
	i := s.Index()
	at := s.layer.playerOf[i] - 1
	return at >= 0 && int(s.layer.players[at].position) >= len(s.layer.players[at].animation.Frames)
}

func (s Sprite) stop() {
	l := s.layer
	if last := len(l.players) - 1; last >= 0 && l.playerOf[s.slot] > 0 {
		at := l.playerOf[s.slot] - 1
		l.playerOf[l.players[last].slot], l.playerOf[s.slot] = at+1, 0
		l.players[at], l.players[last] = l.players[last], player{}
		l.players = l.players[:last]
	}
}

func (l *Layer) play(dt float32) {
	for i := range l.players {
		p := &l.players[i]
		a := p.animation
		length := float32(len(a.Frames))
		if p.position += dt * abs(cmp.Or(a.Rate, 10)); p.position >= length && !a.Once {
			p.position -= length * floor(p.position/length)
		}
		if frame := min(int32(p.position), int32(len(a.Frames)-1)); frame != p.shown {
			p.shown = frame
			Sprite{l, p.slot, l.generations[p.slot]}.show(a.Frames[frame])
		}
	}
}
