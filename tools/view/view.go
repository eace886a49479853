// Package view is takt view: it shows an image, a model or a fragment shader.
package view

import (
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
)

const synopsis = `Usage: takt view [flags] FILE

Shows a .png, .jpg, .gltf, .glb or .frag file. Images and shaders are reloaded when saved.`

var viewers = map[string]func(path string) (engine.Game, error){
	".png": image, ".jpg": image, ".jpeg": image, ".gltf": model, ".glb": model, ".frag": shader, ".glsl": shader,
}

// Main runs the command.
func Main(args []string) error {
	flags, config := flag.NewFlagSet("view", flag.ContinueOnError), engine.Config{Dev: true}
	config.AddFlags(flags)
	info := flags.Bool("info", false, "print a model's triangles, bounds and animations as JSON, with no window")
	operands, err := cli.Parse(flags, synopsis, args)
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		return cli.Usagef("view takes one file: an image, a glTF model or a fragment shader")
	}
	path := operands[0]
	if *info {
		return printInfo(path, os.Stdout)
	}
	viewer := viewers[strings.ToLower(filepath.Ext(path))]
	if viewer == nil {
		return cli.Usagef("cannot tell what %s is: view shows .png, .jpg, .gltf, .glb and .frag files", path)
	}
	if files.Same(path, config.Screenshot) {
		return cli.Usagef("the screenshot would overwrite %s: give it another name", path)
	}
	game, err := viewer(path)
	if err != nil {
		return err
	}
	config.Window.Title = filepath.Base(path)
	game.Config, game.Update = config, quitOnEscape(game.Update)
	ctx, stop := cli.Interruptible()
	defer stop()
	_, err = engine.Run(ctx, game)
	return err
}

func quitOnEscape(update func(*engine.Tick) error) func(*engine.Tick) error {
	return func(t *engine.Tick) error {
		if t.Input.Pressed(input.KeyEscape) {
			return engine.Quit
		}
		if update == nil {
			return nil
		}
		return update(t)
	}
}

// image shows a picture as large as fits. It is enlarged by whole numbers only, in hard pixels.
func image(path string) (engine.Game, error) {
	smooth, err := scene.LoadImage(files.Split(path))
	if err != nil {
		return engine.Game{}, err
	}
	s, hard := scene.New(), smooth.WithFilter(scene.Nearest)
	s.Background = scene.Black
	sprite := s.Screen.Add(hard).SetOrigin(mgl32.Vec2{})
	floor := func(x float32) float32 { return float32(math.Floor(float64(x))) }
	return engine.Game{Scene: s, Frame: func(t *engine.Tick) error {
		size := smooth.Size()
		scale := min(t.View[0]/size[0], t.View[1]/size[1])
		if sprite.SetImage(smooth); scale >= 1 {
			scale = floor(scale)
			sprite.SetImage(hard)
		}
		margin := t.View.Sub(size.Mul(scale)).Mul(0.5)
		sprite.SetScale(mgl32.Vec2{scale, scale}).SetPosition(mgl32.Vec2{floor(margin[0]), floor(margin[1])})
		return nil
	}}, nil
}

// shader fills the window with a fragment shader, or shows one for meshes or sprites on a ball.
func shader(path string) (engine.Game, error) {
	loaded, err := scene.LoadShader(files.Split(path))
	if err != nil {
		return engine.Game{}, err
	}
	s := scene.New()
	switch _, fragment, _ := loaded.Sources(); {
	case slices.Contains(fragment.Files(), "takt/surface.glsl"):
		s.Camera.Distance = 1.5
		s.Add(scene.Sphere()).SetMaterial(&scene.Material{Shader: loaded, Roughness: 0.5})
	case slices.Contains(fragment.Files(), "takt/sprite.glsl"):
		s.Size, s.World.Shader = mgl32.Vec2{100, 100}, loaded
		s.World.AddCircle(mgl32.Vec2{50, 50}, 40, scene.White)
	default:
		s.Background, s.Passes = scene.Black, []*scene.Shader{loaded}
	}
	return engine.Game{Scene: s, Frame: engine.Orbit}, nil
}
