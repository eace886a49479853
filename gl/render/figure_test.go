package render_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// skinnedCard returns a model of a one-sided square, "card", under a node "holder". The joint "bone" bends it.
func skinnedCard(t *testing.T) *scene.Model {
	g := *scene.Quad().Geometry()
	g.Joints = slices.Repeat([][4]uint16{{1}}, 4)
	g.Weights = slices.Repeat([]mgl32.Vec4{{1}}, 4)
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	skin := &scene.Skin{Joints: []int{0, 1}, InverseBinds: []mgl32.Mat4{mgl32.Ident4(), mgl32.Ident4()}}
	rest := scene.RestPose()
	return &scene.Model{Nodes: []scene.ModelNode{
		{Name: "idle bone", Parent: -1, Pose: rest},
		{Name: "bone", Parent: -1, Pose: rest},
		{Name: "holder", Parent: -1, Pose: rest},
		{Name: "card", Parent: 2, Pose: rest, Surfaces: []scene.Surface{{Mesh: mesh, Material: unlit}}, Skin: skin},
	}}
}

func TestOnlyItsJointsScaleASkinnedMesh(t *testing.T) {
	mirror := func(n scene.Node) { n.SetScale(vec3{-1, 1, 1}) }
	shrink := func(n scene.Node) { n.SetScale(vec3{}) }
	hide := func(n scene.Node) { n.SetHidden(true) }
	turnAway := func(n scene.Node) { n.SetScale(vec3{1, 1, -1}) }
	flatten := func(n scene.Node) { n.SetScale(vec3{1, 1, 0}) }
	carry := func(n scene.Node) {
		n.SetScale(vec3{-1, 1, 1}).Add(scene.Quad()).SetMaterial(unlit).Move(vec3{0, 0, 1})
	}
	unskin := func(n scene.Node) { n.SetMesh(scene.Quad()) }
	type change = func(scene.Node)
	tests := []struct {
		name, node string // with no node, it is the whole figure
		changes    []change
		want       scene.Color
	}{
		{name: "mirrored", node: "card", changes: []change{mirror}, want: red},
		{name: "shrunk", node: "card", changes: []change{shrink}, want: red},
		{name: "turned away", node: "card", changes: []change{turnAway}, want: red},
		{name: "shrunk and hidden", node: "card", changes: []change{shrink, hide}, want: scene.Black},
		{name: "carrying a plain mesh", node: "card", changes: []change{carry}, want: scene.White},
		{name: "mirrored and made plain", node: "card", changes: []change{mirror, unskin}, want: red},
		{name: "shrunk and made plain", node: "card", changes: []change{shrink, unskin}, want: scene.Black},
		{name: "shrunk", node: "holder", changes: []change{shrink}, want: red},
		{name: "hidden", node: "holder", changes: []change{hide}, want: scene.Black},
		{name: "mirrored", node: "bone", changes: []change{mirror}, want: red},
		{name: "hidden", node: "bone", changes: []change{hide}, want: red},
		{name: "mirrored", node: "idle bone", changes: []change{mirror}, want: red},
		{name: "mirrored", changes: []change{mirror}, want: red},
		{name: "flattened", changes: []change{flatten}, want: red},
		{name: "turned away", changes: []change{turnAway}, want: scene.Black},
		{name: "shrunk", changes: []change{shrink}, want: scene.Black},
		{name: "hidden", changes: []change{hide}, want: scene.Black},
	}
	st := newStage(t)
	model := skinnedCard(t)
	for _, test := range tests {
		figure := st.Place(model)
		node := figure.SetPosition(vec3{}).SetColor(red)
		if test.node != "" {
			node, _ = figure.Find(test.node)
		}
		for _, change := range test.changes {
			st.tick(func() { change(node) })
			st.PictureAt(1)
		}
		if got := st.PictureAt(1).NRGBAAt(middle.X, middle.Y); apart(got, test.want) > 1 {
			t.Errorf("%q %s: the middle is %v, want %v", test.node, test.name, got, test.want)
		}
		figure.Remove()
	}
}

func TestALabelGoesWithItsNode(t *testing.T) {
	st := newStage(t)
	node := st.Add(nil)
	child := node.Add(nil)
	st.Screen.AddRect(corner, vec2{2, 2}, red).Follow(child, vec3{0, 1, 0})
	freed := st.Screen.AddRect(corner, vec2{2, 2}, green).Follow(node, vec3{2, 1, 0})
	st.shows(pixels{{50, 40}: red, {70, 40}: green})

	st.tick(func() {
		freed.Follow(scene.Node{}, vec3{})
		node.Remove()
		st.Add(nil).Add(nil) // these take their slots
	})
	st.want(st.PictureAt(0.1), pixels{{50, 40}: scene.Black, {70, 40}: green})
	st.shows(pixels{{50, 40}: scene.Black})
}

func TestAQuadShowsItsMapUprightFromTheFront(t *testing.T) {
	st := newStage(t)
	card := &scene.Material{Unlit: true, ColorMap: scene.Map{Image: picture(2, red, green, blue, scene.White)}}
	st.Add(scene.Quad()).SetMaterial(card).SetScale(vec3{4.2, 4.2, 1}) // pixels then lie on the middles of texels
	st.shows(pixels{{39, 39}: red, {60, 39}: green, {39, 60}: blue, {60, 60}: scene.White, {72, 60}: scene.Black})
}
