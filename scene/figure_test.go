package scene_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

func TestAFigurePlaysAtItsSpeedAndLoopsOrEnds(t *testing.T) {
	// The clip takes 2 seconds to move the node from 0 to 8 along x.
	model := &scene.Model{
		Nodes: []scene.ModelNode{{Name: "runner", Parent: -1, Pose: scene.RestPose()}},
		Clips: []scene.Clip{slide("run", scene.Straight, mgl32.Vec4{}, mgl32.Vec4{8})},
	}
	tests := []struct {
		name     string
		speed    float32
		once     bool
		x        float32 // after a second
		finished bool
	}{
		{name: "as it was made", speed: 1, x: 4},
		{name: "slowly", speed: 0.25, x: 1},
		{name: "held", speed: 0, x: 0},
		{name: "fast enough to loop", speed: 2.5, x: 2},
		{name: "backwards from its end", speed: -0.5, x: 6},
		{name: "once, under way", speed: 1.5, once: true, x: 6},
		{name: "once, past its end", speed: 2.5, once: true, x: 8, finished: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := scene.New()
			figure := s.Place(model)
			figure.Speed = test.speed
			figure.Once = test.once
			if err := figure.Play("run"); err != nil {
				t.Fatal(err)
			}
			for range 4 {
				tick(s, 0.25, func() {})
			}

			runner, _ := figure.Find("runner")
			x := runner.Position()[0]
			if mgl32.Abs(x-test.x) > 1e-5 {
				t.Errorf("it is at %v, want %v", x, test.x)
			}
			if figure.Finished() != test.finished {
				t.Errorf("Finished is %t", figure.Finished())
			}
		})
	}
}

// skinnedTriangle has one morph, and is bent half by joint 0 and half, as a further joint, by joint 2.
func skinnedTriangle() scene.Geometry {
	g := morphingTriangle("smile")
	g.Joints = make([][4]uint16, 3)
	g.Weights = slices.Repeat([]mgl32.Vec4{{0.5}}, 3)
	g.MoreJoints = slices.Repeat([][4]uint16{{2}}, 3)
	g.MoreWeights = slices.Clone(g.Weights)
	return g
}

func TestAModelsBoundsApplyItsWeightsAndAllEightJoints(t *testing.T) {
	model := modelOf(scene.Surface{Mesh: meshFrom(t, skinnedTriangle())})
	model.Nodes[0].Morphs = []float32{3, 9} // the second is of no morph
	check := func(wantLow, wantHigh vec3) {
		t.Helper()
		if low, high := model.Bounds(); low != wantLow || high != wantHigh {
			t.Errorf("it spans %v to %v, want %v to %v", low, high, wantLow, wantHigh)
		}
	}
	check(vec3{}, vec3{1, 4, 0})

	binds := []mgl32.Mat4{mgl32.Ident4(), mgl32.Ident4(), mgl32.Translate3D(0, 0, 6)}
	model.Nodes[0].Skin = &scene.Skin{Joints: []int{0, 0, 0}, InverseBinds: binds}
	check(vec3{0, 0, 3}, vec3{1, 4, 3})
}

func TestAnyChainOfSettersReachesAFiguresMeshes(t *testing.T) {
	red := scene.RGB(0xff0000)
	gold := &scene.Material{Metallic: 1}
	model := modelOf(scene.Surface{Mesh: scene.Cube()})
	model.Nodes[0].Surfaces = append(model.Nodes[0].Surfaces, scene.Surface{Mesh: scene.Sphere()})
	model.Nodes[0].Name = "body"

	ways := map[string]func(*scene.Figure){
		"on the figure": func(f *scene.Figure) { f.SetColor(red).SetMaterial(gold).SetTags(4) },
		"after a move":  func(f *scene.Figure) { f.SetPosition(vec3{}).SetColor(red).SetMaterial(gold).SetTags(4) },
		"on a parent": func(f *scene.Figure) {
			body, _ := f.Find("body")
			body.Parent().SetTags(4).SetMaterial(gold).SetColor(red)
		},
		"on a node of several surfaces": func(f *scene.Figure) {
			body, _ := f.Find("body")
			body.SetColor(red).SetTags(4).SetMaterial(gold)
		},
	}
	checksums := map[uint32]bool{}
	for name, paint := range ways {
		s := scene.New()
		figure := s.Place(model)
		sword := figure.Add(scene.Cylinder())
		paint(figure)
		checksums[s.Checksum()] = true

		nodes := &private.Of(s).Tables.Nodes
		for _, mesh := range []*scene.Mesh{scene.Cube(), scene.Sphere()} {
			slot := slotShowing(s, mesh)
			part := nodes.Parts.Values[slot]
			tint := scene.Color(nodes.Paints.Values[slot].Color)
			if tint != red || part.Surface.Material != gold || part.Tags != 4 {
				t.Errorf("%s: a mesh is %v, and %+v", name, tint, part)
			}
		}
		if sword.Color() != scene.White {
			t.Errorf("%s: what the figure only carries is coloured too", name)
		}
	}
	if len(checksums) != 1 {
		t.Errorf("the same looks have %d checksums", len(checksums))
	}
}

func TestAFigureDoesNotPaintTheNextOwnersOfItsSlots(t *testing.T) {
	s := scene.New()
	model := modelOf(scene.Surface{Mesh: scene.Cube()})
	model.Nodes[0].Name = "hat"
	figure := s.Place(model)
	hat, _ := figure.Find("hat")
	hat.Remove()
	stranger := s.Add(scene.Cube())
	figure.SetColor(scene.Black)

	figure.Remove()
	heir := s.Add(scene.Cube())
	figure.SetColor(scene.Black)
	if stranger.Color() != scene.White || heir.Color() != scene.White {
		t.Errorf("they are %v and %v", stranger.Color(), heir.Color())
	}
}

func TestAModelsLightsShineOnlyWhenAskedFor(t *testing.T) {
	lamp := scene.ModelNode{Name: "lamp", Parent: -1, Pose: scene.RestPose(), Light: &scene.Light{Intensity: 5}}
	lamp.Pose.Position = vec3{0, 2, 0}
	model := &scene.Model{Nodes: []scene.ModelNode{{Parent: -1, Pose: scene.RestPose()}, lamp}}
	s := scene.New()
	s.Place(model)
	first := s.Place(model)
	second := s.Place(model)
	second.SetPosition(vec3{3, 0, 0})

	first.AddLights()[0].Light.Intensity = 1
	lights := second.AddLights()
	if again := second.AddLights(); len(lights) != 1 || !slices.Equal(again, lights) || lights[0].Name != "lamp" {
		t.Fatalf("got %v, and then %v", lights, again)
	}
	drawFrame(s, 1)
	data := &private.Of(s).Tables
	if len(data.Lights) != 2 || data.Lights[0].Light.Intensity != 1 || data.Lights[1].Light.Intensity != 5 {
		t.Fatalf("the lights are %v", data.Lights)
	}
	if x, y, z := data.Nodes.World.Values[data.Lights[1].Slot].Origin(); (vec3{x, y, z}) != (vec3{3, 2, 0}) {
		t.Errorf("the second shines from %v, %v, %v", x, y, z)
	}

	first.Remove()
	lights[0].Node.Remove()
	drawFrame(s, 1)
	if len(data.Lights) != 0 {
		t.Errorf("%d lights outlast their nodes", len(data.Lights))
	}
}
