package desktop

import (
	_ "embed"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

//go:embed testdata/pad.c
var padSource string

// PadGUID is that of the pad that [Desktop.PlugPad] simulates. GLFW has no mapping for it.
const PadGUID = "03000000cdab00003412000001000000"

// A Pad is a simulated gamepad, with four buttons.
type Pad struct {
	t    testing.TB
	pipe *os.File
}

// PlugPad has a command that is not started yet find one pad, in place of any real ones.
func (d *Desktop) PlugPad(command *exec.Cmd) Pad {
	d.t.Helper()
	folder := d.t.TempDir()
	driver := d.compile("pad.so", padSource, "-shared", "-fPIC", "-ldl")
	command.Env = append(command.Env, "LD_PRELOAD="+driver, "TAKT_PAD="+folder)

	path := filepath.Join(folder, "event0")
	Output(d.t, exec.Command("mkfifo", path))
	pipe, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { pipe.Close() })
	return Pad{t: d.t, pipe: pipe}
}

// Hold pushes a button down, counted from 0.
func (p Pad) Hold(button uint16) {
	p.t.Helper()
	const keyEvent, firstButton = 1, 0x130
	event := struct { // Linux's input_event
		Time       [2]int64
		Type, Code uint16
		Value      int32
	}{Type: keyEvent, Code: firstButton + button, Value: 1}
	if err := binary.Write(p.pipe, binary.NativeEndian, event); err != nil {
		p.t.Fatal(err)
	}
}
