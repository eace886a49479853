package watch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/devlink"
	"github.com/takt-engine/takt/shaders"
)

const (
	pollEvery = 10 * time.Millisecond

	// youngBuild is the age up to which a save cancels a build. An older one may be minutes into compiling C.
	youngBuild = 3 * time.Second
)

// errFinished ends a session whose game the user has closed.
var errFinished = errors.New("the game has finished")

// A session is one run of the command. All that it does happens in turn, in run.
type session struct {
	project *project
	flags   []string
	saves   saves
	work    *workshop

	build   *build    // the one under way
	program program   // the latest that built
	stale   bool      // files have been saved since the latest build began
	problem string    // of the latest build
	asked   time.Time // when the latest save was seen, or F5
	took    time.Duration

	game     *game
	launches int
	resumes  bool // a game has run on the engine
	afresh   bool // the next game is to start from the beginning
	play     play
	state    []byte
}

func newSession(ctx context.Context, folder string, flags []string) (*session, error) {
	p, err := findProject(ctx, folder)
	if err != nil {
		return nil, err
	}
	packages, _ := p.list(ctx) // the build fails too, and says why
	if err := p.checkIsProgram(packages); err != nil {
		return nil, err
	}

	s := &session{project: p, flags: flags, asked: time.Now()}
	s.saves.watcher, err = shaders.NewWatcher()
	if err != nil {
		return nil, err
	}
	_, err = s.saves.follow(p.sourcesOf(packages), time.Now())
	if err == nil {
		s.work, err = openWorkshop(p.env.GOTMPDIR)
	}
	if err != nil {
		s.saves.watcher.Close()
		return nil, err
	}
	return s, nil
}

func (s *session) close() {
	if s.build != nil {
		s.build.abandon()
	}
	s.endGame()
	s.saves.watcher.Close()
	s.work.close()
}

func (s *session) run(ctx context.Context) error {
	say("building %s", s.project.folder)
	s.rebuild(ctx)
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for ctx.Err() == nil {
		err := s.step(ctx, poll.C)
		if errors.Is(err, errFinished) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// step waits for one thing to happen, and deals with it.
func (s *session) step(ctx context.Context, poll <-chan time.Time) error {
	var built, exited <-chan struct{}
	var events <-chan devlink.Event
	if s.build != nil {
		built = s.build.done
	}
	if s.game != nil {
		exited = s.game.exited
		events = s.game.events
	}

	select {
	case <-poll:
		changed, err := s.saves.changed()
		s.saved(ctx, changed, err)
	case <-built:
		s.built(ctx)
	case e, open := <-events:
		s.game.hear(e, open)
		s.heard(ctx, e)
	case <-exited:
		return s.exited(ctx)
	}
	return nil
}

func (s *session) saved(ctx context.Context, changed []string, err error) {
	if err != nil {
		say("%v", err)
	}
	if s.problem == "" { // a test that lacks its package clause does fail a build
		changed = slices.DeleteFunc(changed, isTest)
	}
	if len(changed) == 0 {
		return
	}
	s.stale = true
	if s.build == nil && s.problem == "" && s.isHealthy() && s.game.reloadsAll(changed) {
		return
	}
	s.asked = time.Now()
	s.rebuild(ctx)
}

func (s *session) isHealthy() bool { return s.game != nil && s.game.halt == nil }

func (g *game) reloadsAll(files []string) bool {
	return !slices.ContainsFunc(files, func(name string) bool { return !g.reloads[name] })
}

// rebuild starts a build, unless an old one is under way. Another follows that.
func (s *session) rebuild(ctx context.Context) {
	if s.build != nil {
		if time.Since(s.build.started) > youngBuild {
			return
		}
		s.build.abandon()
	}
	s.stale = false
	s.build = startBuild(ctx, s.project, s.work, s.program.path == "")
}

func (s *session) built(ctx context.Context) {
	b := s.build
	s.build = nil
	if b.packages != nil {
		changed, err := s.saves.follow(s.project.sourcesOf(b.packages), b.started)
		if err != nil {
			say("%v", err)
		}
		s.stale = s.stale || len(slices.DeleteFunc(changed, isTest)) > 0
	}

	switch {
	case ctx.Err() != nil:
	case s.stale:
		b.abandon()
		s.rebuild(ctx)
	case b.err != nil:
		b.abandon()
		s.failed(b.err)
	case b.program.sum == s.program.sum && s.isHealthy() && !s.afresh:
		b.abandon()
		s.show("")
		say("the program is the same as before, and plays on")
	default:
		s.endGame()
		_ = os.RemoveAll(s.program.folder) // what stays goes with the workshop
		s.program = b.program
		s.took = b.took
		s.problem = ""
		s.startGame()
	}
}

func (s *session) failed(err error) {
	next := "waiting for the next save"
	if s.isHealthy() {
		next = "the old game plays on"
	}
	say("the build failed; %s\n%v", next, err)
	s.show(err.Error())
	if s.afresh {
		s.restart()
	}
}

func (s *session) show(problem string) {
	s.problem = problem
	if s.game != nil {
		s.game.link.Show(problem)
	}
}

func (s *session) heard(ctx context.Context, e devlink.Event) {
	switch e.Kind {
	case devlink.Playing:
		s.sayPlaying(e.Ticks)
	case devlink.Halted:
		say("the game has stopped at tick %d: %s; %s, or F5 starts afresh", e.Ticks, e.Text, s.game.prospect())
	case devlink.AskedAfresh:
		s.afresh = true
		s.asked = time.Now()
		switch {
		case s.build != nil: // its game will be the fresh one
		case s.stale: // what -dev has reloaded is not in the program yet
			s.rebuild(ctx)
		default:
			s.restart()
		}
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
	s.endGame()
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
	start := devlink.Start{Record: s.work.newPath("play.rec"), Resume: s.play.path, Ticks: s.play.ticks, State: s.state}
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
		const notice = "started after %.2f s; the program does not use engine.Main or Run, so each save starts it afresh"
		say(notice, time.Since(s.asked).Seconds())
	}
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
	s.resumes = s.resumes || g.opened
	if played, ok := g.played(); ok {
		s.setPlay(played)
	} else {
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
	status := g.cmd.ProcessState
	switch {
	case ctx.Err() != nil: // Ctrl-C reaches both
	case g.finished && !status.Success() && g.halt == nil:
		return fmt.Errorf("the game ended with %v", status)
	case g.finished, status.Success() && (g.playing || !s.resumes):
		return errFinished
	case status.ExitCode() == usageCode && g.crash == "" && s.launches == 1 && !g.playing && len(s.arguments()) > 0:
		return cli.Usagef("the game refused its flags: %s", strings.Join(s.arguments(), " "))
	case s.play.ticks > 0:
		say("the game died: %s; the next save goes back to tick %d", cmp.Or(g.crash, status.String()), s.play.ticks)
	default:
		say("the game died: %s; waiting for the next save", cmp.Or(g.crash, status.String()))
	}
	return nil
}
