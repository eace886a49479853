// Package report is takt report: it prints, compares, charts, converts and gates saved timings.
package report

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/loop/timing"
)

const synopsis = `Usage: takt report [flags] FILE…

Prints the summary of a timing that was saved with -timing NAME.json, or several side by side.
With a budget or a baseline, it exits with 1 unless the runs are shown to keep it: so also if one
failed, ended early or is too noisy to judge.`

// A run is a timing file.
type run struct {
	*timing.Report
	Path string
}

type options struct {
	html       string
	csv        string
	trace      string
	budgets    []budget
	baselines  []string
	maxRegress float64
	regressSet bool
}

func (o *options) define(flags *flag.FlagSet) {
	o.maxRegress = 0.1
	flags.Func("html", "write a page with charts to `FILE`", cli.OneFile(&o.html))
	flags.Func("csv", "convert the run to a table in `FILE`, which ends in .csv", cli.OneFile(&o.csv))
	flags.Func("trace", "convert the run for Perfetto, to a `FILE` that ends in .trace.json", cli.OneFile(&o.trace))
	flags.Func("budget", "a `LIMIT` such as p99=20ms or update.p90=2ms; repeat it or use commas for more", o.addBudgets)
	flags.Func("baseline", "a timing `FILE` to compare with; repeat it for several runs", o.addBaseline)
	flags.Func("max-regress", "how much slower than the baseline passes, in `PERCENT` (default 10%)", o.setMaxRegress)
}

func (o *options) addBudgets(text string) error {
	for part := range strings.SplitSeq(text, ",") {
		b, err := parseBudget(part)
		if err != nil {
			return err
		}
		o.budgets = append(o.budgets, b)
	}
	return nil
}

func (o *options) addBaseline(path string) error {
	o.baselines = append(o.baselines, path)
	return nil
}

func (o *options) setMaxRegress(text string) error {
	number := strings.TrimSpace(strings.TrimSuffix(text, "%"))
	percent, err := strconv.ParseFloat(number, 64)
	inRange := percent >= 0 && percent <= 1e6 // which NaN is not
	if err != nil || !inRange {
		return errors.New("give a percentage such as 10%")
	}
	o.maxRegress = percent / 100
	o.regressSet = true
	return nil
}

// check refuses flags that do not go together, or with the files.
func (o *options) check(paths []string) error {
	for _, c := range o.conversions() {
		if err := c.check(paths, o.baselines); err != nil {
			return err
		}
	}
	isThePage := func(path string) bool { return files.Same(path, o.html) }
	switch {
	case len(paths) == 0:
		return cli.Usagef("report needs a timing file: save one with -timing NAME.json")
	case o.regressSet && len(o.baselines) == 0:
		return cli.Usagef("-max-regress needs a -baseline to compare with")
	case slices.ContainsFunc(slices.Concat(paths, o.baselines), isThePage):
		return cli.Usagef("the page would overwrite the timing file %s: give it another name", o.html)
	case o.html != "" && !strings.Contains(strings.ToLower(o.html), ".htm"):
		return cli.Usagef("-html names the page to write: end %s in .html", o.html)
	}
	return o.checkOutputs()
}

// Main runs the command.
func Main(args []string, out io.Writer) error {
	o := &options{}
	flags := flag.NewFlagSet("report", flag.ContinueOnError)
	o.define(flags)
	paths, err := cli.Parse(flags, synopsis, args)
	if err != nil {
		return err
	}
	if err := o.check(paths); err != nil {
		return err
	}

	memory.Pace()
	all, err := load(slices.Concat(o.baselines, paths))
	if err != nil {
		return err
	}

	if len(all) == 1 {
		fmt.Fprint(out, all[0].Report)
	} else {
		printSideBySide(out, all)
	}
	if err := o.writeOutputs(all); err != nil {
		return err
	}
	return o.gate(out, all)
}

func load(paths []string) ([]run, error) {
	var runs []run
	for _, path := range paths {
		report, err := timing.Load(path)
		if err != nil {
			return nil, err
		}
		runs = append(runs, run{Report: report, Path: path})
	}
	return runs, nil
}

// gate holds the runs to the budgets and the baselines, if there are any. The baselines come first in all.
func (o *options) gate(out io.Writer, all []run) error {
	if len(o.budgets) == 0 && len(o.baselines) == 0 {
		return nil
	}
	if err := checkEndings(out, all); err != nil {
		return err
	}

	baselines := all[:len(o.baselines)]
	runs := all[len(o.baselines):]
	err := checkBudgets(out, runs, o.budgets)
	if len(baselines) > 0 {
		err = errors.Join(err, checkRegression(out, baselines, runs, o.maxRegress))
	}
	return err
}

// checkEndings fails runs that did not finish, whatever their frames took.
func checkEndings(out io.Writer, runs []run) error {
	var unfinished []error
	for _, r := range runs {
		switch r.Ending.How {
		case timing.Finished:
		case timing.Early, timing.Failed:
			unfinished = append(unfinished, fmt.Errorf("%s cannot be judged, since the run %s", r.Path, r.Ending))
		default:
			fmt.Fprintf(out, "%s is of version 1, which does not say how a run ended: it is taken as finished\n",
				r.Path)
		}
	}
	return errors.Join(unfinished...)
}
