package gltf_test

import (
	"bytes"
	"encoding/binary"
	"encoding/csv"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

// data is the buffer of every model here.
var data = func() (all []byte) {
	for _, values := range []any{
		[]float32{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},       // 0: four corners
		[]uint8{0, 1, 2, 0},                                 // 48
		[]uint16{0, 1, 2, 0},                                // 52
		[]uint32{0, 1, 2},                                   // 60
		[]int16{0, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0, 9}, // 72: three corners, with gaps
		[]uint8{0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0},         // 96: joints
		[]uint8{255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0}, // 108: weights
		[]float32{0, 2},                                     // 120: times
	} {
		all, _ = binary.Append(all, binary.LittleEndian, values)
	}
	return all
}()

const plain = `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":0,"byteOffset":48,"componentType":5121,"count":3,"type":"SCALAR"},
{"bufferView":0,"byteOffset":52,"componentType":5123,"count":3,"type":"SCALAR"},
{"bufferView":0,"byteOffset":60,"componentType":5125,"count":3,"type":"SCALAR"},
{"bufferView":1,"componentType":5122,"normalized":true,"count":3,"type":"VEC3"},
{"componentType":5126,"count":3,"type":"VEC3","sparse":{"count":2,
	"indices":{"bufferView":0,"byteOffset":49,"componentType":5121},"values":{"bufferView":0,"byteOffset":12}}},
{"bufferView":0,"byteOffset":96,"componentType":5121,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":108,"componentType":5121,"normalized":true,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":120,"componentType":5126,"count":2,"type":"SCALAR"},
{"bufferView":0,"componentType":5126,"count":2,"type":"VEC3"}],
"bufferViews":[{"buffer":0,"byteLength":128},{"buffer":0,"byteOffset":72,"byteLength":24,"byteStride":8}],
"buffers":[{"uri":"a%20b.bin","byteLength":128}]}`

// edit returns the plain model with the first of each pair replaced by the second.
func edit(pairs ...string) string {
	text := plain
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(text, pair[0]) {
			panic("no " + pair[0])
		}
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return text
}

// rich has a skin, a camera, a clip and a material.
var rich = edit(
	`"nodes":[{"mesh":0}]`, richParts,
	`{"POSITION":0}`, `{"POSITION":0,"JOINTS_0":6,"WEIGHTS_0":7,"COLOR_0":0},"material":0,"targets":[{}]`,
)

const richParts = `"nodes":[
	{"mesh":0,"skin":0,"translation":[9,9,9],"children":[3]},
	{"children":[2]},
	{"name":"tip","translation":[0,4,0]},
	{"camera":0}],
"skins":[{"joints":[1,2]}],
"cameras":[{"orthographic":{"ymag":2,"znear":1,"zfar":5}}],
"animations":[{"samplers":[{"input":8,"output":9},{"input":8,"output":8}],"channels":[
	{"sampler":0,"target":{"node":2,"path":"translation"}},
	{"sampler":1,"target":{"node":0,"path":"weights"}}]}],
"images":[{"uri":"a%20b.png"}],
"samplers":[{"magFilter":9728,"wrapS":33071}],
"textures":[{"source":0,"sampler":0}],
"materials":[{"alphaMode":"MASK","doubleSided":true,"extensions":{"KHR_materials_unlit":{}},
	"pbrMetallicRoughness":{"baseColorFactor":[0.216,0.216,0.216,1],
	"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"offset":[0.5,0],"texCoord":1}}}}}]`

var folder = func() fstest.MapFS {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3, 2)))
	return fstest.MapFS{"models/a b.bin": {Data: data}, "models/a b.png": {Data: picture.Bytes()}}
}()

func load(text string) (*scene.Model, error) {
	folder["models/m.gltf"] = &fstest.MapFile{Data: []byte(text)}
	return gltf.Load(folder, "models/m.gltf")
}

func glb(text string, buffer []byte) string {
	word := func(n int) string { return string(binary.LittleEndian.AppendUint32(nil, uint32(n))) }
	chunks := word(len(text)) + "JSON" + text + word(len(buffer)) + "BIN\x00" + string(buffer)
	const version, headerSize = 2, 12
	return "glTF" + word(version) + word(headerSize+len(chunks)) + chunks
}

func corners(m *scene.Model) (all []mgl32.Vec3) {
	g := m.Nodes[0].Surfaces[0].Mesh.Geometry()
	for _, index := range g.Indices {
		all = append(all, g.Positions[index])
	}
	if all == nil {
		return g.Positions
	}
	return all
}

