package timing

import (
	"runtime/metrics"
	"time"

	"github.com/takt-engine/takt/internal/recent"
	"github.com/takt-engine/takt/loop/internal/cputime"
)

// MaxRows is the number of rows that a timing file holds at most: 72 minutes at 60 frames a second.
const MaxRows = 1 << 18

// minRows is what any Recorder keeps, to know what is usual and to feed a live graph.
const minRows = 256

// A Recorder gathers frames in bounded memory. It belongs to the goroutine that runs the loop.
type Recorder struct {
	rows   []Frame // a ring: frame i is at i % len(rows)
	count  int64
	totals totals
	spans  spanLog
	gpu    gpuLog
	gc     collections
	draws  int32 // of the frame in progress

	intervals     recent.Durations
	usualInterval time.Duration
	hitches       hitchLog

	ending     Ending
	began      time.Time
	cpuAtStart time.Duration
}

// NewRecorder returns a recorder that keeps the given number of latest rows, or a few hundred if
// that is more. Its summary covers every frame regardless.
func NewRecorder(rows int) *Recorder {
	rows = min(max(rows, minRows), MaxRows)
	r := &Recorder{
		rows:      make([]Frame, rows),
		totals:    newTotals(),
		spans:     newSpanLog(int64(rows)),
		ending:    Ending{How: Finished},
		gpu:       newGPULog(int64(rows)),
		gc:        newCollections(),
		intervals: recent.New(usualFrames),
	}
	r.gc.since()
	return r
}

// Add records the next frame. It fills in the index, and the collections unless f has some.
func (r *Recorder) Add(f *Frame) { r.AddLocated(f, func(Phase) Place { return Place{} }) }

// AddLocated is [Recorder.Add]. If the frame is a hitch, it asks where the phase that is to blame spent its time.
func (r *Recorder) AddLocated(f *Frame, locate func(Phase) Place) {
	if r.count == 0 {
		r.began = time.Now()
		r.cpuAtStart = cputime.Process()
	}

	collections, cpu := r.gc.since()
	if f.GCs == 0 {
		f.GCs = collections
		f.GCTime = cpu
	}
	f.Index = r.count
	f.DrawCalls += r.draws
	r.draws = 0

	r.totals.add(f)
	if f.Counts() {
		r.noteHitch(f, locate)
	}
	r.spans.endFrame(f)
	r.rows[r.count%int64(len(r.rows))] = *f
	r.count++
}

// AddDrawCalls counts n more draw calls towards the frame in progress.
func (r *Recorder) AddDrawCalls(n int) { r.draws += int32(n) }

// Len returns the number of frames added, which is the index of the one in progress.
func (r *Recorder) Len() int64 { return r.count }

// Frame returns the frame with the given index, or nil if it is not among those kept.
func (r *Recorder) Frame(index int64) *Frame {
	if index < r.oldest() || index >= r.count {
		return nil
	}
	return &r.rows[index%int64(len(r.rows))]
}

func (r *Recorder) oldest() int64 { return max(0, r.count-int64(len(r.rows))) }

// collections reads the garbage collector's counters, which does not stop the world.
type collections struct {
	cycles, cpu []metrics.Sample
	seenCycles  uint64
	seenCPU     float64
}

func newCollections() collections {
	return collections{
		cycles: []metrics.Sample{{Name: "/gc/cycles/total:gc-cycles"}},
		cpu:    []metrics.Sample{{Name: "/cpu/classes/gc/total:cpu-seconds"}},
	}
}

// since returns the collections that ended after the last call, and the CPU time they took.
func (c *collections) since() (int32, time.Duration) {
	metrics.Read(c.cycles)
	count := c.cycles[0].Value.Uint64() - c.seenCycles
	if count == 0 {
		return 0, 0
	}
	metrics.Read(c.cpu)
	cpu := c.cpu[0].Value.Float64() - c.seenCPU
	c.seenCycles += count
	c.seenCPU += cpu
	return int32(count), time.Duration(cpu * float64(time.Second))
}
