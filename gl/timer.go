package gl

import (
	"time"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

const (
	timerDepth   = 8                // how many frames may await their result
	longestFrame = 10 * time.Second // that is believed
)

// A Timer measures how long the GPU works on frames, without ever waiting for it. When the GPU is
// too far behind, or another timer is running, as the engine's is in a game, a frame goes unmeasured.
type Timer struct {
	queries     [timerDepth]object
	frames      [timerDepth]int64
	begun, read int
	running     bool
}

// timing is set while a query is open: OpenGL allows one at a time.
var timing bool

// NewTimer returns a timer.
func NewTimer() *Timer {
	t := &Timer{}
	for i := range t.queries {
		t.queries[i] = generate(ogl.GenQueries)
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
	at := t.begun % timerDepth
	t.frames[at] = frame
	ogl.BeginQuery(ogl.TIME_ELAPSED, t.queries[at].ID()) // macOS has no TIMESTAMP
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
	for t.read < t.begun {
		at := t.read % timerDepth
		query := t.queries[at].ID()
		ogl.GetQueryObjectiv(query, ogl.QUERY_RESULT_AVAILABLE, &scratch.integer)
		if scratch.integer == ogl.FALSE {
			break
		}
		ogl.GetQueryObjectui64v(query, ogl.QUERY_RESULT, &scratch.long)
		t.read++
		// A driver that did not measure gives zero, or the time of day.
		if scratch.long > 0 && scratch.long < uint64(longestFrame) {
			return t.frames[at], time.Duration(scratch.long), true
		}
	}
	return 0, 0, false
}

// Delete frees the timer.
func (t *Timer) Delete() {
	t.End()
	for i := range t.queries {
		t.queries[i].release(ogl.DeleteQueries)
	}
}
