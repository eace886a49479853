package tweak_test

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/engine/tweak"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/loop"
	"github.com/takt-engine/takt/loop/simulate"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

// Colours to find things by.
const (
	sliderFill = 0x1f4a6b
	updateBlue = 0x4fb0f0 // in the timing panel's legend
	bannerRed  = 0x8c1d24
	outOfRange = 0xff6b6b
)

func run(t *testing.T, game engine.Game) {
	t.Helper()
	game.Config.Window = testWindow
	game.Config.Loop = loop.Config{FrameCap: 50, Clock: &simulate.Clock{}}
	enginetest.OnMain(t, func() error {
		_, err := engine.Run(t.Context(), game)
		return err
	})
}

func screenshot(t *testing.T, game engine.Game) *image.NRGBA {
	t.Helper()
	folder := t.TempDir()
	game.Config.Frames = 3
	game.Config.Screenshot = filepath.Join(folder, "panel.png")
	run(t, game)
	picture, err := scene.LoadImage(os.DirFS(folder), "panel.png")
	if err != nil {
		t.Fatal(err)
	}
	return picture.Pixels()
}

func TestThePanelStartsShownOnlyUnderDev(t *testing.T) {
	s := defaults()
	game := starting(s.declare)
	shipped := screenshot(t, game)
	expect(t, "a shipped game's picture", slices.Equal(shipped.Pix, screenshot(t, engine.Game{}).Pix), true)

	game.Config.Dev = true
	fill := desktop.Find(screenshot(t, game), sliderFill)
	expect(t, "the sliders' fills", fill, image.Rect(324, 44, 545, 90))
}

func TestAValueOutsideItsRangeIsShownInRed(t *testing.T) {
	for _, speed := range []int{-1, 0, 10, 11} {
		game := starting(func(t *engine.Tick) { tweak.Number(t, "speed", &speed, 0, 10) })
		game.Config.Dev = true
		red := desktop.Find(screenshot(t, game), outOfRange)
		expect(t, "there is red", !red.Empty(), speed < 0 || speed > 10)
	}
}

func TestADurationIsShownWithItsUnit(t *testing.T) {
	wait, number := 1500*time.Millisecond, 1_500_000_000
	var widths []int
	for _, declare := range []func(*engine.Tick){
		func(t *engine.Tick) { tweak.Number(t, "a", &wait, 2e9, 3e9) }, // out of range, to be found by its red
		func(t *engine.Tick) { tweak.Number(t, "a", &number, 1.6e9, 2e9) },
	} {
		game := starting(declare)
		game.Config.Dev = true
		widths = append(widths, desktop.Find(screenshot(t, game), outOfRange).Dx())
	}
	if widths[0] == 0 || widths[0] > widths[1]/2 {
		t.Errorf("1.5s and 1500000000 are %v pixels wide", widths)
	}
}

func TestTheBannerAndTheTwoPanelsLieOneBelowTheOther(t *testing.T) {
	s := defaults()
	game := starting(s.declare)
	game.Config.Dev = true
	game.Config.Overlay = true
	game.Frame = hook(func(t *engine.Tick) { private.Of(t).Notify(errors.New("one\ntwo\nthree")) })
	picture := screenshot(t, game)

	banner := desktop.Find(picture, bannerRed)
	legend := desktop.Find(picture, updateBlue)
	sliders := desktop.Find(picture, sliderFill)
	const aboveLegend, belowLegend = 110, 60 // the rest of the timing panel, and the header of the tweaks
	if banner.Empty() || legend.Max.Y < banner.Max.Y+aboveLegend || sliders.Min.Y < legend.Max.Y+belowLegend {
		t.Errorf("the banner is at %v, the legend at %v and the sliders at %v", banner, legend, sliders)
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	const warmUp, stretch, stretches = 100, 100, 3
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // or the runtime's own threads allocate often
	for _, shown := range []bool{false, true} {
		s := defaults()
		var crowd [3]struct{ size float64 }
		frame := 0
		counts := make([]uint64, 0, stretches+1)
		var stats runtime.MemStats
		run(t, engine.Game{
			Config: engine.Config{Frames: warmUp + stretches*stretch, Dev: shown},
			Update: hook(func(t *engine.Tick) {
				s.declare(t)
				for i := range crowd {
					tweak.Number(t, "size", &crowd[i].size, -1000, 1000)
				}
			}),
			Frame: hook(func(*engine.Tick) {
				frame++
				if frame >= warmUp && (frame-warmUp)%stretch == 0 {
					before := stats.Mallocs
					runtime.ReadMemStats(&stats)
					counts = append(counts, stats.Mallocs-before)
				}
			}),
		})
		// They still do now and then, but the engine would in each stretch.
		if len(counts) < stretches || !slices.Contains(counts[1:], 0) {
			t.Errorf("shown %t: %v allocations in stretches of %d frames", shown, counts[1:], stretch)
		}
	}
}

func BenchmarkACallOnEveryTick(b *testing.B) {
	speed := float32(320)
	enginetest.Start(b, starting(func(t *engine.Tick) {
		for b.Loop() {
			tweak.Number(t, "speed", &speed, 0, 900)
		}
	}))
}
