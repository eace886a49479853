//go:build !linux || wayland

package window

import "github.com/go-gl/glfw/v3.3/glfw"

// declineFocus has nothing to add to what GLFW does on these systems.
func declineFocus(*glfw.Window) {}
