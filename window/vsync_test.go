package window_test

import (
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/window"
)

func TestVSyncStartsAsConfiguredAndCanBeSwitched(t *testing.T) {
	for _, on := range []bool{true, false} {
		enginetest.OnMain(t, func() error {
			w, err := window.Open(window.Config{Hidden: true, NoVSync: !on})
			if err != nil {
				return err
			}
			defer w.Close()
			if w.VSync() != on {
				t.Errorf("it opened with vsync %t, want %t", w.VSync(), on)
			}
			w.SetVSync(!on)
			if w.VSync() == on {
				t.Errorf("vsync stayed %t", on)
			}
			return nil
		})
	}
}
