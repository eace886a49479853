package desktop

import (
	_ "embed"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
)

//go:embed testdata/drop.c
var dropSource string

// Drop drops files on the window with that title, as a file manager does. The paths are absolute.
func (d *Desktop) Drop(title string, paths ...string) {
	d.t.Helper()
	program := filepath.Join(d.folder, "drop")
	if !exists(program) { // GLFW needs the same compiler and library
		compiler := exec.Command("cc", "-x", "c", "-", "-o", program, "-lX11")
		compiler.Stdin = strings.NewReader(dropSource)
		Output(d.t, compiler)
	}

	var uris strings.Builder
	for _, path := range paths {
		fmt.Fprintf(&uris, "%s\r\n", &url.URL{Scheme: "file", Path: path})
	}
	window := strings.TrimSpace(Output(d.t, d.Command("xdotool", "search", "--name", title)))
	limit := fmt.Sprint(patience.Seconds())
	Output(d.t, d.Command("timeout", limit, program, window, uris.String()))
}
