package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	onHead    = mgl32.Vec2{145, 82}
	onBody    = mgl32.Vec2{145, 155}
	labelArea = image.Rect(260, 130, 450, 170)
)

func colorAt(picture *image.NRGBA, at mgl32.Vec2) scene.Color {
	return viewtest.At(picture, int(at.X()), int(at.Y()))
}

// isGold allows for light and shade.
func isGold(c scene.Color) bool { return c.R > c.G && c.G/2 > c.B }

func TestThePanelShowsRoundTheModel(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	play.Run(1)
	picture := play.Picture()

	corner := viewtest.At(picture, 50, 45)
	beside := viewtest.At(picture, 65, 150)
	if corner != panelColor || beside != haloColor {
		t.Errorf("the canvas shows %v in its corner and %v beside the model", corner, beside)
	}
	body := colorAt(picture, onBody)
	if body.G/2 < body.R || body.G < body.B {
		t.Errorf("the body is %v, not teal", body)
	}
}

func TestHoveringNamesThePart(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	for want, cursor := range map[string]mgl32.Vec2{
		"Head":            onHead,
		"Body":            onBody,
		"Right arm":       {105, 155}, // it faces the player
		"Left leg":        {160, 210},
		"Point at a part": {65, 150},
	} {
		play.MoveCursor(cursor)
		play.Run(1)
		_, got := viewtest.Find(play.Picture(), labelArea, gold)

		// The same words, set below the label, must take as much ink.
		sample := s.Screen.AddText(want, scene.TextStyle{Size: 22}).At(mgl32.Vec2{268, 236})
		sample.SetColor(gold)
		_, ink := viewtest.Find(play.Picture(), labelArea.Add(image.Pt(0, 100)), gold)
		sample.Remove()
		if got != ink || ink == 0 {
			t.Errorf("at %v the label has %d gold pixels, but %q has %d", cursor, got, want, ink)
		}
	}
}

func TestAClickPaintsThePartUnderTheCursor(t *testing.T) {
	play := viewtest.Start(t, newGame(), 4)
	viewtest.Click(play, onHead)
	picture := play.Picture()
	head := colorAt(picture, onHead)
	body := colorAt(picture, onBody)
	if !isGold(head) || isGold(body) {
		t.Errorf("the head is %v and the body %v", head, body)
	}
	play.Run(50)
	viewtest.Publish(play, "menu")
}
