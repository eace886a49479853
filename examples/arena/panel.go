package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	lineHeight  = 20
	linesKept   = 8
	scrollSpeed = 80 // pixels a second
)

// A logPanel shows the last few lines. They lie in a layer of their own, which is clipped to it and scrolls.
type logPanel struct {
	pane    *scene.Layer
	lines   []scene.Text
	written int
}

func addLogPanel(s *scene.Scene) logPanel {
	inside := scene.Rect{Low: mgl32.Vec2{24, 326}, High: mgl32.Vec2{180, 378}}
	padding := mgl32.Vec2{12, 10}
	back := s.Screen.Add(panel).SetOrigin(mgl32.Vec2{}).SetPosition(inside.Low.Sub(padding))
	back.SetSize(inside.High.Sub(inside.Low).Add(padding.Mul(2)))

	pane := s.AddScreenLayer(1)
	pane.Clip = &inside
	pane.Offset = mgl32.Vec2{inside.Low.X(), inside.High.Y()}
	return logPanel{pane: pane}
}

func (p *logPanel) write(text string) {
	line := p.pane.AddText(text, scene.TextStyle{Size: 16}).At(mgl32.Vec2{0, float32(p.written * lineHeight)})
	p.written++
	p.lines = append(p.lines, line)
	if len(p.lines) > linesKept {
		p.lines[0].Remove()
		p.lines = p.lines[1:]
	}
}

// scroll brings the last line up into sight.
func (p *logPanel) scroll(dt float32) {
	resting := p.pane.Clip.High.Y() - float32(p.written*lineHeight)
	p.pane.Offset[1] = max(p.pane.Offset.Y()-scrollSpeed*dt, resting)
}
