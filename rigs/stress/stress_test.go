package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/window"
)

var whole = flag.Bool("whole", false, "time whole frames, rather than the engine's cost under Mesa's no-op driver")

func TestMain(m *testing.M) {
	flag.Parse()
	benchmarking := flag.Lookup("test.bench").Value.String() != ""
	if benchmarking && !*whole {
		_ = os.Setenv("GALLIUM_NOOP", "1")
	}
	enginetest.Main(m)
}

func TestEveryLoadDrawsSomething(t *testing.T) {
	for _, l := range loads {
		t.Run(l.name, func(t *testing.T) {
			g := game(l.load, 100)
			g.Config.Window = window.Config{Width: 320, Height: 200}
			play := enginetest.Start(t, g)
			play.Run(3)
			pixels := play.PictureAt(0.5).Pix
			if bytes.Count(pixels, pixels[:4]) == len(pixels)/4 {
				t.Error("the picture is plain")
			}
		})
	}
}

func run(b *testing.B, g engine.Game, frames int) {
	g.Config.Frames = frames
	g.Config.Window = window.Config{Width: 1280, Height: 720, NoVSync: true}
	enginetest.OnMain(b, func() error {
		_, err := engine.Run(b.Context(), g)
		return err
	})
}

// timeFrames has one tick in each frame, and blends as the default loop does.
func timeFrames(b *testing.B, g engine.Game) {
	const warmUp = 20
	oneTick := func(budget loop.Budget) loop.Plan {
		return loop.Plan{Ticks: 1, Length: budget.Tick, Carry: budget.Tick / 2}
	}
	g.Config.Loop.Style = loop.Style{Blend: true, Step: oneTick}
	g.Frame = func(t *engine.Tick) error {
		switch t.Count {
		case warmUp:
			b.ResetTimer()
		case warmUp + b.N:
			b.StopTimer()
		}
		return nil
	}
	b.ReportAllocs()
	run(b, g, warmUp+b.N+1)
}

func BenchmarkFrame(b *testing.B) {
	b.Run("empty", func(b *testing.B) { timeFrames(b, engine.Game{}) })
	b.Run("overlay", func(b *testing.B) { timeFrames(b, engine.Game{Config: engine.Config{Overlay: true}}) })
	for _, l := range loads {
		for _, count := range []int{l.usual, 10 * l.usual} {
			b.Run(fmt.Sprint(l.name, "/", count), func(b *testing.B) { timeFrames(b, game(l.load, count)) })
		}
	}
}

// Every view sees all of 20,000 cubes, from a side of its own.
func BenchmarkViews(b *testing.B) {
	const cubes = 20_000
	swarms := []struct {
		name string
		swarm
	}{
		{name: "spinning"},
		{name: "drifting", swarm: swarm{drifting: true}},
		{name: "orbited", swarm: swarm{orbited: true}},
		{name: "shadows", swarm: swarm{orbited: true, shadows: true}},
	}
	for _, s := range swarms {
		for _, views := range []int{1, 2, 4, 8, 16} {
			b.Run(fmt.Sprint(s.name, "/", views), func(b *testing.B) {
				timeFrames(b, game(inViews(views, s.load), cubes))
			})
		}
	}
}

// It opens the window, builds the scene, draws once and closes.
func BenchmarkStart(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				run(b, game(swarm{shadows: true}.load, count), 1)
			}
		})
	}
}

// photo is gradients with some grain, which compress about as a photograph does.
func photo(width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		pixel, channel := i/4, i%4
		x, y := pixel%width, pixel/width
		grain := i * i % 7
		picture.Pix[i] = uint8(x/9 + y/7*channel + grain)
		if channel == 3 {
			picture.Pix[i] = 255 // opaque
		}
	}
	return picture
}

// It decodes the image and draws a first frame with it.
func BenchmarkLoadImage(b *testing.B) {
	for _, size := range []image.Point{image.Pt(1214, 683), image.Pt(3840, 2160)} {
		var lossless, lossy bytes.Buffer
		must(0, png.Encode(&lossless, photo(size.X, size.Y)))
		must(0, jpeg.Encode(&lossy, photo(size.X, size.Y), nil))
		for _, file := range []struct {
			format string
			data   []byte
		}{
			{format: "png", data: lossless.Bytes()},
			{format: "jpeg", data: lossy.Bytes()},
		} {
			b.Run(fmt.Sprint(file.format, "/", size.X), func(b *testing.B) {
				for b.Loop() {
					s := scene.New()
					s.World.Add(must(scene.DecodeImage(file.data)))
					run(b, engine.Game{Scene: s}, 1)
				}
			})
		}
	}
}

// terrainJSON takes the bytes of the vertices and of the indices, and then the count of each.
const terrainJSON = `{
	"asset": {"version": "2.0"},
	"nodes": [{"mesh": 0}],
	"images": [{"uri": "a.jpg"}],
	"textures": [{"source": 0}],
	"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
	"buffers": [{"uri": "a.bin"}],
	"meshes": [{"primitives": [
		{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3, "material": 0}
	]}],
	"bufferViews": [
		{"byteLength": %[1]d, "byteStride": 32},
		{"byteOffset": %[1]d, "byteLength": %[2]d}
	],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "count": %[3]d, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": %[3]d, "type": "VEC3"},
		{"bufferView": 0, "byteOffset": 24, "componentType": 5126, "count": %[3]d, "type": "VEC2"},
		{"bufferView": 1, "componentType": 5125, "count": %[4]d, "type": "SCALAR"}
	]
}`

