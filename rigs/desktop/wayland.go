//go:build linux

package desktop

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
)

// A Wayland is a headless compositor, for the length of a test.
type Wayland struct {
	*Desktop
	Socket string
}

func newWayland(t testing.TB, socket string) *Wayland {
	t.Helper()
	folder, err := os.MkdirTemp("", "wayland") // the path of a socket must be short
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(folder) })
	socket = filepath.Join(folder, socket)
	environment := []string{
		"DISPLAY=",
		"WAYLAND_DISPLAY=" + socket,
		"XDG_RUNTIME_DIR=" + folder,
		"SWAYSOCK=" + folder + "/control",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + folder + "/bus",
	}
	return &Wayland{Socket: socket, Desktop: &Desktop{t: t, folder: folder, environment: environment}}
}

// serve starts a server, whose messages are shown if the test fails, and waits for its socket.
func (w *Wayland) serve(server *exec.Cmd, socket string) {
	w.t.Helper()
	var log bytes.Buffer
	server.Stderr = &log
	server.SysProcAttr = cmp.Or(server.SysProcAttr, &syscall.SysProcAttr{})
	server.SysProcAttr.Pdeathsig = syscall.SIGKILL // so that not even a crashed test leaves it behind

	w.t.Cleanup(func() { // after the server has ended
		if w.t.Failed() {
			w.t.Log(&log)
		}
	})
	w.Start(server)
	w.Stop = func() { _ = server.Process.Kill() }
	Await(w.t, server.Args[0]+" started", func() bool { return exists(socket) })
}

// NewSway starts Sway, which swaymsg can tell to hide or close a window. Headless, some versions
// offer to report when frames are shown, and then never do.
func NewSway(t testing.TB) *Wayland {
	t.Helper()
	Need(t, "sway", "swaymsg")
	w := newWayland(t, "wayland-1")
	config := filepath.Join(w.folder, "config")
	if err := os.WriteFile(config, []byte("xwayland disable\nswaybg_command -\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	server := w.Command("sway", "-c", config)
	server.Env = append(server.Env, "WLR_BACKENDS=headless", "WLR_RENDERER=pixman")
	if os.Geteuid() == 0 { // Sway will not run as root
		const nobody = 65534
		server.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		if err := os.Chown(w.folder, nobody, nobody); err != nil {
			t.Fatal(err)
		}
	}
	w.serve(server, w.Socket)
	Await(t, "Sway answered", func() bool { return w.Command("swaymsg", "workspace", "1").Run() == nil })
	return w
}

// NewMutter starts Mutter with two monitors. Windows open on the one of 640 by 480 at 100 Hz, which is
// neither the first nor at the origin.
func NewMutter(t testing.TB) *Wayland {
	t.Helper()
	Need(t, "mutter", "dbus-daemon", "gdbus")
	w := newWayland(t, "wayland-0")
	bus := filepath.Join(w.folder, "bus")
	w.serve(w.Command("dbus-daemon", "--session", "--nofork", "--address=unix:path="+bus), bus)
	server := w.Command("mutter", "--headless", "--wayland", "--no-x11", "--sm-disable",
		"--virtual-monitor", "800x600@60", "--virtual-monitor", "640x480@100")
	server.Env = append(server.Env, "HOME="+w.folder, "GSETTINGS_BACKEND=memory")
	w.serve(server, w.Socket)
	Await(t, "Mutter answered", func() bool { return w.displayConfig("GetCurrentState").Run() == nil })

	state := Output(t, w.displayConfig("GetCurrentState"))
	serial := regexp.MustCompile(`uint32 (\d+)`).FindStringSubmatch(state)[1]
	const temporarily = "1"
	const layout = `[(0, 400, 1.0, 0, true, [('Meta-1', '640x480@100.000', {})]),
		(640, 0, 1.0, 0, false, [('Meta-0', '800x600@60.000', {})])]`
	Output(t, w.displayConfig("ApplyMonitorsConfig", serial, temporarily, layout, "{}"))
	return w
}

func (w *Wayland) displayConfig(method string, args ...string) *exec.Cmd {
	const (
		service = "org.gnome.Mutter.DisplayConfig"
		object  = "/org/gnome/Mutter/DisplayConfig"
	)
	call := []string{"call", "--session", "-d", service, "-o", object, "-m", service + "." + method}
	return w.Command("gdbus", append(call, args...)...)
}
