package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/devlink"
)

// This is the part of a session that starts games, follows them and ends them.

func (s *session) heard(ctx context.Context, e devlink.Event) {
	switch e.Kind {
	case devlink.Playing:
		s.sayPlaying(e.Ticks)
	case devlink.Halted:
		const keys = "in the game, Enter plays on and F5 starts afresh"
		say("the game has stopped at tick %d: %s; %s; %s", e.Ticks, e.Text, s.game.prospect(), keys)
	case devlink.AskedAfresh:
		s.afresh = true
		s.restartAsAsked(ctx)
	case devlink.AskedRetry:
		s.restartAsAsked(ctx)
	}
}

// restartAsAsked answers a key in the game, with a program that has all that was saved.
func (s *session) restartAsAsked(ctx context.Context) {
	s.asked = time.Now()
	switch {
	case s.build != nil: // its game will be the one
	case s.stale: // what -dev has reloaded is not in the program yet
		s.rebuild(ctx)
	default:
		s.restart()
	}
}

// prospect says what a save will do for a game that has halted.
func (g *game) prospect() string {
	switch {
	case g.playing:
		return "the next save goes back to just before that"
	case g.start.Ticks > 0:
		return fmt.Sprintf("the next save tries again for tick %d", g.start.Ticks)
	}
	return "the next save tries again"
}

// sayIfSlow explains, once, a window that stays black. Only the tool can, since the game may hang.
func (g *game) sayIfSlow() {
	const slowStart = 2 * time.Second
	if g == nil || g.slow || !g.isStarting() || time.Since(g.began) < slowStart {
		return
	}
	g.slow = true
	doing := "starting"
	if g.start.Ticks > 0 {
		doing = fmt.Sprintf("catching up to tick %d", g.start.Ticks)
	}
	say("the game is still %s; if it hangs, the next save ends that and tries again", doing)
}

func (s *session) sayPlaying(ticks int) {
	total := time.Since(s.asked).Seconds()
	line := fmt.Sprintf("playing from tick %d after %.2f s", ticks, total)
	if s.took > 0 {
		line += fmt.Sprintf(" (build %.2f s, start %.2f s)", s.took.Seconds(), max(total-s.took.Seconds(), 0))
	}
	if s.launches == 1 {
		line += "; a save plays on from where you are, and F5 starts afresh"
	}
	say("%s", line)
}

// restart runs the latest program again.
func (s *session) restart() {
	s.replaceGame()
	s.took = 0
	s.startGame()
}

func (s *session) arguments() []string {
	if s.program.takesDev {
		return append([]string{"-dev"}, s.flags...)
	}
	return s.flags
}

func (s *session) startGame() {
	if s.afresh {
		s.setPlay(play{})
		s.afresh = false
	}
	start := devlink.Start{
		Record:     s.work.newPath("play.rec"),
		Resume:     s.play.path,
		Ticks:      s.play.ticks,
		State:      s.state,
		AfterDeath: s.died,
	}
	g, err := launch(s.program.path, s.arguments(), s.project.home, start)
	if err != nil {
		say("cannot start the game; waiting for the next save\n%v", err)
		return
	}
	s.work.note(gameRole, g.cmd.Process.Pid)
	s.game = g
	s.launches++
	s.show(s.problem)
	if !s.program.usesRun {
		const notice = "started after %.2f s; with no engine.Main or engine.Run, each save starts it afresh"
		say(notice, time.Since(s.asked).Seconds())
	}
}

// replaceGame is endGame, for a game that another will follow.
func (s *session) replaceGame() {
	if s.game != nil {
		s.game.link.Replace()
	}
	s.endGame()
}

// endGame keeps the play and the state of any game that there is.
func (s *session) endGame() {
	g := s.game
	if g == nil {
		return
	}
	g.end()
	s.work.note(gameRole, 0)
	s.game = nil
	s.state = g.state
	s.died = !g.cmd.ProcessState.Success()
	s.resumes = s.resumes || g.opened
	if played, ok := g.played(); ok {
		s.setPlay(played)
	}
	if s.play.path != g.start.Record {
		_ = os.Remove(g.start.Record) // it may not exist
	}
}

func (s *session) setPlay(next play) {
	_ = os.Remove(s.play.path) // there may be none
	s.play = next
}

// exited deals with a game that has ended without being told to.
func (s *session) exited(ctx context.Context) error {
	const usageCode = 2 // as after a crash, too
	g := s.game
	s.endGame()
	s.died = true
	status := g.cmd.ProcessState
	neverRan := s.launches == 1 && !g.playing
	switch {
	case ctx.Err() != nil: // Ctrl-C reaches both
	case g.finished && !status.Success() && g.halt == nil:
		return fmt.Errorf("the game ended with %v", status)
	case g.finished, status.Success() && (g.playing || !s.resumes):
		return errFinished
	case neverRan && g.failed: // for want of a display, say, or of the file to replay
		return errors.New("the game cannot start")
	case neverRan && status.ExitCode() == usageCode && g.crash == "" && len(s.arguments()) > 0:
		return cli.Usagef("the game refused its flags: %s", strings.Join(s.arguments(), " "))
	case s.play.ticks > 0:
		say("the game died: %s; the next save goes back to tick %d", cmp.Or(g.crash, status.String()), s.play.ticks)
	default:
		say("the game died: %s; waiting for the next save", cmp.Or(g.crash, status.String()))
	}
	return nil
}
