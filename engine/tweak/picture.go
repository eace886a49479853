package tweak

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	titleSize = 13
	textSize  = 12
)

var (
	backColor    = scene.RGB(0x0c0e12).WithAlpha(0.92)
	barColor     = scene.RGB(0x1e232d)
	litColor     = scene.RGB(0x2b3240) // of a bar or button under the cursor
	fillColor    = scene.RGB(0x1f4a6b)
	accentColor  = scene.RGB(0x5cb8f5)
	lockedColor  = scene.RGB(0x39404e) // in place of the fill, in a replay
	textColor    = scene.RGB(0xe8ebf0)
	faintColor   = scene.RGB(0x8a93a3)
	changedColor = scene.RGB(0xffc857)
	warningColor = scene.RGB(0xff6b6b)

	channelColors = [len(channelNames)]scene.Color{
		scene.RGB(0x7a2e33), scene.RGB(0x26633c), scene.RGB(0x2a4a8f), scene.RGB(0x4a5160),
	}
)

// A picture is the panel's sprites, on a layer of the overlay. It has as many rows as have been in sight at once.
type picture struct {
	layer           *scene.Layer
	back, thumb     scene.Sprite
	status          scene.Text
	resetAll, print button
	rows            []rowPicture
	undoIcon        *scene.Shape
}

type button struct {
	back  scene.Sprite
	label scene.Text
}

// Show draws the panel, or hides it.
func (p *panel) Show(over *scene.Scene) {
	pic := &p.picture
	if pic.layer == nil {
		if !p.Visible() {
			return
		}
		pic.build(over)
	}
	pic.layer.Hidden = !p.Visible()
	if pic.layer.Hidden {
		return
	}

	l := &p.layout
	l.fit(p.host.Room(leastRoom))
	pic.layer.Offset = l.corner
	place(pic.back, l.whole())
	thumb := l.scrollThumb()
	thumb.x += 2
	thumb.width -= 5
	place(pic.thumb, thumb).SetHidden(l.outOfSight() == 0)

	pointed := p.drag.spot
	if pointed.part == outside {
		pointed = p.pointedAt()
	}
	p.showHeader(pointed)
	p.showRows(pointed)
}

func (pic *picture) build(over *scene.Scene) {
	pic.layer = over.AddLayer(1)
	pic.layer.Fixed = true
	pic.back = addBox(pic.layer, box{}, backColor)
	pic.thumb = addBox(pic.layer, box{}, faintColor)
	pic.undoIcon = newUndoIcon()

	title := pic.layer.AddText("Tweaks", scene.TextStyle{Size: titleSize})
	title.At(mgl32.Vec2{margin, margin + 2}).SetColor(textColor)
	pic.status = pic.layer.AddText("", scene.TextStyle{Size: textSize})
	pic.status.At(mgl32.Vec2{margin + 56, margin + 3}).SetColor(faintColor)
	pic.resetAll = addButton(pic.layer, resetButton, "Reset all")
	pic.print = addButton(pic.layer, printButton, "Print Go")
}

func (p *panel) showHeader(pointed spot) {
	pic := &p.picture
	captured := p.host.Window().CursorCaptured()
	locked := p.host.Locked()
	status := "F4 hides"
	switch {
	case captured:
		status = "F4 twice frees the cursor"
	case p.printed:
		status = "in the terminal"
	case locked:
		status = "set by the replay"
	case pointed.part == onBar && pointed.row.isSlider():
		status = "Shift drags finely"
	}
	pic.status.SetText(status)
	pic.print.show(!captured, pointed.part == onPrint)
	pic.resetAll.show(!captured && !locked && p.anyChanged(), pointed.part == onResetAll)
}

func (p *panel) showRows(pointed spot) {
	pic := &p.picture
	rows := p.layout.sighted()
	for len(pic.rows) < len(rows) {
		pic.rows = append(pic.rows, newRowPicture(pic.layer, pic.undoIcon))
	}
	for nth := range pic.rows {
		var look rowLook
		if nth < len(rows) {
			look = lookOf(rows[nth], pointed, p.host.Locked())
		}
		pic.rows[nth].show(look, nth)
	}
}

func addBox(layer *scene.Layer, b box, color scene.Color) scene.Sprite {
	return layer.AddRect(b.corner(), b.size(), color)
}

func place(sprite scene.Sprite, b box) scene.Sprite {
	return sprite.SetPosition(b.corner()).SetSize(b.size()).SetHidden(false)
}

func addButton(layer *scene.Layer, b box, text string) button {
	back := addBox(layer, b, barColor)
	label := layer.AddText(text, scene.TextStyle{Size: textSize, Align: scene.Center})
	label.At(mgl32.Vec2{b.x + b.width/2, b.y + 3}).SetColor(textColor)
	return button{back: back, label: label}
}

func (b button) show(shown, lit bool) {
	b.back.SetColor(choose(lit, litColor, barColor)).SetHidden(!shown)
	b.label.SetHidden(!shown)
}

func choose(condition bool, ifSo, ifNot scene.Color) scene.Color {
	if condition {
		return ifSo
	}
	return ifNot
}

// newUndoIcon returns an arrow that turns back, around (0, 0).
func newUndoIcon() *scene.Shape {
	points := []mgl32.Vec2{
		{-2, -6}, {-5, -3}, {-2, 0}, {-5, -3}, // the head
		{1, -3}, {2.5, -2.7}, {3.8, -1.8}, {4.7, -0.5}, {5, 1}, {4.7, 2.5}, {3.8, 3.8}, {2.5, 4.7}, {1, 5}, {-3, 5},
	}
	return scene.NewStroke(points, 1.5, scene.StrokeStyle{Join: scene.RoundJoin, Cap: scene.RoundCap})
}
