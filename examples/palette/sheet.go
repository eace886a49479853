package main

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	margin     = 24
	cellWidth  = 52
	cellHeight = 40
	footTop    = margin + shades*cellHeight + 18
	footHeight = 56

	sheetWidth  = 2*margin + hues*cellWidth
	sheetHeight = footTop + footHeight + margin
)

var (
	ink   = scene.RGB(0xf2f4f8)
	faint = scene.RGB(0x8b93a7)
)

// A sheet is all that is on screen: the swatches, and under them the one that is chosen.
type sheet struct {
	ring, sample scene.Sprite
	name, note   scene.Text
}

func newSheet(s *scene.Scene) sheet {
	s.Size = mgl32.Vec2{sheetWidth, sheetHeight}
	s.Background = scene.RGB(0x161a24)
	layer := s.Screen

	tile := scene.NewPolygon(rounded(cellWidth-6, cellHeight-6, 6))
	for shade := range shades {
		for hue := range hues {
			swatch := image.Pt(hue, shade)
			layer.AddShape(tile, colorOf(swatch)).SetPosition(middleOf(swatch))
		}
	}
	ring := scene.NewStroke(rounded(cellWidth, cellHeight, 9), 2.5, scene.StrokeStyle{Closed: true})
	sample := scene.NewPolygon(rounded(2*cellWidth-6, footHeight, 8))

	const textLeft, textRight = margin + 2*cellWidth + 12, sheetWidth - margin - 3
	hint := layer.AddText("Arrows choose. A click or Enter copies.", scene.TextStyle{Size: 14})
	hint.At(mgl32.Vec2{textLeft, footTop + 37}).SetColor(faint)
	note := layer.AddText("Copied", scene.TextStyle{Align: scene.Right}).At(mgl32.Vec2{textRight, footTop + 16})
	note.SetColor(scene.Color{})
	return sheet{
		ring:   layer.AddShape(ring, ink),
		sample: layer.AddShape(sample, ink).SetPosition(mgl32.Vec2{margin + cellWidth, footTop + footHeight/2}),
		name:   layer.AddText("", scene.TextStyle{Size: 28}).At(mgl32.Vec2{textLeft, footTop}),
		note:   note,
	}
}

func (s *sheet) show(chosen image.Point) {
	color := colorOf(chosen)
	if s.sample.Color() != color {
		s.ring.Teleport(middleOf(chosen))
		s.sample.SetColor(color)
		s.name.SetText(hex(color))
	}
}

func middleOf(swatch image.Point) mgl32.Vec2 {
	return mgl32.Vec2{margin + (float32(swatch.X)+0.5)*cellWidth, margin + (float32(swatch.Y)+0.5)*cellHeight}
}

func swatchAt(point mgl32.Vec2) (swatch image.Point, found bool) {
	inGrid := image.Pt(int(point.X())-margin, int(point.Y())-margin)
	swatch = image.Pt(inGrid.X/cellWidth, inGrid.Y/cellHeight)
	return swatch, inGrid.In(image.Rect(0, 0, hues*cellWidth, shades*cellHeight))
}

// rounded returns the outline of a rectangle with round corners, about its middle.
func rounded(width, height, radius float32) (points []mgl32.Vec2) {
	const quarterTurn = math.Pi / 2
	x := width/2 - radius
	y := height/2 - radius
	for i, corner := range []mgl32.Vec2{{x, y}, {-x, y}, {-x, -y}, {x, -y}} {
		from := float32(i) * quarterTurn
		points = scene.AppendArc(points, corner, radius, from, from+quarterTurn)
	}
	return points
}
