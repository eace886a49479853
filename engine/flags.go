package engine

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

// The most that the flags accept.
const (
	maxFramesAhead = 8
	maxSamples     = 32
	maxMonitor     = 64
	maxLoad        = 10 * time.Second
)

// seedForZero stands for -seed 0, since a Config.Seed of zero means 1.
const seedForZero = 1 << 63

// AddFlags defines the shared flags, which then change c. [Main] does this.
func (c *Config) AddFlags(flags *flag.FlagSet) {
	c.addWindowFlags(flags)
	c.addLoopFlags(flags)
	c.addSoundFlags(flags)
	c.addRunFlags(flags)
	c.addFileFlags(flags)
	flags.BoolVar(&c.Overlay, "overlay", c.Overlay, "show the frame timing on screen (F3)")
	flags.BoolVar(&c.Dev, "dev", c.Dev, "check for OpenGL errors, and reload shaders and images when they are saved")
}

func (c *Config) addWindowFlags(flags *flag.FlagSet) {
	w := &c.Window
	size := w.Size()
	sizeUsage := fmt.Sprintf("the window's size in logical pixels, as `WxH` (default %dx%d)", size.X, size.Y)
	flags.Func("size", sizeUsage, c.parseSize)
	flags.BoolVar(&w.Fullscreen, "fullscreen", w.Fullscreen, "fill the screen")
	flags.Func("monitor", "open on the monitor with the number `N`, from 1", whole(&w.Monitor, 1, maxMonitor))
	addOppositeFlag(flags, "vsync", "wait for the display", &w.NoVSync)

	const samplesUsage = "multisample with `N` samples a pixel, or not at all with 0 (default: 3D, on a GPU)"
	flags.Func("msaa", samplesUsage, c.parseSamples)

	const aheadUsage = "let the driver queue `N` frames under vsync (default 1)"
	flags.Func("ahead", aheadUsage, whole(&c.FramesAhead, 1, maxFramesAhead))
}

func (c *Config) parseSamples(text string) error {
	err := whole(&c.Window.Samples, 0, maxSamples)(text)
	c.NoAntialias = c.Window.Samples == 0
	return err
}

func (c *Config) addLoopFlags(flags *flag.FlagSet) {
	const styleUsage = "the loop's `NAME`: simple, nap, variable, gated, catchup or smooth (default smooth)"
	flags.Func("loop", styleUsage, c.parseStyle)

	tickUsage := fmt.Sprintf("ticks a second, in `HZ` (default %v)", c.tickRate())
	flags.Func("tick", tickUsage, rate(&c.Loop.TickRate))
	flags.Func("fps", "cap the frames a second at `HZ`, apart from vsync", rate(&c.Loop.FrameCap))
	addOppositeFlag(flags, "late-input", "under vsync, read input as late as is safe", &c.Loop.NoLateInput)
}

func (c *Config) addSoundFlags(flags *flag.FlagSet) {
	flags.BoolVar(&c.Mute, "mute", c.Mute, "play no sound")
	const bufferUsage = "have the sound card hold a `TIME` of sound: more against crackle (default 20ms)"
	flags.Func("sound-buffer", bufferUsage, c.parseSoundBuffer)
}

func (c *Config) parseSoundBuffer(text string) (err error) {
	c.SoundBuffer, err = time.ParseDuration(text)
	if err != nil || !usableSoundBuffer(c.SoundBuffer) {
		return fmt.Errorf("give a time from %v to %v", minSoundBuffer, maxSoundBuffer)
	}
	return nil
}

func (c *Config) addRunFlags(flags *flag.FlagSet) {
	flags.Func("frames", "stop after `N` frames", whole(&c.Frames, 1, math.MaxInt32))
	flags.Func("duration", "stop after a `TIME` such as 10s", c.parseDuration)
	flags.Func("seed", "seed the game's random source with `N` (default 1)", c.parseSeed)
	flags.Func("load", "burn a `TIME` in each frame, such as 4ms, or a random one, such as 1ms-5ms", c.parseLoad)
}

