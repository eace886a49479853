//go:build linux && wayland

package window

// GLFW 3.3 asks for the version of the seat without checking that there is one, and so crashes under
// a compositor with no input devices, such as a headless one. This answers for a missing seat.

/*
#cgo LDFLAGS: -lwayland-client -Wl,--wrap=wl_proxy_get_version
#include <stdint.h>

uint32_t __real_wl_proxy_get_version(void *proxy);
uint32_t __wrap_wl_proxy_get_version(void *proxy) { return proxy ? __real_wl_proxy_get_version(proxy) : 0; }
*/
import "C"
