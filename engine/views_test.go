package engine_test

import (
	"errors"
	"image"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A gallery is a scene with a second view, which sees another scene.
type gallery struct {
	*scene.Scene
	side     *scene.View
	exhibit  scene.Node
	material *scene.Material
	effect   *scene.Effect
}

func mustLoadShader(t *testing.T, text string) *scene.Shader {
	t.Helper()
	shader, err := scene.LoadShader(fstest.MapFS{"a.frag": {Data: []byte(text)}}, "a.frag")
	if err != nil {
		t.Fatal(err)
	}
	return shader
}

func newGallery(t *testing.T) *gallery {
	g := &gallery{Scene: scene.New()}
	shader := mustLoadShader(t, "")
	g.material = &scene.Material{Shader: shader}
	g.effect = &scene.Effect{Shader: shader}
	g.World.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, 1}, scene.White)
	room := scene.New()
	frames := scene.NewImage(image.NewGray(image.Rect(0, 0, 8, 1))).Sheet(1, 1)
	room.World.Add(frames[0]).Play(&scene.Animation{Frames: frames})
	g.exhibit = room.Add(scene.Cube()).SetMaterial(g.material)
	g.side = g.AddView(room)
	g.side.Area = scene.Area{Left: 0.5, Width: 0.5, Height: 1}
	g.side.Effects = []*scene.Effect{g.effect}
	return g
}

// replayOf records ten frames of one game with a key held, and returns the verdict on another's replay.
func replayOf(t *testing.T, recorded, replayed engine.Game) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "views.rec")
	recorded.Config.Record = path
	replayed.Config.Replay = path
	var verdict error
	for _, game := range []engine.Game{recorded, replayed} {
		frame, session := scripted(t, game)
		for range 10 {
			frame(1, input.Press(input.KeyA))
		}
		verdict = errors.Join(verdict, session.Close())
	}
	return verdict
}

var galleryChanges = map[string]func(*gallery){
	"the other scene's node": func(g *gallery) { g.exhibit.Move(mgl32.Vec3{1, 0, 0}) },
	"its tags":               func(g *gallery) { g.exhibit.SetTags(1) },
	"its material's uniform": func(g *gallery) { g.material.Uniforms.SetFloat("uHeat", 1) },
	"its material's reach":   func(g *gallery) { g.material.Reach = 1 },
	"a layer's uniform":      func(g *gallery) { g.World.Uniforms.SetFloat("uHeat", 1) },
	"a layer's tags":         func(g *gallery) { g.World.Tags = 1 },
	"an effect's uniform":    func(g *gallery) { g.effect.Uniforms.SetFloats("uWeights", 1, 2) },
	"an effect's scale":      func(g *gallery) { g.effect.Scale = 0.5 },
	"the view's camera":      func(g *gallery) { g.side.Camera.Yaw++ },
	"its area":               func(g *gallery) { g.side.Area.Top = 0.1 },
	"its background":         func(g *gallery) { g.side.Background = scene.White },
	"its canvas":             func(g *gallery) { g.side.Canvas = g.NewCanvas(scene.CanvasConfig{}) },
	"its passes":             func(g *gallery) { g.side.Passes = []*scene.Shader{g.effect.Shader} },
	"hiding it":              func(g *gallery) { g.side.Hidden = true },
	"removing it":            func(g *gallery) { g.RemoveView(g.side) },
	"one more view":          func(g *gallery) { g.AddView(g.Scene) },
	"the scene's effects":    func(g *gallery) { g.Effects = []*scene.Effect{g.effect} },
	"the scene's pixel size": func(g *gallery) { g.PixelSize = 2 },
}

func TestAReplayNoticesWhatTicksDoToViewsAndWhatTheySee(t *testing.T) {
	for name, change := range galleryChanges {
		changed := newGallery(t)
		update := func(t *engine.Tick) error {
			if t.Count == 4 {
				change(changed)
			}
			return nil
		}
		err := replayOf(t, engine.Game{Scene: newGallery(t).Scene}, engine.Game{Scene: changed.Scene, Update: update})
		if !errors.Is(err, engine.ErrDiverged) || !strings.Contains(err.Error(), "at tick 4") {
			t.Errorf("%s: %v", name, err)
		}
		fresh := newGallery(t)
		before := fresh.Checksum()
		change(fresh)
		if fresh.Checksum() == before {
			t.Errorf("%s: the checksum is the same", name)
		}
	}
}

