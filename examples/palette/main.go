// Palette is a tool that draws only when something has changed, and so costs next to nothing while it is open.
// Choose a colour with the mouse, the arrows or a pad. A click or Enter copies it.
package main

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

const noteSeconds = 1.5

var copyKeys = input.Action{input.KeyEnter, input.PadA}

type palette struct {
	sheet
	chosen   image.Point // a hue and a shade
	noteLeft float32     // for how many seconds more it says "Copied"
}

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := scene.New()
	p := &palette{sheet: newSheet(s), chosen: image.Pt(8, 3)}
	p.show(p.chosen)

	game := engine.Game{Scene: s, Update: p.update}
	game.Config.DrawOnChange = true
	game.Config.Window = window.Config{
		Title:   "Palette",
		Width:   sheetWidth,
		Height:  sheetHeight,
		MinSize: image.Pt(sheetWidth/2, sheetHeight/2),
		Icon:    icon(),
	}
	return game
}

func (p *palette) update(t *engine.Tick) error {
	pointed, onSwatch := swatchAt(t.Cursor)
	clicked := onSwatch && t.Input.Pressed(input.MouseLeft)
	if clicked {
		p.chosen = pointed
	}
	p.chosen.X = (p.chosen.X + steps(t.Input, input.Horizontal) + hues) % hues
	p.chosen.Y = (p.chosen.Y + steps(t.Input, input.Vertical) + shades) % shades
	p.show(p.chosen)

	cursor := window.ArrowCursor
	if onSwatch {
		cursor = window.HandCursor
	}
	t.Window.SetCursor(cursor)

	if clicked || t.Input.Pressed(copyKeys...) {
		t.SetClipboard(hex(colorOf(p.chosen)))
		p.noteLeft = noteSeconds
	}
	if p.noteLeft > 0 {
		p.noteLeft -= t.Dt
		p.note.SetColor(ink.WithAlpha(mgl32.Clamp(2*p.noteLeft, 0, 1)))
		t.Redraw() // the note fades with no input, so it asks for its frames
	}
	return nil
}

// steps returns -1, 0 or 1, and again at each repeat of a button that is held.
func steps(in *input.State, axis input.Axis) (count int) {
	if in.Repeated(axis.Minus...) {
		count--
	}
	if in.Repeated(axis.Plus...) {
		count++
	}
	return count
}

func hex(c scene.Color) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
