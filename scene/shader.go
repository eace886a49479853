package scene

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/shaders"
)

// A Shader is GLSL of your own, with the values of its uniforms. Give it to a [Layer], a
// [Material] or [Scene.Passes]: docs/shaders.md says what each provides.
//
// It is compiled in the first frame that has it. A mistake in it, or a uniform of the wrong name
// or type, ends the run with an error that says where.
type Shader struct {
	identity
	vertex, fragment *shaders.Source
	names            digest.Digest // of its files, which stand for it as the game's own code does
	version          int
	origin           *Files
	uniforms         []Uniform
}

// A Uniform is a value that was set on a [Shader].
type Uniform struct {
	Name   string
	Type   string // as GLSL names it
	Floats mgl32.Mat4
	Int    int
	Image  *Image
}

// LoadShader reads a fragment shader and, if a second name ends in .vert, a vertex shader.
func LoadShader(fsys fs.FS, names ...string) (*Shader, error) {
	s := &Shader{identity: newIdentity(), origin: newFiles(fsys)}
	for _, name := range names {
		s.names += digest.Digest(0).Text(path.Clean(name))
	}
	s.origin.load = func(fsys fs.FS) error {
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
		if len(names) == 0 || len(names) > 1 && (len(names) > 2 || vertex == nil || fragment == nil) {
			return fmt.Errorf("a shader is one fragment file, one .vert file or both, not %q", names)
		}
		s.vertex, s.fragment, s.origin.names = vertex, fragment, used
		s.version++
		return nil
	}
	if err := s.origin.load(fsys); err != nil {
		return nil, err
	}
	return s, nil
}

// SetFloat sets a float uniform.
func (s *Shader) SetFloat(name string, v float32) { s.setFloats(name, "float", v) }

// SetVec2 sets a vec2 uniform.
func (s *Shader) SetVec2(name string, v mgl32.Vec2) { s.setFloats(name, "vec2", v[:]...) }

// SetVec3 sets a vec3 uniform.
func (s *Shader) SetVec3(name string, v mgl32.Vec3) { s.setFloats(name, "vec3", v[:]...) }

// SetVec4 sets a vec4 uniform.
func (s *Shader) SetVec4(name string, v mgl32.Vec4) { s.setFloats(name, "vec4", v[:]...) }

// SetMat4 sets a mat4 uniform.
func (s *Shader) SetMat4(name string, v mgl32.Mat4) { s.setFloats(name, "mat4", v[:]...) }

// SetInt sets an int or a bool uniform.
func (s *Shader) SetInt(name string, v int) { s.set(Uniform{Name: name, Type: "int", Int: v}) }

// SetImage sets a sampler2D uniform, of which a shader may have four. It reads the image's stored
// values, with v = 0 at the top, and repeats.
func (s *Shader) SetImage(name string, v *Image) {
	s.set(Uniform{Name: name, Type: "sampler2D", Image: v})
}

func (s *Shader) setFloats(name, kind string, values ...float32) {
	u := Uniform{Name: name, Type: kind}
	copy(u.Floats[:], values)
	s.set(u)
}

func (s *Shader) set(u Uniform) {
	if at := slices.IndexFunc(s.uniforms, func(old Uniform) bool { return old.Name == u.Name }); at >= 0 {
		s.uniforms[at] = u
	} else {
		s.uniforms = append(s.uniforms, u)
	}
}

// Uniforms returns the values that have been set.
func (s *Shader) Uniforms() []Uniform { return s.uniforms }

// Sources returns the two stages, of which one may be nil, and a number that changes with them.
func (s *Shader) Sources() (vertex, fragment *shaders.Source, version int) {
	return s.vertex, s.fragment, s.version
}

// Files returns the files that the shader came from.
func (s *Shader) Files() *Files { return s.origin }
