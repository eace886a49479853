package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
)

// A conversion is a file for other tools that a run is saved as.
type conversion struct {
	flag, suffix string // the suffix is what tells Report.Save the format
	path         string
}

// conversions returns those that were asked for.
func (o *options) conversions() []conversion {
	all := []conversion{
		{flag: "-csv", suffix: ".csv", path: o.csv},
		{flag: "-trace", suffix: ".trace.json", path: o.trace},
	}
	return slices.DeleteFunc(all, func(c conversion) bool { return c.path == "" })
}

// check refuses one that does not go with the files to be read.
func (c conversion) check(runs, baselines []string) error {
	isTheOutput := func(path string) bool { return files.Same(path, c.path) }
	switch {
	case len(runs) == 0:
		return cli.Usagef("%s names the file to write: give the timing file too, as in %[1]s run%s run.json",
			c.flag, c.suffix)
	case len(runs) > 1:
		return cli.Usagef("%s converts one timing file, and there are %d", c.flag, len(runs))
	case slices.ContainsFunc(slices.Concat(runs, baselines), isTheOutput):
		return cli.Usagef("%s would overwrite the timing file %s: give it another name", c.flag, c.path)
	case !strings.HasSuffix(strings.ToLower(c.path), c.suffix):
		return cli.Usagef("%s names the file to write: end %s in %s", c.flag, c.path, c.suffix)
	}
	return nil
}

// checkOutputs reports why a file could not be written, before any is.
func (o *options) checkOutputs() error {
	for _, c := range o.conversions() {
		if err := timing.CheckPath(c.path); err != nil {
			return err
		}
	}
	if o.html == "" {
		return nil
	}
	return pageKind.Check(o.html)
}

// writeOutputs converts the last of the runs, which is no baseline, and writes the page of them all.
func (o *options) writeOutputs(all []run) error {
	last := all[len(all)-1]
	for _, c := range o.conversions() {
		if len(last.Frames) == 0 {
			return fmt.Errorf("cannot write %s: %s has no frames", c.path, last.Path)
		}
		if err := last.Save(c.path); err != nil {
			return err
		}
	}
	if o.html == "" {
		return nil
	}
	return pageKind.Write(o.html, func(w io.Writer) error { return writePage(w, all) })
}
