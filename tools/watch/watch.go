// Package watch is takt watch: it runs a game, and at each save builds it again and plays on from the same tick.
//
// Package devlink has the contract between this tool and the engine.
package watch

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/cli"
)

const synopsis = `Usage: takt watch [DIR] [-- FLAGS]

Builds the game in DIR, or in this folder, and runs it with -dev and the FLAGS. At each save it builds
the game again, and plays on from the same tick. F5 starts afresh; closing the window or Ctrl-C ends it.

Flags for the build go in GOFLAGS, as in GOFLAGS=-tags=wayland.`

// Main runs the command.
func Main(args []string) error {
	if folder := os.Getenv(sweepVariable); folder != "" {
		return sweep(folder, os.Stdin)
	}
	folder, gameFlags, err := parse(args)
	if err != nil {
		return err
	}

	parent := os.Getppid()
	ctx, stop := cli.Interruptible()
	defer stop()
	s, err := newSession(ctx, folder, gameFlags)
	if err != nil && ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	defer s.close()
	if isRunByGo(s.project.env.GOCACHE) {
		go stopWithParent(ctx, parent, stop)
	}
	return s.run(ctx)
}

// isRunByGo reports whether go tool or go run has started this program. It is then their process that users kill.
func isRunByGo(cache string) bool {
	self, _ := os.Executable()
	return isWithin(self, cache) || strings.Contains(self, string(filepath.Separator)+"go-build")
}

// stopWithParent relies on an orphan's being given a new parent, which Windows does not do.
func stopWithParent(ctx context.Context, parent int, stop func()) {
	for ctx.Err() == nil && os.Getppid() == parent {
		time.Sleep(10 * pollEvery)
	}
	stop()
}

func parse(args []string) (folder string, gameFlags []string, err error) {
	if end := slices.Index(args, "--"); end >= 0 {
		args, gameFlags = args[:end], args[end+1:]
	}
	for i, arg := range args {
		switch {
		case slices.Contains([]string{"-h", "--h", "-help", "--help"}, arg):
			fmt.Println(synopsis)
			return "", nil, flag.ErrHelp
		case len(arg) > 1 && arg[0] == '-':
			mended := slices.Concat(args[:i], []string{"--"}, args[i:], gameFlags)
			return "", nil, cli.Usagef("the game's flags go after --, as in takt watch %s", commandLine(mended))
		}
	}
	switch len(args) {
	case 0:
		return ".", gameFlags, nil
	case 1:
		return args[0], gameFlags, nil
	}
	return "", nil, cli.Usagef("watch takes one folder, and the game's flags after --")
}

// commandLine joins arguments as they would be typed.
func commandLine(args []string) string {
	words := slices.Clone(args)
	for i, word := range words {
		if word == "" || strings.Contains(word, " ") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func say(format string, args ...any) { cli.Warn(fmt.Sprintf(format, args...)) }
