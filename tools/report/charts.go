package report

import (
	"cmp"
	"html/template"
	"image/color"
	"math"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/takt-engine/takt/loop/timing"
)

const (
	maxBars       = 900 // in the timeline, where each shows the worst of its frames
	histogramBins = 50
)

// The charts' sizes, in points.
const (
	fullWidth   = 760
	halfWidth   = 370
	chartHeight = 220
)

var (
	phaseColors = [timing.Phases]color.RGBA{
		{R: 0xe0, G: 0xb8, B: 0x28, A: 255},
		{R: 0x38, G: 0x98, B: 0xe0, A: 255},
		{R: 0x40, G: 0xb8, B: 0x70, A: 255},
		{R: 0xe8, G: 0x68, B: 0x48, A: 255},
		{R: 0xdc, G: 0xe0, B: 0xe8, A: 255},
	}
	ink = phaseColors[timing.Update]
)

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// drawCharts makes a run's timeline with its marks, its histogram and its percentile curve, if it has frames.
func (p *runPage) drawCharts() error {
	frames := slices.DeleteFunc(slices.Clone(p.Frames), func(f timing.Frame) bool { return !f.Counts() })
	if len(frames) == 0 {
		return nil
	}
	intervals := make(plotter.Values, len(frames))
	for i := range frames {
		intervals[i] = millis(frames[i].Interval)
	}
	slices.Sort(intervals)

	phases, err := timeline(frames)
	if err != nil {
		return err
	}
	var timelineErr error
	p.Timeline, timelineErr = svg(phases, fullWidth)
	p.markHitches(spotsOn(phases))

	bars, histogramErr := histogram(intervals)
	curve, curveErr := percentiles(intervals)
	p.SmallCharts = []template.HTML{bars, curve}
	return cmp.Or(timelineErr, histogramErr, curveErr)
}

// A spot is a point of a chart, in percent of its size.
type spot struct{ Left, Bottom float64 }

// spotsOn returns a function that finds the top of a frame's bar on a timeline.
func spotsOn(timeline *plot.Plot) func(*timing.Frame) spot {
	area := timeline.DataCanvas(draw.New(vgsvg.New(fullWidth, chartHeight)))
	toX, toY := timeline.Transforms(&area)
	return func(f *timing.Frame) spot {
		x := toX((f.Start + f.Interval/2).Seconds())
		y := toY(millis(f.Interval))
		return spot{Left: 100 * float64(x/fullWidth), Bottom: 100 * float64(y/chartHeight)}
	}
}

func timeline(frames []timing.Frame) (*plot.Plot, error) {
	p := newPlot("Timeline by phase", "seconds", "ms")
	var outlines [timing.Phases]plotter.XYs
	framesPerBar := (len(frames) + maxBars - 1) / maxBars
	for group := range slices.Chunk(frames, framesPerBar) {
		worst := slices.MaxFunc(group, func(a, b timing.Frame) int { return cmp.Compare(a.Interval, b.Interval) })
		last := group[len(group)-1]
		left := group[0].Start.Seconds()
		right := (last.Start + last.Interval).Seconds()

		height := 0.0
		for phase := range outlines {
			height += millis(worst.Phase(timing.Phase(phase)))
			outlines[phase] = append(outlines[phase], plotter.XY{X: left, Y: height}, plotter.XY{X: right, Y: height})
		}
	}

	// The tallest comes first, so that each lower one is painted over it.
	for phase, outline := range slices.Backward(outlines[:]) {
		area, err := plotter.NewLine(outline)
		if err != nil {
			return nil, err
		}
		area.FillColor = phaseColors[phase]
		area.Width = 0
		p.Add(area)
	}
	const headroom = 1.05 // for the marks of hitches
	p.Y.Min = 0
	p.Y.Max *= headroom
	return p, nil
}

func histogram(intervals plotter.Values) (template.HTML, error) {
	p := newPlot("Histogram", "frame time, ms", "frames")
	bars, err := plotter.NewHist(intervals, histogramBins)
	if err != nil {
		return "", err
	}
	bars.FillColor = ink
	bars.Color = ink
	bars.LineStyle.Width = 0.5
	p.Add(bars)
	return svg(p, halfWidth)
}

// percentiles stretches the slow end, which is where the differences are.
func percentiles(sorted plotter.Values) (template.HTML, error) {
	p := newPlot("Percentiles", "percentile", "frame time, ms")

	// x counts nines: 1 is 90 %, 2 is 99 %, and so on.
	const maxNines, stepsPerNine = 4, 50
	var points plotter.XYs
	for step := range maxNines*stepsPerNine + 1 {
		nines := float64(step) / stepsPerNine
		share := 1 - math.Pow(10, -nines)
		points = append(points, plotter.XY{X: nines, Y: nearestRank(sorted, share)})
	}
	curve, err := plotter.NewLine(points)
	if err != nil {
		return "", err
	}
	curve.Color = ink
	curve.Width = 2

	p.Add(plotter.NewGrid(), curve)
	p.Y.Min = 0
	p.X.Tick.Marker = plot.ConstantTicks{
		{Value: math.Log10(2), Label: "50"}, {Value: 1, Label: "90"},
		{Value: 2, Label: "99"}, {Value: 3, Label: "99.9"}, {Value: 4, Label: "99.99"},
	}
	return svg(p, halfWidth)
}

func newPlot(title, x, y string) *plot.Plot {
	plot.DefaultFont.Variant = "Sans"
	p := plot.New()
	p.Title.Text = title
	p.X.Label.Text = x
	p.Y.Label.Text = y
	return p
}

func svg(p *plot.Plot, width vg.Length) (template.HTML, error) {
	canvas := vgsvg.New(width, chartHeight)
	p.Draw(draw.New(canvas))
	var text strings.Builder
	_, err := canvas.WriteTo(&text)
	_, body, _ := strings.Cut(text.String(), "<svg")
	return template.HTML("<svg" + body), err //nolint:gosec // no chart holds any text of the user's
}
