package gltf_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

const (
	clearCoat    = "KHR_materials_clearcoat"
	transmission = "KHR_materials_transmission"
	specular     = "KHR_materials_pbrSpecularGlossiness"
	smooth       = `"pbrMetallicRoughness":{"metallicFactor":0,"roughnessFactor":0},`
)

func rgba(r, g, b, a uint8) color.NRGBA { return color.NRGBA{R: r, G: g, B: b, A: a} }

func rowOf(m scene.Map) (row []color.NRGBA) {
	if m.Image == nil {
		return nil
	}
	pixels := m.Image.Pixels()
	for x := range pixels.Rect.Dx() {
		row = append(row, pixels.NRGBAAt(x, 0))
	}
	return row
}

func loadCase(t *testing.T, name string) *scene.Model {
	t.Helper()
	m, err := gltf.Load(os.DirFS("testdata"), name+".gltf")
	if err != nil || len(m.Warnings) > 0 {
		t.Fatal(err, m)
	}
	return m
}

func TestEmissionKeepsItsStrength(t *testing.T) {
	const strength = "KHR_materials_emissive_strength"
	for members, want := range map[string]vec3{
		`"emissiveFactor":[1,0,0]`: {1, 0, 0},
		`"emissiveFactor":[1,0,0],` + extended(strength, `"emissiveStrength":0`): {},
		`"emissiveFactor":[1,0,0],` + extended(strength, `"emissiveStrength":5`): {5, 0, 0},
		`"emissiveFactor":[4,0,4],` + extended(strength, `"emissiveStrength":2`): {8, 0, 8},
	} {
		m := materialOf(loadWhole(t, newBuilder(triangle).withMaterials(members)))
		if got := m.Emissive.Linear().Vec3().Mul(m.Glow); got != want {
			t.Errorf("%s gives %v, want %v", members, got, want)
		}
	}
}

// coatedGlass has the factors 0.5, 0.25 and 0.75, and those further members in its two extensions.
func coatedGlass(coat, glass string) string {
	return fmt.Sprintf(smooth+`"extensions":{%q:{%s"clearcoatFactor":0.5,"clearcoatRoughnessFactor":0.25},
		%q:{%s"transmissionFactor":0.75}}`, clearCoat, coat, transmission, glass)
}

func TestTexturesOfCoatAndGlassArePackedIntoOne(t *testing.T) {
	b := newBuilder(triangle)
	b.texture(rgba(10, 20, 30, 0), rgba(40, 50, 60, 255))
	b.texture(rgba(102, 51, 0, 255))
	b.texture(rgba(0, 1, 2, 255), rgba(4, 5, 6, 255), rgba(8, 9, 10, 255), rgba(12, 13, 14, 255))
	const (
		coat0      = `"clearcoatTexture":{"index":0},`
		roughness0 = `"clearcoatRoughnessTexture":{"index":0},`
		roughness1 = `"clearcoatRoughnessTexture":{"index":1},`
	)
	tests := map[string]struct {
		material string
		factors  vec3
		row      []color.NRGBA
		warnings []string
	}{
		"no textures": {material: coatedGlass("", ""), factors: vec3{0.5, 0.25, 0.75}},
		"one for the coat, which is used as it is": {
			material: extended(clearCoat, coat0+roughness0+`"clearcoatFactor":1,"clearcoatRoughnessFactor":1`),
			factors:  vec3{1, 1, 0},
			row:      []color.NRGBA{rgba(10, 20, 30, 0), rgba(40, 50, 60, 255)},
		},
		"a coat's texture leaves its roughness alone": {
			material: extended(clearCoat, coat0+`"clearcoatFactor":1,"clearcoatRoughnessFactor":1`),
			factors:  vec3{1, 1, 0},
			row:      []color.NRGBA{rgba(10, 255, 255, 255), rgba(40, 255, 255, 255)},
		},
		"a coat of nothing": {material: extended(clearCoat, coat0+`"clearcoatRoughnessFactor":1`)},
		"three sizes": {
			material: coatedGlass(coat0+roughness1, `"transmissionTexture":{"index":2},`),
			factors:  vec3{0.5, 0.25, 0.75},
			row: []color.NRGBA{
				rgba(10, 51, 0, 255), rgba(18, 51, 4, 255), rgba(33, 51, 8, 255), rgba(40, 51, 12, 255),
			},
		},
		"other coordinates": {
			material: coatedGlass(roughness1, `"transmissionTexture":{"index":0,"texCoord":1},`),
			factors:  vec3{0.5, 0.25 * 0.2, 0.75},
			row:      []color.NRGBA{rgba(255, 255, 10, 255), rgba(255, 255, 40, 255)},
			warnings: []string{"do not share their coordinates"},
		},
	}
	for name, test := range tests {
		m := materialOf(loadWarning(t, b.withMaterials(test.material), test.warnings...))
		factors := vec3{m.ClearCoat, m.ClearCoatRoughness, m.Transmission}
		if !factors.ApproxEqualThreshold(test.factors, 1e-5) || !slices.Equal(rowOf(m.CoatMap), test.row) {
			t.Errorf("%s: the factors are %v, and the map %v", name, factors, rowOf(m.CoatMap))
		}
		if m.CoatMap.SecondUVs != (test.warnings != nil) {
			t.Errorf("%s: the map is %+v", name, m.CoatMap)
		}
	}
}

