package main

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// seenAt works out where a camera with a field of view of 50° shows a point.
func seenAt(point, eye, target mgl32.Vec3) mgl32.Vec2 {
	lens := mgl32.Perspective(mgl32.DegToRad(50), float32(viewtest.Width)/viewtest.Height, 0.1, 100)
	toClip := lens.Mul4(mgl32.LookAtV(eye, target, mgl32.Vec3{0, 1, 0}))
	clip := mgl32.TransformCoordinate(point, toClip)
	return mgl32.Vec2{(1 + clip.X()) / 2 * viewtest.Width, (1 - clip.Y()) / 2 * viewtest.Height}
}

func TestAThingSeemsAsFarBehindTheGlassAsItIsInFront(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	viewtest.AddBall(s, mgl32.Vec3{-1, 2.3, 3}, 0.6, viewtest.Magenta) // behind the camera
	virtual := mgl32.Vec3{-1, 2.3, -11}                                // the glass is at a z of -4

	for _, eye := range []mgl32.Vec3{{2, 2.5, 1}, {-1.5, 1.8, 0}} {
		s.Camera.LookAt(eye, middle)
		play.Run(1)
		picture := play.Picture()
		viewtest.CheckFound(t, picture, picture.Rect, viewtest.Magenta, seenAt(virtual, eye, middle))
	}
}

func TestWhatIsBehindTheGlassIsNotInIt(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	s.Camera.LookAt(mgl32.Vec3{0, 1.6, -2}, middle)
	viewtest.AddBall(s, mgl32.Vec3{0, 1.6, -5}, 1, viewtest.Cyan) // straight before the reflected eye
	viewtest.AddBall(s, mgl32.Vec3{0, 1.6, -1.2}, 0.6, viewtest.Magenta)
	play.Run(1)

	picture := play.Picture()
	viewtest.CheckAbsent(t, picture, picture.Rect, viewtest.Cyan)
	viewtest.CheckFound(t, picture, picture.Rect, viewtest.Magenta, mgl32.Vec2{240, 150})
}

func TestPicture(t *testing.T) {
	viewtest.SkipUnlessUpdating(t)
	play := viewtest.Start(t, newGame(), 4)
	play.Run(150)
	viewtest.Publish(play, "mirror")
}
