package obj_test

import (
	"image"
	"image/color"
	"image/png"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

var (
	orange = scene.RGB(0xff3300)
	grey   = scene.RGB(0x808080)
)

// pngOf returns a file with those pixels, row by row.
func pngOf(t testing.TB, width int, pixels ...scene.Color) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, len(pixels)/width))
	for i, pixel := range pixels {
		picture.SetNRGBA(i%width, i/width, color.NRGBA(pixel))
	}
	var file strings.Builder
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func material(m *scene.Model) *scene.Material { return m.Nodes[0].Surfaces[0].Material }

func pixel(m scene.Map, x, y int) scene.Color {
	if m.Image == nil {
		return scene.Color{}
	}
	return scene.Color(m.Image.Pixels().NRGBAAt(x, y))
}

// painted loads a triangle whose material has those statements, beside the folder's files.
func (f folder) painted(t *testing.T, statements string) *scene.Model {
	t.Helper()
	f["models/m.obj"] = "mtllib m.mtl\nusemtl paint\n" + triangle
	f["models/m.mtl"] = "newmtl paint\n" + strings.ReplaceAll(statements, ";", "\n")
	return f.load(t)
}

func TestNumbersBecomeAMetallicRoughnessMaterial(t *testing.T) {
	const usual = 0.5 // the roughness of an Ns of 30
	half := scene.White.WithAlpha(0.5)
	for statements, want := range map[string]scene.Material{
		"Ka 1 0 0;Ni 1.45;Tf 1 1 1;Ps 0;aniso 0;anisor 0;Ke 0 0 0;d 1;map_Kd": {Roughness: usual},

		"Kd 1 0.2 0;Ks 0.5;Ns 510":    {Color: orange, Roughness: 0.25},
		"Kd 0.502;Ns 510;Ks 0 0 0":    {Color: grey, Roughness: 1},
		"Kd 0 0 0;Ks 1 1 1;illum 1":   {Color: scene.Black, Roughness: 1},
		"Kd 0 0 0;Ks 1 0.2 0;illum 3": {Color: orange, Metallic: 1, Roughness: usual},
		"Ke 1 0.2 0":                  {Emissive: orange, Glow: 1, Roughness: usual},
		"Ke 10 2 0":                   {Emissive: orange, Glow: 10, Roughness: usual},
		"d -halo 0.5;Tr 0.9":          {Color: half, Alpha: scene.Blend, Roughness: usual},
		"Tr 0.25":                     {Color: half.WithAlpha(0.75), Alpha: scene.Blend, Roughness: usual},
		"Tr 1;d 1":                    {Roughness: usual},

		"Pr 0.1;Pm 2;Pc 0.3;Pcr 0.4;Ns 5": {Roughness: 0.1, Metallic: 1, ClearCoat: 0.3, ClearCoatRoughness: 0.4},
	} {
		want.DoubleSided = true
		if want.Color == (scene.Color{}) {
			want.Color = scene.White
		}
		m := folder{}.painted(t, statements)
		if got := *material(m); !reflect.DeepEqual(got, want) || m.Warnings != nil {
			t.Errorf("%s: got %+v and %q, want %+v", statements, got, m.Warnings, want)
		}
	}
}

func TestWhatIsWrongWithAMaterialIsAWarning(t *testing.T) {
	m := folder{"models/bad.png": "text"}.painted(t,
		"Kd 1 0.2 0;Kd spectral a.rfl;Ks 1 1;Tf 1 0 0;Ps 1;map_Ks a.png;Tr 1;map_Kd gone.png;map_Ke bad.png")
	expectWarnings(t, m, `models/m.mtl: line 3: "spectral" is not`, "line 4: ks has 2 numbers", `"tf"`, `"ps"`,
		`"map_ks"`, "cannot find gone.png", "Tr of 1", "models/bad.png: not a PNG")
	if got := material(m); got.Color != orange || got.Alpha != scene.Opaque || got.Glow != 0 {
		t.Errorf("got %+v, want plain orange", got)
	}

	expectWarnings(t, load(t, "mtllib gone away.mtl\nusemtl a\n"+triangle), "cannot find gone away.mtl")
	expectWarnings(t, load(t, "usemtl (null)\n"+triangle+"usemtl a\nf 1 2 3"), `the material "a" is not defined`)
}

