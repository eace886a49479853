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
	depth    int  // of each chain of parents
	wide     bool // all are children of the first
	distinct bool // each has a mesh and a material of its own
	glass    bool
	shadows  bool

	still    bool // they do not spin
	drifting bool // they move as well
	orbited  bool // the camera goes round them
	churn    bool // a tenth are replaced in each tick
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
	s := t.Scene
	s.Camera = scene.Camera{Distance: 150, FOV: mgl32.DegToRad(60), Near: 1}
	s.Sun.Shadows = w.shadows

	all := make([]scene.Node, count)
	add := func(i int) {
		all[i] = s.Add(scene.Cube()).SetPosition(somewhere(t))
		switch {
		case w.distinct:
			all[i].SetMesh(must(scene.NewMesh(*scene.Cube().Geometry())))
			all[i].SetMaterial(&scene.Material{Color: scene.RGB(t.Rand.Uint32()), Roughness: 0.5})
		case w.glass:
			all[i].SetColor(scene.White.WithAlpha(0.5))
		case w.wide && i > 0:
			all[0].SetPosition(mgl32.Vec3{})
			all[i].SetParent(all[0])
		case w.depth > 0 && i%w.depth > 0:
			linkLength := 10 / float32(min(w.depth, count))
			all[i].SetParent(all[i-1])
			all[i].SetPosition(up.Mul(linkLength))
		}
	}
	for i := range all {
		add(i)
	}

	return func(t *engine.Tick) {
		if w.churn {
			for range count / 10 {
				i := t.Rand.IntN(count)
				all[i].Remove()
				add(i)
			}
		}
		if w.orbited {
			s.Camera.Yaw += t.Dt / 10
		}
		if w.still {
			return
		}
		step := up.Mul(t.Dt * float32(math.Cos(t.Time)))
		for _, node := range all {
			node.Rotate(up, t.Dt)
			if w.drifting {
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
	model := skinnedModel(30)
	for range count {
		figure := t.Scene.Place(model)
		figure.Speed = 0.5 + t.Rand.Float32()
		figure.SetPosition(somewhere(t))
		must(0, figure.Play("sway"))
	}
	return swarm{shadows: true}.load(t, 0)
}

// skinnedModel is a sphere on a chain of joints, with a clip that sways them all.
func skinnedModel(joints int) *scene.Model {
	model := &scene.Model{}
	skin := &scene.Skin{}
	sway := scene.Clip{Name: "sway", Duration: 1}
	for joint := range joints {
		model.Nodes = append(model.Nodes, scene.ModelNode{Parent: joint - 1, Pose: scene.RestPose()})
		skin.Joints = append(skin.Joints, joint)
		skin.InverseBinds = append(skin.InverseBinds, mgl32.Ident4())
		sway.Channels = append(sway.Channels, swayChannel(joint))
	}
	model.Clips = []scene.Clip{sway, {Name: "rest", Duration: 1, Channels: sway.Channels[:joints/2]}}

	g := *scene.Sphere().Geometry()
	g.Weights = slices.Repeat([]mgl32.Vec4{{0.5, 0.5}}, len(g.Positions))
	for i := range g.Positions {
		g.Joints = append(g.Joints, [4]uint16{uint16(i % joints), uint16((i + 1) % joints)})
	}
	model.Nodes = append(model.Nodes, scene.ModelNode{
		Parent:   -1,
		Pose:     scene.RestPose(),
		Skin:     skin,
		Surfaces: []scene.Surface{{Mesh: must(scene.NewMesh(g))}},
	})
	return model
}

// swayChannel turns a joint to and fro about z, once in a second.
func swayChannel(joint int) scene.Channel {
	const keys = 30
	channel := scene.Channel{Node: joint, Property: scene.Rotation}
	for key := range keys + 1 {
		lean := 0.05 * float32(math.Sin(2*math.Pi*float64(key)/keys))
		channel.Times = append(channel.Times, float32(key)/keys)
		channel.Values = append(channel.Values, mgl32.Vec4{0, 0, lean, 1}.Normalize())
	}
	return channel
}
