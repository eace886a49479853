package view

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// A caption names the keys that apply. It is written between ticks, where a replay does not compare it.
type caption struct {
	text     scene.Text
	keys     func(engine.Window) []string // its lines
	isWanted bool
	isStale  bool
}

func newCaption(s *scene.Scene, keys func(engine.Window) []string, o *options) *caption {
	text := s.Screen.AddText("", scene.TextStyle{Size: 14, Shadow: true}).At(mgl32.Vec2{10, 8})
	return &caption{text: text, keys: keys, isWanted: !o.noCaption, isStale: true}
}

// writeAndOrbit is the Game.Frame of a scene that has a caption.
func (c *caption) writeAndOrbit(t *engine.Tick) error {
	if c.isWanted && c.isStale {
		c.text.SetText(strings.Join(c.keys(t.Window), "\n"))
		c.isStale = false
	}
	return engine.Orbit(t)
}
