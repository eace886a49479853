package report

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/loop/timing"
)

//go:embed page.html hitches.html style.html
var templates embed.FS

var pageKind = files.Kind{
	Name: "a page from takt report",
	Is:   func(head []byte) bool { return bytes.Contains(head, []byte("<title>Frame timing: ")) },
}

// A runPage is one run's part of the page.
type runPage struct {
	run
	ID string

	Timeline    template.HTML // empty if there are no frames
	SmallCharts []template.HTML
	Marks       []mark
	Causes      []cause
	Grouped     int64 // the hitches that those count: an older file has only its worst
	Parts       []gpuPart
}

// A gpuPart is a row of the chart of the GPU's time.
type gpuPart struct {
	timing.Stats
	Name string
	Bar  float64 // the mean, in percent of the highest
}

// writePage writes one page that needs no other file, no script and no network.
func writePage(w io.Writer, runs []run) error {
	legend := map[timing.Phase]string{}
	for phase, c := range phaseColors {
		legend[timing.Phase(phase)] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}

	functions := template.FuncMap{
		"ms":       timing.Millis,
		"software": timing.Software,
		"percent":  func(share float64) float64 { return 100 * share },
		"legend":   func() map[timing.Phase]string { return legend },
	}
	page, err := template.New("page.html").Funcs(functions).ParseFS(templates, "*.html")
	if err != nil {
		return err
	}

	var pages []*runPage
	for i, r := range runs {
		if err := memory.Take(memoryForPage(r)); err != nil {
			return fmt.Errorf("the page of %s is too large: %w", r.Path, err)
		}
		p := &runPage{run: r, ID: fmt.Sprintf("run%d", i+1)}
		p.listCauses()
		p.listGPUParts()
		if err := p.drawCharts(); err != nil {
			return err
		}
		pages = append(pages, p)
	}
	return page.Execute(w, pages)
}

// memoryForPage counts the charts' copy of the frames, and a line for each call.
func memoryForPage(r run) int {
	calls := 0
	for _, h := range slices.Concat(r.Hitches, r.Summary.Worst) {
		calls += len(h.Stack)
	}
	for _, group := range r.Summary.Groups {
		calls += len(group.Worst.Stack)
	}
	return len(r.Frames)*int(unsafe.Sizeof(timing.Frame{})) + calls*int(unsafe.Sizeof(line{}))
}

// listGPUParts puts the longest first.
func (p *runPage) listGPUParts() {
	for _, figure := range p.Summary.Names() {
		stats := p.Summary.Figures[figure]
		if name, isPart := strings.CutPrefix(figure, gpuPrefix); isPart && stats.Count > 0 {
			p.Parts = append(p.Parts, gpuPart{Stats: stats, Name: name})
		}
	}
	slices.SortStableFunc(p.Parts, func(a, b gpuPart) int { return cmp.Compare(b.Mean, a.Mean) })
	for i := range p.Parts {
		p.Parts[i].Bar = percentOf(p.Parts[i].Mean, p.Parts[0].Mean)
	}
}
