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

const maxBars = 900 // in the timeline, where each shows the worst of its frames

var (
	phaseColors = [timing.Phases]color.RGBA{
		{0xe0, 0xb8, 0x28, 255}, {0x38, 0x98, 0xe0, 255}, {0x40, 0xb8, 0x70, 255}, {0xe8, 0x68, 0x48, 255}, {0xdc, 0xe0, 0xe8, 255},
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
	for group := range slices.Chunk(frames, (len(frames)+maxBars-1)/maxBars) {
		worst := slices.MaxFunc(group, func(a, b timing.Frame) int { return cmp.Compare(a.Interval, b.Interval) })
		last, height := group[len(group)-1], 0.0
		for phase := range outlines {
			height += millis(worst.Phase(timing.Phase(phase)))
			outlines[phase] = append(outlines[phase],
				plotter.XY{X: group[0].Start.Seconds(), Y: height}, plotter.XY{X: (last.Start + last.Interval).Seconds(), Y: height})
		}
	}
	for phase, outline := range slices.Backward(outlines[:]) {
		area, err := plotter.NewLine(outline)
		if err != nil {
			return "", err
		}
		area.FillColor, area.Width = phaseColors[phase], 0
		p.Add(area)
	}
	p.Y.Min = 0
	return svg(p, 760)
}

func histogram(intervals plotter.Values) (template.HTML, error) {
	p := newPlot("Histogram", "frame time, ms", "frames")
	bars, err := plotter.NewHist(intervals, 50)
	if err != nil {
		return "", err
	}
	bars.FillColor, bars.Color, bars.LineStyle.Width = ink, ink, 0.5
	p.Add(bars)
	return svg(p, 370)
}

// percentiles stretches the slow end, which is where the differences are.
func percentiles(sorted plotter.Values) (template.HTML, error) {
	p := newPlot("Percentiles", "percentile", "frame time, ms")
	var points plotter.XYs
	for step := range 201 {
		nines := float64(step) / 50
		points = append(points, plotter.XY{X: nines, Y: nearestRank(sorted, 1-math.Pow(10, -nines))})
	}
	curve, err := plotter.NewLine(points)
	if err != nil {
		return "", err
	}
	curve.Color, curve.Width = ink, 2
	p.Add(plotter.NewGrid(), curve)
	p.Y.Min = 0
	p.X.Tick.Marker = plot.ConstantTicks{
		{Value: math.Log10(2), Label: "50"}, {Value: 1, Label: "90"},
		{Value: 2, Label: "99"}, {Value: 3, Label: "99.9"}, {Value: 4, Label: "99.99"},
	}
	return svg(p, 370)
}

func newPlot(title, x, y string) *plot.Plot {
	plot.DefaultFont.Variant = "Sans"
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	return p
}

func svg(p *plot.Plot, width vg.Length) (template.HTML, error) {
	canvas := vgsvg.New(width, 220)
	p.Draw(draw.New(canvas))
	var text strings.Builder
	_, err := canvas.WriteTo(&text)
	_, body, _ := strings.Cut(text.String(), "<svg")
	return template.HTML("<svg" + body), err //nolint:gosec // no chart holds any text of the user's
}
