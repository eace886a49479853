package timing

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"time"
)

// traceStart is how each trace begins.
const traceStart = `{"displayTimeUnit":"ms","otherData":{"missing_rows":`

// traceEvent is a Chrome trace event. Times are in microseconds.
type traceEvent struct {
	Name     string    `json:"name"`
	Kind     string    `json:"ph"`
	Time     float64   `json:"ts"`
	Duration float64   `json:"dur,omitempty"`
	Process  int       `json:"pid"`
	Track    int       `json:"tid"`
	Args     traceArgs `json:"args,omitzero"`
}

// traceArgs is what a viewer shows of the event that is selected.
type traceArgs struct {
	Name        string   `json:"name,omitempty"` // of a process or a track
	Frame       *int64   `json:"frame,omitempty"`
	Cause       string   `json:"cause,omitempty"`
	Stack       []string `json:"stack,omitempty"`
	Collections int32    `json:"collections,omitempty"`
	CPU         float64  `json:"cpu_ms,omitempty"`
}

// The kinds of event.
const (
	metadataEvent = "M"
	completeEvent = "X" // it has a start and a length
	instantEvent  = "i"
)

// Each span name has a track of its own after these, since spans need not nest.
const (
	frameTrack = iota + 1
	phaseTrack
	gpuTrack
	hitchTrack
	collectionTrack
	earlierTrack
	firstSpanTrack
)

// A traceWriter streams events, and keeps the first error.
type traceWriter struct {
	out    io.Writer
	err    error
	gpuEnd time.Duration // of the last frame's work
}

func (t *traceWriter) write(separator string, event traceEvent) {
	event.Process = 1
	event.Name = asSaved(event.Name)
	event.Args.Name = asSaved(event.Args.Name)
	data, err := json.Marshal(event)
	if err == nil && t.err == nil {
		_, err = fmt.Fprintf(t.out, "%s\n%s", separator, data)
	}
	if t.err == nil {
		t.err = err
	}
}

func (t *traceWriter) nameTrack(track int, name string) {
	t.write(",", traceEvent{Name: "thread_name", Kind: metadataEvent, Track: track, Args: traceArgs{Name: name}})
}

func (t *traceWriter) slice(track int, name string, start, length time.Duration, args traceArgs) {
	if length <= 0 {
		return
	}
	t.write(",", traceEvent{
		Name:     name,
		Kind:     completeEvent,
		Time:     microseconds(start),
		Duration: microseconds(length),
		Track:    track,
		Args:     args,
	})
}

func (t *traceWriter) instant(track int, name string, at time.Duration, args traceArgs) {
	t.write(",", traceEvent{Name: name, Kind: instantEvent, Time: microseconds(at), Track: track, Args: args})
}

// microseconds returns a number that gives d back when it is multiplied and rounded down, as Perfetto does.
// A slice that began a nanosecond early would overlap the one before it, which the format forbids.
func microseconds(d time.Duration) float64 {
	const unit = float64(time.Microsecond)
	value := float64(d) / unit
	if time.Duration(value*unit) < d {
		return math.Nextafter(value, math.Inf(1))
	}
	return value
}

