package gl

import (
	"errors"
	"fmt"
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/shaders"
)

// A Program is a vertex and a fragment shader, linked.
type Program struct {
	object
	uniforms map[string]Uniform
}

// NewProgram compiles and links two sources, with a #define in both for each of defines.
// An error names the file and line.
func NewProgram(vertex, fragment *shaders.Source, defines ...string) (*Program, error) {
	mainthread.Check()
	return Link(vertex, fragment, defines...)()
}

// Link is the slow part of [NewProgram], and alone in this package may run on a background thread
// whose context shares the window's objects. Call what it returns on the main goroutine.
func Link(vertex, fragment *shaders.Source, defines ...string) (finish func() (*Program, error)) {
	id := ogl.CreateProgram()
	err := errors.Join(attach(id, ogl.VERTEX_SHADER, vertex, defines), attach(id, ogl.FRAGMENT_SHADER, fragment, defines))
	if err == nil {
		ogl.LinkProgram(id)
		if log, failed := outcome(id, ogl.LINK_STATUS, ogl.GetProgramiv, ogl.GetProgramInfoLog); failed {
			err = fmt.Errorf("%s does not link with %s: %s", fragment.Name(), vertex.Name(), log)
		}
	}
	ogl.Finish() // only then is another context sure to see it
	return func() (*Program, error) {
		p := &Program{object: generate(func(_ int32, name *uint32) { *name = id })}
		if err != nil {
			p.Delete()
			return nil, err
		}
		p.findUniforms()
		return p, nil
	}
}

func attach(program, stage uint32, source *shaders.Source, defines []string) error {
	shader := ogl.CreateShader(stage)
	defer ogl.DeleteShader(shader) // the program keeps it for as long as it needs to
	text, free := ogl.Strs(source.Text(defines...) + "\x00")
	defer free()
	ogl.ShaderSource(shader, 1, text, nil)
	ogl.CompileShader(shader)
	if log, failed := outcome(shader, ogl.COMPILE_STATUS, ogl.GetShaderiv, ogl.GetShaderInfoLog); failed {
		return errors.New(source.Explain(log, defines...))
	}
	ogl.AttachShader(program, shader)
	return nil
}

func outcome(id, status uint32, get func(uint32, uint32, *int32), getLog func(uint32, int32, *int32, *uint8)) (log string, failed bool) {
	var succeeded, length int32
	if get(id, status, &succeeded); succeeded == ogl.TRUE {
		return "", false
	}
	text := make([]byte, 4096)
	getLog(id, int32(len(text)), &length, &text[0])
	return strings.TrimSpace(string(text[:length])), true
}

func (p *Program) findUniforms() {
	var count, length, size int32
	var kind uint32
	ogl.GetProgramiv(p.id, ogl.ACTIVE_UNIFORMS, &count)
	p.uniforms = map[string]Uniform{}
	name := make([]byte, 1024)
	for i := range uint32(count) {
		ogl.GetActiveUniform(p.id, i, int32(len(name)), &length, &size, &kind, &name[0])
		if location := ogl.GetUniformLocation(p.id, &name[0]); location >= 0 {
			p.uniforms[strings.TrimSuffix(string(name[:length]), "[0]")] = Uniform{p.id, location, typeNames[kind]}
		}
	}
}

// Use draws with p from now on.
func (p *Program) Use() { ogl.UseProgram(p.ID()) }

// Delete frees the program.
func (p *Program) Delete() { p.release(func(_ int32, id *uint32) { ogl.DeleteProgram(*id) }) }

// BindBlock has a uniform block read the buffer at that binding, if the program uses the block.
func (p *Program) BindBlock(name string, binding int) {
	if index := ogl.GetUniformBlockIndex(p.ID(), ogl.Str(name+"\x00")); index != ogl.INVALID_INDEX {
		ogl.UniformBlockBinding(p.id, index, uint32(binding))
	}
}

// Uniform finds a uniform. Setting one that the program does not use does nothing, since a
// compiler may remove any that has no effect.
func (p *Program) Uniform(name string) Uniform { return p.uniforms[name] }

// A Uniform is one of a program's variables. Its program need not be in use to set it.
// A setter of the wrong type panics.
type Uniform struct {
	program  uint32
	location int32
	kind     string
}

var typeNames = map[uint32]string{
	ogl.FLOAT: "float", ogl.FLOAT_VEC2: "vec2", ogl.FLOAT_VEC3: "vec3", ogl.FLOAT_VEC4: "vec4", ogl.FLOAT_MAT4: "mat4",
	ogl.INT: "int", ogl.BOOL: "int", ogl.SAMPLER_2D: "sampler2D", ogl.SAMPLER_2D_SHADOW: "sampler2DShadow",
	ogl.SAMPLER_BUFFER: "samplerBuffer", ogl.UNSIGNED_INT_SAMPLER_BUFFER: "samplerBuffer",
}

// Used reports whether the program uses the uniform.
func (u Uniform) Used() bool { return u.program != 0 }

// Type returns the GLSL type, such as "vec3", if there is a setter for it. A bool counts as an int.
func (u Uniform) Type() string { return u.kind }

func (u Uniform) is(kind string) bool {
	mainthread.Check()
	if u.Used() && !strings.HasPrefix(u.kind, kind) {
		panic(fmt.Sprintf("gl: a uniform must be set with its own type, which is %q and not %q", u.kind, kind))
	}
	return u.Used()
}

// SetInt sets an int or a bool.
func (u Uniform) SetInt(value int) {
	if u.is("int") {
		ogl.ProgramUniform1i(u.program, u.location, int32(value))
	}
}

// SetUnit sets the texture unit that a sampler reads.
func (u Uniform) SetUnit(unit int) {
	if u.is("sampler") {
		ogl.ProgramUniform1i(u.program, u.location, int32(unit))
	}
}

// SetFloat sets a float.
func (u Uniform) SetFloat(value float32) {
	if u.is("float") {
		ogl.ProgramUniform1f(u.program, u.location, value)
	}
}

// SetVec2 sets a vec2.
func (u Uniform) SetVec2(v mgl32.Vec2) {
	if u.is("vec2") {
		ogl.ProgramUniform2f(u.program, u.location, v[0], v[1])
	}
}

// SetVec3 sets a vec3.
func (u Uniform) SetVec3(v mgl32.Vec3) {
	if u.is("vec3") {
		ogl.ProgramUniform3f(u.program, u.location, v[0], v[1], v[2])
	}
}

// SetVec4 sets a vec4.
func (u Uniform) SetVec4(v mgl32.Vec4) {
	if u.is("vec4") {
		ogl.ProgramUniform4f(u.program, u.location, v[0], v[1], v[2], v[3])
	}
}

// SetVec4s sets an array of vec4 from its start.
func (u Uniform) SetVec4s(values []mgl32.Vec4) {
	if u.is("vec4") && len(values) > 0 {
		ogl.ProgramUniform4fv(u.program, u.location, int32(len(values)), &values[0][0])
	}
}

// SetMat4 sets a mat4.
func (u Uniform) SetMat4(m mgl32.Mat4) {
	if u.is("mat4") {
		scratch.matrix = m
		ogl.ProgramUniformMatrix4fv(u.program, u.location, 1, false, &scratch.matrix[0])
	}
}
