package render_test

import (
	"bytes"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

var (
	middle = image.Pt(50, 50)
	chalk  = &scene.Material{Roughness: 1}
	unlit  = &scene.Material{Unlit: true}
	xAxis  = vec3{1, 0, 0}
	zAxis  = vec3{0, 0, 1}
)

// card adds a square of that side that faces the camera.
func (st *stage) card(m *scene.Material, side float32) scene.Node {
	return st.Add(scene.Plane()).SetMaterial(m).Rotate(xAxis, math.Pi/2).SetScale(vec3{side, side, side})
}

func TestDiffuseLightFollowsLambert(t *testing.T) {
	st := newStage(t)
	card := st.card(chalk, 8)
	st.shows(pixels{middle: grey(0.5)})
	st.Sun.Direction = vec3{0, -1.7320508, -1}
	st.shows(pixels{middle: grey(0.25)})
	st.Sun.Direction = zAxis
	st.Sky = scene.White
	st.shows(pixels{middle: grey(0.5)})
	card.Rotate(xAxis, -math.Pi/6).SetColor(grey(0.4)) // its normal rises by a half
	st.shows(pixels{middle: grey(0.4 * 0.75)})
}

func TestBrightLightIsEasedAndEmissiveAdds(t *testing.T) {
	st := newStage(t)
	st.card(&scene.Material{Roughness: 1, Emissive: scene.White, Glow: 0.5}, 8)
	st.shows(pixels{middle: grey(1 - 0.04/(1-0.6))})
}

func TestHighlightsFollowGGX(t *testing.T) {
	// The light is worked out from glTF's appendix B, with the eye along the normal.
	tests := []struct {
		metallic float32
		angle    float64 // of the sun from the normal
		light    float64
	}{
		{metallic: 0, angle: 0, light: 0.2309},
		{metallic: 1, angle: 0, light: 0.3858},
		{metallic: 0, angle: 0.5, light: 0.1909},
		{metallic: 1, angle: 0.5, light: 0.1919},
	}
	for _, test := range tests {
		st := newStage(t)
		st.card(&scene.Material{Roughness: 0.6, Metallic: test.metallic, Color: grey(0.5)}, 8)
		sin, cos := math.Sincos(test.angle)
		st.Sun.Direction = vec3{float32(sin), 0, float32(-cos)}
		st.Sun.Intensity = 0.4
		st.shows(pixels{middle: grey(test.light)})
	}
}

func TestLightsFallOffAndSpotsHaveCones(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 0
	st.card(chalk, 10)
	light := &scene.Light{Intensity: 2}
	lamp := st.AddLight(light).SetPosition(vec3{0.05, -0.05, 2})
	aside := image.Pt(70, 50) // 2 along
	st.shows(pixels{middle: grey(2.0 / 4), aside: grey(2.0 / 8 * math.Sqrt(0.5))})

	light.Range = 4
	st.shows(pixels{middle: grey(0.5 * (1 - 1.0/16))})

	light.Kind = scene.Spot
	light.Range = 0
	st.shows(pixels{middle: grey(0.5), aside: scene.Black})

	light.Kind = scene.Directional
	light.Intensity = 0.3
	st.shows(pixels{middle: grey(0.3), aside: grey(0.3)})

	lamp.SetHidden(true)
	st.shows(pixels{middle: scene.Black})
}

func TestShadowsFallWhereTheyShouldWithNoAcne(t *testing.T) {
	st := newStage(t)
	st.card(chalk, 20)
	st.card(chalk, 2).SetPosition(vec3{-30, 0, 30}) // far out of sight, towards the sun
	st.Sun.Shadows = true
	st.Sun.Direction = vec3{1, 0, -1}
	lit := grey(0.5 * math.Sqrt(0.5))
	st.shows(pixels{
		middle: scene.Black, {42, 42}: scene.Black, {57, 57}: scene.Black,
		{37, 50}: lit, {62, 50}: lit, {50, 62}: lit,
	})

	for _, slope := range []float32{0.1, 1, 4, 12} {
		st.Sun.Direction = vec3{-slope, 0.3 * slope, -1}
		want := grey(0.5 / float64(st.Sun.Direction.Len()))
		got := st.Picture()
		for i := range 100 * 100 {
			if c := got.NRGBAAt(i%100, i/100); apart(c, want) > 1 {
				t.Fatalf("at slope %v, pixel %d is %v, want %v", slope, i, c, want)
			}
		}
	}
}

func TestShadowsAreSoftAndStayStillAsTheCameraMoves(t *testing.T) {
	st := newStage(t)
	st.card(chalk, 20)
	st.card(chalk, 3).SetPosition(vec3{-30, -9, 30}).Rotate(vec3{0, 1, 0}, 0.4)
	st.Sun = scene.Sun{Direction: vec3{1, 0.3, -1}, Color: scene.White, Intensity: 0.5, Shadows: true, ShadowSize: 256}

	const shift = 7 // pixels
	before := st.Picture()
	st.Camera.Pivot[0] = shift / 10.0
	after := st.Picture()

	shades := map[uint8]bool{}
	for i := range 90 * 100 {
		x, y := i%90, i/90
		was := before.NRGBAAt(x+shift, y)
		is := after.NRGBAAt(x, y)
		shades[was.R] = true
		if apart(is, scene.Color(was)) > 3 {
			t.Fatalf("pixel %d changed from %v to %v", i, was, is)
		}
	}
	if len(shades) < 20 {
		t.Errorf("the edge has only %d shades", len(shades))
	}
}

func TestMapsAreUprightAndInTheRightColourSpace(t *testing.T) {
	st := newStage(t)
	half := scene.RGB(0x808080)
	quarters := picture(2, red, green, half, blue).WithFilter(scene.Nearest)
	m := &scene.Material{Unlit: true, ColorMap: scene.Map{Image: quarters}}
	st.card(m, 8)
	st.shows(pixels{{30, 30}: red, {70, 30}: green, {30, 70}: half})
	m.ColorMap.Offset = vec2{0.5, 0}
	st.shows(pixels{{30, 30}: green, {70, 30}: red})
	m.ColorMap.WrapU = scene.Clamp
	st.shows(pixels{{70, 30}: green})

	*m = scene.Material{Unlit: true, Color: scene.LinearColor(mgl32.Vec4{0.216, 0.216, 0.216, 1})}
	st.shows(pixels{middle: half})

	checks := picture(2, scene.White, scene.Black, scene.Black, scene.White)
	m.Color = scene.White
	m.ColorMap = scene.Map{Image: checks, Scale: vec2{400, 400}}
	st.shows(pixels{middle: grey(0.5)}) // from a mipmap, averaged as light

	*m = scene.Material{Roughness: 1, NormalMap: scene.Map{Image: picture(1, scene.RGB(0x80dada))}} // 45° upwards
	st.Sun.Direction = vec3{0, -1, -1}
	st.shows(pixels{middle: grey(0.5)})

	*m = scene.Material{
		Roughness:    1,
		OcclusionMap: scene.Map{Image: picture(1, half)},
		Emissive:     scene.White,
		Glow:         1,
		EmissiveMap:  scene.Map{Image: picture(1, grey(0.1))},
	}
	st.Sun.Intensity = 0
	st.Sky = scene.White
	st.Ground = scene.White
	st.shows(pixels{middle: grey(128.0/255 + 0.1)})
}

func TestMirrorsAndBackFaces(t *testing.T) {
	st := newStage(t)
	m := &scene.Material{Roughness: 1}
	parent := st.Add(nil)
	card := st.card(m, 8).SetParent(parent).SetScale(vec3{-8, 8, 8})
	st.shows(pixels{middle: grey(0.5)})
	parent.SetScale(vec3{1, -1, 1})
	st.shows(pixels{middle: grey(0.5)})
	card.Rotate(xAxis, math.Pi)
	st.Background = blue
	st.shows(pixels{middle: blue})
	m.DoubleSided = true
	st.shows(pixels{middle: grey(0.5)})
}

func TestCutoutsAndSortedTransparency(t *testing.T) {
	st := newStage(t)
	st.card(unlit, 4).SetColor(red.WithAlpha(0.5)).SetPosition(vec3{0, 0, 2})
	glass := &scene.Material{Unlit: true, Alpha: scene.Blend, Color: green.WithAlpha(0.5)}
	back := st.card(glass, 4).SetPosition(zAxis)
	halves := picture(2, blue.WithAlpha(0.4), blue.WithAlpha(0.6)).WithFilter(scene.Nearest)
	st.card(&scene.Material{Unlit: true, Alpha: scene.Cutout, ColorMap: scene.Map{Image: halves}}, 8)
	st.shows(pixels{
		{20, 50}: scene.Black,
		{40, 50}: scene.RGB(0x804000),
		{60, 50}: scene.RGB(0x804040),
		{80, 50}: blue,
	})

	back.SetPosition(vec3{0, 0, 3})
	st.shows(pixels{{40, 50}: scene.RGB(0x408000)})
}

func TestOwnMeshesCanChangeAndBeEmpty(t *testing.T) {
	st := newStage(t)
	mesh, err := scene.NewMesh(scene.Geometry{})
	if err != nil {
		t.Fatal(err)
	}
	st.Add(mesh).SetMaterial(chalk).SetPosition(vec3{100, 0, 0})
	st.shows(pixels{middle: scene.Black})

	g := scene.Geometry{
		Positions: []vec3{{-104, -4.05, 0}, {-96, -4.05, 0}, {-100, 4, 0}},
		Colors:    slices.Repeat([]scene.Color{grey(0.5)}, 3),
	}
	for _, step := range []struct {
		primitive scene.Primitive
		want      pixels
	}{
		{primitive: scene.Triangles, want: pixels{middle: grey(0.25)}},
		{primitive: scene.Lines, want: pixels{middle: scene.Black, {50, 90}: grey(0.5)}},
		{primitive: scene.Points, want: pixels{{50, 90}: scene.Black, {50, 10}: grey(0.5)}},
	} {
		g.Primitive = step.primitive
		if err := mesh.Set(g); err != nil {
			t.Fatal(err)
		}
		st.shows(step.want)
	}
}

func TestNodesGlideButNeverStreak(t *testing.T) {
	st := newStage(t)
	hub := st.Add(nil).Rotate(zAxis, mgl32.DegToRad(135))
	st.card(unlit, 1).SetColor(red).SetPosition(vec3{4, 0, 0}).SetParent(hub)
	st.tick(func() {
		hub.SetRotation(mgl32.QuatRotate(mgl32.DegToRad(-135), zAxis))
		st.card(unlit, 1).SetColor(green).SetPosition(vec3{4, 0, 0})
	})
	st.want(st.PictureAt(0.5), pixels{{10, 50}: red, {90, 50}: green}) // through 180°, and on the circle

	st.Camera.Parent = st.Add(nil)
	hub.SetParent(st.Camera.Parent)
	st.tick(func() {})
	st.tick(func() { st.Camera.Parent.Teleport(vec3{8, 0, 0}) })
	if area := desktop.Find(st.PictureAt(0.25), 0x00ff00); area != image.Rect(5, 45, 15, 55) {
		t.Errorf("after a teleport of the camera, what stands still is at %v", area)
	}
	st.tick(func() {
		st.Camera.LookAt(vec3{-4, 9, 0}, vec3{-4, 0, 0})
		st.Cut()
		st.Add(scene.Cube()).SetMaterial(unlit).SetPosition(vec3{4, 0, 0})
	})
	st.want(st.PictureAt(0.5), pixels{middle: scene.White})
}

// A nodeChurn adds and changes a stage's nodes at random.
type nodeChurn struct {
	stage  *stage
	random *rand.Rand
	nodes  []scene.Node
}

func (c *nodeChurn) point() vec3 {
	return vec3{c.random.Float32() - 0.5, c.random.Float32() - 0.5, c.random.Float32() - 0.5}.Mul(14)
}

func (c *nodeChurn) mesh() *scene.Mesh {
	meshes := []*scene.Mesh{scene.Cube(), scene.Torus(), nil}
	return meshes[c.random.IntN(len(meshes))]
}

// step adds a node, and then makes one change.
func (c *nodeChurn) step() {
	c.nodes = slices.DeleteFunc(c.nodes, func(n scene.Node) bool { return !n.Alive() })
	added := c.stage.Add(c.mesh()).SetPosition(c.point())
	c.nodes = append(c.nodes, added)

	n := c.nodes[c.random.IntN(len(c.nodes))]
	switch c.random.IntN(9) {
	case 0:
		n.Remove()
	case 1:
		n.SetHidden(c.random.IntN(2) == 0)
	case 2:
		n.SetMesh(c.mesh()).SetMaterial(chalk)
	case 3:
		tint := scene.RGB(c.random.Uint32())
		alpha := float32(1+c.random.IntN(2)) / 2
		n.SetColor(tint.WithAlpha(alpha))
	case 4:
		n.SetScale(vec3{-1, 1.5, 1}).Rotate(c.point(), 1)
	case 5:
		if n != added {
			n.SetParent(added)
		}
	case 6:
		n.Add(scene.Sphere()).SetPosition(c.point().Mul(0.2))
	case 7:
		n.Move(c.point().Mul(0.2))
	case 8:
		c.stage.Camera.Pivot = c.point().Mul(0.2)
	}
}

// The renderer keeps much from frame to frame. After any changes it must draw what a new one would.
func TestIncrementalDrawingMatchesAFreshStart(t *testing.T) {
	play := func(draws bool, rounds int) []byte {
		st := newStage(t)
		st.Sun = scene.Sun{Direction: vec3{1, -1, -1}, Color: scene.White, Intensity: 1, Shadows: true, ShadowSize: 256}
		st.Sky = scene.RGB(0x808080)
		churn := &nodeChurn{stage: st, random: rand.New(rand.NewPCG(3, 4))}
		for range rounds {
			st.tick(func() {
				for range 12 {
					churn.step()
				}
			})
			if churn.random.IntN(3) > 0 && draws {
				st.PictureAt(0.3)
			}
		}
		return st.PictureAt(0.7).Pix
	}
	for _, rounds := range []int{5, 20, 45} {
		kept := play(true, rounds)
		fresh := play(false, rounds)
		strays := 0
		for i := range kept {
			if kept[i] != fresh[i] {
				strays++
			}
		}
		if strays > 6 || bytes.Count(kept, []byte{0, 0, 0, 255}) > 9500 { // surfaces may tie in depth
			t.Errorf("after %d rounds, %d values differ, or little is drawn", rounds, strays)
		}
	}
}

func TestASkinBendsItsMeshEvenOutOfItsOwnBounds(t *testing.T) {
	g := *scene.Plane().Geometry()
	g.Joints = slices.Repeat([][4]uint16{{0, 1}}, 4)
	g.Weights = slices.Repeat([]mgl32.Vec4{{0.5, 0.5}}, 4)
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}

	bind := mgl32.HomogRotate3DX(math.Pi / 2)
	skin := &scene.Skin{Joints: []int{0, 1}, InverseBinds: []mgl32.Mat4{bind, bind}}
	away := scene.RestPose()
	away.Position[0] = 1000 // a skinned mesh's own node is ignored
	model := &scene.Model{Nodes: []scene.ModelNode{
		{Parent: -1, Pose: scene.RestPose()},
		{Name: "hand", Pose: scene.RestPose()},
		{Pose: away, Surfaces: []scene.Surface{{Mesh: mesh, Material: unlit}}, Skin: skin},
	}}

	st := newStage(t)
	first := st.Place(model)
	second := st.Place(model).SetColor(red)
	second.SetPosition(vec3{0, 3, 0})
	hand, _ := second.Find("hand")
	st.tick(func() { hand.SetPosition(vec3{8, 0, 0}) })
	st.want(st.PictureAt(0.5), pixels{middle: scene.White, {70, 20}: red})
	first.Remove()
	st.shows(pixels{middle: scene.Black, {90, 20}: red})
}

