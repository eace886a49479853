package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/scene"
)

// The timing panel, in logical pixels. The budget line is at half the graph's height.
const (
	graphFrames = 150
	barWidth    = 2
	graphWidth  = graphFrames * barWidth
	graphHeight = 64
	padding     = 8
	graphTop    = padding + 36
	textEvery   = time.Second / 4
)

var phaseColors = [timing.Phases]scene.Color{scene.RGB(0xe6c84b), scene.RGB(0x4fb0f0), scene.RGB(0x5fd38a), scene.RGB(0xf0785a), scene.RGB(0x3c4250)}

// An overlay is a scene of its own that is drawn over the game's: the timing, and any mistake in a
// file that was reloaded.
type overlay struct {
	shown bool
	scene *scene.Scene
	panel *scene.Layer

	back, cursor     scene.Sprite
	bars             [graphFrames][timing.Phases]scene.Sprite
	figures, cause   scene.Text
	graphed          int64 // frames
	nextText, budget time.Duration

	banner  scene.Sprite
	message scene.Text
}

func (o *overlay) build() {
	o.scene = scene.New()
	o.scene.Background = scene.Color{}
	o.panel = o.scene.World
	o.back = o.panel.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.RGB(0x0c0e12).WithAlpha(0.92))
	for i := range o.bars {
		for phase, color := range phaseColors {
			o.bars[i][phase] = o.panel.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, color)
		}
	}
	o.panel.AddRect(mgl32.Vec2{padding, graphTop + graphHeight/2}, mgl32.Vec2{graphWidth, 1}, scene.White.WithAlpha(0.7))
	o.cursor = o.panel.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, graphHeight}, scene.White)
	small := scene.TextStyle{Size: 12}
	o.figures = o.panel.AddText("", scene.TextStyle{Size: 13}).At(mgl32.Vec2{padding, padding})
	for phase, color := range phaseColors {
		at := mgl32.Vec2{padding + float32(phase)*graphWidth/timing.Phases, graphTop + graphHeight + 4}
		o.panel.AddRect(at.Add(mgl32.Vec2{0, 3}), mgl32.Vec2{8, 8}, color)
		o.panel.AddText(timing.Phase(phase).String(), small).At(at.Add(mgl32.Vec2{12, 0}))
	}
	small.Width = graphWidth
	o.cause = o.panel.AddText("", small).At(mgl32.Vec2{padding, graphTop + graphHeight + 24})
	o.banner = o.scene.Screen.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, scene.RGB(0x8c1d24))
	o.message = o.scene.Screen.AddText("", scene.TextStyle{}).At(mgl32.Vec2{padding, padding})
}

// update returns the scene to draw, or nil if there is nothing to show.
func (o *overlay) update(size mgl32.Vec2, density float32, recorder *timing.Recorder, problem error) *scene.Scene {
	if !o.shown && problem == nil {
		if o.scene != nil {
			o.message.SetText("")
		}
		return nil
	}
	if o.scene == nil {
		o.build()
	}
	o.scene.Resize(size, density)
	o.scene.Camera2D.Scroll = mgl32.Vec2{graphWidth + 3*padding - size[0], -padding} // to the top right
	if o.panel.Hidden, o.scene.Screen.Hidden = !o.shown, problem == nil; o.shown {
		o.graph(recorder)
	}
	if problem != nil {
		o.complain(problem.Error(), size)
	}
	return o.scene
}

func (o *overlay) complain(text string, size mgl32.Vec2) {
	if lines := strings.SplitAfterN(text, "\n", 9); len(lines) == 9 {
		text = strings.Join(lines[:8], "") + "…"
	}
	if text != o.message.Text() {
		cli.Warn(text)
	}
	o.message.SetText(text).SetStyle(scene.TextStyle{Size: 15, Width: max(size[0]-2*padding, 1)})
	o.banner.SetScale(mgl32.Vec2{size[0], o.message.Size()[1] + 2*padding})
}

// graph sweeps from left to right, so that a frame changes one bar and not all of them.
func (o *overlay) graph(recorder *timing.Recorder) {
	for o.graphed = max(o.graphed, recorder.Len()-graphFrames); o.graphed < recorder.Len(); o.graphed++ {
		f := recorder.Frame(o.graphed)
		o.budget = cmp.Or(f.Target, time.Second/60)
		x, bottom := float32(padding+o.graphed%graphFrames*barWidth), float32(graphTop+graphHeight)
		for phase, bar := range o.bars[o.graphed%graphFrames] {
			height := min(float32(f.Phase(timing.Phase(phase)))/float32(o.budget)*graphHeight/2, bottom-graphTop)
			bottom -= height
			bar.SetPosition(mgl32.Vec2{x, bottom}).SetScale(mgl32.Vec2{barWidth, height})
		}
		o.cursor.SetPosition(mgl32.Vec2{x + barWidth, graphTop})
	}
	if last := recorder.Frame(recorder.Len() - 1); last != nil && last.Counts() && last.Start >= o.nextText {
		o.nextText = last.Start + textEvery
		o.write(recorder, last)
	}
	o.back.SetScale(mgl32.Vec2{graphWidth + 2*padding, o.cause.Position()[1] + o.cause.Size()[1] + padding})
}

func (o *overlay) write(recorder *timing.Recorder, last *timing.Frame) {
	intervals, sum, gpu := make([]time.Duration, 0, graphFrames), time.Duration(0), "absent"
	for i := max(recorder.Len()-graphFrames, 0); i < recorder.Len(); i++ {
		if f := recorder.Frame(i); f.Counts() {
			intervals, sum = append(intervals, f.Interval), sum+f.Interval
		}
	}
	if f := recorder.Frame(recorder.Len() - 4); f != nil && f.GPU != timing.Absent {
		gpu = timing.Millis(f.GPU) + " ms"
	}
	slices.Sort(intervals)
	o.figures.SetText(fmt.Sprintf("%.1f fps    median %s ms    worst %s ms\nbudget %s ms    GPU %s    draws %d",
		float64(len(intervals))/sum.Seconds(), timing.Millis(intervals[len(intervals)/2]), timing.Millis(slices.Max(intervals)),
		timing.Millis(o.budget), gpu, last.DrawCalls))
	if hitch, found := recorder.LastHitch(); found {
		o.cause.SetText(hitch.String())
	} else {
		o.cause.SetText("no hitch so far")
	}
}