func (c *Config) addFileFlags(flags *flag.FlagSet) {
	flags.Func("screenshot", "save the last frame to a PNG `FILE`", cli.OneFile(&c.Screenshot))

	const timingUsage = "save the frame timing to a `FILE` ending in .json, .csv or .trace.json; repeat it for several"
	flags.Func("timing", timingUsage, c.addTiming())

	flags.Func("profile", "save a CPU profile for go tool pprof to a `FILE`", cli.OneFile(&c.Profile))
	flags.Func("record", "record the input to a `FILE`", cli.OneFile(&c.Record))
	flags.Func("replay", "play a recorded `FILE`, and exit", cli.OneFile(&c.Replay))
	flags.Func("seek", "start the replay at a `TIME` such as 1m30s, reached without drawing", c.parseSeek)
	addOppositeFlag(flags, "replay-check", "fail a replay that differs from its recording", &c.NoReplayCheck)
}

// addTiming has the first file replace the game's own defaults, and the others add to it.
func (c *Config) addTiming() func(string) error {
	given := false
	return func(path string) error {
		if given {
			c.MoreTiming = append(c.MoreTiming, path)
			return nil
		}
		given = true
		c.Timing = path
		c.MoreTiming = nil
		return nil
	}
}

func (c *Config) parseStyle(name string) (err error) {
	c.Loop.Style, err = loop.StyleNamed(name)
	return err
}

func (c *Config) parseDuration(text string) (err error) {
	c.Duration, err = time.ParseDuration(text)
	if err != nil || c.Duration <= 0 {
		return errors.New("give a positive time with its unit, such as 10s")
	}
	return nil
}

func (c *Config) parseSeek(text string) (err error) {
	c.Seek, err = time.ParseDuration(text)
	if err != nil || c.Seek < 0 {
		return errors.New("give a time from the start with its unit, such as 90s or 1m30s")
	}
	return nil
}

func (c *Config) parseSeed(text string) error {
	seed, err := strconv.ParseInt(text, 10, 64)
	c.Seed = cmp.Or(uint64(seed), seedForZero)
	if err != nil {
		return errors.New("give a whole number")
	}
	return nil
}

func (c *Config) parseSize(text string) error {
	first, second, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.Atoi(first)
	height, heightErr := strconv.Atoi(second)
	if widthErr != nil || heightErr != nil {
		return errors.New("give a width and a height, such as 1280x720")
	}
	c.Window.Width, c.Window.Height = width, height
	return window.CheckSize(width, height)
}

func (c *Config) parseLoad(text string) error {
	first, second, isRange := strings.Cut(text, "-")
	if !isRange {
		second = first
	}
	least, leastErr := time.ParseDuration(first)
	most, mostErr := time.ParseDuration(second)
	c.Load = [2]time.Duration{least, most}
	if leastErr != nil || mostErr != nil || least > most || most > maxLoad {
		return errors.New("give a time of up to 10s, such as 4ms, or a rising range, such as 1ms-5ms")
	}
	return nil
}

// addOppositeFlag defines a flag whose field says that it is off.
func addOppositeFlag(flags *flag.FlagSet, name, usage string, off *bool) {
	usage = fmt.Sprintf("%s (default %t)", usage, !*off)
	flags.BoolFunc(name, usage, func(text string) error {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("choose true or false")
		}
		*off = !on
		return nil
	})
}

// whole returns a parser of whole numbers from least to most.
func whole(value *int, least, most int) func(string) error {
	return func(text string) (err error) {
		*value, err = strconv.Atoi(text)
		if err != nil || *value < least || *value > most {
			return fmt.Errorf("choose a whole number from %d to %d", least, most)
		}
		return nil
	}
}

// rate returns a parser of rates that a loop can run at.
func rate(hz *float64) func(string) error {
	return func(text string) (err error) {
		*hz, err = strconv.ParseFloat(text, 64)
		if err != nil {
			return fmt.Errorf("choose a number from %d to %d", loop.MinRate, loop.MaxRate)
		}
		return loop.CheckRate(*hz)
	}
}
