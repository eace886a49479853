package enginetest

import (
	"slices"

	"github.com/takt-engine/takt/engine"
)

// Played returns the sounds that the game has started so far, in order. A test never opens the sound card.
func (p *Player) Played() []engine.PlayedSound { return slices.Clone(p.played) }

// TimesPlayed returns how often the game has started the sound of that name.
func (p *Player) TimesPlayed(name string) (times int) {
	for _, sound := range p.played {
		if sound.Name == name {
			times++
		}
	}
	return times
}

func (p *Player) noteSounds() { p.played = append(p.played, p.session.Played()...) }
