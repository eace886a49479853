package view

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// panorama shows an environment all round, with three balls in its light.
func panorama(path string, o *options) (*exhibit, error) {
	environment, err := loadEnvironment(path)
	if err != nil {
		return nil, err
	}
	s := scene.New()
	const towardsMiddle = -math.Pi / 2 // of the panorama, which is along +x
	s.Camera = scene.Camera{Yaw: towardsMiddle, Distance: 4, FOV: mgl32.DegToRad(60)}

	mirror := &scene.Material{Metallic: 1}
	roughMetal := &scene.Material{Metallic: 1, Roughness: 0.4}
	matte := &scene.Material{Color: scene.RGB(0xcccccc), Roughness: 1}
	for i, material := range []*scene.Material{mirror, roughMetal, matte} {
		const spacing = 1.2
		s.Add(scene.Sphere()).SetMaterial(material).SetPosition(mgl32.Vec3{0, 0, spacing * float32(i-1)})
	}

	shown := balls(s, environmentKind, o)
	shown.lighting.environment = environment
	shown.lighting.backdrop = true
	return shown, nil
}

// balls shows a scene that has no keys but those of its lighting.
func balls(s *scene.Scene, k kind, o *options) *exhibit {
	light := &lighting{toneMap: o.toneMap}
	c := newCaption(s, light.keys, o)
	start := func(*engine.Tick) error {
		light.apply(s)
		return nil
	}
	update := func(t *engine.Tick) error {
		if light.update(t.Input, s) {
			c.isStale = true
		}
		return nil
	}
	game := engine.Game{Scene: s, Start: start, Update: update, Frame: c.writeAndOrbit}
	return &exhibit{Game: game, kind: k, lighting: light}
}
