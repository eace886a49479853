package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const up = -math.Pi / 2

// around returns points at those distances from (0, 0), evenly spaced from the top.
func around(distances ...float32) (points []mgl32.Vec2) {
	for i, distance := range distances {
		angle := up + 2*math.Pi*float32(i)/float32(len(distances))
		points = append(points, towards(angle).Mul(distance))
	}
	return points
}

// addSamples adds a row of shapes, each over its name.
func addSamples(l *scene.Layer) {
	at := mgl32.Vec2{-25, 62}
	next := func(name string) {
		at[0] += 98.5
		label := l.AddText(name, scene.TextStyle{Size: 14, Align: scene.Center})
		label.SetPosition(at.Add(mgl32.Vec2{0, 46})).SetColor(scene.RGB(0x9aa4c0))
	}
	add := func(shape *scene.Shape, color scene.Color) { l.AddShape(shape, color).SetPosition(at) }

	next("fill, outline")
	star := around(36, 17, 36, 17, 36, 17, 36, 17, 36, 17)
	add(scene.NewPolygon(star), gold.WithAlpha(0.35))
	add(scene.NewStroke(star, 3, scene.StrokeStyle{Closed: true}), gold)

	next("pie")
	add(scene.NewPolygon(scene.AppendArc([]mgl32.Vec2{{}}, mgl32.Vec2{}, 34, up, up+4.4)), coral)

	next("ring, arc")
	add(scene.NewRing(30, 9), slate)
	arc := scene.AppendArc(nil, mgl32.Vec2{}, 30, up, up+4)
	add(scene.NewStroke(arc, 9, scene.StrokeStyle{Cap: scene.RoundCap}), teal)

	peak := []mgl32.Vec2{{-26, 24}, {0, -22}, {26, 24}}
	addPeak := func(name string, style scene.StrokeStyle) {
		next(name)
		add(scene.NewStroke(peak, 16, style), teal.WithAlpha(0.6))
		add(scene.NewStroke(peak, 1, scene.StrokeStyle{}), scene.White)
	}
	addPeak("miter, butt", scene.StrokeStyle{})
	addPeak("round", scene.StrokeStyle{Join: scene.RoundJoin, Cap: scene.RoundCap})
	addPeak("bevel, square", scene.StrokeStyle{Join: scene.BevelJoin, Cap: scene.SquareCap})
}
