package view

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

const noticeSeconds = 10

// A viewer shows one exhibit, and then whatever is dropped on its window.
type viewer struct {
	options options
	isTaped bool // the run is recorded or replayed

	shown       *exhibit
	environment *scene.Environment // the latest, which lights the models that follow it too

	noticeLeft  float32 // seconds
	sinceOpened int     // frames
}

// openFirst opens the file of the command line, which all the flags must suit.
func (v *viewer) openFirst(path string) (engine.Game, error) {
	first, err := open(path, &v.options)
	if err != nil {
		return engine.Game{}, err
	}
	if err := v.options.check(first.kind, path); err != nil {
		return engine.Game{}, err
	}
	if v.options.environment != "" {
		v.environment, err = loadEnvironment(v.options.environment)
	}
	v.options.camera = 0 // it was that model's
	return v.show(first), err
}

// show makes an exhibit the one that is shown, and returns its game with what all have in common.
func (v *viewer) show(e *exhibit) engine.Game {
	v.shown = e
	if e.kind == environmentKind {
		v.environment = e.lighting.environment
	} else if e.lighting != nil {
		e.lighting.environment = v.environment
	}
	game := e.Game
	game.Update = v.update
	game.Frame = v.frame
	return game
}

func (v *viewer) update(t *engine.Tick) error {
	if t.Input.Pressed(input.KeyEscape) {
		return engine.Quit
	}
	if v.shown.Update == nil {
		return nil
	}
	return v.shown.Update(t)
}

func (v *viewer) frame(t *engine.Tick) error {
	if paths := t.Input.Dropped(); len(paths) > 0 {
		private.Of(t).Notify(v.openDropped(t, paths))
		v.noticeLeft = noticeSeconds
		v.sinceOpened = 0
		return nil
	}
	if v.noticeLeft > 0 {
		v.clearUp(t)
	}
	return v.shown.Frame(t)
}

// clearUp follows a drop.
func (v *viewer) clearUp(t *engine.Tick) {
	// Once the renderer has let go of what is no longer shown, a collection frees its GPU memory and
	// ends any complaint about its shader.
	const framesKept = 3
	v.sinceOpened++
	if v.sinceOpened == framesKept {
		runtime.GC()
	}
	if v.sinceOpened > framesKept { // the time of the frames before is that of loading
		v.noticeLeft -= t.Dt
	}
	if v.noticeLeft <= 0 {
		private.Of(t).Notify(nil)
	}
}

// openDropped opens each file in turn. What comes with a model or a map is taken for a part of it.
func (v *viewer) openDropped(t *engine.Tick, paths []string) (problems error) {
	if v.isTaped {
		return errors.New("a dropped file is not opened while recording or replaying")
	}
	hasParts := func(path string) bool { return kindOf(path) == modelKind || kindOf(path) == mapKind }
	hasWhole := slices.ContainsFunc(paths, hasParts)
	for _, path := range paths {
		if !hasWhole || hasParts(path) || kindOf(path) == environmentKind {
			problems = errors.Join(problems, v.openOne(t, path))
		}
	}
	return problems
}

// openOne changes nothing if it fails.
func (v *viewer) openOne(t *engine.Tick, path string) error {
	next, err := open(path, &v.options)
	if err != nil {
		return err
	}
	canBeLit := v.shown.lighting != nil && v.shown.kind != environmentKind
	if next.kind == environmentKind && canBeLit {
		v.environment = next.lighting.environment
		v.shown.lighting.environment = v.environment
		return nil
	}
	if err := private.Of(t).Try(next.Scene); err != nil {
		return err
	}
	t.Switch(v.show(next))
	t.Window.SetTitle(filepath.Base(path))
	return nil
}
