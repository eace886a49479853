package scene_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

func addDot(l *scene.Layer, at vec2) scene.Sprite { return l.AddCircle(at, 1, scene.White) }

func wantPoint(t *testing.T, name string, got, want vec2) {
	t.Helper()
	if got.Sub(want).Len() > 1e-3 {
		t.Errorf("%s is %v, want %v", name, got, want)
	}
}

func TestACarriedSpriteKnowsWhereItIsInItsLayer(t *testing.T) {
	s := scene.New()
	panel := s.World.AddRect(vec2{100, 50}, vec2{300, 200}, scene.White).SetScale(vec2{2, 2})
	icon := s.World.Add(scene.NewImage(image.NewGray(image.Rect(0, 0, 8, 4))))
	icon.SetParent(panel).SetPosition(vec2{10, 20})
	wantPoint(t, "its position", icon.WorldPosition(), vec2{120, 90})
	low, high := icon.Bounds()
	wantPoint(t, "its low corner", low, vec2{112, 86})
	wantPoint(t, "its high corner", high, vec2{128, 94})
	wantPoint(t, "its image's corner", icon.ToImage(vec2{128, 86}), vec2{8, 0})

	panel.SetRotation(math.Pi/2).SetFlip(false, true)
	wantPoint(t, "its position when turned", icon.WorldPosition(), vec2{140, 70})
	wantPoint(t, "its image's corner then", icon.ToImage(vec2{136, 78}), vec2{8, 0})
	if !icon.Overlaps(addDot(s.World, vec2{143, 77})) || icon.Overlaps(addDot(s.World, vec2{147, 70})) {
		t.Error("it does not overlap as it is drawn")
	}
}

func TestRemovingASpriteRemovesAllThatItCarries(t *testing.T) {
	s := scene.New()
	other := s.AddLayer(1)
	root := addDot(s.World, vec2{})
	var children []scene.Sprite
	for range 5 {
		children = append(children, addDot(other, vec2{}).SetParent(root))
		addDot(s.World, vec2{}).SetParent(children[len(children)-1])
	}
	children[1].Remove()
	children[0].SetParent(scene.Sprite{})
	root.Remove()
	if s.World.Len() != 1 || other.Len() != 1 || !children[0].Alive() {
		t.Errorf("%d and %d sprites are left", s.World.Len(), other.Len())
	}
	for range 10 {
		if addDot(other, vec2{}).Parent() != (scene.Sprite{}) {
			t.Error("a new sprite has the parent of its slot's last owner")
		}
	}
}

func TestAParentThatCannotBeIsRefusedWithTheRule(t *testing.T) {
	s := scene.New()
	root := addDot(s.World, vec2{})
	last := root
	for range 1000 - 1 {
		last = addDot(s.World, vec2{1, 0}).SetParent(last)
	}
	wantPoint(t, "the end of the chain", last.WorldPosition(), vec2{1000 - 1, 0})
	gone := addDot(s.World, vec2{})
	gone.Remove()

	tests := []struct {
		child, parent scene.Sprite
		rule          string
	}{
		{child: root, parent: root, rule: "neither the sprite"},
		{child: root, parent: last, rule: "neither the sprite"},
		{child: addDot(s.Screen, vec2{}), parent: root, rule: "both on its screen"},
		{child: addDot(scene.New().World, vec2{}), parent: root, rule: "of one scene"},
		{child: last, parent: gone, rule: "after it is removed"},
	}
	for _, test := range tests {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, test.rule) {
					t.Errorf("it says %q, want %q", message, test.rule)
				}
			}()
			test.child.SetParent(test.parent)
		}()
	}
}

func TestAShapesSizeAndScaleMultiply(t *testing.T) {
	s := scene.New()
	circle := s.World.AddCircle(vec2{}, 20, scene.White)
	wantPoint(t, "its first scale", circle.Scale(), vec2{1, 1})
	wantPoint(t, "its size when scaled", circle.SetScale(vec2{1.2, 1.2}).Size(), vec2{48, 48})
	wantPoint(t, "and resized", circle.SetSize(vec2{10, 20}).Size(), vec2{12, 24})

	line := s.World.AddLine(vec2{}, vec2{30, 40}, 2, scene.White).SetScale(vec2{2, 1})
	_, to, _ := line.Line()
	wantPoint(t, "the end of a scaled line", to, vec2{60, 80})
	_, to, _ = line.SetLine(vec2{}, vec2{3, 4}, 2).Line()
	wantPoint(t, "and of one that is set again", to, vec2{3, 4})
}

