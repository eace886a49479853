package main

import (
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// scatter adds cubes that stand still, each with a material of its own that is like the one given.
func scatter(t *engine.Tick, count int, like scene.Material) []*scene.Material {
	swarm{}.load(t, 0)
	materials := make([]*scene.Material, count)
	for i := range materials {
		own := like
		materials[i] = &own
		t.Scene.Add(scene.Cube()).SetPosition(somewhere(t)).SetMaterial(&own)
	}
	return materials
}

// glowing changes how much each material glows in each tick.
func glowing(t *engine.Tick, count int) func(*engine.Tick) {
	materials := scatter(t, count, scene.Material{Emissive: scene.White})
	return func(t *engine.Tick) {
		for i, material := range materials {
			material.Glow = float32((t.Count+i)%60) / 60
		}
	}
}

// textured has a map of its own on each material, and changes nothing.
func textured(t *engine.Tick, count int) func(*engine.Tick) {
	for _, material := range scatter(t, count, scene.Material{}) {
		material.ColorMap.Image = squares(1)[0]
	}
	return func(*engine.Tick) {}
}

// uniforms gives one shader another value for each material in each tick.
func uniforms(t *engine.Tick, count int) func(*engine.Tick) {
	const source = `#include "takt/lighting.glsl"
		uniform float uHeat;
		void main() { fragColor = lit(surface()) + uHeat; }`
	shader := must(scene.LoadShader(fstest.MapFS{"hot.frag": {Data: []byte(source)}}, "hot.frag"))
	materials := scatter(t, count, scene.Material{Shader: shader})
	return func(t *engine.Tick) {
		for i, material := range materials {
			material.Uniforms.SetFloat("uHeat", float32((t.Count+i)%60)/120)
		}
	}
}

// smoke fades and lifts blended billboards.
func smoke(t *engine.Tick, count int) func(*engine.Tick) {
	swarm{}.load(t, 0)
	puff := &scene.Material{Alpha: scene.Blend, Unlit: true, Billboard: scene.Upright}
	puffs := make([]scene.Node, count)
	for i := range puffs {
		puffs[i] = t.Scene.Add(scene.Quad()).SetMaterial(puff).SetPosition(somewhere(t))
	}
	return func(t *engine.Tick) {
		step := up.Mul(t.Dt * float32(math.Cos(t.Time)))
		for i, node := range puffs {
			node.Move(step).SetColor(scene.White.WithAlpha(1 - float32((t.Count+i)%60)/60))
		}
	}
}

// cloth sets a mesh of that many vertices anew in each tick.
func cloth(t *engine.Tick, vertices int) func(*engine.Tick) {
	g := sheet(int(math.Sqrt(float64(vertices))))
	mesh := must(scene.NewMesh(g))
	t.Scene.Add(mesh).SetScale(mgl32.Vec3{3, 3, 3})
	return func(t *engine.Tick) {
		for i := range g.Positions {
			g.Positions[i][2] = float32((t.Count+i)%16) / 1000
		}
		must(0, mesh.Set(g))
	}
}

// recruits replaces a fiftieth of its playing figures in each tick, and cross-fades as many others.
func recruits(t *engine.Tick, count int) func(*engine.Tick) {
	model := skinnedModel(30)
	figures := make([]*scene.Figure, count)
	place := func(i int) {
		figures[i] = t.Scene.Place(model)
		figures[i].SetPosition(somewhere(t))
		must(0, figures[i].Play("sway"))
	}
	for i := range figures {
		place(i)
	}
	swarm{shadows: true}.load(t, 0)
	return func(t *engine.Tick) {
		for range count / 50 {
			i := t.Rand.IntN(count)
			figures[i].Remove()
			place(i)
			must(0, figures[t.Rand.IntN(count)].CrossFade("rest", 0.3))
		}
	}
}
