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
	graphTop    = padding + 36 // below two lines of figures
	graphBottom = graphTop + graphHeight
	legendTop   = graphBottom + 4
	causeTop    = graphBottom + 24
	panelWidth  = graphWidth + 2*padding
)

// The sizes of the overlay's text.
const (
	smallTextSize   = 12
	figuresTextSize = 13
	messageTextSize = 15
)

const (
	textEvery       = time.Second / 4
	defaultBudget   = time.Second / 60 // for a frame that has no target
	gpuLag          = 4                // how many frames back the GPU's time is read, since it comes in late
	maxMessageLines = 8
)

var (
	panelColor  = scene.RGB(0x0c0e12).WithAlpha(0.92)
	budgetColor = scene.White.WithAlpha(0.7)
	bannerColor = scene.RGB(0x8c1d24)
	phaseColors = [timing.Phases]scene.Color{
		scene.RGB(0xe6c84b),
		scene.RGB(0x4fb0f0),
		scene.RGB(0x5fd38a),
		scene.RGB(0xf0785a),
		scene.RGB(0x3c4250),
	}
)

// An overlay is a scene of its own that is drawn over the game's: the timing, and any mistake in a
// file that was reloaded.
type overlay struct {
	shown bool
	scene *scene.Scene
	panel *scene.Layer

	bannersBottom float32 // as far as they are shown
	bottom        float32 // of those and the timing panel

	back, cursor   scene.Sprite
	bars           [graphFrames][timing.Phases]scene.Sprite
	figures, cause scene.Text

	graphed  int64         // frames
	nextText time.Duration // when the figures are next written
	budget   time.Duration // of the last frame that was graphed

	banner  scene.Sprite
	message scene.Text
	watch   watchBanner // which lies above that
}

// An overlayPart is one more thing that the overlay shows, on a layer of its own.
type overlayPart interface {
	// visible reports whether there is anything to show.
	visible() bool
	// show is called in each frame that has an overlay. The scene is the same each time, and has the window's size.
	show(over *scene.Scene)
}

func (o *overlay) build() {
	o.scene = scene.New()
	o.scene.Background = scene.Color{}
	o.panel = o.scene.World
	o.back = addEmptyRect(o.panel, panelColor)
	o.buildGraph()

	o.figures = o.panel.AddText("", scene.TextStyle{Size: figuresTextSize})
	o.figures.At(mgl32.Vec2{padding, padding})
	o.buildLegend()
	o.cause = o.panel.AddText("", scene.TextStyle{Size: smallTextSize, Width: graphWidth})
	o.cause.At(mgl32.Vec2{padding, causeTop})

	o.banner = addEmptyRect(o.scene.Screen, bannerColor)
	o.message = o.scene.Screen.AddText("", scene.TextStyle{})
	o.message.At(mgl32.Vec2{padding, padding})
}

func (o *overlay) buildGraph() {
	for i := range o.bars {
		for phase, color := range phaseColors {
			o.bars[i][phase] = addEmptyRect(o.panel, color)
		}
	}
	const budgetTop = graphTop + graphHeight/2
	o.panel.AddRect(mgl32.Vec2{padding, budgetTop}, mgl32.Vec2{graphWidth, 1}, budgetColor)
	o.cursor = o.panel.AddRect(mgl32.Vec2{}, mgl32.Vec2{1, graphHeight}, scene.White)
}

// buildLegend puts a swatch and a name for each phase under the graph.
func (o *overlay) buildLegend() {
	const (
		swatchSide = 8
		swatchTop  = legendTop + 3 // level with the letters
		nameIndent = swatchSide + 4
	)
	for phase, color := range phaseColors {
		left := padding + float32(phase)*graphWidth/timing.Phases
		o.panel.AddRect(mgl32.Vec2{left, swatchTop}, mgl32.Vec2{swatchSide, swatchSide}, color)
		name := o.panel.AddText(timing.Phase(phase).String(), scene.TextStyle{Size: smallTextSize})
		name.At(mgl32.Vec2{left + nameIndent, legendTop})
	}
}

// addEmptyRect adds a rectangle that gets its size later.
func addEmptyRect(layer *scene.Layer, color scene.Color) scene.Sprite {
	return layer.AddRect(mgl32.Vec2{}, mgl32.Vec2{}, color)
}

