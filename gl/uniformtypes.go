package gl

import (
	"strings"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A setter is one of OpenGL's functions that set count elements of a uniform.
type setter[Number any] func(program uint32, location, count int32, first *Number)

// byColumns returns the setter for a matrix, which is never transposed.
func byColumns[Number any](set func(uint32, int32, int32, bool, *Number)) setter[Number] {
	return func(program uint32, location, count int32, first *Number) {
		set(program, location, count, false, first)
	}
}

// A uniformType is one of GLSL's types. It has the setter for the numbers that it is made of.
type uniformType struct {
	name    string
	numbers int // in one element

	setFloats  setter[float32]
	setInts    setter[int32]
	setUints   setter[uint32]
	setDoubles setter[float64]
}

func sampler(name string) *uniformType {
	return &uniformType{name: name, numbers: 1, setInts: ogl.ProgramUniform1iv}
}

func (t *uniformType) isSampler() bool { return strings.Contains(t.name, "sampler") }

// rows returns how many rows a matrix has, which is the last digit of its name.
func (t *uniformType) rows() int { return int(t.name[len(t.name)-1] - '0') }

// uniformTypes has all that GLSL 4.10 does, by OpenGL's number.
var uniformTypes = map[uint32]*uniformType{
	ogl.FLOAT:      {name: "float", numbers: 1, setFloats: ogl.ProgramUniform1fv},
	ogl.FLOAT_VEC2: {name: "vec2", numbers: 2, setFloats: ogl.ProgramUniform2fv},
	ogl.FLOAT_VEC3: {name: "vec3", numbers: 3, setFloats: ogl.ProgramUniform3fv},
	ogl.FLOAT_VEC4: {name: "vec4", numbers: 4, setFloats: ogl.ProgramUniform4fv},

	ogl.INT:      {name: "int", numbers: 1, setInts: ogl.ProgramUniform1iv},
	ogl.INT_VEC2: {name: "ivec2", numbers: 2, setInts: ogl.ProgramUniform2iv},
	ogl.INT_VEC3: {name: "ivec3", numbers: 3, setInts: ogl.ProgramUniform3iv},
	ogl.INT_VEC4: {name: "ivec4", numbers: 4, setInts: ogl.ProgramUniform4iv},

	ogl.BOOL:      {name: "bool", numbers: 1, setInts: ogl.ProgramUniform1iv},
	ogl.BOOL_VEC2: {name: "bvec2", numbers: 2, setInts: ogl.ProgramUniform2iv},
	ogl.BOOL_VEC3: {name: "bvec3", numbers: 3, setInts: ogl.ProgramUniform3iv},
	ogl.BOOL_VEC4: {name: "bvec4", numbers: 4, setInts: ogl.ProgramUniform4iv},

	ogl.UNSIGNED_INT:      {name: "uint", numbers: 1, setUints: ogl.ProgramUniform1uiv},
	ogl.UNSIGNED_INT_VEC2: {name: "uvec2", numbers: 2, setUints: ogl.ProgramUniform2uiv},
	ogl.UNSIGNED_INT_VEC3: {name: "uvec3", numbers: 3, setUints: ogl.ProgramUniform3uiv},
	ogl.UNSIGNED_INT_VEC4: {name: "uvec4", numbers: 4, setUints: ogl.ProgramUniform4uiv},

	ogl.DOUBLE:      {name: "double", numbers: 1, setDoubles: ogl.ProgramUniform1dv},
	ogl.DOUBLE_VEC2: {name: "dvec2", numbers: 2, setDoubles: ogl.ProgramUniform2dv},
	ogl.DOUBLE_VEC3: {name: "dvec3", numbers: 3, setDoubles: ogl.ProgramUniform3dv},
	ogl.DOUBLE_VEC4: {name: "dvec4", numbers: 4, setDoubles: ogl.ProgramUniform4dv},

	ogl.FLOAT_MAT2:   {name: "mat2", numbers: 4, setFloats: byColumns(ogl.ProgramUniformMatrix2fv)},
	ogl.FLOAT_MAT2x3: {name: "mat2x3", numbers: 6, setFloats: byColumns(ogl.ProgramUniformMatrix2x3fv)},
	ogl.FLOAT_MAT2x4: {name: "mat2x4", numbers: 8, setFloats: byColumns(ogl.ProgramUniformMatrix2x4fv)},
	ogl.FLOAT_MAT3x2: {name: "mat3x2", numbers: 6, setFloats: byColumns(ogl.ProgramUniformMatrix3x2fv)},
	ogl.FLOAT_MAT3:   {name: "mat3", numbers: 9, setFloats: byColumns(ogl.ProgramUniformMatrix3fv)},
	ogl.FLOAT_MAT3x4: {name: "mat3x4", numbers: 12, setFloats: byColumns(ogl.ProgramUniformMatrix3x4fv)},
	ogl.FLOAT_MAT4x2: {name: "mat4x2", numbers: 8, setFloats: byColumns(ogl.ProgramUniformMatrix4x2fv)},
	ogl.FLOAT_MAT4x3: {name: "mat4x3", numbers: 12, setFloats: byColumns(ogl.ProgramUniformMatrix4x3fv)},
	ogl.FLOAT_MAT4:   {name: "mat4", numbers: 16, setFloats: byColumns(ogl.ProgramUniformMatrix4fv)},

	ogl.DOUBLE_MAT2:   {name: "dmat2", numbers: 4, setDoubles: byColumns(ogl.ProgramUniformMatrix2dv)},
	ogl.DOUBLE_MAT2x3: {name: "dmat2x3", numbers: 6, setDoubles: byColumns(ogl.ProgramUniformMatrix2x3dv)},
	ogl.DOUBLE_MAT2x4: {name: "dmat2x4", numbers: 8, setDoubles: byColumns(ogl.ProgramUniformMatrix2x4dv)},
	ogl.DOUBLE_MAT3x2: {name: "dmat3x2", numbers: 6, setDoubles: byColumns(ogl.ProgramUniformMatrix3x2dv)},
	ogl.DOUBLE_MAT3:   {name: "dmat3", numbers: 9, setDoubles: byColumns(ogl.ProgramUniformMatrix3dv)},
	ogl.DOUBLE_MAT3x4: {name: "dmat3x4", numbers: 12, setDoubles: byColumns(ogl.ProgramUniformMatrix3x4dv)},
	ogl.DOUBLE_MAT4x2: {name: "dmat4x2", numbers: 8, setDoubles: byColumns(ogl.ProgramUniformMatrix4x2dv)},
	ogl.DOUBLE_MAT4x3: {name: "dmat4x3", numbers: 12, setDoubles: byColumns(ogl.ProgramUniformMatrix4x3dv)},
	ogl.DOUBLE_MAT4:   {name: "dmat4", numbers: 16, setDoubles: byColumns(ogl.ProgramUniformMatrix4dv)},

	ogl.SAMPLER_1D:                   sampler("sampler1D"),
	ogl.SAMPLER_2D:                   sampler("sampler2D"),
	ogl.SAMPLER_3D:                   sampler("sampler3D"),
	ogl.SAMPLER_CUBE:                 sampler("samplerCube"),
	ogl.SAMPLER_1D_ARRAY:             sampler("sampler1DArray"),
	ogl.SAMPLER_2D_ARRAY:             sampler("sampler2DArray"),
	ogl.SAMPLER_CUBE_MAP_ARRAY:       sampler("samplerCubeArray"),
	ogl.SAMPLER_2D_RECT:              sampler("sampler2DRect"),
	ogl.SAMPLER_BUFFER:               sampler("samplerBuffer"),
	ogl.SAMPLER_2D_MULTISAMPLE:       sampler("sampler2DMS"),
	ogl.SAMPLER_2D_MULTISAMPLE_ARRAY: sampler("sampler2DMSArray"),

	ogl.INT_SAMPLER_1D:                   sampler("isampler1D"),
	ogl.INT_SAMPLER_2D:                   sampler("isampler2D"),
	ogl.INT_SAMPLER_3D:                   sampler("isampler3D"),
	ogl.INT_SAMPLER_CUBE:                 sampler("isamplerCube"),
	ogl.INT_SAMPLER_1D_ARRAY:             sampler("isampler1DArray"),
	ogl.INT_SAMPLER_2D_ARRAY:             sampler("isampler2DArray"),
	ogl.INT_SAMPLER_CUBE_MAP_ARRAY:       sampler("isamplerCubeArray"),
	ogl.INT_SAMPLER_2D_RECT:              sampler("isampler2DRect"),
	ogl.INT_SAMPLER_BUFFER:               sampler("isamplerBuffer"),
	ogl.INT_SAMPLER_2D_MULTISAMPLE:       sampler("isampler2DMS"),
	ogl.INT_SAMPLER_2D_MULTISAMPLE_ARRAY: sampler("isampler2DMSArray"),

	ogl.UNSIGNED_INT_SAMPLER_1D:                   sampler("usampler1D"),
	ogl.UNSIGNED_INT_SAMPLER_2D:                   sampler("usampler2D"),
	ogl.UNSIGNED_INT_SAMPLER_3D:                   sampler("usampler3D"),
	ogl.UNSIGNED_INT_SAMPLER_CUBE:                 sampler("usamplerCube"),
	ogl.UNSIGNED_INT_SAMPLER_1D_ARRAY:             sampler("usampler1DArray"),
	ogl.UNSIGNED_INT_SAMPLER_2D_ARRAY:             sampler("usampler2DArray"),
	ogl.UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY:       sampler("usamplerCubeArray"),
	ogl.UNSIGNED_INT_SAMPLER_2D_RECT:              sampler("usampler2DRect"),
	ogl.UNSIGNED_INT_SAMPLER_BUFFER:               sampler("usamplerBuffer"),
	ogl.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE:       sampler("usampler2DMS"),
	ogl.UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY: sampler("usampler2DMSArray"),

	ogl.SAMPLER_1D_SHADOW:             sampler("sampler1DShadow"),
	ogl.SAMPLER_2D_SHADOW:             sampler("sampler2DShadow"),
	ogl.SAMPLER_CUBE_SHADOW:           sampler("samplerCubeShadow"),
	ogl.SAMPLER_1D_ARRAY_SHADOW:       sampler("sampler1DArrayShadow"),
	ogl.SAMPLER_2D_ARRAY_SHADOW:       sampler("sampler2DArrayShadow"),
	ogl.SAMPLER_CUBE_MAP_ARRAY_SHADOW: sampler("samplerCubeArrayShadow"),
	ogl.SAMPLER_2D_RECT_SHADOW:        sampler("sampler2DRectShadow"),
}
