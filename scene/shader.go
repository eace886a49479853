package scene

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/shaders"
)

// A Shader is GLSL of your own. Give it to a [Layer], a [Material], an [Effect] or [View.Passes]:
// docs/shaders.md says what each provides.
//
// It is compiled in the first frame that has it. A mistake in it, a uniform of the wrong name or
// type, or a sampler with no image ends the run with an error that says where.
type Shader struct {
	// Uniforms are its values wherever it is used, unless the layer, material or effect has its own.
	Uniforms

	shaderPart
	names digest.Digest // of its files, which stand for it as the game's own code does
}

type shaderPart = private.Part[tables.Shader]

// LoadShader reads a fragment shader and, if a second name ends in .vert, a vertex shader.
func LoadShader(fsys fs.FS, names ...string) (*Shader, error) {
	s := &Shader{}
	for _, name := range names {
		s.names += digest.Digest(0).Text(path.Clean(name))
	}
	data := private.Of(s)
	data.ID = tables.NewID()
	data.Files = newFiles(fsys)
	data.Files.Load = func(fsys fs.FS) error { return loadStages(data, fsys, names) }
	if err := data.Files.Load(fsys); err != nil {
		return nil, err
	}
	return s, nil
}

// loadStages changes the shader only if all of its files can be read.
func loadStages(shader *tables.Shader, fsys fs.FS, names []string) error {
	var vertex, fragment *shaders.Source
	var used []string
	for _, name := range names {
		source, err := shaders.Load(fsys, name)
		if err != nil {
			return err
		}
		used = append(used, source.Files()...)
		if strings.EqualFold(path.Ext(name), ".vert") {
			vertex = source
		} else {
			fragment = source
		}
	}
	isPair := len(names) == 2 && vertex != nil && fragment != nil
	if len(names) != 1 && !isPair {
		return fmt.Errorf("a shader is one fragment file, one .vert file or both, not %q", names)
	}
	shader.Vertex = vertex
	shader.Fragment = fragment
	shader.Files.Names = used
	shader.Version++
	return nil
}
