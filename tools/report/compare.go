package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/takt-engine/takt/loop/timing"
)

// printSideBySide prints a column for each run, with its differences from the first.
func printSideBySide(out io.Writer, runs []run) {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	row := func(name string, cell func(run) string) {
		fmt.Fprint(table, timing.Printable(name))
		for _, r := range runs {
			fmt.Fprint(table, "\t", timing.Printable(cell(r)))
		}
		fmt.Fprintln(table)
	}
	number := func(name string, value func(*timing.Summary) float64) {
		row(name, func(r run) string {
			own := value(&r.Summary)
			return fmt.Sprintf("%.6g", float64(int64(own*10+0.5))/10) + change(value(&runs[0].Summary), own, r == runs[0])
		})
	}
	row("", func(r run) string { return r.Path })
	for _, name := range differences(runs) {
		row(name, func(r run) string { return conditions(r)[name] })
	}
	row("ending", func(r run) string { return cmp.Or(string(r.Ending.How), "absent") })
	number("frames", func(s *timing.Summary) float64 { return float64(s.Frames) })
	number("frames a second", func(s *timing.Summary) float64 { return s.Rate })
	number("1 % low", func(s *timing.Summary) float64 { return s.Low1 })
	number("0.1 % low", func(s *timing.Summary) float64 { return s.Low01 })
	number("deadlines missed", func(s *timing.Summary) float64 { return float64(s.Missed) })
	row("never shown", func(r run) string {
		if r.Summary.Source == "" {
			return "absent"
		}
		return fmt.Sprintf("%d (%s)", r.Summary.Discarded, r.Summary.Source)
	})
	number("hitches", func(s *timing.Summary) float64 { return float64(s.Hitches) })
	number("CPU %", func(s *timing.Summary) float64 { return 100 * s.CPUShare })
	for _, figure := range runs[0].Summary.Names() {
		for _, statistic := range []string{"p50", "p90", "p99", "p99.9", "worst"} {
			if figure != "frame" && statistic != "p50" && statistic != "p99" {
				continue
			}
			first := statistics[statistic](runs[0].Summary.Figures[figure])
			row(figure+" "+statistic+" ms", func(r run) string {
				if r.Summary.Figures[figure].Count == 0 {
					return "absent"
				}
				own := statistics[statistic](r.Summary.Figures[figure])
				return timing.Millis(own) + change(float64(first), float64(own), r == runs[0])
			})
		}
	}
	_ = table.Flush() // nothing can be done about a closed standard output
	for _, r := range runs {
		if len(r.Summary.Worst) > 0 {
			fmt.Fprintf(out, "%s: %s\n", r.Path, timing.Printable(r.Summary.Worst[0].String()))
		}
	}
}

func change(from, to float64, isFirst bool) string {
	if isFirst || from == 0 {
		return ""
	}
	return fmt.Sprintf(" (%+.1f %%)", 100*(to/from-1))
}

// conditions returns what a run was made under.
func conditions(r run) map[string]string {
	all := map[string]string{}
	maps.Copy(all, r.Settings)
	all["renderer"], all["title"] = r.Renderer, r.Title
	return all
}

// differences names the conditions that are not the same in all runs.
func differences(runs []run) (names []string) {
	first := conditions(runs[0])
	for _, r := range runs[1:] {
		own := conditions(r)
		for _, name := range slices.Concat(slices.Collect(maps.Keys(first)), slices.Collect(maps.Keys(own))) {
			if own[name] != first[name] {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func describe(runs []run, name string) string {
	var values []string
	for _, r := range runs {
		values = append(values, fmt.Sprintf("%q", conditions(r)[name]))
	}
	return timing.Printable(name) + " " + strings.Join(slices.Compact(values), " and ")
}
