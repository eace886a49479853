package audio

import (
	"cmp"
	"time"

	"github.com/takt-engine/takt/audio/internal/card"
	"github.com/takt-engine/takt/audio/internal/mix"
	"github.com/takt-engine/takt/internal/cli"
)

const (
	defaultBuffer = 20 * time.Millisecond
	cardPatience  = 2 * time.Second        // for it to open, before the game starts without it
	stuckAfter    = 500 * time.Millisecond // beyond its buffer, with no samples taken
)

// A speaker is a sound card, or a test's stand-in for one.
type speaker interface {
	Mixer() *mix.Mixer
	Err() error
	Close()
}

var openSpeaker = func(buffer time.Duration) (speaker, error) { return card.Open(buffer) }

// An opening is what came of opening the card.
type opening struct {
	speaker speaker
	err     error
}

// An output ties the timeline to the frames that a card plays.
type output struct {
	timeline *timeline
	buffer   time.Duration
	opened   chan opening
	mixer    *mix.Mixer // nil until the card is open, and once it is lost
	speaker  speaker

	played  int64         // by the card, when it was last seen to move
	movedAt time.Duration // the instant of that
	stuck   bool

	connected bool  // the card is to play what the voices do
	origin    int64 // the mixer's frame at the timeline's zero
	follower  follower

	at       int64         // the frame that commands are meant for
	ahead    time.Duration // by how much that is after the timeline's now
	started  uint64        // voices, so far
	commands []mix.Command
}

// openOutput returns at once, since a sound server can take long to answer.
func openOutput(t *timeline, buffer time.Duration) *output {
	o := &output{timeline: t, buffer: cmp.Or(max(buffer, 0), defaultBuffer), opened: make(chan opening, 1)}
	o.follower = newFollower()
	go func() {
		speaker, err := openSpeaker(o.buffer)
		o.opened <- opening{speaker: speaker, err: err}
	}()
	return o
}

func (o *output) awaitCard() {
	if o.opened == nil {
		return
	}
	select {
	case result := <-o.opened:
		o.takeCard(result)
	case <-time.After(cardPatience):
	}
}

func (o *output) takeCard(result opening) {
	o.opened = nil
	if result.err != nil {
		cli.Warn("no sound: " + result.err.Error())
		return
	}
	o.mixer = result.speaker.Mixer()
	o.speaker = result.speaker
}

// adjust is called once a frame. It minds the card, and the delay.
func (o *output) adjust(instant time.Duration) {
	select {
	case result := <-o.opened:
		o.takeCard(result)
	default:
	}
	if o.mixer == nil {
		return
	}
	if o.speaker.Err() != nil {
		cli.Warn("no more sound: the sound card has gone away")
		o.release()
		return
	}

	if played := o.mixer.Progress().Played; played != o.played {
		o.played = played
		o.movedAt = instant
	}
	o.stuck = instant-o.movedAt > stuckAfter+o.buffer
	o.connected = o.connected && !o.stuck
	if o.connected {
		jump, pace := o.follower.endFrame(instant)
		o.timeline.shift += jump
		o.mixer.SetPace(pace)
	}
}

// look finds the frame that the next commands are meant for, and returns by how much that is too late.
func (o *output) look(instant, frameInstant, elapsed time.Duration) time.Duration {
	if o.mixer == nil || o.stuck {
		return 0
	}
	progress := o.mixer.Progress()
	if !o.connected {
		o.connect(max(progress.Mixed, o.at), frameInstant, elapsed)
	}
	slack := toDuration(o.origin-progress.Mixed) + instant + o.timeline.shift
	o.follower.note(slack, toDuration(progress.Mixed-progress.Played))

	due := o.origin + toFrames(o.timeline.now)
	o.at = max(due, progress.Mixed, o.at)
	o.ahead = toDuration(o.at - due)
	return o.ahead
}

// connect makes a first guess at the delay. It takes no long frame as a guide, since the first ones often are.
func (o *output) connect(next int64, frameInstant, elapsed time.Duration) {
	const usualFrame = time.Second / 60
	t := o.timeline
	earliest := frameInstant - min(cmp.Or(elapsed, usualFrame), usualFrame) + t.shift // that is to be in time
	if earliest > t.now {
		t.shift -= earliest - t.now
		earliest = t.now
	}
	o.origin = next + toFrames(margin+o.buffer/2-earliest)
	o.connected = true
	o.follower.begin(frameInstant)
}

// close lets the card play what it has been told, which ends in silence.
func (o *output) close() {
	o.awaitCard()
	if o.mixer == nil {
		return
	}
	if progress := o.mixer.Progress(); o.started > 0 && !o.stuck {
		rest := toDuration(max(o.at-progress.Mixed, 0)) + 3*o.buffer
		card.WaitFor(o.mixer, progress.Played+toFrames(rest), 2*rest)
	}
	o.release()
}

func (o *output) release() {
	o.speaker.Close()
	o.mixer.Close()
	o.mixer = nil
	o.connected = false
}

// A frame is 125/6 µs. These use that small ratio, so that they never overflow.
const (
	ratioFrames = 6
	ratioTime   = ratioFrames * time.Second / mix.Rate
)

func toFrames(d time.Duration) int64 { return int64((d * ratioFrames).Round(ratioTime) / ratioTime) }

func toDuration(frames int64) time.Duration { return time.Duration(frames) * ratioTime / ratioFrames }
