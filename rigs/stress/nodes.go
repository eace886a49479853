package main

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

var up = mgl32.Vec3{0, 1, 0}

// A swarm is cubes that spin in a box, as in the cubes workload.
type swarm struct {
	depth                                                           int // of each chain of parents
	drifting, still, orbited, churn, distinct, wide, glass, shadows bool
}

func somewhere(t *engine.Tick) mgl32.Vec3 {
	return mgl32.Vec3{t.Rand.Float32() - 0.5, t.Rand.Float32() - 0.5, t.Rand.Float32() - 0.5}.Mul(100)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (w swarm) load(t *engine.Tick, count int) func(*engine.Tick) {
	s, all := t.Scene, make([]scene.Node, count)
	s.Camera, s.Sun.Shadows = scene.Camera{Distance: 150, FOV: mgl32.DegToRad(60), Near: 1}, w.shadows
	add := func(i int) {
		switch all[i] = s.Add(scene.Cube()).SetPosition(somewhere(t)); {
		case w.distinct:
			all[i].SetMesh(must(scene.NewMesh(*scene.Cube().Geometry()))).SetMaterial(&scene.Material{Color: scene.RGB(t.Rand.Uint32()), Roughness: 0.5})
		case w.glass:
			all[i].SetColor(scene.White.WithAlpha(0.5))
		case w.wide && i > 0:
			all[i].SetParent(all[0].SetPosition(mgl32.Vec3{}))
		case w.depth > 0 && i%w.depth > 0:
			all[i].SetParent(all[i-1]).SetPosition(up.Mul(10 / float32(min(w.depth, count))))
		}
	}
	for i := range all {
		add(i)
	}
	return func(t *engine.Tick) {
		for i := 0; w.churn && i < count/10; i++ {
			at := t.Rand.IntN(count)
			all[at].Remove()
			add(at)
		}
		if w.orbited {
			s.Camera.Yaw += t.Dt / 10
		}
		if w.still {
			return
		}
		step := up.Mul(t.Dt * float32(math.Cos(t.Time)))
		for _, node := range all {
			if node.Rotate(up, t.Dt); w.drifting {
				node.Move(step)
			}
		}
	}
}

// lights moves that many lights among a hundred cubes.
func lights(t *engine.Tick, count int) func(*engine.Tick) {
	hub := t.Scene.Add(nil)
	for range count {
		t.Scene.AddLight(&scene.Light{Intensity: 20, Range: 20}).SetPosition(somewhere(t)).SetParent(hub)
	}
	spin := swarm{}.load(t, 100)
	return func(t *engine.Tick) {
		spin(t)
		hub.Rotate(up, t.Dt)
	}
}

// skinned plays a clip on that many figures, each with 30 joints.
func skinned(t *engine.Tick, count int) func(*engine.Tick) {
	const joints, keys = 30, 30
	g, skin, sway := *scene.Sphere().Geometry(), &scene.Skin{}, scene.Clip{Name: "sway", Duration: 1}
	g.Weights = slices.Repeat([]mgl32.Vec4{{0.5, 0.5}}, len(g.Positions))
	for i := range g.Positions {
		g.Joints = append(g.Joints, [4]uint16{uint16(i % joints), uint16((i + 1) % joints)})
	}
	model := &scene.Model{}
	for joint := range joints {
		model.Nodes = append(model.Nodes, scene.ModelNode{Parent: joint - 1, Pose: scene.RestPose()})
		skin.Joints, skin.InverseBinds = append(skin.Joints, joint), append(skin.InverseBinds, scene.NewTransform(mgl32.Ident4()))
		turn := scene.Channel{Node: joint, Property: scene.Rotation}
		for key := range keys + 1 {
			turn.Times = append(turn.Times, float32(key)/keys)
			turn.Values = append(turn.Values, mgl32.Vec4{0, 0, 0.05 * float32(math.Sin(2*math.Pi*float64(key)/keys)), 1}.Normalize())
		}
		sway.Channels = append(sway.Channels, turn)
	}
	model.Nodes = append(model.Nodes, scene.ModelNode{Parent: -1, Pose: scene.RestPose(), Skin: skin,
		Surfaces: []scene.Surface{{Mesh: must(scene.NewMesh(g))}}})
	model.Clips = []scene.Clip{sway}
	for range count {
		figure := t.Scene.Place(model)
		figure.Speed = 0.5 + t.Rand.Float32()
		figure.SetPosition(somewhere(t))
		must(0, figure.Play("sway"))
	}
	return swarm{shadows: true}.load(t, 0)
}
