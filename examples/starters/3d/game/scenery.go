package game

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

//go:embed assets
var assets embed.FS

const (
	meadowRadius    = 22
	stoneCount      = 12
	stoneRingRadius = 13
)

// An obstacle is a circle on the ground that the player cannot enter.
type obstacle struct {
	center mgl32.Vec3
	radius float32
}

func (w *World) addScenery(s *scene.Scene) error {
	s.Background = scene.RGB(0x9ccdf2)
	s.Sky = scene.RGB(0x94a8c8)
	s.Ground = scene.RGB(0x506040)
	s.Sun.Direction = mgl32.Vec3{0.6, -0.6, -0.5}

	addGrass(s)
	w.addStones(s)
	return w.addWindmill(s)
}

func addGrass(s *scene.Scene) {
	const width = 2*meadowRadius + 4 // a little more than the player can reach

	grass := s.Add(scene.Cylinder())
	grass.SetMaterial(&scene.Material{Color: scene.RGB(0x6cb058), Roughness: 1, NoShadow: true})
	grass.SetScale(mgl32.Vec3{width, 0.01, width})
}

// addStones stands a ring of stones that face the middle.
func (w *World) addStones(s *scene.Scene) {
	granite := &scene.Material{Color: scene.RGB(0xa8a49c), Roughness: 1}
	for i := range stoneCount {
		at := around(i, stoneCount, stoneRingRadius)
		height := 2 + float32(i*7%5)*0.4 // one of five, in a mixed order

		stone := s.Add(scene.Cube())
		stone.SetMaterial(granite)
		stone.SetPosition(at)
		stone.LookAt(mgl32.Vec3{})
		stone.Move(mgl32.Vec3{0, height / 2, 0})
		stone.SetScale(mgl32.Vec3{1.2, height, 0.7})
		w.obstacles = append(w.obstacles, obstacle{center: at, radius: 1})
	}
}

// addWindmill shows how to add a model. For one of your own, put its .glb in assets and do the same.
func (w *World) addWindmill(s *scene.Scene) error {
	model, err := gltf.Load(assets, "assets/windmill.glb")
	if err != nil {
		return err
	}
	windmill := s.Place(model)
	windmill.SetScale(mgl32.Vec3{2, 2, 2})
	w.obstacles = append(w.obstacles, obstacle{center: windmill.Position(), radius: 2})
	return windmill.Play("Turn")
}

// around returns one of count points on a circle on the ground.
func around(i, count int, radius float32) mgl32.Vec3 {
	angle := 2 * math.Pi * (float64(i) + 0.5) / float64(count)
	sin, cos := math.Sincos(angle)
	return mgl32.Vec3{float32(sin), 0, float32(cos)}.Mul(radius)
}
