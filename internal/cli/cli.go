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
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			fmt.Printf("%s\n\nFlags:\n", synopsis)
			flags.SetOutput(os.Stdout)
			flags.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, Usagef("%w (-h lists the flags)", err)
		}
		if used := len(args) - flags.NArg(); flags.NArg() == 0 || used > 0 && args[used-1] == "--" {
			return append(operands, flags.Args()...), nil
		}
		operands, args = append(operands, flags.Arg(0)), flags.Args()[1:]
	}
}

// OneFile is for a flag that names a file. It refuses a second, which would drop the first in silence.
func OneFile(path *string) func(string) error {
	given := false
	return func(text string) error {
		if given && text != *path {
			return fmt.Errorf("it takes one file, and has %s already", *path)
		}
		*path, given = text, true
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
		os.Exit(0)
	}
	Warn(err.Error())
	showIfUnseen(err.Error())
	if _, usage := errors.AsType[usageError](err); usage {
		os.Exit(2)
	}
	os.Exit(1)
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
