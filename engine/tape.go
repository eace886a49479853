package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/scene"
)

// quitSum is 1 after a tick that ends the game.
const quitSum = "whether the game quit"

// auditedScenes is how many scenes are watched: the one that is running, and those before it.
const auditedScenes = 4

// A tape stands between a session's ticks and the world outside: it records what passes, or
// replaces it with what was recorded. It also records or checks what the ticks make of it.
type tape struct {
	reader  *recording.Reader
	writer  *recording.Writer
	path    string // of the reader
	game    string
	checks  bool // a difference from the recording is an error
	resumes bool // the recording is the play so far, from before the game was rebuilt

	tick     recording.Tick
	cameras  cameraState // as the last tick left them
	settings replayedSettings
	ticks    int
	time     time.Duration

	scenes   []*scene.Scene // the latest last
	state    State
	sums     []digest.Sum
	diverged error

	// Scratch.
	written []recording.Sum
	views   []recording.ViewChanges
	aside   cameraState
}

// open reads the recording to play, if there is one.
func (t *tape) open(config *Config) (err error) {
	t.path = config.Replay
	t.game = config.describe()
	if t.path == "" {
		return nil
	}
	t.reader, err = recording.Open(t.path)
	if err != nil {
		return err
	}
	if t.reader.Ticks == 0 {
		return fmt.Errorf("%s holds no tick to replay: record it again", t.path)
	}
	t.checks = !config.NoReplayCheck
	t.settings = replayedSettings{latest: map[string][]byte{}, setters: map[string]func([]byte) error{}}
	t.settings.due = append(t.settings.due, t.reader.Result().Settings...)
	return nil
}

// start begins any recording, and returns what the game starts with.
func (t *tape) start(config *Config, view [3]float32) (header recording.Header, err error) {
	header = recording.Header{Seed: cmp.Or(config.Seed, 1), View: view, Game: t.game, Processor: processor}
	if t.reader != nil {
		header.Seed = t.reader.Seed
		header.View = t.reader.View
	}
	if t.checks && t.reader.Version == 1 {
		cure := "upgrade it by replaying it with -record NEW.rec"
		if config.Record != "" {
			cure = config.Record + " will have ones that can"
		}
		cli.Warn(t.path + " is of version 1, whose checksums cannot be compared: " + cure)
	}
	if config.Record != "" {
		t.writer, err = recording.Create(config.Record, header)
	}
	return header, err
}

func (t *tape) running() bool { return t.reader != nil || t.writer != nil }

// begin and end go around a tick or a game's start. That may change the scenes that were left
// lately too, as a shop does the level's.
func (t *tape) begin(world *scene.Scene) {
	if !t.running() {
		return
	}
	t.scenes = slices.DeleteFunc(t.scenes, func(s *scene.Scene) bool { return s == world })
	t.scenes = append(t.scenes, world)
	t.scenes = slices.Delete(t.scenes, 0, max(len(t.scenes)-auditedScenes, 0))
	for _, s := range t.scenes {
		private.Of(s).Audit().Begin()
	}
}

func (t *tape) end(world *scene.Scene) {
	if !t.running() {
		return
	}
	for _, s := range t.scenes {
		private.Of(s).Audit().End()
	}
	t.cameras.take(world)
}

// next returns what the coming tick observes, given what is live.
func (t *tape) next(world *scene.Scene, l *loop.Loop, live recording.Tick) (*recording.Tick, error) {
	if t.reader == nil {
		t.tick = live
	} else if err := t.replay(world, l); err != nil {
		return nil, err
	}
	if t.writer != nil {
		t.cameras.noteChanges(world, &t.tick, t.views)
		t.views = t.tick.Views
		t.writer.Write(&t.tick)
	}
	t.ticks++
	t.time += t.tick.Dt
	return &t.tick, nil
}

func (t *tape) replay(world *scene.Scene, l *loop.Loop) error {
	if err := t.replaySettings(); err != nil {
		return err
	}
	lastDt := t.tick.Dt
	t.tick = *t.reader.Next()
	t.settings.due = append(t.settings.due[:0], t.reader.Result().Settings...)

	fields := recording.CameraFields
	if t.reader.Version == 1 {
		fields = recording.CameraFieldsV1
	}
	t.cameras.restore(world, &t.tick, fields)

	if dt := t.tick.Dt; dt == lastDt && dt != l.TickLength() {
		_ = l.SetTickRate(1 / dt.Seconds()) // this only sets the pace: the recorded step is used anyway
	}
	return nil
}

// sumUp records or checks the state that a tick or the start has left.
func (t *tape) sumUp(game *Game, l *loop.Loop, quit bool) {
	compares := t.checks && t.diverged == nil && t.reader.Result().HasSums
	if !compares && t.writer == nil {
		return
	}
	defer l.Span("checksum").End()
	// In a game that is resumed, what was done to its cameras meanwhile is recorded with the next tick.
	t.aside.take(game.Scene)
	t.cameras.apply(game.Scene)
	t.sums = private.Of(game.Scene).Audit().AppendSums(t.sums[:0])
	t.aside.apply(game.Scene)
	t.sums = t.state.appendSums(t.sums, game.State)
	t.sums = append(t.sums, digest.Sum{Name: quitSum, Value: oneIf(quit)})
	if compares {
		t.compare(t.reader.Result().Sums)
	}
	if t.writer != nil {
		t.written = t.written[:0]
		for _, sum := range t.sums {
			t.written = append(t.written, recording.Sum{Name: sum.Name, Value: sum.Value})
		}
		t.writer.WriteSums(t.written)
	}
}

// close completes a recording, and gives the verdict on a replay.
func (t *tape) close(quit bool) error {
	if quit && t.checks && t.reader.More() {
		t.divergeByQuitting()
	}
	err := t.diverged
	switch r := t.reader; {
	case r == nil:
	case r.Damaged:
		const cure = "restore it from a copy, or record it again"
		err = fmt.Errorf("%s is damaged, so its replay cannot be trusted: %s", t.path, cure)
	case r.CutOff:
		cli.Warn(fmt.Sprintf("%s is cut off: it plays as far as it goes, %d ticks", t.path, r.Ticks))
	}
	if t.writer != nil {
		err = errors.Join(err, t.writer.Close())
		t.writer = nil
	}
	return err
}
