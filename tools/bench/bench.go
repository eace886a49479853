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
	"strconv"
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

// A workload is one row of the table.
type workload struct {
	name   string
	args   []string
	noDraw bool // Mesa takes every call and draws nothing, which leaves the engine's own cost
}

func workloads(count int) []workload {
	const still, flat = "-scene empty -size 320x240 -vsync=false -fps ", " -size 1280x720 -loop simple -vsync=false -count "
	sprites := strings.Fields("-scene sprites" + flat + strconv.Itoa(cmp.Or(count, 100_000)))
	cubes := strings.Fields("-scene cubes" + flat + strconv.Itoa(cmp.Or(count, 20_000)))
	return []workload{
		{"pacing/hz=60", strings.Fields(still + "60"), false},
		{"pacing/hz=144", strings.Fields(still + "144"), false},
		{"pacing/hz=240", strings.Fields(still + "240"), false},
		{"uneven", strings.Fields(still + "60 -load 1ms-5ms"), false},
		{"motion", strings.Fields("-scene marker -size 1280x64"), false},
		{"response", strings.Fields("-scene steer -size 1280x64"), false},
		{"sprites/cost=whole", sprites, false}, {"sprites/cost=engine", sprites, true},
		{"cubes/cost=whole", cubes, false}, {"cubes/cost=engine", cubes, true},
	}
}

type options struct {
	repeats, count   int
	duration, warmUp time.Duration
	format, loop     string
}

// Main runs the command.
func Main(args []string) error {
	flags, o := flag.NewFlagSet("bench", flag.ContinueOnError), &options{}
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
	if len(rows) > 0 && o.format == "go" {
		printGo(os.Stdout, rows)
	} else if len(rows) > 0 {
		printTable(os.Stdout, rows)
	}
	return err
}

func (o *options) choose(names []string) (chosen []workload, err error) {
	if o.repeats < 1 || o.duration <= 0 || o.warmUp < 0 || o.count < 0 {
		return nil, errors.New("-repeats and -duration must be positive, and -warmup and -count not negative")
	}
	if o.format != "table" && o.format != "go" {
		return nil, fmt.Errorf("unknown format %q: choose table or go", o.format)
	}
	if len(names) == 0 && o.loop == "all" {
		names = []string{"uneven", "motion"}
	}
	if len(names) == 0 {
		chosen = workloads(o.count)
	}
	for _, name := range names {
		named := slices.DeleteFunc(workloads(o.count), func(w workload) bool { return !strings.HasPrefix(w.name+"/", strings.ToLower(name)+"/") })
		if chosen = append(chosen, named...); len(named) == 0 {
			return nil, fmt.Errorf("unknown workload %q: choose from pacing, uneven, motion, response, sprites, cubes", name)
		}
	}
	if o.loop == "" {
		return chosen, nil
	}
	styles := loop.Styles()
	if o.loop != "all" {
		styles = styles[:1]
		styles[0], err = loop.StyleNamed(o.loop)
	}
	var varied []workload
	for _, w := range chosen {
		for _, style := range styles {
			varied = append(varied, workload{w.name + "/loop=" + style.Name, slices.Concat(w.args, []string{"-loop", style.Name}), w.noDraw})
		}
	}
	return varied, err
}

// measure returns the rows that were finished, even with an error.
func (o *options) measure(ctx context.Context, chosen []workload) (rows []row, err error) {
	folder, err := os.MkdirTemp("", "takt-bench")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	bar := progressbar.NewOptions(len(chosen)*o.repeats, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionClearOnFinish(),
		progressbar.OptionSetRenderBlankState(true), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))))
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

func (o *options) run(ctx context.Context, w workload, path string) (result, error) {
	program, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	warmUp := o.warmUp
	if strings.HasPrefix(w.name, "response") {
		warmUp *= settling
	}
	// A slow machine may need longer to get past the warm-up.
	for length := warmUp + o.duration; ; length *= 2 {
		command := exec.CommandContext(ctx, program, slices.Concat(w.args, []string{"-duration", length.String(), "-timing", path})...)
		var complaint bytes.Buffer
		if command.Stderr = &complaint; w.noDraw {
			command.Env = append(os.Environ(), "GALLIUM_NOOP=1")
		}
		if err := command.Run(); ctx.Err() != nil {
			return result{}, errors.New("interrupted")
		} else if err != nil {
			return result{}, errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(complaint.String()), cli.Program()+": "), err.Error()))
		}
		report, err := timing.Load(path)
		if err != nil {
			return result{}, err
		}
		if r := warmed(report, warmUp); r.Summary.Frames > 0 {
			return r, nil
		}
		if length > 8*(warmUp+o.duration) {
			return result{}, errors.New("no frame was drawn after the warm-up: leave the window open, or raise -duration")
		}
	}
}
