package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

// morphs plays a clip on that many figures, each a sheet of 2,304 vertices with 8 morphs.
func morphs(t *engine.Tick, count int) func(*engine.Tick) {
	model := ripplingModel(48, 8)
	for range count {
		figure := t.Scene.Place(model)
		figure.Speed = 0.5 + t.Rand.Float32()
		figure.SetPosition(somewhere(t)).SetScale(mgl32.Vec3{6, 6, 6})
		must(0, figure.Play("ripple"))
	}
	return swarm{shadows: true}.load(t, 0)
}

// ripplingModel is a sheet with a morph for each of that many waves, and a clip that drives them all.
func ripplingModel(side, waves int) *scene.Model {
	g := sheet(side)
	ripple := scene.Clip{Name: "ripple", Duration: 1}
	for i := range waves {
		share := float64(i) / float64(waves)
		morph := wave(g.Positions, math.Pi*share)
		morph.Name = fmt.Sprint("wave ", i)
		g.Morphs = append(g.Morphs, morph)
		ripple.Channels = append(ripple.Channels, swellChannel(i, share))
	}
	surface := scene.Surface{Mesh: must(scene.NewMesh(g))}
	node := scene.ModelNode{Parent: -1, Pose: scene.RestPose(), Surfaces: []scene.Surface{surface}}
	return &scene.Model{Nodes: []scene.ModelNode{node}, Clips: []scene.Clip{ripple}}
}

// sheet is a square that faces +z, with that many vertices along each side.
func sheet(side int) scene.Geometry {
	var g scene.Geometry
	last := side - 1
	for row := range side {
		for column := range side {
			if row < last && column < last {
				at := uint32(len(g.Positions))
				above := at + uint32(side)
				g.Indices = append(g.Indices, at, at+1, above+1, at, above+1, above)
			}
			x := float32(column)/float32(last) - 0.5
			y := float32(row)/float32(last) - 0.5
			g.Positions = append(g.Positions, mgl32.Vec3{x, y, 0})
			g.Normals = append(g.Normals, mgl32.Vec3{0, 0, 1})
		}
	}
	return g
}

// wave raises ridges on a sheet, which follow each other in the direction of that angle.
func wave(positions []mgl32.Vec3, angle float64) scene.Morph {
	const height, frequency = 0.02, 15
	along := mgl32.Vec3{float32(math.Cos(angle)), float32(math.Sin(angle)), 0}
	var morph scene.Morph
	for _, p := range positions {
		sin, cos := math.Sincos(float64(frequency * p.Dot(along)))
		morph.Positions = append(morph.Positions, mgl32.Vec3{0, 0, height * float32(sin)})
		morph.Normals = append(morph.Normals, along.Mul(-height*frequency*float32(cos)))
	}
	return morph
}

// swellChannel takes a weight from 0 to 1 and back once in a second, with a head start of some share of that.
func swellChannel(morph int, headStart float64) scene.Channel {
	const keys = 30
	channel := scene.Channel{Property: scene.MorphWeight, Morph: morph}
	for key := range keys + 1 {
		weight := 0.5 - 0.5*math.Cos(2*math.Pi*(float64(key)/keys+headStart))
		channel.Times = append(channel.Times, float32(key)/keys)
		channel.Values = append(channel.Values, mgl32.Vec4{float32(weight)})
	}
	return channel
}
