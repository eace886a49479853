package scene_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// raftModel is a level square of 2 by 2, which each of eight joints carries by the same weight. Its morph
// lifts it by 1, as does the clip "hoist" its last joint and the clip "swell" that morph, in a second.
func raftModel(t testing.TB, side int, weight float32) *scene.Model {
	g := hills(side)
	for i := range g.Positions {
		g.Positions[i][1] = 0
	}
	count := len(g.Positions)
	g.Joints = slices.Repeat([][4]uint16{{0, 1, 2, 3}}, count)
	g.MoreJoints = slices.Repeat([][4]uint16{{4, 5, 6, 7}}, count)
	g.Weights = slices.Repeat([]mgl32.Vec4{{weight, weight, weight, weight}}, count)
	g.MoreWeights = g.Weights
	g.Morphs = []scene.Morph{{Name: "lift", Positions: slices.Repeat([]vec3{{0, 1, 0}}, count)}}

	model := modelOf(scene.Surface{Mesh: meshFrom(t, g)})
	model.Nodes[0].Name = "raft"
	skin := &scene.Skin{}
	for _, name := range []string{"a", "b", "c", "d", "e", "f", "g", "last"} {
		skin.Joints = append(skin.Joints, len(model.Nodes))
		skin.InverseBinds = append(skin.InverseBinds, mgl32.Ident4())
		model.Nodes = append(model.Nodes, scene.ModelNode{Name: name, Parent: -1, Pose: scene.RestPose()})
	}
	model.Nodes[0].Skin = skin

	hoist := scene.Channel{Node: 8, Times: []float32{0, 2}, Values: []mgl32.Vec4{{}, {0, 2, 0, 0}}}
	swell := scene.Channel{Property: scene.MorphWeight, Times: hoist.Times, Values: []mgl32.Vec4{{}, {2}}}
	model.Clips = []scene.Clip{
		{Name: "hoist", Duration: 2, Channels: []scene.Channel{hoist}},
		{Name: "swell", Duration: 2, Channels: []scene.Channel{swell}},
	}
	return model
}

const noHeight = -99

// checkHeight checks what a ray from above meets at x.
func checkHeight(t *testing.T, s *scene.Scene, x, want float32) {
	t.Helper()
	got := float32(noHeight)
	if hit, ok := s.Cast(vec3{x, 50, 0.1}, vec3{0, -1, 0}); ok {
		got = hit.Point[1]
	}
	if mgl32.Abs(got-want) > 1e-4 {
		t.Errorf("at %v the height is %v, want %v", x, got, want)
	}
}

func TestARayMeetsAFigureInItsPose(t *testing.T) {
	for name, test := range map[string]struct {
		pose func(f *scene.Figure, raft, last scene.Node)
		x    float32
		want float32
	}{
		"moved": {x: 7, want: 2, pose: func(f *scene.Figure, _, _ scene.Node) { f.SetPosition(vec3{7, 2, 0}) }},
		"by its eighth joint": {x: 2.5, want: 1, pose: func(_ *scene.Figure, _, last scene.Node) {
			last.SetPosition(vec3{16, 8, 0})
		}},
		"morphed before it is skinned": {want: 6, pose: func(f *scene.Figure, raft, _ scene.Node) {
			raft.SetMorph(0, 2)
			f.SetScale(vec3{1, 3, 1})
		}},
		"whatever its own node does": {pose: func(_ *scene.Figure, raft, _ scene.Node) {
			raft.SetScale(vec3{}).SetPosition(vec3{9, 9, 9})
		}},
		"with its joint hidden": {pose: func(_ *scene.Figure, _, last scene.Node) { last.SetHidden(true) }},
		"hidden":                {want: noHeight, pose: func(f *scene.Figure, _, _ scene.Node) { f.SetHidden(true) }},
		"removed":               {want: noHeight, pose: func(f *scene.Figure, _, _ scene.Node) { f.Remove() }},
		"short of a joint":      {want: noHeight, pose: func(_ *scene.Figure, _, last scene.Node) { last.Remove() }},
		"with another mesh": {want: 3.5, pose: func(_ *scene.Figure, raft, _ scene.Node) {
			raft.SetMesh(scene.Cube()).SetPosition(vec3{0, 3, 0})
		}},
		"by a clip":  {want: 0.125, pose: func(f *scene.Figure, _, _ scene.Node) { crossFade(t, f, "hoist", 0) }},
		"by a morph": {want: 1, pose: func(f *scene.Figure, _, _ scene.Node) { crossFade(t, f, "swell", 0) }},
	} {
		t.Run(name, func(t *testing.T) {
			s := scene.New()
			figure := s.Place(raftModel(t, 4, 0.125))
			raft, _ := figure.Find("raft")
			last, _ := figure.Find("last")
			checkHeight(t, s, 0, 0)
			tick(s, 1, func() {
				test.pose(figure, raft, last)
				s.Cast(vec3{0, 50, 0}, vec3{0, -1, 0}) // before any clip moves on
			})
			drawFrame(s, 0.5)
			checkHeight(t, s, test.x, test.want)
		})
	}
}

