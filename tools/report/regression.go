package report

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

const (
	parts       = 10                    // into which lone runs are cut, to see how much they wander
	leastChange = 20 * time.Microsecond // a smaller one is lost in what a clock and a cache do
	leastDoubt  = 0.05                  // the share that may be in doubt beyond a limit that is smaller still
)

// checkRegression passes runs only if they are shown to be within limit of the baselines. Their own
// spread can count against them, and never for them.
func checkRegression(out io.Writer, baselines, runs []run, limit float64) error {
	if err := checkComparable(baselines, runs); err != nil {
		return err
	}
	if len(runs) <= len(baselines) {
		return judgeAll(out, "", baselines, runs, limit)
	}

	// This is what a shell makes of -baseline old*.json new.json. The old runs must not hide the new one.
	fmt.Fprintln(out, "There are more runs than baselines, so each is judged alone. "+
		"Each baseline needs a -baseline of its own.")
	var failures []error
	for _, r := range runs {
		failures = append(failures, judgeAll(out, r.Path+": ", baselines, []run{r}, limit))
	}
	return errors.Join(failures...)
}

func checkComparable(baselines, runs []run) error {
	all := slices.Concat(baselines, runs)
	if err := checkSameConditions(all); err != nil {
		return err
	}
	if err := checkEnoughFrames(all); err != nil {
		return err
	}
	return checkNoneEndedEarly(baselines, runs)
}

func checkSameConditions(all []run) error {
	var unlike []string
	for _, name := range differences(all) {
		lacksIt := func(r run) bool { return r.Settings[name] == "" }
		switch {
		case name == "title", name == "load": // -load stands for a slower game, to try the gate with
		case name == "recording" && slices.ContainsFunc(all, lacksIt): // version 1 does not name it
		default:
			unlike = append(unlike, describe(all, name))
		}
	}
	if len(unlike) > 0 {
		return fmt.Errorf("the runs cannot be compared, since their renderer or settings differ: %s",
			strings.Join(unlike, "; "))
	}
	return nil
}

func checkEnoughFrames(all []run) error {
	for _, r := range all {
		frames := len(frameMedian.values(r))
		switch {
		case frames == 0:
			return fmt.Errorf("%s cannot be compared: the run has no frames", r.Path)
		case frames < parts:
			return fmt.Errorf("%s is too short to judge: it has %d frames after its first, and needs %d",
				r.Path, frames, parts)
		}
	}
	return nil
}

// checkNoneEndedEarly wants each run to have half the frames of some baseline, or half its time.
func checkNoneEndedEarly(baselines, runs []run) error {
	for _, r := range runs {
		own := &r.Summary
		isComparable := func(baseline run) bool {
			return 2*own.Frames >= baseline.Summary.Frames || 2*own.Duration >= baseline.Summary.Duration
		}
		if !slices.ContainsFunc(baselines, isComparable) {
			return fmt.Errorf("%s cannot pass, since the run ended early: it has %d frames, and the baseline %d",
				r.Path, own.Frames, baselines[0].Summary.Frames)
		}
	}
	return nil
}

// judgeAll prints each measure that passes, and returns an error for the others.
func judgeAll(out io.Writer, heading string, baselines, runs []run, limit float64) error {
	var failures []error
	frame := slices.Min(frameMedian.ofEach(baselines))
	for _, m := range measures {
		c := comparison{baselines: m.ofEach(baselines), runs: m.ofEach(runs), limit: limit}
		if c.baselines == nil {
			continue
		}
		if c.runs == nil {
			failures = append(failures, fmt.Errorf("%s%s is absent, but the baseline has it", heading, m.name))
			continue
		}

		c.weigh(m, frame, baselines, runs)
		line := fmt.Sprintf("%s%s went from %s to %s ms%s",
			heading, m.name, inMillis(c.before), inMillis(c.after), change(c.before, c.after))
		if err := c.verdict(); err != nil {
			failures = append(failures, fmt.Errorf("%s, %w", line, err))
		} else {
			fmt.Fprintln(out, line)
		}
	}
	return errors.Join(failures...)
}

// A comparison is of one measure. Times are in nanoseconds.
type comparison struct {
	baselines, runs []float64
	limit           float64

	before, after float64
	typical       float64 // of the runs: what most of them, or most parts of a lone one, come to
	allowed       float64 // the most that after may be
	certain       float64 // the most that it might be without the noise, and that any one run may be
	noise         float64 // two standard errors of the change
}

// weigh works out what the verdict rests on. frame is the quickest baseline's median frame.
func (c *comparison) weigh(m measure, frame float64, baselines, runs []run) {
	least := max(float64(leastChange), m.least*frame)
	var slack float64
	if m.tail != nil { // it may grow by as much as the baseline's lies above the median
		slack = min(max(slices.Min(c.baselines)-frame, 0), frame/2)
	}
	allowedOver := func(value float64) float64 { return value + max(c.limit*value, least) + slack }
	certainOver := func(value float64) float64 {
		return allowedOver(value) + max(c.limit*value, leastDoubt*value, least) + slack
	}

	// A baseline that was disturbed would hide a regression, so only those near the quickest count.
	disturbed := certainOver(slices.Min(c.baselines))
	quiet := slices.DeleteFunc(slices.Clone(c.baselines), func(value float64) bool { return value > disturbed })
	c.before = mean(quiet)
	c.after = mean(c.runs)
	c.typical = percentile(c.runs, 0.5)
	c.allowed = allowedOver(c.before)
	c.certain = certainOver(c.before)
	c.noise = 2 * math.Hypot(standardError(quiet), standardError(c.runs))

	if len(baselines) == 1 {
		growth := m.growthByPart(baselines[0], runs[0], parts)
		c.typical = c.before + percentile(growth, 0.5)
		if m.tail == nil { // a tenth of a run has no tail to speak of
			c.noise = 2 * standardError(growth)
		}
	}
}

func (c *comparison) verdict() error {
	slowest := slices.Max(c.runs)
	switch {
	case c.after > c.allowed && c.typical > max(c.allowed, slices.Max(c.baselines)):
		return fmt.Errorf("a regression of more than %.4g %%", 100*c.limit)
	case c.after <= c.allowed && slowest <= c.certain && c.after+c.noise <= c.certain:
		return nil
	case len(c.baselines) == 1:
		return errors.New("and is too noisy to judge: the change differs from one part of the run to another; " +
			"give three runs a side, from a quiet machine")
	}
	return fmt.Errorf("and is too noisy to judge: the baselines have %s ms, of which those near the quickest count, "+
		"and the runs %s; time them again in turn, on a quiet machine", list(c.baselines), list(c.runs))
}

func inMillis(nanoseconds float64) string { return timing.Millis(time.Duration(nanoseconds)) }

func list(values []float64) string {
	var texts []string
	for _, value := range values {
		texts = append(texts, inMillis(value))
	}
	return strings.Join(texts, ", ")
}
