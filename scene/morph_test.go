package scene_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/column"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// morphingTriangle has a morph of each name. The first lifts a corner by 1, the second by 2, and so on.
func morphingTriangle(names ...string) scene.Geometry {
	g := scene.Geometry{Positions: []vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}
	for i, name := range names {
		g.Morphs = append(g.Morphs, scene.Morph{Name: name, Positions: []vec3{{}, {}, {0, float32(i + 1), 0}}})
	}
	return g
}

func meshFrom(t rapid.TB, g scene.Geometry) *scene.Mesh {
	t.Helper()
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func morphingMesh(t rapid.TB, names ...string) *scene.Mesh {
	t.Helper()
	return meshFrom(t, morphingTriangle(names...))
}

// slotShowing returns that of the one node that shows a mesh.
func slotShowing(s *scene.Scene, mesh *scene.Mesh) int {
	for slot, part := range private.Of(s).Tables.Nodes.Parts.Values {
		if part.Surface.Mesh == mesh {
			return slot
		}
	}
	return -1
}

// checkDrawnWeights looks at what the renderer is given for the one node that shows a mesh.
func checkDrawnWeights(t rapid.TB, s *scene.Scene, mesh *scene.Mesh, blend float32, want ...float32) {
	t.Helper()
	drawFrame(s, blend)
	nodes := &private.Of(s).Tables.Nodes
	var got []float32
	if count := len(mesh.Geometry().Morphs); count > 0 {
		first := int(nodes.Paints.Values[slotShowing(s, mesh)].FirstMorph)
		got = slices.Clip(nodes.Morphs.Values)[first : first+count]
	}
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return mgl32.Abs(a-b) < 1e-5 }) {
		t.Errorf("at a blend of %v the weights are %v, want %v", blend, got, want)
	}
}

