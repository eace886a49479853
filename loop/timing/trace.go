package timing

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// traceStart is how each trace begins.
const traceStart = `{"displayTimeUnit":"ms","otherData":{"missing_rows":`

// traceEvent is a Chrome trace event. Times are in microseconds.
type traceEvent struct {
	Name     string            `json:"name"`
	Kind     string            `json:"ph"`
	Time     float64           `json:"ts"`
	Duration float64           `json:"dur,omitempty"`
	Process  int               `json:"pid"`
	Track    int               `json:"tid"`
	Args     map[string]string `json:"args,omitempty"`
}

// The kinds of event.
const (
	metadataEvent = "M"
	completeEvent = "X" // it has a start and a length
)

// Each span name has a track of its own after these, since spans need not nest.
const (
	frameTrack = iota + 1
	phaseTrack
	gpuTrack
)

// A traceWriter streams events, and keeps the first error.
type traceWriter struct {
	out io.Writer
	err error
}

func (t *traceWriter) write(separator string, event traceEvent) {
	event.Process = 1
	data, err := json.Marshal(event)
	if err == nil && t.err == nil {
		_, err = fmt.Fprintf(t.out, "%s\n%s", separator, data)
	}
	if t.err == nil {
		t.err = err
	}
}

func (t *traceWriter) nameTrack(track int, name string) {
	args := map[string]string{"name": name}
	t.write(",", traceEvent{Name: "thread_name", Kind: metadataEvent, Track: track, Args: args})
}

func (t *traceWriter) slice(track int, name string, start, length time.Duration, args map[string]string) {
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

func microseconds(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }

func (r *Report) writeTrace(w io.Writer) error {
	t := traceWriter{out: w}
	opening := fmt.Sprintf(`%s%d},"traceEvents":[`, traceStart, r.MissingRows)
	t.write(opening, traceEvent{Name: "process_name", Kind: metadataEvent, Args: map[string]string{"name": r.Title}})
	t.nameTrack(frameTrack, "frames")
	t.nameTrack(phaseTrack, "phases")
	t.nameTrack(gpuTrack, "GPU (length only)")

	hitches := map[int64]map[string]string{}
	for _, hitch := range r.Summary.Worst {
		hitches[hitch.Frame] = map[string]string{"cause": hitch.String()}
	}
	for i := range r.Frames {
		t.frame(&r.Frames[i], hitches[r.Frames[i].Index])
	}
	t.spans(r)
	if t.err != nil {
		return t.err
	}
	_, err := io.WriteString(w, "\n]}\n")
	return err
}

// spans writes each use in its place. Where only the sum of several is known, that says so.
func (t *traceWriter) spans(r *Report) {
	tracks := map[string]int{}
	for _, span := range r.Spans {
		if tracks[span.Name] == 0 {
			tracks[span.Name] = gpuTrack + 1 + len(tracks)
			t.nameTrack(tracks[span.Name], span.Name)
		}
		switch {
		case span.Uses == 0:
			t.slice(tracks[span.Name], span.Name, span.Start, span.Duration, nil)
		case len(r.SpanUses) == 0 || span.Frame < r.SpanUses[0].Frame:
			name := fmt.Sprintf("%s (the sum of %d)", span.Name, span.Uses)
			t.slice(tracks[span.Name], name, span.Start, span.Duration, nil)
		}
	}
	for _, use := range r.SpanUses {
		t.slice(tracks[use.Name], use.Name, use.Start, use.Duration, nil)
	}
}

func (t *traceWriter) frame(f *Frame, hitch map[string]string) {
	name := "frame"
	if f.Minimised {
		name = "minimised"
	} else if hitch != nil {
		name = "hitch"
	}
	t.slice(frameTrack, name, f.Start, f.Interval, hitch)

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
		t.slice(phaseTrack, part.phase.String(), at, part.length, nil)
		if part.phase == Render {
			t.slice(gpuTrack, "gpu", at, min(f.GPU, f.Interval), nil)
		}
		at += part.length
	}
}