func TestASmallerTextureIsStretchedByItsOwnFilter(t *testing.T) {
	b := newBuilder(triangle)
	b.image(pngURI(&image.Gray{Pix: []uint8{0, 40, 80, 120}, Stride: 2, Rect: image.Rect(0, 0, 2, 2)}))
	b.image(pngURI(image.NewGray(image.Rect(0, 0, 4, 4))))
	b.samplers = []string{`{"magFilter":9728}`}
	b.textures = []string{`{"source":0}`, `{"source":0,"sampler":0}`, `{"source":1}`}
	for texture, want := range [][]uint8{{0, 30, 90, 120}, {0, 0, 120, 120}} {
		coat := fmt.Sprintf(`"clearcoatTexture":{"index":%d},`, texture)
		m := materialOf(loadWhole(t, b.withMaterials(coatedGlass(coat, `"transmissionTexture":{"index":2},`))))
		var diagonal []uint8
		for i := range want {
			diagonal = append(diagonal, m.CoatMap.Image.Pixels().NRGBAAt(i, i).R)
		}
		if !slices.Equal(diagonal, want) {
			t.Errorf("texture %d has the diagonal %v, want %v", texture, diagonal, want)
		}
	}
}

func TestMaterialsShareWhatIsBaked(t *testing.T) {
	b := newBuilder(triangle)
	glass := fmt.Sprintf(`"transmissionTexture":{"index":%d},`, b.texture(rgba(1, 2, 3, 4)))
	other := fmt.Sprintf(`"transmissionTexture":{"index":%d},`, b.texture(rgba(5, 6, 7, 8)))
	m := loadWhole(t, b.withMaterials(coatedGlass("", glass), coatedGlass("", glass), coatedGlass("", other)))
	mapOf := func(i int) *scene.Image { return m.Nodes[0].Surfaces[i].Material.CoatMap.Image }
	if mapOf(0) != mapOf(1) || mapOf(0) == mapOf(2) {
		t.Errorf("their images are %p, %p and %p", mapOf(0), mapOf(1), mapOf(2))
	}
}

func TestPastTheLimitTexturesAreReplacedByTheirAverages(t *testing.T) {
	b := newBuilder(triangle)
	black := image.NewGray(image.Rect(0, 0, 8192, 4097)) // which makes two maps: just too much
	b.textures = []string{fmt.Sprintf(`{"source":%d}`, b.image(pngURI(black)))}
	text := b.withMaterials(extended(specular, `"specularGlossinessTexture":{"index":0}`))
	m := materialOf(loadWarning(t, text, "past the limit"))
	if m.RoughnessMap.Image != nil || m.Metallic != 0 || m.Roughness != 1 {
		t.Errorf("%+v", m)
	}
}

func TestAVolumeTintsGlass(t *testing.T) {
	for volume, want := range map[string]vec4{
		`"thicknessFactor":1,"attenuationDistance":2`:  {1, 0.5, 0, 1},
		`"thicknessFactor":90,"attenuationDistance":2`: {1, 0.25, 0, 1},
		`"thicknessFactor":1`:                          {1, 1, 1, 1},
	} {
		text := newBuilder(triangle).withMaterials(fmt.Sprintf(smooth+`"extensions":{%q:{"transmissionFactor":1},
			"KHR_materials_volume":{"attenuationColor":[1,0.25,0],%s}}`, transmission, volume))
		if got := materialOf(loadWarning(t, text, "does not bend")).Color; got != scene.LinearColor(want) {
			t.Errorf("%s gives %v, want %v", volume, got.Linear(), want)
		}
	}
}

func TestAVolumeLeavesAloneWhatMayNotBeGlass(t *testing.T) {
	b := newBuilder(triangle)
	text := b.withMaterials(fmt.Sprintf(smooth+`"extensions":{
		%q:{"transmissionFactor":1,"transmissionTexture":{"index":%d}},
		"KHR_materials_volume":{"attenuationColor":[1,0,0],"thicknessFactor":1,"attenuationDistance":1}}`,
		transmission, b.texture(rgba(0, 0, 0, 255))))
	if got := materialOf(loadWarning(t, text, "does not bend")).Color; got != scene.White {
		t.Errorf("its colour is %v", got)
	}
}

func TestAnUnlitMaterialIsItsColourAlone(t *testing.T) {
	m := materialOf(loadWhole(t, newBuilder(triangle).withMaterials(fmt.Sprintf(
		`"extensions":{"KHR_materials_unlit":{},%q:{"diffuseFactor":[1,0,0,1]},%q:{"transmissionFactor":1}}`,
		specular, transmission))))
	if m.Color != scene.RGB(0xff0000) || m.Transmission != 0 {
		t.Errorf("%+v", m)
	}
}

