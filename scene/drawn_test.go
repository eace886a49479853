package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// drawFrame stands for a frame that is drawn, blend of the way through the last tick.
func drawFrame(s *scene.Scene, blend float32) { private.Of(s).Resolve(blend) }

// shownAt draws a frame, and returns where on the screen that has a node, by a label that follows it.
func shownAt(s *scene.Scene, node scene.Node, blend float32) vec2 {
	label := s.Screen.AddRect(vec2{}, vec2{}, scene.White).Follow(node, vec3{})
	defer label.Remove()
	drawFrame(s, blend)
	return label.Position()
}

// checkDrawnHalfway checks that, halfway through the last tick, a node is shown at a point of the
// world and says so. It sets the scene's camera.
func checkDrawnHalfway(t rapid.TB, s *scene.Scene, node scene.Node, want vec3, tolerance float32) {
	t.Helper()
	// The camera is askew, so that a step along any axis shows.
	const pixelsPerUnit = 10
	s.Camera = scene.Camera{Yaw: 0.7, Pitch: -0.6, Distance: 500, Height: s.ScreenSize()[1] / pixelsPerUnit}

	shown := shownAt(s, node, 0.5)
	wantShown, _ := s.Project(want)
	if !(shown.Sub(wantShown).Len() < tolerance*pixelsPerUnit) {
		t.Errorf("a node is shown at %v, want %v, which is %v in the world", shown, wantShown, want)
	}
	if got := node.DrawnPosition(); !(got.Sub(want).Len() < tolerance) {
		t.Errorf("a node says that it is drawn at %v, want %v", got, want)
	}
}

// A sprite's scale and rotation show only in pixels, so gl/render tests those.
func TestAChangeBetweenTicksShowsAtOnceAndLeavesTheRestOfASpriteGliding(t *testing.T) {
	var (
		s           *scene.Scene
		hero, other scene.Sprite
	)
	gliding := vec2{4, 8}
	tests := []struct {
		name   string
		change func()
		want   vec2
	}{
		{name: "reading positions", change: func() { s.World.Positions() }, want: gliding},
		{name: "writing another's", change: func() { s.World.Positions()[other.Index()][0] = 5 }, want: gliding},
		{name: "writing its y", change: func() { s.World.Positions()[hero.Index()][1] = 5 }, want: vec2{4, 5}},
		{name: "the same position", change: func() { hero.SetPosition(hero.Position()) }, want: gliding},
		{name: "another position", change: func() { hero.SetPosition(vec2{1, 2}) }, want: vec2{1, 2}},
		{
			name: "a step",
			change: func() {
				s.World.Positions()
				hero.Move(vec2{1, 0})
			},
			want: vec2{5, 8},
		},
		{name: "a scale", change: func() { hero.SetScale(vec2{3, 3}) }, want: gliding},
		{name: "a rotation", change: func() { hero.SetRotation(2) }, want: gliding},
		{name: "the same rotation", change: func() { hero.SetRotation(1) }, want: gliding},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s = scene.New()
			hero = s.World.AddRect(vec2{}, vec2{1, 1}, scene.White)
			other = s.World.AddRect(vec2{}, vec2{1, 1}, scene.White)
			tick(s, 1, func() { hero.SetPosition(vec2{10, 20}).SetScale(vec2{2, 2}).SetRotation(1) })
			test.change()

			drawFrame(s, 0.4)
			if got := hero.DrawnPosition(); got.Sub(test.want).Len() > 1e-5 {
				t.Errorf("it is drawn at %v, want %v", got, test.want)
			}
		})
	}
}

func TestAChangeBetweenTicksShowsAtOnceAndLeavesTheRestOfANodeGliding(t *testing.T) {
	var ship scene.Node
	up := vec3{0, 1, 0}
	gliding := vec3{5, 10, 0}
	tests := []struct {
		name       string
		change     func()
		at         vec3
		size, turn float32
	}{
		{name: "the same pose", change: func() { ship.SetPose(ship.Pose()) }, at: gliding, size: 1.5, turn: 0.5},
		{name: "the same parent", change: func() { ship.SetParent(ship.Parent()) }, at: gliding, size: 1.5, turn: 0.5},
		{
			name:   "another height",
			change: func() { ship.SetPosition(vec3{10, 1, 0}) },
			at:     vec3{5, 1, 0},
			size:   1.5,
			turn:   0.5,
		},
		{name: "a step", change: func() { ship.Move(vec3{1, 0, 0}) }, at: vec3{6, 10, 0}, size: 1.5, turn: 0.5},
		{name: "a scale", change: func() { ship.SetScale(vec3{3, 3, 3}) }, at: gliding, size: 3, turn: 0.5},
		{name: "a turn", change: func() { ship.Rotate(up, 1) }, at: gliding, size: 1.5, turn: 1.5},
		{
			name:   "a rotation",
			change: func() { ship.SetRotation(mgl32.QuatRotate(2, up)) },
			at:     gliding,
			size:   1.5,
			turn:   2,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := scene.New()
			ship = s.Add(nil)
			mast := ship.Add(nil).SetPosition(up)             // shows the ship's size
			stern := ship.Add(nil).SetPosition(vec3{0, 0, 1}) // and its turn
			tick(s, 1, func() { ship.SetPosition(vec3{10, 20, 0}).SetScale(vec3{2, 2, 2}).Rotate(up, 1) })
			test.change()

			toMast := vec3{0, test.size, 0}
			toStern := mgl32.Rotate3DY(test.turn).Mul3x1(vec3{0, 0, test.size})
			checkDrawnHalfway(t, s, ship, test.at, 1e-4)
			checkDrawnHalfway(t, s, mast, test.at.Add(toMast), 1e-4)
			checkDrawnHalfway(t, s, stern, test.at.Add(toStern), 1e-4)
		})
	}
}

func TestAFollowingCamerasOffsetGlides(t *testing.T) {
	s := scene.New()
	s.Camera2D.Follow = s.World.AddRect(s.ScreenSize().Mul(0.5), mgl32.Vec2{}, scene.White)
	s.Camera.Follow = s.Add(nil)
	for range 2 {
		tick(s, 1, func() {
			s.Camera2D.Offset[0] += 8
			s.Camera.Offset[0] += 8
		})
	}

	drawFrame(s, 0.25)
	if s.Camera2D.Scroll[0] != 10 || s.Camera.Pivot[0] != 10 {
		t.Errorf("the cameras are at %v and %v", s.Camera2D.Scroll, s.Camera.Pivot)
	}
}

func TestSpritesThatWereShownWholeNeverGlideFromLongAgo(t *testing.T) {
	s := scene.New()
	hero := s.World.AddRect(vec2{}, vec2{1, 1}, scene.White)
	step := func() { hero.Move(vec2{10, 0}) }
	for range 3 {
		private.Of(s).ShownWhole = true
		tick(s, 1, step)
	}
	drawFrame(s, 0.5) // the loop's style has changed
	if x := hero.DrawnPosition().X(); x != 30 {
		t.Errorf("after the change it is drawn at %v", x)
	}
	tick(s, 1, step)
	drawFrame(s, 0.5)
	if x := hero.DrawnPosition().X(); x != 35 {
		t.Errorf("a tick later it is drawn at %v", x)
	}
}
