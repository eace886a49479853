package recording_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
)

var (
	header = recording.Header{Seed: 1 << 40, View: [3]float32{640, 480, 2}, Game: "Spiel ü", Processor: "z80"}
	ticks  = []recording.Tick{
		{
			Dt:     time.Second / 60,
			View:   header.View,
			Events: []input.Event{input.Press(input.KeyA), {Kind: input.Recentred}},
		},
		{
			Dt:     time.Second / 60,
			View:   header.View,
			Events: []input.Event{{Kind: input.Moved, XY: mgl32.Vec2{1.5, -2}}, {Kind: input.Typed, Rune: '語'}},
		},
		{
			Dt: time.Millisecond, View: [3]float32{10, 10, 1},
			Cameras: moved,
			Views:   []recording.ViewChanges{{View: 2, CameraChanges: moved}},
			Events: []input.Event{
				{Kind: input.Held, Button: input.PadA, Value: 0.25},
				{Kind: input.Tapped, Button: input.KeyR},
				{Kind: input.Dropped, Path: "/maps/Été 1.tmx"},
			},
		},
	}
	setting = recording.Setting{Name: "keys", Value: []byte("WASD")}
)

// sumsAfter returns sums of which one stays and one changes, to zero too.
func sumsAfter(tick int) []recording.Sum {
	return []recording.Sum{{Name: "lives", Value: 3}, {Name: "score", Value: uint32(tick+1) % 2}}
}

func record(t testing.TB, ticks []recording.Tick) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a run.rec")
	w, err := recording.Create(path, header)
	if err != nil {
		t.Fatal(err)
	}
	w.WriteSetting(setting)
	for i := range ticks {
		w.Write(&ticks[i])
		w.WriteSums(sumsAfter(i))
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return path
}

func open(t testing.TB, path string, data []byte) (*recording.Reader, error) {
	t.Helper()
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return recording.Open(path)
}

func TestEveryCutOfAFilePlaysAsFarAsItGoes(t *testing.T) {
	path := record(t, ticks)
	whole, _ := os.ReadFile(path)
	played := 0
	for length := range len(whole) + 1 {
		r, err := open(t, path, whole[:length])
		if err != nil && played == 0 {
			continue
		}
		if err != nil || r.Header != header || r.Ticks < played || r.CutOff != (length < len(whole)) || r.Damaged {
			t.Fatalf("%d bytes: %+v, %v", length, r, err)
		}
		if got := r.Result().Settings; r.Ticks > 0 && !reflect.DeepEqual(got, []recording.Setting{setting}) {
			t.Fatalf("%d bytes: it starts with %q", length, got)
		}
		for played = 0; r.More(); played++ {
			if got := r.Next(); !reflect.DeepEqual(*got, ticks[played]) {
				t.Fatalf("%d bytes: tick %d is %+v", length, played, got)
			}
			result := r.Result()
			mayBeCut := r.CutOff && !r.More() && !result.HasSums
			if !mayBeCut && (!result.HasSums || !slices.Equal(result.Sums, sumsAfter(played))) {
				t.Fatalf("%d bytes: tick %d left %+v", length, played, result)
			}
		}
	}
	if played != len(ticks) {
		t.Errorf("%d ticks were played", played)
	}
}

func TestNoChangedByteGoesUnnoticed(t *testing.T) {
	path := record(t, ticks)
	whole, _ := os.ReadFile(path)
	for at := range whole {
		changed := slices.Clone(whole)
		changed[at] ^= 1
		if r, err := open(t, path, changed); err == nil && !r.Damaged && !r.CutOff {
			t.Errorf("byte %d", at)
		}
	}
	if r, err := open(t, path, append(whole, whole...)); err != nil || !r.Damaged || r.Ticks != len(ticks) {
		t.Errorf("two in one file: %+v, %v", r, err)
	}
}

func TestAnOlderRecordingStaysUntilThereIsATick(t *testing.T) {
	path := record(t, ticks)
	for _, c := range []struct{ written, kept int }{{written: 0, kept: 3}, {written: 1, kept: 1}} {
		w, err := recording.Create(path, header)
		if err != nil {
			t.Fatal(err)
		}
		w.WriteSetting(setting)
		for i := range c.written {
			w.Write(&ticks[i])
		}
		closed := w.Close()
		if r, err := recording.Open(path); closed != nil || err != nil || r.Ticks != c.kept || r.CutOff {
			t.Errorf("%+v: %v, %v, %+v", c, closed, err, r)
		}
	}
}

func TestForeignAndNewerFilesAreRefusedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "notes.txt")
	refusals := map[string]string{
		"TAKTREC\n\x03\x00": "version 3 is newer",
		"my notes":          "not a Takt recording",
	}
	for text, want := range refusals {
		_, err := open(t, path, []byte(text))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "notes.txt") {
			t.Errorf("%q: %v", text, err)
		}
	}
	_, _ = open(t, path, []byte("my notes"))
	_, err := recording.Create(path, header)
	if kept, _ := os.ReadFile(path); err == nil || string(kept) != "my notes" {
		t.Errorf("%v, and the file holds %q", err, kept)
	}
}

func TestVersion1StillOpens(t *testing.T) {
	r, err := recording.Open("testdata/version1.rec")
	if err != nil || r.CutOff || r.Damaged {
		t.Fatalf("%+v, %v", r, err)
	}
	if r.Version != 1 || r.Seed != 1 || r.View != [3]float32{960, 600, 1} || r.Ticks < 600 {
		t.Fatalf("%+v", r)
	}
	first := r.Next()
	if first.Dt != 16666667 || !slices.Equal(first.Events, []input.Event{input.Press(input.KeyRight)}) {
		t.Errorf("%+v", first)
	}
}

func FuzzOpen(f *testing.F) {
	path := record(f, ticks)
	seed, _ := os.ReadFile(path)
	f.Add(seed)
	seed, _ = os.ReadFile("testdata/version1.rec")
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := open(t, path, data)
		var state input.State
		for played := 0; err == nil && r.More(); played++ {
			state.Apply(r.Next().Events...)
			if played > len(data) {
				t.Fatal("more ticks than bytes")
			}
		}
	})
}

// The mouse moves in every tick.
func BenchmarkWriteAndPlay(b *testing.B) {
	for _, length := range []time.Duration{6 * time.Minute, time.Hour} {
		long := slices.Repeat(ticks[1:2], int(length/ticks[1].Dt))
		b.Run(length.String(), func(b *testing.B) {
			for b.Loop() {
				r, err := recording.Open(record(b, long))
				if err != nil {
					b.Fatal(err)
				}
				for r.More() {
					r.Next()
				}
			}
		})
	}
}

var moved = recording.CameraChanges{Changed: 1<<3 | 1<<21, Fields: [recording.CameraFields]uint32{3: 1, 21: 9}}
