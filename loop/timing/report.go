package timing

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/takt-engine/takt/loop/internal/cputime"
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
	SpanUses    []Span  `json:"span_uses,omitempty"` // each use of those that have several, in the latest frames
	Hitches     []Hitch `json:"hitches,omitempty"`   // the latest thousand, in the order that they came

	// GPUParts has one for each part of the GPU's time in each of the latest frames that were split.
	// Their starts count from that of the frame's work on the GPU.
	GPUParts []Span `json:"gpu_parts,omitempty"`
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
	Groups  []HitchGroup  `json:"groups,omitempty"` // the hitches by their cause, the costliest first

	Discarded int64  `json:"discarded"`        // frames that were drawn, but never shown
	Source    Source `json:"source,omitempty"` // of that and of input-to-screen; empty if they are not known

	// Figures holds those of FigureNames, "span:NAME" for each of the game's spans, and "gpu:NAME" for
	// each part of the GPU's time. Those two cover the frames that have them.
	Figures map[string]Stats `json:"figures"`
}

// spanPrefix starts the name of each figure that is a span's.
const spanPrefix = "span:"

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

	machine := fmt.Sprintf("%s/%s, %d cores, %s", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version())
	return &Report{
		Format:      formatName,
		Version:     formatVersion,
		Machine:     machine,
		Ending:      r.ending,
		Summary:     r.summary(),
		MissingRows: first,
		Frames:      frames,
		Spans:       log.spans(&log.sums, first, r.count),
		SpanUses:    log.spans(&log.uses, max(first, log.uses.firstWhole()), r.count),
		Hitches:     slices.Clone(r.hitches.latest),
		GPUParts:    r.gpu.parts(first, r.count),
	}
}

func (r *Recorder) summary() Summary {
	t := &r.totals
	s := Summary{
		Frames:    t.frames,
		Duration:  t.interval.sum,
		Minimised: t.minimised,
		Low1:      t.interval.low(0.01),
		Low01:     t.interval.low(0.001),
		DrawCalls: float64(t.drawCalls) / float64(max(t.frames, 1)),
		Ticks:     t.ticks,
		Dropped:   t.dropped,
		Missed:    t.missed,
		GCs:       t.gcs,
		Hitches:   t.hitches,
		Worst:     slices.Clone(r.hitches.worst),
		Groups:    r.hitches.groups(),
		Discarded: t.discarded,
		Source:    t.source,
		Figures:   map[string]Stats{},
	}
	if s.Duration > 0 {
		s.Rate = float64(t.interval.histogram.TotalCount()) / s.Duration.Seconds()
		s.CPUShare = float64(cputime.Process()-r.cpuAtStart) / float64(max(time.Since(r.began), 1))
	}

	all := slices.Concat([]series{t.interval}, t.phases[:],
		[]series{t.gpu, t.latency, t.toScreen, t.blendLag, t.wakeLate, t.pacing, t.animation})
	for i, name := range FigureNames() {
		s.Figures[name] = all[i].stats()
	}
	for _, track := range r.spans.tracks {
		s.Figures[spanPrefix+track.name] = track.all.stats()
	}
	for _, track := range r.gpu.tracks {
		s.Figures[gpuPrefix+track.name] = track.all.stats()
	}
	return s
}

// Names lists the summary's figures in the order they are shown: the standard ones, then the GPU's
// parts and the spans.
func (s *Summary) Names() []string {
	standard := FigureNames()
	names := FigureNames()
	for _, name := range slices.Sorted(maps.Keys(s.Figures)) {
		if !slices.Contains(standard, name) {
			names = append(names, name)
		}
	}
	return names
}
