package timing_test

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/allocs"
)

// addOnGPU adds a frame whose swap waits for the GPU, with these times for its shadows and its opaque nodes.
func addOnGPU(r *timing.Recorder, start, shadows, opaque time.Duration) time.Duration {
	gpu := shadows + opaque
	r.Add(&timing.Frame{Start: start, Interval: gpu, Swap: gpu, GPU: timing.Absent})
	r.SetGPU(r.Len()-1, gpu,
		timing.GPUPart{Name: "main/shadows", Time: shadows / 2},
		timing.GPUPart{Name: "main/opaque", Time: opaque},
		timing.GPUPart{Name: "main/shadows", Time: shadows / 2})
	return start + gpu
}

// slowShadows is a run of 200 frames, of which the 150th takes the GPU long. The last 128 have their parts.
func slowShadows() *timing.Report {
	r := timing.NewRecorder(0)
	var now time.Duration
	for frame := range 200 {
		shadows := 2 * ms
		if frame == 150 {
			shadows = 22 * ms
		}
		now = addOnGPU(r, now, shadows, 25*ms)
	}
	return r.Report()
}

func TestAHitchOfTheGPUNamesThePartThatGrewAndNotTheLongest(t *testing.T) {
	report := slowShadows()
	worst := report.Summary.Worst
	if len(worst) != 1 || worst[0].Cause != timing.SlowGPU || worst[0].Span != "main/shadows" {
		t.Errorf("got %v", worst)
	}
	shadows := report.Summary.Figures["gpu:main/shadows"]
	if shadows.Count != 200 || !near(shadows.P50, 2*ms) || shadows.Max != 22*ms {
		t.Errorf("the shadows took %+v", shadows)
	}
	last := []timing.Span{
		{Frame: 199, Name: "main/shadows", Duration: 2 * ms, Uses: 2},
		{Frame: 199, Name: "main/opaque", Start: ms, Duration: 25 * ms},
	}
	if got := report.GPUParts[len(report.GPUParts)-2:]; !slices.Equal(got, last) {
		t.Errorf("the last frame's parts are %v", got)
	}
}

func TestTheGPUsPartsAreFewAndAllocateNothing(t *testing.T) {
	r := timing.NewRecorder(0)
	allocations := allocs.Of(func() {
		for range 100 {
			addOnGPU(r, 0, ms, ms)
		}
	})
	if allocations > 0 {
		t.Errorf("%d allocations", allocations)
	}

	for i := range 500 {
		r.SetGPU(r.Len()-1, ms, timing.GPUPart{Name: strconv.Itoa(i), Time: ms})
	}
	if parts := len(r.Report().Summary.Figures) - len(timing.FigureNames()); parts != 65 {
		t.Errorf("%d parts, want 64 and one for the rest", parts)
	}
}
