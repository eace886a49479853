//go:build linux && !wayland

package window

/*
#cgo LDFLAGS: -lX11
#include <X11/Xatom.h>
#include <X11/Xlib.h>

static void clearUserTime(Display *display, Window window) {
	long never = 0;
	Atom userTime = XInternAtom(display, "_NET_WM_USER_TIME", False);
	XChangeProperty(display, window, userTime, XA_CARDINAL, 32, PropModeReplace, (unsigned char *)&never, 1);
}
*/
import "C"

import (
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// declineFocus asks the window manager not to focus a hidden window when it is shown. GLFW only refrains from asking
// for the focus, which most managers give unasked. In the EWMH standard, a user time of zero declines it.
func declineFocus(handle *glfw.Window) {
	display := (*C.Display)(unsafe.Pointer(glfw.GetX11Display()))
	C.clearUserTime(display, C.Window(handle.GetX11Window()))
}
