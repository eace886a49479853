package render_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
)

// A mosaic is ten by ten squares, each with a mesh and a material of its own.
type mosaic struct {
	*playing
	random *rand.Rand
	nodes  [100]scene.Node
	want   pixels
}

func newMosaic(t *testing.T) *mosaic {
	m := &mosaic{playing: newPlaying(t, render.Config{}), random: rand.New(rand.NewPCG(5, 6)), want: pixels{}}
	for i := range m.nodes {
		m.lay(i, 0)
	}
	return m
}

func tilePlace(i int) vec3 { return vec3{float32(i%10) - 4.5, 4.5 - float32(i/10), 0} }

func tilePixel(i int) image.Point { return image.Pt(i%10*10+5, i/10*10+5) }

// lay adds a square, whose mesh has that many vertices to spare.
func (m *mosaic) lay(i, spare int) {
	g := squareAt(tilePlace(i), 1)
	g.Positions = append(g.Positions, slices.Repeat(g.Positions[:1], spare)...)
	g.Normals = nil
	g.UVs = nil
	m.nodes[i] = m.Add(m.meshOf(g)).SetMaterial(&scene.Material{Unlit: true})
	m.paint(i)
}

func (m *mosaic) paint(i int) {
	m.want[tilePixel(i)] = scene.RGB(m.random.Uint32())
	m.nodes[i].Material().Color = m.want[tilePixel(i)]
}

func (m *mosaic) takes(draws int) {
	m.t.Helper()
	m.shows(m.want)
	if got := m.renderer.Draws(); got != draws {
		m.t.Errorf("%d draw calls, want %d", got, draws)
	}
}

func TestDistinctMeshesAndMaterialsAreOneDrawCall(t *testing.T) {
	m := newMosaic(t)
	m.takes(1)

	m.paint(7)
	m.nodes[50].SetHidden(true)
	m.want[tilePixel(50)] = scene.Black
	m.takes(1)

	m.Sun.Shadows = true
	m.Sun.ShadowRange = 8
	m.Sun.ShadowSize = 64
	m.shows(m.want)
	if draws := m.renderer.Draws(); draws > 5 {
		t.Errorf("%d draw calls with shadows", draws)
	}
}

func TestOneMeshInManyMaterialsIsOneDrawCall(t *testing.T) {
	m := newMosaic(t)
	mesh := m.meshOf(squareAt(vec3{}, 1))
	for i, node := range m.nodes {
		node.SetMesh(mesh).SetPosition(tilePlace(i))
	}
	m.takes(1)
}

func TestMaterialsThatAreDrawnTogetherKeepWhatIsTheirOwn(t *testing.T) {
	const byBlock = "#include \"takt/surface.glsl\"\nvoid main() { fragColor = vec4(uMaterial.roughness, 0, 0, 1); }"
	st := newStage(t)
	shader := st.shader("own.frag", byBlock)
	materials := []scene.Material{
		{Color: grey(0.5), Roughness: 0.6},
		{Color: grey(0.5), Roughness: 0.6, Metallic: 1},
		{Color: grey(0.5), Roughness: 0.9},
		{Color: grey(0.5), Roughness: 0.6, Emissive: red, Glow: 0.3},
		{Roughness: 0.6, ColorMap: scene.Map{Image: picture(1, green)}},
		{Roughness: 0.6, ColorMap: scene.Map{Image: picture(1, blue)}},
		{Roughness: 0.2, Shader: shader},
		{Roughness: 0.6, Shader: shader},
	}
	byItself := pixels{}
	for i := range materials {
		node := st.Add(st.meshOf(squareAt(tilePlace(i), 1))).SetMaterial(&materials[i])
		byItself[tilePixel(i)] = scene.Color(st.Picture().NRGBAAt(tilePixel(i).X, tilePixel(i).Y))
		node.Remove()
	}
	for i := range materials {
		st.Add(st.meshOf(squareAt(tilePlace(i), 1))).SetMaterial(&materials[i])
	}
	st.shows(byItself)
}

func TestAMeshLeavesTheOthersWhenItChangesOrIsShownTwice(t *testing.T) {
	m := newMosaic(t)
	m.takes(1)

	m.nodes[1].SetMesh(m.nodes[0].Mesh()).SetPosition(vec3{1, 0, 0})
	m.takes(2)

	if err := m.nodes[2].Mesh().Set(squareAt(tilePlace(2), 0)); err != nil {
		t.Fatal(err)
	}
	m.want[tilePixel(2)] = scene.Black
	m.takes(3)

	m.Scene.Release(m.nodes[3].Mesh()) // it is uploaded again, as it is still shown
	m.takes(3)
}

func TestAGamesShaderCountsEachMeshsVerticesFromZero(t *testing.T) {
	const byNumber = "#include \"takt/vertex.glsl\"\n" +
		"void main() { emit(gl_VertexID < 4 ? aPosition : vec3(0), aNormal); }"
	m := newMosaic(t)
	m.shows(m.want)
	m.nodes[60].Material().Shader = m.shader("own.vert", byNumber)
	m.shows(m.want)
}

func TestLeftOverCornersDoNotJoinTheNextMesh(t *testing.T) {
	st := newStage(t)
	st.Add(st.meshOf(scene.Geometry{Positions: []vec3{{}, {}, {}, {9, 9, 0}}})).SetMaterial(unlit)
	st.Add(st.meshOf(scene.Geometry{Positions: []vec3{{-2, -2, 0}, {2, -2, 0}, {0, 2, 0}}})).SetMaterial(unlit)
	st.shows(pixels{{45, 60}: scene.White, {90, 15}: scene.Black})
}

func TestMeshesThatComeAndGoLeaveNothingBehind(t *testing.T) {
	const spare = 4000 // so that a pack holds about ten
	m := newMosaic(t)
	var objects []int
	for range 40 {
		for range 20 {
			// The higher ones are seldom replaced, and would each keep a pack.
			i := m.random.IntN(1 + m.random.IntN(len(m.nodes)))
			m.Scene.Release(m.nodes[i].Mesh())
			m.nodes[i].Remove()
			m.lay(i, spare)
		}
		m.shows(m.want)
		enginetest.OnMain(t, func() error {
			objects = append(objects, gl.Live())
			return nil
		})
	}
	const objectsInAPack, mostPacks = 4, 20
	if gained := slices.Max(objects) - objects[0]; gained > objectsInAPack*mostPacks {
		t.Errorf("the count of objects went %v", objects)
	}
}
