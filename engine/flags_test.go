package engine_test

import (
	"flag"
	"io"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

// withFlags returns a game's config as a command line leaves it.
func withFlags(config engine.Config, line string) (engine.Config, error) {
	flags := flag.NewFlagSet("game", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	config.AddFlags(flags)
	err := flags.Parse(strings.Fields(line))
	return config, err
}

func TestEachFlagSetsItsOwnFieldAndNoOther(t *testing.T) {
	tests := map[string]engine.Config{
		"-size 320x200":     {Window: window.Config{Width: 320, Height: 200}},
		"-fullscreen":       {Window: window.Config{Fullscreen: true}},
		"-msaa 4":           {Window: window.Config{Samples: 4}},
		"-msaa 0":           {NoAntialias: true},
		"-vsync=false":      {Window: window.Config{NoVSync: true}},
		"-late-input=false": {Loop: loop.Config{NoLateInput: true}},
		"-tick 30":          {Loop: loop.Config{TickRate: 30}},
		"-fps 59.94":        {Loop: loop.Config{FrameCap: 59.94}},
		"-ahead 3":          {FramesAhead: 3},
		"-frames 7":         {Frames: 7},
		"-duration 90s":     {Duration: 90 * time.Second},
		"-seek 1m30s":       {Seek: 90 * time.Second},
		"-seed 42":          {Seed: 42},
		"-load 4ms":         {Load: [2]time.Duration{4 * time.Millisecond, 4 * time.Millisecond}},
		"-load 1ms-5ms":     {Load: [2]time.Duration{time.Millisecond, 5 * time.Millisecond}},
		"-screenshot a.png": {Screenshot: "a.png"},
		"-overlay":          {Overlay: true},
		"-mute":             {Mute: true},
		"-sound-buffer 9ms": {SoundBuffer: 9 * time.Millisecond},
		"-dev":              {Dev: true},
	}
	for line, want := range tests {
		t.Run(line, func(t *testing.T) {
			got, err := withFlags(engine.Config{}, line)
			if err != nil {
				t.Fatal(err)
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("the config is\n%+v, want\n%+v", got, want)
			}
		})
	}
}

func TestAGamesOwnDefaultsHoldUntilAFlagUndoesThem(t *testing.T) {
	own := engine.Config{
		Window:  window.Config{Fullscreen: true, NoVSync: true, Samples: 4},
		Loop:    loop.Config{NoLateInput: true},
		Overlay: true,
		Dev:     true,
	}
	got, err := withFlags(own, "")
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, own) {
		t.Errorf("with no flags the config is\n%+v, want\n%+v", got, own)
	}

	got, err = withFlags(own, "-fullscreen=false -vsync -msaa 0 -late-input -overlay=false -dev=false")
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(got, engine.Config{NoAntialias: true}) {
		t.Errorf("with each default undone the config is\n%+v", got)
	}
}
