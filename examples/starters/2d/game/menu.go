package game

import (
	"log"
	"slices"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
)

var (
	menuButtons   = input.Action{input.KeyEscape, input.PadStart}
	backButtons   = input.Action{input.KeyEscape, input.PadStart, input.PadB}
	chooseButtons = input.Action{input.KeyEnter, input.KeyNumpadEnter, input.KeySpace, input.PadA}

	// takenButtons have a meaning already: to the game, to the engine, and to the panel of tweaks.
	takenButtons = slices.Concat(restartButtons, input.Action{input.KeyF3, input.KeyF4, input.KeyF11})
)

// A Menu makes a whole game of a world: a title, a pause, settings, music and a saved best score.
//
// It runs in Game.Frame, while the world is paused. So it is no part of a recording, and a replay goes straight to
// the play.
type Menu struct {
	Save Save

	world    *World
	savePath string
	pages    []page // the open ones, the front one last
	selected int
	binding  *input.Action // that waits for a button
	view     menuView
	filling  bool // the screen, in the last frame
	greeted  bool // the title has been shown, or passed over
	obeyed   bool // the world has the player's own settings
}

// NewMenu reads the saved game. With no path, nothing is kept.
func NewMenu(world *World, savePath string) (*Menu, error) {
	save, err := loadSave(savePath)
	m := &Menu{Save: save, world: world, savePath: savePath}
	world.onWin = m.noteScore
	return m, err
}

// Game returns the world's game, with the menu over it.
func (m *Menu) Game() engine.Game {
	game := m.world.Game()
	game.Start = m.start
	game.Frame = m.frame
	game.Config.Window.Fullscreen = m.Save.Fullscreen
	return game
}

func (m *Menu) start(t *engine.Tick) error {
	m.filling = t.Window.Fullscreen()
	audio.Of(t).Music.Play(makeMusic()).SetLoop(true)
	return m.world.build(t)
}

func (m *Menu) frame(t *engine.Tick) (err error) {
	mixer := audio.Of(t)
	mixer.Music.SetVolume(loudness(m.Save.Music))
	mixer.Effects.SetVolume(loudness(m.Save.Effects))
	first := !m.greeted
	m.greeted = true
	if t.Replaying {
		return nil
	}

	switch {
	case first:
		m.open(m.titlePage)
	case m.binding != nil:
		m.bind(t.Input)
	case len(m.pages) > 0:
		err = m.steer(t)
	case t.Input.Pressed(menuButtons...):
		m.open(m.pausePage)
	}
	if err != nil {
		return err
	}
	if filling := t.Window.Fullscreen(); filling != m.filling { // by the settings, or by F11
		m.filling = filling
		m.Save.Fullscreen = filling
		m.save()
	}
	t.Loop.SetPaused(len(m.pages) > 0)
	m.show(t)
	return m.obey(t)
}

// loudness turns a setting into a volume. The ear hears even steps in its square.
func loudness(setting int) float32 { return float32(setting*setting) / (fullVolume * fullVolume) }

// obey gives the world the player's settings, if they have changed.
func (m *Menu) obey(t *engine.Tick) error {
	if m.obeyed {
		return nil
	}
	m.obeyed = true
	m.world.Best = m.Save.Best
	m.world.Keys = m.Save.Keys
	return m.world.recordSettings(t)
}

func (m *Menu) open(p page) {
	m.pages = append(m.pages, p)
	m.selected = 0
}

func (m *Menu) back() {
	m.pages = m.pages[:len(m.pages)-1]
	m.selected = 0
}

// steer acts on the front page, by keys, pad or mouse.
func (m *Menu) steer(t *engine.Tick) error {
	in := t.Input
	front := m.pages[len(m.pages)-1](t)
	count := len(front.rows)
	pointed := rowAt(t.Cursor)
	points := pointed >= 0 && pointed < count
	clicks := points && in.Pressed(input.MouseLeft)
	if clicks || points && in.Move().Len() > 0 {
		m.selected = pointed
	}
	selected := &front.rows[m.selected]
	less := in.Repeated(input.Horizontal.Minus...) || clicks && t.Cursor[0] < volumeMiddle
	more := in.Repeated(input.Horizontal.Plus...) || clicks

	var err error
	switch {
	case in.Pressed(backButtons...) && !front.stays:
		m.back()
	case in.Repeated(input.Vertical.Minus...):
		m.selected = (m.selected + count - 1) % count
	case in.Repeated(input.Vertical.Plus...):
		m.selected = (m.selected + 1) % count
	case less && selected.volume != nil:
		m.setVolume(selected.volume, *selected.volume-1)
	case more && selected.volume != nil:
		m.setVolume(selected.volume, *selected.volume+1)
	case clicks || in.Pressed(chooseButtons...):
		err = m.choose(selected)
	default:
		return nil
	}
	m.world.effects.Play(m.world.sounds.blip)
	return err
}

func (m *Menu) choose(r *row) error {
	switch {
	case r.quits:
		return engine.Quit
	case r.volume != nil:
		m.setVolume(r.volume, (*r.volume+1)%(fullVolume+1))
	case r.action != nil:
		m.binding = r.action
	default:
		r.do()
	}
	return nil
}

func (m *Menu) setVolume(volume *int, to int) {
	*volume = withinVolume(to)
	m.save()
}

// bind gives the next button that is pressed to the action that waits for one, and takes it from the others.
func (m *Menu) bind(in *input.State) {
	button, pressed := in.JustPressed()
	if !pressed || slices.Contains(takenButtons, button) {
		return
	}
	if !slices.Contains(menuButtons, button) {
		keys := &m.Save.Keys
		for _, action := range []*input.Action{&keys.Left, &keys.Right, &keys.Jump} {
			*action = slices.DeleteFunc(*action, func(b input.Button) bool { return b == button })
		}
		sameDevice := func(b input.Button) bool { return isOnPad(b) == isOnPad(button) }
		*m.binding = append(input.Action{button}, slices.DeleteFunc(*m.binding, sameDevice)...)
		m.save()
	}
	m.binding = nil
}

func isOnPad(b input.Button) bool { return b >= input.PadA }

func (m *Menu) noteScore() {
	if m.world.Score > m.Save.Best {
		m.Save.Best = m.world.Score
		m.save()
	}
}

// save lets the game go on if the disk is full.
func (m *Menu) save() {
	m.obeyed = false
	if m.savePath == "" {
		return
	}
	if other, err := loadSave(m.savePath); err == nil { // the game may be open twice
		m.Save.Best = max(m.Save.Best, other.Best)
	}
	if err := m.Save.write(m.savePath); err != nil {
		log.Printf("cannot save the game: %v", err)
	}
}
