// Step 2: an orange triangle, in go-gl and GLFW alone.
package main

import (
	_ "embed"
	"fmt"
	"log"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

var (
	//go:embed triangle.vert
	vertexSource string
	//go:embed triangle.frag
	fragmentSource string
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

// uploadTriangle puts the corners in a vertex buffer, with a vertex array that says how to read it.
func uploadTriangle() (array, buffer uint32) {
	const (
		cornerLocation  = 0 // of aCorner in triangle.vert
		floatsPerCorner = 2
		bytesPerFloat   = 4
	)
	corners := []float32{
		-0.25, -0.35,
		0.25, -0.35,
		0, 0.35,
	}

	gl.GenBuffers(1, &buffer)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, bytesPerFloat*len(corners), gl.Ptr(corners), gl.STATIC_DRAW)

	gl.GenVertexArrays(1, &array)
	gl.BindVertexArray(array)
	gl.VertexAttribPointerWithOffset(cornerLocation, floatsPerCorner, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(cornerLocation)
	return array, buffer
}

// link compiles the two shaders, and joins them into a program.
func link() (uint32, error) {
	vertexShader, err := compile(gl.VERTEX_SHADER, vertexSource)
	if err != nil {
		return 0, err
	}
	defer gl.DeleteShader(vertexShader) // it lives on for as long as the program does

	fragmentShader, err := compile(gl.FRAGMENT_SHADER, fragmentSource)
	if err != nil {
		return 0, err
	}
	defer gl.DeleteShader(fragmentShader)

	program := gl.CreateProgram()
	gl.AttachShader(program, vertexShader)
	gl.AttachShader(program, fragmentShader)
	gl.LinkProgram(program)

	var status int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &status)
	if status == gl.FALSE {
		var message [1024]byte
		var length int32
		gl.GetProgramInfoLog(program, int32(len(message)), &length, &message[0])
		return 0, fmt.Errorf("linking: %s", message[:length])
	}
	return program, nil
}

// compile turns GLSL into a shader for one stage.
func compile(stage uint32, source string) (uint32, error) {
	text, free := gl.Strs(source + "\x00") // a C string
	defer free()

	shader := gl.CreateShader(stage)
	gl.ShaderSource(shader, 1, text, nil)
	gl.CompileShader(shader)

	var status int32
	gl.GetShaderiv(shader, gl.COMPILE_STATUS, &status)
	if status == gl.FALSE {
		var message [1024]byte
		var length int32
		gl.GetShaderInfoLog(shader, int32(len(message)), &length, &message[0])
		return 0, fmt.Errorf("compiling: %s", message[:length])
	}
	return shader, nil
}
