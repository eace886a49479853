package main

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/views/viewtest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	leftHalf  = image.Rect(0, 0, 238, 300)
	rightHalf = image.Rect(242, 0, 480, 300)

	leftMiddle  = mgl32.Vec2{119, 150}
	rightMiddle = mgl32.Vec2{361, 150}
)

// robots returns the nodes that the two cameras follow.
func robots(s *scene.Scene) (left, right scene.Node) {
	return s.Camera.Follow, s.Views()[0].Camera.Follow
}

func TestEachHalfKeepsItsOwnPlayerInTheMiddle(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	play.Press(input.KeyA, input.KeyRight)
	play.Run(90)

	left, right := robots(s)
	if left.Position().X() > -5 || right.Position().X() < 5 {
		t.Fatalf("the robots walked to %v and %v", left.Position(), right.Position())
	}
	viewtest.AddBall(s, left.Position().Add(mgl32.Vec3{0, 1, 0}), 1.2, viewtest.Magenta)
	viewtest.AddBall(s, right.Position().Add(mgl32.Vec3{0, 1, 0}), 1.2, viewtest.Cyan)
	left.SetHidden(true)
	right.SetHidden(true)
	s.Screen.Hidden = true

	picture := play.Picture()
	viewtest.CheckFound(t, picture, leftHalf, viewtest.Magenta, leftMiddle)
	viewtest.CheckFound(t, picture, rightHalf, viewtest.Cyan, rightMiddle)
	viewtest.CheckAbsent(t, picture, leftHalf, viewtest.Cyan)
	viewtest.CheckAbsent(t, picture, rightHalf, viewtest.Magenta)
}

func TestARobotHasATagInEachHalfThatShowsIt(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	ruby, _ := robots(s)
	for tag := range s.Screen.All() {
		node, _ := tag.Followed()
		tag.SetHidden(node != ruby).SetColor(viewtest.Magenta)
	}
	tagIn := func(half image.Rectangle) mgl32.Vec2 {
		middle, _ := viewtest.Find(play.Picture(), half, viewtest.Magenta)
		return middle
	}

	play.Run(1)
	own := tagIn(leftHalf)
	if mgl32.Abs(own.X()-leftMiddle.X()) > 5 || own.Y() > 120 {
		t.Errorf("Ruby's tag is at %v, not over her head", own)
	}
	viewtest.CheckAbsent(t, play.Picture(), rightHalf, viewtest.Magenta)

	ruby.Teleport(mgl32.Vec3{2, 0, 0}) // 1 to the left of Cobalt, which is about 57 pixels
	play.Run(1)
	other := tagIn(rightHalf)
	if mgl32.Abs(other.X()-(rightMiddle.X()-57)) > 8 {
		t.Errorf("in Cobalt's half, Ruby's tag is at %v", other)
	}
}

func TestAClickPaintsInTheHalfWhereItLands(t *testing.T) {
	play := viewtest.Start(t, newGame(), 0)
	s := play.Scene()
	play.Run(1)
	left, right := robots(s)
	roundLeft := viewtest.AddBall(s, left.Position().Add(mgl32.Vec3{0, 1, 0}), 2, scene.White)
	roundRight := viewtest.AddBall(s, right.Position().Add(mgl32.Vec3{0, 1, 0}), 2, scene.White)

	viewtest.Click(play, rightMiddle)
	if roundLeft.Color() != scene.White || roundRight.Color() != blue {
		t.Errorf("a click on the right left the balls %v and %v", roundLeft.Color(), roundRight.Color())
	}
	viewtest.Click(play, leftMiddle)
	if roundLeft.Color() != red || roundRight.Color() != blue {
		t.Errorf("a click on the left left the balls %v and %v", roundLeft.Color(), roundRight.Color())
	}
}

func TestPicture(t *testing.T) {
	viewtest.SkipUnlessUpdating(t)
	play := viewtest.Start(t, newGame(), 4)
	play.Run(122)
	viewtest.Publish(play, "splitscreen")
}
