package enginetest

import (
	"os"
	"testing"

	"github.com/takt-engine/takt/internal/display"
	"github.com/takt-engine/takt/internal/mainthread"
)

// stopDisplay stops Xvfb, if it was started. It belongs to the main thread.
var stopDisplay = func() {}

// Main runs a package's tests while it keeps the main thread for their windows. Call it from TestMain.
func Main(m *testing.M) {
	code := 0
	mainthread.Serve(func() { code = m.Run() })
	stopDisplay()
	os.Exit(code)
}

// OnMain runs f on the main thread with a display at hand, and fails the test if f returns an
// error. It is for tests that call engine.Run or OpenGL themselves. f must not call t.Fatal.
func OnMain(t testing.TB, f func() error) {
	t.Helper()
	var err error
	mainthread.Do(func() {
		if display.Missing() {
			var name string
			if name, stopDisplay, err = display.Start(); err != nil {
				stopDisplay = func() {}
				return
			}
			_ = os.Setenv("DISPLAY", name) // the name is a valid one
		}
		err = f()
	})
	if err != nil {
		t.Fatal(err)
	}
}
