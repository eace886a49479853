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
		err = ensureDisplay()
		if err == nil {
			err = f()
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

// ensureDisplay starts Xvfb if there is no display.
func ensureDisplay() error {
	if !display.Missing() {
		return nil
	}
	name, stop, err := display.Start()
	if err != nil {
		return err
	}
	stopDisplay = stop
	_ = os.Setenv("DISPLAY", name) // the name is a valid one
	return nil
}
