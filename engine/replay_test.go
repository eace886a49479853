package engine_test

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

var (
	red = scene.RGB(0xff0000)
	up  = mgl32.Vec3{0, 1, 0}
)

// A stage holds one of everything that a scene can.
type stage struct {
	*scene.Scene
	picture     *scene.Image
	frames      []*scene.Image
	walk        *scene.Animation
	hero, coin  scene.Sprite
	walker      scene.Sprite
	score, hint scene.Text
	backdrop    *scene.Layer
	level       *tiles.Map

	mesh          *scene.Mesh
	material      *scene.Material
	shader, blur  *scene.Shader
	light         *scene.Light
	ship, station scene.Node
	gun, lamp     scene.Node
	knight        *scene.Figure

	lives int
}

func grey(level uint8) image.Image {
	return &image.Gray{Pix: slices.Repeat([]uint8{level}, 32*8), Stride: 32, Rect: image.Rect(0, 0, 32, 8)}
}

func newStage() *stage {
	s := &stage{Scene: scene.New(), picture: scene.NewImage(grey(1)), lives: 3}
	s.addSprites()
	s.addShaders()
	s.addNodes()
	return s
}

func (s *stage) addSprites() {
	s.frames = s.picture.Sheet(8, 8)
	s.walk = &scene.Animation{Frames: s.frames[:2], Rate: 20}
	s.hero = s.World.Add(s.frames[0])
	s.coin = s.World.Add(s.frames[1]).SetPosition(mgl32.Vec2{9, 9})
	s.walker = s.World.Add(s.frames[0]).Play(s.walk)
	s.hint = s.Screen.AddText("Click", scene.TextStyle{})
	s.score = s.Screen.AddText("Score 100", scene.TextStyle{})
	s.backdrop = s.AddLayer(-2)
	s.backdrop.AddRect(mgl32.Vec2{}, mgl32.Vec2{9, 9}, red)
	s.level = tiles.FromText(s.AddLayer(-1), s.frames, "##\n#.", map[rune]tiles.Tile{'#': 1})
}

func (s *stage) addShaders() {
	glsl := fstest.MapFS{"a.frag": {}, "b.frag": {}}
	s.shader, _ = scene.LoadShader(glsl, "a.frag")
	s.blur, _ = scene.LoadShader(glsl, "b.frag")
	s.shader.SetFloat("uHeat", 1)
	s.Passes = []*scene.Shader{s.shader}
}

func (s *stage) addNodes() {
	s.mesh, _ = scene.NewMesh(*scene.Cube().Geometry())
	s.material = &scene.Material{Roughness: 1, ColorMap: scene.Map{Image: s.picture}}
	s.light = &scene.Light{Intensity: 1}
	s.ship = s.Add(s.mesh).SetMaterial(s.material)
	s.station = s.Add(scene.Sphere()).SetPosition(up)
	s.gun = s.ship.Add(scene.Cylinder())
	s.lamp = s.AddLight(s.light)
	s.knight = s.Place(&scene.Model{
		Nodes: []scene.ModelNode{{Parent: -1, Pose: scene.RestPose()}},
		Clips: []scene.Clip{{Name: "idle", Duration: 9}, {Name: "wait", Duration: 9}},
	})
	_ = s.knight.Play("idle")
}

// game has the stage's things move in each tick, and calls onTick and onFrame if they are not nil.
func (s *stage) game(onTick, onFrame func(*stage, *engine.Tick)) engine.Game {
	return engine.Game{
		Scene: s.Scene,
		Update: func(t *engine.Tick) error {
			s.hero.Move(mgl32.Vec2{1, 0})
			s.ship.Rotate(up, t.Dt)
			s.shader.SetFloat("uTime2", float32(t.Time))
			if onTick != nil {
				onTick(s, t)
			}
			return nil
		},
		Frame: func(t *engine.Tick) error {
			if onFrame != nil {
				onFrame(s, t)
			}
			return nil
		},
		State: func(state *engine.State) { state.Int("lives", s.lives) },
	}
}

// pretendToDraw does to a scene what drawing a frame does, with no display.
func pretendToDraw(s *scene.Scene, blend float32) { private.Of(s).Resolve(blend) }

