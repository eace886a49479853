package audio

import "slices"

// A Mixer plays the sounds of a run. They go on when the game switches to another.
type Mixer struct {
	// Effects follow the game's pause and speed, and Music does not.
	Effects, Music *Group

	volume float32
	rooms  []*room

	host     host
	timeline timeline
	inFrame  bool     // the call in progress is Game.Frame
	voices   []*voice // the oldest first
	spare    []*voice
	crowded  []*voice // scratch
}

func newMixer(h host) *Mixer {
	m := &Mixer{volume: 1, host: h}
	m.timeline.pace.speed = 1
	m.Effects = m.NewGroup().SetPauses(true).SetSlows(true)
	m.Music = m.NewGroup()
	return m
}

// Volume returns what [Mixer.SetVolume] set.
func (m *Mixer) Volume() float32 { return m.volume }

// SetVolume multiplies the volume of all groups. It starts at 1.
func (m *Mixer) SetVolume(volume float32) { m.volume = clamp(volume, 0, maxVolume) }

func (m *Mixer) newVoice() *voice {
	if len(m.spare) == 0 {
		m.spare = append(m.spare, &voice{})
	}
	v := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	m.voices = append(m.voices, v)
	return v
}

// limit stops the voices that their groups have no room for. Those of Game.Frame and those of the game are counted
// apart, or a menu could change what the ticks see.
func (m *Mixer) limit(ofFrame bool) {
	mayBeCrowded := func(v *voice) bool { return v.group.voices > v.group.limit }
	if !slices.ContainsFunc(m.voices, mayBeCrowded) {
		return
	}
	m.thin(ofFrame, false, func(g *Group) int { return g.limit })
	m.thin(ofFrame, true, func(*Group) int { return maxUnheard })
}

// thin stops voices of one kind, until each group has room for the rest.
func (m *Mixer) thin(ofFrame, outOfEarshot bool, room func(*Group) int) {
	counts := func(v *voice) bool { return v.ofFrame == ofFrame && v.outOfEarshot() == outOfEarshot && !v.over() }
	for _, v := range m.voices {
		v.group.excess = -room(v.group)
	}
	for _, v := range m.voices {
		if counts(v) {
			v.group.excess++
		}
	}
	for _, v := range m.voices {
		if v.group.excess > 0 && counts(v) {
			m.crowded = append(m.crowded, v)
		}
	}
	slices.SortStableFunc(m.crowded, leastMissed)
	for _, v := range m.crowded {
		if v.group.excess > 0 {
			v.group.excess--
			v.stopped = true
		}
	}
	m.crowded = m.crowded[:0]
}

// prune forgets the voices that are over. Only a tick decides that one of the game's has come to its end.
func (m *Mixer) prune(inTick bool) {
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool {
		gone := v.stopped || v.over() && (inTick || v.ofFrame)
		if gone {
			v.group.voices--
			*v = voice{generation: v.generation + 1}
			m.spare = append(m.spare, v)
		}
		return gone
	})
}

// clamp takes NaN for the low end.
func clamp[Number float32 | float64](value, low, high Number) Number {
	if value > low {
		return min(value, high)
	}
	return low
}