func TestAReplayIgnoresWhatFrameDoesToThem(t *testing.T) {
	for name, change := range galleryChanges {
		changed := newGallery(t)
		frame := func(t *engine.Tick) error {
			if t.Count == 4 {
				change(changed)
			}
			return nil
		}
		err := replayOf(t, engine.Game{Scene: changed.Scene, Frame: frame}, engine.Game{Scene: newGallery(t).Scene})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTicksPickThroughAViewAsFrameHasLeftIt(t *testing.T) {
	for name, change := range map[string]func(*gallery){
		"turned":   func(g *gallery) { g.side.Camera.Yaw += 0.1 },
		"moved":    func(g *gallery) { g.side.Area.Left -= 0.001 },
		"hidden":   func(g *gallery) { g.side.Hidden = !g.side.Hidden },
		"filtered": func(g *gallery) { g.side.Only ^= 1 },
		"through":  func(g *gallery) { g.side.Sees().Camera.Yaw += 0.1 },
	} {
		picking := func(hits *[]mgl32.Vec3) engine.Game {
			g := newGallery(t)
			if name == "through" {
				g.side.Through = &g.side.Sees().View
			}
			frame := func(t *engine.Tick) error {
				if t.Input.Down(input.KeyA) { // which a replay's Frame does not see
					change(g)
				}
				return nil
			}
			update := func(*engine.Tick) error {
				hit, _ := g.side.Pick(mgl32.Vec2{720, 300})
				*hits = append(*hits, hit.Point)
				return nil
			}
			return engine.Game{Scene: g.Scene, Frame: frame, Update: update}
		}
		var played, replayed []mgl32.Vec3
		err := replayOf(t, picking(&played), picking(&replayed))
		if err != nil || played[0] == played[1] || !slices.Equal(played, replayed) {
			t.Errorf("%s: the ticks picked %v, and then %v: %v", name, played, replayed, err)
		}
	}
}

func TestAReplayTellsApartGamesThatDifferOnlyBehindAView(t *testing.T) {
	for name, play := range map[string]func(g *gallery, tick, variant int){
		"the camera that it looks through": func(g *gallery, _, variant int) {
			g.side.Through = &g.side.Sees().View
			g.side.Through.Camera.Yaw = float32(variant)
		},
		"which of two like canvases it draws into": func(g *gallery, tick, variant int) {
			if tick == 0 {
				canvases := []*scene.Canvas{g.NewCanvas(scene.CanvasConfig{}), g.NewCanvas(scene.CanvasConfig{})}
				g.side.Canvas = canvases[variant]
			}
		},
		"a change just before its scene is shown again": func(g *gallery, tick, variant int) {
			switch tick {
			case 2:
				g.RemoveView(g.side)
			case 5:
				g.exhibit.SetPosition(mgl32.Vec3{float32(variant), 0, 0})
				g.AddView(g.side.Sees())
			}
		},
	} {
		game := func(variant int) engine.Game {
			g := newGallery(t)
			return engine.Game{Scene: g.Scene, Update: func(t *engine.Tick) error {
				play(g, t.Count, variant)
				return nil
			}}
		}
		if err := replayOf(t, game(0), game(0)); err != nil {
			t.Errorf("%s, unchanged: %v", name, err)
		}
		if err := replayOf(t, game(0), game(1)); !errors.Is(err, engine.ErrDiverged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAMenuThatSeesTheLevelLeavesItsSizeAlone(t *testing.T) {
	level := scene.New()
	level.Resize(mgl32.Vec2{1920, 1080}, 2)
	scene.New().AddView(level)
	if got := level.ScreenSize(); got != (mgl32.Vec2{1920, 1080}) {
		t.Errorf("the level's screen has become %v", got)
	}
}

func TestRecordingAViewOfAnotherSceneAllocatesNoMoreThanNone(t *testing.T) {
	allocations := func(s *scene.Scene) float64 {
		frame, session := scripted(t, engine.Game{
			Scene:  s,
			Config: engine.Config{Record: filepath.Join(t.TempDir(), "views.rec")},
		})
		defer session.Close()
		return testing.AllocsPerRun(100, func() { frame(1) })
	}
	plain := allocations(scene.New())
	if viewing := allocations(newGallery(t).Scene); viewing > plain {
		t.Errorf("%v allocations a frame, and %v with no view", viewing, plain)
	}
}

// everyKindOfView moves in a scene that has each thing that views can do.
func everyKindOfView(t *testing.T) engine.Game {
	const glows = "\nuniform sampler2D uMask;\nuniform vec2 uAt;\n" +
		"void main() { fragColor = texture(uFrame, vUV) * texture(uMask, uAt); }"
	g := newGallery(t)
	g.material.Shader = mustLoadShader(t, "#include \"takt/lighting.glsl\"\nuniform float uHeat;\n"+
		"void main() { fragColor = lit(surface()) * uHeat; }")
	g.effect.Shader = mustLoadShader(t, `#include "takt/effect.glsl"`+glows)
	g.effect.Scale = 0.5
	g.Sun.ShadowSize = 16
	g.side.Sees().Sun.ShadowSize = 16

	canvas := g.NewCanvas(scene.CanvasConfig{Float: true, Width: 16, Height: 16})
	mirror := g.AddView(g.Scene)
	mirror.Canvas = canvas
	mirror.Through = &g.View
	mirror.Mirror = g.Add(scene.Plane()).SetMaterial(&scene.Material{ColorMap: scene.Map{Image: canvas.Image}})
	g.Screen.Add(canvas.Depth())
	g.Screen.AddText("Tag", scene.TextStyle{}).FollowIn(g.side, g.exhibit, mgl32.Vec3{})

	level := tiles.New(g.AddLayer(-1), []*scene.Image{scene.NewImage(image.NewGray(image.Rect(0, 0, 4, 4)))}, 9, 9)
	level.Set(image.Pt(1, 1), 1)
	minimap := g.AddView(g.Scene)
	minimap.Area = scene.Area{Width: 0.5, Height: 0.5}
	minimap.PixelSize = 2
	minimap.Background = scene.Black.WithAlpha(0.5)
	minimap.Passes = []*scene.Shader{mustLoadShader(t, `#include "takt/pass.glsl"`+glows)}
	minimap.Passes[0].SetImage("uMask", canvas.Image)
	g.effect.Uniforms.SetImage("uMask", canvas.Image)
	g.effect.Uniforms.Glide("uAt", g.Scene)

	return engine.Game{
		Scene:  g.Scene,
		Stages: []*render.Stage{{Draw: func(render.View) error { return nil }}},
		Update: func(t *engine.Tick) error {
			now := float32(t.Time)
			g.exhibit.Rotate(mgl32.Vec3{0, 1, 0}, t.Dt)
			g.Camera.Yaw += t.Dt
			g.material.Uniforms.SetFloat("uHeat", now)
			g.effect.Uniforms.SetVec2("uAt", mgl32.Vec2{now, 0})
			minimap.Camera2D.Scroll[0] = float32(t.Count % 9)
			return nil
		},
	}
}

func TestASteadyFrameOfManyViewsAllocatesNothing(t *testing.T) {
	const stretch, stretches = 100, 4
	game := everyKindOfView(t)
	game.Config = quick(stretches*stretch + 1)
	game.Config.Loop = loop.Config{FrameCap: 50, Clock: &simulate.Clock{}}
	counts := make([]uint64, 0, stretches+1)
	var stats runtime.MemStats
	frame := 0
	game.Frame = func(*engine.Tick) error {
		frame++
		if frame%stretch == 0 {
			before := stats.Mallocs
			runtime.ReadMemStats(&stats)
			counts = append(counts, stats.Mallocs-before)
		}
		return nil
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // or the runtime's own threads allocate often
	mustRun(t, game)
	if !slices.Contains(counts, 0) {
		t.Errorf("%v allocations in stretches of %d frames", counts, stretch)
	}
}

func TestFreeIsCalledWhenTheRunEnds(t *testing.T) {
	var calls []string
	mustRun(t, engine.Game{
		Config: quick(2),
		Draw: func(render.View) error {
			calls = append(calls, "draw")
			return nil
		},
		Free: func() { calls = append(calls, "free") },
	})
	if want := []string{"draw", "draw", "free"}; !slices.Equal(calls, want) {
		t.Errorf("got %q, want %q", calls, want)
	}
}
