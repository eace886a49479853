package main

import (
	"embed"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

//go:embed *.vert *.frag
var shaderFiles embed.FS

// loadProgram compiles NAME.vert and NAME.frag, and links them.
func loadProgram(name string) (*gl.Program, error) {
	vertex, err := shaders.Load(shaderFiles, name+".vert")
	if err != nil {
		return nil, err
	}
	fragment, err := shaders.Load(shaderFiles, name+".frag")
	if err != nil {
		return nil, err
	}
	return gl.NewProgram(vertex, fragment)
}
