package window

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// open counts the windows, since GLFW is set up for the first and shut down after the last.
var open int

// create makes a window, and explains each of the ways in which that fails.
func create(config Config) (*glfw.Window, error) {
	if open == 0 {
		var initErr error
		err := attempt(func() { initErr = glfw.Init(); glfw.DefaultWindowHints() })
		if err = errors.Join(initErr, err); err != nil {
			return nil, fmt.Errorf("cannot reach a display (%w): run this on a desktop, or under xvfb-run", err)
		}
	}
	open++
	handle, err := createWithVersion(config, 4, 1, nil)
	if handle == nil {
		err = fmt.Errorf("cannot open a window with OpenGL 4.1 (%w): install or update the graphics driver", err)
		if older, _ := createWithVersion(Config{Width: 1, Height: 1, Hidden: true}, 1, 0, nil); older != nil {
			major, minor := older.GetAttrib(glfw.ContextVersionMajor), older.GetAttrib(glfw.ContextVersionMinor)
			if major*10+minor < 41 {
				err = fmt.Errorf("OpenGL 4.1 is needed, but this driver has only %d.%d: update the graphics driver", major, minor)
			}
			older.Destroy()
		}
		destroy(nil)
		return nil, err
	}
	return handle, nil
}

func createWithVersion(config Config, major, minor int, share *glfw.Window) (handle *glfw.Window, err error) {
	glfw.DefaultWindowHints()
	glfw.WindowHint(glfw.ContextVersionMajor, major)
	glfw.WindowHint(glfw.ContextVersionMinor, minor)
	if major >= 3 { // macOS gives nothing newer than 2.1 without these
		glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
		glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	}
	glfw.WindowHint(glfw.Samples, config.Samples)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	if config.Hidden {
		glfw.WindowHint(glfw.Visible, glfw.False)
	}
	logged := attempt(func() { handle, err = glfw.CreateWindow(config.Width, config.Height, config.Title, nil, share) })
	if err == nil {
		err = logged
	}
	return handle, err
}

func destroy(handle *glfw.Window) {
	if handle != nil {
		handle.Destroy()
	}
	open--
	if open == 0 {
		// On Wayland, GLFW crashes if events are still queued for a library that it has unloaded.
		_ = attempt(glfw.PollEvents)
		glfw.Terminate()
	}
}

// attempt turns the two ways in which the GLFW bindings fail, a line in the standard log and a
// panic, into an error.
func attempt(call func()) (err error) {
	var logged strings.Builder
	previous := log.Writer()
	log.SetOutput(&logged)
	defer func() {
		log.SetOutput(previous)
		cause := recover()
		if glfwErr, ours := cause.(*glfw.Error); ours {
			err = glfwErr
		} else if cause != nil {
			panic(cause)
		}
		for line := range strings.Lines(logged.String()) {
			if _, reason, found := strings.Cut(line, "PlatformError: "); found {
				err = errors.New(strings.TrimSpace(reason))
			} else {
				fmt.Fprint(previous, line) // another goroutine's
			}
		}
	}()
	call()
	return nil
}
