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
	if flag.Parse(); !*whole && flag.Lookup("test.bench").Value.String() != "" {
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
			if picture := play.PictureAt(0.5).Pix; bytes.Count(picture, picture[:4]) == len(picture)/4 {
				t.Error("the picture is plain")
			}
		})
	}
}

func run(b *testing.B, g engine.Game, frames int) {
	g.Config.Frames, g.Config.Window = frames, window.Config{Width: 1280, Height: 720, NoVSync: true}
	enginetest.OnMain(b, func() error { _, err := engine.Run(b.Context(), g); return err })
}

// timeFrames has one tick in each frame, and blends as the default loop does.
func timeFrames(b *testing.B, g engine.Game) {
	const warmUp = 20
	g.Config.Loop.Style = loop.Style{Blend: true, Step: func(b loop.Budget) loop.Plan { return loop.Plan{Ticks: 1, Length: b.Tick, Carry: b.Tick / 2} }}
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

func photo(width, height int) *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i/4%width/9+i/4/width/7*(i%4)+i*i%7) | uint8(i%4/3*255)
	}
	return picture
}

// It decodes the image and draws a first frame with it.
func BenchmarkLoadImage(b *testing.B) {
	for _, size := range []image.Point{{1214, 683}, {3840, 2160}} {
		var lossless, lossy bytes.Buffer
		must(0, png.Encode(&lossless, photo(size.X, size.Y)))
		must(0, jpeg.Encode(&lossy, photo(size.X, size.Y), nil))
		for i, data := range [][]byte{lossless.Bytes(), lossy.Bytes()} {
			b.Run(fmt.Sprint([]string{"png", "jpeg"}[i], "/", size.X), func(b *testing.B) {
				for b.Loop() {
					s := scene.New()
					s.World.Add(must(scene.DecodeImage(data)))
					run(b, engine.Game{Scene: s}, 1)
				}
			})
		}
	}
}

// terrain is a model of that many triangles, with a texture of 2048 by 2048.
func terrain(triangles int) fstest.MapFS {
	const columns = 1000
	vertices := (triangles/2/columns + 1) * (columns + 1)
	var floats []float32
	var indices []uint32
	for at := range uint32(vertices) {
		x, z := float32(at%(columns+1))/columns, float32(at/(columns+1))/columns
		if floats = append(floats, x, 0, z, 0, 1, 0, x, z); x < 1 && len(indices) < 3*triangles {
			indices = append(indices, at, at+columns+1, at+1, at+1, at+columns+1, at+columns+2)
		}
	}
	var picture bytes.Buffer
	must(0, jpeg.Encode(&picture, photo(2048, 2048), nil))
	text := fmt.Sprintf(`{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],"images":[{"uri":"a.jpg"}],"textures":[{"source":0}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],"buffers":[{"uri":"a.bin"}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"indices":3,"material":0}]}],
"bufferViews":[{"byteLength":%[1]d,"byteStride":32},{"byteOffset":%[1]d,"byteLength":%[2]d}],"accessors":[
{"bufferView":0,"componentType":5126,"count":%[3]d,"type":"VEC3"},{"bufferView":0,"byteOffset":12,"componentType":5126,"count":%[3]d,"type":"VEC3"},
{"bufferView":0,"byteOffset":24,"componentType":5126,"count":%[3]d,"type":"VEC2"},{"bufferView":1,"componentType":5125,"count":%[4]d,"type":"SCALAR"}]}`,
		4*len(floats), 4*len(indices), vertices, len(indices))
	data := must(binary.Append(must(binary.Append(nil, binary.LittleEndian, floats)), binary.LittleEndian, indices))
	return fstest.MapFS{"a.gltf": {Data: []byte(text)}, "a.bin": {Data: data}, "a.jpg": {Data: picture.Bytes()}}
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
	s, before := scene.New(), int32(0)
	s.Add(scene.Cube())
	return engine.Game{Scene: s, Config: engine.Config{Loop: loop.Config{FrameCap: 60}}, Frame: func(t *engine.Tick) error {
		l, recorder := t.Loop, t.Loop.Timing()
		switch last := recorder.Frame(recorder.Len() - 1); {
		case recorder.Len() == 10:
			before = last.DrawCalls
			go func() {
				model := must(gltf.Load(files, "a.gltf"))
				l.Post(func() { s.Place(model) })
			}()
		case recorder.Len() > 10:
			if each(last); last.DrawCalls > before {
				return engine.Quit
			}
		}
		return nil
	}}
}

func TestAModelLoadedDuringPlayComesToBeDrawn(t *testing.T) {
	var last timing.Frame
	g := stream(terrain(10_000), func(f *timing.Frame) { last = *f })
	g.Config.Frames, g.Config.Dev, g.Config.Window, g.Scene.Sun.ShadowSize = 6000, true, window.Config{Width: 64, Height: 64}, 64
	enginetest.OnMain(t, func() error { _, err := engine.Run(t.Context(), g); return err })
	if last.DrawCalls != 4 {
		t.Errorf("%d draw calls in frame %d, not two meshes and their shadows", last.DrawCalls, last.Index)
	}
}

func BenchmarkStreamModel(b *testing.B) {
	files, frames := terrain(1_000_000), 0
	var worst time.Duration
	for b.Loop() {
		run(b, stream(files, func(f *timing.Frame) {
			worst, frames = max(worst, f.Interval-f.Wait), frames+1
		}), 0)
	}
	b.ReportMetric(worst.Seconds()*1000, "worst-frame-ms")
	b.ReportMetric(float64(frames)/float64(b.N), "frames/op")
}
