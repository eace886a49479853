package engine

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/window"
)

const maxFramesAhead = 8

// AddFlags defines the shared flags, which then change c. [Main] does this.
func (c *Config) AddFlags(flags *flag.FlagSet) {
	w := &c.Window
	flags.Func("size", fmt.Sprintf("the window's size in logical pixels, as `WxH` (default %dx%d)",
		w.Size().X, w.Size().Y), c.parseSize)
	flags.BoolVar(&w.Fullscreen, "fullscreen", w.Fullscreen, "fill the screen")
	flags.Func("msaa", "multisample with `N` samples a pixel", whole(&w.Samples, 0, 32))
	flags.BoolFunc("vsync", fmt.Sprintf("wait for the display (default %t)", !w.NoVSync), opposite(&w.NoVSync))
	flags.BoolFunc("late-input", fmt.Sprintf("under vsync, read input as late as is safe (default %t)", !c.Loop.NoLateInput),
		opposite(&c.Loop.NoLateInput))
	flags.Func("ahead", "let the driver queue `N` frames under vsync (default 1)", whole(&c.FramesAhead, 1, maxFramesAhead))

	flags.Func("loop", "the loop's `NAME`: simple, nap, variable, gated, catchup or smooth (default smooth)", func(name string) (err error) {
		c.Loop.Style, err = loop.StyleNamed(name)
		return err
	})
	flags.Func("tick", fmt.Sprintf("ticks a second, in `HZ` (default %v)", cmp.Or(c.Loop.TickRate, 60)), rate(&c.Loop.TickRate))
	flags.Func("fps", "cap the frames a second at `HZ`, apart from vsync", rate(&c.Loop.FrameCap))

	flags.Func("frames", "stop after `N` frames", whole(&c.Frames, 1, 1<<31-1))
	flags.Func("duration", "stop after a `TIME` such as 10s", func(text string) (err error) {
		if c.Duration, err = time.ParseDuration(text); err != nil || c.Duration <= 0 {
			return errors.New("give a positive time with its unit, such as 10s")
		}
		return nil
	})
	flags.Func("seed", "seed the game's random source with `N` (default 1)", func(text string) error {
		seed, err := strconv.ParseInt(text, 10, 64)
		if c.Seed = cmp.Or(uint64(seed), 1<<63); err != nil { // a Seed of zero would mean 1
			return errors.New("give a whole number")
		}
		return nil
	})
	flags.Func("load", "burn a `TIME` in each frame, such as 4ms, or a random one, such as 1ms-5ms", c.parseLoad)

	flags.Func("screenshot", "save the last frame to a PNG `FILE`", cli.OneFile(&c.Screenshot))
	flags.Func("timing", "save the frame timing to a `FILE` ending in .json, .csv or .trace.json; repeat it for several", c.addTiming())
	flags.Func("record", "record the input to a `FILE`", cli.OneFile(&c.Record))
	flags.Func("replay", "play a recorded `FILE`, and exit", cli.OneFile(&c.Replay))
	flags.BoolFunc("replay-check", fmt.Sprintf("fail a replay that differs from its recording (default %t)", !c.NoReplayCheck),
		opposite(&c.NoReplayCheck))
	flags.BoolVar(&c.Overlay, "overlay", c.Overlay, "show the frame timing on screen (F3)")
	flags.BoolVar(&c.Dev, "dev", c.Dev, "check for OpenGL errors, and reload shaders and images when they are saved")
}

// addTiming has the first file replace the game's own defaults, and the others add to it.
func (c *Config) addTiming() func(string) error {
	given := false
	return func(path string) error {
		if given {
			c.MoreTiming = append(c.MoreTiming, path)
		} else {
			c.Timing, c.MoreTiming, given = path, nil, true
		}
		return nil
	}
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
	if c.Load = [2]time.Duration{least, most}; leastErr != nil || mostErr != nil || least > most || most > 10*time.Second {
		return errors.New("give a time of up to 10s, such as 4ms, or a rising range, such as 1ms-5ms")
	}
	return nil
}

// opposite is for a flag whose field says that it is off.
func opposite(off *bool) func(string) error {
	return func(text string) error {
		on, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("choose true or false")
		}
		*off = !on
		return nil
	}
}

func whole(value *int, least, most int) func(string) error {
	return func(text string) (err error) {
		if *value, err = strconv.Atoi(text); err != nil || *value < least || *value > most {
			return fmt.Errorf("choose a whole number from %d to %d", least, most)
		}
		return nil
	}
}

func rate(hz *float64) func(string) error {
	return func(text string) (err error) {
		if *hz, err = strconv.ParseFloat(text, 64); err != nil {
			return fmt.Errorf("choose a number from %d to %d", loop.MinRate, loop.MaxRate)
		}
		return loop.CheckRate(*hz)
	}
}
