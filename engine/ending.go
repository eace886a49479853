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
	takenOver    stopCause = "it was taken over" // which ends a replay, and not the run
	halted       stopCause = "it halted"         // under takt watch, which has shown why
	replaced     stopCause = "it was replaced"   // by takt watch
)

var errDisplayLost = errors.New("the display was lost, or its driver ended the program")

// finish completes the recording and saves the timing. It takes the game's error, and returns the run's.
func (d *desktop) finish(cause stopCause, err error) (*timing.Report, error) {
	ending := d.ending(cause, err)
	err = errors.Join(err, d.profile.save(), d.session.Close(), d.judgeUnplayed(cause))
	if err != nil && ending.How == timing.Finished {
		ending = timing.Ending{How: timing.Failed, Why: err.Error()}
	}
	if d.config.Record != "" && d.session.tape.ticks == 0 && ending.How != timing.Failed {
		cli.Warn("no tick ran, so nothing was recorded to " + d.config.Record)
	}

	d.recorder.SetEnding(ending)
	report := d.recorder.Report()
	report.Title = d.config.title()
	report.Renderer = d.renderer.Info().Renderer
	report.Settings = d.conditions
	if d.recorder.Len() > 0 {
		for _, path := range d.config.timingFiles() {
			err = errors.Join(err, report.Save(path))
		}
	}
	return report, err
}

func (d *desktop) ending(cause stopCause, err error) timing.Ending {
	hasLength := d.config.Frames > 0 || d.config.Duration > 0 || d.config.Replay != ""
	switch {
	case err != nil:
		return timing.Ending{How: timing.Failed, Why: err.Error()}
	case cause == panicked || cause == halted:
		return timing.Ending{How: timing.Failed, Why: fmt.Sprintf("%s in frame %d", cause, d.recorder.Len())}
	case d.remote.meddled != "": // its frames are not those of any other run
		return timing.Ending{How: timing.Early, Why: d.remote.meddled}
	case hasLength && cause != limitReached && !d.session.Replayed():
		return timing.Ending{How: timing.Early, Why: fmt.Sprintf("%s after %d frames", cause, d.recorder.Len())}
	}
	return timing.Ending{How: timing.Finished}
}

// judgeUnplayed fails a replay that was stopped from outside, since the rest of it went unchecked.
// One that was asked to stop only says so.
func (d *desktop) judgeUnplayed(cause stopCause) error {
	if !d.session.tape.checks || d.session.Replayed() {
		return nil
	}
	switch cause {
	case windowClosed, interrupted:
		return d.session.tape.incomplete(cause)
	case limitReached:
		cli.Warn(fmt.Sprintf("%s: the replay stopped as asked, with %s", d.config.Replay, d.session.tape.unplayed()))
	}
	return nil
}
