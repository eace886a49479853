package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

var (
	portraitMiddle = mgl32.Vec2{145, 150}
	panelColor     = scene.RGB(0x2c3458)
	haloColor      = scene.RGB(0x485890)
	hintColor      = scene.RGB(0xa8b4d8)
)

// addPanel lays out the flat part of the menu, and returns the text that names a part.
func addPanel(s *scene.Scene) scene.Text {
	s.Size = mgl32.Vec2{480, 300}
	s.Background = scene.RGB(0x14182c)
	s.Screen.AddRect(mgl32.Vec2{28, 28}, mgl32.Vec2{424, 244}, haloColor)
	s.Screen.AddRect(mgl32.Vec2{30, 30}, mgl32.Vec2{420, 240}, panelColor)
	s.Screen.AddCircle(portraitMiddle, 92, haloColor)

	s.Screen.AddText("Paint shop", scene.TextStyle{Size: 30}).At(mgl32.Vec2{268, 66})
	s.Screen.AddRect(mgl32.Vec2{268, 110}, mgl32.Vec2{152, 2}, teal)
	hint := s.Screen.AddText("A click paints it gold.\nThe arrows turn it.", scene.TextStyle{Size: 13})
	hint.At(mgl32.Vec2{268, 196}).SetColor(hintColor)

	label := s.Screen.AddText("", scene.TextStyle{Size: 22}).At(mgl32.Vec2{268, 136})
	label.SetColor(gold)
	return label
}
