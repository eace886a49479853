package game

import (
	"embed"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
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

func (w *World) addScenery(t *engine.Tick) error {
	s := t.Scene
	setEvening(s)
	addGrass(s, t.Rand)
	if err := addForest(s, t.Rand); err != nil {
		return err
	}
	w.addStones(s)
	w.addLamp(s, mgl32.Vec3{-5.4, 0, 5})
	w.addMirrorBall(s, mgl32.Vec3{1.7, 0, 5})
	return w.addWindmill(s)
}

// setEvening sets the light and the air. For a photographed sky, give s.Environment what sky.Load returns.
func setEvening(s *scene.Scene) {
	s.Background = scene.RGB(0xf4c8a0) // of the horizon, and so of the fog
	s.Backdrop.Zenith = scene.RGB(0x3c64a8)
	s.Fog = scene.Fog{Density: 0.004, Start: 15}
	s.Bloom = 0.4

	s.Sky = scene.RGB(0x8494c0)
	s.Ground = scene.RGB(0x4c5030)
	s.Sun.Direction = mgl32.Vec3{0.8, -0.36, -0.35}
	s.Sun.Color = scene.RGB(0xffd8a8)
	s.Sun.Intensity = 1.3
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

// addLamp stands a lamp whose spot casts shadows.
func (w *World) addLamp(s *scene.Scene, at mgl32.Vec3) {
	const height = 3.0
	warm := scene.RGB(0xffc070)

	post := s.Add(scene.Cylinder())
	post.SetMaterial(&scene.Material{Color: scene.RGB(0x183830), Roughness: 0.6, ClearCoat: 1})
	post.SetPosition(at.Add(mgl32.Vec3{0, height / 2, 0}))
	post.SetScale(mgl32.Vec3{0.12, height, 0.12})

	top := at.Add(mgl32.Vec3{0, height + 0.25, 0})
	globe := s.Add(scene.Sphere()).SetMaterial(&scene.Material{Transmission: 1, Roughness: 0.05})
	globe.SetPosition(top).SetScale(mgl32.Vec3{0.6, 0.6, 0.6})
	bulb := globe.Add(scene.Sphere()).SetMaterial(&scene.Material{Emissive: warm, Glow: 12, NoShadow: true})
	bulb.SetScale(mgl32.Vec3{0.35, 0.35, 0.35})

	spot := s.AddLight(&scene.Light{Kind: scene.Spot, Color: warm, Intensity: 20, Range: 12, Cone: 0.7, Shadows: true})
	spot.SetPosition(top).LookAt(at.Add(mgl32.Vec3{3, 0, 1}))
	w.obstacles = append(w.obstacles, obstacle{center: at, radius: 0.4})
}

func (w *World) addMirrorBall(s *scene.Scene, at mgl32.Vec3) {
	ball := s.Add(scene.Sphere())
	ball.SetMaterial(&scene.Material{Metallic: 1, Roughness: 0.1})
	ball.SetPosition(at.Add(mgl32.Vec3{0, 0.5, 0}))
	w.obstacles = append(w.obstacles, obstacle{center: at, radius: 0.9})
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
