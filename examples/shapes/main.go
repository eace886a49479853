// Shapes shows polygons and strokes. The rocks share one shape, and light up while the comet touches them.
// Its trail is a stroke that changes in each tick. Hold D to see the points of that.
package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

const trailTicks = 150

var (
	gold  = scene.RGB(0xffc857)
	coral = scene.RGB(0xff6b6b)
	teal  = scene.RGB(0x4ecdc4)
	slate = scene.RGB(0x55607c)
)

func main() { engine.Main(newGame()) }

func newGame() engine.Game {
	s := scene.New()
	s.Size = mgl32.Vec2{640, 300}
	s.Background = scene.RGB(0x161a2b)
	addSamples(s.World)

	rock := scene.NewPolygon(around(26, 21, 27, 25, 14, 24, 28, 22, 25))
	var rocks []scene.Sprite
	for i := range 7 {
		at := mgl32.Vec2{65 + 85*float32(i), 190 + 55*float32(i%2)}
		rocks = append(rocks, s.World.AddShape(rock, slate).SetPosition(at).SetRotation(float32(i)))
	}

	trail := scene.NewStroke(nil, 12, scene.StrokeStyle{Join: scene.RoundJoin, Cap: scene.RoundCap})
	s.World.AddShape(trail, teal.WithAlpha(0.5))
	comet := s.World.AddCircle(orbit(0), 10, scene.White)
	var past []mgl32.Vec2

	return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
		if len(past) == trailTicks {
			past = append(past[:0], past[1:]...)
		}
		past = append(past, comet.Position()) // before it moves, so that the trail is never ahead of it
		trail.SetPoints(past)
		comet.SetPosition(orbit(float32(t.Time)))

		for _, rock := range rocks {
			rock.SetRotation(rock.Rotation() + 0.4*t.Dt).SetColor(slate)
			if rock.Overlaps(comet) {
				rock.SetColor(coral)
			}
		}
		if t.Input.Down(input.KeyD) {
			for _, point := range past {
				s.DrawCircle(point, 1, gold)
			}
		}
		return nil
	}}
}

// orbit loops its way round a flat ellipse.
func orbit(time float32) mgl32.Vec2 {
	wide := towards(0.6 * time)
	return mgl32.Vec2{320 - 230*wide[0], 217 - 12*wide[1]}.Add(towards(4.2 * time).Mul(48))
}

func towards(angle float32) mgl32.Vec2 { return mgl32.Rotate2D(angle).Col(0) }
