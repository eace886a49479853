package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/devlink"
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
	reader     *recording.Reader // nil once the player has taken over
	writer     writers
	journal    string // a file for the play so far, which a rebuilt game resumes from
	audits     bool   // it has been recording or replaying
	writesSums bool   // only the user's own recording needs them
	path       string // of the reader
	game       string
	checks     bool // a difference from the recording is an error
	resumes    bool // the recording is the play so far, from before the game was rebuilt

	tick      recording.Tick
	cameras   cameraState // as the last tick left them
	settings  replayedSettings
	clipboard tapedClipboard
	ticks     int
	time      time.Duration

	scenes   []*scene.Scene // the latest last
	state    State
	sums     []digest.Sum
	diverged error
	verdict  error // on a replay that was taken over

	// Scratch.
	written []recording.Sum
	views   []recording.ViewChanges
	aside   cameraState
}

// open reads the recording to play, if there is one.
func (t *tape) open(config *Config, watch devlink.Start) (err error) {
	t.path = cmp.Or(watch.Resume, config.Replay)
	t.resumes = watch.Resume != ""
	t.journal = watch.Record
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
	t.checks = !config.NoReplayCheck && !t.resumes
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
	t.writer, err = createWriters(header, config.Record, t.journal)
	t.writesSums = config.Record != ""
	t.audits = t.reader != nil || t.writer != nil
	return header, err
}

// begin and end go around a tick or a game's start. That may change the scenes that were left
// lately too, as a shop does the level's.
func (t *tape) begin(world *scene.Scene) {
	if !t.audits {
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
	if !t.audits {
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
	t.clipboard.known = false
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

	if dt := t.tick.Dt; dt == lastDt && dt != l.TickLength() && !t.resumes {
		_ = l.SetTickRate(1 / dt.Seconds()) // this only sets the pace: the recorded step is used anyway
	}
	return nil
}

// compares reports whether the state that a tick or the start has left is to be checked.
func (t *tape) compares() bool { return t.checks && t.diverged == nil && t.reader.Result().HasSums }

// sumUp records or checks the state that a tick or the start has left.
func (t *tape) sumUp(game *Game, quit bool) {
	// In a game that is resumed, what was done to its cameras meanwhile is recorded with the next tick.
	t.aside.take(game.Scene)
	t.cameras.apply(game.Scene)
	t.sums = private.Of(game.Scene).Audit().AppendSums(t.sums[:0])
	t.aside.apply(game.Scene)
	t.sums = t.state.appendSums(t.sums, game.State)
	t.sums = append(t.sums, digest.Sum{Name: quitSum, Value: oneIf(quit)})
	if t.compares() {
		t.compare(t.reader.Result().Sums)
	}
	if t.writesSums {
		t.written = t.written[:0]
		for _, sum := range t.sums {
			t.written = append(t.written, recording.Sum{Name: sum.Name, Value: sum.Value})
		}
		t.writer.WriteSums(t.written)
	}
}

// takeOver ends the replay where it stands. Any recording goes on.
func (t *tape) takeOver() error {
	err := t.replaySettings()
	t.settings.due = nil
	t.verdict = t.judge()
	if t.checks && t.reader.More() {
		t.verdict = errors.Join(t.verdict, t.incomplete(takenOver))
	}
	t.reader = nil
	t.checks = false
	return err
}

// close completes a recording, and gives the verdict on a replay.
func (t *tape) close(quit bool) error {
	if quit && t.checks && t.reader.More() {
		t.divergeByQuitting()
	}
	err := t.verdict
	if t.reader != nil {
		err = t.judge()
	}
	err = errors.Join(err, t.writer.Close())
	t.writer = nil
	t.writesSums = false
	return err
}
