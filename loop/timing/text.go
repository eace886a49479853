package timing

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

const (
	groupsShown = 10
	longestText = 1000 // bytes that are shown of a name or a line
)

// String returns the summary as text for a terminal.
func (r *Report) String() string {
	var text strings.Builder
	r.writeHeading(&text)
	text.WriteString("\n")
	r.Summary.writeFigures(&text)
	text.WriteString("\n")
	r.Summary.writeCounts(&text)
	return text.String()
}

// writeHeading says what ran, where, and with which settings.
func (r *Report) writeHeading(text *strings.Builder) {
	s := &r.Summary
	fmt.Fprintf(text, "%s: %d frames in %.2f s, %.2f frames a second\n",
		Printable(r.Title), s.Frames, s.Duration.Seconds(), s.Rate)
	if r.Ending.How != Finished && r.Ending.How != "" {
		fmt.Fprintf(text, "the run %s\n", r.Ending)
	}

	software := ""
	if Software(r.Renderer) {
		software = ", a software renderer"
	}
	fmt.Fprintf(text, "%s; %s%s\n", Printable(r.Machine), Printable(r.Renderer), software)

	var settings []string
	for _, name := range slices.Sorted(maps.Keys(r.Settings)) {
		settings = append(settings, Printable(name+"="+r.Settings[name]))
	}
	fmt.Fprintln(text, strings.Join(settings, " "))
}

func (s *Summary) writeFigures(text *strings.Builder) {
	const minWidth, padding = 8, 2
	table := tabwriter.NewWriter(text, minWidth, 0, padding, ' ', 0)
	fmt.Fprintln(table, "ms\tmean\tp50\tp90\tp99\tp99.9\tworst")
	for _, name := range s.Names() {
		f := s.Figures[name]
		if f.Count == 0 {
			fmt.Fprintf(table, "%s\tabsent\t\t\t\t\t\n", Printable(name))
			continue
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", Printable(name),
			Millis(f.Mean), Millis(f.P50), Millis(f.P90), Millis(f.P99), Millis(f.P999), Millis(f.Max))
	}
	_ = table.Flush() // a strings.Builder cannot fail
}

func (s *Summary) writeCounts(text *strings.Builder) {
	fmt.Fprintf(text, "1 %% low %.1f, 0.1 %% low %.1f (the mean rate of that share of slowest frames)\n",
		s.Low1, s.Low01)
	fmt.Fprintf(text, "%d ticks, %s ms dropped, %d deadlines missed, ", s.Ticks, Millis(s.Dropped), s.Missed)
	fmt.Fprintf(text, "%d collections, %.1f draw calls a frame, CPU %.0f %%\n", s.GCs, s.DrawCalls, 100*s.CPUShare)
	if s.Source != "" {
		source := Printable(string(s.Source))
		fmt.Fprintf(text, "%d frames never shown; that and input-to-screen are %s\n", s.Discarded, source)
	}
	if s.Minimised > 0 {
		fmt.Fprintf(text, "%.1f s spent minimised are left out\n", s.Minimised.Seconds())
	}

	fmt.Fprintf(text, "hitches: %d\n", s.Hitches)
	for _, group := range s.Groups[:min(len(s.Groups), groupsShown)] {
		fmt.Fprintf(text, "  %s\n", Printable(group.String()))
	}
	if more := len(s.Groups) - groupsShown; more > 0 {
		fmt.Fprintf(text, "  and %d more, which takt report -html shows\n", more)
	}
	if len(s.Groups) > 0 {
		fmt.Fprintln(text, "the worst:")
	}
	for _, hitch := range s.Worst[:min(len(s.Worst), worstKept)] {
		fmt.Fprintf(text, "  %s\n", Printable(hitch.String()))
	}
}

var softwareRenderers = []string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"}

// Software reports whether the OpenGL renderer of that name draws with the CPU.
func Software(renderer string) bool {
	renderer = strings.ToLower(renderer)
	return slices.ContainsFunc(softwareRenderers, func(name string) bool { return strings.Contains(renderer, name) })
}

// Printable quotes a title or name that would otherwise steer a terminal or break a line. It cuts
// one of more than 1,000 bytes short.
func Printable(text string) string {
	text = shortened(text)
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}

// shortened keeps one long name from costing its length again in each row of a table.
func shortened(text string) string {
	if len(text) <= longestText {
		return text
	}
	const mark = "…"
	return strings.ToValidUTF8(text[:longestText-len(mark)], "") + mark // the cut may split a character
}