// terrain is a model of that many triangles, with a texture of 2048 by 2048.
func terrain(triangles int) fstest.MapFS {
	const columns = 1000
	vertices := (triangles/2/columns + 1) * (columns + 1)
	var floats []float32
	var indices []uint32
	for at := range uint32(vertices) {
		x := float32(at%(columns+1)) / columns
		z := float32(at/(columns+1)) / columns
		floats = append(floats, x, 0, z) // position
		floats = append(floats, 0, 1, 0) // normal
		floats = append(floats, x, z)    // texture coordinates
		if x < 1 && len(indices) < 3*triangles {
			below := at + columns + 1
			indices = append(indices, at, below, at+1, at+1, below, below+1)
		}
	}
	data := must(binary.Append(nil, binary.LittleEndian, floats))
	data = must(binary.Append(data, binary.LittleEndian, indices))

	var picture bytes.Buffer
	must(0, jpeg.Encode(&picture, photo(2048, 2048), nil))
	return fstest.MapFS{
		"a.gltf": {Data: fmt.Appendf(nil, terrainJSON, 4*len(floats), 4*len(indices), vertices, len(indices))},
		"a.bin":  {Data: data},
		"a.jpg":  {Data: picture.Bytes()},
	}
}

func BenchmarkLoadModel(b *testing.B) {
	for _, triangles := range []int{100_000, 1_000_000} {
		files := terrain(triangles)
		b.Run(fmt.Sprint(triangles), func(b *testing.B) {
			for b.Loop() {
				must(gltf.Load(files, "a.gltf"))
			}
		})
	}
}

// stream plays at 60 frames a second while another goroutine loads a model. It calls each for the
// frames from the start of that until the model is drawn.
func stream(files fstest.MapFS, each func(*timing.Frame)) engine.Game {
	const loadAtFrame = 10
	s := scene.New()
	s.Add(scene.Cube())

	var drawCallsBefore int32
	frame := func(t *engine.Tick) error {
		l := t.Loop
		frames := l.Timing().Len()
		last := l.Timing().Frame(frames - 1)
		switch {
		case frames == loadAtFrame:
			drawCallsBefore = last.DrawCalls
			go func() {
				model := must(gltf.Load(files, "a.gltf"))
				l.Post(func() { s.Place(model) })
			}()
		case frames > loadAtFrame:
			each(last)
			if last.DrawCalls > drawCallsBefore {
				return engine.Quit
			}
		}
		return nil
	}
	return engine.Game{Scene: s, Frame: frame, Config: engine.Config{Loop: loop.Config{FrameCap: 60}}}
}

func TestAModelLoadedDuringPlayComesToBeDrawn(t *testing.T) {
	var last timing.Frame
	g := stream(terrain(10_000), func(f *timing.Frame) { last = *f })
	g.Config.Frames = 6000
	g.Config.Dev = true
	g.Config.Window = window.Config{Width: 64, Height: 64}
	g.Scene.Sun.ShadowSize = 64
	enginetest.OnMain(t, func() error {
		_, err := engine.Run(t.Context(), g)
		return err
	})
	if last.DrawCalls != 4 {
		t.Errorf("%d draw calls in frame %d, not two meshes and their shadows", last.DrawCalls, last.Index)
	}
}

func BenchmarkStreamModel(b *testing.B) {
	files := terrain(1_000_000)
	frames := 0
	var worst time.Duration
	for b.Loop() {
		run(b, stream(files, func(f *timing.Frame) {
			worst = max(worst, f.Interval-f.Wait)
			frames++
		}), 0)
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-frame-ms")
	b.ReportMetric(float64(frames)/float64(b.N), "frames/op")
}

func panorama(width int) *scene.Environment {
	picture := scene.HDRImage{Width: width, Height: width / 2}
	for i := range width * width / 2 {
		picture.Pixels = append(picture.Pixels, mgl32.Vec3{float32(i % 7), float32(i % width), 1}.Mul(0.001))
	}
	return must(scene.NewEnvironment(picture))
}

// BenchmarkStreamEnvironment gives a scene its first environment during play, and then another.
func BenchmarkStreamEnvironment(b *testing.B) {
	const firstAt, framesEach = 10, 150
	for _, width := range []int{1024, 4096} {
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			environments := []*scene.Environment{panorama(width), panorama(width)}
			var worst time.Duration
			frame := func(t *engine.Tick) error {
				frames := t.Loop.Timing().Len()
				if frames >= firstAt {
					t.Scene.Environment = environments[(frames-firstAt)/framesEach]
					last := t.Loop.Timing().Frame(frames - 1)
					worst = max(worst, last.Interval-last.Wait)
				}
				return nil
			}
			for b.Loop() {
				s := scene.New()
				s.Add(scene.Sphere())
				s.Backdrop.Environment = true
				config := engine.Config{Loop: loop.Config{FrameCap: 60}}
				run(b, engine.Game{Scene: s, Frame: frame, Config: config}, firstAt+2*framesEach-1)
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-frame-ms")
		})
	}
}
