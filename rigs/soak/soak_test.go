package soak

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/examples/demo"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/window"
)

var length = flag.Duration("soak", 0, "go on for this long, rather than for a few rounds")

func TestMain(m *testing.M) { enginetest.Main(m) }

// workshop is a scene that loads and drops assets all the time.
func workshop(folder string, started chan<- *engine.Tick) engine.Game {
	start := func(t *engine.Tick) error {
		pass, err := scene.LoadShader(os.DirFS(folder), "pass.frag")
		t.Scene.Passes = []*scene.Shader{pass}
		t.Scene.Sun.ShadowSize = 256
		t.Scene.Backdrop.Environment = true
		t.Scene.Bloom = 0.2
		t.Scene.AddLight(&scene.Light{Kind: scene.Spot, Intensity: 5, Shadows: true}).SetPosition(mgl32.Vec3{0, 1, 3})
		select {
		case started <- &engine.Tick{Loop: t.Loop, Window: t.Window}:
		default:
		}
		return err
	}

	var figure *scene.Figure
	var sprite scene.Sprite
	var label scene.Text
	var inset inset
	update := func(t *engine.Tick) error {
		if t.Count%5 != 0 {
			return nil
		}
		model, modelErr := gltf.Load(os.DirFS("../../examples/tutorial/13-model"), "windmill.glb")
		picture, pictureErr := scene.LoadImage(os.DirFS(folder), "picture.png")
		if err := cmp.Or(modelErr, pictureErr); err != nil {
			return err
		}

		sprite.Remove()
		if figure != nil {
			figure.Remove()
			label.Remove()
		}

		figure = t.Scene.Place(model)
		figure.SetMaterial(&scene.Material{ColorMap: scene.Map{Image: picture}})
		sprite = t.Scene.World.Add(picture).SetScale(mgl32.Vec2{0.5, 0.5})
		ring := scene.NewRing(1+40*t.Rand.Float32(), 3)
		t.Scene.World.AddShape(ring, scene.White).SetParent(sprite).SetBlend(scene.BlendMode(t.Count % 4))
		t.Scene.World.Add(picture.NineSlice(0, 0, 0, 0)).SetParent(sprite)
		text := fmt.Sprint(t.Rand.Int())
		label = t.Scene.Screen.AddText(text, scene.TextStyle{Size: float32(8 + t.Rand.IntN(40))})
		label.At(mgl32.Vec2{9, 9})
		inset.replace(t, model)
		if err := replaceEnvironment(t); err != nil {
			return err
		}
		return figure.Play("Turn")
	}
	return engine.Game{Start: start, Update: update, Frame: engine.Orbit}
}

func replaceEnvironment(t *engine.Tick) (err error) {
	const ticksApart = 20
	if t.Count%ticksApart == 0 {
		light := mgl32.Vec3{t.Rand.Float32(), 0.5, 0.5}
		even := scene.HDRImage{Width: 1, Height: 1, Pixels: []mgl32.Vec3{light}}
		t.Scene.Environment, err = scene.NewEnvironment(even)
	}
	return err
}

// An inset is a view on a canvas, of this scene and another in turn.
type inset struct {
	view *scene.View
	card scene.Sprite
}

// replace drops the last one, and leaves all of it to the collector.
func (i *inset) replace(t *engine.Tick, model *scene.Model) {
	s := t.Scene
	if i.view != nil {
		s.RemoveView(i.view)
		i.card.Remove()
	}
	seen := s
	if t.Count%2 == 0 {
		seen = scene.New()
		seen.Sun.ShadowSize = 64
		seen.Place(model)
	}
	i.view = s.AddView(seen)
	i.view.Canvas = s.NewCanvas(scene.CanvasConfig{Resolution: 0.25})
	i.view.Effects = []*scene.Effect{{Shader: s.Passes[0], Scale: 0.5}}
	i.card = s.Screen.Add(i.view.Canvas.Image).SetScale(mgl32.Vec2{0.25, 0.25}).SetOrigin(mgl32.Vec2{})
}

// A soak is the other goroutine, which plays the part of a restless user.
type soak struct {
	*desktop.Desktop
	t       *testing.T
	folder  string
	random  *rand.Rand
	started chan *engine.Tick
	loop    *loop.Loop
	window  engine.Window
	ended   <-chan struct{}
}

// between runs f between two frames.
func (s *soak) between(f func()) {
	done := make(chan struct{})
	s.loop.Post(func() {
		f()
		close(done)
	})
	select {
	case <-done:
	case <-s.ended:
		s.t.Fatal("the run ended")
	}
}

// save writes the workshop's shader and image anew.
func (s *soak) save(broken bool) {
	const shader = "#include \"takt/pass.glsl\"\nvoid main() { fragColor = texture(uFrame, vUV) * 0.9%d; }"
	text := fmt.Sprintf(shader, s.random.IntN(20))
	if broken {
		text += "oops"
	}
	if err := os.WriteFile(filepath.Join(s.folder, "pass.frag"), []byte(text), 0o666); err != nil {
		s.t.Fatal(err)
	}

	picture := image.NewGray(image.Rect(0, 0, 1+s.random.IntN(200), 1+s.random.IntN(200)))
	if err := files.WritePNG(filepath.Join(s.folder, "picture.png"), picture); err != nil {
		s.t.Fatal(err)
	}
}

