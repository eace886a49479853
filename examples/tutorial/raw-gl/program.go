package main

import (
	_ "embed"
	"fmt"

	"github.com/go-gl/gl/v4.1-core/gl"
)

var (
	//go:embed triangle.vert
	vertexSource string
	//go:embed triangle.frag
	fragmentSource string
)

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
