//go:build linux && wayland

package window

// #cgo LDFLAGS: -lwayland-client
// #include "compositor_wayland.h"
import "C"

import (
	"time"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

const onWayland = true

// A compositor does not say that a window is hidden: it only stops asking for frames.
const (
	swapTimeout    = 60 * time.Millisecond // short enough that no tick is lost
	hiddenTimeouts = 2                     // in a row; a slow GPU can cause one
	hiddenAfter    = time.Second           // without vsync, where no swap waits
)

// A compositor is a window's own line to a Wayland compositor, beside GLFW's. It tells when the next
// frame is wanted, when earlier ones were shown, and on which output. Its methods may be called on nil.
type compositor struct {
	line     *C.struct_line
	asked    time.Time // when the window last asked to be told that a frame is wanted
	timeouts int       // of swaps since then
	isHidden bool
	output   unsafe.Pointer // at the last update
	period   time.Duration  // of that output, likewise
}

func connect(handle *glfw.Window) *compositor {
	display := unsafe.Pointer(glfw.GetWaylandDisplay())
	surface := unsafe.Pointer(handle.GetWaylandWindow())
	line := C.line_open((*C.struct_wl_display)(display), (*C.struct_wl_surface)(surface))
	if line == nil {
		return nil
	}
	return &compositor{line: line}
}

func (c *compositor) close() {
	if c != nil {
		C.line_close(c.line)
	}
}

// prepareSwap waits, if asked to, until the compositor wants a frame or has taken too long. Then it
// asks to hear of the one that is about to be swapped.
func (c *compositor) prepareSwap(wait bool) {
	if wait {
		c.awaitRequest()
	}
	if !c.waiting() {
		c.expect()
	}
	C.line_announce_swap(c.line)
}

func (c *compositor) awaitRequest() {
	deadline := time.Now().Add(swapTimeout)
	for left := swapTimeout; left > 0 && c.waiting(); left = time.Until(deadline) {
		if !C.line_read(c.line, C.int(left.Milliseconds()+1)) {
			return // the next Poll closes a window whose compositor has gone
		}
	}
	if c.waiting() {
		c.timeouts++
	}
	c.isHidden = c.timeouts >= hiddenTimeouts && c.waiting()
}

func (c *compositor) waiting() bool { return c.line.frame_callback != nil }

// update takes in what the compositor has said. A new mode counts as a change of output.
func (c *compositor) update() (changedOutput bool) {
	if c == nil {
		return false
	}
	C.line_read(c.line, 0)
	overdue := c.waiting() && time.Since(c.asked) > hiddenAfter
	c.isHidden = overdue || c.waiting() && c.timeouts >= hiddenTimeouts

	output := unsafe.Pointer(c.line.output)
	period := time.Duration(c.line.period_ns)
	changedOutput = output != c.output || period != c.period
	c.output = output
	c.period = period
	return changedOutput
}

// expect starts afresh on waiting for a request. A window that seemed hidden is then drawn again for
// a moment, as it must be after a resize: a compositor may want that before it asks for more.
func (c *compositor) expect() {
	if c != nil {
		c.asked = time.Now()
		c.timeouts = 0
	}
}

func (c *compositor) hidden() bool { return c != nil && c.isHidden }

// commit has what was asked for the window take effect now, and not with the next swap.
func (c *compositor) commit() {
	if c != nil {
		C.wl_surface_commit(c.line.surface)
	}
}

// gone reports whether the connection is lost, which GLFW tells as a wish to close the window.
func (c *compositor) gone() bool { return c != nil && !bool(C.line_read(c.line, 0)) }

// placing reports whether the compositor is about to say which of several outputs the window is on.
func (c *compositor) placing() bool {
	const enough = 10 // swaps: one that has not said by then will not
	return c.reports() && c.output == nil && c.line.announced < enough && len(glfw.GetMonitors()) > 1
}

func (c *compositor) showsOn(monitor *glfw.Monitor) bool {
	return c != nil && c.output == unsafe.Pointer(monitor.GetWaylandMonitor())
}

func (c *compositor) reports() bool { return c != nil && c.line.presentation != nil }

func (c *compositor) nextReport() (Presentation, bool) {
	report := C.line_next_report(c.line)
	presentation := Presentation{
		SwapsAgo:  int(report.swaps_ago),
		Age:       time.Duration(report.age_ns),
		Discarded: bool(report.discarded),
	}
	return presentation, bool(report.found)
}