// round does each kind of abuse, and ends in a fresh workshop in a window of the first size.
func (s *soak) round() {
	s.between(func() { s.save(true) })
	time.Sleep(100 * time.Millisecond)
	s.between(func() { s.save(false) })

	for _, digit := range s.random.Perm(4) {
		s.Do("xdotool key " + strconv.Itoa(2+digit)) // another scene
		for range 4 {
			s.fidget()
			s.Do("xdotool search --name ^Takt$ windowactivate") // a click may have landed beside a small window
			s.between(func() {})
		}
		s.between(func() { s.loop.SetPaused(false) })
	}

	desktop.Await(s.t, "the workshop came back", func() bool {
		s.between(func() {
			s.loop.SetPaused(false)
			s.window.SetFullscreen(false)
			_ = s.window.SetSize(320, 200)
		})
		s.Do("xdotool key --delay 100 1")
		return len(s.started) > 0
	})
	<-s.started
}

// fidget does one thing at random.
func (s *soak) fidget() {
	switch s.random.IntN(12) {
	case 0:
		s.Do("xdotool key F11")
	case 1, 2:
		s.between(func() { _ = s.window.SetSize(1+s.random.IntN(700), 1+s.random.IntN(500)) })
	case 3:
		desktop.Output(s.t, s.Command("sh", "-c", `kill -STOP $PPID; sleep 0.2; kill -CONT $PPID`))
	case 4, 5:
		const scroll = "xdotool search --name ^Takt$ mousemove --window %1 0 0 click 5"
		drag := fmt.Sprintf(" mousedown 1 mousemove_relative %d 9 mouseup 1", s.random.IntN(300))
		s.Do(scroll + drag)
	default:
		keys := strings.Fields("Left Right Up Down space w e r t b p period F3")
		s.Do("xdotool key --delay 80 " + keys[s.random.IntN(len(keys))])
	}
}

// measure returns how much of each resource the program holds, by name.
func (s *soak) measure() map[string]int {
	s.between(func() { s.loop.SetPaused(true) })
	stacks := make([]byte, 1<<16)
	desktop.Await(s.t, "the environments were filtered", func() bool { // which takes 12 MiB for a while
		return !strings.Contains(string(stacks[:runtime.Stack(stacks, true)]), "(*assets).environment")
	})
	objects := 0
	for range 8 { // what one collection frees can make more unreachable
		debug.FreeOSMemory()
		time.Sleep(20 * time.Millisecond)
		s.between(func() { objects = gl.Live() })
	}

	var stats runtime.MemStats
	var pages, resident int
	runtime.ReadMemStats(&stats)
	open, _ := os.ReadDir("/proc/self/fd")
	text, _ := os.ReadFile("/proc/self/statm")
	if _, err := fmt.Sscan(string(text), &pages, &resident); err != nil {
		s.t.Fatal(err)
	}
	s.between(func() { s.loop.SetPaused(false) })

	return map[string]int{
		"heap KiB":     int(stats.HeapAlloc / 1024),
		"resident KiB": resident * os.Getpagesize() / 1024,
		"GL objects":   objects,
		"goroutines":   runtime.NumGoroutine(),
		"open files":   len(open),
	}
}

// play runs the demo, with the workshop as its first scene, until the context ends.
func (s *soak) play(ctx context.Context) {
	flags := flag.NewFlagSet("", flag.PanicOnError)
	tour := demo.NewTour(flags, demo.Scene{
		Name: "workshop",
		New:  func(int) engine.Game { return workshop(s.folder, s.started) },
	})
	_ = flags.Set("count", "500")

	config := engine.Config{Dev: true, Window: window.Config{Width: 320, Height: 200}}
	report, err := engine.Run(ctx, engine.Game{Start: tour.Start, Config: config})
	if err != nil {
		s.t.Error(err)
		return
	}
	s.t.Logf("%d frames", report.Summary.Frames)
}

func TestNothingGrows(t *testing.T) {
	ended := make(chan struct{})
	s := &soak{
		Desktop: desktop.New(t),
		t:       t,
		folder:  t.TempDir(),
		random:  rand.New(rand.NewPCG(1, 2)),
		started: make(chan *engine.Tick, 1),
		ended:   ended,
	}
	t.Setenv("DISPLAY", s.Display)
	s.Manage()
	s.save(false)

	ctx, stop := context.WithCancel(t.Context())
	defer func() {
		stop()
		<-ended
	}()
	go mainthread.Do(func() {
		defer close(ended)
		s.play(ctx)
	})
	desktop.Await(t, "it started", func() bool { return len(s.started) > 0 || t.Failed() })
	if t.Failed() {
		return
	}
	first := <-s.started
	s.loop = first.Loop
	s.window = first.Window

	const leastRounds = 6
	usage := map[string][]int{}
	start := time.Now()
	for rounds := 0; rounds < leastRounds || time.Since(start) < *length; rounds++ {
		s.round()
		for name, value := range s.measure() {
			usage[name] = append(usage[name], value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(usage)) {
		checkSteady(t, name, usage[name])
	}
}

// checkSteady fails if all of the last third of the values lies well above the rest.
func checkSteady(t *testing.T, name string, values []int) {
	t.Helper()
	third := len(values) / 3
	early, middle, late := values[:third], values[third:2*third], values[2*third:]
	span := func(part []int) string { return fmt.Sprintf("%d-%d", slices.Min(part), slices.Max(part)) }
	t.Logf("%s by thirds of %d rounds: %s, %s, %s", name, len(values), span(early), span(middle), span(late))

	// The driver's caches take a while to fill, so a few rounds can only show a gross leak.
	most := slices.Max(values[:2*third])
	slack := most / min(third+1, 20)
	if slices.Min(late) > most+slack {
		t.Errorf("%s grew", name)
	}
}
