package audio

import (
	"math"
	"slices"
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

const (
	margin = 4 * time.Millisecond // the slack that is aimed at

	// The slack is judged by its least in each bucket of time, over many buckets. A few may fall short: a hitch
	// is no reason to hear everything late.
	bucketLength = 250 * time.Millisecond
	buckets      = 64
	shortShare   = 0.1

	// The pace takes up an error in about a second. At its most it is 3 cents of pitch, which nobody hears.
	tolerated  = time.Millisecond
	paceTime   = time.Second
	maxPaceOff = 0.002

	// The delay jumps up after so many late frames in a second, and down after so many buckets with much to spare.
	lateFrames   = 3
	roomyBuckets = 12
	roomy        = 25 * time.Millisecond

	// The first guess may be well off, and so for a time fewer buckets will do.
	settling        = time.Second
	settlingBuckets = 2
)

// A follower keeps the delay from tick to sound just long enough, as a jitter buffer does for a voice call.
//
// It watches the slack: how long before the mixer needs a tick's commands they are sent. That is least for the first
// tick of a frame, and so the delay comes to one frame, one gulp of the card, and the margin.
type follower struct {
	frameSlack time.Duration // the least in this frame
	gained     time.Duration // by which the pace has run the timeline ahead of the card, and so cut the slack

	bucketEnd   time.Duration
	bucketSlack time.Duration    // the least in this bucket; like the history, as it would be with no pace
	history     recent.Durations // of the buckets
	pace        float64

	late       []lateFrame // in the last second
	roomyFor   int         // buckets
	roomySlack time.Duration
	settlesAt  time.Duration
}

type lateFrame struct{ instant, by time.Duration }

const unknown = time.Duration(math.MaxInt64)

func newFollower() follower {
	return follower{history: recent.New(buckets), late: make([]lateFrame, 0, lateFrames)}
}

// begin is called once a first guess at the delay has been made.
func (f *follower) begin(instant time.Duration) {
	f.settlesAt = instant + settling
	f.restart(instant)
}

// restart forgets what was seen with another delay.
func (f *follower) restart(instant time.Duration) {
	f.history.Clear()
	*f = follower{
		frameSlack:  unknown,
		bucketEnd:   instant + bucketLength,
		bucketSlack: unknown,
		history:     f.history,
		pace:        1,
		late:        f.late[:0],
		settlesAt:   f.settlesAt,
	}
}

// note is called whenever commands may be sent.
func (f *follower) note(slack, gained time.Duration) {
	f.frameSlack = min(f.frameSlack, slack)
	f.bucketSlack = min(f.bucketSlack, slack+gained)
	f.gained = gained
}

// endFrame returns by how much the delay is to change at once, and the pace of the timeline from now on.
func (f *follower) endFrame(instant time.Duration) (jump time.Duration, pace float64) {
	jump = f.jumpUp(instant)
	if jump == 0 && instant >= f.bucketEnd && f.bucketSlack != unknown {
		jump = f.jumpDown(instant)
		f.endBucket(instant)
	}
	if jump != 0 {
		f.restart(instant)
	}
	f.frameSlack = unknown
	return jump, f.pace
}

func (f *follower) jumpUp(instant time.Duration) time.Duration {
	if f.frameSlack >= 0 {
		return 0
	}
	f.late = slices.DeleteFunc(f.late, func(frame lateFrame) bool { return frame.instant < instant-time.Second })
	f.late = append(f.late, lateFrame{instant: instant, by: -f.frameSlack})
	if len(f.late) < lateFrames {
		return 0
	}
	a, b, c := f.late[0].by, f.late[1].by, f.late[2].by
	middle := max(min(a, b), min(max(a, b), c))
	return middle + margin
}

func (f *follower) jumpDown(instant time.Duration) time.Duration {
	slack := f.bucketSlack - f.gained
	if slack < roomy {
		f.roomyFor = 0
		return 0
	}
	if f.roomyFor == 0 || slack < f.roomySlack {
		f.roomySlack = slack
	}
	f.roomyFor++
	needed := roomyBuckets
	if instant < f.settlesAt {
		needed = settlingBuckets
	}
	if f.roomyFor < needed {
		return 0
	}
	return margin - f.roomySlack
}

func (f *follower) endBucket(instant time.Duration) {
	f.history.Add(f.bucketSlack)
	f.bucketSlack = unknown
	f.bucketEnd = instant + bucketLength

	excess := f.history.Quantile(shortShare) - f.gained - margin
	excess -= min(max(excess, -tolerated), tolerated)
	f.pace = 1 + clamp(float64(excess)/float64(paceTime), -maxPaceOff, maxPaceOff)
}
