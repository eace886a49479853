// Raw draws an orange triangle with go-gl and GLFW alone.
package main

import (
	"log"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// A context belongs to one thread, and macOS insists that it be the main one.
func init() { runtime.LockOSThread() }

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()

	window, err := openWindow()
	if err != nil {
		return err
	}

	program, err := link()
	if err != nil {
		return err
	}
	defer gl.DeleteProgram(program)

	array, buffer := uploadTriangle()
	defer gl.DeleteVertexArrays(1, &array)
	defer gl.DeleteBuffers(1, &buffer)

	for !window.ShouldClose() {
		glfw.PollEvents()

		gl.ClearColor(0.1, 0.2, 0.3, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.UseProgram(program)
		gl.BindVertexArray(array)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)

		window.SwapBuffers()
	}
	return nil
}

// openWindow opens a window with an OpenGL 4.1 context, and makes that the thread's current one.
func openWindow() (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(480, 300, "A triangle", nil, nil)
	if err != nil {
		return nil, err
	}

	window.MakeContextCurrent()
	glfw.SwapInterval(1) // vsync
	if err := gl.Init(); err != nil {
		return nil, err
	}

	window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		gl.Viewport(0, 0, int32(width), int32(height))
	})
	return window, nil
}
