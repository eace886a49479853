package engine

import (
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

type tickPart = private.Part[backstage]

// backstage is what Takt's own tools may ask of the desktop, in a Game.Frame under [Run]. None of it is
// recorded, and so games do not get it.
type backstage struct{ desktop *desktop }

// Try draws a scene where the coming frame will cover it, and returns the error that would end the run.
func (b *backstage) Try(s *scene.Scene) error {
	d := b.desktop
	d.session.window.give(s)
	return d.renderer.Draw(s, render.Frame{Target: &d.screen, Blend: 1, Complete: true})
}

// Notify prints a problem, and shows it in the window until it is called with nil.
func (b *backstage) Notify(problem error) { b.desktop.notice = problem }

// Tweaks returns the slot of the tick's session. Unlike the rest, it serves in any of a game's functions, with or
// without a desktop.
func (*backstage) Tweaks(t *Tick) *tweakSlot {
	if t.session == nil {
		return nil
	}
	return &t.session.tweaks
}

// Sound is [backstage.Tweaks] for package audio.
func (*backstage) Sound(t *Tick) *soundSlot {
	if t.session == nil {
		return nil
	}
	return &t.session.sound
}
