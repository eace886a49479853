package gltf_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene"
)

type (
	vec3 = mgl32.Vec3
	vec4 = mgl32.Vec4
)

var triangle = []vec3{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}

// A builder writes a .gltf that holds all of its data. Its first accessor is the positions.
type builder struct {
	data                       []byte
	views, accessors           []string
	images, textures, samplers []string
}

func newBuilder(positions []vec3) *builder {
	b := &builder{}
	add(b, positions)
	return b
}

var componentTypes = map[reflect.Kind]int{
	reflect.Int8:    5120,
	reflect.Uint8:   5121,
	reflect.Int16:   5122,
	reflect.Uint16:  5123,
	reflect.Uint32:  5125,
	reflect.Float32: 5126,
}

// typeOf returns an accessor's properties for that many elements, each a number or an array of them.
func typeOf[T any](count int) string {
	element, name := reflect.TypeFor[T](), "SCALAR"
	if element.Kind() == reflect.Array {
		element, name = element.Elem(), fmt.Sprint("VEC", element.Len())
	}
	return fmt.Sprintf(`"componentType":%d,"type":%q,"count":%d`, componentTypes[element.Kind()], name, count)
}

func addView[T any](b *builder, values []T) int {
	start := len(b.data)
	b.data, _ = binary.Append(b.data, binary.LittleEndian, values)
	b.views = append(b.views, fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, start, len(b.data)-start))
	return len(b.views) - 1
}

func (b *builder) accessor(properties ...string) int {
	b.accessors = append(b.accessors, "{"+strings.Join(properties, ",")+"}")
	return len(b.accessors) - 1
}

const normalised = `"normalized":true`

// add returns the index of a new accessor.
func add[T any](b *builder, values []T, more ...string) int {
	return b.accessor(append(more, typeOf[T](len(values)), fmt.Sprint(`"bufferView":`, addView(b, values)))...)
}

// addSparse is add for count elements, which are zero but for those at the indices.
func addSparse[T any](b *builder, count int, indices []uint32, values []T, more ...string) int {
	const form = `"sparse":{"count":%d,"indices":{"bufferView":%d,"componentType":5125},"values":{"bufferView":%d}}`
	sparse := fmt.Sprintf(form, len(values), addView(b, indices), addView(b, values))
	return b.accessor(append(more, typeOf[T](count), sparse)...)
}

func dataURI(kind string, data []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
}

func (b *builder) image(uri string) int {
	b.images = append(b.images, fmt.Sprintf(`{"uri":%q}`, uri))
	return len(b.images) - 1
}

func pngURI(picture image.Image) string {
	var file bytes.Buffer
	_ = png.Encode(&file, picture)
	return dataURI("image/png", file.Bytes())
}

// texture returns the index of a new one, of one row of pixels.
func (b *builder) texture(row ...color.NRGBA) int {
	picture := image.NewNRGBA(image.Rect(0, 0, len(row), 1))
	for x, c := range row {
		picture.SetNRGBA(x, 0, c)
	}
	b.textures = append(b.textures, fmt.Sprintf(`{"source":%d}`, b.image(pngURI(picture))))
	return len(b.textures) - 1
}

// file returns the text, with those further members of the document.
func (b *builder) file(members string) string {
	return b.document(fmt.Sprintf(`"uri":%q,`, dataURI("application/octet-stream", b.data)), members)
}

func (b *builder) glb(members string) string { return glb(b.document("", members), b.data) }

func (b *builder) document(uri, members string) string {
	list := func(items []string) string { return strings.Join(items, ",") }
	return fmt.Sprintf(`{"asset":{"version":"2.0"},%s,"accessors":[%s],"bufferViews":[%s],
		"images":[%s],"textures":[%s],"samplers":[%s],"buffers":[{%s"byteLength":%d}]}`,
		members, list(b.accessors), list(b.views), list(b.images), list(b.textures), list(b.samplers), uri, len(b.data))
}

// withPrimitive returns a file of one node, whose mesh has one primitive with those members.
func (b *builder) withPrimitive(format string, args ...any) string {
	return b.file(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[{` + fmt.Sprintf(format, args...) + `}]}]`)
}

// withMaterials returns a file that has a primitive for each material, which is given by its members.
func (b *builder) withMaterials(materials ...string) string {
	var primitives []string
	for i := range materials {
		primitives = append(primitives, fmt.Sprintf(`{"attributes":{"POSITION":0},"material":%d}`, i))
	}
	return b.file(fmt.Sprintf(`"nodes":[{"mesh":0}],"meshes":[{"primitives":[%s]}],"materials":[{%s}]`,
		strings.Join(primitives, ","), strings.Join(materials, "},{")))
}

// extended returns the member of a material or a node that has one extension.
func extended(name, format string, args ...any) string {
	return fmt.Sprintf(`"extensions":{%q:{%s}}`, name, fmt.Sprintf(format, args...))
}

// loadWarning loads a file, and checks that it gives one warning for each of the phrases, and no other.
func loadWarning(t rapid.TB, text string, phrases ...string) *scene.Model {
	t.Helper()
	m, err := load(text)
	if err != nil {
		t.Fatal(err)
	}
	matches := len(m.Warnings) == len(phrases)
	for _, phrase := range phrases {
		has := func(warning string) bool { return strings.Contains(warning, phrase) }
		matches = matches && slices.ContainsFunc(m.Warnings, has)
	}
	if !matches {
		t.Errorf("the warnings are %q, want %q", m.Warnings, phrases)
	}
	return m
}

// loadWhole loads a file of which nothing may be left out.
func loadWhole(t rapid.TB, text string) *scene.Model {
	t.Helper()
	return loadWarning(t, text)
}

func checkRefused(t rapid.TB, text, want string) {
	t.Helper()
	if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func geometryOf(m *scene.Model) *scene.Geometry { return m.Nodes[0].Surfaces[0].Mesh.Geometry() }
func materialOf(m *scene.Model) *scene.Material { return m.Nodes[0].Surfaces[0].Material }

func near(a, b float32) bool { return mgl32.Abs(a-b) < 1e-4 }

func nearPoints(a, b []vec3) bool {
	return slices.EqualFunc(a, b, func(p, q vec3) bool { return p.Sub(q).Len() < 1e-4 })
}
