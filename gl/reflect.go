package gl

import (
	"slices"
	"strconv"
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// This file asks a program for its uniforms.

// maxName is the most bytes that GLSL allows a name.
const maxName = 1024

func (p *Program) findUniforms() {
	p.byName = map[string]Uniform{}
	var count int32
	ogl.GetProgramiv(p.id, ogl.ACTIVE_UNIFORMS, &count)
	name := make([]byte, maxName+1)
	for index := range uint32(count) {
		if p.property(index, ogl.UNIFORM_BLOCK_INDEX) >= 0 {
			continue
		}
		var nameLength, length int32
		var code uint32
		ogl.GetActiveUniform(p.id, index, int32(len(name)), &nameLength, &length, &code, &name[0])
		u := Uniform{
			program:  p,
			name:     strings.TrimSuffix(string(name[:nameLength]), "[0]"),
			location: ogl.GetUniformLocation(p.id, &name[0]),
			kind:     uniformTypes[code],
			length:   int(length),
		}
		if u.location >= 0 { // GLSL's own have none
			p.uniforms = append(p.uniforms, u)
			p.byName[u.name] = u
		}
	}
}

// property asks one thing about the uniform with that index.
func (p *Program) property(index, name uint32) int {
	scratch.name = index
	ogl.GetActiveUniformsiv(p.id, 1, &scratch.name, name, &scratch.integer)
	return int(scratch.integer)
}

// Uniforms returns the uniforms that the program uses, but for those in blocks. An array is one.
func (p *Program) Uniforms() []Uniform { return slices.Clone(p.uniforms) }

// Uniform finds a uniform by a name such as "uColor", "uWeights[3]" or "uLights[1].color". Setting one
// that the program does not use does nothing, since a compiler may remove any that has no effect.
func (p *Program) Uniform(name string) Uniform {
	u, known := p.byName[name]
	if !known {
		u = p.element(name)
		p.byName[name] = u
	}
	return u
}

// element finds a uniform whose name ends in an index. It stands for its array from there on.
func (p *Program) element(name string) Uniform {
	array, index, indexed := cutIndex(name)
	u := p.byName[array]
	if !indexed || index >= u.length {
		return Uniform{}
	}
	u.name = name
	u.location = ogl.GetUniformLocation(p.ID(), ogl.Str(name+"\x00"))
	u.length -= index
	return u
}

// cutIndex parts a name such as "uWeights[3]" into its array and its index, if it ends in one.
func cutIndex(name string) (array string, index int, indexed bool) {
	unclosed, closed := strings.CutSuffix(name, "]")
	open := strings.LastIndexByte(unclosed, '[')
	if !closed || open < 0 {
		return "", 0, false
	}
	index, err := strconv.Atoi(unclosed[open+1:])
	return name[:open], index, err == nil && index >= 0
}
