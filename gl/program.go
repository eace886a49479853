package gl

import (
	"errors"
	"fmt"
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/shaders"
)

// maxLog is how much of a compiler's log is read, in bytes.
const maxLog = 4096

// A Program is shaders, linked.
type Program struct {
	object
	uniforms []Uniform          // those that it uses, with an array as one
	byName   map[string]Uniform // those, and all else that has been asked for
}

// Stages are the shaders of a program. Any but Vertex may be nil.
type Stages struct {
	Vertex                      *shaders.Source
	TessControl, TessEvaluation *shaders.Source
	Geometry                    *shaders.Source
	Fragment                    *shaders.Source
}

// NewProgram compiles and links two sources, with a #define in both for each of defines.
// An error names the file and line.
func NewProgram(vertex, fragment *shaders.Source, defines ...string) (*Program, error) {
	return NewProgramWith(Stages{Vertex: vertex, Fragment: fragment}, defines...)
}

// NewProgramWith is [NewProgram] for any stages.
func NewProgramWith(stages Stages, defines ...string) (*Program, error) {
	mainthread.Check()
	return Link(stages, defines...).Program()
}

// Linked is what [Link] has made of some stages.
type Linked struct {
	id  uint32
	err error
}

// Link is the slow part of [NewProgramWith], and alone in this package may run on a background thread
// whose context shares the window's objects.
func Link(stages Stages, defines ...string) Linked {
	if stages.Vertex == nil {
		return Linked{err: errors.New("a program needs a vertex shader")}
	}
	id := ogl.CreateProgram()
	err := errors.Join(
		attach(id, ogl.VERTEX_SHADER, stages.Vertex, defines),
		attach(id, ogl.TESS_CONTROL_SHADER, stages.TessControl, defines),
		attach(id, ogl.TESS_EVALUATION_SHADER, stages.TessEvaluation, defines),
		attach(id, ogl.GEOMETRY_SHADER, stages.Geometry, defines),
		attach(id, ogl.FRAGMENT_SHADER, stages.Fragment, defines),
	)
	if err == nil {
		err = link(id, stages)
	}
	if err != nil {
		ogl.DeleteProgram(id)
		return Linked{err: err}
	}
	ogl.Finish() // only then is another context sure to see it
	return Linked{id: id}
}

// Program returns the program, or the mistake in it. Call it once, on the main goroutine.
func (l Linked) Program() (*Program, error) {
	mainthread.Check()
	if l.err != nil {
		return nil, l.err
	}
	p := &Program{object: adopt(l.id)}
	p.findUniforms()
	return p, nil
}

// attach compiles a source, if there is one, for a program.
func attach(program, stage uint32, source *shaders.Source, defines []string) error {
	if source == nil {
		return nil
	}
	shader := ogl.CreateShader(stage)
	defer ogl.DeleteShader(shader) // the program keeps it for as long as it needs to
	text, free := ogl.Strs(source.Text(defines...) + "\x00")
	defer free()
	ogl.ShaderSource(shader, 1, text, nil)
	ogl.CompileShader(shader)

	var compiled int32
	ogl.GetShaderiv(shader, ogl.COMPILE_STATUS, &compiled)
	if compiled != ogl.TRUE {
		return errors.New(source.Explain(readLog(shader, ogl.GetShaderInfoLog), defines...))
	}
	ogl.AttachShader(program, shader)
	return nil
}

func link(program uint32, s Stages) error {
	ogl.LinkProgram(program)
	var linked int32
	ogl.GetProgramiv(program, ogl.LINK_STATUS, &linked)
	if linked == ogl.TRUE {
		return nil
	}
	var names []string
	for _, source := range []*shaders.Source{s.Fragment, s.Geometry, s.TessEvaluation, s.TessControl, s.Vertex} {
		if source != nil {
			names = append(names, source.Name())
		}
	}
	log := readLog(program, ogl.GetProgramInfoLog)
	if len(names) == 1 {
		return fmt.Errorf("%s does not link: %s", names[0], log)
	}
	return fmt.Errorf("%s does not link with %s: %s", names[0], strings.Join(names[1:], " and "), log)
}

func readLog(id uint32, get func(id uint32, room int32, length *int32, text *uint8)) string {
	var length int32
	text := make([]byte, maxLog)
	get(id, maxLog, &length, &text[0])
	return strings.TrimSpace(string(text[:length]))
}

// Use draws with p from now on.
func (p *Program) Use() { ogl.UseProgram(p.ID()) }

// Delete frees the program.
func (p *Program) Delete() { p.release(func(_ int32, id *uint32) { ogl.DeleteProgram(*id) }) }
