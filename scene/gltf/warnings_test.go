package gltf_test

import (
	"fmt"
	"image/color"
	"strings"
	"testing"
)

// leftOut has files that each lose one thing, by a phrase of the warning.
func leftOut() map[string]string {
	b := newBuilder(triangle)
	b.texture(color.NRGBA{})
	b.textures = append(b.textures, `{}`, `{"source":0,"sampler":0}`)
	b.samplers = []string{`{"magFilter":9729,"minFilter":9728}`}
	twice := func(material string) string { return b.withMaterials(material, material) }
	look := func(name, members string) string { return twice(extended("KHR_materials_"+name, "%s", members)) }
	attributes := func(more string) string { return b.withPrimitive(`"attributes":{"POSITION":0,%s}`, more) }
	animated := func(target string) string {
		return fmt.Sprintf(`"nodes":[{}],"animations":[{"samplers":[{"input":%d,"output":%[1]d}],
			"channels":[{"sampler":0,"target":{%s}}]}]`, add(b, []float32{0}), target)
	}
	const bumpyCoat = `"clearcoatFactor":1,"clearcoatNormalTexture":{"index":0}`
	instances := extended(instancing, `"attributes":{"SCALE":0,"_COLOR_0":0}`)

	return map[string]string{
		"KHR_materials_sheen":                look("sheen", `"sheenColorFactor":[0,0,1]`),
		"KHR_materials_iridescence":          look("iridescence", `"iridescenceFactor":1`),
		"KHR_materials_anisotropy":           look("anisotropy", `"anisotropyStrength":0.5`),
		"KHR_materials_dispersion":           look("dispersion", `"dispersion":0.3`),
		"KHR_materials_diffuse_transmission": look("diffuse_transmission", `"diffuseTransmissionFactor":1`),
		"KHR_materials_ior":                  look("ior", `"ior":0`),
		"KHR_materials_specular":             look("specular", `"specularFactor":0`),
		"colour of shine":                    look("specular", `"specularColorFactor":[2,2,2]`),
		"own strength":                       look("specular", `"specularTexture":{"index":0}`),
		`"KHR_materials_fuzz"`:               look("fuzz", ""),
		"coat's own normal map":              look("clearcoat", bumpyCoat),
		"does not blur":                      look("transmission", `"transmissionFactor":1`),

		"first two sets":        twice(`"occlusionTexture":{"index":0,"texCoord":2}`),
		"no PNG, JPEG or WebP":  twice(`"normalTexture":{"index":1}`),
		"filter for shrinking":  twice(`"normalTexture":{"index":2}`),
		`alpha mode "ADDITIVE"`: twice(`"alphaMode":"ADDITIVE"`),

		"texture coordinates are": attributes(`"TEXCOORD_2":0,"TEXCOORD_3":0`),
		"vertex colours":          attributes(`"COLOR_0":0,"COLOR_1":0`),
		`attribute "_HEAT"`:       attributes(`"_HEAT":0`),
		"in pairs":                attributes(`"JOINTS_1":0,"WEIGHTS_1":0`),
		"no positions":            b.withPrimitive(`"attributes":{"NORMAL":0}`),
		"move only positions":     b.withPrimitive(`"attributes":{"POSITION":0},"targets":[{"COLOR_0":0}]`),
		`"X_outline"`:             b.withPrimitive(`"attributes":{"POSITION":0},%s`, extended("X_outline", "")),
		`"_COLOR_0" of instances`: twoMorphs(b, instances+",", "", ""),

		"has no morph targets":  b.file(animated(`"node":0,"path":"weights"`)),
		"animation of anything": b.file(animated(`"node":0,"path":"colour"`)),
		"KHR_animation_pointer": b.file(`"extensionsUsed":["KHR_animation_pointer"],` + animated(`"path":"pointer"`)),

		"KHR_materials_variants": b.file(extended("KHR_materials_variants", "")),
		`"X_listed"`:             b.file(`"extensionsUsed":["X_listed"]`),
		`"X_both"`:               b.file(`"extensionsUsed":["X_both"],"nodes":[{` + extended("X_both", "") + `}]`),
		`"KHR_node_visibility"`:  b.file(`"nodes":[{` + extended("KHR_node_visibility", "") + `}]`),
		"2 scenes":               b.file(`"scenes":[{},{}]`),
		"shows none of them":     b.file(`"meshes":[{}]`),
		"shear":                  b.file(`"nodes":[{"matrix":[1,0,0,0, 1,1,0,0, 0,0,1,0, 0,0,0,1]}]`),
		`unknown type "area"`:    withLight(`"type":"area"`),
		"inner cone":             withLight(`"type":"spot","spot":{}`),
	}
}

func TestWhateverIsLeftOutGetsOneWarning(t *testing.T) {
	for phrase, text := range leftOut() {
		loadWarning(t, text, phrase)
	}
}

func TestWhatChangesNothingGetsNoWarning(t *testing.T) {
	for name, members := range map[string]string{
		"KHR_materials_sheen":                `"sheenRoughnessFactor":0.5`,
		"KHR_materials_iridescence":          `"iridescenceIor":2`,
		"KHR_materials_anisotropy":           `"anisotropyRotation":1`,
		"KHR_materials_dispersion":           `"dispersion":0`,
		"KHR_materials_diffuse_transmission": ``,
		"KHR_materials_ior":                  `"ior":1.5`,
		"KHR_materials_specular":             `"specularFactor":1,"specularColorFactor":[1,1,1]`,
		"KHR_materials_volume":               `"thicknessFactor":1`,
		"KHR_materials_transmission":         `"transmissionFactor":0`,
		"KHR_materials_clearcoat":            `"clearcoatNormalTexture":{"index":0}`,
		"KHR_xmp_json_ld":                    `"packet":0`,
	} {
		text := newBuilder(triangle).withMaterials(extended(name, "%s", members))
		loadWhole(t, strings.Replace(text, `"asset"`, fmt.Sprintf(`"extensionsUsed":[%q],"asset"`, name), 1))
	}
}

func TestTheListOfWarningsHasAnEnd(t *testing.T) {
	var names []string
	for i := range 5000 {
		names = append(names, fmt.Sprintf(`"X_%d"`, i))
	}
	warnings := mustLoad(t, newBuilder(triangle).file(`"extensionsUsed":[`+strings.Join(names, ",")+`]`)).Warnings
	if len(warnings) != 101 || !strings.Contains(warnings[100], "more is left out") {
		t.Errorf("there are %d, and the last is %q", len(warnings), warnings[len(warnings)-1])
	}
}
