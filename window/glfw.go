package window

import (
	"cmp"
	"fmt"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// A glVersion is a version of OpenGL.
type glVersion struct{ major, minor int }

var (
	neededVersion = glVersion{major: 4, minor: 1}
	anyVersion    = glVersion{major: 1, minor: 0}
)

func (v glVersion) olderThan(other glVersion) bool {
	return v.major < other.major || v.major == other.major && v.minor < other.minor
}

// contextOnly describes a window that is opened only for its context.
var contextOnly = Config{Width: 1, Height: 1, Hidden: true}

// openWindows is counted since GLFW is set up for the first and shut down after the last.
var openWindows int

// create makes a window, and explains each of the ways in which that fails.
func create(config Config) (*glfw.Window, error) {
	if openWindows == 0 {
		if err := startGLFW(); err != nil {
			return nil, fmt.Errorf("cannot reach a display (%w): run this on a desktop, or under xvfb-run", err)
		}
	}
	openWindows++

	handle, err := createWithVersion(config, neededVersion, nil)
	if handle == nil {
		err = explainFailure(err)
		destroy(nil)
		return nil, err
	}
	return handle, nil
}

func startGLFW() error {
	// Init may cause an error and still succeed. Only the next call tells: it fails if Init did.
	reason := attempt(func() { _ = glfw.Init() })
	if err := attempt(glfw.DefaultWindowHints); err != nil {
		return cmp.Or(reason, err)
	}
	return nil
}

// explainFailure says why a window did not open, with the driver's version if that is too old.
func explainFailure(cause error) error {
	version, known := driverVersion()
	if known && version.olderThan(neededVersion) {
		return fmt.Errorf("OpenGL 4.1 is needed, but this driver has only %d.%d: update the graphics driver",
			version.major, version.minor)
	}
	return fmt.Errorf("cannot open a window with OpenGL 4.1 (%w): install or update the graphics driver", cause)
}

// driverVersion returns the version that the driver gives when any will do.
func driverVersion() (version glVersion, known bool) {
	handle, _ := createWithVersion(contextOnly, anyVersion, nil)
	if handle == nil {
		return glVersion{}, false
	}
	defer handle.Destroy()
	version.major = handle.GetAttrib(glfw.ContextVersionMajor)
	version.minor = handle.GetAttrib(glfw.ContextVersionMinor)
	return version, true
}

// createWithVersion returns nil if it fails. An error that comes with a window is harmless.
func createWithVersion(config Config, version glVersion, share *glfw.Window) (handle *glfw.Window, err error) {
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, version.major)
	glfw.WindowHint(glfw.ContextVersionMinor, version.minor)
	if version.major >= 3 { // macOS gives nothing newer than 2.1 without these
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	}
	glfw.WindowHint(glfw.Samples, config.Samples)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	if config.Hidden || config.Place.isSet() || config.Monitor != 0 {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	if config.FixedSize && !onWayland { // see limitSize
		glfw.WindowHint(glfw.Resizable, glfw.False)
	}

	err = attempt(func() {
		handle, _ = glfw.CreateWindow(config.Width, config.Height, config.Title, nil, share)
	})
	return handle, err
}

func destroy(handle *glfw.Window) {
	if handle != nil {
		handle.Destroy()
	}
	openWindows--
	if openWindows == 0 {
		// On Wayland, GLFW crashes if events are still queued for a library that it has unloaded.
		_ = attempt(glfw.PollEvents)
		glfw.Terminate()
	}
}
