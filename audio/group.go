package audio

const (
	defaultLimit = 64
	maxLimit     = 1024
	maxUnheard   = 4096 // voices of a group that are out of earshot
)

// A Group plays sounds of one kind, which share a volume, a limit, and whether they follow the game's pace.
type Group struct {
	mixer  *Mixer
	volume float32
	limit  int
	rhythm rhythm
	voices int // of any kind, until they are pruned
	excess int // scratch
}

// NewGroup returns one more group, which is like Music at first.
func (m *Mixer) NewGroup() *Group { return &Group{mixer: m, volume: 1, limit: defaultLimit} }

// Play starts a sound at the time of the tick in progress. What is set on the voice in the same tick holds from its
// first sample.
//
// A sound that Game.Frame starts is taken to be a menu's: it starts as soon as it can, and neither pauses nor slows.
func (g *Group) Play(sound *Sound) Voice {
	if sound == nil || sound.rate == 0 {
		panic("audio: Play needs a sound from Load, Stream or NewSound")
	}
	g.voices++
	v := g.mixer.newVoice()
	*v = voice{
		generation: v.generation,
		group:      g,
		sound:      sound,
		ofFrame:    g.mixer.inFrame,
		fresh:      true,
		unreported: true,
		pitch:      1,
		fade:       fade{from: 1, to: 1},
		heard:      heard{gain: 1},
	}
	v.since = v.clock(0)
	return Voice{voice: v, generation: v.generation}
}

// FadeOut is [Voice.FadeOut] for all its voices.
func (g *Group) FadeOut(seconds float32) {
	for _, v := range g.mixer.voices {
		if v.group == g {
			Voice{voice: v, generation: v.generation}.FadeOut(seconds)
		}
	}
}

// Stop ends all its voices.
func (g *Group) Stop() { g.FadeOut(0) }

// Volume returns what [Group.SetVolume] set.
func (g *Group) Volume() float32 { return g.volume }

// SetVolume multiplies the volume of its voices. It starts at 1.
func (g *Group) SetVolume(volume float32) *Group {
	g.volume = clamp(volume, 0, maxVolume)
	return g
}

// Limit returns what [Group.SetLimit] set.
func (g *Group) Limit() int { return g.limit }

// SetLimit sets how many voices play at once, up to 1024. It starts at 64. A new voice then takes the place of the
// quietest, or of the oldest among equals. Only a loop takes that of a loop. Those out of earshot do not count.
func (g *Group) SetLimit(voices int) *Group {
	g.limit = min(max(voices, 0), maxLimit)
	return g
}

// Pauses returns what [Group.SetPauses] set.
func (g *Group) Pauses() bool { return g.rhythm&pausing != 0 }

// SetPauses has its voices wait while the loop is paused.
func (g *Group) SetPauses(on bool) *Group { return g.setRhythm(pausing, on) }

// Slows returns what [Group.SetSlows] set.
func (g *Group) Slows() bool { return g.rhythm&slowing != 0 }

// SetSlows has its voices follow the loop's speed, as a tape would: lower in slow motion.
func (g *Group) SetSlows(on bool) *Group { return g.setRhythm(slowing, on) }

func (g *Group) setRhythm(flag rhythm, on bool) *Group {
	timeline := &g.mixer.timeline
	before := timeline.read(g.rhythm, 0)
	g.rhythm &^= flag
	if on {
		g.rhythm |= flag
	}
	for _, v := range g.mixer.voices {
		if v.group == g && !v.ofFrame {
			v.since += timeline.read(g.rhythm, 0) - before // so that it is as old by the new clock
		}
	}
	return g
}
