package main

import (
	"bytes"
	"fmt"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/aseprite"
	"github.com/takt-engine/takt/scene/obj"
	"github.com/takt-engine/takt/scene/sky"
	"github.com/takt-engine/takt/scene/tiled"
)

// joined returns the texts of so many things, with a separator between them.
func joined(count int, separator string, text func(i int) string) string {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = text(i)
	}
	return strings.Join(texts, separator)
}

// tiledXML is a map of so many cells in rows of 100, with an object for each hundred.
func tiledXML(cells int) string {
	const layout = `<map orientation="orthogonal" width="100" height="%[1]d" tilewidth="16" tileheight="16">
		<tileset firstgid="1" tilewidth="16" tileheight="16" tilecount="256" columns="16">
			<image source="a.png"/></tileset>
		<layer name="Ground" width="100" height="%[1]d"><data encoding="csv">%[2]s</data></layer>
		<objectgroup name="Things">%[3]s</objectgroup></map>`
	const object = `<object id="%d" gid="7" x="%d" y="%d" width="16" height="16"/>`
	return fmt.Sprintf(layout, cells/100, randomTiles(cells), joined(cells/100, "\n", func(i int) string {
		return fmt.Sprintf(object, i+1, rand.IntN(1600), 16*i)
	}))
}

func tiledJSON(cells int) string {
	const layout = `{"type": "map", "orientation": "orthogonal", "width": 100, "height": %[1]d,
		"tilewidth": 16, "tileheight": 16,
		"tilesets": [{"firstgid": 1, "tilewidth": 16, "tileheight": 16,
			"tilecount": 256, "columns": 16, "image": "a.png"}],
		"layers": [{"type": "tilelayer", "name": "Ground", "width": 100, "height": %[1]d, "data": [%[2]s]}]}`
	return fmt.Sprintf(layout, cells/100, randomTiles(cells))
}

func randomTiles(cells int) string {
	return joined(cells, ",", func(int) string { return fmt.Sprint(rand.IntN(257)) })
}

func asepriteJSON(frames int) string {
	const frame = `{"frame": {"x": %d, "y": %d, "w": 4, "h": 4}, "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4},
		"sourceSize": {"w": 4, "h": 4}, "duration": 100}`
	list := joined(frames, ",", func(i int) string { return fmt.Sprintf(frame, i%64*4, i/64*4) })
	return `{"frames": [` + list + `], "meta": {"image": "a.png"}}`
}

// objText is a strip of so many triangles, with normals and texture coordinates.
func objText(triangles int) string {
	vertices := joined(triangles+2, "\n", func(i int) string {
		return fmt.Sprintf("v %f %f %d\nvt %f 0.5\nvn 0 1 0", float32(i)/100, rand.Float32(), i%2, rand.Float32())
	})
	return vertices + joined(triangles, "", func(i int) string {
		return fmt.Sprintf("\nf %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d", i+1, i+2, i+3)
	})
}

// radiance is a panorama of that width, with no compression.
func radiance(width int) string {
	pixels := strings.Repeat("\x80\x90\xa0\x80\x90\xa0\xb0\x81", width*width/4)
	return fmt.Sprintf("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n%s", width/2, width, pixels)
}

func glsl(functions int) string {
	const function = "// A comment.\nfloat wave%[1]d(float x) {\n    return sin(x * %[1]d.0);\n}\n"
	return joined(functions, "", func(i int) string { return fmt.Sprintf(function, i) }) + "void main() {}"
}

func loadLevel(files fs.FS, name string) {
	must(must(tiled.Load(files, name)).AddTo(scene.New(), tiled.Options{}))
}

// BenchmarkLoadText loads a file of a usual size, and one with ten times as much in it.
func BenchmarkLoadText(b *testing.B) {
	var picture bytes.Buffer
	must(0, png.Encode(&picture, photo(256, 256)))
	for _, format := range []struct {
		name  string
		sizes [2]int
		text  func(size int) string
		load  func(files fs.FS, name string)
	}{
		{name: "a.tmx", sizes: [2]int{100_000, 1_000_000}, text: tiledXML, load: loadLevel},
		{name: "a.tmj", sizes: [2]int{100_000, 1_000_000}, text: tiledJSON, load: loadLevel},
		{name: "a.json", sizes: [2]int{400, 4000}, text: asepriteJSON, load: loading(aseprite.Load)},
		{name: "a.obj", sizes: [2]int{50_000, 500_000}, text: objText, load: loading(obj.Load)},
		{name: "a.hdr", sizes: [2]int{1280, 4048}, text: radiance, load: loadingOne(sky.Load)},
		{name: "a.frag", sizes: [2]int{100, 1000}, text: glsl, load: loadingOne(scene.LoadShader)},
	} {
		for _, size := range format.sizes {
			b.Run(fmt.Sprint(format.name, "/", size), func(b *testing.B) {
				text := []byte(format.text(size))
				files := fstest.MapFS{format.name: {Data: text}, "a.png": {Data: picture.Bytes()}}
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					format.load(files, format.name)
				}
			})
		}
	}
}

func loading[Asset any](load func(fs.FS, string) (Asset, error)) func(fs.FS, string) {
	return func(files fs.FS, name string) { must(load(files, name)) }
}

func loadingOne[Asset any](load func(fs.FS, ...string) (Asset, error)) func(fs.FS, string) {
	return func(files fs.FS, name string) { must(load(files, name)) }
}

// BenchmarkSetText shapes and wraps so many words that it has not seen.
func BenchmarkSetText(b *testing.B) {
	for _, words := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(words), func(b *testing.B) {
			s := scene.New()
			for b.Loop() {
				text := joined(words, " ", func(int) string { return fmt.Sprintf("%x", rand.Uint32()>>8) })
				label := s.Screen.AddText(text, scene.TextStyle{Width: 600})
				label.Size() // which it is laid out for
				label.Remove()
			}
		})
	}
}
