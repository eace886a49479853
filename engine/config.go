package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/window"
)

// Config is how a game is run. The zero value works, and each field has a flag.
type Config struct {
	Window window.Config
	Loop   loop.Config // its Timing is set by the engine

	FramesAhead int // that the driver may queue under vsync; zero means 1

	Frames   int           // stop after this many; zero for never
	Duration time.Duration // or after this long
	Seed     uint64        // of Tick.Rand; zero means 1

	Screenshot string // a PNG file for the last frame
	Timing     string // a file for the timing, as timing.Report.Save writes it
	Record     string // a file for the input
	Replay     string // a recording to play in place of the input

	Load    [2]time.Duration // each frame burns a random time between the two, to try a slower machine
	Overlay bool             // start with the timing on screen
	Dev     bool             // check for OpenGL errors, and reload shaders and images when saved
	Summary bool             // Main prints the timing on exit

	// Settings is what of the game's own must match for two timings to be comparable. Main adds
	// those of the game's flags that were given.
	Settings map[string]string
}

// check finds what is wrong before the run rather than after it.
func (c *Config) check() error {
	if c.Frames < 0 || c.Duration < 0 || c.FramesAhead < 0 || c.FramesAhead > maxFramesAhead || min(c.Load[0], c.Load[1]) < 0 {
		return fmt.Errorf("no count or time of a Config may be negative, and FramesAhead is at most %d", maxFramesAhead)
	}
	err := c.Window.Check()
	if c.Screenshot != "" && err == nil {
		if err = files.PNG.Check(c.Screenshot); !strings.EqualFold(filepath.Ext(c.Screenshot), ".png") {
			err = fmt.Errorf("a screenshot is a PNG: end %s in .png", c.Screenshot)
		}
	}
	if c.Timing != "" && err == nil {
		err = timing.CheckPath(c.Timing)
	}
	if c.Record != "" && err == nil {
		err = recording.CheckPath(c.Record)
	}
	if c.Record != "" && (files.Same(c.Record, c.Replay) || c.Record == c.Timing || c.Record == c.Screenshot) {
		return errors.New("the recording would overwrite another file of this run: give it a name of its own")
	}
	return err
}

func (c *Config) title() string { return cmp.Or(c.Window.Title, "Takt") }

// describe names the game and its own flags.
func (c *Config) describe() string {
	text := c.title()
	for _, name := range slices.Sorted(maps.Keys(c.Settings)) {
		text += " -" + name + "=" + c.Settings[name]
	}
	return text
}

// settings returns all that a timing depends on but the machine.
func (c *Config) settings(w *window.Window) map[string]string {
	all := map[string]string{
		"size": fmt.Sprintf("%dx%d", w.Pixels().X, w.Pixels().Y), "msaa": strconv.Itoa(c.Window.Samples),
		"vsync": strconv.FormatBool(w.VSync()), "loop": cmp.Or(c.Loop.Style.Name, loop.Smooth.Name),
		"tick": fmt.Sprint(cmp.Or(c.Loop.TickRate, 60)), "fps": fmt.Sprint(c.Loop.FrameCap),
	}
	for name, on := range map[string]bool{"fullscreen": w.Fullscreen(), "overlay": c.Overlay, "dev": c.Dev, "replay": c.Replay != ""} {
		if on {
			all[name] = "true"
		}
	}
	if c.Loop.NoLateInput {
		all["late-input"] = "false"
	}
	if c.Load != [2]time.Duration{} {
		all["load"] = fmt.Sprintf("%v-%v", c.Load[0], c.Load[1])
	}
	maps.Copy(all, c.Settings)
	return all
}