// update returns the scene to draw, or nil if there is nothing to show.
func (o *overlay) update(
	size mgl32.Vec2, density float32, recorder *timing.Recorder, problem error, parts []overlayPart,
) *scene.Scene {
	o.bannersBottom = 0
	o.bottom = 0
	if !o.shown && problem == nil && !o.watch.visible() && !slices.ContainsFunc(parts, overlayPart.visible) {
		if o.scene != nil {
			o.message.SetText("") // so that the same mistake is reported if it comes again
		}
		return nil
	}
	if o.scene == nil {
		o.build()
	}

	o.scene.Resize(size, density)
	o.panel.Hidden = !o.shown
	o.scene.Screen.Hidden = problem == nil

	if problem != nil {
		o.complain(problem.Error(), size)
		o.bannersBottom = o.banner.Size()[1]
	}
	o.watch.show(o.scene)
	if o.watch.visible() {
		o.bannersBottom += o.watch.back.Size()[1]
	}
	o.bottom = o.bannersBottom
	if o.shown {
		o.updatePanel(recorder)
		top := o.bottom + padding
		o.scene.Camera2D.Scroll = mgl32.Vec2{panelWidth + padding - size[0], -top} // to the top right
		o.bottom = top + o.back.Size()[1]
	}
	for _, part := range parts {
		part.show(o.scene)
	}
	return o.scene
}

// complain shows the start of a mistake in a banner, and prints it once.
func (o *overlay) complain(text string, size mgl32.Vec2) {
	text = firstLines(text)
	if text != o.message.Text() {
		cli.Warn(text)
	}

	style := scene.TextStyle{Size: messageTextSize, Width: max(size[0]-2*padding, 1)}
	o.message.SetText(text).SetStyle(style)
	bannerHeight := o.message.Size()[1] + 2*padding
	o.banner.SetSize(mgl32.Vec2{size[0], bannerHeight})
}

// firstLines returns as many as a banner has room for.
func firstLines(text string) string {
	lines := strings.SplitAfterN(text, "\n", maxMessageLines+1)
	if len(lines) > maxMessageLines {
		return strings.Join(lines[:maxMessageLines], "") + "…"
	}
	return text
}

func (o *overlay) updatePanel(recorder *timing.Recorder) {
	o.graphed = max(o.graphed, recorder.Len()-graphFrames)
	for o.graphed < recorder.Len() {
		o.graph(recorder.Frame(o.graphed))
		o.graphed++
	}

	last := recorder.Frame(recorder.Len() - 1)
	if last != nil && last.Counts() && last.Start >= o.nextText {
		o.nextText = last.Start + textEvery
		o.writeFigures(recorder, last)
		o.writeCause(recorder)
	}

	textBottom := o.cause.Position()[1] + o.cause.Size()[1]
	height := max(textBottom+padding, o.back.Size()[1]) // it never shrinks, so that what lies below keeps still
	o.back.SetSize(mgl32.Vec2{panelWidth, height})
}

// graph stacks a frame's phases in the next column. It sweeps from left to right, so that a frame
// changes one column and not all of them.
func (o *overlay) graph(f *timing.Frame) {
	o.budget = cmp.Or(f.Target, defaultBudget)
	column := o.graphed % graphFrames
	x := float32(padding + column*barWidth)

	y := float32(graphBottom)
	for phase, bar := range o.bars[column] {
		budgets := float32(f.Phase(timing.Phase(phase))) / float32(o.budget)
		height := min(budgets*graphHeight/2, y-graphTop)
		y -= height
		bar.SetPosition(mgl32.Vec2{x, y})
		bar.SetSize(mgl32.Vec2{barWidth, height})
	}
	o.cursor.SetPosition(mgl32.Vec2{x + barWidth, graphTop})
}

// writeFigures sums up the frames in the graph, of which the last must count.
func (o *overlay) writeFigures(recorder *timing.Recorder, last *timing.Frame) {
	intervals := make([]time.Duration, 0, graphFrames)
	var sum time.Duration
	for i := max(recorder.Len()-graphFrames, 0); i < recorder.Len(); i++ {
		if f := recorder.Frame(i); f.Counts() {
			intervals = append(intervals, f.Interval)
			sum += f.Interval
		}
	}
	slices.Sort(intervals)
	fps := float64(len(intervals)) / sum.Seconds()
	median := timing.Millis(intervals[len(intervals)/2])
	worst := timing.Millis(slices.Max(intervals))

	gpu := "absent"
	if f := recorder.Frame(recorder.Len() - gpuLag); f != nil && f.GPU != timing.Absent {
		gpu = timing.Millis(f.GPU) + " ms"
	}

	const format = "%.1f fps    median %s ms    worst %s ms\nbudget %s ms    GPU %s    draws %d"
	o.figures.SetText(fmt.Sprintf(format, fps, median, worst, timing.Millis(o.budget), gpu, last.DrawCalls))
}

func (o *overlay) writeCause(recorder *timing.Recorder) {
	if hitch, found := recorder.LastHitch(); found {
		o.cause.SetText(hitch.String())
	} else {
		o.cause.SetText("no hitch so far")
	}
}
