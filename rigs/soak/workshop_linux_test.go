package soak

import (
	"cmp"
	"fmt"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/audio"
	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/gltf"
	"github.com/takt-engine/takt/scene/tiled"
)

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
	var level *tiled.Level
	var music audio.Voice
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
		text := fmt.Sprint(t.Rand.Int(), " Ωμέγα Привет ", string(rune(' '+t.Rand.IntN(0x500))))
		label = t.Scene.Screen.AddText(text, scene.TextStyle{Size: float32(8 + t.Rand.IntN(40)), Width: 300})
		label.At(mgl32.Vec2{9, 9})
		inset.replace(t, model)
		return cmp.Or(
			replaceEnvironment(t),
			replaceLevel(t, &level),
			replaceSounds(t, &music, figure.Node),
			figure.Play("Turn"),
		)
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

func replaceLevel(t *engine.Tick, level **tiled.Level) error {
	if *level != nil {
		(*level).Remove()
	}
	file, err := tiled.Load(os.DirFS("../../examples/starters/2d/game/assets"), "level.tmx")
	if err != nil {
		return err
	}
	*level, err = file.AddTo(t.Scene, tiled.Options{Filter: scene.Nearest})
	return err
}

// replaceSounds fades from one stream to a new one, and loops a sound on a node that will soon be removed.
func replaceSounds(t *engine.Tick, music *audio.Voice, source scene.Node) error {
	const fade = 0.2 // seconds
	folder := os.DirFS("../../audio/testdata")
	names := []string{"stereo-44100.ogg", "stereo-44100.mp3", "mono-22050.mp3"}
	song, songErr := audio.Stream(folder, names[t.Rand.IntN(len(names))])
	effect, effectErr := audio.Load(folder, "mono-8000.ogg")
	if err := cmp.Or(songErr, effectErr); err != nil {
		return err
	}
	mixer := audio.Of(t)
	music.FadeOut(fade)
	*music = mixer.Music.Play(song).SetVolume(0).FadeTo(1, fade)
	mixer.Effects.Play(effect).SetPitch(0.5 + t.Rand.Float32()).SetLoop(true).FollowNode(source)
	return nil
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
