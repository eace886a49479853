// Package cli gives every command the same manners: one line for an error, and exit codes of 0 for
// success, 1 for a failure and 2 for wrong usage.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/takt-engine/takt/internal/devlink"
)

const (
	exitSuccess = 0
	exitFailure = 1
	exitUsage   = 2
)

type usageError struct{ error }

// Usagef returns an error that counts as wrong usage.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Parse reads flags, which may stand before or after the other arguments, and returns those.
// For -h it prints the synopsis and the flags, and returns flag.ErrHelp.
func Parse(flags *flag.FlagSet, synopsis string, args []string) ([]string, error) {
	flags.Init(flags.Name(), flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	var operands []string
	for {
		err := flags.Parse(args)
		if errors.Is(err, flag.ErrHelp) {
			printHelp(flags, synopsis)
			return nil, err
		}
		if err != nil {
			return nil, Usagef("%w (-h lists the flags)", err)
		}

		rest := flags.Args()
		used := len(args) - len(rest)
		flagsEnded := used > 0 && args[used-1] == "--"
		if len(rest) == 0 || flagsEnded {
			return append(operands, rest...), nil
		}
		operands = append(operands, rest[0])
		args = rest[1:]
	}
}

func printHelp(flags *flag.FlagSet, synopsis string) {
	fmt.Printf("%s\n\nFlags:\n", synopsis)
	flags.SetOutput(os.Stdout)
	flags.PrintDefaults()
}

// OneFile is for a flag that names a file. It refuses a second, which would drop the first in silence.
func OneFile(path *string) func(string) error {
	given := false
	return func(text string) error {
		if given && text != *path {
			return fmt.Errorf("it takes one file, and has %s already", *path)
		}
		*path = text
		given = true
		return nil
	}
}

// Program returns the name that the program was started by.
func Program() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }

// Warn prints a message that does not end the program.
func Warn(message string) { fmt.Fprintf(os.Stderr, "%s: %s\n", Program(), message) }

// Exit ends the program, with the message and code that err calls for.
func Exit(err error) {
	if err == nil || errors.Is(err, flag.ErrHelp) {
		os.Exit(exitSuccess)
	}
	Warn(err.Error())
	devlink.NoteError()
	showIfUnseen(err.Error())
	if _, usage := errors.AsType[usageError](err); usage {
		os.Exit(exitUsage)
	}
	os.Exit(exitFailure)
}

// Synopsis heads the help of a game. The takt program adds its commands.
var Synopsis = "Usage: " + Program() + " [flags]"

// Interruptible returns a context that ends on Ctrl-C, SIGTERM or the closing of the terminal.
// A second signal ends the program at once, in case it hangs.
func Interruptible() (context.Context, context.CancelFunc) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) }) // one key press can arrive twice
	return ctx, stop
}
