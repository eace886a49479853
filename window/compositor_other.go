//go:build !(linux && wayland)

package window

import "github.com/go-gl/glfw/v3.3/glfw"

const onWayland = false

// A compositor is a Wayland one. In this build there is none.
type compositor struct{}

func connect(*glfw.Window) *compositor               { return nil }
func (*compositor) close()                           {}
func (*compositor) prepareSwap(bool)                 {}
func (*compositor) update() (changedOutput bool)     { return false }
func (*compositor) commit()                          {}
func (*compositor) expect()                          {}
func (*compositor) hidden() bool                     { return false }
func (*compositor) gone() bool                       { return false }
func (*compositor) placing() bool                    { return false }
func (*compositor) showsOn(*glfw.Monitor) bool       { return false }
func (*compositor) reports() bool                    { return false }
func (*compositor) nextReport() (Presentation, bool) { return Presentation{}, false }