func TestPointsGoToAndFromAnyLayerAsItIsDrawn(t *testing.T) {
	s := scene.New()
	s.Resize(vec2{200, 100}, 1)
	s.World.Parallax = vec2{0.5, 0.5}
	s.Camera2D.Scroll = vec2{40, 0}
	wantPoint(t, "the world with parallax", s.ToWorld(vec2{40, 0}), vec2{60, 0})
	s.World.Offset = vec2{5, 7}
	s.CenterOn(vec2{300, 200})
	wantPoint(t, "what is centred", s.FromWorld(vec2{300, 200}), vec2{100, 50})

	s.Camera2D.Zoom = 3
	fixed := s.AddLayer(1)
	fixed.Fixed = true
	list := s.AddScreenLayer(1)
	list.Offset = vec2{0, -30}
	s.Area = scene.Area{Left: 0.5, Width: 0.5, Height: 1}
	wantPoint(t, "a fixed layer", s.ToLayer(fixed, vec2{110, 10}), vec2{10, 10})
	wantPoint(t, "a layer of the screen", s.ToLayer(list, vec2{110, 10}), vec2{110, 40})
}

// walkedPosition is WorldPosition with nothing remembered.
func walkedPosition(s scene.Sprite) vec2 {
	at := s.Position()
	for above := s.Parent(); above != (scene.Sprite{}); above = above.Parent() {
		scaled := vec2{at[0] * above.Scale()[0], at[1] * above.Scale()[1]}
		at = above.Position().Add(mgl32.Rotate2D(above.Rotation()).Mul2x1(scaled))
	}
	return at
}

func TestWorldPositionsAreRightWhateverWasAskedAndChanged(t *testing.T) {
	s := scene.New()
	layers := []*scene.Layer{s.World, s.AddLayer(1)}
	random := rand.New(rand.NewPCG(1, 2))
	point := func() vec2 { return vec2{random.Float32(), random.Float32()} }
	var all []scene.Sprite
	for i := range 12 {
		all = append(all, addDot(layers[i%2], point()))
	}
	for round := range 300 {
		var lent []vec2
		change := func() {
			for range 10 {
				at := random.IntN(len(all))
				sprite := all[at]
				switch random.IntN(8) {
				case 0:
					sprite.SetPosition(point())
				case 1:
					sprite.SetRotation(random.Float32()).SetScale(point().Add(vec2{0.5, 0.5}))
				case 2:
					if at > 0 {
						sprite.SetParent(all[max(at-1-random.IntN(2), 0)])
					}
				case 3:
					lent = s.World.Positions()
				case 4:
					if lent != nil {
						lent[random.IntN(len(lent))] = point()
					}
				default:
					wantPoint(t, fmt.Sprint("a place in round ", round), sprite.WorldPosition(), walkedPosition(sprite))
				}
			}
		}
		if round%3 == 0 {
			change()
		} else {
			tick(s, 1, change)
		}
		drawFrame(s, 1)
		last := all[len(all)-1]
		wantPoint(t, fmt.Sprint("the drawn one of round ", round), last.DrawnPosition(), walkedPosition(last))
	}
}

func BenchmarkChainOfSprites(b *testing.B) {
	for _, length := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			s := scene.New()
			chain := []scene.Sprite{addDot(s.World, vec2{})}
			for i := range length - 1 {
				chain = append(chain, addDot(s.World, vec2{1, 0}).SetParent(chain[i]))
			}
			for b.Loop() {
				for _, link := range chain {
					link.SetRotation(0.01).WorldPosition()
				}
			}
		})
	}
}

func TestARemovedLayerIsPartedFromTheOthers(t *testing.T) {
	s := scene.New()
	gone := s.AddLayer(1)
	hero := addDot(s.World, vec2{5, 5})
	tag := addDot(gone, vec2{}).SetParent(hero)
	boss := addDot(gone, vec2{})
	aura := addDot(s.World, vec2{}).SetParent(boss)
	tick(s, 1, func() {})
	tick(s, 1, func() {
		boss.Move(vec2{40, 0})
		gone.Remove()
	})
	drawFrame(s, 0.5)
	wantPoint(t, "where its sprite rests", boss.DrawnPosition(), vec2{40, 0})
	if aura.Alive() || tag.Parent() != (scene.Sprite{}) {
		t.Error("a bond is left")
	}
}
