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
	t := table{out: tabwriter.NewWriter(out, 0, 0, 3, ' ', 0), runs: runs}
	t.conditionRows()
	t.summaryRows()
	for _, figure := range figuresOfAny(runs) {
		t.figureRows(figure)
	}
	_ = t.out.Flush() // nothing can be done about a closed standard output

	for _, r := range runs {
		printCostliest(out, r)
		if len(r.Summary.Worst) > 0 {
			fmt.Fprintf(out, "%s: %s\n", r.Path, timing.Printable(r.Summary.Worst[0].String()))
		}
	}
}

// printCostliest names the cause that lost a run the most time.
func printCostliest(out io.Writer, r run) {
	groups := r.HitchesByCause()
	if len(groups) == 0 {
		return
	}
	among := ""
	if len(r.Summary.Groups) == 0 {
		among = " of its worst hitches"
	}
	fmt.Fprintf(out, "%s: the costliest cause%s is %s\n", r.Path, among, timing.Printable(groups[0].String()))
}

// figuresOfAny lists the figures that at least one of the runs has, in the order they are shown.
func figuresOfAny(runs []run) []string {
	all := timing.Summary{Figures: map[string]timing.Stats{}}
	for _, r := range runs {
		maps.Copy(all.Figures, r.Summary.Figures)
	}
	return all.Names()
}

// A table has a column for each run.
type table struct {
	out  *tabwriter.Writer
	runs []run
}

func (t table) conditionRows() {
	t.row("", func(r run) string { return r.Path })
	const mostShown = 100
	names := differences(t.runs)
	for _, name := range names[:min(len(names), mostShown)] {
		t.row(name, func(r run) string { return condition(r, name) })
	}
	if more := len(names) - mostShown; more > 0 {
		t.row(fmt.Sprintf("and %d more", more), func(run) string { return "" })
	}
	t.row("ending", func(r run) string { return cmp.Or(string(r.Ending.How), "absent") })
}

func (t table) summaryRows() {
	t.numberRow("frames", func(s *timing.Summary) float64 { return float64(s.Frames) })
	t.numberRow("frames a second", func(s *timing.Summary) float64 { return s.Rate })
	t.numberRow("1 % low", func(s *timing.Summary) float64 { return s.Low1 })
	t.numberRow("0.1 % low", func(s *timing.Summary) float64 { return s.Low01 })
	t.numberRow("deadlines missed", func(s *timing.Summary) float64 { return float64(s.Missed) })
	t.row("never shown", func(r run) string {
		if r.Summary.Source == "" {
			return "absent"
		}
		return fmt.Sprintf("%d (%s)", r.Summary.Discarded, r.Summary.Source)
	})
	t.numberRow("hitches", func(s *timing.Summary) float64 { return float64(s.Hitches) })
	t.numberRow("CPU %", func(s *timing.Summary) float64 { return 100 * s.CPUShare })
}

func (t table) figureRows(figure string) {
	shown := []string{"p50", "p99"}
	if figure == "frame" {
		shown = []string{"p50", "p90", "p99", "p99.9", "worst"}
	}
	for _, statistic := range shown {
		pick := statistics[statistic]
		first := pick(t.runs[0].Summary.Figures[figure])
		t.row(figure+" "+statistic+" ms", func(r run) string {
			stats := r.Summary.Figures[figure]
			if stats.Count == 0 {
				return "absent"
			}
			own := pick(stats)
			return timing.Millis(own) + t.changeFromFirst(r, float64(first), float64(own))
		})
	}
}

func (t table) numberRow(name string, value func(*timing.Summary) float64) {
	first := value(&t.runs[0].Summary)
	t.row(name, func(r run) string {
		own := value(&r.Summary)
		toATenth := float64(int64(own*10+0.5)) / 10
		return fmt.Sprintf("%.6g", toATenth) + t.changeFromFirst(r, first, own)
	})
}

func (t table) row(name string, cell func(run) string) {
	fmt.Fprint(t.out, timing.Printable(name))
	for _, r := range t.runs {
		fmt.Fprint(t.out, "\t", timing.Printable(cell(r)))
	}
	fmt.Fprintln(t.out)
}

func (t table) changeFromFirst(r run, first, own float64) string {
	if r == t.runs[0] {
		return ""
	}
	return change(first, own)
}

func change(from, to float64) string {
	if from == 0 {
		return ""
	}
	return fmt.Sprintf(" (%+.1f %%)", 100*(to/from-1))
}

// condition returns one of the things that a run was made under.
func condition(r run, name string) string {
	switch name {
	case "renderer":
		return r.Renderer
	case "title":
		return r.Title
	}
	return r.Settings[name]
}

// differences names the conditions that are not the same in all runs.
func differences(runs []run) (names []string) {
	first := runs[0]
	for _, r := range runs[1:] {
		inEither := slices.AppendSeq([]string{"renderer", "title"}, maps.Keys(first.Settings))
		for _, name := range slices.AppendSeq(inEither, maps.Keys(r.Settings)) {
			if condition(r, name) != condition(first, name) {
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
		values = append(values, fmt.Sprintf("%q", condition(r, name)))
	}
	return timing.Printable(name) + " " + strings.Join(slices.Compact(values), " and ")
}
