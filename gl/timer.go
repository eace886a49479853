package gl

import (
	"time"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

const (
	timerDepth   = 8                // how many frames may await their result
	longestFrame = 10 * time.Second // that is believed
	maxLaps      = 128              // in a frame
	otherLaps    = "(the rest)"     // names the last of so many
)

// A Timer measures how long the GPU works on frames, without ever waiting for it. When the GPU is
// too far behind, or another timer is running, as the engine's is in a game, a frame goes unmeasured.
type Timer struct {
	frames      [timerDepth]timedFrame
	begun, read int
	running     bool
	laps        []Lap // of the frame that was read last
}

// A Lap is the part of a frame from one [Timer.Split] to the next.
type Lap struct {
	Name string
	Time time.Duration
}

// A timedFrame is a run of queries, each of which begins as the last ends. They cannot nest, and macOS has
// no TIMESTAMP.
type timedFrame struct {
	number  int64
	laps    []Lap
	queries []object // one for each lap, and those that longer frames have left
}

// timing is set while a query is open: OpenGL allows one at a time.
var timing bool

// NewTimer returns a timer.
func NewTimer() *Timer {
	t := &Timer{laps: make([]Lap, 0, 1)}
	for i := range t.frames {
		t.frames[i].laps = make([]Lap, 0, 1)
		t.frames[i].queries = []object{generate(ogl.GenQueries)}
	}
	return t
}

// Begin starts on the frame with that number.
func (t *Timer) Begin(frame int64) {
	t.running = !timing && t.begun-t.read < timerDepth
	if !t.running {
		return
	}
	timing = true
	f := &t.frames[t.begun%timerDepth]
	f.number = frame
	f.laps = f.laps[:0]
	f.beginLap("")
}

// Split counts the work that follows towards a lap of that name; the first also gets what came since Begin.
// Each costs a query, and on a tiled GPU it may cost a render pass. A frame's 128th lap is "(the rest)".
// Outside a frame that is being measured, Split does nothing.
func (t *Timer) Split(name string) {
	if !t.running {
		return
	}
	f := &t.frames[t.begun%timerDepth]
	current := &f.laps[len(f.laps)-1]
	switch {
	case current.Name == name:
	case len(f.laps) == maxLaps:
		current.Name = otherLaps
	case current.Name == "" && len(f.laps) == 1:
		current.Name = name
	default:
		ogl.EndQuery(ogl.TIME_ELAPSED)
		f.beginLap(name)
	}
}

func (f *timedFrame) beginLap(name string) {
	if len(f.laps) == len(f.queries) {
		f.queries = append(f.queries, generate(ogl.GenQueries))
	}
	ogl.BeginQuery(ogl.TIME_ELAPSED, f.queries[len(f.laps)].ID())
	f.laps = append(f.laps, Lap{Name: name})
}

// End ends what Begin started.
func (t *Timer) End() {
	if t.running {
		ogl.EndQuery(ogl.TIME_ELAPSED)
		t.begun++
		t.running = false
		timing = false
	}
}

// Next returns the oldest result, if it has arrived.
func (t *Timer) Next() (frame int64, gpu time.Duration, ok bool) {
	t.laps = t.laps[:0]
	for t.read < t.begun {
		f := &t.frames[t.read%timerDepth]
		if !f.arrived() {
			break
		}
		t.read++
		gpu, ok = f.fetch()
		if ok {
			t.laps = append(t.laps, f.laps...)
			return f.number, gpu, true
		}
	}
	return 0, 0, false
}

// Laps returns the parts of the frame that Next has just returned, in their order. Their sum is its time.
// A frame that was not split has one, with no name. They are valid until Next is called again.
func (t *Timer) Laps() []Lap { return t.laps }

// arrived asks only for the last result: OpenGL promises that those before it are there if it is.
func (f *timedFrame) arrived() bool {
	ogl.GetQueryObjectiv(f.queries[len(f.laps)-1].ID(), ogl.QUERY_RESULT_AVAILABLE, &scratch.integer)
	return scratch.integer != ogl.FALSE
}

// fetch fills in the times of the laps. A driver that did not measure gives zero, or the time of day.
func (f *timedFrame) fetch() (sum time.Duration, believed bool) {
	for i := range f.laps {
		ogl.GetQueryObjectui64v(f.queries[i].ID(), ogl.QUERY_RESULT, &scratch.long)
		if scratch.long >= uint64(longestFrame) {
			return 0, false
		}
		f.laps[i].Time = time.Duration(scratch.long)
		sum += f.laps[i].Time
	}
	return sum, sum > 0 && sum < longestFrame
}

// Delete frees the timer.
func (t *Timer) Delete() {
	t.End()
	for _, f := range &t.frames {
		for i := range f.queries {
			f.queries[i].release(ogl.DeleteQueries)
		}
	}
}
