package desktop

import (
	_ "embed"
	"fmt"
	"net/url"
	"strings"
)

//go:embed testdata/drop.c
var dropSource string

// Drop drops files on the window with that title, as a file manager does. The paths are absolute.
func (d *Desktop) Drop(title string, paths ...string) {
	d.t.Helper()
	program := d.compile("drop", dropSource, "-lX11")

	var uris strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&uris, "%s\r\n", &url.URL{Scheme: "file", Path: path})
	}
	window := strings.TrimSpace(Output(d.t, d.Command("xdotool", "search", "--name", title)))
	limit := fmt.Sprint(patience.Seconds())
	Output(d.t, d.Command("timeout", limit, program, window, uris.String()))
}
