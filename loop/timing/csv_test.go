package timing_test

import (
	"bytes"
	"encoding/csv"
	"testing"
	"time"

	"github.com/takt-engine/takt/loop/timing"
)

func TestEachCSVColumnHoldsItsOwnFigure(t *testing.T) {
	// No two figures are alike, so none can pass for another.
	previous := timing.Frame{Index: 40, Swap: 9 * ms}
	frame := timing.Frame{
		Index:          41,
		Start:          2 * time.Second,
		Interval:       25 * ms,
		Input:          1 * ms,
		Update:         2 * ms,
		Render:         3 * ms,
		Swap:           4 * ms,
		Wait:           15 * ms,
		WakeLate:       250 * time.Microsecond,
		GPU:            5 * ms,
		Latency:        6 * ms,
		ToScreen:       11 * ms,
		BlendLag:       7 * ms,
		AnimationError: -8 * ms,
		Dropped:        12 * ms,
		Ticks:          2,
		Missed:         3,
		GCs:            4,
		DrawCalls:      5,
		Reported:       true,
	}
	want := map[string]string{
		"Application": "game",
		"Frame":       "41",
		// The swap was called 4 ms before the frame's end, and the last one 9 ms before its start.
		"TimeInSeconds":      "2.021000",
		"MsBetweenPresents":  "30.0000",
		"MsFrameInterval":    "25.0000",
		"MsInput":            "1.0000",
		"MsUpdate":           "2.0000",
		"MsRender":           "3.0000",
		"MsInPresentAPI":     "4.0000",
		"MsWait":             "15.0000",
		"MsWakeLate":         "0.2500",
		"MsGPUTime":          "5.0000",
		"MsInputToSwap":      "6.0000",
		"MsInputToScreen":    "11.0000",
		"MsBlendLag":         "7.0000",
		"MsAnimationError":   "-8.0000",
		"MsDropped":          "12.0000",
		"Ticks":              "2",
		"MissedDeadlines":    "3",
		"GarbageCollections": "4",
		"DrawCalls":          "5",
		"Minimised":          "0",
		"Discarded":          "0",
		"Source":             "reported",
		"MissingRows":        "40",
	}

	report := &timing.Report{Title: "game", MissingRows: 40, Frames: []timing.Frame{previous, frame}}
	_, data := saved(t, report, "run.csv")
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if len(rows) != 3 {
		t.Fatalf("%d rows, want a header and two frames", len(rows))
	}
	got := map[string]string{}
	for column, name := range rows[0] {
		got[name] = rows[2][column]
	}
	for name := range want {
		if got[name] != want[name] {
			t.Errorf("%s is %q, want %q", name, got[name], want[name])
		}
	}
}
