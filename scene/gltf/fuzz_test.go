package gltf_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

func FuzzLoad(f *testing.F) {
	for _, text := range seeds() {
		f.Add(text)
	}
	files := leftOut()
	for _, phrase := range slices.Sorted(maps.Keys(files)) {
		f.Add(files[phrase])
	}
	f.Add(glb(strings.Replace(rich, `"uri":"a%20b.bin",`, "", 1), data))
	f.Fuzz(func(t *testing.T, text string) { checkUsable(t, text) })
}

// Most of what a fuzzer makes is no JSON. These files all are, and so get further.
func TestAFileWithOddNumbersIsRefusedOrUsable(t *testing.T) {
	number := regexp.MustCompile(`[:,\[](-?[0-9.]+)`)
	odd := rapid.SampledFrom([]string{
		"0", "1", "2", "3", "4", "6", "12", "-1", "0.5", "1e-40", "3e38", "5120", "5121", "5123", "5126", "null",
	})
	all := seeds()
	rapid.Check(t, func(t *rapid.T) {
		for _, text := range all {
			for range rapid.IntRange(1, 3).Draw(t, "changes") {
				at := rapid.SampledFrom(number.FindAllStringSubmatchIndex(text, -1)).Draw(t, "place")
				text = text[:at[2]] + odd.Draw(t, "number") + text[at[3]:]
			}
			checkUsable(t, text)
		}
	})
}

// checkUsable checks that whatever loads can also be measured, placed, played, picked and readied for drawing.
func checkUsable(t rapid.TB, text string) {
	m, err := load(text)
	if err != nil {
		return
	}
	checkMorphsMatch(t, m)
	if low, high := m.Bounds(); low[0] > high[0] {
		t.Error(low, high)
	}
	s := scene.New()
	figure := s.Place(m)
	figure.AddLights()
	for _, clip := range m.Clips {
		s.BeginTick()
		if err := figure.CrossFade(clip.Name, 1); err != nil {
			t.Error(err)
		}
		s.EndTick(0.7)
	}
	s.Pick(s.ScreenSize().Mul(0.5))
	private.Of(s).Resolve(0.5)
}

// seeds returns files that between them reach all that is supported.
func seeds() []string {
	b := newBuilder(triangle)
	b.texture(rgba(1, 2, 3, 4), rgba(200, 200, 200, 200))
	b.texture(rgba(90, 80, 70, 60))
	b.textures = append(b.textures, `{"source":0,`+extended("EXT_texture_webp", `"source":1`)+`}`)
	return []string{
		rich,
		edit(`{"POSITION":0}`, `{"POSITION":5},"indices":1,"mode":5},{"attributes":{"POSITION":5}`),
		withLight(`"type":"spot","color":[1,1,0],"intensity":9,"range":4,"spot":{"outerConeAngle":1}`),
		b.withMaterials(
			coatedGlass(`"clearcoatTexture":{"index":0},`, `"transmissionTexture":{"index":1},`),
			extended(specular, `"diffuseFactor":[1,1,1,1],"specularFactor":[0.5,1,0],"glossinessFactor":1,
				"diffuseTexture":{"index":2},"specularGlossinessTexture":{"index":0}`),
			smooth+`"extensions":{"KHR_materials_transmission":{"transmissionFactor":1},
				"KHR_materials_volume":{"thicknessFactor":1,"attenuationDistance":2,"attenuationColor":[1,0,1]}}`),
		twoMorphs(b, `"weights":[1,0],`, `"extras":{"targetNames":["a"]},`,
			animatedWeights(b, "CUBICSPLINE", add(b, make([]uint8, 12), normalised))),
		b.withPrimitive(`"attributes":{"POSITION":0,"NORMAL":0,"TANGENT":0},"targets":[{"NORMAL":0,"TANGENT":0}]`),
		instancedMorphs(),
		strings.Replace(withJointSets([]float32{1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0}), `"nodes":[{"mesh":0}]`,
			`"nodes":[{"mesh":0,"skin":0},{}],"skins":[{"joints":[1,1,1,1,1,1,1,1,1,1]}]`, 1),
	}
}

// checkMorphsMatch checks that nodes, surfaces and channels agree on how many morphs there are.
func checkMorphsMatch(t rapid.TB, m *scene.Model) {
	t.Helper()
	for _, node := range m.Nodes {
		for _, surface := range node.Surfaces {
			if count := len(surface.Mesh.Geometry().Morphs); count != 0 && count != len(node.Morphs) {
				t.Errorf("a node has %d weights for %d morphs", len(node.Morphs), count)
			}
		}
	}
	for _, clip := range m.Clips {
		for _, c := range clip.Channels {
			if c.Property == scene.MorphWeight && c.Morph >= len(m.Nodes[c.Node].Morphs) {
				t.Errorf("a channel drives morph %d of %d", c.Morph, len(m.Nodes[c.Node].Morphs))
			}
		}
	}
}
