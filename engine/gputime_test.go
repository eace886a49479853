package engine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/loop/timing"
)

// asOnAGPU reports whether the engine takes the renderer for a GPU. If not, it runs the test again
// with Mesa's under another name: its timer queries work, but cover only a part of its work.
func asOnAGPU(t *testing.T) bool {
	t.Helper()
	const rename = "force_gl_renderer"
	if !timing.Software(mustRun(t, engine.Game{Config: quick(1)}).Renderer) {
		return true
	}
	if os.Getenv(rename) != "" {
		t.Skip("this software renderer cannot be renamed")
	}
	again := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), rename+"=a stand-in")
	out, err := again.CombinedOutput()
	t.Logf("%s", out)
	if err != nil {
		t.Error(err)
	}
	return false
}

func TestGPUTimeIsSplitOnlyIfSomeoneMaySeeIt(t *testing.T) {
	if !asOnAGPU(t) {
		return
	}
	plain := mustRun(t, busy(quick(20)))
	if plain.Summary.Figures["gpu"].Count == 0 || len(plain.GPUParts) > 0 {
		t.Errorf("a plain run has no GPU time, or its parts:\n%v", plain)
	}

	for name, watch := range map[string]func(*engine.Config){
		"overlay": func(c *engine.Config) { c.Overlay = true },
		"summary": func(c *engine.Config) { c.Summary = true },
		"file":    func(c *engine.Config) { c.Timing = filepath.Join(t.TempDir(), "run.json") },
	} {
		config := quick(20)
		watch(&config)
		report := mustRun(t, busy(config))
		figures := report.Summary.Figures
		if figures["gpu:main/shadows"].Count == 0 || figures["gpu:main/opaque"].Count != figures["gpu"].Count {
			t.Errorf("with the %s, parts are missing:\n%v", name, report)
		}

		sums := map[int64]time.Duration{}
		for _, part := range report.GPUParts {
			sums[part.Frame] += part.Duration
		}
		for _, f := range report.Frames {
			if f.GPU != timing.Absent && f.GPU != sums[f.Index] {
				t.Errorf("frame %d took the GPU %v, and its parts %v", f.Index, f.GPU, sums[f.Index])
			}
		}
	}
}
