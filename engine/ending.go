package engine

import (
	"errors"
	"fmt"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop/timing"
)

// A stopCause is what brought a run to its end.
type stopCause string

const (
	limitReached stopCause = "it reached its end"
	gameQuit     stopCause = "the game quit"
	windowClosed stopCause = "its window was closed"
	interrupted  stopCause = "it was interrupted"
	failed       stopCause = "it failed"
	panicked     stopCause = "it panicked"
)

var errDisplayLost = errors.New("the display was lost, or its driver ended the program")

// finish completes the recording and saves the timing. It takes the game's error, and returns the run's.
func (r *run) finish(cause stopCause, err error) (*timing.Report, error) {
	ending := r.ending(cause, err)
	err = errors.Join(err, r.Close(), r.judgeUnplayed(cause))
	if err != nil && ending.How == timing.Finished {
		ending = timing.Ending{How: timing.Failed, Why: err.Error()}
	}
	if r.Record != "" && r.tape.ticks == 0 && err == nil && cause != panicked {
		cli.Warn("no tick ran, so nothing was recorded to " + r.Record)
	}

	r.recorder.SetEnding(ending)
	report := r.recorder.Report()
	report.Title, report.Renderer, report.Settings = r.title(), r.renderer.Info().Renderer, r.conditions
	if r.recorder.Len() > 0 {
		for _, path := range r.timingFiles() {
			err = errors.Join(err, report.Save(path))
		}
	}
	return report, err
}

func (r *run) ending(cause stopCause, err error) timing.Ending {
	hasLength := r.Frames > 0 || r.Duration > 0 || r.Replay != ""
	switch {
	case err != nil:
		return timing.Ending{How: timing.Failed, Why: err.Error()}
	case cause == panicked:
		return timing.Ending{How: timing.Failed, Why: fmt.Sprintf("%s in frame %d", cause, r.recorder.Len())}
	case hasLength && cause != limitReached && !r.Replayed():
		return timing.Ending{How: timing.Early, Why: fmt.Sprintf("%s after %d frames", cause, r.recorder.Len())}
	}
	return timing.Ending{How: timing.Finished}
}

// judgeUnplayed fails a replay that was stopped from outside, since the rest of it went unchecked.
// One that was asked to stop only says so.
func (r *run) judgeUnplayed(cause stopCause) error {
	if !r.tape.checks || r.Replayed() {
		return nil
	}
	switch cause {
	case windowClosed, interrupted:
		return fmt.Errorf("%s: the replay is not complete, since %s with %s", r.Replay, cause, r.tape.unplayed())
	case limitReached:
		cli.Warn(fmt.Sprintf("%s: the replay stopped as asked, with %s", r.Replay, r.tape.unplayed()))
	}
	return nil
}
