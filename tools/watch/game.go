package watch

import (
	"os"
	"os/exec"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/devlink"
)

// patience is how long a game may take to end before it is killed.
const patience = 2 * time.Second

// A game is one run of a program, and what it has said of itself.
type game struct {
	cmd    *exec.Cmd
	link   *devlink.Game
	events <-chan devlink.Event // nil once there are no more
	exited chan struct{}
	start  devlink.Start

	began time.Time // when the engine opened it
	slow  bool      // it has been said to be long in starting

	state    []byte
	reloads  map[string]bool // the files that -dev reloads
	opened   bool            // the engine is running it
	playing  bool
	finished bool
	failed   bool
	halt     *devlink.Event
	retries  bool // the user wants to play on from just before the halt
	crash    string
}

func launch(path string, args []string, folder string, start devlink.Start) (*game, error) {
	cmd := exec.Command(path, args...)
	cmd.Dir = folder
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	link, err := devlink.Launch(cmd, start)
	if err != nil {
		return nil, err
	}
	g := &game{
		cmd:     cmd,
		link:    link,
		events:  link.Events,
		exited:  make(chan struct{}),
		start:   start,
		state:   start.State,
		reloads: map[string]bool{},
	}
	go func() {
		defer close(g.exited)
		_ = cmd.Wait() // ProcessState has the outcome
	}()
	return g, nil
}

// hear takes the outcome of receiving from events.
func (g *game) hear(e devlink.Event, open bool) {
	if !open {
		g.events = nil
	}
	switch e.Kind {
	case devlink.Opened:
		g.opened = true
		g.began = time.Now()
	case devlink.Playing:
		g.playing = true
	case devlink.Halted:
		g.halt = &e
	case devlink.AskedRetry:
		g.retries = true
	case devlink.StateSaved:
		g.state = e.State
	case devlink.Reloads:
		g.reloads[e.Text] = true
	case devlink.Finished:
		g.finished = true
	case devlink.Failed:
		g.failed = true
	case devlink.Crashed:
		g.crash = e.Text
	}
}

// isStarting reports whether the engine runs the game, and has shown neither a frame nor a fault.
func (g *game) isStarting() bool { return g.opened && !g.playing && g.halt == nil }

// end returns once the game has exited, and all that it said has been heard.
func (g *game) end() {
	g.link.End()
	if !g.opened {
		askToEnd(g.cmd.Process)
	}
	timeIsUp := time.After(patience)
	for exited := g.exited; exited != nil || g.events != nil; {
		select {
		case e, open := <-g.events:
			g.hear(e, open)
		case <-exited:
			exited = nil
		case <-timeIsUp:
			_ = g.cmd.Process.Kill() // this fails if it has exited, and a child of its own holds the link open
			<-g.exited
			return
		}
	}
}

// A play is all the ticks so far: the first so many of a recording.
type play struct {
	path  string
	ticks int
}

// played returns the play of a game that has ended. It returns false if that holds less than the game was given,
// unless the user has chosen to go on from there.
func (g *game) played() (play, bool) {
	if g.retries && g.halt.Ticks == 0 {
		return play{}, true
	}
	if !g.playing && !g.retries {
		return play{}, false
	}
	tape, err := recording.Open(g.start.Record)
	if err != nil { // it died before it had written any
		return play{}, false
	}
	ticks := tape.Ticks
	switch {
	case g.halt != nil:
		ticks = min(ticks, g.halt.Ticks)
	case tape.CutOff:
		ticks-- // the last may be the one that it died or hung in
	}
	return play{path: g.start.Record, ticks: ticks}, ticks > 0 && (ticks >= g.start.Ticks || g.retries)
}
