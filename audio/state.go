package audio

import (
	"cmp"
	"math"
	"time"
)

// A voice is what a game has set of a [Voice]. Nothing steps it along: where it is follows from a clock, so it comes
// out the same however the frames fall.
type voice struct {
	generation uint32
	group      *Group
	sound      *Sound
	ofFrame    bool // Game.Frame started it
	fresh      bool // it has been started, or has skipped, since the card was last told
	unreported bool // to tests

	// Its age is the time that it has played for. That was aged when its clock read since.
	aged, since time.Duration
	// It was so many seconds into its sound at that age.
	markedTime float64
	markedAge  time.Duration

	pitch, pan            float32
	loop, paused, stopped bool
	fade                  fade
	place                 place
	heard                 heard

	told told
}

// A fade is a volume that moves evenly between two ages of a voice.
type fade struct {
	from, to   float32
	start, end time.Duration
	stops      bool
}

func (f *fade) at(age time.Duration) float32 {
	if age >= f.end {
		return f.to
	}
	share := float32(max(age-f.start, 0)) / float32(max(f.end-f.start, 1))
	return f.from + (f.to-f.from)*share
}

func (v *voice) rhythm() rhythm {
	if v.ofFrame {
		return 0
	}
	return v.group.rhythm
}

// clock, age and time say what will be so much real time from now.
func (v *voice) clock(ahead time.Duration) time.Duration {
	return v.group.mixer.timeline.read(v.rhythm(), ahead)
}

func (v *voice) age(ahead time.Duration) time.Duration {
	if v.paused {
		return v.aged
	}
	return v.aged + max(v.clock(ahead)-v.since, 0)
}

func (v *voice) time(ahead time.Duration) float64 {
	seconds := v.markedTime + max(v.age(ahead)-v.markedAge, 0).Seconds()*float64(v.pitch)
	if v.loop {
		return math.Mod(seconds, v.sound.Length())
	}
	return seconds
}

// mark sets where in its sound it is now.
func (v *voice) mark(seconds float64) {
	v.markedTime = seconds
	v.markedAge = v.age(0)
}

// rate returns by how much it ages in a second of real time.
func (v *voice) rate() float64 {
	if v.paused {
		return 0
	}
	return v.group.mixer.timeline.pace.rate(v.rhythm())
}

func (v *voice) over() bool {
	return v.stopped || v.fade.stops && v.age(0) >= v.fade.end || v.time(0) >= v.sound.Length()
}

// loudness leaves out the volumes of the group and the mixer, which are the player's to change.
func (v *voice) loudness() float32 { return max(v.fade.at(v.age(0)), v.fade.to) * v.heard.gain }

// gain is all that multiplies its own volume.
func (v *voice) gain() float32 { return v.heard.gain * v.group.volume * v.group.mixer.volume }

func (v *voice) heardPan() float32 { return clamp(v.pan+v.heard.pan, -1, 1) }

// outOfEarshot reports whether its place keeps it from being heard at all. It then takes no part in the mix.
func (v *voice) outOfEarshot() bool { return v.heard.gain == 0 }

// leastMissed orders voices by how little it matters if they are stopped.
func leastMissed(a, b *voice) int {
	return cmp.Or(falseFirst(a.loop, b.loop), falseFirst(a.fresh, b.fresh), cmp.Compare(a.loudness(), b.loudness()))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
