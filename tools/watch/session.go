package watch

import (
	"context"
	"errors"
	"os"
	"slices"
	"time"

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

	build   *build        // the one under way
	program program       // the latest that built
	stale   bool          // files have been saved since the latest build began
	problem string        // of the latest build
	asked   time.Time     // when the latest save was seen, or a key asked for a restart
	took    time.Duration // to build since then

	game     *game
	launches int
	resumes  bool // a game has run on the engine
	died     bool // the last game did, or had to be killed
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
		s.game.sayIfSlow()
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

// isHealthy reports whether there is a game that a save may leave running.
func (s *session) isHealthy() bool {
	g := s.game
	if g == nil || g.halt != nil {
		return false
	}
	return g.playing || !g.slow
}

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
		s.replaceGame()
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
	if s.afresh || s.game != nil && s.game.retries {
		s.restart()
	}
}

func (s *session) show(problem string) {
	s.problem = problem
	if s.game != nil {
		s.game.link.Show(problem)
	}
}
