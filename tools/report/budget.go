package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

// The starts of the figures whose names a game has a say in, and which keep their letter case.
const (
	spanPrefix = "span:"
	gpuPrefix  = "gpu:"
)

var statistics = map[string]func(timing.Stats) time.Duration{
	"mean":  func(s timing.Stats) time.Duration { return s.Mean },
	"p50":   func(s timing.Stats) time.Duration { return s.P50 },
	"p90":   func(s timing.Stats) time.Duration { return s.P90 },
	"p99":   func(s timing.Stats) time.Duration { return s.P99 },
	"p99.9": func(s timing.Stats) time.Duration { return s.P999 },
	"worst": func(s timing.Stats) time.Duration { return s.Max },
	"max":   func(s timing.Stats) time.Duration { return s.Max },
}

// A budget is a limit on one statistic of one figure.
type budget struct {
	figure, statistic string
	limit             time.Duration
}

// parseBudget reads FIGURE.STATISTIC=TIME. The figure defaults to frame, and the statistic to p99.
func parseBudget(text string) (budget, error) {
	at := strings.LastIndex(text, "=")
	limit, err := time.ParseDuration(strings.TrimSpace(text[at+1:]))
	if at < 0 || err != nil || limit <= 0 {
		return budget{}, errors.New("give a name and a positive time with its unit, such as p99=20ms or update.p90=2ms")
	}

	b := budget{figure: strings.TrimSpace(text[:at]), statistic: "p99", limit: limit}
	isNamed := strings.HasPrefix(b.figure, spanPrefix) || strings.HasPrefix(b.figure, gpuPrefix)
	if !isNamed {
		b.figure = strings.ToLower(b.figure)
	}
	for statistic := range statistics {
		if b.figure == statistic {
			return budget{figure: "frame", statistic: statistic, limit: limit}, nil
		}
		if figure, found := strings.CutSuffix(b.figure, "."+statistic); found {
			b.figure = figure
			b.statistic = statistic
			break
		}
	}

	figures := timing.FigureNames()
	if !slices.Contains(figures, b.figure) && !isNamed {
		return b, fmt.Errorf("a budget names mean, p50, p90, p99, p99.9 or worst, "+
			"for a frame or after one of %s, gpu:PART or span:NAME and a dot", strings.Join(figures, ", "))
	}
	return b, nil
}

func checkBudgets(out io.Writer, runs []run, budgets []budget) error {
	var failures []error
	for _, r := range runs {
		for _, b := range budgets {
			failures = append(failures, b.check(out, r))
		}
	}
	return errors.Join(failures...)
}

// check prints a line if the run keeps the budget, and returns an error if not.
func (b budget) check(out io.Writer, r run) error {
	name := fmt.Sprintf("%s: %s %s", r.Path, b.figure, b.statistic)
	stats := r.Summary.Figures[b.figure]
	value := statistics[b.statistic](stats)
	switch {
	case r.Summary.Figures["frame"].Count == 0:
		return fmt.Errorf("%s cannot be checked: the run has no frames", name)
	case stats.Count == 0:
		return fmt.Errorf("%s cannot be checked: the figure is absent", name)
	case value > b.limit:
		return fmt.Errorf("%s is %s ms, over the budget of %v", name, timing.Millis(value), b.limit)
	}
	fmt.Fprintf(out, "%s is %s ms, within the budget of %v\n", name, timing.Millis(value), b.limit)
	return nil
}
