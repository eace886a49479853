// Package park is the 3D scenery of the examples of views: a lawn, a round path, trees and robots.
package park

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// PathRadius is that of the path round the origin.
const PathRadius = 3

const (
	lamps      = 6
	lampHeight = 1.9
	lampRadius = 5 // of the circle that they stand on
)

var (
	lamplight = scene.RGB(0xffb860)

	up    = mgl32.Vec3{0, 1, 0}
	stone = scene.RGB(0xc8c4bc)
	iron  = scene.RGB(0x303848)
	lawn  = scene.RGB(0x62a04c)
)

// New returns the park on a fine day. Its ground is at a height of 0.
func New() *scene.Scene {
	s := scene.New()
	s.Background = scene.RGB(0xa4d0f0)
	s.Sun.Direction = mgl32.Vec3{-0.6, -1, -0.5}
	s.Sun.Intensity = 0.85
	s.Sun.ShadowRange = 14
	s.Camera.LookAt(mgl32.Vec3{0, 3, 8}, up)

	root := s.Add(nil)
	addShape(root, scene.Cylinder(), lawn, mgl32.Vec3{0, -0.5, 0}, mgl32.Vec3{160, 1, 160})
	addPath(root)
	addMonument(root)
	addLamps(root)
	addTrees(root)
	return s
}

// Dusk turns the park's day to evening, and lets its lamps light the ground.
func Dusk(s *scene.Scene) {
	s.Sun.Direction = mgl32.Vec3{-1, -0.5, 0.3}
	s.Sun.Color = scene.RGB(0xffb090)
	s.Sun.Intensity = 0.2
	s.Sky = scene.RGB(0x505c8c)
	s.Ground = scene.RGB(0x242838)
	for i := range lamps {
		s.AddLight(&scene.Light{Color: lamplight, Intensity: 4}).SetPosition(bulbAt(i))
	}
}

func addShape(parent scene.Node, mesh *scene.Mesh, color scene.Color, position, size mgl32.Vec3) scene.Node {
	return parent.Add(mesh).SetColor(color).SetPosition(position).SetScale(size)
}

// addOnCircle adds an empty node on the ground, a share of the way round a circle.
func addOnCircle(parent scene.Node, radius, share float32) scene.Node {
	turn := mgl32.QuatRotate(2*math.Pi*share, up)
	return parent.Add(nil).SetRotation(turn).SetPosition(turn.Rotate(mgl32.Vec3{0, 0, radius}))
}

func addPath(root scene.Node) {
	const slabs = 22
	for i := range slabs {
		place := addOnCircle(root, PathRadius, float32(i)/slabs)
		addShape(place, scene.Cube(), scene.RGB(0xdcc8a0), mgl32.Vec3{}, mgl32.Vec3{0.66, 0.04, 1.1})
	}
}

func addMonument(root scene.Node) {
	addShape(root, scene.Cylinder(), stone, mgl32.Vec3{0, 0.1, 0}, mgl32.Vec3{1.7, 0.2, 1.7})
	addShape(root, scene.Cube(), stone, mgl32.Vec3{0, 0.5, 0}, mgl32.Vec3{0.7, 0.7, 0.7})
	orb := addShape(root, scene.Sphere(), scene.RGB(0x40c8d0), mgl32.Vec3{0, 1.2, 0}, mgl32.Vec3{0.7, 0.7, 0.7})
	orb.SetMaterial(&scene.Material{Roughness: 0.25})
}

func bulbAt(lamp int) mgl32.Vec3 {
	turn := mgl32.QuatRotate(2*math.Pi*(float32(lamp)+0.5)/lamps, up)
	return turn.Rotate(mgl32.Vec3{0, lampHeight, lampRadius})
}

func addLamps(root scene.Node) {
	glowing := &scene.Material{Emissive: lamplight, Glow: 10, NoShadow: true}
	for i := range lamps {
		bulb := bulbAt(i)
		addShape(root, scene.Sphere(), lamplight, bulb, mgl32.Vec3{0.3, 0.3, 0.3}).SetMaterial(glowing)
		post := bulb.Sub(up.Mul(lampHeight / 2))
		addShape(root, scene.Cylinder(), iron, post, mgl32.Vec3{0.08, lampHeight, 0.08})
	}
}

func addTrees(root scene.Node) {
	const (
		trees       = 70
		nearest     = 12
		spacing     = 0.35
		goldenAngle = 0.381966 // as a share of a turn: it spreads them evenly
	)
	leaves := []scene.Color{scene.RGB(0x3c8848), scene.RGB(0x74b048), scene.RGB(0x2c7458), scene.RGB(0xe0983c)}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range trees {
		tree := addOnCircle(root, nearest+spacing*float32(i), goldenAngle*float32(i))
		tree.SetScale(mgl32.Vec3{1, 1, 1}.Mul(0.9 + 0.7*random.Float32()))
		addShape(tree, scene.Cylinder(), scene.RGB(0x74503c), mgl32.Vec3{0, 0.6, 0}, mgl32.Vec3{0.3, 1.2, 0.3})
		addShape(tree, scene.Sphere(), leaves[i%len(leaves)], mgl32.Vec3{0, 2.1, 0}, mgl32.Vec3{1.9, 2.3, 1.9})
	}
}
