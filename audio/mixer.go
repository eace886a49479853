package audio

import (
	"slices"

	"github.com/takt-engine/takt/scene"
)

// A Mixer plays the sounds of a run. They go on when the game switches to another.
type Mixer struct {
	// Effects follow the game's pause and speed, and Music does not.
	Effects, Music *Group

	volume   float32
	listener *scene.View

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

// Listener returns what [Mixer.SetListener] set.
func (m *Mixer) Listener() *scene.View { return m.listener }

// SetListener picks the view whose cameras hear the voices that have a position. With nil, as at first, that is the
// default view of the game that is running. In a loop of your own it is then the origin, facing -z.
func (m *Mixer) SetListener(view *scene.View) { m.listener = view }

func (m *Mixer) newVoice() *voice {
	if len(m.spare) == 0 {
		m.spare = append(m.spare, &voice{})
	}
	v := m.spare[len(m.spare)-1]
	m.spare = m.spare[:len(m.spare)-1]
	m.voices = append(m.voices, v)
	return v
}

// locate works out how each voice is heard from where the cameras are now.
func (m *Mixer) locate() {
	ears := ears{view: m.listener}
	for _, v := range m.voices {
		if v.place.kind == nowhere {
			continue
		}
		if ears.view == nil {
			ears.view = m.host.View()
		}
		carried := v.place.update()
		v.stopped = v.stopped || v.loop && !carried
		v.heard = ears.hear(&v.place)
	}
}

// limit stops the voices that their groups have no room for. Those of Game.Frame and those of the game are counted
// apart, or a menu could change what the ticks see.
func (m *Mixer) limit(ofFrame bool) {
	counts := func(v *voice) bool { return v.ofFrame == ofFrame && !v.over() }
	for _, v := range m.voices {
		v.group.count = 0
	}
	for _, v := range m.voices {
		if counts(v) {
			v.group.count++
		}
	}
	for _, v := range m.voices {
		if v.group.count > v.group.limit && counts(v) {
			m.crowded = append(m.crowded, v)
		}
	}
	slices.SortStableFunc(m.crowded, leastMissed)
	for _, v := range m.crowded {
		if v.group.count > v.group.limit {
			v.group.count--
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
