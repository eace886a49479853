package game

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
)

func newMenu(t *testing.T, savePath string) *Menu {
	t.Helper()
	m, err := NewMenu(New(), savePath)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// openTitle starts the game as a player does.
func openTitle(t *testing.T, savePath string) (*Menu, *enginetest.Player) {
	t.Helper()
	m := newMenu(t, savePath)
	play := enginetest.Start(t, m.Game())
	play.Run(1)
	return m, play
}

func tap(play *enginetest.Player, buttons ...input.Button) {
	for _, button := range buttons {
		play.Tap(button)
		play.Run(1)
	}
}

const down, enter, escape = input.KeyDown, input.KeyEnter, input.KeyEscape

func TestTheWorldWaitsUnderTheTitleAndThePause(t *testing.T) {
	m, play := openTitle(t, "")
	slime := m.world.Enemies[0]
	moves := func() bool {
		from := slime.Position()
		play.Run(10)
		return slime.Position() != from
	}
	play.Golden("testdata/title.png")
	for i, button := range []input.Button{enter, escape, input.PadStart} {
		if before := moves(); before != (i == 1) {
			t.Fatalf("before %v, the slime moves: %t", button, before)
		}
		tap(play, button)
	}
	if !moves() || play.TimesPlayed("music") != 1 {
		t.Errorf("the slime stands still, or it played %v", play.Played())
	}
}

func TestTheMouseChoosesToo(t *testing.T) {
	_, play := openTitle(t, "")
	const quitRow, scale = 2, 3 // the window is three times the screen
	play.MoveCursor(rowCorner(quitRow).Add(mgl32.Vec2{5, 5}).Mul(scale))
	play.Tap(input.MouseLeft)
	if !play.Done() {
		t.Error("the game has not quit")
	}
}

func TestSettingsHoldInTheNextRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "saves", "save.json")
	_, play := openTitle(t, path)
	tap(play, down, enter)               // the settings
	tap(play, down, input.KeyLeft)       // quieter effects
	tap(play, down, enter)               // fullscreen
	tap(play, down, down, down, enter)   // jump with...
	tap(play, input.KeyR, input.KeyLeft) // not R, which restarts
	play.Golden("testdata/settings.png")

	m, play := openTitle(t, path)
	tap(play, enter)
	play.Run(5)
	from := m.world.Hero.Position()
	tap(play, input.KeyLeft)
	if moved := m.world.Hero.Position().Sub(from); moved[0] != 0 || moved[1] >= 0 {
		t.Errorf("the new jump key moved the hero by %v", moved)
	}
	played := play.Played()
	if jump := played[len(played)-1]; jump.Name != "jump" || jump.Volume != loudness(9) {
		t.Errorf("the last sound is %v", jump)
	}
	if !m.Game().Config.Window.Fullscreen {
		t.Error("it does not start in fullscreen")
	}
}

func TestARecordingHoldsNewKeysAndARestartFromTheMenu(t *testing.T) {
	recorded := newMenu(t, "")
	game := recorded.Game()
	game.Config.Record = filepath.Join(t.TempDir(), "play.rec")
	t.Run("record", func(t *testing.T) {
		play := enginetest.Start(t, game)
		play.Run(1)
		tap(play, enter, input.KeySpace)
		tap(play, escape, down, down, enter)                 // the settings
		tap(play, down, down, down, down, enter, input.KeyL) // walk right with L
		tap(play, escape, down, enter)                       // start again
		play.Press(input.KeyL)
		play.Run(30)
	})

	m := newMenu(t, "")
	enginetest.Replay(t, m.Game(), game.Config.Record).Finish()
	if at := m.world.Hero.Position(); at != recorded.world.Hero.Position() || at[0] < m.world.start[0]+30 {
		t.Errorf("the hero is at %v", at)
	}
}

func TestTheBestScoreIsKeptButNotByAReplay(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save.json")
	enginetest.ReplayInput(t, newMenu(t, path).Game(), recording).Finish()
	if _, err := os.Stat(path); err == nil {
		t.Error("a replay saved its score")
	}

	rounds := []struct{ score, best int }{{score: 70, best: 70}, {score: 40, best: 70}, {score: 90, best: 90}}
	for _, round := range rounds {
		m, play := openTitle(t, path)
		m.world.Score = round.score
		m.world.Hero.Teleport(m.world.Flag.Position())
		tap(play, enter)
		if saved := newMenu(t, path).Save.Best; saved != round.best || m.world.Best != round.best {
			t.Errorf("after a score of %d, the best is %d, and %d is saved", round.score, m.world.Best, saved)
		}
	}
}

func TestARunKeepsTheBestScoreOfAnother(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save.json")
	_, play := openTitle(t, path)
	other := Save{Best: 500}
	if err := other.write(path); err != nil {
		t.Fatal(err)
	}
	tap(play, input.KeyF11)
	if saved := newMenu(t, path).Save; saved.Best != 500 || !saved.Fullscreen {
		t.Errorf("it has saved %+v", saved)
	}
}

func TestADamagedSaveIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "save.json")
	if err := os.WriteFile(path, []byte(`{"Best": 7`), 0o666); err != nil {
		t.Fatal(err)
	}
	if _, err := NewMenu(New(), path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("it says %v", err)
	}
}
