// Package view is takt view: it shows an image, a model or a fragment shader.
package view

import (
	"flag"
	"os"
	"path/filepath"
	"strings"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
)

const synopsis = `Usage: takt view [flags] FILE

Shows a .png, .jpg, .gltf, .glb or .frag file. Images and shaders are reloaded when saved.
A shader may be in Shadertoy's form, with images from -channel0 to -channel3.`

// Main runs the command.
func Main(args []string) error {
	flags := flag.NewFlagSet("view", flag.ContinueOnError)
	config := engine.Config{Dev: true}
	config.AddFlags(flags)
	info := flags.Bool("info", false, "print a model's triangles, bounds and animations as JSON, with no window")
	var channels channelPaths
	channels.addFlags(flags)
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
	for _, read := range append(channels[:], path) {
		if files.Same(read, config.Screenshot) {
			return cli.Usagef("the screenshot would overwrite %s: give it another name", read)
		}
	}

	game, err := open(path, channels)
	if err != nil {
		return err
	}
	config.Window.Title = filepath.Base(path)
	game.Config = config
	game.Update = quitOnEscape(game.Update)
	ctx, stop := cli.Interruptible()
	defer stop()
	_, err = engine.Run(ctx, game)
	return err
}

// open returns the game that shows a file.
func open(path string, channels channelPaths) (engine.Game, error) {
	extension := strings.ToLower(filepath.Ext(path))
	isShader := extension == ".frag" || extension == ".glsl"
	switch {
	case isShader:
		return shader(path, channels)
	case channels != channelPaths{}:
		return engine.Game{}, errNoChannels(path)
	case extension == ".png" || extension == ".jpg" || extension == ".jpeg":
		return picture(path)
	case extension == ".gltf" || extension == ".glb":
		return model(path)
	}
	const known = ".png, .jpg, .gltf, .glb and .frag"
	return engine.Game{}, cli.Usagef("cannot tell what %s is: view shows %s files", path, known)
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
