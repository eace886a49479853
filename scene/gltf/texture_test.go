package gltf_test

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
)

const textured = `"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}`

func TestWebPComesBeforeItsFallback(t *testing.T) {
	webp, err := os.ReadFile("../testdata/webp/lossless.webp")
	if err != nil {
		t.Fatal(err)
	}
	want, err := scene.LoadImage(os.DirFS("../testdata/webp"), "lossless.png")
	if err != nil {
		t.Fatal(err)
	}
	b := newBuilder(triangle)
	b.images = []string{fmt.Sprintf(`{"mimeType":"image/webp","bufferView":%d}`, addView(b, webp))}
	b.image(dataURI("image/webp", webp))
	b.image(pngURI(image.NewGray(image.Rect(0, 0, 1, 1))))
	b.image("gone.webp")
	with := func(texture string) string {
		b.textures = []string{"{" + texture + "}"}
		return strings.Replace(b.withMaterials(textured), `"asset"`,
			`"extensionsUsed":["EXT_texture_webp"],"extensionsRequired":["EXT_texture_webp"],"asset"`, 1)
	}
	source := func(index int) string { return extended("EXT_texture_webp", `"source":%d`, index) }

	for _, texture := range []string{source(0), source(1), `"source":2,` + source(0), `"source":1`} {
		got := materialOf(loadWhole(t, with(texture))).ColorMap.Image
		if !reflect.DeepEqual(got.Pixels(), want.Pixels()) {
			t.Errorf("%s gives another picture, of %v", texture, got.Size())
		}
	}
	m := loadWarning(t, with(`"source":2,`+source(3)), "fallback: image 3: cannot read models/gone.webp")
	if size := materialOf(m).ColorMap.Image.Size(); size.X() != 1 {
		t.Errorf("the fallback has the size %v", size)
	}
	checkRefused(t, with(source(3)), "cannot read models/gone.webp")
}

func TestAnImageOfNoPixelsIsRefused(t *testing.T) {
	var empty bytes.Buffer
	if err := jpeg.Encode(&empty, image.NewGray(image.Rect(0, 0, 8, 0)), nil); err != nil {
		t.Fatal(err)
	}
	b := newBuilder(triangle)
	b.textures = []string{fmt.Sprintf(`{"source":%d}`, b.image(dataURI("image/jpeg", empty.Bytes())))}
	checkRefused(t, b.withMaterials(extended(specular, `"diffuseTexture":{"index":0}`)), "image 0: ")
}

func TestAURIMayLeadAnywhereWithinTheFileSystem(t *testing.T) {
	for uri, refusal := range map[string]string{
		"../tex/a b.png":            "",
		"..%2Ftex/a%20b.png":        "",
		`..\tex\a b.png`:            "",
		"./../../art/./tex/a b.png": "",
		"../../../tex/a b.png":      "cannot read ../tex/a b.png: it lies outside the file system",
		"/art/tex/a b.png":          `"/art/tex/a b.png" is not a relative path`,
		`C:\art\tex\a b.png`:        `"C:/art/tex/a b.png" is not a relative path`,
	} {
		b := newBuilder(triangle)
		b.textures = []string{fmt.Sprintf(`{"source":%d}`, b.image(uri))}
		files := fstest.MapFS{
			"art/models/m.gltf": {Data: []byte(b.withMaterials(textured))},
			"art/tex/a b.png":   folder["models/a b.png"],
		}
		m, err := gltf.Load(files, "art/models/m.gltf")
		switch {
		case refusal == "" && (err != nil || materialOf(m).ColorMap.Image.Size().X() != 3):
			t.Errorf("%s does not give the picture: %v", uri, err)
		case refusal != "" && (err == nil || !strings.Contains(err.Error(), refusal)):
			t.Errorf("%s: got %v, want %q", uri, err, refusal)
		}
	}
}
