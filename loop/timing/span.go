package timing

import (
	"time"

	"github.com/takt-engine/takt/internal/recent"
)

// maxSpanNames bounds memory when a game makes up names as it runs. The rest share otherSpans.
const (
	maxSpanNames = 64
	otherSpans   = "(other spans)"
)

// The rows that are kept for each row of frames.
const (
	spansPerFrame = 4
	usesPerFrame  = 1
)

// A Span is time that one frame spent in a part of the game that the game has named.
type Span struct {
	Frame    int64         `json:"frame"`
	Name     string        `json:"name"`
	Start    time.Duration `json:"start_ns"`       // of its first use, since the run began
	Duration time.Duration `json:"duration_ns"`    // of all its uses
	Uses     int           `json:"uses,omitempty"` // if it sums up more than one
}

// spanRow is a Span without a pointer, so that the collector need not scan the log.
type spanRow struct {
	frame           int64
	start, duration time.Duration
	track, uses     int32
}

// A spanRing keeps the latest rows. It takes its memory when it is first used.
type spanRing struct {
	rows  []spanRow
	size  int64
	count int64
}

func (r *spanRing) add(row spanRow) {
	if r.rows == nil {
		r.rows = make([]spanRow, r.size)
	}
	r.rows[r.count%r.size] = row
	r.count++
}

// firstWhole returns the first frame that has lost none of its rows.
func (r *spanRing) firstWhole() int64 {
	if r.count <= r.size {
		return 0
	}
	return r.rows[r.count%r.size].frame + 1
}

type spanTrack struct {
	name   string
	phase  Phase
	sum    spanRow          // of its uses in the frame in progress
	recent recent.Durations // zero where its phase ran without it, so that a rare span is all excess
	all    series
}

type spanLog struct {
	tracks []spanTrack
	byName map[string]int
	sums   spanRing // a row for each name in each frame
	uses   spanRing // and one for each use, where a frame has several of one name
}

func newSpanLog(frames int64) spanLog {
	return spanLog{
		byName: map[string]int{},
		sums:   spanRing{size: spansPerFrame * frames},
		uses:   spanRing{size: usesPerFrame * frames},
	}
}

// AddSpan adds a use of the named span to the frame in progress. It allocates only for a new name,
// and the first time that a frame repeats one.
func (r *Recorder) AddSpan(name string, phase Phase, start, duration time.Duration) {
	index := r.spans.track(name)
	track := &r.spans.tracks[index]
	use := spanRow{frame: r.count, start: start, duration: duration, track: int32(index), uses: 1}
	if track.sum.uses == 0 {
		track.sum = use
		track.phase = phase
		return
	}
	if track.sum.uses == 1 {
		r.spans.uses.add(track.sum)
	}
	r.spans.uses.add(use)
	track.sum.start = min(track.sum.start, start) // an inner use ends first
	track.sum.duration += duration
	track.sum.uses++
}

// track returns the index of a name's track.
func (l *spanLog) track(name string) int {
	if index, known := l.byName[name]; known {
		return index
	}
	if len(l.tracks) >= maxSpanNames && name != otherSpans {
		return l.track(otherSpans)
	}
	l.byName[name] = len(l.tracks)
	l.tracks = append(l.tracks, spanTrack{name: name, recent: recent.New(usualFrames), all: newSeries()})
	return len(l.tracks) - 1
}

func (l *spanLog) endFrame(f *Frame) {
	for i := range l.tracks {
		track := &l.tracks[i]
		phaseRan := track.phase != Update || f.Ticks > 0
		if f.Counts() && phaseRan {
			track.recent.Add(track.sum.duration)
		}
		if track.sum.uses == 0 {
			continue
		}
		l.sums.add(track.sum)
		if f.Counts() {
			track.all.add(track.sum.duration)
		}
		track.sum = spanRow{}
	}
}

// culprit names the span that accounts for most of a phase's excess time, or returns "".
func (l *spanLog) culprit(phase Phase, excess time.Duration) string {
	var name string
	var least time.Duration
	for i := range l.tracks {
		track := &l.tracks[i]
		if track.sum.uses == 0 || track.phase != phase {
			continue
		}
		spent := track.sum.duration
		over := spent
		if track.recent.Len() >= minUsualFrames { // a new span has no usual time yet
			over -= track.recent.Median()
		}
		if over >= excess/2 && (name == "" || spent < least) { // the innermost of nested spans
			name = track.name
			least = spent
		}
	}
	return name
}

// spans returns a ring's rows for the frames from first up to end.
func (l *spanLog) spans(ring *spanRing, first, end int64) []Span {
	var spans []Span
	for i := max(0, ring.count-ring.size); i < ring.count; i++ {
		row := ring.rows[i%ring.size]
		if row.frame < first || row.frame >= end {
			continue
		}
		span := Span{Frame: row.frame, Name: l.tracks[row.track].name, Start: row.start, Duration: row.duration}
		if row.uses > 1 {
			span.Uses = int(row.uses)
		}
		spans = append(spans, span)
	}
	return spans
}
