package render_test

import (
	"image"
	"image/color"
	"math"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

// newPickStage has a camera with perspective, which looks down a little, at a black background.
func newPickStage(t *testing.T) *stage {
	st := newStage(t)
	st.Camera = scene.Camera{Distance: 8, Yaw: 0.5, Pitch: -0.4}
	st.Sky = scene.White
	st.Ground = scene.White
	return st
}

// checkPicks compares a picture on black with what is picked at each pixel that is not next to an outline.
// Of those, at least fewest must be drawn.
func checkPicks(t *testing.T, shown *image.NRGBA, fewest int, pick func(vec2) (scene.Hit, bool)) {
	t.Helper()
	drawnAround := func(x, y int) (count int) {
		for i := range 9 {
			if apart(shown.NRGBAAt(x+i%3-1, y+i/3-1), scene.Black) > 0 {
				count++
			}
		}
		return count
	}
	var drawn int
	var missed, extra []image.Point
	for y := 1; y < shown.Rect.Dy()-1; y++ {
		for x := 1; x < shown.Rect.Dx()-1; x++ {
			_, picked := pick(vec2{float32(x) + 0.5, float32(y) + 0.5})
			count := drawnAround(x, y)
			if count == 9 {
				drawn++
			}
			if count == 9 && !picked {
				missed = append(missed, image.Pt(x, y))
			}
			if count == 0 && picked {
				extra = append(extra, image.Pt(x, y))
			}
		}
	}
	if len(missed)+len(extra) > 0 || drawn < fewest {
		t.Errorf("of %d drawn pixels %d are missed, as %v; %d others are picked, as %v",
			drawn, len(missed), missed[:min(len(missed), 3)], len(extra), extra[:min(len(extra), 3)])
	}
}

// pickCard is a square that faces +z, off to the right of its origin.
func pickCard(t *testing.T, change func(*scene.Geometry)) *scene.Mesh {
	t.Helper()
	g := scene.Geometry{
		Positions: []vec3{{0, -1, 0}, {2, -1, 0}, {2, 1, 0}, {0, 1, 0}},
		UVs:       []vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		SecondUVs: []vec2{{-0.5, -0.5}, {-0.5, 1.5}, {1.5, 1.5}, {1.5, -0.5}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	}
	if change != nil {
		change(&g)
	}
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	return mesh
}

func TestASmallArmatureIsPickedOnAllItsPixels(t *testing.T) {
	model, err := gltf.Load(os.DirFS("testdata"), "small-armature.gltf")
	if err != nil {
		t.Fatal(err)
	}
	st := newPickStage(t)
	st.Camera.Fit(model.Bounds())
	figure := st.Place(model)
	checkPicks(t, st.Picture(), 1000, st.Pick)

	figure.Once = true
	if err := figure.Play("Slide"); err != nil {
		t.Fatal(err)
	}
	st.Run(70)
	hips, _ := figure.Find("Hips")
	st.Camera.Pivot = hips.WorldPosition()
	st.Camera.Distance *= 2
	checkPicks(t, st.Picture(), 200, st.Pick)

	figure.SetScale(vec3{1, 1, -1})
	checkPicks(t, st.Picture(), 200, st.Pick)
}

func TestAMorphedAndBentMeshIsPickedAsItIsDrawn(t *testing.T) {
	mesh := pickCard(t, func(g *scene.Geometry) {
		g.Morphs = []scene.Morph{{Positions: []vec3{{-2, 0, 0}, {}, {0, 1, 1}, {}}}}
		g.Joints = make([][4]uint16, 4)
		g.Weights = []mgl32.Vec4{{1}, {0.5}, {}, {1}}
		g.MoreJoints = [][4]uint16{{}, {0, 0, 0, 1}, {1}, {}}
		g.MoreWeights = []mgl32.Vec4{{}, {0, 0, 0, 0.5}, {1}, {}}
	})
	bent := scene.Pose{Position: vec3{1, 0, 0}, Rotation: mgl32.QuatRotate(0.6, vec3{0, 0, 1}), Scale: vec3{1, 1.5, 1}}
	skin := &scene.Skin{Joints: []int{1, 2}, InverseBinds: []mgl32.Mat4{mgl32.Ident4(), mgl32.Translate3D(-1, 0, 0)}}
	for _, skin := range []*scene.Skin{skin, nil} {
		st := newPickStage(t)
		figure := st.Place(&scene.Model{Nodes: []scene.ModelNode{
			{Parent: -1, Pose: scene.RestPose(), Surfaces: []scene.Surface{{Mesh: mesh}}, Skin: skin},
			{Parent: -1, Pose: scene.RestPose()},
			{Parent: 1, Pose: bent},
		}})
		for _, scale := range []vec3{{1, 1, 1}, {-1, 1, 1}} {
			for _, weight := range []float32{0, 1} {
				figure.SetScale(scale).SetMorph(0, weight)
				checkPicks(t, st.Picture(), 300, st.Pick)
			}
		}
	}
}

func TestPickFindsOnlyWhatLiesBetweenNearAndFar(t *testing.T) {
	for _, camera := range []scene.Camera{
		{Distance: 8, Pitch: -0.5, Near: 7, Far: 10, FOV: 1.5},
		{Distance: 8, Pitch: -0.5, Near: 5, Far: 10, Height: 10},
		{Pitch: -0.5, Near: -3, Far: 2, Height: 10},
	} {
		st := newPickStage(t)
		st.Camera = camera
		st.Add(scene.Plane()).SetScale(vec3{50, 1, 50})
		checkPicks(t, st.Picture(), 500, st.Pick)
	}
}

// addFaces adds cards that face each way, of which some are mirrored, pressed flat or double-sided.
func addFaces(t *testing.T, carrier scene.Node) {
	card := pickCard(t, nil)
	for i, scale := range []vec3{{1, 1, 1}, {-1, 1, 1}, {1, 1, -1}, {-1, -1, 1}, {1, 1, 0}, {-1, 1, 0}} {
		for row, material := range []*scene.Material{nil, nil, {DoubleSided: true}} {
			node := carrier.Add(card).SetMaterial(material).SetScale(scale.Mul(0.4))
			node.Rotate(vec3{0, 1, 0}, math.Pi*float32(min(row, 1)))
			middle := vec3{float32(i) - 2.5, float32(row) - 1, 0}
			node.SetPosition(middle.Sub(node.Rotation().Rotate(vec3{0.4 * scale[0], 0, 0})))
		}
	}
}

func TestPickFindsNoBackOfASingleSidedFace(t *testing.T) {
	st := newPickStage(t)
	carrier := st.Add(nil)
	addFaces(t, carrier)
	checkPicks(t, st.Picture(), 400, st.Pick)

	carrier.SetScale(vec3{1, 1, -1})
	checkPicks(t, st.Picture(), 400, st.Pick)

	st.Add(scene.Cube()).SetScale(vec3{30, 30, 30}) // around the camera
	checkPicks(t, st.Picture(), 400, st.Pick)
}

func TestPickFindsNothingThatIsClear(t *testing.T) {
	st := newPickStage(t)
	card := pickCard(t, nil)
	fading := pickCard(t, func(g *scene.Geometry) {
		g.Colors = []scene.Color{scene.White, scene.White.WithAlpha(0), scene.White.WithAlpha(0), scene.White}
	})
	add := func(mesh *scene.Mesh, x, y float32, material scene.Material) scene.Node {
		return st.Add(mesh).SetPosition(vec3{x, y, 0}).SetMaterial(&material)
	}
	add(card, -3, 1, scene.Material{}).SetColor(red.WithAlpha(0))
	add(card, -1, 1, scene.Material{Color: red.WithAlpha(0), Alpha: scene.Blend})
	add(card, 1, 1, scene.Material{Color: red.WithAlpha(0)}) // which is opaque all the same
	add(card, -3, -1, scene.Material{Color: red.WithAlpha(0.1), Alpha: scene.Blend}).SetColor(red.WithAlpha(0.5))
	add(card, -1, -1, scene.Material{Color: red.WithAlpha(0.4), Alpha: scene.Cutout})
	add(fading, 1, -1, scene.Material{Alpha: scene.Cutout, Cutoff: 0.3})
	checkPicks(t, st.Picture(), 1000, st.Pick)
}

func TestPickGoesThroughTheHolesOfAMap(t *testing.T) {
	pixels := image.NewNRGBA(image.Rect(0, 0, 5, 4))
	for _, at := range []image.Point{{0, 0}, {1, 0}, {1, 1}, {3, 2}, {4, 3}} {
		pixels.SetNRGBA(at.X, at.Y, color.NRGBA(scene.White))
	}
	holed := scene.NewImage(pixels)
	st := newPickStage(t)
	card := st.Add(pickCard(t, nil)).SetPosition(vec3{-3, 0, 0}).SetScale(vec3{3, 3, 3})
	for name, laid := range map[string]scene.Map{
		"plain":    {Image: holed},
		"nearest":  {Image: holed.WithFilter(scene.Nearest)},
		"a part":   {Image: holed.Sub(image.Rect(1, 1, 5, 4))},
		"turned":   {Image: holed, Scale: vec2{1.5, -1}, Rotation: 0.5, Offset: vec2{-0.3, 0.2}},
		"mirrored": {Image: holed, SecondUVs: true, WrapU: scene.Mirror, WrapV: scene.Clamp},
	} {
		t.Run(name, func(t *testing.T) {
			for _, alpha := range []scene.AlphaMode{scene.Cutout, scene.Blend} {
				card.SetMaterial(&scene.Material{Unlit: true, Alpha: alpha, ColorMap: laid})
				checkPicks(t, st.Picture(), 200, st.Pick)
			}
		})
	}
}

func TestPickFindsWhatIsBehindAHole(t *testing.T) {
	st := newStage(t)
	wall := st.Add(scene.Cube()).SetScale(vec3{9, 9, 1}).SetPosition(vec3{0, 0, -2})
	leaf := picture(2, green, scene.Color{}).WithFilter(scene.Nearest)
	fence := st.Add(pickCard(t, nil))
	fence.SetMaterial(&scene.Material{Alpha: scene.Cutout, ColorMap: scene.Map{Image: leaf}})
	for x, want := range map[float32]scene.Node{55: fence, 65: wall} {
		if hit, _ := st.Pick(vec2{x, 50}); hit.Node != want {
			t.Errorf("at %v it picked %+v", x, hit)
		}
	}
}

func addBillboards(t *testing.T, carrier scene.Node) {
	card := pickCard(t, nil)
	for row, kind := range []scene.Billboard{scene.FaceCamera, scene.Upright} {
		material := &scene.Material{Unlit: true, Billboard: kind}
		for i, scale := range []vec3{{0.7, 0.5, 1}, {-0.5, 0.8, 1}, {0.6, 0.6, 0}} {
			at := vec3{2.5*float32(i) - 3, 2*float32(row) - 1, 0}
			carrier.Add(card).SetMaterial(material).SetPosition(at).SetScale(scale).Rotate(vec3{1, 2, 3}, 2)
		}
	}
}

func TestBillboardsArePickedAsTheyAreTurnedToTheView(t *testing.T) {
	st := newPickStage(t)
	addBillboards(t, st.Add(nil))
	rolled := st.Add(nil).Rotate(vec3{0, 0, 1}, 0.7)
	for _, camera := range []scene.Camera{
		{Distance: 8, Yaw: 0.5, Pitch: -0.4},
		{Distance: 5, Yaw: 3, Pitch: 0.7, FOV: 1.5, Parent: rolled},
		{Distance: 8, Yaw: -1, Pitch: -0.9, Height: 8},
	} {
		st.Camera = camera
		checkPicks(t, st.Picture(), 200, st.Pick)
	}
}

func TestAMirrorPicksJustWhatItShows(t *testing.T) {
	for _, add := range []func(*testing.T, scene.Node){addFaces, addBillboards} {
		st := newPickStage(t)
		mirror := addMirror(st)
		mirror.Background = scene.Black
		st.Add(scene.Cube()).SetPosition(vec3{0, 3, -2}) // behind the glass
		add(t, st.Add(nil).SetPosition(vec3{0, 0, 1}))
		st.Camera = scene.Camera{Distance: 10, Yaw: 0.2, Pitch: 0.1}
		st.Screen.Add(mirror.Canvas.Image).SetOrigin(vec2{})
		checkPicks(t, st.Picture(), 500, mirror.Pick)
	}
}
