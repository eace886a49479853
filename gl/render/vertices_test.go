package render_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
)

// squareAt returns a square of that side that faces along z, with v running down.
func squareAt(center vec3, side float32) scene.Geometry {
	g := scene.Geometry{
		Normals: everyCorner(zAxis),
		UVs:     []vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
		Indices: []uint32{0, 1, 2, 0, 2, 3},
	}
	for _, uv := range g.UVs {
		g.Positions = append(g.Positions, center.Add(vec3{uv[0] - 0.5, 0.5 - uv[1], 0}.Mul(side)))
	}
	return g
}

func everyCorner[T any](value T) []T { return slices.Repeat([]T{value}, 4) }

func (st *stage) meshOf(g scene.Geometry) *scene.Mesh {
	st.t.Helper()
	mesh, err := scene.NewMesh(g)
	if err != nil {
		st.t.Fatal(err)
	}
	return mesh
}

func moveBy(offset vec3) scene.Morph { return scene.Morph{Positions: everyCorner(offset)} }

func TestEachNodeAddsUpItsOwnMorphsInOneDrawCall(t *testing.T) {
	p := newPlaying(t, render.Config{})
	g := squareAt(vec3{}, 1)
	g.Morphs = slices.Repeat([]scene.Morph{moveBy(vec3{0, 0, 99})}, 100)
	g.Morphs[0] = scene.Morph{}
	g.Morphs[1] = moveBy(vec3{4, 0, 0})
	g.Morphs[99] = moveBy(vec3{0, 4, 0})
	mesh := p.meshOf(g)
	first := p.Add(mesh).SetMaterial(unlit).SetColor(red)
	second := p.Add(mesh).SetMaterial(unlit).SetColor(green).SetMorph(1, -0.5)
	p.shows(pixels{middle: red, {30, 50}: green})

	first.SetMorph(0, 1).SetMorph(1, 1).SetMorph(99, 0.5)
	second.SetMorph(1, 0)
	p.shows(pixels{{90, 30}: red, middle: green, {30, 50}: scene.Black})
	if draws := p.renderer.Draws(); draws != 1 {
		t.Errorf("%d draw calls", draws)
	}

	g.Morphs[0] = moveBy(vec3{-8, 0, 0}) // the others now lie further on in the table
	g.Morphs[0].Normals = g.Normals
	if err := mesh.Set(g); err != nil {
		t.Fatal(err)
	}
	p.shows(pixels{{10, 30}: red, middle: green})
}

func TestAMorphTurnsNormals(t *testing.T) {
	st := newStage(t)
	g := squareAt(vec3{}, 4)
	g.Morphs = []scene.Morph{moveBy(vec3{9, 9, 9}), {Normals: everyCorner(vec3{2, 0, 0})}}
	st.Add(st.meshOf(g)).SetMaterial(chalk).SetMorph(1, 0.5)
	st.shows(pixels{middle: grey(0.5 * math.Sqrt(0.5))})
}

func TestAMorphBringsAMeshIntoSightAndMovesItsShadow(t *testing.T) {
	const lift = "#include \"takt/vertex.glsl\"\nvoid main() { emit(aPosition + vec3(0, 2, 0), aNormal); }"
	st := newStage(t)
	st.shadowPlay(chalk, chalk).Remove()
	g := squareAt(vec3{100, 0, 2}, 1)
	g.Morphs = []scene.Morph{moveBy(vec3{50, 0, 0})}
	node := st.Add(st.meshOf(g)).SetMaterial(unlit).SetColor(red)
	st.shows(pixels{middle: sunlitWall, {70, 50}: sunlitWall})

	node.SetMorph(0, -2)
	st.shows(pixels{middle: red, {70, 50}: scene.Black})

	node.SetMaterial(&scene.Material{Unlit: true, Shader: st.shader("lift.vert", lift), Reach: 2})
	st.shows(pixels{{50, 30}: red, {70, 30}: scene.Black, middle: sunlitWall})
}

func TestMorphsComeBeforeASkinOfEightJoints(t *testing.T) {
	st := newStage(t)
	st.shadowPlay(chalk, chalk).Remove()
	g := squareAt(vec3{100, 0, 2}, 1)
	g.Morphs = []scene.Morph{moveBy(vec3{-98, 0, 0})}
	g.Joints = everyCorner([4]uint16{})
	g.Weights = everyCorner(mgl32.Vec4{0.5})
	g.MoreJoints = everyCorner([4]uint16{0, 0, 0, 1})
	g.MoreWeights = everyCorner(mgl32.Vec4{0, 0, 0, 0.5})

	turned := scene.RestPose()
	turned.Rotation = mgl32.QuatRotate(math.Pi/2, zAxis)
	moved := turned
	moved.Position = vec3{-4, 0, 0}
	skin := &scene.Skin{Joints: []int{0, 1}, InverseBinds: []mgl32.Mat4{mgl32.Ident4(), mgl32.Ident4()}}
	st.Place(&scene.Model{Nodes: []scene.ModelNode{
		{Parent: -1, Pose: turned},
		{Parent: -1, Pose: moved},
		{
			Parent: -1, Pose: scene.RestPose(), Skin: skin,
			Surfaces: []scene.Surface{{Mesh: st.meshOf(g), Material: unlit}},
		},
	}}).SetColor(red).Node.SetMorph(0, 1)
	st.shows(pixels{{30, 30}: red, {50, 30}: scene.Black})
}

