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

// The square that a meter watches for.
const (
	squareSide  = 16   // pixels
	squareSpeed = 1200 // pixels a second
)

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
		step := squareSpeed * t.Dt
		if square.Position().X()+step > t.View.X()-squareSide {
			square.Teleport(mgl32.Vec2{0, t.View[1] / 2})
		}
		square.Move(mgl32.Vec2{step, 0})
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
	const maxSpeed = 200 // pixels a second, along each axis
	velocities := make([]mgl32.Vec2, cmp.Or(count, 10_000))

	start := func(t *engine.Tick) error {
		dot := scene.NewImage(discImage(16))
		for i := range velocities {
			sprite := t.Scene.World.Add(dot)
			sprite.SetPosition(mgl32.Vec2{t.Rand.Float32() * t.View[0], t.Rand.Float32() * t.View[1]})
			sprite.SetColor(brightColor(t.Rand).WithAlpha(0.85))
			velocities[i] = mgl32.Vec2{within(t.Rand, maxSpeed), within(t.Rand, maxSpeed)}
		}
		return nil
	}
	update := func(t *engine.Tick) error {
		Bounce(t.Scene.World.Positions(), velocities, t.Dt, t.View)
		return nil
	}
	return engine.Game{Start: start, Update: update}
}

// within returns a random number from -limit to limit.
func within(random *rand.Rand, limit float32) float32 {
	return 2*limit*random.Float32() - limit
}

// Bounce moves points by their velocities, within a field.
func Bounce(positions, velocities []mgl32.Vec2, dt float32, field mgl32.Vec2) {
	width, height := field.Elem()
	velocities = velocities[:len(positions)] // spares the loop a check of bounds
	for i := range positions {
		position, velocity := &positions[i], &velocities[i]
		x := position[0] + velocity[0]*dt
		y := position[1] + velocity[1]*dt
		position[0] = x
		position[1] = y

		if x < 0 || x > width {
			position[0] = min(max(x, 0), width)
			velocity[0] = -velocity[0]
		}
		if y < 0 || y > height {
			position[1] = min(max(y, 0), height)
			velocity[1] = -velocity[1]
		}
	}
}

// discImage returns a white disc with a soft edge.
func discImage(side int) image.Image {
	pixels := image.NewNRGBA(image.Rect(0, 0, side, side))
	radius := float64(side) / 2
	for y := range side {
		for x := range side {
			fromCenter := math.Hypot(float64(x)+0.5-radius, float64(y)+0.5-radius)
			coverage := min(max(radius-fromCenter, 0), 1)
			pixels.SetNRGBA(x, y, color.NRGBA{R: 255, G: 255, B: 255, A: uint8(255 * coverage)})
		}
	}
	return pixels
}

// brightColor returns a random colour between blue and orange.
func brightColor(random *rand.Rand) scene.Color {
	warmth := random.Float32()
	green := random.Float32()
	return scene.Color{
		R: uint8(60 + 195*warmth),
		G: uint8(90 + 110*green),
		B: uint8(255 - 170*warmth),
		A: 255,
	}
}

// cubes spins lit cubes that are scattered in a box.
func cubes(count int) engine.Game {
	matte := &scene.Material{Roughness: 1}
	return spinners(cmp.Or(count, 5000), func(t *engine.Tick) (scene.Node, error) {
		return t.Scene.Add(scene.Cube()).SetMaterial(matte).SetColor(brightColor(t.Rand)), nil
	})
}

// meshes is cubes, with a mesh and a material of its own for each.
func meshes(count int) engine.Game {
	return spinners(cmp.Or(count, 1000), func(t *engine.Tick) (scene.Node, error) {
		mesh, err := scene.NewMesh(*scene.Cube().Geometry())
		if err != nil {
			return scene.Node{}, err
		}
		return t.Scene.Add(mesh).SetMaterial(&scene.Material{Color: brightColor(t.Rand), Roughness: 1}), nil
	})
}

// spinners scatters that many nodes in a box, and spins each.
func spinners(count int, add func(*engine.Tick) (scene.Node, error)) engine.Game {
	const halfBox = 50
	nodes := make([]scene.Node, count)

	s := scene.New()
	s.Camera = scene.Camera{Distance: 150, FOV: mgl32.DegToRad(60), Near: 1}
	s.Sun.Shadows = false
	s.NoAntialias = true

	start := func(t *engine.Tick) error {
		for i := range nodes {
			position := mgl32.Vec3{within(t.Rand, halfBox), within(t.Rand, halfBox), within(t.Rand, halfBox)}
			node, err := add(t)
			if err != nil {
				return err
			}
			nodes[i] = node.SetPosition(position).Rotate(yAxis, 2*math.Pi*t.Rand.Float32())
		}
		return nil
	}
	update := func(t *engine.Tick) error {
		for _, node := range nodes {
			node.Rotate(yAxis, t.Dt)
		}
		return nil
	}
	return engine.Game{Scene: s, Start: start, Update: update, Frame: engine.Orbit}
}
