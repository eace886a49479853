package engine

import (
	"cmp"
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

// Config is how a game is run. The zero value works, and most fields have a flag.
type Config struct {
	Window window.Config
	Loop   loop.Config // its Timing is set by the engine

	// NoAntialias is scene.View.NoAntialias for all views. It has no say over Window.Samples.
	NoAntialias bool

	// DrawOnChange is for tools: frames and ticks stop while nothing happens. They run after input, a change to the
	// window, Loop.Post, Tick.Redraw or a reload, and while a button is held or the overlay is shown.
	// A replay, and a run that stops after a number of Frames, never stand still.
	DrawOnChange bool

	FramesAhead int // that the driver may queue under vsync; zero means 1

	// Mute leaves the sound card alone, and the game runs as it would with sound. SoundBuffer is how much
	// the card holds; zero means 20 ms. With less, sounds come sooner, and crackle on a busy machine.
	Mute        bool
	SoundBuffer time.Duration

	Frames   int           // stop after this many; zero for never
	Duration time.Duration // or after this long
	Seed     uint64        // of Tick.Rand; zero means 1

	Screenshot string   // a PNG file for the last frame
	Timing     string   // a file for the timing, as timing.Report.Save writes it
	MoreTiming []string // further files for it, in other formats
	Profile    string   // a file for a CPU profile, labelled by phase and span
	Record     string   // a file for the input
	Replay     string   // a recording to play in place of the input

	// Seek is the game time up to which the replay runs without drawing, before the first frame.
	Seek time.Duration
	// NoReplayCheck plays the recording's input, whether or not the game goes as it was recorded.
	NoReplayCheck bool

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
	negative := min(c.Frames, c.FramesAhead) < 0 || min(c.Duration, c.Load[0], c.Load[1]) < 0
	if negative || c.FramesAhead > maxFramesAhead {
		return fmt.Errorf("no count or time of a Config may be negative, and FramesAhead is at most %d", maxFramesAhead)
	}
	if c.SoundBuffer != 0 && !usableSoundBuffer(c.SoundBuffer) {
		return fmt.Errorf("SoundBuffer is %v: choose from %v to %v", c.SoundBuffer, minSoundBuffer, maxSoundBuffer)
	}
	if err := c.Window.Check(); err != nil {
		return err
	}
	return c.checkFiles()
}

// A namedFile is one that a run reads or writes.
type namedFile struct {
	role, path string
	check      func(path string) error // that it can be written; nil if it is only read
}

func (c *Config) checkFiles() error {
	all := append(c.recordingFiles(), namedFile{role: "screenshot", path: c.Screenshot, check: checkScreenshot})
	all = append(all, namedFile{role: "profile", path: c.Profile, check: profileKind.Check})
	for _, path := range c.timingFiles() {
		all = append(all, namedFile{role: "timing", path: path, check: timing.CheckPath})
	}
	if err := checkApart(all); err != nil {
		return err
	}
	for _, file := range all {
		if file.path == "" || file.check == nil {
			continue
		}
		if err := file.check(file.path); err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) recordingFiles() []namedFile {
	return []namedFile{
		{role: "replay", path: c.Replay},
		{role: "recording", path: c.Record, check: recording.CheckPath},
	}
}

func (c *Config) timingFiles() []string {
	return slices.DeleteFunc(append([]string{c.Timing}, c.MoreTiming...), func(path string) bool { return path == "" })
}

func checkApart(all []namedFile) error {
	for i, file := range all {
		for _, other := range all[:i] {
			if files.Same(file.path, other.path) {
				return fmt.Errorf("the %s %s would overwrite the %s of the same run: give it a name of its own",
					file.role, file.path, other.role)
			}
		}
	}
	return nil
}

func checkScreenshot(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".png") {
		return fmt.Errorf("a screenshot is a PNG: end %s in .png", path)
	}
	return files.PNG.Check(path)
}

// nodeSamples returns how many samples a pixel the nodes get where the window has none.
func (c *Config) nodeSamples(hasGPU bool) int {
	const usual = 4 // every GPU has it. A software renderer would take twice as long.
	if !hasGPU || c.NoAntialias || c.Window.Samples > 0 {
		return 0
	}
	return usual
}

func (c *Config) title() string { return cmp.Or(c.Window.Title, "Takt") }

func (c *Config) tickRate() float64 { return cmp.Or(c.Loop.TickRate, 60) }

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
		"size":  fmt.Sprintf("%dx%d", w.Pixels().X, w.Pixels().Y),
		"msaa":  strconv.Itoa(c.Window.Samples),
		"vsync": strconv.FormatBool(w.VSync()),
		"loop":  cmp.Or(c.Loop.Style.Name, loop.Smooth.Name),
		"tick":  fmt.Sprint(c.tickRate()),
		"fps":   fmt.Sprint(c.Loop.FrameCap),
	}
	switches := map[string]bool{
		"fullscreen": w.Fullscreen(),
		"overlay":    c.Overlay,
		"dev":        c.Dev,
		"replay":     c.Replay != "",
		"profile":    c.Profile != "",
	}
	for name, on := range switches {
		if on {
			all[name] = "true"
		}
	}
	if c.Loop.NoLateInput {
		all["late-input"] = "false"
	}
	if c.Seek > 0 {
		all["seek"] = c.Seek.String()
	}
	if c.NoReplayCheck {
		all["replay-check"] = "false"
	}
	if c.Load != [2]time.Duration{} {
		all["load"] = fmt.Sprintf("%v-%v", c.Load[0], c.Load[1])
	}
	maps.Copy(all, c.Settings)
	return all
}
