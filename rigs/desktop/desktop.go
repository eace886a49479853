// Package desktop tests programs from outside, as a person would meet them: it builds them, runs
// them on a virtual display of their own, types at them and looks at the screen.
package desktop

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/takt-engine/takt/internal/display"
)

// patience is how long anything may take before it counts as never happening.
const patience = 90 * time.Second

// Need skips the test unless the programs are installed. In CI it fails instead.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		_, err := exec.LookPath(program)
		if err == nil {
			continue
		}
		if os.Getenv("CI") != "" && runtime.GOOS == "linux" {
			t.Fatal(err)
		}
		t.Skipf("%s is not installed: scripts/test installs it", program)
	}
}

// A Desktop is one virtual display, for the length of a test.
type Desktop struct {
	Display     string
	t           testing.TB
	folder      string
	environment []string // that leads a program to it

	// Stop ends the display server before the test does.
	Stop func()
}

// New starts a display with no window manager, so that a window opens at the top left.
func New(t testing.TB) *Desktop {
	t.Helper()
	Need(t, "Xvfb", "xdotool")
	folder := t.TempDir()
	name, stop, err := display.Start("-fbdir", folder)
	if err != nil {
		t.Fatal(err)
	}
	stop = sync.OnceFunc(stop)
	t.Cleanup(stop)
	return &Desktop{Display: name, Stop: stop, t: t, folder: folder, environment: []string{"DISPLAY=" + name}}
}

// Command returns a command that runs on the display.
func (d *Desktop) Command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), d.environment...)
	return command
}

// Do runs a command line of plain words to its end, and returns what it printed.
func (d *Desktop) Do(line string) string {
	d.t.Helper()
	words := strings.Fields(line)
	return Output(d.t, d.Command(words[0], words[1:]...))
}

// Output runs a command that must succeed, and returns what it printed.
func Output(t testing.TB, command *exec.Cmd) string {
	t.Helper()
	var complaint bytes.Buffer
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", command.Args, err, out, &complaint)
	}
	return string(out)
}

// Start starts a command, and kills it at the end of the test if it is still running.
func (d *Desktop) Start(command *exec.Cmd) *exec.Cmd {
	d.t.Helper()
	if err := command.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	return command
}

// Screen returns an area of the screen, which Xvfb keeps in an XWD file of 32 bits a pixel.
func (d *Desktop) Screen(area image.Rectangle) *image.NRGBA {
	d.t.Helper()
	data, err := os.ReadFile(filepath.Join(d.folder, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}

	// The pixels come after the header and the colour map.
	const (
		headerSizeField = 0
		strideField     = 12
		colorCountField = 19
		bytesPerColor   = 12
	)
	field := func(i int) int { return int(binary.BigEndian.Uint32(data[4*i:])) }
	pixels := data[field(headerSizeField)+bytesPerColor*field(colorCountField):]
	stride := field(strideField)

	picture := image.NewNRGBA(image.Rectangle{Max: area.Size()})
	for y := range area.Dy() {
		for x := range area.Dx() {
			bgr := pixels[(area.Min.Y+y)*stride+4*(area.Min.X+x):]
			picture.SetNRGBA(x, y, color.NRGBA{R: bgr[2], G: bgr[1], B: bgr[0], A: 255})
		}
	}
	return picture
}

// Await fails the test unless the condition comes to hold.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for start := time.Now(); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			t.Fatalf("it never happened that %s", what)
		}
	}
}

// Find returns the smallest area that holds all pixels within 3 of the colour 0xRRGGBB.
func Find(picture *image.NRGBA, hex int) (area image.Rectangle) {
	const tolerance = 3
	near := func(got, want uint8) bool { return max(got, want)-min(got, want) <= tolerance }
	red := uint8(hex >> 16)
	green := uint8(hex >> 8)
	blue := uint8(hex)

	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.NRGBAAt(x, y); near(c.R, red) && near(c.G, green) && near(c.B, blue) {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area
}

// Manage starts a window manager, which gives focus, fullscreen and minimising.
func (d *Desktop) Manage() {
	d.t.Helper()
	Need(d.t, "openbox")
	ready := filepath.Join(d.folder, "managed")
	d.Start(d.Command("openbox", "--startup", "touch '"+ready+"'"))
	Await(d.t, "the window manager started", func() bool { return exists(ready) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// compile builds C source, once, and returns the file. GLFW needs the same compiler and libraries.
func (d *Desktop) compile(name, source string, flags ...string) (path string) {
	d.t.Helper()
	path = filepath.Join(d.folder, name)
	if !exists(path) {
		compiler := exec.Command("cc", append([]string{"-x", "c", "-", "-o", path}, flags...)...)
		compiler.Stdin = strings.NewReader(source)
		Output(d.t, compiler)
	}
	return path
}
