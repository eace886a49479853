package game

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func TestTheWindmillIsInTheWay(t *testing.T) {
	w := New()
	play := enginetest.Start(t, w.Game())
	play.Run(30)
	play.Strays = 0.006 // drivers differ on the edges of shadows, and on blades of grass
	play.Patch = 16
	play.Golden("testdata/start.png")
	play.Press(input.KeyW)
	play.Run(300)
	if w.Player.Z() < 1.9 || w.Player.Z() > 2.1 {
		t.Errorf("the player walked to %v", w.Player)
	}
}

func TestAnOrbIsCollected(t *testing.T) {
	w := New()
	play := enginetest.Start(t, w.Game())
	orb := w.Orbs[0]
	w.Player = orb.Position()
	w.Player[1] = 0 // on the ground below it
	play.Run(1)
	if orb.Alive() || len(w.Orbs) != orbCount-1 {
		t.Errorf("%d orbs are left", len(w.Orbs))
	}
	if play.TimesPlayed("chime") != 1 {
		t.Errorf("it played %v", play.Played())
	}
}
