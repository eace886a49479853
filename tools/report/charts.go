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

// charts returns a run's timeline, histogram and percentile curve, or nothing if it has no frames.
func charts(r run) ([]template.HTML, error) {
	frames := slices.DeleteFunc(slices.Clone(r.Frames), func(f timing.Frame) bool { return !f.Counts() })
	if len(frames) == 0 {
		return nil, nil
	}
	intervals := make(plotter.Values, len(frames))
	for i := range frames {
		intervals[i] = millis(frames[i].Interval)
	}
	slices.Sort(intervals)

	first, timelineErr := timeline(frames)
	second, histogramErr := histogram(intervals)
	third, curveErr := percentiles(intervals)
	return []template.HTML{first, second, third}, cmp.Or(timelineErr, histogramErr, curveErr)
}

func timeline(frames []timing.Frame) (template.HTML, error) {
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
			return "", err
		}
		area.FillColor = phaseColors[phase]
		area.Width = 0
		p.Add(area)
	}
	p.Y.Min = 0
	return svg(p, fullWidth)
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
