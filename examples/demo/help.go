package demo

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

const tourKeys = "1 to 5 or Tab: scenes    P: pause    Full stop: step    F3: timing    F11: fullscreen    Esc: quit"

// help is a strip at the bottom of the view that lists the keys.
type help struct {
	strip scene.Sprite
	text  scene.Text
}

// show is called in each frame, so that the strip follows the window's size.
func (h *help) show(t *engine.Tick, sceneKeys string) {
	if !h.strip.Alive() {
		h.add(t.Scene.Screen, sceneKeys)
	}
	width, height := t.View.Elem()

	fontSize := width / 72
	if t.Scene.Size == (mgl32.Vec2{}) { // the view is the window, and may be very wide
		fontSize = min(fontSize, 15)
	}
	h.text.SetStyle(scene.TextStyle{Size: fontSize, Align: scene.Center})
	h.text.At(mgl32.Vec2{width / 2, height - fontSize/2})

	stripHeight := h.text.Size().Y() + fontSize
	h.strip.SetPosition(mgl32.Vec2{0, height - stripHeight})
	h.strip.SetSize(mgl32.Vec2{width, stripHeight})
}

func (h *help) add(screen *scene.Layer, sceneKeys string) {
	h.strip = screen.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.Black.WithAlpha(0.55))

	h.text = screen.AddText(strings.TrimSpace(sceneKeys+"\n"+tourKeys), scene.TextStyle{})
	h.text.SetOrigin(mgl32.Vec2{0.5, 1})
	h.text.SetColor(scene.RGB(0xdfe3ec))
}