func (r *Report) writeTrace(w io.Writer) error {
	t := traceWriter{out: w}
	opening := fmt.Sprintf(`%s%d},"traceEvents":[`, traceStart, r.MissingRows)
	title := traceArgs{Name: cmp.Or(r.Title, "Takt")}
	t.write(opening, traceEvent{Name: "process_name", Kind: metadataEvent, Args: title})
	t.nameTrack(frameTrack, "frames")
	t.nameTrack(phaseTrack, "phases")
	t.nameTrack(gpuTrack, "GPU (length only)")
	t.nameTrack(hitchTrack, "hitches")
	t.nameTrack(collectionTrack, "collections (at the end of their frame)")

	hitches := r.hitchesByFrame()
	parts := r.GPUParts
	for i := range r.Frames {
		f := &r.Frames[i]
		t.frame(f, hitches[f.Index])
		t.phases(f, takeFrame(&parts, f.Index))
		delete(hitches, f.Index)
	}
	t.earlierHitches(r, hitches)
	t.spans(r)
	if t.err != nil {
		return t.err
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

// frame writes it, with its collections and its hitch, which is nil if it has none that is kept.
func (t *traceWriter) frame(f *Frame, hitch *Hitch) {
	name := "frame"
	args := traceArgs{Frame: &f.Index}
	switch {
	case f.Minimised:
		name = "minimised"
	case hitch != nil:
		name = "hitch"
		args.Cause = asSaved(hitch.String())
		t.slice(hitchTrack, hitch.group(), f.Start, f.Interval, hitchArgs(hitch))
	case f.Hitch:
		name = "hitch"
		t.slice(hitchTrack, causeNotKept, f.Start, f.Interval, args)
	}
	t.slice(frameTrack, name, f.Start, f.Interval, args)

	if f.GCs > 0 { // when they began and ended is not known
		ended := traceArgs{Frame: &f.Index, Collections: f.GCs, CPU: milliseconds(f.GCTime)}
		t.instant(collectionTrack, string(Collection), f.Start+f.Interval, ended)
	}
}

func hitchArgs(h *Hitch) traceArgs {
	args := traceArgs{Frame: &h.Frame, Cause: asSaved(h.String())}
	for _, call := range h.Stack {
		args.Stack = append(args.Stack, asSaved(fmt.Sprintf("%s (%s:%d)", call.Function, call.File, call.Line)))
	}
	return args
}

// earlierHitches puts those whose frames have no row, and so no time, at the start of the trace.
func (t *traceWriter) earlierHitches(r *Report, rowless map[int64]*Hitch) {
	if len(rowless) == 0 {
		return
	}
	var start time.Duration
	if len(r.Frames) > 0 {
		start = r.Frames[0].Start
	}
	t.nameTrack(earlierTrack, "hitches from before the trace")
	for _, frame := range slices.Sorted(maps.Keys(rowless)) {
		t.instant(earlierTrack, rowless[frame].group(), start, hitchArgs(rowless[frame]))
	}
}

func (t *traceWriter) phases(f *Frame, gpuParts []Span) {
	hold := f.Latency - f.Input - f.Update - f.Render // the wait between drawing and the swap
	parts := []struct {
		phase  Phase
		length time.Duration
	}{
		{phase: Wait, length: f.Wait - hold},
		{phase: Input, length: f.Input},
		{phase: Update, length: f.Update},
		{phase: Render, length: f.Render},
		{phase: Wait, length: hold},
		{phase: Swap, length: f.Swap},
	}
	at := f.Start
	for _, part := range parts {
		t.slice(phaseTrack, part.phase.String(), at, part.length, traceArgs{})
		if part.phase == Render && f.GPU > 0 {
			t.gpu(f, at, gpuParts)
		}
		at += part.length
	}
}

// gpu lays a frame's time, and its parts, as early as they can have been: once the drawing had begun
// and the last frame's was done.
func (t *traceWriter) gpu(f *Frame, drawn time.Duration, parts []Span) {
	at := max(drawn, t.gpuEnd)
	t.gpuEnd = at + f.GPU
	t.slice(gpuTrack, "gpu", at, f.GPU, traceArgs{Frame: &f.Index})

	byStart := func(a, b Span) int { return cmp.Compare(a.Start, b.Start) }
	for _, part := range slices.SortedStableFunc(slices.Values(parts), byStart) {
		t.slice(gpuTrack, sliceName(part), at, part.Duration, traceArgs{})
		at += part.Duration
	}
}

// spans writes each use in its place. Where only the sum of several is known, that says so.
func (t *traceWriter) spans(r *Report) {
	tracks := map[string]int{}
	write := func(span Span) {
		if tracks[span.Name] == 0 {
			tracks[span.Name] = firstSpanTrack + len(tracks)
			t.nameTrack(tracks[span.Name], span.Name)
		}
		t.slice(tracks[span.Name], sliceName(span), span.Start, span.Duration, traceArgs{})
	}
	for _, span := range r.Spans {
		hasItsUses := span.Uses > 0 && len(r.SpanUses) > 0 && span.Frame >= r.SpanUses[0].Frame
		if !hasItsUses {
			write(span)
		}
	}
	for _, use := range r.SpanUses {
		write(use)
	}
}

func sliceName(span Span) string {
	if span.Uses == 0 {
		return span.Name
	}
	return fmt.Sprintf("%s (the sum of %d)", span.Name, span.Uses)
}