func TestANormalMapFollowsStoredTangents(t *testing.T) {
	upTheMap := scene.Map{Image: picture(1, scene.RGB(0x80dada))} // by 45°
	along := scene.Map{Image: picture(1, scene.RGB(0xda80da))}
	tests := []struct {
		name    string
		tilt    scene.Map
		tangent mgl32.Vec4
		scale   vec3
		facing  vec3 // where the normal then points
	}{
		{name: "along", tilt: along, tangent: mgl32.Vec4{0, 1, 0, 1}, scale: vec3{1, 1, 1}, facing: vec3{0, 1, 1}},
		{name: "up", tilt: upTheMap, tangent: mgl32.Vec4{0, 1, 0, 1}, scale: vec3{1, 1, 1}, facing: vec3{-1, 0, 1}},
		{
			name: "left hand", tilt: upTheMap, tangent: mgl32.Vec4{0, 1, 0, -1},
			scale: vec3{1, 1, 1}, facing: vec3{1, 0, 1},
		},
		{
			name: "mirrored", tilt: upTheMap, tangent: mgl32.Vec4{0, 1, 0, 1},
			scale: vec3{-2, 1, 1}, facing: vec3{1, 0, 1},
		},
		{name: "back", tilt: upTheMap, tangent: mgl32.Vec4{0, 1, 0, 1}, scale: vec3{1, 1, -1}, facing: vec3{1, 0, 1}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := newStage(t)
			g := squareAt(vec3{}, 4)
			g.Tangents = everyCorner(test.tangent)
			material := &scene.Material{Roughness: 1, NormalMap: test.tilt, DoubleSided: true}
			st.Add(st.meshOf(g)).SetMaterial(material).SetScale(test.scale)
			st.Sun.Direction = test.facing.Mul(-1)
			st.shows(pixels{middle: grey(0.5)})
		})
	}
}

// signpost is red on its left and green on its right.
func signpost(kind scene.Billboard) *scene.Material {
	halves := picture(2, red, green).WithFilter(scene.Nearest)
	return &scene.Material{Unlit: true, Billboard: kind, ColorMap: scene.Map{Image: halves}}
}

func TestABillboardFacesTheCameraAndKeepsItsScale(t *testing.T) {
	st := newStage(t)
	material := signpost(scene.FaceCamera)
	node := st.Add(st.meshOf(squareAt(vec3{}, 1))).SetMaterial(material).Rotate(vec3{1, 2, 3}, 2)
	node.SetScale(vec3{8, 4, 1})
	st.Camera.Yaw = 2.5
	st.Camera.Pitch = math.Pi / 3
	st.shows(pixels{{12, 32}: red, {88, 68}: green, {8, 50}: scene.Black, {40, 28}: scene.Black})

	material.Billboard = scene.Upright // from 60° above, it is half as high
	st.shows(pixels{{12, 42}: red, {88, 58}: green, {40, 38}: scene.Black})

	node.SetScale(vec3{-8, 4, 1})
	st.shows(pixels{{12, 42}: green, {88, 58}: red})
}

func TestABillboardIsDrawnWhereverItIsTurnedTo(t *testing.T) {
	st := newStage(t)
	material := &scene.Material{Unlit: true}
	node := st.Add(st.meshOf(squareAt(vec3{0, 50, 0}, 1))).SetMaterial(material)
	node.SetPosition(vec3{0, -50, 0}).Rotate(zAxis, math.Pi)
	st.shows(pixels{middle: scene.Black})
	material.Billboard = scene.FaceCamera
	st.shows(pixels{middle: scene.White})
}

func TestABillboardFacesAMirrorToo(t *testing.T) {
	for _, kind := range []scene.Billboard{scene.FaceCamera, scene.Upright} {
		st := newStage(t)
		st.Camera = scene.Camera{Distance: 10, FOV: mgl32.DegToRad(90)}
		addMirror(st)
		st.Add(st.meshOf(squareAt(vec3{}, 8))).SetMaterial(signpost(kind)).SetPosition(vec3{0, 0, 15}) // behind the eye
		st.shows(pixels{{45, 50}: green, {55, 50}: red})
	}
}

func TestGlassAndAClearCoatShineEvenOnChalk(t *testing.T) {
	for _, material := range []*scene.Material{{Roughness: 1, ClearCoat: 0.01}, {Roughness: 1, Transmission: 0.001}} {
		st := newStage(t)
		material.Color = scene.Black
		st.card(material, 8)
		if got := st.Picture().NRGBAAt(50, 50); got.R < 5 {
			t.Errorf("with a coat of %v, it is %v", material.ClearCoat, got)
		}
	}
}
