package render

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// use draws with p from now on, with the values of the shader that it was made from, if any.
func (r *Renderer) use(p *program, shader *scene.Shader) error {
	p.Use()
	if shader == nil {
		return nil
	}
	size := r.frame.Target.Size()
	setFloats(p.Uniform("uTime"), &mgl32.Mat4{float32(r.shot.Time)})
	setFloats(p.Uniform("uResolution"), &mgl32.Mat4{float32(size.X), float32(size.Y), 1})
	setFloats(p.Uniform("uMouse"), &mgl32.Mat4{r.frame.Cursor[0], float32(size.Y) - r.frame.Cursor[1]})
	unit := unitUser
	for i := range shader.Uniforms() {
		value := &shader.Uniforms()[i]
		err := r.set(p.Uniform(value.Name), value, &unit)
		if err == nil && !p.Uniform(value.Name).Used() && !p.mentions(value.Name) {
			err = fmt.Errorf("it has no uniform %s", value.Name)
		}
		if err == nil {
			continue
		}
		vertex, fragment, _ := shader.Sources()
		if err = fmt.Errorf("%s: %w", cmp.Or(fragment, vertex).Name(), err); !p.reloaded {
			return err
		}
		p.misuse = err
	}
	return nil
}

// mentions tells a uniform that the compiler has removed from one that is misspelt.
func (p *program) mentions(name string) bool {
	_, found := slices.BinarySearch(p.words, name)
	return found || p.words == nil
}

func (r *Renderer) set(u gl.Uniform, value *scene.Uniform, unit *int) error {
	switch {
	case !u.Used():
	case u.Type() != value.Type && (u.Type() != "bool" || value.Type != "int"):
		return fmt.Errorf("uniform %s is set as %s, but declared as %s", value.Name, value.Type, cmp.Or(u.Type(), "a type that cannot be set"))
	case value.Type == "int":
		u.SetInt(value.Int)
	case value.Type != "sampler2D":
		setFloats(u, &value.Floats)
	case *unit == unitUser+userImages || value.Image == nil:
		return fmt.Errorf("uniform %s is a nil image, or one more than the %d that a shader may have", value.Name, userImages)
	default:
		t, err := r.assets.texture(value.Image, plainData)
		if err != nil {
			return err
		}
		if t.ready() {
			r.bindMap(*unit, t, &scene.Map{Image: value.Image})
		}
		u.SetUnit(*unit)
		*unit++
	}
	return nil
}

// setFloats sets a uniform to as many of the values as its type holds.
func setFloats(u gl.Uniform, v *mgl32.Mat4) {
	switch u.Type() {
	case "float":
		u.SetFloat(v[0])
	case "vec2":
		u.SetVec2(mgl32.Vec2(v[:2]))
	case "vec3":
		u.SetVec3(mgl32.Vec3(v[:3]))
	case "vec4":
		u.SetVec4(mgl32.Vec4(v[:4]))
	case "mat4":
		u.SetMat4(*v)
	}
}
