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

const meadowRadius = 22

// An obstacle is a circle on the ground that the player cannot enter.
type obstacle struct {
	center mgl32.Vec3
	radius float32
}

func (w *World) addScenery(s *scene.Scene) error {
	s.Background, s.Sky, s.Ground = scene.RGB(0x9ccdf2), scene.RGB(0x94a8c8), scene.RGB(0x506040)
	s.Sun.Direction = mgl32.Vec3{0.6, -0.6, -0.5}
	grass := &scene.Material{Color: scene.RGB(0x6cb058), Roughness: 1, NoShadow: true}
	s.Add(scene.Cylinder()).SetMaterial(grass).SetScale(mgl32.Vec3{2*meadowRadius + 4, 0.01, 2*meadowRadius + 4})

	stone := &scene.Material{Color: scene.RGB(0xa8a49c), Roughness: 1}
	for i := range 12 {
		at, height := around(i, 12, 13), 2+float32(i*7%5)*0.4
		s.Add(scene.Cube()).SetMaterial(stone).SetPosition(at).LookAt(mgl32.Vec3{}).
			Move(mgl32.Vec3{0, height / 2, 0}).SetScale(mgl32.Vec3{1.2, height, 0.7})
		w.obstacles = append(w.obstacles, obstacle{at, 1})
	}

	// To add a model of your own, put its .glb in assets and do as here.
	model, err := gltf.Load(assets, "assets/windmill.glb")
	if err != nil {
		return err
	}
	windmill := s.Place(model)
	windmill.SetScale(mgl32.Vec3{2, 2, 2})
	w.obstacles = append(w.obstacles, obstacle{windmill.Position(), 2})
	return windmill.Play("Turn")
}

// around returns one of count points on a circle on the ground.
func around(i, count int, radius float32) mgl32.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * (float64(i) + 0.5) / float64(count))
	return mgl32.Vec3{float32(sin), 0, float32(cos)}.Mul(radius)
}