func TestARayMeetsAMorphThatAClipDrivesWithNoSkin(t *testing.T) {
	model := raftModel(t, 1, 0.125)
	model.Nodes[0].Skin = nil
	s := scene.New()
	crossFade(t, s.Place(model), "swell", 0)
	for _, want := range []float32{0, 0.5, 1} {
		checkHeight(t, s, 0, want)
		tick(s, 0.5, func() {})
	}
}

func TestARayFindsFiguresThatComeAndGo(t *testing.T) {
	s := scene.New()
	model := raftModel(t, 1, 0.125)
	var figures []*scene.Figure
	for i := range 12 {
		figures = append(figures, s.Place(model))
		figures[i].SetPosition(vec3{3 * float32(i), float32(i), 0})
		if i%3 != 2 {
			continue
		}
		checkHeight(t, s, 3*float32(i-1), float32(i-1))
		figures[i-1].Remove() // the next takes its slots
		if i%2 == 0 {
			drawFrame(s, 1)
		}
		figures[0].SetPosition(vec3{0, float32(i), 0})
		checkHeight(t, s, 0, float32(i))
		checkHeight(t, s, 3*float32(i-1), noHeight)
		checkHeight(t, s, 3*float32(i), float32(i))
	}
}

func TestAFigureInAnothersSlotsIsMetByItsOwnSkin(t *testing.T) {
	s := scene.New()
	model := raftModel(t, 1, 0.125)
	for height := range 4 {
		figure := s.Place(model)
		figure.SetPosition(vec3{0, float32(height), 0})
		checkHeight(t, s, 0, float32(height))
		figure.Remove()
	}
}

func TestARayMeetsASkinWhoseWeightsDoNotAddUpToOne(t *testing.T) {
	s := scene.New()
	s.Place(raftModel(t, 1, 0.25)).SetPosition(vec3{10, 3, 0})
	checkHeight(t, s, 21.5, 6)
	checkHeight(t, s, 10, noHeight)
}

func BenchmarkRaysAmong200PlayingFigures(b *testing.B) {
	for name, rays := range map[string]int{"none": 0, "one": 1, "100 at one figure": 100} {
		b.Run(name, func(b *testing.B) {
			s := scene.New()
			model := raftModel(b, 70, 0.125)
			for i := range 200 {
				figure := s.Place(model)
				figure.SetPosition(vec3{3 * float32(i), 0, 0})
				crossFade(b, figure, "hoist", 0)
			}
			b.ReportAllocs()
			for b.Loop() {
				tick(s, 0.01, func() {
					for i := range rays {
						s.Cast(vec3{float32(i) / 100, 5, 0}, vec3{0, -1, 0})
					}
				})
			}
		})
	}
}
