package engine

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// ErrDiverged is wrapped by the error of a replay that did not give the scenes that were recorded.
var ErrDiverged = errors.New("the replay differs from the recording")

// A tape stands between a session's ticks and the world outside: it records what passes, or
// replaces it with what was recorded.
type tape struct {
	reader *recording.Reader
	writer *recording.Writer
	path   string // of the reader
	game   string

	tick     recording.Tick
	look     [12]float32 // as the last tick left the cameras
	ticks    int
	time     time.Duration
	checkAt  time.Duration
	agreed   int // the last tick before which the checksums matched
	diverged error
}

func (t *tape) start(config *Config, view [3]float32) (header recording.Header, err error) {
	t.path, t.game = config.Replay, config.describe()
	header = recording.Header{Seed: cmp.Or(config.Seed, 1), View: view, Game: t.game}
	if t.reader != nil {
		header.Seed, header.View = t.reader.Seed, t.reader.View
	}
	if config.Record != "" {
		t.writer, err = recording.Create(config.Record, header)
	}
	return header, err
}

// next returns what the coming tick observes, given what is live.
func (t *tape) next(world *scene.Scene, l *loop.Loop, live recording.Tick) *recording.Tick {
	if t.reader != nil {
		t.replay(world, l)
	} else {
		t.tick = live
	}
	if t.writer != nil {
		t.tick.Look = lookOf(world)
		t.tick.HasLook = t.tick.Look != t.look
		if t.tick.HasChecksum = t.time >= t.checkAt; t.tick.HasChecksum {
			t.tick.Checksum, t.checkAt = world.Checksum(), t.time+time.Second
		}
		t.writer.Write(&t.tick)
	}
	t.ticks++
	t.time += t.tick.Dt
	return &t.tick
}

func (t *tape) replay(world *scene.Scene, l *loop.Loop) {
	last := t.tick.Dt
	if t.tick = *t.reader.Next(); t.tick.HasLook {
		setLook(world, t.tick.Look)
	} else {
		setLook(world, t.look)
	}
	if dt := t.tick.Dt; dt == last && dt != l.TickLength() {
		_ = l.SetTickRate(1 / dt.Seconds()) // this only sets the pace: the recorded step is used anyway
	}
	if t.tick.HasChecksum {
		t.compare(t.tick.Checksum, world)
	}
}

func (t *tape) compare(recorded uint32, world *scene.Scene) {
	switch {
	case t.diverged != nil:
	case recorded == world.Checksum():
		t.agreed = t.ticks
	default:
		when := fmt.Sprintf("first between ticks %d and %d (%.1f s in)", t.agreed, t.ticks, t.time.Seconds())
		why := "the game has changed, or its state is changed by something other than its ticks"
		if t.ticks == 0 {
			when = "from the start"
		}
		if t.reader.Game != t.game {
			why = fmt.Sprintf("it was made with %q, and this is %q", t.reader.Game, t.game)
		}
		t.diverged = fmt.Errorf("%s: %w, %s: %s", t.path, ErrDiverged, when, why)
	}
}

// close takes the last scene, which is nil if the game never started.
func (t *tape) close(world *scene.Scene) error {
	switch r := t.reader; {
	case r == nil || world == nil:
	case r.CutOff:
		cli.Warn(fmt.Sprintf("%s is cut off: it plays as far as it goes, %d ticks", t.path, r.Ticks))
	case !r.More():
		t.compare(r.LastChecksum, world)
	}
	writer := t.writer
	if t.writer = nil; writer != nil {
		return errors.Join(t.diverged, writer.Close(world.Checksum()))
	}
	return t.diverged
}

// lookFields lists what a per-frame hook may change that a tick can observe.
func lookFields(s *scene.Scene) [12]*float32 {
	c, flat := &s.Camera, &s.Camera2D
	return [...]*float32{
		&c.Pivot[0], &c.Pivot[1], &c.Pivot[2], &c.Yaw, &c.Pitch, &c.Distance, &c.FOV, &c.Height,
		&flat.Scroll[0], &flat.Scroll[1], &flat.Zoom, &flat.Rotation,
	}
}

func lookOf(s *scene.Scene) (look [12]float32) {
	for i, field := range lookFields(s) {
		look[i] = *field
	}
	return look
}

func setLook(s *scene.Scene, look [12]float32) {
	for i, field := range lookFields(s) {
		*field = look[i]
	}
}