// play runs frames of 0 to 2 ticks until there have been 40, with a press of E in each frame of the
// first half. It returns the verdict.
func play(t rapid.TB, game engine.Game, config engine.Config, seed uint64) error {
	game.Config = config
	frame, session := scripted(t, game)
	random := rand.New(rand.NewPCG(seed, 0))
	for ticks := 0; ticks < 40; {
		due := min(random.IntN(3), 40-ticks)
		if ticks < 20 {
			frame(due, input.Press(input.KeyE), input.Release(input.KeyE), moved(random.Float32()*99, 5))
		} else {
			frame(due)
		}
		pretendToDraw(session.Game().Scene, random.Float32())
		ticks += due
	}
	return session.Close()
}

func recordAndReplay(t *testing.T, recorded, replayed engine.Game) error {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.rec")
	if err := play(t, recorded, engine.Config{Record: path}, 1); err != nil {
		t.Fatal(err)
	}
	return play(t, replayed, engine.Config{Replay: path}, 2)
}

// A change is something that a game can do to a stage.
type change struct {
	do func(s *stage)
	in string // what a replay says that it changes
}

// cosmetics are the changes that Game.Frame may make too.
var cosmetics = map[string]change{
	"place a sprite": {
		do: func(s *stage) { s.coin.SetPosition(mgl32.Vec2{9, 9.001}) },
		in: "sprite positions",
	},
	"nudge a sprite": {
		do: func(s *stage) { s.coin.Move(mgl32.Vec2{1, 0}) },
		in: "sprite positions",
	},
	"move in bulk": {
		do: func(s *stage) { s.World.Positions()[s.coin.Index()][0]++ },
		in: "sprite positions",
	},
	"turn a sprite": {
		do: func(s *stage) { s.hero.SetRotation(1) },
		in: "sprite scales, rotations or Z",
	},
	"scale a sprite": {
		do: func(s *stage) { s.hero.SetScale(mgl32.Vec2{1, 2}) },
		in: "sprite scales, rotations or Z",
	},
	"size a sprite": {
		do: func(s *stage) { s.hero.SetSize(mgl32.Vec2{8, 12}) },
		in: "sprite scales, rotations or Z",
	},
	"blend": {
		do: func(s *stage) { s.hero.SetBlend(scene.Additive) },
		in: "sprite looks",
	},
	"flash": {
		do: func(s *stage) { s.hero.SetData(mgl32.Vec4{0, 0, 0, 1}) },
		in: "sprite looks",
	},
	"carry a sprite": {
		do: func(s *stage) { s.walker.SetParent(s.hero) },
		in: "sprite positions",
	},
	"keep upright": {
		do: func(s *stage) { s.hero.SetUpright(true) },
		in: "sprite looks",
	},
	"slice in nine": {
		do: func(s *stage) { s.hero.SetImage(s.frames[0].NineSlice(1, 1, 1, 1)) },
		in: "sprite looks",
	},
	"pad an image": {
		do: func(s *stage) { s.hero.SetImage(s.frames[0].Padded(1, 0, 0, 0)) },
		in: "sprite looks",
	},
	"shift a layer": {
		do: func(s *stage) { s.backdrop.Offset[0] = 1 },
		in: "layers",
	},
	"fade a layer": {
		do: func(s *stage) { s.backdrop.Color.A = 9 },
		in: "layers",
	},
	"fix a layer": {
		do: func(s *stage) { s.backdrop.Fixed = true },
		in: "layers",
	},
	"clip a layer": {
		do: func(s *stage) { s.backdrop.Clip = &scene.Rect{} },
		in: "layers",
	},
	"raise a sprite": {
		do: func(s *stage) { s.hero.SetZ(1) },
		in: "sprite scales, rotations or Z",
	},
	"tint": {
		do: func(s *stage) { s.hero.SetColor(red) },
		in: "sprite looks",
	},
	"flip": {
		do: func(s *stage) { s.hero.SetFlip(false, true) },
		in: "sprite looks",
	},
	"hide a sprite": {
		do: func(s *stage) { s.walker.SetHidden(true) },
		in: "sprite looks",
	},
	"move an origin": {
		do: func(s *stage) { s.hero.SetOrigin(mgl32.Vec2{}) },
		in: "sprite looks",
	},
	"show another part": {
		do: func(s *stage) { s.hero.SetImage(s.frames[3]) },
		in: "sprite looks",
	},
	"change a filter": {
		do: func(s *stage) { s.hero.SetImage(s.frames[0].WithFilter(scene.Nearest)) },
		in: "sprite looks",
	},
	"repaint": {
		do: func(s *stage) { s.picture.Set(grey(2)) },
		in: "sprite looks; sprite animations; node looks; tiles",
	},
	"animate": {
		do: func(s *stage) { s.hero.Play(s.walk) },
		in: "sprite looks; sprite animations",
	},
	"rewind": {
		do: func(s *stage) { s.walker.Rewind() },
		in: "sprite animations",
	},
	"hurry": {
		do: func(s *stage) { s.walk.Rate = 21 },
		in: "sprite animations",
	},
	"add a sprite": {
		do: func(s *stage) { s.AddLayer(3).Add(s.picture) },
		in: "the number of sprites (7, recorded as 6)",
	},
	"remove a label": {
		do: func(s *stage) { s.hint.Remove() },
		in: "the number of sprites (5, recorded as 6); text",
	},
	"change a digit": {
		do: func(s *stage) { s.score.SetText("Score 101") },
		in: "text",
	},
	"restyle": {
		do: func(s *stage) { s.score.SetStyle(scene.TextStyle{Shadow: true}) },
		in: "text",
	},
	"label a node": {
		do: func(s *stage) { s.score.Follow(s.ship, up) },
		in: "sprite positions",
	},
	"hide a layer": {
		do: func(s *stage) { s.backdrop.Hidden = true },
		in: "layers",
	},
	"slow a layer": {
		do: func(s *stage) { s.backdrop.Parallax[0] = 0.5 },
		in: "layers",
	},
	"reorder layers": {
		do: func(s *stage) { s.backdrop.Order = 5 },
		in: "layers",
	},
	"sort a layer": {
		do: func(s *stage) { s.World.SortByY = true },
		in: "layers",
	},
	"shade a layer": {
		do: func(s *stage) { s.World.Shader = s.blur },
		in: "layers",
	},

	"place a node": {
		do: func(s *stage) { s.ship.SetPosition(up) },
		in: "node poses",
	},
	"turn a node": {
		do: func(s *stage) { s.gun.Rotate(up, 0.001) },
		in: "node poses",
	},
	"scale a node": {
		do: func(s *stage) { s.ship.SetScale(mgl32.Vec3{1, 1, 2}) },
		in: "node poses",
	},
	"colour a node": {
		do: func(s *stage) { s.ship.SetColor(red) },
		in: "node looks",
	},
	"hide a node": {
		do: func(s *stage) { s.ship.SetHidden(true) },
		in: "node looks",
	},
	"swap a mesh": {
		do: func(s *stage) { s.gun.SetMesh(scene.Torus()) },
		in: "node looks",
	},
	"reshape a mesh": {
		do: func(s *stage) { _ = s.mesh.Set(*scene.Plane().Geometry()) },
		in: "node looks",
	},
	"swap a material": {
		do: func(s *stage) { s.ship.SetMaterial(&scene.Material{Unlit: true}) },
		in: "node looks",
	},
	"polish a material": {
		do: func(s *stage) { s.material.Roughness = 0.9 },
		in: "node looks",
	},
	"varnish a material": {
		do: func(s *stage) { s.material.ClearCoat = 1 },
		in: "node looks",
	},
	"make glass": {
		do: func(s *stage) { s.material.Transmission = 1 },
		in: "node looks",
	},
	"make a billboard": {
		do: func(s *stage) { s.material.Billboard = scene.Upright },
		in: "node looks",
	},
	"draw a material last": {
		do: func(s *stage) { s.material.Order = 1 },
		in: "node looks",
	},
	"scroll a map": {
		do: func(s *stage) { s.material.ColorMap.Offset[1] += 0.1 },
		in: "node looks",
	},
	"add a node": {
		do: func(s *stage) { s.gun.Add(scene.Cube()) },
		in: "the number of nodes (7, recorded as 6)",
	},
	"let a light cast shadows": {
		do: func(s *stage) { s.light.Shadows = true },
		in: "lights",
	},
	"dim a light": {
		do: func(s *stage) { s.light.Intensity = 0.5 },
		in: "lights",
	},

	"paint the sky": {
		do: func(s *stage) { s.Background = red },
		in: "the background, sun or passes",
	},
	"move the sun": {
		do: func(s *stage) { s.Sun.Direction[0]++ },
		in: "the background, sun or passes",
	},
	"let fog in": {
		do: func(s *stage) { s.Fog.Density = 0.1 },
		in: "the background, sun or passes",
	},
	"add an environment": {
		do: func(s *stage) { s.Environment, _ = scene.NewEnvironment(dusk) },
		in: "the background, sun or passes",
	},
	"add a gradient": {
		do: func(s *stage) { s.Backdrop.Zenith = red },
		in: "the background, sun or passes",
	},
	"expose": {
		do: func(s *stage) { s.Exposure = 2 },
		in: "the background, sun or passes",
	},
	"add bloom": {
		do: func(s *stage) { s.Bloom = 1 },
		in: "the background, sun or passes",
	},
	"choose a tone map": {
		do: func(s *stage) { s.ToneMap = scene.Filmic },
		in: "the background, sun or passes",
	},
	"add a pass": {
		do: func(s *stage) { s.Passes = []*scene.Shader{s.shader, s.blur} },
		in: "the background, sun or passes",
	},
	"set a uniform": {
		do: func(s *stage) { s.shader.SetFloat("uHeat", 2) },
		in: "the background, sun or passes",
	},
	"add a uniform": {
		do: func(s *stage) { s.shader.SetImage("uMask", s.picture) },
		in: "the background, sun or passes",
	},
	"turn the camera": {
		do: func(s *stage) { s.Camera.Yaw++ },
		in: "the cameras",
	},
	"see less far": {
		do: func(s *stage) { s.Camera.Far = 2 },
		in: "the cameras",
	},
	"ride the ship": {
		do: func(s *stage) { s.Camera.Parent = s.gun },
		in: "the cameras",
	},
	"follow the ship": {
		do: func(s *stage) { s.Camera.Follow = s.ship },
		in: "the cameras",
	},
	"follow the hero": {
		do: func(s *stage) { s.Camera2D.Follow = s.hero },
		in: "the cameras",
	},
	"zoom": {
		do: func(s *stage) { s.Camera2D.Zoom = 2 },
		in: "the cameras",
	},
	"fix the view": {
		do: func(s *stage) {
			s.Size = mgl32.Vec2{99, 99}
			s.WholePixels = true
		},
		in: "the cameras",
	},
}

