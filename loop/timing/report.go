package timing

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"
)

// A Report is the account of one run, and the content of a timing file.
type Report struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	Title    string            `json:"title"`
	Machine  string            `json:"machine"`
	Renderer string            `json:"renderer"`
	Settings map[string]string `json:"settings"` // what must match for two runs to be comparable
	Ending   Ending            `json:"ending,omitzero"`
	Summary  Summary           `json:"summary"`

	MissingRows int64   `json:"missing_rows"` // the earliest frames, which only Summary covers
	Frames      []Frame `json:"frames"`
	Spans       []Span  `json:"spans"`               // one for each name in each frame
	SpanUses    []Span  `json:"span_uses,omitempty"` // one for each use of those that have several, in the latest frames
}

// A Summary covers every frame of a run but those spent minimised.
type Summary struct {
	Frames    int64         `json:"frames"`
	Duration  time.Duration `json:"duration_ns"`
	Minimised time.Duration `json:"minimised_ns"`
	Rate      float64       `json:"rate"`      // frames a second
	Low1      float64       `json:"low_1"`     // the mean rate of the slowest 1 % of frames
	Low01     float64       `json:"low_0_1"`   // and of the slowest 0.1 %
	CPUShare  float64       `json:"cpu_share"` // of one core, by the whole process
	DrawCalls float64       `json:"draw_calls"`

	Ticks   int64         `json:"ticks"`
	Dropped time.Duration `json:"dropped_ns"`
	Missed  int64         `json:"missed"`
	GCs     int64         `json:"gcs"`
	Hitches int64         `json:"hitches"`
	Worst   []Hitch       `json:"worst"`

	Discarded int64  `json:"discarded"`        // frames that were drawn, but never shown
	Source    Source `json:"source,omitempty"` // of that and of input-to-screen; empty if they are not known

	// Figures holds those of FigureNames, and "span:NAME" for each of the game's spans.
	Figures map[string]Stats `json:"figures"`
}

// FigureNames lists the keys that [Summary.Figures] always has, in the order they are shown.
func FigureNames() []string {
	return slices.Concat([]string{"frame"}, phaseNames[:],
		[]string{"gpu", "latency", "input-to-screen", "blend-lag", "wake-late", "pacing-error", "animation-error"})
}

// Report sums up the frames so far. The caller adds the title, renderer and settings.
func (r *Recorder) Report() *Report {
	log := &r.spans
	first := max(r.oldest(), log.sums.firstWhole())
	frames := make([]Frame, 0, r.count-first)
	for i := first; i < r.count; i++ {
		f := *r.Frame(i)
		f.Pending = false // no word will come now
		frames = append(frames, f)
	}
	return &Report{
		Format: formatName, Version: formatVersion, Ending: r.ending, Summary: r.summary(),
		Machine:     fmt.Sprintf("%s/%s, %d cores, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version()),
		MissingRows: first, Frames: frames,
		Spans:    log.spans(&log.sums, first, r.count),
		SpanUses: log.spans(&log.uses, max(first, log.uses.firstWhole()), r.count),
	}
}

func (r *Recorder) summary() Summary {
	t := &r.totals
	s := Summary{
		Frames: t.frames, Duration: t.interval.sum, Minimised: t.minimised,
		Low1: t.interval.low(0.01), Low01: t.interval.low(0.001),
		DrawCalls: float64(t.drawCalls) / float64(max(t.frames, 1)),
		Ticks:     t.ticks, Dropped: t.dropped, Missed: t.missed, GCs: t.gcs,
		Hitches: t.hitches, Worst: slices.Clone(r.worst), Figures: map[string]Stats{},
		Discarded: t.discarded, Source: t.source,
	}
	if s.Duration > 0 {
		s.Rate = float64(t.interval.histogram.TotalCount()) / s.Duration.Seconds()
		s.CPUShare = float64(processCPU()-r.cpuAtStart) / float64(max(time.Since(r.began), 1))
	}
	all := slices.Concat([]series{t.interval}, t.phases[:],
		[]series{t.gpu, t.latency, t.toScreen, t.blendLag, t.wakeLate, t.pacing, t.animation})
	for i, name := range FigureNames() {
		s.Figures[name] = all[i].stats()
	}
	for _, track := range r.spans.tracks {
		s.Figures["span:"+track.name] = track.all.stats()
	}
	return s
}

// Names lists the summary's figures in the order they are shown: the standard ones, then spans.
func (s *Summary) Names() []string {
	names := FigureNames()
	for _, name := range slices.Sorted(maps.Keys(s.Figures)) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// Software reports whether the OpenGL renderer of that name draws with the CPU.
func Software(renderer string) bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swiftshader", "software", "basic render"},
		func(name string) bool { return strings.Contains(strings.ToLower(renderer), name) })
}

// String returns the summary as text for a terminal.
func (r *Report) String() string {
	var text strings.Builder
	s := &r.Summary
	fmt.Fprintf(&text, "%s: %d frames in %.2f s, %.2f frames a second\n", Printable(r.Title), s.Frames, s.Duration.Seconds(), s.Rate)
	if r.Ending.How != Finished && r.Ending.How != "" {
		fmt.Fprintf(&text, "the run %s\n", r.Ending)
	}
	software := ""
	if Software(r.Renderer) {
		software = ", a software renderer"
	}
	fmt.Fprintf(&text, "%s; %s%s\n", Printable(r.Machine), Printable(r.Renderer), software)
	var settings []string
	for _, name := range slices.Sorted(maps.Keys(r.Settings)) {
		settings = append(settings, Printable(name+"="+r.Settings[name]))
	}
	fmt.Fprintf(&text, "%s\n\n", strings.Join(settings, " "))

	table := tabwriter.NewWriter(&text, 8, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ms\tmean\tp50\tp90\tp99\tp99.9\tworst")
	for _, name := range s.Names() {
		if f := s.Figures[name]; f.Count == 0 {
			fmt.Fprintf(table, "%s\tabsent\t\t\t\t\t\n", Printable(name))
		} else {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%s\n", Printable(name),
				Millis(f.Mean), Millis(f.P50), Millis(f.P90), Millis(f.P99), Millis(f.P999), Millis(f.Max))
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail

	fmt.Fprintf(&text, "\n1 %% low %.1f, 0.1 %% low %.1f (the mean rate of that share of slowest frames)\n", s.Low1, s.Low01)
	fmt.Fprintf(&text, "%d ticks, %s ms dropped, %d deadlines missed, %d collections, %.1f draw calls a frame, CPU %.0f %%\n",
		s.Ticks, Millis(s.Dropped), s.Missed, s.GCs, s.DrawCalls, 100*s.CPUShare)
	if s.Source != "" {
		fmt.Fprintf(&text, "%d frames never shown; that and input-to-screen are %s\n", s.Discarded, Printable(string(s.Source)))
	}
	if s.Minimised > 0 {
		fmt.Fprintf(&text, "%.1f s spent minimised are left out\n", s.Minimised.Seconds())
	}
	fmt.Fprintf(&text, "hitches: %d\n", s.Hitches)
	for _, hitch := range s.Worst {
		fmt.Fprintf(&text, "  %s\n", Printable(hitch.String()))
	}
	return text.String()
}

// Printable quotes a title or name that would otherwise steer a terminal or break a line.
func Printable(text string) string {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return strconv.Quote(text)
	}
	return text
}
