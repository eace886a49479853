package stage

import (
	"errors"
	"io/fs"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/shaders"
)

// FullScreen is Takt's vertex shader for a triangle that covers the target. It gives vUV, from 0 to 1.
const FullScreen = "takt/pass.vert"

// Programs loads an example's programs, so that they are checked and deleted together.
type Programs struct {
	Files fs.FS
	Err   error // the mistakes in all that were loaded

	loaded []*gl.Program
}

// Load links two shaders. If that fails, it returns nil and adds to Err.
func (p *Programs) Load(vertexName, fragmentName string) *gl.Program {
	vertex, vertexErr := shaders.Load(p.Files, vertexName)
	fragment, fragmentErr := shaders.Load(p.Files, fragmentName)
	if vertexErr != nil || fragmentErr != nil {
		p.Err = errors.Join(p.Err, vertexErr, fragmentErr)
		return nil
	}
	program, err := gl.NewProgram(vertex, fragment)
	if err != nil {
		p.Err = errors.Join(p.Err, err)
		return nil
	}
	p.loaded = append(p.loaded, program)
	return program
}

// Delete frees the programs.
func (p *Programs) Delete() {
	for _, program := range p.loaded {
		program.Delete()
	}
}