// deeds are the changes that are never just for show.
var deeds = map[string]change{
	"remove a sprite": {
		do: func(s *stage) { s.coin.Remove() },
		in: "the number of sprites (5, recorded as 6)",
	},
	"remove a layer": {
		do: func(s *stage) { s.backdrop.Remove() },
		in: "the number of sprites (5, recorded as 6)",
	},
	"teleport a sprite": {
		do: func(s *stage) { s.coin.Teleport(mgl32.Vec2{}) },
		in: "sprite positions",
	},
	"dig": {
		do: func(s *stage) { s.level.Set(image.Pt(1, 0), tiles.Empty) },
		in: "tiles",
	},
	"change a tile": {
		do: func(s *stage) { s.level.Set(image.Pt(1, 0), 2) },
		in: "tiles",
	},
	"remove a node": {
		do: func(s *stage) { s.lamp.Remove() },
		in: "the number of nodes (5, recorded as 6)",
	},
	"teleport a node": {
		do: func(s *stage) { s.station.Teleport(mgl32.Vec3{}) },
		in: "node poses",
	},
	"re-parent": {
		do: func(s *stage) { s.gun.SetParent(s.station) },
		in: "the order or grouping of things",
	},
	"play a clip": {
		do: func(s *stage) { _ = s.knight.Play("wait") },
		in: "clips",
	},
	"lose a life": {
		do: func(s *stage) { s.lives = 2 },
		in: "the game's lives (2, recorded as 3)",
	},
	"swap two places": {
		do: func(s *stage) {
			coin := s.coin.Position()
			s.coin.Teleport(s.walker.Position())
			s.walker.Teleport(coin)
		},
		in: "the order or grouping of things",
	},
}