func TestEveryFormGivesTheSameTriangle(t *testing.T) {
	const position = `{"POSITION":0}`
	forms := map[string]string{
		"plain":                      plain,
		"8 bits":                     edit(position, position+`,"indices":1`),
		"16 bits":                    edit(position, position+`,"indices":2.0`),
		"32 bits":                    edit(position, position+`,"indices":3`),
		"interleaved and normalised": edit(position, `{"POSITION":4}`),
		"sparse":                     edit(position, `{"POSITION":5}`),
		"data URI":                   edit("a%20b.bin", dataURI("application/octet-stream", data)),
		"binary":                     glb(edit(`"uri":"a%20b.bin",`, ""), data),
		"bare space":                 edit("a%20b.bin", "../models/a b.bin"),
		"BOM and CRLF":               "\uFEFF" + strings.ReplaceAll(plain, "\n", "\r\n"),
		"no scenes":                  edit(`"scenes":[{"nodes":[0]}],`, ""),
		"optional extension": edit(
			`{"mesh":0}`, `{"mesh":0,"extensions":{"X_y":{"z":[1]}}}`,
			`"asset"`, `"extensionsUsed":["X_y"],"asset"`,
		),
	}
	want := []mgl32.Vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}
	for name, text := range forms {
		t.Run(name, func(t *testing.T) {
			m := mustLoad(t, text)
			if m.Triangles() != 1 || !slices.Equal(corners(m), want) {
				t.Errorf("%d triangles, with the corners %v", m.Triangles(), corners(m))
			}
		})
	}
}