func TestLibrariesAndMaterialsAreFoundAsTheirAuthorsNamedThem(t *testing.T) {
	f := folder{
		"models/a.mtl":           "newmtl other\nnewmtl Material #26\nKd 0 0 1",
		"models/My barn.mtl":     "newmtl Material #25\nKd 1 0.2 0",
		"models/Lib/Grün.MTL":    "newmtl Material #25\nKd 1 0.2 0",
		"models/late.mtl":        "newmtl Material #25\nKd 0 1 0",
		"models/odd name.v2.txt": "newmtl MATERIAL #25  \nKd 1 0.2 0",
	}
	for _, names := range []string{
		"My barn.mtl",
		"a.mtl My barn.mtl late.mtl",
		`a.mtl "My barn.mtl"`,
		"a.mtl\nmtllib ./my BARN.mtl",
		".\\lib\\gr\xfcn.mtl",
		"Lib/Gru\u0308n.MTL",
		`D:\Work\My barn.mtl`,
		"odd name.v2.txt",
	} {
		f["models/m.obj"] = "usemtl Material #25\n" + triangle + "mtllib " + names
		if m := f.load(t); material(m).Color != orange || m.Warnings != nil {
			t.Errorf("%q: got %v and %q", names, material(m).Color, m.Warnings)
		}
	}
}

func TestAMaterialsAccentsMayBeStoredEitherWay(t *testing.T) {
	m := folder{
		"models/m.obj": "mtllib m.mtl\nusemtl été\n" + triangle,
		"models/m.mtl": "newmtl e\u0301te\u0301\nKd 1 0.2 0",
	}.load(t)
	if material(m).Color != orange || m.Warnings != nil {
		t.Errorf("got %v and %q", material(m).Color, m.Warnings)
	}
}

func TestTexturesAreFoundAsTheirAuthorsNamedThem(t *testing.T) {
	right, wrong := pngOf(t, 1, orange), pngOf(t, 1, grey)
	f := folder{
		"models/old  wall 2.png":     right,
		"models/Textures/Roof.PNG":   right,
		"models/roof.png":            wrong,
		"models/mtl/near.png":        right,
		"models/near.png":            wrong,
		"shared/door.png":            right,
		"models/e\u0301te\u0301.png": right,
		"models/1 #2.png":            right,
		"models/m.obj":               "mtllib mtl/m.mtl\nusemtl a\n" + triangle,
	}
	for _, name := range []string{
		"old  wall 2.png",
		`"old  wall 2.png" # a note`,
		`C:\Users\Ann\Desktop\old  wall 2.png`,
		`/home/ann/barn/textures/roof.png`,
		`textures\\roof.png`,
		`..\..\shared\door.png`,
		`../../../../far/near.png`,
		"near.png",
		"été.png",
		"-s 1 1 1 1 #2.png",
		"-blendu on -blendv off -boost 2 -cc off -mm 0 1 -t 0 -texres 512 -type sphere -bm 1 near.png -clamp off",
	} {
		f["models/mtl/m.mtl"] = "newmtl a\nKd 0 0 0\nmap_Kd " + name
		m := f.load(t)
		if got := material(m); pixel(got.ColorMap, 0, 0) != orange || got.Color != scene.White || m.Warnings != nil {
			t.Errorf("%s: got %v and %q", name, pixel(got.ColorMap, 0, 0), m.Warnings)
		}
	}
}

func TestTextureOptionsMoveItAsTheFileCountsCoordinates(t *testing.T) {
	f := folder{"models/a.png": pngOf(t, 1, orange)}
	m := f.painted(t, "map_Kd -o 0.25 0.125 -s 2 4 -clamp ON a.png;map_Ke -mm 0.2 3 a.png")
	expectWarnings(t, m, "-mm")
	got := material(m)
	// The file's (0.25, 0.125) goes to (0.75, 0.625). The mesh has both upside down.
	laid := got.ColorMap
	moved := mgl32.Vec2{0.25 * laid.Scale[0], 0.875 * laid.Scale[1]}.Add(laid.Offset)
	if moved != (mgl32.Vec2{0.75, 0.375}) || laid.WrapU != scene.Clamp || laid.WrapV != scene.Clamp {
		t.Errorf("it goes to %v, by %+v", moved, laid)
	}
	if want := (scene.Map{Image: laid.Image}); got.EmissiveMap != want || got.Emissive != scene.White || got.Glow != 1 {
		t.Errorf("got %+v, want it to glow with the same image", got)
	}
}