func TestAMatteSpecularMaterialIsItsMetallicTwin(t *testing.T) {
	got := *materialOf(loadCase(t, "specular-glossiness"))
	want := *materialOf(loadCase(t, "specular-glossiness-expected"))
	if !reflect.DeepEqual(got.ColorMap.Image.Pixels(), want.ColorMap.Image.Pixels()) {
		t.Error("their textures differ")
	}
	got.ColorMap.Image = want.ColorMap.Image
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

// asSpecular returns the factors that give a metallic material's light, by the two specifications.
func asSpecular(base vec3, metallic float32) (diffuse, shine vec3) {
	const dielectric = 0.04
	shine = vec3{1, 1, 1}.Mul(dielectric * (1 - metallic)).Add(base.Mul(metallic))
	scattered := base.Mul((1 - dielectric) * (1 - metallic))
	return scattered.Mul(1 / max(1-max(shine[0], shine[1], shine[2]), 1e-6)), shine
}

func TestAMetallicMaterialSurvivesBeingWrittenAsSpecular(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Below the light that a dielectric mirrors, metal cannot be told from paint.
		want := scene.Color{
			R: rapid.Uint8Min(70).Draw(t, "red"),
			G: rapid.Uint8().Draw(t, "green"),
			B: rapid.Uint8().Draw(t, "blue"),
			A: 51,
		}
		metallic := float32(rapid.IntRange(0, 100).Draw(t, "metallic")) / 100
		roughness := rapid.Float32Range(0, 1).Draw(t, "roughness")
		d, s := asSpecular(want.Linear().Vec3(), metallic)

		m := materialOf(loadWhole(t, newBuilder(triangle).withMaterials(extended(specular,
			`"diffuseFactor":[%v,%v,%v,0.2],"specularFactor":[%v,%v,%v],"glossinessFactor":%v`,
			d[0], d[1], d[2], s[0], s[1], s[2], 1-roughness))))
		if m.Color != want || mgl32.Abs(m.Metallic-metallic) > 1e-3 || !near(m.Roughness, roughness) {
			t.Errorf("got %v, %v metallic and %v rough", m.Color, m.Metallic, m.Roughness)
		}
	})
}

func TestSpecularTexturesAreConvertedPixelByPixel(t *testing.T) {
	const dielectric = 56 // 0.04, in sRGB
	paint, gold := rgba(200, 30, 60, 128), rgba(255, 226, 157, 255)
	b := newBuilder(triangle)
	b.texture(paint, rgba(0, 0, 0, 255))
	b.texture(rgba(dielectric, dielectric, dielectric, 0), rgba(gold.R, gold.G, gold.B, 204))
	b.texture(rgba(dielectric, dielectric, dielectric, 255))
	const fallback = `"pbrMetallicRoughness":{"baseColorTexture":{"index":99}},` // which is not even read

	tests := map[string]struct {
		members         string
		color           scene.Color
		metalAndRough   mgl32.Vec2
		colors, surface []color.NRGBA
		warnings        []string
	}{
		"paint beside gold": {
			members: `"diffuseFactor":[1,1,1,0.2],"glossinessFactor":0.5,
				"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":1}`,
			color:         scene.White.WithAlpha(0.2),
			metalAndRough: mgl32.Vec2{1, 1},
			colors:        []color.NRGBA{paint, gold},
			surface:       []color.NRGBA{rgba(0, 255, 0, 255), rgba(0, 153, 255, 255)},
		},
		"a bright factor makes a mirror of any diffuse texture": {
			members:       `"diffuseTexture":{"index":0}`,
			color:         scene.White,
			metalAndRough: mgl32.Vec2{1, 1},
			colors:        []color.NRGBA{rgba(255, 255, 255, 128), rgba(255, 255, 255, 255)},
			surface:       []color.NRGBA{rgba(0, 0, 255, 255), rgba(0, 0, 255, 255)},
		},
		"other coordinates": {
			members: `"glossinessFactor":0.75,
				"diffuseTexture":{"index":0},"specularGlossinessTexture":{"index":2,"texCoord":1}`,
			color:         scene.White,
			metalAndRough: mgl32.Vec2{0, 0.25},
			colors:        []color.NRGBA{paint, rgba(0, 0, 0, 255)},
			warnings:      []string{"replaced by its average"},
		},
	}
	for name, test := range tests {
		text := b.withMaterials(fallback + extended(specular, "%s", test.members))
		m := materialOf(loadWarning(t, text, test.warnings...))
		if m.Color != test.color || (mgl32.Vec2{m.Metallic, m.Roughness}) != test.metalAndRough {
			t.Errorf("%s: %v, %v metallic and %v rough", name, m.Color, m.Metallic, m.Roughness)
		}
		if !slices.Equal(rowOf(m.ColorMap), test.colors) || !slices.Equal(rowOf(m.RoughnessMap), test.surface) {
			t.Errorf("%s: its maps are %v and %v", name, rowOf(m.ColorMap), rowOf(m.RoughnessMap))
		}
	}
}
