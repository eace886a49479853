package scene_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// drawnSprite returns the x, y, width and rotation of the World layer's first sprite, as the
// renderer blends them.
func drawnSprite(s *scene.Scene, blend float32) mgl32.Vec4 {
	private.Of(s).Resolve(blend)
	layer := private.Of(&s.View).Layers[0].Sprites
	values := func(at mgl32.Vec2, shape tables.Shape) mgl32.Vec4 { return at.Vec4(shape.Scale[0], shape.Rotation) }
	before := values(layer.Positions.Before.Values[0], layer.Shapes.Before.Values[0])
	now := values(layer.Positions.Now.Values[0], layer.Shapes.Now.Values[0])
	return before.Add(now.Sub(before).Mul(blend))
}

func TestAChangeBetweenTicksShowsAtOnceAndLeavesTheRestOfASpriteGliding(t *testing.T) {
	for name, c := range map[string]struct {
		change func(hero, other scene.Sprite, l *scene.Layer)
		want   mgl32.Vec4
	}{
		"reading positions": {func(_, _ scene.Sprite, l *scene.Layer) { l.Positions() }, mgl32.Vec4{4, 8, 1.4, 0.4}},
		"writing another's": {func(_, o scene.Sprite, l *scene.Layer) { l.Positions()[o.Index()][0] = 5 }, mgl32.Vec4{4, 8, 1.4, 0.4}},
		"writing its y":     {func(h, _ scene.Sprite, l *scene.Layer) { l.Positions()[h.Index()][1] = 5 }, mgl32.Vec4{4, 5, 1.4, 0.4}},
		"the same position": {func(h, _ scene.Sprite, _ *scene.Layer) { h.SetPosition(h.Position()) }, mgl32.Vec4{4, 8, 1.4, 0.4}},
		"another position":  {func(h, _ scene.Sprite, _ *scene.Layer) { h.SetPosition(mgl32.Vec2{1, 2}) }, mgl32.Vec4{1, 2, 1.4, 0.4}},
		"a step":            {func(h, _ scene.Sprite, l *scene.Layer) { l.Positions(); h.Move(mgl32.Vec2{1, 0}) }, mgl32.Vec4{5, 8, 1.4, 0.4}},
		"a scale":           {func(h, _ scene.Sprite, _ *scene.Layer) { h.SetScale(mgl32.Vec2{3, 3}) }, mgl32.Vec4{4, 8, 3, 0.4}},
		"a rotation":        {func(h, _ scene.Sprite, _ *scene.Layer) { h.SetRotation(2) }, mgl32.Vec4{4, 8, 1.4, 2}},
		"the same rotation": {func(h, _ scene.Sprite, _ *scene.Layer) { h.SetRotation(1) }, mgl32.Vec4{4, 8, 1.4, 0.4}},
	} {
		s := scene.New()
		hero := s.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, 1}, scene.White)
		other := s.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, 1}, scene.White)
		s.BeginTick()
		hero.SetPosition(mgl32.Vec2{10, 20}).SetScale(mgl32.Vec2{2, 2}).SetRotation(1)
		s.EndTick(1)
		c.change(hero, other, s.World)
		if got := drawnSprite(s, 0.4); got.Sub(c.want).Len() > 1e-5 || hero.DrawnPosition().Sub(c.want.Vec2()).Len() > 1e-5 {
			t.Errorf("%s: it is drawn as %v and says %v, want %v", name, got, hero.DrawnPosition(), c.want)
		}
	}
}

func TestAChangeBetweenTicksShowsAtOnceAndLeavesTheRestOfANodeGliding(t *testing.T) {
	up := mgl32.Vec3{0, 1, 0}
	for name, c := range map[string]struct {
		change func(scene.Node)
		want   mgl32.Vec4 // x, y, size and turn
	}{
		"the same pose":   {func(n scene.Node) { n.SetPose(n.Pose()) }, mgl32.Vec4{5, 10, 1.5, 0.5}},
		"the same parent": {func(n scene.Node) { n.SetParent(n.Parent()) }, mgl32.Vec4{5, 10, 1.5, 0.5}},
		"another height":  {func(n scene.Node) { n.SetPosition(mgl32.Vec3{10, 1, 0}) }, mgl32.Vec4{5, 1, 1.5, 0.5}},
		"a step":          {func(n scene.Node) { n.Move(mgl32.Vec3{1, 0, 0}) }, mgl32.Vec4{6, 10, 1.5, 0.5}},
		"a scale":         {func(n scene.Node) { n.SetScale(mgl32.Vec3{3, 3, 3}) }, mgl32.Vec4{5, 10, 3, 0.5}},
		"a turn":          {func(n scene.Node) { n.Rotate(up, 1) }, mgl32.Vec4{5, 10, 1.5, 1.5}},
		"a rotation":      {func(n scene.Node) { n.SetRotation(mgl32.QuatRotate(2, up)) }, mgl32.Vec4{5, 10, 1.5, 2}},
	} {
		s := scene.New()
		ship := s.Add(nil)
		s.BeginTick()
		ship.SetPosition(mgl32.Vec3{10, 20, 0}).SetScale(mgl32.Vec3{2, 2, 2}).Rotate(up, 1)
		s.EndTick(1)
		c.change(ship)

		private.Of(s).Resolve(0.5)
		world := private.Of(s).Tables.Nodes.World.Values[0].Mat4()
		turn := float32(math.Atan2(float64(world[8]), float64(world[10])))
		if got := (mgl32.Vec4{world[12], world[13], world[5], turn}); got.Sub(c.want).Len() > 1e-4 || ship.DrawnPosition().Sub(world.Col(3).Vec3()).Len() > 1e-4 {
			t.Errorf("%s: it is drawn as %v and says %v, want %v", name, got, ship.DrawnPosition(), c.want)
		}
	}
}

func TestLayersOfOneOrderAreDrawnAsAddedWhateverOrderTheyHadBefore(t *testing.T) {
	s := scene.New()
	s.AddLayer(-1).Hidden = true // to know it by
	later := s.AddLayer(-2)
	private.Of(s).Resolve(1)
	later.Order = -1
	private.Of(s).Resolve(1)
	if !private.Of(&s.View).Layers[0].Layer.Hidden {
		t.Error("the later one is drawn first")
	}
}

func TestAFollowingCamerasOffsetGlides(t *testing.T) {
	s := scene.New()
	s.Camera2D.Follow = s.World.AddRect(s.ScreenSize().Mul(0.5), mgl32.Vec2{}, scene.White)
	s.Camera.Follow = s.Add(nil)
	for range 2 {
		s.BeginTick()
		s.Camera2D.Offset[0] += 8
		s.Camera.Offset[0] += 8
		s.EndTick(1)
	}
	private.Of(s).SetBlend(0.25)
	if s.Camera2D.Scroll[0] != 10 || s.Camera.Pivot[0] != 10 {
		t.Errorf("the cameras are at %v and %v", s.Camera2D.Scroll, s.Camera.Pivot)
	}
}