func TestBadTangentsJointsAndMorphsAreRefused(t *testing.T) {
	nan := float32(math.NaN())
	endless := float32(math.Inf(1))
	joints := make([][4]uint16, 3)
	weights := make([]mgl32.Vec4, 3)
	spoilers := map[string]func(g *scene.Geometry){
		"2 tangents for 3":  func(g *scene.Geometry) { g.Tangents = weights[:2] },
		"tangent 1 is":      func(g *scene.Geometry) { g.Tangents = []mgl32.Vec4{{}, {1, 0, 0, nan}, {}} },
		"1 further joints":  func(g *scene.Geometry) { g.MoreJoints = joints[:1] },
		"1 further weights": func(g *scene.Geometry) { g.MoreWeights = weights[:1] },
		"come together":     func(g *scene.Geometry) { g.MoreJoints = joints },
		"but no joints": func(g *scene.Geometry) {
			g.MoreJoints = joints
			g.MoreWeights = weights
		},
		"further weight 2 is": func(g *scene.Geometry) {
			g.Joints, g.MoreJoints = joints, joints
			g.Weights, g.MoreWeights = weights, []mgl32.Vec4{{}, {}, {endless}}
		},
		`morph 1 ("frown"): there are 1 offsets of positions`: func(g *scene.Geometry) {
			g.Morphs[1].Positions = []vec3{{}}
		},
		"4 offsets of normals":    func(g *scene.Geometry) { g.Morphs[0].Normals = make([]vec3, 4) },
		"offset of position 2 is": func(g *scene.Geometry) { g.Morphs[0].Positions[2][2] = endless },
		"offset of normal 0 is":   func(g *scene.Geometry) { g.Morphs[0].Normals = []vec3{{nan}, {}, {}} },
	}
	for want, spoil := range spoilers {
		g := morphingTriangle("smile", "frown")
		spoil(&g)
		if _, err := scene.NewMesh(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAMeshCountsItsFurtherJointsAndMeasuresItsMorphs(t *testing.T) {
	g := morphingTriangle("one", "two")
	g.Morphs = append(g.Morphs, scene.Morph{Name: "empty"})
	g.Joints = [][4]uint16{{2}, {}, {}}
	g.MoreJoints = [][4]uint16{{}, {0, 0, 0, 6}, {}}
	g.Weights = make([]mgl32.Vec4, 3)
	g.MoreWeights = g.Weights
	mesh := meshFrom(t, g)
	if mesh.JointCount() != 7 {
		t.Errorf("it has %d joints", mesh.JointCount())
	}
	if reach := private.Of(mesh).MorphReach; !slices.Equal(reach, []float32{1, 2, 0}) {
		t.Errorf("its morphs reach %v", reach)
	}
}

func TestWeightsGlideAsPosesDo(t *testing.T) {
	s := scene.New()
	mesh := morphingMesh(t, "smile", "frown")
	var node scene.Node
	tick(s, 1, func() { node = s.Add(mesh).SetMorph(0, 0.2) })
	checkDrawnWeights(t, s, mesh, 0.5, 0.2, 0) // what is new has nothing to glide from

	tick(s, 1, func() { node.SetMorph(0, 9).SetMorph(0, 1).SetMorph(1, -1) })
	checkDrawnWeights(t, s, mesh, 0.25, 0.4, -0.25)
	checkDrawnWeights(t, s, mesh, 0.5, 0.6, -0.5)

	node.SetMorph(0, 1).SetMorph(1, 3) // between ticks, a change shows at once and the rest glides on
	checkDrawnWeights(t, s, mesh, 0.75, 0.8, 3)

	tick(s, 1, func() {})
	checkDrawnWeights(t, s, mesh, 0.25, 1, 3)
	tick(s, 1, func() {})
	tick(s, 1, func() { node.SetMorph(1, 0) })
	checkDrawnWeights(t, s, mesh, 0.5, 1, 1.5)

	tick(s, 1, func() { node.Teleport(vec3{5}).SetMorph(0, 0) })
	checkDrawnWeights(t, s, mesh, 0.5, 0, 0)
	tick(s, 1, func() { node.SetMorph(0, 1) })
	node.Teleport(vec3{})
	checkDrawnWeights(t, s, mesh, 0.5, 1, 0)
}

func TestOnlyAChangeOfWeightIsHandedToTheRenderer(t *testing.T) {
	s := scene.New()
	node := s.Add(morphingMesh(t, "smile"))
	nodes := &private.Of(s).Tables.Nodes
	var worldRead, weightsRead column.Reader
	changes := func(update func()) (count int) {
		tick(s, 1, update)
		drawFrame(s, 1)
		for range nodes.World.Changes(&worldRead) {
			count++
		}
		for range nodes.Morphs.Changes(&weightsRead) {
			count++
		}
		return count
	}
	changes(func() {})
	changes(func() {})
	if count := changes(func() { node.SetMorph(0, 1) }); count != 2 {
		t.Errorf("a new weight changed %d tables, and not the weights and the bounds", count)
	}
	if count := changes(func() { node.SetMorph(0, 1) }); count != 0 {
		t.Errorf("the same weight again changed %d tables", count)
	}
}

// A morphing is a node with a mesh of its own, and the weights that it has been given.
type morphing struct {
	node    scene.Node
	weights [4]float32
}

func TestEachNodeKeepsItsWeightsInATableWithNoGaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := scene.New()
		var all []*morphing
		geometry := func(t *rapid.T) scene.Geometry {
			return morphingTriangle(make([]string, rapid.IntRange(0, 4).Draw(t, "morphs"))...)
		}
		pick := func(t *rapid.T) *morphing {
			if len(all) == 0 {
				t.Skip()
			}
			return all[rapid.IntRange(0, len(all)-1).Draw(t, "node")]
		}
		t.Repeat(map[string]func(*rapid.T){
			"add":     func(t *rapid.T) { all = append(all, &morphing{node: s.Add(meshFrom(t, geometry(t)))}) },
			"SetMesh": func(t *rapid.T) { pick(t).node.SetMesh(meshFrom(t, geometry(t))) },
			"tick":    func(*rapid.T) { tick(s, 1, func() {}) },
			"remove": func(t *rapid.T) {
				pick(t).node.Remove()
				all = slices.DeleteFunc(all, func(m *morphing) bool { return !m.node.Alive() })
			},
			"Mesh.Set": func(t *rapid.T) {
				if err := pick(t).node.Mesh().Set(geometry(t)); err != nil {
					t.Fatal(err)
				}
			},
			"SetMorph": func(t *rapid.T) {
				m := pick(t)
				for i := range m.node.Mesh().Geometry().Morphs {
					m.weights[i] = float32(rapid.IntRange(1, 99).Draw(t, "weight"))
					m.node.SetMorph(i, m.weights[i])
				}
			},
			"draw": func(t *rapid.T) {
				drawFrame(s, 0.5)
				total := 0
				for _, m := range all {
					count := len(m.node.Mesh().Geometry().Morphs)
					checkDrawnWeights(t, s, m.node.Mesh(), 0.5, m.weights[:count]...)
					total += count
				}
				if length := len(private.Of(s).Tables.Nodes.Morphs.Values); length != total {
					t.Errorf("the table holds %d weights for %d morphs", length, total)
				}
			},
		})
	})
}

func TestAMorphThatIsNotThereIsRefused(t *testing.T) {
	s := scene.New()
	mesh := morphingMesh(t, "smile", "frown")
	for _, misuse := range []func(){
		func() { s.Add(mesh).SetMorph(2, 1) },
		func() { s.Add(mesh).Morph(-1) },
		func() { s.Add(nil).SetMorph(0, 1) },
	} {
		if message := panicOf(misuse); !strings.Contains(message, "has no morph") {
			t.Errorf("got %q", message)
		}
	}
	err := s.Place(modelOf(scene.Surface{Mesh: mesh})).SetMorph("wink", 1)
	if err == nil || err.Error() != `the model has no morph "wink": it has ["frown" "smile"]` {
		t.Errorf("got %v", err)
	}
}

func TestAFigureSetsAMorphByNameOnEachMeshThatHasIt(t *testing.T) {
	face := morphingMesh(t, "smile", "frown")
	teeth := morphingMesh(t, "frown")
	model := modelOf(scene.Surface{Mesh: face})
	model.Nodes[0].Morphs = []float32{0.25}
	model.Nodes = append(model.Nodes, modelOf(scene.Surface{Mesh: teeth}).Nodes...)
	s := scene.New()
	figure := s.Place(model)
	if err := figure.SetMorph("frown", 0.5); err != nil {
		t.Fatal(err)
	}
	checkDrawnWeights(t, s, face, 1, 0.25, 0.5)
	checkDrawnWeights(t, s, teeth, 1, 0.5)
}
