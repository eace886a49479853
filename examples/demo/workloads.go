package demo

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

// The scenes here are the workloads of docs/performance.md, which the peers in bench/ do too.

func empty(int) engine.Game { return engine.Game{} }

// The square that a meter watches for, in pixels and pixels a second.
const squareSide, squareSpeed = 16, 1200

// squareGame is a white square on black, which starts at x on the middle row.
func squareGame(x float32, update func(t *engine.Tick, square scene.Sprite)) engine.Game {
	s := scene.New()
	s.Background = scene.Black
	square := s.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{squareSide, squareSide}, scene.White)
	square.SetOrigin(mgl32.Vec2{0, 0.5})
	return engine.Game{
		Scene: s,
		Start: func(t *engine.Tick) error {
			square.SetPosition(mgl32.Vec2{x, t.View[1] / 2})
			return nil
		},
		Update: func(t *engine.Tick) error {
			update(t, square)
			return nil
		},
	}
}

// marker moves the square to the right for ever, for a meter to judge its motion by.
func marker(int) engine.Game {
	return squareGame(0, func(t *engine.Tick, square scene.Sprite) {
		if square.Position()[0]+squareSpeed*t.Dt > t.View[0]-squareSide {
			square.Teleport(mgl32.Vec2{0, t.View[1] / 2})
		}
		square.Move(mgl32.Vec2{squareSpeed * t.Dt, 0})
	})
}

// steer moves the square while an arrow key is held, for a meter to time the response by.
func steer(int) engine.Game {
	arrows := input.Axis{Minus: input.Action{input.KeyLeft}, Plus: input.Action{input.KeyRight}}
	return squareGame(400, func(t *engine.Tick, square scene.Sprite) {
		square.Move(mgl32.Vec2{t.Input.Axis(arrows) * squareSpeed * t.Dt, 0})
	})
}

// sprites bounces tinted discs about the window.
func sprites(count int) engine.Game {
	velocities := make([]mgl32.Vec2, cmp.Or(count, 10_000))
	return engine.Game{
		Start: func(t *engine.Tick) error {
			disc := scene.NewImage(discPicture(16))
			for i := range velocities {
				at := mgl32.Vec2{t.Rand.Float32() * t.View[0], t.Rand.Float32() * t.View[1]}
				t.Scene.World.Add(disc).SetPosition(at).SetColor(brightColor(t.Rand).WithAlpha(0.85))
				velocities[i] = mgl32.Vec2{400*t.Rand.Float32() - 200, 400*t.Rand.Float32() - 200}
			}
			return nil
		},
		Update: func(t *engine.Tick) error {
			Bounce(t.Scene.World.Positions(), velocities, t.Dt, t.View)
			return nil
		},
	}
}

// Bounce moves points by their velocities, within a field.
func Bounce(positions, velocities []mgl32.Vec2, dt float32, field mgl32.Vec2) {
	width, height := field.Elem()
	for i := range velocities[:len(positions)] {
		p, v := &positions[i], &velocities[i]
		x, y := p[0]+v[0]*dt, p[1]+v[1]*dt
		if p[0], p[1] = x, y; x < 0 || x > width {
			p[0], v[0] = min(max(x, 0), width), -v[0]
		}
		if y < 0 || y > height {
			p[1], v[1] = min(max(y, 0), height), -v[1]
		}
	}
}

func discPicture(side int) image.Image {
	picture, radius := image.NewNRGBA(image.Rect(0, 0, side, side)), float64(side)/2
	for y := range side {
		for x := range side {
			inside := radius - math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
			picture.SetNRGBA(x, y, color.NRGBA{255, 255, 255, uint8(255 * min(max(inside, 0), 1))})
		}
	}
	return picture
}

func brightColor(random *rand.Rand) scene.Color {
	mix := random.Float32()
	return scene.Color{R: uint8(60 + 195*mix), G: uint8(90 + 110*random.Float32()), B: uint8(255 - 170*mix), A: 255}
}

// cubes spins lit cubes that are scattered in a box.
func cubes(count int) engine.Game {
	s, nodes := scene.New(), make([]scene.Node, cmp.Or(count, 5000))
	s.Camera, s.Sun.Shadows = scene.Camera{Distance: 150, FOV: mgl32.DegToRad(60), Near: 1}, false
	matte := &scene.Material{Roughness: 1}
	return engine.Game{
		Scene: s,
		Frame: engine.Orbit,
		Start: func(t *engine.Tick) error {
			for i := range nodes {
				at := mgl32.Vec3{100*t.Rand.Float32() - 50, 100*t.Rand.Float32() - 50, 100*t.Rand.Float32() - 50}
				nodes[i] = s.Add(scene.Cube()).SetMaterial(matte).SetPosition(at).SetColor(brightColor(t.Rand)).
					Rotate(mgl32.Vec3{0, 1, 0}, 2*math.Pi*t.Rand.Float32())
			}
			return nil
		},
		Update: func(t *engine.Tick) error {
			for _, cube := range nodes {
				cube.Rotate(mgl32.Vec3{0, 1, 0}, t.Dt)
			}
			return nil
		},
	}
}
