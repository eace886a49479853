// Package bench is takt bench: it runs the workloads, each as a user would from the command line,
// and prints their frame timing.
package bench

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
)

const synopsis = `Usage: takt bench [flags] [NAME…]

Times the workloads: pacing, uneven, motion, response, sprites and cubes, or those named.`

// settling is how many warm-ups the loop is given to find the refreshes and narrow its margin.
const settling = 4

type options struct {
	repeats, count   int
	duration, warmUp time.Duration
	format, loop     string
}

// Main runs the command.
func Main(args []string) error {
	o := &options{}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.IntVar(&o.repeats, "repeats", 3, "run each workload `N` times, and show the median")
	flags.DurationVar(&o.duration, "duration", 1500*time.Millisecond, "measure each run for this `TIME`")
	flags.DurationVar(&o.warmUp, "warmup", 400*time.Millisecond, "after leaving out this `TIME`")
	flags.IntVar(&o.count, "count", 0, "draw `N` sprites and cubes (default 100000 and 20000)")
	flags.StringVar(&o.format, "format", "table", "`table`, or go for lines that benchstat reads")
	flags.StringVar(&o.loop, "loop", "", "use the loop of that `NAME`, or compare all of them with all")
	names, err := cli.Parse(flags, synopsis, args)
	if err != nil {
		return err
	}
	chosen, err := o.choose(names)
	if err != nil {
		return cli.Usagef("%w", err)
	}

	ctx, stop := cli.Interruptible()
	defer stop()
	rows, err := o.measure(ctx, chosen)
	if len(rows) == 0 {
		return err
	}

	if o.format == "go" {
		printGo(os.Stdout, rows)
	} else {
		printTable(os.Stdout, rows)
	}
	return err
}

// choose checks the options, and returns the workloads that they and the names ask for.
func (o *options) choose(names []string) ([]workload, error) {
	if o.repeats < 1 || o.duration <= 0 || o.warmUp < 0 || o.count < 0 {
		return nil, errors.New("-repeats and -duration must be positive, and -warmup and -count not negative")
	}
	if o.format != "table" && o.format != "go" {
		return nil, fmt.Errorf("unknown format %q: choose table or go", o.format)
	}

	if len(names) == 0 && o.loop == "all" {
		names = []string{"uneven", "motion"}
	}
	chosen, err := workloadsNamed(names, o.count)
	if err != nil {
		return nil, err
	}

	switch o.loop {
	case "":
		return chosen, nil
	case "all":
		return inEachLoop(chosen, loop.Styles()...), nil
	}
	style, err := loop.StyleNamed(o.loop)
	if err != nil {
		return nil, err
	}
	return inEachLoop(chosen, style), nil
}

// measure returns the rows that were finished, even with an error.
func (o *options) measure(ctx context.Context, chosen []workload) (rows []row, err error) {
	folder, err := os.MkdirTemp("", "takt-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)

	bar := progressbar.NewOptions(len(chosen)*o.repeats,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
	)
	defer bar.Finish() //nolint:errcheck // the bar is only for show

	for _, w := range chosen {
		bar.Describe(w.name)
		if w.noDraw && len(rows) > 0 && !strings.Contains(rows[0].runs[0].Renderer, "llvmpipe") {
			continue // with a GPU, the CPU's time is the engine's cost already
		}
		r := row{name: w.name}
		for range o.repeats {
			result, err := o.run(ctx, w, filepath.Join(folder, "timing.json"))
			if err != nil {
				return rows, fmt.Errorf("%s: %w", w.name, err)
			}
			r.runs = append(r.runs, result)
			_ = bar.Add(1)
		}
		rows = append(rows, r)
	}
	return rows, nil
}

// run measures the workload once, by way of a timing file at path.
func (o *options) run(ctx context.Context, w workload, path string) (result, error) {
	warmUp := o.warmUp
	if strings.HasPrefix(w.name, "response") {
		warmUp *= settling
	}

	// A slow machine may need longer to get past the warm-up.
	usualLength := warmUp + o.duration
	for length := usualLength; length <= 16*usualLength; length *= 2 {
		if err := w.play(ctx, length, path); err != nil {
			return result{}, err
		}
		report, err := timing.Load(path)
		if err != nil {
			return result{}, err
		}
		if r := warmed(report, warmUp); r.Summary.Frames > 0 {
			return r, nil
		}
	}
	return result{}, errors.New("no frame was drawn after the warm-up: leave the window open, or raise -duration")
}

// play runs this program again, as the workload, and has it save its timing.
func (w workload) play(ctx context.Context, length time.Duration, timingPath string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	args := slices.Concat(w.args, []string{"-duration", length.String(), "-timing", timingPath})
	command := exec.CommandContext(ctx, program, args...)
	var stderr bytes.Buffer
	command.Stderr = &stderr
	if w.noDraw {
		command.Env = append(os.Environ(), "GALLIUM_NOOP=1")
	}

	err = command.Run()
	if ctx.Err() != nil {
		return errors.New("interrupted")
	}
	if err != nil {
		message := strings.TrimPrefix(strings.TrimSpace(stderr.String()), cli.Program()+": ")
		return errors.New(cmp.Or(message, err.Error()))
	}
	return nil
}
