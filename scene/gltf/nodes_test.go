package gltf_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/takt-engine/takt/scene"
)

const (
	punctual   = "KHR_lights_punctual"
	instancing = "EXT_mesh_gpu_instancing"
)

// withLight returns a file of two nodes that each have the light with those members.
func withLight(members string) string {
	return newBuilder(triangle).file(fmt.Sprintf(`"extensionsRequired":[%q],%s,"nodes":[{%s},{%[3]s}]`,
		punctual, extended(punctual, `"lights":[{%s}]`, members), extended(punctual, `"light":0`)))
}

func TestLightsAreInTheScenesUnits(t *testing.T) {
	red := scene.RGB(0xff0000)
	for members, want := range map[string]scene.Light{
		`"type":"point"`: {Kind: scene.Point, Color: scene.White, Intensity: 1 / math.Pi},
		`"type":"point","intensity":0,"range":7,"color":[0,0,0]`: {Color: scene.Black, Range: 7},
		`"type":"directional","intensity":3.1415927,"color":[2,0,0]`: {
			Kind: scene.Directional, Color: red, Intensity: 2,
		},
		`"type":"spot","intensity":0,"spot":{"innerConeAngle":0.6675}`: {
			Kind: scene.Spot, Color: scene.White, Cone: math.Pi / 4,
		},
		`"type":"spot","intensity":0,"spot":{"innerConeAngle":0.3,"outerConeAngle":0.4}`: {
			Kind: scene.Spot, Color: scene.White, Cone: 0.4,
		},
	} {
		m := loadWhole(t, withLight(members))
		got := *m.Nodes[0].Light
		if near(got.Intensity, want.Intensity) {
			got.Intensity = want.Intensity
		}
		if got != want || m.Nodes[0].Light == m.Nodes[1].Light {
			t.Errorf("%s gives %+v, want %+v, and a light for each node", members, got, want)
		}
	}
}

func TestABrokenExtensionNamesThePart(t *testing.T) {
	b := newBuilder(triangle)
	instances := func(attributes string, args ...any) string {
		return twoMorphs(b, extended(instancing, `"attributes":{`+attributes+`}`, args...)+",", "", "")
	}
	lostTexture := coatedGlass(`"clearcoatTexture":{"index":4},`, "")
	for want, text := range map[string]string{
		"node 0: light 2 is out of range":              b.file(`"nodes":[{` + extended(punctual, `"light":2`) + `}]`),
		punctual + ": Lights.Intensity cannot be a":    withLight(`"intensity":"bright"`),
		clearCoat + ": ClearcoatFactor cannot be a":    b.withMaterials(extended(clearCoat, `"clearcoatFactor":[]`)),
		specular + ": it cannot be a JSON number":      b.withMaterials(`"extensions":{"` + specular + `":1}`),
		"material 0: texture 4 is out of range":        b.withMaterials(lostTexture),
		"SCALE has 2 elements, and TRANSLATION has 3":  instances(`"TRANSLATION":0,"SCALE":%d`, add(b, triangle[:2])),
		"limit of 500000 instances":                    instances(`"SCALE":%d`, b.accessor(typeOf[vec3](500_001))),
		`requires the extension "KHR_materials_sheen"`: b.file(`"extensionsRequired":["KHR_materials_sheen"]`),
	} {
		checkRefused(t, text, want)
	}
}

// instancedMorphs has two instances of a morphing triangle, in a node that is moved 100 along z.
func instancedMorphs() string {
	b := newBuilder(triangle)
	node := extended(instancing, `"attributes":{"TRANSLATION":%d,"ROTATION":%d,"SCALE":%d}`,
		add(b, []vec3{{10, 0, 0}, {0, 20, 0}}),
		add(b, [][4]int8{{0, 0, 0, 127}, {0, 0, 89, 89}}, normalised), // a quarter turn, a little short
		add(b, []vec3{{1, 1, 1}, {2, 3, 1}}))
	animation := animatedWeights(b, "LINEAR", add(b, []float32{0, 0, 1, 0}))
	return twoMorphs(b, node+`,"translation":[0,0,100],`, "", animation)
}

func TestInstancesAreShownInPlaceOfTheirNode(t *testing.T) {
	m := loadWhole(t, instancedMorphs())
	low, high := m.Bounds()
	if m.Triangles() != 2 || !nearPoints([]vec3{low, high}, []vec3{{-3, 0, 100}, {11, 22, 100}}) {
		t.Errorf("%d triangles, from %v to %v", m.Triangles(), low, high)
	}
	checkMorphsMatch(t, m)
	if channels := m.Clips[0].Channels; len(channels) != 4 || channels[0].Node == channels[1].Node {
		t.Errorf("each instance should have a channel for each morph: %+v", channels)
	}
}