func TestAReplayNamesTheTickAndWhatDiffers(t *testing.T) {
	all := maps.Clone(cosmetics)
	maps.Copy(all, deeds)
	all["bring to the front"] = change{
		do: func(s *stage) {
			s.coin.Remove()
			s.World.Add(s.frames[1]).SetPosition(mgl32.Vec2{9, 9})
		},
		in: "the order or grouping of things",
	}

	for name, c := range all {
		changed := newStage().game(func(s *stage, t *engine.Tick) {
			if t.Count == 17 {
				c.do(s)
			}
		}, nil)
		err := recordAndReplay(t, newStage().game(nil, nil), changed)
		want := "first at tick 17 (0.28 s in), in " + c.in + ":"
		if !errors.Is(err, engine.ErrDiverged) || !errorSays(err, want) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}

		untouched := newStage()
		touched := newStage()
		untouched.BeginTick()
		touched.BeginTick()
		c.do(touched)
		if name != "lose a life" && untouched.Checksum() == touched.Checksum() {
			t.Errorf("%s: the scene's checksum stays the same", name)
		}
	}
}

// Users keep recordings, so the same content must give the same checksums in every later Takt.
func TestTheChecksumsOfVersion2StillMatch(t *testing.T) {
	const path = "testdata/version2.rec"
	all := maps.Clone(cosmetics)
	maps.Copy(all, deeds)

	// Each tick switches to a new stage that has had one change. The recording holds which.
	var next func(t *engine.Tick) error
	names := slices.Sorted(maps.Keys(all))
	next = func(t *engine.Tick) error {
		if len(names) == 0 {
			return engine.Quit
		}
		s := newStage()
		all[names[0]].do(s)
		names = names[1:]
		game := s.game(nil, nil)
		game.Update = next
		t.Switch(game)
		return nil
	}
	game := engine.Game{
		Start:  func(t *engine.Tick) error { return engine.RecordSetting(t, "changes", &names) },
		Update: next,
	}

	if _, err := os.Stat(path); err != nil && enginetest.Updating() { // it is made once, and never again
		game.Config.Record = path
		enginetest.Start(t, game).Run(1000)
		return
	}
	play := enginetest.Replay(t, game, path)
	play.AllowOtherRounding = true
	play.Finish()
}

