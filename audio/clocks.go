package audio

import (
	"encoding/json"
	"math"
	"strconv"
	"time"
)

// A rhythm says what of the game's pace applies to a sound.
type rhythm uint8

const (
	pausing rhythm = 1 << iota
	slowing
	rhythms = 4 // with neither, either and both
)

// A pace is how the game's time runs.
type pace struct {
	paused bool
	speed  float64
}

// rate returns the seconds that pass for a sound in one of real time.
func (p pace) rate(r rhythm) float64 {
	switch {
	case r&pausing != 0 && p.paused:
		return 0
	case r&slowing != 0:
		return p.speed
	}
	return 1
}

// clocks has a time for each rhythm.
type clocks [rhythms]time.Duration

// after returns by how much each clock moves on in a stretch of real time.
func (p pace) after(real time.Duration) (c clocks) {
	for r := range rhythm(rhythms) {
		c[r] = time.Duration(math.Round(float64(real) * p.rate(r)))
	}
	return c
}

func (c clocks) plus(more clocks) clocks {
	for r := range c {
		c[r] += more[r]
	}
	return c
}

// A stride is all that real time does to the sounds in one tick. Mostly the clocks move on by the tick's length.
// Any other stride, as after a pause or a stall, is recorded, so that a replay finds each sound where it was.
type stride struct {
	passed clocks // since the tick before
	late   clocks // by how much the sounds that the tick starts come after their time
}

func evenStride(dt time.Duration) stride { return stride{passed: pace{speed: 1}.after(dt)} }

// appendJSON writes it as one list of nanoseconds. Unlike package json, it allocates nothing.
func (s stride) appendJSON(data []byte) []byte {
	separator := byte('[')
	for _, times := range [...]clocks{s.passed, s.late} {
		for _, d := range times {
			data = append(data, separator)
			data = strconv.AppendInt(data, int64(d), 10)
			separator = ','
		}
	}
	return append(data, ']')
}

// parseStride reads what appendJSON wrote.
func parseStride(data []byte) (s stride, ok bool) {
	var times [2 * rhythms]time.Duration
	err := json.Unmarshal(data, &times)
	return stride{passed: clocks(times[:rhythms]), late: clocks(times[rhythms:])}, err == nil
}

// A timeline is the time that sounds play in. It follows the loop's, and never runs backwards.
type timeline struct {
	started bool          // with the first tick, or the first frame that is paused
	now     time.Duration // in real time
	shift   time.Duration // from the loop's instants; it changes when the delay has to
	pace    pace

	atTick    clocks // as the last tick saw them
	sinceTick clocks
}

func (t *timeline) start(instant time.Duration) {
	if !t.started {
		t.started = true
		t.shift = -instant
	}
}

// moveTo goes on to one of the loop's instants, and returns by how much the clocks have moved since the last tick.
func (t *timeline) moveTo(instant time.Duration) clocks {
	if passed := instant + t.shift - t.now; t.started && passed > 0 {
		t.now += passed
		t.sinceTick = t.sinceTick.plus(t.pace.after(passed))
	}
	return t.sinceTick
}

// tick sets the clocks to so long after the last tick.
func (t *timeline) tick(passed clocks) {
	t.atTick = t.atTick.plus(passed)
	t.sinceTick = clocks{}
}

// read returns what a clock will say so much real time from now.
func (t *timeline) read(r rhythm, ahead time.Duration) time.Duration {
	return t.atTick[r] + t.sinceTick[r] + time.Duration(float64(ahead)*t.pace.rate(r))
}
