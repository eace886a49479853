package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// floatsIn gives the number of floats in each type that is made of them.
var floatsIn = map[string]int{
	"float": 1, "vec2": 2, "vec3": 3, "vec4": 4,
	"mat2": 4, "mat2x3": 6, "mat2x4": 8,
	"mat3x2": 6, "mat3": 9, "mat3x4": 12,
	"mat4x2": 8, "mat4x3": 12, "mat4": 16,
}

// ownUniforms is what is known of a program that has a game's shader.
type ownUniforms struct {
	time, frameTime, resolution, viewport, mouse gl.Uniform
	clipToCamera, cameraToWorld                  gl.Uniform

	declarations

	samplers []ownSampler // each on the unit that follows the last one's

	// A program keeps its values. So those that one material or layer has overridden are put back
	// before the next, which may not have them.
	defaults   map[string]*defaultValue
	overridden []*defaultValue
}

type ownSampler struct {
	name, alias string // the first of an array has two
	kind        string
}

// A defaultValue is what a uniform, or a whole array, holds when nothing overrides it.
type defaultValue struct {
	uniform    gl.Uniform
	floats     []float32
	ints       []int32
	overridden bool
}

func isSampler(u gl.Uniform) bool { return strings.Contains(u.Type(), "sampler") }

func element(name string, index int) string { return name + "[" + strconv.Itoa(index) + "]" }

func findOwnUniforms(p *gl.Program, kind *programKind) *ownUniforms {
	own := &ownUniforms{
		time:          p.Uniform("uTime"),
		frameTime:     p.Uniform("uFrameTime"),
		resolution:    p.Uniform("uResolution"),
		viewport:      p.Uniform("uViewport"),
		mouse:         p.Uniform("uMouse"),
		clipToCamera:  p.Uniform("uClipToCamera"),
		cameraToWorld: p.Uniform("uCameraToWorld"),
		defaults:      map[string]*defaultValue{},
	}
	for _, u := range p.Uniforms() {
		if _, isTakts := kind.units[u.Name()]; isTakts || !isSampler(u) {
			continue
		}
		for i := range u.Len() {
			sampler := ownSampler{name: element(u.Name(), i), kind: u.Type()}
			p.Uniform(sampler.name).SetUnit(firstOwnUnit + len(own.samplers))
			if i == 0 {
				sampler.alias = sampler.name
				sampler.name = u.Name()
			}
			own.samplers = append(own.samplers, sampler)
		}
	}
	return own
}

// noteOverridden must be called before u is set.
func (own *ownUniforms) noteOverridden(p *gl.Program, u gl.Uniform) {
	name := u.Name()
	if strings.HasSuffix(name, "]") {
		name = name[:strings.LastIndexByte(name, '[')]
	}
	if own.defaults[name] == nil {
		own.defaults[name] = readDefault(p, name)
	}
	if d := own.defaults[name]; !d.overridden {
		d.overridden = true
		own.overridden = append(own.overridden, d)
	}
}

func readDefault(p *gl.Program, name string) *defaultValue {
	d := &defaultValue{uniform: p.Uniform(name)}
	d.floats = d.uniform.Floats()
	for i := 1; i < d.uniform.Len(); i++ {
		d.floats = append(d.floats, p.Uniform(element(name, i)).Floats()...)
	}
	if floatsIn[d.uniform.Type()] == 0 {
		for _, value := range d.floats {
			d.ints = append(d.ints, int32(value))
		}
	}
	return d
}

// restore puts back what was overridden.
func (own *ownUniforms) restore() {
	for _, d := range own.overridden {
		d.overridden = false
		if d.ints != nil {
			d.uniform.SetInts(d.ints...)
		} else {
			d.uniform.SetFloats(d.floats...)
		}
	}
	own.overridden = own.overridden[:0]
}

// suits reports whether a value is of a uniform's type. Any suits one that is not used.
func suits(u gl.Uniform, value *tables.Uniform) bool {
	switch {
	case !u.Used() || value.Type == "" || value.Type == u.Type():
		return true
	case value.Type == tables.AnyFloats:
		return floatsIn[u.Type()] > 0 && len(value.Floats)%floatsIn[u.Type()] == 0
	}
	return value.Type == "int" && u.Type() == "bool"
}

func mismatch(u gl.Uniform, value *tables.Uniform) error {
	given := value.Type
	if given == tables.AnyFloats {
		given = fmt.Sprintf("%d floats", len(value.Floats))
	}
	return fmt.Errorf("uniform %s is set as %s, but declared as %s", value.Name, given, u.Type())
}

// set gives a uniform that is not a sampler a value that suits it.
func set(u gl.Uniform, value *tables.Uniform) {
	switch value.Type {
	case "":
	case "int":
		u.SetInt(value.Int)
	default:
		u.SetFloats(value.Floats...)
	}
}

// setLeading sets a float or a vector to as many of the values as it holds.
func setLeading(u gl.Uniform, values mgl32.Vec4) {
	if !u.Used() {
		return
	}
	if count := floatsIn[u.Type()]; count > 0 && count <= len(values) {
		u.SetFloats(values[:count]...)
	}
}
