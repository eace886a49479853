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

// A Span is the time that one frame spent in a part of the game that the game has named.
type Span struct {
	Frame    int64         `json:"frame"`
	Name     string        `json:"name"`
	Start    time.Duration `json:"start_ns"`    // of its first use in the frame, since the run began
	Duration time.Duration `json:"duration_ns"` // of all its uses in the frame
}

// spanRow is a Span without a pointer, so that the collector need not scan the log.
type spanRow struct {
	frame           int64
	start, duration time.Duration
	track           int32
}

type spanTrack struct {
	name         string
	phase        Phase
	used         bool // in the frame in progress
	start, spent time.Duration
	recent       recent.Durations
	all          series
}

type spanLog struct {
	tracks []spanTrack
	byName map[string]int
	rows   []spanRow // a ring, made on first use
	size   int
	count  int64
}

func newSpanLog(frames int) spanLog {
	return spanLog{byName: map[string]int{}, size: 4 * frames}
}

// AddSpan adds to the named span of the frame in progress. Only a name's first use allocates.
func (r *Recorder) AddSpan(name string, phase Phase, start, duration time.Duration) {
	track := r.spans.track(name)
	if !track.used {
		track.used, track.phase, track.start = true, phase, start
	}
	track.spent += duration
}

func (l *spanLog) track(name string) *spanTrack {
	index, known := l.byName[name]
	if known {
		return &l.tracks[index]
	}
	if len(l.tracks) >= maxSpanNames && name != otherSpans {
		return l.track(otherSpans)
	}
	if l.rows == nil {
		l.rows = make([]spanRow, l.size)
	}
	l.byName[name] = len(l.tracks)
	l.tracks = append(l.tracks, spanTrack{name: name, recent: recent.New(usualFrames), all: newSeries()})
	return &l.tracks[len(l.tracks)-1]
}

func (l *spanLog) endFrame(f *Frame) {
	for i := range l.tracks {
		track := &l.tracks[i]
		if !track.used {
			continue
		}
		l.rows[l.count%int64(l.size)] = spanRow{f.Index, track.start, track.spent, int32(i)}
		l.count++
		if f.Counts() {
			track.all.add(track.spent)
			track.recent.Add(track.spent)
		}
		track.used, track.spent = false, 0
	}
}

// culprit names the span that accounts for most of a phase's excess time, or returns "".
func (l *spanLog) culprit(phase Phase, excess time.Duration) string {
	name, least := "", time.Duration(0)
	for i := range l.tracks {
		track := &l.tracks[i]
		over := track.spent
		if !track.used || track.phase != phase {
			continue
		}
		if track.recent.Len() >= minUsualFrames { // a span that is rarely used is all excess
			over -= track.recent.Median()
		}
		if over >= excess/2 && (name == "" || track.spent < least) { // the innermost of nested spans
			name, least = track.name, track.spent
		}
	}
	return name
}

// from returns the kept spans of frame first and later, and the first frame that has all of its own.
func (l *spanLog) from(first int64) ([]Span, int64) {
	oldest := max(0, l.count-int64(l.size))
	if oldest > 0 {
		first = max(first, l.rows[oldest%int64(l.size)].frame+1)
	}
	var spans []Span
	for i := oldest; i < l.count; i++ {
		if row := l.rows[i%int64(l.size)]; row.frame >= first {
			spans = append(spans, Span{row.frame, l.tracks[row.track].name, row.start, row.duration})
		}
	}
	return spans, first
}