func TestAChangeThatLastsOneTickIsCaught(t *testing.T) {
	blinking := newStage().game(func(s *stage, t *engine.Tick) { s.coin.SetHidden(t.Count == 23) }, nil)
	if err := recordAndReplay(t, newStage().game(nil, nil), blinking); !errorSays(err, "tick 23 ") {
		t.Error(err)
	}
}

// onE makes a change in frames in which the player presses E, and so never in a replay.
func onE(c change) func(*stage, *engine.Tick) {
	return func(s *stage, t *engine.Tick) {
		if t.Input.Pressed(input.KeyE) {
			c.do(s)
		}
	}
}

func TestWhatFrameOnlyShowsIsLeftOut(t *testing.T) {
	for name, c := range cosmetics {
		if err := recordAndReplay(t, newStage().game(nil, onE(c)), newStage().game(nil, onE(c))); err != nil {
			t.Errorf("%s in the recording: %v", name, err)
		}
		always := func(s *stage, _ *engine.Tick) { c.do(s) }
		if err := recordAndReplay(t, newStage().game(nil, nil), newStage().game(nil, always)); err != nil {
			t.Errorf("%s in the replay: %v", name, err)
		}
	}
}

func TestWhatFrameDoesToTheGameIsCaught(t *testing.T) {
	for name, c := range deeds {
		var once bool
		meddle := change{do: func(s *stage) {
			if !once {
				once = true
				c.do(s)
			}
		}}
		err := recordAndReplay(t, newStage().game(nil, onE(meddle)), newStage().game(nil, nil))
		if !errors.Is(err, engine.ErrDiverged) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestWhatFrameShowsCountsOnceATickBuildsOnIt(t *testing.T) {
	var spawned scene.Sprite
	for name, c := range map[string]struct{ frame, tick func(*stage) }{
		"moved on": {
			frame: func(s *stage) { s.coin.SetPosition(mgl32.Vec2{}) },
			tick:  func(s *stage) { s.coin.Move(mgl32.Vec2{1, 0}) },
		},
		"moved on in bulk": {
			frame: func(s *stage) { s.coin.SetPosition(mgl32.Vec2{}) },
			tick:  func(s *stage) { s.World.Positions()[s.coin.Index()][1]++ },
		},
		"turned on": {
			frame: func(s *stage) { s.gun.Rotate(up, 1) },
			tick:  func(s *stage) { s.gun.Rotate(up, 1) },
		},
		"faded on": {
			frame: func(s *stage) { s.light.Intensity = 9 },
			tick:  func(s *stage) { s.light.Intensity /= 2 },
		},
		"spawned": {
			frame: func(s *stage) { spawned = s.World.Add(s.picture) },
			tick: func(*stage) {
				if spawned.Alive() {
					spawned.Move(mgl32.Vec2{1, 0})
				}
				spawned = scene.Sprite{}
			},
		},
	} {
		onTick := func(s *stage, t *engine.Tick) {
			if t.Count == 30 {
				c.tick(s)
			}
		}
		err := recordAndReplay(t, newStage().game(onTick, onE(change{do: c.frame})), newStage().game(onTick, nil))
		if !errorSays(err, "tick 30 ") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestATickCountsEvenIfFrameHasDoneTheSame(t *testing.T) {
	drag := func(s *stage, t *engine.Tick) {
		s.coin.SetPosition(t.Cursor).SetColor(red)
		s.station.SetPosition(t.Cursor.Vec3(0))
		s.score.SetText(fmt.Sprint(t.Cursor))
	}
	if err := recordAndReplay(t, newStage().game(drag, drag), newStage().game(drag, drag)); err != nil {
		t.Error(err)
	}
	if err := recordAndReplay(t, newStage().game(drag, drag), newStage().game(nil, drag)); err == nil {
		t.Error("ticks that no longer drag were not noticed")
	}
}

func TestTicksAndFramesCanShareOneThing(t *testing.T) {
	for name, c := range map[string]struct {
		frame, tick func(*stage)
	}{
		"two fields of a material": {
			frame: func(s *stage) {
				s.material.Metallic = 1
				s.material.ColorMap.Rotation = 1
			},
			tick: func(s *stage) {
				s.material.Roughness = 0.5
				s.material.ColorMap.Offset[0] = 0.5
			},
		},
		"colours that have a channel in common": {
			frame: func(s *stage) { s.light.Color = scene.RGB(0xff8000) },
			tick:  func(s *stage) { s.light.Color = red },
		},
		"an animation that a picture has interrupted": {
			frame: func(s *stage) { s.walker.SetImage(s.picture) },
			tick:  func(s *stage) { s.walker.Play(s.walk) },
		},
		"an animation that has begun already": {
			frame: func(s *stage) { s.hero.Play(s.walk) },
			tick:  func(s *stage) { s.hero.Play(s.walk) },
		},
		"a position": {
			frame: func(s *stage) { s.coin.SetPosition(mgl32.Vec2{1, 1}) },
			tick:  func(s *stage) { s.coin.SetPosition(mgl32.Vec2{2, 2}) },
		},
	} {
		onTick := func(s *stage, t *engine.Tick) {
			if t.Count == 30 {
				c.tick(s)
			}
		}
		onFrame := onE(change{do: c.frame})
		if err := recordAndReplay(t, newStage().game(onTick, onFrame), newStage().game(onTick, nil)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAClipTakesBackABoneThatFrameHasTurned(t *testing.T) {
	game := func() engine.Game {
		s := scene.New()
		rise := scene.Channel{Times: []float32{0, 9}, Values: []mgl32.Vec4{{}, {0, 9, 0, 0}}}
		knight := s.Place(&scene.Model{
			Nodes: []scene.ModelNode{{Name: "head", Parent: -1, Pose: scene.RestPose()}},
			Clips: []scene.Clip{{Name: "rise", Duration: 9, Channels: []scene.Channel{rise}}},
		})
		head, _ := knight.Find("head")
		return engine.Game{
			Scene: s,
			Start: func(*engine.Tick) error { return knight.Play("rise") },
			Frame: func(t *engine.Tick) error {
				if t.Input.Pressed(input.KeyE) {
					head.SetPosition(up)
				}
				return nil
			},
		}
	}
	if err := recordAndReplay(t, game(), game()); err != nil {
		t.Error(err)
	}
}

func TestRecordingKeepsNoAssetThatTheGameHasDropped(t *testing.T) {
	s := newStage()
	dropped := weak.Make(s.material)
	game := s.game(nil, nil)
	game.Config.Record = filepath.Join(t.TempDir(), "run.rec")
	player := enginetest.Start(t, game)
	s.material = nil
	s.ship.Remove()
	s.ship = s.Add(nil)
	player.Run(300)
	runtime.GC()
	if dropped.Value() != nil {
		t.Error("the material is still held")
	}
}

// Ticks set things outright, so that they never build on what frames have done.
func TestAnyMixOfShowingAndPlayingReplays(t *testing.T) {
	settable := []string{
		"place a sprite", "turn a sprite", "scale a sprite", "raise a sprite", "tint", "flip", "hide a sprite",
		"show another part", "add a sprite", "remove a label", "change a digit", "restyle", "label a node",
		"place a node", "scale a node", "colour a node", "hide a node", "swap a mesh", "swap a material", "add a node",
		"turn the camera", "see less far", "ride the ship", "zoom", "fix the view",
		"size a sprite", "blend", "flash", "carry a sprite",
	}
	script := func(t *rapid.T, label string) func(*stage, *engine.Tick) {
		names := rapid.MapOfN(rapid.IntRange(0, 39), rapid.SampledFrom(settable), 0, 30).Draw(t, label)
		return func(s *stage, tick *engine.Tick) {
			if name, due := names[tick.Count]; due {
				cosmetics[name].do(s)
			}
		}
	}
	path := filepath.Join(t.TempDir(), "run.rec")
	rapid.Check(t, func(t *rapid.T) {
		ticks := script(t, "ticks")
		recorded := newStage().game(ticks, script(t, "recorded frames"))
		replayed := newStage().game(ticks, script(t, "replayed frames"))
		if err := play(t, recorded, engine.Config{Record: path}, 1); err != nil {
			t.Fatal(err)
		}
		if err := play(t, replayed, engine.Config{Replay: path}, 2); err != nil {
			t.Fatal(err)
		}
	})
}

func TestTheChecksumIsOfContentAndNotOfItsHistory(t *testing.T) {
	// build makes the same scene from any seed, with other things that come and go on the way.
	build := func(seed uint64) engine.Game {
		s := scene.New()
		random := rand.New(rand.NewPCG(seed, 0))
		clutter := func() {
			var sprites []scene.Sprite
			var nodes []scene.Node
			for range random.IntN(40) {
				sprites = append(sprites, s.World.Add(scene.NewImage(grey(9))).SetColor(red))
				nodes = append(nodes, s.Add(scene.Torus()).SetPosition(up))
			}
			for _, i := range random.Perm(len(sprites)) {
				sprites[i].Remove()
				nodes[i].Remove()
			}
			s.AddLayer(random.IntN(3))
		}
		return engine.Game{Scene: s, Update: func(t *engine.Tick) error {
			clutter()
			sign := float32(random.IntN(2)*2 - 1)
			s.World.Add(scene.NewImage(grey(uint8(t.Count)))).SetRotation(0 * sign) // 0 or -0
			for _, i := range random.Perm(3) {
				clutter()
				mesh, _ := scene.NewMesh(*scene.Plane().Geometry())
				parent := s.Add(mesh).SetPosition(up.Mul(float32(i)))
				parent.Add(nil).SetMaterial(&scene.Material{Metallic: float32(i)})
			}
			return nil
		}}
	}
	first := build(1)
	second := build(2)
	if err := recordAndReplay(t, first, second); err != nil || first.Scene.Checksum() != second.Scene.Checksum() {
		t.Errorf("%v, or the checksums differ", err)
	}
}

func TestTicksSeeThroughTheCameraThatFrameChose(t *testing.T) {
	var logs [2]strings.Builder
	game := func(log *strings.Builder) engine.Game {
		return newStage().game(
			func(s *stage, t *engine.Tick) {
				from, _ := s.Ray(t.Cursor)
				fmt.Fprintln(log, s.Camera.Parent == s.gun, s.Camera.Near, from, t.View, t.WorldCursor)
			},
			func(s *stage, t *engine.Tick) {
				if t.Input.Pressed(input.KeyE) {
					s.Add(nil) // it must not upset how nodes are known
					s.Camera.Parent = []scene.Node{s.gun, {}, s.station}[t.Count%3]
					s.Camera.Near = t.Cursor[0]
					s.Size = mgl32.Vec2{100 + t.Cursor[1], 100}
					s.Camera2D.Follow = s.hero
				}
			})
	}
	if err := recordAndReplay(t, game(&logs[0]), game(&logs[1])); err != nil || logs[0].String() != logs[1].String() {
		t.Errorf("%v; recorded:\n%s\nreplayed:\n%s", err, &logs[0], &logs[1])
	}
	if !strings.Contains(logs[1].String(), "true") {
		t.Error("the camera never rode the gun")
	}
}

func TestAGamesOwnStateIsToldApartByNameAndValue(t *testing.T) {
	for want, tell := range map[string]func(*engine.State, int){
		"the game's speeds:":                  func(s *engine.State, n int) { s.Float("speeds", 1, float32(n)) },
		"the game's names:":                   func(s *engine.State, n int) { s.Text("names", "ab"[:n], "ab"[n:]) },
		"the game's won:":                     func(s *engine.State, n int) { s.Bool("won", n == 1) },
		"the game's gold (-1, recorded as 0)": func(s *engine.State, n int) { s.Int("gold", -n) },
		"the game's debt:":                    func(s *engine.State, n int) { s.Int("debt", 1<<40, n) },
		"the game's 0; the game's 1 (not in":  func(s *engine.State, n int) { s.Bool(fmt.Sprint(n), true) },
		"the game's other state": func(s *engine.State, n int) {
			for i := range 2000 {
				s.Int(fmt.Sprint(i), n*(i/1999))
			}
		},
	} {
		game := func(n int) engine.Game { return engine.Game{State: func(s *engine.State) { tell(s, n) }} }
		if err := recordAndReplay(t, game(0), game(0)); err != nil {
			t.Error(err)
		}
		err := recordAndReplay(t, game(0), game(1))
		for _, part := range strings.Split("from the start; "+want, "; ") {
			if !errorSays(err, part) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}

func BenchmarkRecordedTick(b *testing.B) {
	for _, count := range []int{1000, 100_000, 1_000_000} {
		for _, kind := range []string{"sprites", "spinning", "animated", "nodes"} {
			for _, path := range []string{"", filepath.Join(b.TempDir(), "run.rec")} {
				b.Run(fmt.Sprintf("%s=%d/recording=%t", kind, count, path != ""), func(b *testing.B) {
					frame, session := scripted(b, crowd(kind, count, engine.Config{Record: path}))
					b.ReportAllocs()
					for b.Loop() {
						frame(1)
					}
					if err := session.Close(); err != nil {
						b.Fatal(err)
					}
				})
			}
		}
	}
}

// crowd moves all of its things in each tick.
func crowd(kind string, count int, config engine.Config) engine.Game {
	s := newStage()
	var spinning []scene.Sprite
	var nodes []scene.Node
	for i := range count {
		switch kind {
		case "sprites":
			s.World.Add(s.frames[i%4])
		case "spinning":
			spinning = append(spinning, s.World.Add(s.picture))
		case "animated":
			s.World.Add(s.picture).Play(s.walk)
		case "nodes":
			nodes = append(nodes, s.Add(s.mesh).SetMaterial(s.material))
		}
	}
	game := s.game(func(s *stage, t *engine.Tick) {
		positions := s.World.Positions()
		for i := range positions {
			positions[i][0] += t.Dt
		}
		for _, sprite := range spinning {
			sprite.SetRotation(float32(t.Time))
		}
		for _, node := range nodes {
			node.Rotate(up, t.Dt)
		}
	}, nil)
	game.Config = config
	return game
}

var dusk = scene.HDRImage{Width: 1, Height: 1, Pixels: []mgl32.Vec3{{0.3, 0.2, 0.4}}}
