package engine

import (
	"flag"
	"fmt"
	"maps"
	"os"

	"github.com/takt-engine/takt/internal/cli"
)

// Main reads the command line, runs the game and exits: with 0, with 1 and a message after a
// failure, or with 2 for wrong usage. Ctrl-C, SIGTERM and SIGHUP end the run cleanly.
//
// A game defines flags of its own with package flag before it calls Main, and reads them in Start.
func Main(game Game) { cli.Exit(runCommandLine(game)) }

func runCommandLine(game Game) error {
	config := &game.Config
	own := map[string]bool{}
	shared := flag.NewFlagSet("", flag.ContinueOnError)
	config.AddFlags(shared)
	flag.VisitAll(func(f *flag.Flag) { own[f.Name] = true })
	shared.VisitAll(func(f *flag.Flag) {
		if !own[f.Name] { // a game's flag hides a shared one of the same name
			flag.Var(f.Value, f.Name, f.Usage)
			flag.Lookup(f.Name).DefValue = f.DefValue
		}
	})
	operands, err := cli.Parse(flag.CommandLine, cli.Synopsis, os.Args[1:])
	if err != nil {
		return err
	}
	if len(operands) > 0 && (operands[0] == "true" || operands[0] == "false") {
		return cli.Usagef("unexpected argument %q: join it to its flag, as in -vsync=false", operands[0])
	}
	if len(operands) > 0 {
		return cli.Usagef("unexpected argument %q (-h lists what is expected)", operands[0])
	}
	settings := map[string]string{}
	maps.Copy(settings, config.Settings)
	flag.Visit(func(f *flag.Flag) {
		if own[f.Name] {
			settings[f.Name] = f.Value.String()
		}
	})
	config.Settings = settings

	ctx, stop := cli.Interruptible()
	defer stop()
	report, err := Run(ctx, game)
	if err == nil && config.Summary {
		fmt.Print(report)
	}
	return err
}

// Exit ends the program as [Main] does, for one that calls [Run] or has a loop of its own. An error
// is printed, or shown in a dialog if the program was started on Windows with no console.
func Exit(err error) { cli.Exit(err) }
