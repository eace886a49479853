package render_test

import (
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

const gltfCases = "../../scene/gltf/testdata/"

func loadGLTF(t *testing.T, path string) *scene.Model {
	t.Helper()
	m, err := gltf.Load(files.Split(path))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// pictureOfModel places a model, and plays its first clip for that many ticks.
func (st *stage) pictureOfModel(m *scene.Model, ticks int) (*image.NRGBA, *scene.Figure) {
	var figure *scene.Figure
	st.tick(func() { figure = st.Place(m) })
	for range ticks {
		st.tick(func() { _ = figure.Play(m.Clips[0].Name) })
	}
	return st.PictureAt(1), figure
}

// pixelsUnlike counts those that differ by more than rounding.
func pixelsUnlike(a, b *image.NRGBA) (count int) {
	for y := range a.Rect.Dy() {
		for x := range a.Rect.Dx() {
			if apart(a.NRGBAAt(x, y), scene.Color(b.NRGBAAt(x, y))) > 2 {
				count++
			}
		}
	}
	return count
}

// withMorphsBaked returns a model of one node with the weights applied, by the specification's formula.
func withMorphsBaked(t *testing.T, m *scene.Model, weights []float32) *scene.Model {
	t.Helper()
	node := m.Nodes[0]
	source := node.Surfaces[0].Mesh.Geometry()
	g := scene.Geometry{
		Positions: slices.Clone(source.Positions),
		Normals:   slices.Clone(source.Normals),
		Indices:   source.Indices,
	}
	for k, morph := range source.Morphs {
		for i, offset := range morph.Positions {
			g.Positions[i] = g.Positions[i].Add(offset.Mul(weights[k]))
		}
		for i, offset := range morph.Normals {
			g.Normals[i] = g.Normals[i].Add(offset.Mul(weights[k]))
		}
	}
	mesh, err := scene.NewMesh(g)
	if err != nil {
		t.Fatal(err)
	}
	node.Morphs = nil
	node.Surfaces = []scene.Surface{{Mesh: mesh, Material: node.Surfaces[0].Material}}
	return &scene.Model{Nodes: []scene.ModelNode{node}}
}

func TestTheMorphSamplesAreDrawnAsTheirBakedMeshes(t *testing.T) {
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	st := newStage(t)
	st.Background = blue
	st.Camera = scene.Camera{Distance: 10, Height: 4, Yaw: 0.5, Pitch: -0.4}
	st.Sun.Direction = vec3{-1, -2, -3}
	alone := func(m *scene.Model, ticks int) (*image.NRGBA, []float32) {
		picture, figure := st.pictureOfModel(m, ticks)
		weights := []float32{figure.Morph("morph 0"), figure.Morph("morph 1")}
		st.tick(func() { figure.Remove() })
		return picture, weights
	}

	for name, moments := range map[string][]int{"SimpleMorph": {0, 45, 100}, "AnimatedMorphCube": {60, 140, 190}} {
		m := loadGLTF(t, filepath.Join(os.Getenv("TAKT_SAMPLES"), "morph", name, name+".gltf"))
		base, _ := alone(withMorphsBaked(t, m, []float32{0, 0}), 0)
		for _, ticks := range moments {
			got, weights := alone(m, ticks)
			want, _ := alone(withMorphsBaked(t, m, weights), 0)
			wrong := pixelsUnlike(got, want)
			moved := pixelsUnlike(got, base)
			if wrong > 2 || moved < 100 {
				t.Errorf("%s at %v: %d pixels are wrong, and %d have changed", name, weights, wrong, moved)
			}
		}
	}
}

func TestASpecularModelIsDrawnAsItsMetallicTwin(t *testing.T) {
	st := newStage(t)
	st.Camera = scene.Camera{Distance: 3, Yaw: math.Pi / 5}
	empty := st.Picture()
	got, figure := st.pictureOfModel(loadGLTF(t, gltfCases+"specular-glossiness.gltf"), 0)
	st.tick(func() { figure.Remove() })
	want, _ := st.pictureOfModel(loadGLTF(t, gltfCases+"specular-glossiness-expected.gltf"), 0)
	wrong := pixelsUnlike(got, want)
	drawn := pixelsUnlike(got, empty)
	if wrong > 0 || drawn < 500 {
		t.Errorf("%d pixels of %d are wrong", wrong, drawn)
	}
}

func TestAModelOfGlassIsSeenThrough(t *testing.T) {
	st := newStage(t)
	st.Background = red
	st.Camera.Height = 2
	st.Sun.Direction = vec3{-1, -1, -1} // so that its glint is elsewhere
	picture, _ := st.pictureOfModel(loadGLTF(t, gltfCases+"glass.gltf"), 0)
	// Each of the two panes mirrors 4 % of the light away.
	if got := picture.NRGBAAt(50, 50); got.R < 230 || got.R == 255 || got.G > 10 {
		t.Errorf("the background shows through it as %v", got)
	}
}
