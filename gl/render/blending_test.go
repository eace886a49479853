package render_test

import (
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

// joined returns the parts as one mesh, each in its colour.
func joined(colors []scene.Color, parts ...scene.Geometry) scene.Geometry {
	var all scene.Geometry
	for i, part := range parts {
		for _, index := range part.Indices {
			all.Indices = append(all.Indices, index+uint32(len(all.Positions)))
		}
		all.Positions = append(all.Positions, part.Positions...)
		all.Normals = append(all.Normals, part.Normals...)
		all.UVs = append(all.UVs, part.UVs...)
		all.Colors = append(all.Colors, slices.Repeat(colors[i:i+1], len(part.Positions))...)
	}
	return all
}

// twoCards is a red square, and then a green one behind it that sticks out on the right.
func twoCards() scene.Geometry {
	return joined([]scene.Color{red, green}, squareAt(vec3{0, 0, 1}, 4), squareAt(vec3{2, 0, -1}, 4))
}

// fromAllSides returns pictures of what is added, under a sun that casts shadows.
func fromAllSides(t *testing.T, add func(*stage)) (pictures []*image.NRGBA) {
	st := newStage(t)
	st.Sun = scene.Sun{Direction: vec3{0.2, -0.3, -1}, Intensity: 0.7, Shadows: true, ShadowSize: 256}
	st.Sky = grey(0.3)
	st.Camera = scene.Camera{Distance: 6, Pitch: 0.3}
	add(st)
	for _, yaw := range []float32{0.3, 2, 3.4, 5} {
		st.Camera.Yaw = yaw
		pictures = append(pictures, st.Picture())
	}
	return pictures
}

func wantAlike(t *testing.T, got, want []*image.NRGBA) {
	t.Helper()
	for side := range want {
		if strays := countStrayValues(got[side], want[side], 2); strays > 0 {
			t.Errorf("from side %d, %d values differ", side, strays)
		}
	}
}

func TestABlendedModelThatIsAllSolidLooksOpaque(t *testing.T) {
	placing := func(name string) func(*stage) {
		model, err := gltf.Load(os.DirFS("testdata"), name)
		if err != nil {
			t.Fatal(err)
		}
		return func(st *stage) { st.Place(model) }
	}
	got := fromAllSides(t, placing("blend-double-sided.gltf"))
	wantAlike(t, got, fromAllSides(t, placing("blend-double-sided-expected.gltf")))
}

func TestTheSolidPixelsOfABlendedMeshHideWhatIsBehindThem(t *testing.T) {
	st := newStage(t)
	solidAbove := picture(1, scene.White, scene.White.WithAlpha(0.5)).WithFilter(scene.Nearest)
	material := &scene.Material{Unlit: true, Alpha: scene.Blend, ColorMap: scene.Map{Image: solidAbove}}
	st.Add(st.meshOf(twoCards())).SetMaterial(material)
	st.card(unlit, 0.5).SetColor(blue.WithAlpha(0.5)).SetPosition(vec3{-1, 1, 0.5}) // its middle is nearer
	want := pixels{{60, 40}: red, {80, 40}: green, {40, 40}: red, {40, 60}: scene.RGB(0x800000)}
	st.shows(want)

	material.Shader = st.shader("own.frag", litAsUsual)
	st.shows(want)
}

// totem is a red box that a green one sticks into, and a blue ring. No order of the three is right.
func totem() *scene.Model {
	part := func(mesh *scene.Mesh, color scene.Color, position, scale vec3) scene.ModelNode {
		pose := scene.RestPose()
		pose.Position = position
		pose.Scale = scale
		material := &scene.Material{Color: color, Roughness: 1, DoubleSided: true}
		return scene.ModelNode{Parent: -1, Pose: pose, Surfaces: []scene.Surface{{Mesh: mesh, Material: material}}}
	}
	return &scene.Model{Nodes: []scene.ModelNode{
		part(scene.Cube(), red, vec3{}, vec3{2, 2, 2}),
		part(scene.Cube(), green, vec3{0.3, 0, 0.4}, vec3{4, 0.5, 0.5}),
		part(scene.Torus(), blue, vec3{0, 0.5, 0}, vec3{3, 3, 3}),
	}}
}

func TestAFigureThatHasBarelyFadedLooksWhole(t *testing.T) {
	withAlpha := func(alpha uint8) func(*stage) {
		return func(st *stage) {
			figure := st.Place(totem()).SetColor(scene.White.WithAlpha(0.5))
			st.Picture()
			figure.SetColor(scene.Color{R: 255, G: 255, B: 255, A: alpha})
		}
	}
	wantAlike(t, fromAllSides(t, withAlpha(254)), fromAllSides(t, withAlpha(255)))
}

func TestAFadedFigureShowsOnlyItsNearestFaces(t *testing.T) {
	faded := func(alpha float32) func(*stage) {
		return func(st *stage) {
			st.Sun.Shadows = false
			st.Place(totem()).SetColor(scene.White.WithAlpha(alpha))
		}
	}
	halves := fromAllSides(t, faded(1))
	for _, picture := range halves {
		for i := range picture.Pix {
			if isAlpha := i%4 == 3; !isAlpha {
				picture.Pix[i] /= 2
			}
		}
	}
	wantAlike(t, fromAllSides(t, faded(0.5)), halves)
}

func TestAGhostIsSeenThroughAnother(t *testing.T) {
	st := newStage(t)
	mesh := st.meshOf(twoCards())
	half := scene.White.WithAlpha(0.5)
	st.Add(mesh).SetMaterial(unlit).SetColor(half).SetPosition(vec3{0, 1, 3})
	st.shows(pixels{{60, 30}: scene.RGB(0x800000), {80, 30}: scene.RGB(0x008000)})
	st.Add(mesh).SetMaterial(unlit).SetColor(half).SetPosition(vec3{-2, -1, -3})
	st.shows(pixels{{60, 30}: scene.RGB(0x800000), {60, 50}: scene.RGB(0x804000), {40, 70}: scene.RGB(0x800000)})
}

// redInFront is a cube that is red towards the camera, and green on the far side.
func redInFront() scene.Geometry {
	g := *scene.Cube().Geometry()
	for _, normal := range g.Normals {
		color := green
		if normal.Z() > 0 {
			color = red
		}
		g.Colors = append(g.Colors, color)
	}
	return g
}

func TestTheFarFacesOfEachBoxLieUnderItsNearOnes(t *testing.T) {
	half := scene.White.WithAlpha(0.5)
	for _, byMaterial := range []bool{false, true} {
		p := newPlaying(t, render.Config{})
		material := &scene.Material{Unlit: true, DoubleSided: true}
		tint := half
		if byMaterial {
			material.Alpha = scene.Blend
			material.Color = half
			tint = scene.White
		}
		mesh := p.meshOf(redInFront())
		p.Add(mesh).SetMaterial(material).SetColor(tint).SetPosition(vec3{0, 0, 2})
		p.shows(pixels{middle: scene.RGB(0x804000)})
		p.Camera.Yaw = math.Pi
		p.shows(pixels{middle: scene.RGB(0x408000)})

		p.Add(mesh).SetMaterial(material).SetColor(tint)
		p.shows(pixels{middle: scene.RGB(0x50a000)})
		if draws := p.renderer.Draws(); draws != 1 {
			t.Errorf("%d draw calls", draws)
		}
	}
}

func TestBlendedNodesThatAreFlatOrConvexAreOneDrawCall(t *testing.T) {
	soft := scene.Map{Image: picture(2, scene.White, scene.White.WithAlpha(0.5))}
	tests := []struct {
		name     string
		mesh     *scene.Mesh
		material *scene.Material
		alpha    float32
	}{
		{name: "cubes", mesh: scene.Cube(), material: unlit, alpha: 0.5},
		{name: "balls", mesh: scene.Sphere(), material: unlit, alpha: 0.5},
		{name: "cylinders", mesh: scene.Cylinder(), material: unlit, alpha: 0.5},
		{name: "cards", mesh: scene.Plane(), material: &scene.Material{Alpha: scene.Blend, ColorMap: soft}, alpha: 1},
	}
	for _, test := range tests {
		p := newPlaying(t, render.Config{})
		for i := range 300 {
			node := p.Add(test.mesh).SetMaterial(test.material).SetColor(red.WithAlpha(test.alpha))
			node.SetPosition(vec3{float32(i%7) - 3, 3, float32(i) / 100})
		}
		p.shows(pixels{middle: scene.Black})
		if draws := p.renderer.Draws(); draws != 1 {
			t.Errorf("%s take %d draw calls", test.name, draws)
		}
	}
}

func TestALargePlaneDividesWhatIsBlended(t *testing.T) {
	t.Run("plane", func(t *testing.T) { testLake(t, scene.Plane(), 1, true) })
	t.Run("thin box", func(t *testing.T) { testLake(t, scene.Cube(), 0.1, false) })

	rippled := *scene.Plane().Geometry()
	rippled.Positions = slices.Clone(rippled.Positions)
	rippled.Positions[0][1] = 0.02
	t.Run("ripples", func(t *testing.T) { testLake(t, newStage(t).meshOf(rippled), 1, true) })
}

func testLake(t *testing.T, mesh *scene.Mesh, depth float32, doubleSided bool) {
	ballInFront := scene.RGB(0x800040)
	planeInFront := scene.RGB(0x400080)
	st := newStage(t)
	water := &scene.Material{Unlit: true, Alpha: scene.Blend, Color: blue.WithAlpha(0.5), DoubleSided: doubleSided}
	lake := st.Add(mesh).SetMaterial(water).SetScale(vec3{40, depth, 40})
	glass := &scene.Material{Unlit: true, Alpha: scene.Blend, Color: red.WithAlpha(0.5)}
	ball := st.Add(scene.Sphere()).SetMaterial(glass)

	for _, height := range []float32{0, 10} {
		for _, pitch := range []float32{0.5, -0.5} {
			for _, place := range []vec3{{0, 0.6, -9}, {0, 0.6, 9}, {0, -0.6, -9}, {0, -0.6, 9}} {
				st.Camera = scene.Camera{Pivot: place, Pitch: -pitch, Distance: 30, Height: height}
				ball.SetPosition(place)
				want := planeInFront
				if place.Y()*pitch > 0 {
					want = ballInFront
				}
				st.shows(pixels{middle: want})
			}
		}
	}

	lake.Rotate(xAxis, 0.2) // it sinks below the ball, and its middle stays where it is
	st.shows(pixels{middle: planeInFront})
	glass.Order = 1
	st.shows(pixels{middle: ballInFront})
	water.Order = 2
	st.shows(pixels{middle: planeInFront})
}
