package scene_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

func TestAReplayCoversTheWeightsThatTicksSet(t *testing.T) {
	// sums returns what a recording holds of a tick, after a change between ticks.
	sums := func(between, update func(*face)) []digest.Sum {
		f := newFace(t)
		audit := private.Of(f.scene).Audit()
		between(f)
		audit.Begin()
		tick(f.scene, 0.5, func() { update(f) })
		audit.End()
		return audit.AppendSums(nil)
	}
	nothing := func(*face) {}
	set := func(index int, weight float32) func(*face) {
		return func(f *face) { f.Node.SetMorph(index, weight) }
	}
	play := func(f *face) { crossFade(t, f.Figure, "straight", 0) }
	playAltered := func(f *face) {
		f.model.Clips[0].Channels[0].Values[1][0]++
		play(f)
	}

	tests := []struct {
		name       string
		one, other []digest.Sum
		same       bool
	}{
		{name: "a weight", one: sums(nothing, set(2, 1)), other: sums(nothing, set(2, 0.5))},
		{name: "which morph", one: sums(nothing, set(2, 1)), other: sums(nothing, set(1, 1))},
		{name: "a clip's weight", one: sums(nothing, play), other: sums(nothing, playAltered)},
		{name: "the weight that it had", one: sums(nothing, set(2, 0)), other: sums(nothing, nothing), same: true},
		{name: "for show", one: sums(set(0, 1), set(2, 1)), other: sums(nothing, set(2, 1)), same: true},
		{name: "set again by a tick", one: sums(set(0, 1), set(0, 1)), other: sums(nothing, set(0, 1)), same: true},
	}
	for _, test := range tests {
		if same := slices.Equal(test.one, test.other); same != test.same {
			t.Errorf("%s: that the sums are the same is %t", test.name, same)
		}
	}
}

func TestAChecksumCoversEveryListOfAMesh(t *testing.T) {
	changes := map[string]func(g *scene.Geometry){
		"nothing":   func(*scene.Geometry) {},
		"tangents":  func(g *scene.Geometry) { g.Tangents = make([]mgl32.Vec4, 3) },
		"joints":    func(g *scene.Geometry) { g.MoreJoints[1][0] = 1 },
		"weights":   func(g *scene.Geometry) { g.MoreWeights[1][0] = 1 },
		"name":      func(g *scene.Geometry) { g.Morphs[0].Name = "grin" },
		"positions": func(g *scene.Geometry) { g.Morphs[0].Positions[0][0] = 1 },
		"normals":   func(g *scene.Geometry) { g.Morphs[0].Normals = make([]vec3, 3) },
	}
	seen := map[uint32]string{}
	for name, change := range changes {
		g := skinnedTriangle()
		change(&g)
		s := scene.New()
		s.Add(meshFrom(t, g))
		if other, ok := seen[s.Checksum()]; ok {
			t.Errorf("changing %s and changing %s give the same checksum", name, other)
		}
		seen[s.Checksum()] = name
	}
}
