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
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	window, err := glfw.CreateWindow(480, 300, "A triangle", nil, nil)
	if err != nil {
		return err
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	if err := gl.Init(); err != nil {
		return err
	}
	window.SetFramebufferSizeCallback(func(_ *glfw.Window, width, height int) {
		gl.Viewport(0, 0, int32(width), int32(height))
	})

	program, err := link()
	if err != nil {
		return err
	}
	defer gl.DeleteProgram(program)

	corners := []float32{-0.25, -0.35, 0.25, -0.35, 0, 0.35}
	var array, buffer uint32
	gl.GenVertexArrays(1, &array)
	defer gl.DeleteVertexArrays(1, &array)
	gl.GenBuffers(1, &buffer)
	defer gl.DeleteBuffers(1, &buffer)
	gl.BindVertexArray(array)
	gl.BindBuffer(gl.ARRAY_BUFFER, buffer)
	gl.BufferData(gl.ARRAY_BUFFER, 4*len(corners), gl.Ptr(corners), gl.STATIC_DRAW)
	gl.VertexAttribPointerWithOffset(0, 2, gl.FLOAT, false, 0, 0)
	gl.EnableVertexAttribArray(0)

	for !window.ShouldClose() {
		glfw.PollEvents()
		gl.ClearColor(0.1, 0.2, 0.3, 1)
		gl.Clear(gl.COLOR_BUFFER_BIT)
		gl.UseProgram(program)
		gl.DrawArrays(gl.TRIANGLES, 0, 3)
		window.SwapBuffers()
	}
	return nil
}

// link compiles the two shaders, and joins them into a program.
func link() (uint32, error) {
	program := gl.CreateProgram()
	var ok, length int32
	message := make([]byte, 1024)
	for stage, source := range map[uint32]string{gl.VERTEX_SHADER: vertexSource, gl.FRAGMENT_SHADER: fragmentSource} {
		shader := gl.CreateShader(stage)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		if gl.GetShaderiv(shader, gl.COMPILE_STATUS, &ok); ok == gl.FALSE {
			gl.GetShaderInfoLog(shader, int32(len(message)), &length, &message[0])
			return 0, fmt.Errorf("compiling: %s", message[:length])
		}
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // it lives on for as long as the program does
	}
	gl.LinkProgram(program)
	if gl.GetProgramiv(program, gl.LINK_STATUS, &ok); ok == gl.FALSE {
		gl.GetProgramInfoLog(program, int32(len(message)), &length, &message[0])
		return 0, fmt.Errorf("linking: %s", message[:length])
	}
	return program, nil
}