func mustLoad(t *testing.T, text string) *scene.Model {
	t.Helper()
	m, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestStripsLoopsAndFansBecomeLists(t *testing.T) {
	tests := []struct {
		name      string
		mode      int
		indices   []uint32
		triangles int
	}{
		{name: "line loop", mode: 2, indices: []uint32{0, 1, 1, 2, 2, 3, 3, 0}},
		{name: "line strip", mode: 3, indices: []uint32{0, 1, 1, 2, 2, 3}},
		{name: "triangle strip", mode: 5, indices: []uint32{0, 1, 2, 1, 3, 2}, triangles: 2},
		{name: "triangle fan", mode: 6, indices: []uint32{1, 2, 0, 2, 3, 0}, triangles: 2},
	}
	for _, test := range tests {
		m := mustLoad(t, edit(
			`"count":3`, `"count":4`,
			`{"POSITION":0}`, fmt.Sprintf(`{"POSITION":0},"mode":%d`, test.mode),
		))
		indices := m.Nodes[0].Surfaces[0].Mesh.Geometry().Indices
		if !slices.Equal(indices, test.indices) || m.Triangles() != test.triangles {
			t.Errorf("%s: %d triangles, with the indices %v", test.name, m.Triangles(), indices)
		}
	}
}

func TestAMirroringMatrixIsTakenApartRightly(t *testing.T) {
	m := mustLoad(t, edit(`{"mesh":0}`, `{"mesh":0,"matrix":[0,2,0,0, 3,0,0,0, 0,0,1,0, 5,6,7,1]}`))
	if low, high := m.Bounds(); low.Sub(mgl32.Vec3{5, 6, 7}).Len()+high.Sub(mgl32.Vec3{8, 8, 7}).Len() > 1e-5 {
		t.Error(low, high)
	}
}

func TestASkinMovesTheBounds(t *testing.T) {
	_, high := mustLoad(t, rich).Bounds()
	if high != (mgl32.Vec3{1, 3, 0}) {
		t.Errorf("the bounds reach to %v", high)
	}
}

func TestAMaterialKeepsItsSettings(t *testing.T) {
	got := *mustLoad(t, rich).Nodes[0].Surfaces[0].Material
	picture := got.ColorMap.Image
	want := scene.Material{
		Color:       scene.RGB(0x808080),
		Metallic:    1,
		Roughness:   1,
		Emissive:    scene.Black,
		Glow:        1,
		Alpha:       scene.Cutout,
		Cutoff:      0.5,
		Unlit:       true,
		DoubleSided: true,
		ColorMap: scene.Map{
			Image:     picture,
			WrapU:     scene.Clamp,
			SecondUVs: true,
			Strength:  1,
			Scale:     mgl32.Vec2{1, 1},
			Offset:    mgl32.Vec2{0.5, 0},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if picture.Size() != (mgl32.Vec2{3, 2}) || picture.Filter() != scene.Nearest {
		t.Errorf("its image has the size %v and the filter %v", picture.Size(), picture.Filter())
	}
}

func TestAPlacedModelHasItsClipAndItsCamera(t *testing.T) {
	s := scene.New()
	figure := s.Place(mustLoad(t, rich))
	tip, _ := figure.Find("tip")

	s.BeginTick()
	if err := figure.Play("clip 0"); err != nil {
		t.Fatal(err)
	}
	s.EndTick(0.5)

	if tip.Position() != (mgl32.Vec3{0.25, 0, 0}) {
		t.Errorf("the tip is at %v", tip.Position())
	}
	camera := figure.Cameras()[0]
	if camera.Height != 4 || camera.Parent.WorldPosition() != (mgl32.Vec3{9, 9, 9}) {
		t.Errorf("%+v", camera)
	}
}

func TestABrokenFileNamesThePart(t *testing.T) {
	const node, position = `{"mesh":0}`, `{"POSITION":0}`
	const draco = `"extensionsRequired":["KHR_draco_mesh_compression"],`
	hugeWithoutData := edit(`"bufferView":0,"componentType":5126,"count":3`, `"componentType":5126,"count":2e9`)
	for want, text := range map[string]string{
		"buffer 0: it is short":                   edit(`"byteLength":128}]}`, `"byteLength":129}]}`),
		"bufferView 0: it ends at byte 500":       edit(`"byteLength":128},`, `"byteLength":500},`),
		"accessor 0: its 2000000000 element":      edit(`"count":3`, `"count":2e9`),
		"accessor 0: it needs far more":           hugeWithoutData,
		"primitive 0: index 2 is 2":               edit(`"count":3`, `"count":2`, position, position+`,"indices":1`),
		"POSITION: accessor 99 is out":            edit(position, `{"POSITION":99}`),
		"NORMAL has 2 elements":                   edit(position, `{"POSITION":0,"NORMAL":9}`),
		"node 0: mesh 1 is out of range":          edit(node, `{"mesh":1}`),
		"Nodes.Mesh cannot be a JSON value of -1": edit(node, `{"mesh":-1}`),
		`Scene cannot be a JSON value of "0"`:     `{"scene":"0","asset":{"version":"2.0"}}`,
		`asset.version is "1.0"`:                  `{"scene":"main","asset":{"version":"1.0"}}`,
		"cycle":                                   edit(node, node+`,{"children":[2]},{"children":[1]}`),
		"its own ancestor":                        edit(node, `{"children":[0]}`),
		"cannot read models/gone.bin":             edit("a%20b.bin", "gone.bin"),
		"outside the file system":                 edit("a%20b.bin", "..%2F../x.bin"),
		"not a relative path":                     edit("a%20b.bin", "file:///x.bin"),
		"KHR_draco_mesh_compression":              edit(`"asset"`, draco+`"asset"`),
		"only glTF 2.0":                           edit(`"2.0"`, `"1.0"`),
		"cut off or damaged on line 3":            plain[:200],
		"shorter than its GLB header":             glb(plain, data)[:300],
		`limit of 500000 "nodes"`:                 edit(node, strings.Repeat("null,", 500_000)+node),
		"not a glTF model":                        "solid cube",
		"joint 1, out of range":                   strings.Replace(rich, `"joints":[1,2]`, `"joints":[1]`, 1),
		"image 0: models/a b.bin: not a PNG":      strings.Replace(rich, "a%20b.png", "a%20b.bin", 1),
		"sampler 0: it has 3 values for 2":        strings.Replace(rich, `"output":9`, `"output":0`, 1),
	} {
		_, err := load(text)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "models/m.gltf: ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSampleModels(t *testing.T) {
	if os.Getenv("TAKT_SAMPLES") == "" {
		t.Skip("TAKT_SAMPLES is not set")
	}
	root := filepath.Join(os.Getenv("TAKT_SAMPLES"), "gltf")
	text, _ := os.ReadFile(filepath.Join(root, "expected.tsv"))
	table := csv.NewReader(bytes.NewReader(text))
	table.Comma = '\t'
	rows, err := table.ReadAll()
	if err != nil || len(rows) < 2 {
		t.Fatal("no rows: ", err)
	}
	for _, row := range rows[1:] {
		name := row[0]
		m, err := gltf.Load(files.Split(filepath.Join(root, name)))
		if err != nil {
			t.Fatal(err)
		}

		wantTriangles, wantClips := row[1], row[4]
		if strconv.Itoa(m.Triangles()) != wantTriangles || strconv.Itoa(len(m.Clips)) != wantClips {
			t.Errorf("%d triangles and %d clips, want %q", m.Triangles(), len(m.Clips), row)
		}
		wantLow, wantHigh := parsePoint(t, row[2]), parsePoint(t, row[3])
		low, high := m.Bounds()
		if low.Sub(wantLow).Len()+high.Sub(wantHigh).Len() > 1e-3 {
			t.Errorf("%s: from %v to %v, want %v to %v", name, low, high, wantLow, wantHigh)
		}
	}
}

func parsePoint(t *testing.T, text string) (point mgl32.Vec3) {
	t.Helper()
	if _, err := fmt.Sscan(strings.ReplaceAll(text, ",", " "), &point[0], &point[1], &point[2]); err != nil {
		t.Fatal(err)
	}
	return point
}
