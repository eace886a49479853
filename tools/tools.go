// Package tools hands the takt program's command line to its tools.
package tools

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/tools/bench"
	"github.com/takt-engine/takt/tools/report"
	"github.com/takt-engine/takt/tools/starter"
	"github.com/takt-engine/takt/tools/view"
	"github.com/takt-engine/takt/tools/watch"
)

const synopsis = `Usage:
  takt [flags]                 the demo
  takt view [flags] FILE       show an image, a Tiled map, a model or a fragment shader
  takt bench [flags] [NAME…]   time the workloads
  takt report [flags] FILE…    read, compare and gate saved timings
  takt new [flags] DIR         start a game
  takt watch [DIR] [-- FLAGS]  run a game, and play on with its new code at each save
  takt -version                tell the build

Each command has its own -h.`

// version is set by scripts/release.
var version string

// Dispatch runs the tool that the first argument names, and exits. It returns if there is none.
func Dispatch(source fs.FS) {
	cli.Synopsis = synopsis
	if len(os.Args) < 2 {
		return
	}

	name, args := os.Args[1], os.Args[2:]
	switch name {
	case "view":
		cli.Exit(view.Main(args))
	case "bench":
		cli.Exit(bench.Main(args))
	case "report":
		cli.Exit(report.Main(args, os.Stdout))
	case "new":
		cli.Exit(starter.Main(args, source))
	case "watch":
		cli.Exit(watch.Main(args))
	case "help": // takt help new is takt new -h
		os.Args = slices.Concat(os.Args[:1], args, []string{"-h"})
		Dispatch(source)
	case "version", "-version", "--version":
		fmt.Printf("takt %s, %s %s/%s\n", buildVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
		cli.Exit(nil)
	default:
		if !strings.HasPrefix(name, "-") {
			const choices = "view, bench, report, new or watch, or none for the demo"
			cli.Exit(cli.Usagef("unknown command %q: choose %s", name, choices))
		}
	}
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(version, info.Main.Version)
	}
	return cmp.Or(version, "(devel)")
}
