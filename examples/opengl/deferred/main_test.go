package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/opengl/stage/stagetest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// The eye looks at the big ball, so all that lies on the line between them is seen in the middle.
var middle = stagetest.Size.Div(2)

// dark is more than any channel has where no lamp shines.
const dark = 45

// oneRedLamp photographs the hall with the last lamp at some place, and the others out and far away.
func oneRedLamp(t *testing.T, at mgl32.Vec3) *image.NRGBA {
	t.Helper()
	place := func(l *lamps, _ float32) {
		for i := range l.positions {
			l.positions[i] = mgl32.Vec3{0, -50, 0}
		}
		l.positions[lampCount-1] = at
		l.colors[lampCount-1] = mgl32.Vec3{1, 0, 0}
	}
	return stagetest.Photograph(t, withLamps(place), 0)
}

func TestTheGlowSpreadsBeyondALampAndFades(t *testing.T) {
	// There it lights no surface, and is under 7 pixels in radius.
	picture := oneRedLamp(t, eyeAt(0).Mul(0.6))
	for _, way := range []image.Point{image.Pt(1, 0), image.Pt(-1, 0), image.Pt(0, 1), image.Pt(0, -1)} {
		redAt := func(away int) uint8 { return picture.NRGBAAt(middle.X+way.X*away, middle.Y+way.Y*away).R }
		lamp := redAt(0)
		beside := redAt(12)
		farther := redAt(18)
		beyond := redAt(60)
		if lamp != 255 || beside <= farther || farther < dark || beyond > dark {
			t.Errorf("towards %v, the red is %d, %d, %d and %d", way, lamp, beside, farther, beyond)
		}
	}
}

func TestALampBehindTheBallIsHiddenAndLightsTheFloor(t *testing.T) {
	picture := oneRedLamp(t, eyeAt(0).Normalize().Mul(-1.3))
	if ball := picture.NRGBAAt(middle.X, middle.Y); ball.R > dark {
		t.Errorf("the ball's near side is %v", ball)
	}
	if floor := picture.NRGBAAt(middle.X+44, middle.Y+10); floor.R < dark || floor.G > dark {
		t.Errorf("the floor beside it is %v", floor)
	}
}

func outshines(channel, second, third uint8) bool { return int(channel) > int(max(second, third))+15 }

func TestEachColourOfLampLightsTheHall(t *testing.T) {
	picture := stagetest.Photograph(t, withLamps(wander), 2)
	var reddish, greenish, bluish int
	for y := range stagetest.Size.Y {
		for x := range stagetest.Size.X {
			c := picture.NRGBAAt(x, y)
			switch {
			case outshines(c.R, c.G, c.B):
				reddish++
			case outshines(c.G, c.R, c.B):
				greenish++
			case outshines(c.B, c.R, c.G):
				bluish++
			}
		}
	}
	if min(reddish, greenish, bluish) < 1000 {
		t.Errorf("%d pixels are red, %d green and %d blue", reddish, greenish, bluish)
	}
	stagetest.Publish(t, "deferred", picture)
}

func TestSteadyFramesAllocateNothing(t *testing.T) { stagetest.CheckSteadyFrames(t, withLamps(wander)) }