func TestAnOpacityMapBecomesTheAlphaOfTheColours(t *testing.T) {
	clearBlue := scene.Color{B: 255}
	f := folder{
		"models/colors.png": pngOf(t, 1, orange),
		"models/leaf.png":   pngOf(t, 2, orange, clearBlue),
		"models/mask.png":   pngOf(t, 2, scene.White, scene.Black),
		"models/smoke.png":  pngOf(t, 2, scene.White, grey),
	}
	for statements, want := range map[string]struct {
		right scene.Color
		mode  scene.AlphaMode
	}{
		"map_Kd leaf.png":                                 {clearBlue, scene.Opaque},
		"map_Kd leaf.png;map_d leaf.png":                  {clearBlue, scene.Cutout},
		"map_Kd leaf.png;map_d leaf.png;d 0.5":            {clearBlue, scene.Blend},
		"map_Kd mask.png;map_d mask.png":                  {scene.Black, scene.Opaque},
		"map_Kd colors.png;map_d mask.png":                {orange.WithAlpha(0), scene.Cutout},
		"map_Kd colors.png;map_d leaf.png":                {orange.WithAlpha(0), scene.Cutout},
		"map_Kd colors.png;map_d -imfchan b leaf.png":     {orange, scene.Cutout},
		"map_d smoke.png":                                 {scene.White.WithAlpha(0.502), scene.Blend},
		"map_Kd smoke.png;map_d -imfchan l smoke.png;d 1": {grey.WithAlpha(0.502), scene.Blend},
	} {
		got := material(f.painted(t, statements))
		if pixel(got.ColorMap, 1, 0) != want.right || got.Alpha != want.mode {
			t.Errorf("%s: got %v and mode %d, want %v", statements, pixel(got.ColorMap, 1, 0), got.Alpha, want)
		}
	}
}

func TestRoughnessAndMetallicMapsArePackedIntoOne(t *testing.T) {
	f := folder{"models/rough.png": pngOf(t, 1, grey), "models/metal.png": pngOf(t, 2, grey, scene.RGB(0x202020))}
	both := material(f.painted(t, "Pr 0.2;map_Pr rough.png;map_Pm metal.png"))
	if got := pixel(both.RoughnessMap, 1, 0); got != scene.RGB(0xff8020) || both.Roughness != 1 || both.Metallic != 1 {
		t.Errorf("both give %v in %+v", got, both)
	}
	one := material(f.painted(t, "Pr 0.2;map_Pm metal.png"))
	if got := pixel(one.RoughnessMap, 1, 0); got != scene.RGB(0xffff20) || one.Roughness != 0.2 || one.Metallic != 1 {
		t.Errorf("metal alone gives %v in %+v", got, one)
	}
}

func TestABumpMapIsANormalMapOrBecomesOne(t *testing.T) {
	tilted := scene.RGB(0xa080f0)
	o := scene.Black
	f := folder{"models/normals.png": pngOf(t, 1, tilted), "models/peak.png": pngOf(t, 3, o, o, o, o, grey, o, o, o, o)}
	for _, statement := range []string{"norm -bm 0.5 normals.png;bump peak.png", "map_Bump normals.png -bm 0.5"} {
		if got := material(f.painted(t, statement)).NormalMap; pixel(got, 0, 0) != tilted || got.Strength != 0.5 {
			t.Errorf("%s: got %v at %v", statement, pixel(got, 0, 0), got.Strength)
		}
	}

	peak := material(f.painted(t, "bump peak.png")).NormalMap
	right, above, top := pixel(peak, 2, 1), pixel(peak, 1, 0), pixel(peak, 1, 1)
	if right != scene.RGB(0xda80d9) || above != scene.RGB(0x80dad9) || top != scene.RGB(0x8080ff) {
		t.Errorf("to the right is %v, above is %v and on top is %v, want them to lean away at 45°", right, above, top)
	}
}

func TestATextureOf16BitsCountsForAllItsMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("it decodes large images")
	}
	deep := image.NewNRGBA64(image.Rect(0, 0, 4096, 4096)) // 8 of these fit with 8 bits, and 2 with 16
	deep.Pix[1] = 1
	var file strings.Builder
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&file, deep); err != nil {
		t.Fatal(err)
	}
	m := folder{
		"models/m.obj": "mtllib m.mtl\nusemtl a\n" + corners + "f 1 2 3",
		"models/m.mtl": "newmtl a\nmap_Kd a.png\nmap_Ke b.png\nnorm c.png",
		"models/a.png": file.String(),
		"models/b.png": file.String(),
		"models/c.png": file.String(),
	}.load(t)
	got := material(m)
	if got.EmissiveMap.Image == nil || got.NormalMap.Image != nil || len(m.Warnings) != 1 {
		t.Errorf("%+v, with %q", got, m.Warnings)
	}
}
