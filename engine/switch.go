package engine

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"
	"weak"

	"github.com/takt-engine/takt/scene"
)

// Switch replaces the game with another, such as a title screen or a fresh level, once the call in
// progress returns. That one is not paused, and starts at normal speed. Only a switch in
// Game.Update is replayed: from Game.Frame, use [Tick.Send] to have a tick do it.
//
// A game that was switched away from goes on where it was, with no call of Start. It is known by its
// Scene, with the same Start and Update. One with no Scene gets a new one, and so starts afresh.
func (t *Tick) Switch(game Game) { t.session.next = &nextGame{Game: game} }

// Restart is [Tick.Switch], but always calls Start. A Scene that is the game's own keeps what it holds.
func (t *Tick) Restart(game Game) { t.session.next = &nextGame{Game: game, restart: true} }

// Game returns the game that is running, with its Scene, to switch back to later.
func (t *Tick) Game() Game { return t.session.game }

type nextGame struct {
	Game
	restart bool
}

// A bookmark is how far a game had come when it was switched away from.
type bookmark struct {
	hooks   string
	played  time.Duration
	ticks   int
	speed   float64
	cameras cameraState
}

// bookmarks holds, for each scene that the program can still reach, the games that were left in it,
// the oldest first. Several share a scene where a menu lies over a level.
type bookmarks map[weak.Pointer[scene.Scene]][]bookmark

func (b bookmarks) leave(game Game, mark bookmark) {
	maps.DeleteFunc(b, func(world weak.Pointer[scene.Scene], _ []bookmark) bool { return world.Value() == nil })
	mark.hooks = hooksOf(game)
	key := weak.Make(game.Scene)
	b[key] = append(b[key], mark)
}

// take returns a game's bookmark. The games that were started in its scene after it are over.
func (b bookmarks) take(game Game) (mark bookmark, found bool) {
	key := weak.Make(game.Scene)
	hooks := hooksOf(game)
	at := slices.IndexFunc(b[key], func(mark bookmark) bool { return mark.hooks == hooks })
	if at < 0 {
		return bookmark{}, false
	}
	mark = b[key][at]
	b[key] = b[key][:at]
	return mark, true
}

// hooksOf tells games apart by where their functions are written, since functions cannot be compared.
func hooksOf(game Game) string { return sourceOf(game.Start) + " " + sourceOf(game.Update) }

func sourceOf(hook func(*Tick) error) string {
	if hook == nil {
		return ""
	}
	code := runtime.FuncForPC(reflect.ValueOf(hook).Pointer())
	if strings.HasSuffix(code.Name(), "-fm") { // a method value, which has no source of its own
		return code.Name()
	}
	file, line := code.FileLine(code.Entry()) // not its name: inlining gives a literal several
	return fmt.Sprint(file, ":", line)
}

// switchGames goes to the game that was asked for, if any, and on to any that its Start asks for.
func (s *Session) switchGames(window windowSize) error {
	for s.next != nil {
		next := *s.next
		s.next = nil
		mark, resumes := s.leaveFor(next)
		if next.Scene == nil || !resumes && next.Scene == next.givenScene {
			next.Scene = scene.New()
			next.givenScene = next.Scene
		}
		s.game = next.Game
		s.stages = next.allStages()
		s.played = mark.played
		s.tick.Count = mark.ticks
		s.loop.SetPaused(false)
		if err := s.loop.SetSpeed(mark.speed); err != nil {
			return err
		}

		if resumes {
			window.give(s.game.Scene)
			s.tape.cameras = mark.cameras
			continue
		}
		s.tape.begin(s.game.Scene)
		err := s.call(s.game.Start, &s.tick, 0, window)
		s.tape.end(s.game.Scene)
		if err != nil {
			return err
		}
	}
	return nil
}

// leaveFor bookmarks the game that is running, and returns where the next one is to be taken up.
func (s *Session) leaveFor(next nextGame) (mark bookmark, resumes bool) {
	if s.game.Scene != nil {
		s.bookmarks.leave(s.game, bookmark{
			played:  s.played,
			ticks:   s.tick.Count,
			speed:   s.loop.Speed(),
			cameras: s.tape.cameras.clone(),
		})
	}
	itself := next.Scene == s.game.Scene && hooksOf(next.Game) == hooksOf(s.game)
	mark, found := s.bookmarks.take(next.Game)
	if !found || itself || next.restart {
		return bookmark{speed: 1}, false
	}
	return mark, true
}