func TestALabelFollowsItsNode(t *testing.T) {
	st := newStage(t)
	node := st.Add(nil)
	st.Screen.AddRect(corner, vec2{2, 2}, red).Follow(node, vec3{0, 1, 0})
	st.tick(func() { node.Move(vec3{4, 0, 0}) })
	st.want(st.PictureAt(0.5), pixels{{70, 40}: red})
}

func TestOwnShadersForSpritesMeshesAndPasses(t *testing.T) {
	// This one is as an editor on Windows may save it.
	const addOther = "\uFEFF#include \"takt/sprite.glsl\"\r\n" +
		"uniform sampler2D uOther;\r\n" +
		"void main() { fragColor = spriteColor() + texture(uOther, vUV); }"
	const paint = `#include "takt/lighting.glsl"
uniform vec3 uPaint;
void main() {
    Surface s = surface();
    s.color = uPaint;
    fragColor = lit(s);
}`
	const shift = `#include "takt/vertex.glsl"
uniform int uShift;
void main() {
    emit(aPosition + vec3(uShift, 0, 0), aNormal);
}`
	const flipAndRecolor = `#include "takt/pass.glsl"
uniform vec2 uResolution;
void main() {
    fragColor = texture(uFrame, 1.0 - gl_FragCoord.xy / uResolution).gbra;
}`

	st := newStage(t)
	st.World.Shader = st.shader("a.frag", addOther)
	st.World.Shader.SetImage("uOther", picture(1, green))
	st.World.AddRect(corner, vec2{10, 10}, red)
	mesh := st.shader("b.frag", paint, "b.vert", shift)
	mesh.SetVec3("uPaint", vec3{0.5, 0.5, 0.5})
	mesh.SetInt("uShift", 1)
	st.card(&scene.Material{Shader: mesh, Roughness: 1}, 2)
	st.shows(pixels{{5, 5}: scene.RGB(0xffff00), middle: scene.Black, {70, 50}: grey(0.5 * (0.5 + 0.01))})

	flip := st.shader("c.frag", flipAndRecolor)
	for _, want := range []pixels{
		{{95, 95}: scene.RGB(0xff00ff)},
		{{5, 5}: scene.RGB(0x00ffff)},
		{{95, 95}: scene.RGB(0xffff00)},
		{{5, 5}: scene.RGB(0xff00ff)},
	} {
		st.Passes = append(st.Passes, flip)
		st.shows(want)
	}
}

