// Package view is takt view: it shows an image, a map, a model, an environment or a fragment shader.
package view

import (
	"flag"
	"os"
	"path/filepath"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
)

const synopsis = `Usage: takt view [flags] FILE

Shows a ` + knownExtensions + ` file.
Drop a file on the window to open it. Images, maps and shaders are reloaded when saved.
A shader may be in Shadertoy's form, with images from -channel0 to -channel3.`

// Main runs the command.
func Main(args []string) error {
	flags := flag.NewFlagSet("view", flag.ContinueOnError)
	config := engine.Config{Dev: true}
	config.AddFlags(flags)
	var o options
	o.addFlags(flags)
	operands, err := cli.Parse(flags, synopsis, args)
	if err != nil {
		return err
	}
	if len(operands) != 1 {
		return cli.Usagef("view takes one file: an image, a map, a model, an environment or a fragment shader")
	}
	memory.Pace()
	path := operands[0]
	if o.info {
		memory.ShowNothing()
		return printInfo(path, &o, os.Stdout)
	}
	for _, read := range append(o.channels[:], o.environment, path) {
		if files.Same(read, config.Screenshot) {
			return cli.Usagef("the screenshot would overwrite %s: give it another name", read)
		}
	}
	o.noCaption = config.Screenshot != ""

	v := &viewer{options: o, isTaped: config.Record != "" || config.Replay != ""}
	game, err := v.openFirst(path)
	if err != nil {
		return err
	}
	config.Window.Title = filepath.Base(path)
	game.Config = config
	ctx, stop := cli.Interruptible()
	defer stop()
	_, err = engine.Run(ctx, game)
	return err
}
