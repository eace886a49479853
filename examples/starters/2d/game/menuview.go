package game

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// The menu's measures, in the pixels of the screen.
const (
	middle    = screenWidth / 2
	rowsTop   = 58
	rowWidth  = 150
	rowHeight = 14
	maxRows   = 8

	volumeMiddle = middle + rowWidth/2 - 16 // between the arrows of a volume
)

var (
	gold  = scene.RGB(0xffd84a)
	night = scene.RGB(0x141a33)
)

// A menuView draws the front page.
type menuView struct {
	layer         *scene.Layer
	panel, bar    scene.Sprite
	title, hint   scene.Text
	names, values [maxRows]scene.Text
}

func rowCorner(row int) mgl32.Vec2 {
	return mgl32.Vec2{middle - rowWidth/2, rowsTop + rowHeight*float32(row)}
}

// rowAt returns which row would be at a point of the screen, or a negative number.
func rowAt(point mgl32.Vec2) int {
	if mgl32.Abs(point[0]-middle) > rowWidth/2 {
		return -1
	}
	return int(math.Floor(float64(point[1]-rowsTop) / rowHeight))
}

func (v *menuView) build(s *scene.Scene) {
	const inset, top = 6, 18
	v.layer = s.AddScreenLayer(1)
	v.layer.AddRect(mgl32.Vec2{}, s.Size, night.WithAlpha(0.35))
	v.panel = v.layer.AddRect(mgl32.Vec2{middle - rowWidth/2 - 2*inset, top}, mgl32.Vec2{}, night.WithAlpha(0.88))
	v.bar = v.layer.AddRect(mgl32.Vec2{}, mgl32.Vec2{rowWidth, rowHeight}, gold)

	v.title = v.layer.AddText("", scene.TextStyle{Size: 22, Align: scene.Center, Shadow: true})
	v.title.At(mgl32.Vec2{middle, top + inset}).SetColor(gold)
	v.hint = v.layer.AddText("", scene.TextStyle{Size: 7, Align: scene.Center})
	v.hint.SetColor(scene.RGB(0xaab4d8))
	for i := range maxRows {
		corner := rowCorner(i)
		v.names[i] = v.layer.AddText("", scene.TextStyle{Size: 9})
		v.names[i].At(corner.Add(mgl32.Vec2{inset, 2}))
		v.values[i] = v.layer.AddText("", scene.TextStyle{Size: 9, Align: scene.Right})
		v.values[i].At(corner.Add(mgl32.Vec2{rowWidth - inset, 2}))
	}
}

func (m *Menu) show(t *engine.Tick) {
	v := &m.view
	if v.layer == nil { // what Frame adds is left out when a replay is checked
		v.build(t.Scene)
	}
	v.layer.Hidden = len(m.pages) == 0
	if v.layer.Hidden {
		return
	}

	front := m.pages[len(m.pages)-1](t)
	bottom := rowCorner(len(front.rows))[1]
	corner := v.panel.Position()
	v.panel.SetSize(mgl32.Vec2{2 * (middle - corner[0]), bottom + 20 - corner[1]})
	v.bar.SetPosition(rowCorner(m.selected))
	v.title.SetText(front.title)
	v.hint.SetText(front.hint).At(mgl32.Vec2{middle, bottom + 6})
	for i := range maxRows {
		var r row
		if i < len(front.rows) {
			r = front.rows[i]
		}
		color := scene.White
		if i == m.selected {
			color = night
		}
		v.names[i].SetText(r.name).SetColor(color)
		v.values[i].SetText(r.value).SetColor(color)
	}
}
