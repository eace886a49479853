package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

func quick(frames int) engine.Config {
	return engine.Config{
		Frames: frames,
		Window: window.Config{Width: 64, Height: 64, NoVSync: true},
		Loop:   loop.Config{Style: loop.Simple},
	}
}

func run(t *testing.T, game engine.Game) (report *timing.Report, err error) {
	t.Helper()
	enginetest.OnMain(t, func() error {
		report, err = engine.Run(t.Context(), game)
		return nil
	})
	return report, err
}

func mustRun(t *testing.T, game engine.Game) *timing.Report {
	t.Helper()
	report, err := run(t, game)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// errorSays reports whether there is an error, with that text in it.
func errorSays(err error, text string) bool { return err != nil && strings.Contains(err.Error(), text) }

// write replaces a file in one step.
func write(t *testing.T, path, text string) {
	t.Helper()
	writeErr := os.WriteFile(path+".new", []byte(text), 0o666)
	renameErr := os.Rename(path+".new", path)
	if err := errors.Join(writeErr, renameErr); err != nil {
		t.Error(err)
	}
}

// busy uses a little of everything, and keeps it all moving.
func busy(config engine.Config) engine.Game {
	s := scene.New()
	s.Sun.ShadowSize = 64
	frames := scene.NewImage(image.NewGray(image.Rect(0, 0, 64, 8))).Sheet(8, 8)
	sprite := s.World.Add(frames[0]).Play(&scene.Animation{Frames: frames})
	hub := s.Add(scene.Cube())
	hub.Add(scene.Sphere()).SetColor(scene.White.WithAlpha(0.5)).SetPosition(mgl32.Vec3{3, 0, 0})
	s.AddLight(&scene.Light{Intensity: 1}).SetParent(hub)
	s.Screen.AddText("Unchanged", scene.TextStyle{}).Follow(hub, mgl32.Vec3{})
	s.World.SortByY = true
	face := addFinery(s, hub)
	return engine.Game{Scene: s, Config: config, Frame: engine.Orbit, Update: func(t *engine.Tick) error {
		defer t.Loop.Span("work").End()
		face.SetMorph(0, float32(t.Count%2))
		if hit, ok := s.Pick(t.View.Mul(0.5)); ok {
			s.DrawLine(hit.Point, hit.Point.Add(hit.Normal), scene.White)
		}
		sprite.Move(mgl32.Vec2{0.1, 0}).SetRotation(float32(t.Time))
		hub.Rotate(mgl32.Vec3{0, 1, 0}, 3*t.Dt)
		return nil
	}}
}

// addFinery adds what a richer 3D scene has, and returns a node with a morph.
func addFinery(s *scene.Scene, hub scene.Node) scene.Node {
	s.Environment, _ = scene.NewEnvironment(dusk)
	s.Backdrop.Environment = true
	s.Fog.Density = 0.01
	s.Bloom = 0.2
	s.AddLight(&scene.Light{Kind: scene.Spot, Intensity: 1, Shadows: true}).SetParent(hub)
	hub.Add(scene.Torus()).SetMaterial(&scene.Material{Transmission: 1, DoubleSided: true})
	hub.Add(scene.Quad()).SetMaterial(&scene.Material{Alpha: scene.Blend, Billboard: scene.Upright})

	geometry := *scene.Cube().Geometry()
	geometry.Morphs = []scene.Morph{{Positions: geometry.Normals}}
	mesh, _ := scene.NewMesh(geometry)
	return hub.Add(mesh)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	const warmUp, stretch, stretches = 400, 300, 3
	config := quick(warmUp + stretches*stretch)
	config.Loop = loop.Config{FrameCap: 50, Clock: &simulate.Clock{}}
	config.Window.NoVSync = false
	config.Timing = filepath.Join(t.TempDir(), "run.json")
	recorded, replayed := config, config
	recorded.Record = filepath.Join(t.TempDir(), "run.rec")
	replayed.Replay = recorded.Record
	mustRun(t, busy(recorded))

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // or the runtime's own threads allocate often
	for _, config := range []engine.Config{config, replayed} {
		game := busy(config)
		frame := 0
		counts := make([]uint64, 0, stretches+1)
		var stats runtime.MemStats
		game.Frame = func(*engine.Tick) error {
			frame++
			if frame >= warmUp && (frame-warmUp)%stretch == 0 {
				before := stats.Mallocs
				runtime.ReadMemStats(&stats)
				counts = append(counts, stats.Mallocs-before)
			}
			return nil
		}
		mustRun(t, game)
		// They still do now and then, but the engine would in each stretch.
		if len(counts) < stretches || !slices.Contains(counts[1:], 0) {
			t.Errorf("replaying %q: %v allocations in stretches of %d frames", config.Replay, counts[1:], stretch)
		}
	}
}

func TestLikeThingsAreOneDrawCallAndUnseenOnesNone(t *testing.T) {
	s := scene.New()
	s.Sun.Shadows = false
	for i := range 500 {
		s.Add(scene.Cube()).SetColor(scene.RGB(uint32(i)))
		s.World.Add(scene.NewImage(image.NewGray(image.Rect(0, 0, 1+i%70, 30))))
	}
	s.Add(scene.Sphere()).SetPosition(mgl32.Vec3{0, 99, 0})

	report := mustRun(t, engine.Game{Scene: s, Config: quick(3)})
	if draws := report.Summary.DrawCalls; draws != 2 {
		t.Errorf("%v draw calls", draws)
	}
}

func TestRunningAHundredTimesLeaksNothing(t *testing.T) {
	type usage struct{ objects, goroutines, files int }
	measure := func() (u usage, heap uint64) {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		open, _ := os.ReadDir("/proc/self/fd")
		u.files = len(open)
		enginetest.OnMain(t, func() error {
			u.objects = gl.Live()
			u.goroutines = runtime.NumGoroutine()
			return nil
		})
		return u, stats.HeapAlloc
	}

	config := quick(2)
	config.Dev = true
	config.Overlay = true
	runs := 100
	if testing.Short() {
		runs = 10
	}

	mustRun(t, busy(config))
	before, heapBefore := measure()
	for range runs {
		mustRun(t, busy(config))
	}
	after, heap := measure()

	if after.objects != 0 || after.goroutines > before.goroutines || after.files > before.files {
		t.Errorf("%+v, after %+v", after, before)
	}
	const heapSlack = 256 << 10
	if heap > heapBefore+heapSlack {
		t.Errorf("the heap grew from %d to %d", heapBefore, heap)
	}
}

func TestGPUMemoryGoesWithItsAssetOrOnRelease(t *testing.T) {
	// What happens in which tick.
	const made, preloaded, released, dropped, givenUp = 0, 1, 20, 21, 3000

	var counts []int // of GL objects, as each tick begins
	var kept *scene.Mesh
	mustRun(t, engine.Game{Config: quick(100_000), Update: func(t *engine.Tick) (err error) {
		counts = append(counts, gl.Live())
		switch t.Count {
		case made:
			kept, err = scene.NewMesh(*scene.Cube().Geometry())
		case preloaded:
			t.Scene.Preload(kept)
		case released:
			t.Scene.Release(kept)
		case dropped:
			mesh, _ := scene.NewMesh(*scene.Cube().Geometry())
			t.Scene.Preload(mesh, scene.NewImage(image.NewGray(image.Rect(0, 0, 2000, 600))))
		}
		if t.Count > dropped+1 {
			runtime.GC()
			if gl.Live() == counts[preloaded] || t.Count > givenUp {
				return engine.Quit
			}
		}
		return err
	}})
	runtime.KeepAlive(kept)

	idle := counts[preloaded]
	if counts[released] <= idle || counts[released+1] != idle {
		t.Errorf("a release took the objects from %d to %d, want %d", counts[released], counts[released+1], idle)
	}
	last := counts[len(counts)-1]
	if counts[dropped+1] <= idle || last != idle {
		t.Errorf("dropping assets took the objects from %d to %d, want %d", counts[dropped+1], last, idle)
	}
}

func TestFilesAreCompletedAfterAnErrorOrAPanic(t *testing.T) {
	failure := errors.New("the game failed")
	for name, fail := range map[string]func() error{
		"error": func() error { return failure },
		"panic": func() error { panic(failure) },
	} {
		config := quick(0)
		config.Timing = filepath.Join(t.TempDir(), "run.json")
		config.Record = filepath.Join(t.TempDir(), "run.rec")
		func() {
			var err error
			defer func() {
				if cause, _ := recover().(error); !errors.Is(errors.Join(err, cause), failure) {
					t.Errorf("%s: got %v", name, err)
				}
			}()
			_, err = run(t, engine.Game{Config: config, Update: func(t *engine.Tick) error {
				if t.Count == 5 {
					return fail()
				}
				return nil
			}})
		}()

		report, timingErr := timing.Load(config.Timing)
		tape, tapeErr := recording.Open(config.Record)
		if timingErr != nil || tapeErr != nil || report.Summary.Frames != 5 || tape.Ticks != 6 || tape.CutOff {
			t.Errorf("%s: %v, %v, or they are not whole", name, timingErr, tapeErr)
		}
	}
}

func TestMistakesInAShaderEndTheRunByName(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.frag")
	const (
		broken   = "out vec4 c;\nvoid main() { c = oops; }"
		misnamed = "uniform float uGlowing; out vec4 c; void main() { c = vec4(uGlowing); }"
		mistyped = "uniform vec4 uGlow; out vec4 c; void main() { c = uGlow; }"
	)
	for want, text := range map[string]string{
		"a.frag:2:":                                   broken,
		"a.frag: it has no uniform uGlow":             misnamed,
		"uGlow is set as float, but declared as vec4": mistyped,
	} {
		write(t, path, text)
		shader, err := scene.LoadShader(files.Split(path))
		if err != nil {
			t.Fatal(err)
		}
		shader.SetFloat("uGlow", 1)
		s := scene.New()
		s.Passes = append(s.Passes, shader)

		_, err = run(t, engine.Game{Scene: s, Config: quick(1)})
		if !errorSays(err, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGoldenImagesAreComparedAndTheDifferenceSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "golden.png")
	game := busy(quick(0))
	spy := &failures{TB: t}
	play := enginetest.Start(spy, game)
	play.Run(20)
	if err := files.WritePNG(path, play.Picture()); err != nil {
		t.Fatal(err)
	}
	play.Golden(path)

	game.Scene.Screen.AddRect(mgl32.Vec2{}, mgl32.Vec2{4, 4}, scene.White)
	play.Golden(path)
	diff, err := scene.LoadImage(os.DirFS(filepath.Dir(path)), "golden.diff.png")
	if err != nil {
		t.Fatal(err)
	}
	marked := desktop.Find(diff.Pixels(), 0xff00ff)
	if marked != image.Rect(0, 0, 4, 4) || !strings.HasPrefix(spy.String(), "16 pixels") {
		t.Errorf("%v is marked, after %q", marked, spy.String())
	}
}

type failures struct {
	testing.TB
	bytes.Buffer
}

func (f *failures) Errorf(format string, args ...any) { fmt.Fprintf(&f.Buffer, format, args...) }

func TestReleasingAnImageFreesItsPartsAtOnce(t *testing.T) {
	var counts []int
	large := scene.NewImage(image.NewGray(image.Rect(0, 0, 2100, 600)))
	s := scene.New()
	s.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.White)
	sprite := s.World.Add(large.Padded(1, 1, 1, 1))
	mustRun(t, engine.Game{Scene: s, Config: quick(3), Update: func(t *engine.Tick) error {
		counts = append(counts, gl.Live())
		if t.Count == 1 {
			sprite.Remove()
			s.Release(large)
		}
		return nil
	}})
	if counts[2] != counts[1]-1 {
		t.Error(counts)
	}
}