func TestRawDrawingMayLeaveAnyState(t *testing.T) {
	st := newStageWith(t, engine.Game{Draw: func(view render.View) error {
		at := view.ToClip.Mul4x1(mgl32.Vec4{4, 4, 0, 1})
		ogl.Enable(ogl.SCISSOR_TEST)
		ogl.Scissor(int32(50+50*at[0]), int32(50+50*at[1]), 5, 5)
		ogl.ClearColor(0, 0, 1, 1)
		ogl.Clear(ogl.COLOR_BUFFER_BIT)
		ogl.ColorMask(false, false, false, false)
		ogl.DepthFunc(ogl.NEVER)
		ogl.PolygonMode(ogl.FRONT_AND_BACK, ogl.POINT)
		ogl.Enable(ogl.RASTERIZER_DISCARD)
		ogl.PixelStorei(ogl.UNPACK_ROW_LENGTH, 999)
		ogl.BindFramebuffer(ogl.FRAMEBUFFER, 0)
		return nil
	}})
	st.card(chalk, 4)
	st.World.AddRect(corner, vec2{10, 10}, red)
	for range 2 {
		st.shows(pixels{middle: grey(0.5), {5, 5}: red, {92, 7}: blue})
	}
}

func TestFlatAndRespawnedMirroredNodesAreLit(t *testing.T) {
	st := newStage(t)
	for range 2 {
		card := st.card(chalk, 1).SetScale(vec3{-8, 8, 8})
		st.shows(pixels{middle: grey(0.5)})
		card.Remove()
	}
	st.card(chalk, 1).SetScale(vec3{8, 0, 8})
	st.shows(pixels{middle: grey(0.5)})
}

func TestTurningANodeBetweenTicksLeavesItGliding(t *testing.T) {
	st := newStage(t)
	card := st.card(unlit, 1)
	st.tick(func() { card.Move(vec3{4, 0, 0}) })
	card.Rotate(vec3{0, 1, 0}, 1)
	st.want(st.PictureAt(0.5), pixels{{70, 50}: scene.White, {90, 50}: scene.Black})
}

func TestTheGridAndTheAxesAreUnlitLines(t *testing.T) {
	st := newStage(t)
	st.Add(scene.Grid()).Rotate(xAxis, math.Pi/2).SetPosition(vec3{0.05, -0.05, 0})
	st.Add(scene.Axes()).SetPosition(vec3{0.55, -0.55, 1}).SetScale(vec3{3, 3, 3})
	st.shows(pixels{
		{10, 13}: scene.White,
		{13, 20}: scene.White,
		{13, 13}: scene.Black,
		{75, 55}: scene.RGB(0xff4040),
		{55, 35}: scene.RGB(0x40ff40),
	})
}
