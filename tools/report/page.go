package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
)

//go:embed page.html
var pageText string

var pageKind = files.Kind{
	Name: "a page from takt report",
	Is:   func(head []byte) bool { return bytes.Contains(head, []byte("<title>Frame timing: ")) },
}

// writePage writes one page that needs no other file, no script and no network.
func writePage(w io.Writer, runs []run) error {
	legend := map[timing.Phase]string{}
	for phase, c := range phaseColors {
		legend[timing.Phase(phase)] = fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}

	functions := template.FuncMap{
		"ms":       timing.Millis,
		"charts":   charts,
		"software": timing.Software,
		"percent":  func(share float64) float64 { return 100 * share },
		"legend":   func() map[timing.Phase]string { return legend },
	}
	page, err := template.New("").Funcs(functions).Parse(pageText)
	if err != nil {
		return err
	}
	return page.Execute(w, runs)
}
