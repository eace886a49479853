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
	onMap      = image.Rect(336, 12, 468, 96)
	besideMap  = image.Rect(0, 0, 336, 300)
	mapMiddle  = mgl32.Vec2{402, 54}
	gameMiddle = mgl32.Vec2{240, 150}

	levelMiddle = mgl32.Vec2{192, 120}
	waveColor   = scene.RGB(0x68a8dc)
)

// mapped returns where a map at a third of the size shows a point of the level.
func mapped(point mgl32.Vec2) mgl32.Vec2 { return mapMiddle.Add(point.Sub(levelMiddle).Mul(1.0 / 3)) }

func TestMarkersAreOnlyOnTheMapAndWavesOnlyInTheGame(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	play.Run(150)
	picture := play.Picture()

	hero := play.Scene().Camera2D.Follow
	viewtest.CheckFound(t, picture, onMap, red, mapped(hero.Position()))
	viewtest.CheckAbsent(t, picture, besideMap, red)
	viewtest.CheckAbsent(t, picture, onMap, waveColor)
	_, waves := viewtest.Find(picture, besideMap, waveColor)
	if waves == 0 {
		t.Error("the game shows no waves")
	}
	viewtest.Publish(play, "minimap")
}

func TestAClickInEitherViewMovesTheFlag(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	play.Run(1)

	click := mgl32.Vec2{370, 40}
	viewtest.Click(play, click)
	viewtest.CheckFound(t, play.Picture(), onMap, yellow, click)

	viewtest.Click(play, gameMiddle.Add(mgl32.Vec2{-180, 90})) // at a zoom of 3
	hero := play.Scene().Camera2D.Follow
	viewtest.CheckFound(t, play.Picture(), onMap, yellow, mapped(hero.Position().Add(mgl32.Vec2{-60, 30})))
}

func TestTheHeroStrollsAllRoundTheIsland(t *testing.T) {
	const lap = 1257 // ticks
	play := viewtest.Start(t, newGame(), 0)
	hero := play.Scene().Camera2D.Follow
	start := hero.Position()
	play.Run(lap / 2)
	if hero.Position().X() > 100 {
		t.Errorf("after half a lap he is at %v", hero.Position())
	}
	play.Run(lap / 2)
	if hero.Position().Sub(start).Len() > 10 {
		t.Errorf("after a lap he is at %v, not at %v", hero.Position(), start)
	}
}
