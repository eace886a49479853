package gl

import (
	"fmt"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// A Uniform is one of a program's variables. Its program need not be in use to set it.
// A setter of the wrong type panics. One for several values sets an array from its start, and
// drops those that the program has no use for.
type Uniform struct {
	program  *Program
	name     string
	location int32
	kind     *uniformType
	length   int
}

// Used reports whether the program uses the uniform.
func (u Uniform) Used() bool { return u.kind != nil }

// Name returns the uniform's name, if it is used.
func (u Uniform) Name() string { return u.name }

// Type returns the GLSL type, such as "vec3", if it is used. That of an array is its elements'.
func (u Uniform) Type() string {
	if !u.Used() {
		return ""
	}
	return u.kind.name
}

// Len returns how many elements the program uses, which is 1 unless it is an array.
func (u Uniform) Len() int { return u.length }

// SetFloat sets a float.
func (u Uniform) SetFloat(value float32) { u.setAs("float", value) }

// SetVec2 sets a vec2.
func (u Uniform) SetVec2(v mgl32.Vec2) { u.setAs("vec2", v[:]...) }

// SetVec3 sets a vec3.
func (u Uniform) SetVec3(v mgl32.Vec3) { u.setAs("vec3", v[:]...) }

// SetVec4 sets a vec4.
func (u Uniform) SetVec4(v mgl32.Vec4) { u.setAs("vec4", v[:]...) }

// SetMat2 sets a mat2.
func (u Uniform) SetMat2(m mgl32.Mat2) { u.setAs("mat2", m[:]...) }

// SetMat3 sets a mat3.
func (u Uniform) SetMat3(m mgl32.Mat3) { u.setAs("mat3", m[:]...) }

// SetMat4 sets a mat4.
func (u Uniform) SetMat4(m mgl32.Mat4) { u.setAs("mat4", m[:]...) }

// SetVec2s sets an array of vec2.
func (u Uniform) SetVec2s(values []mgl32.Vec2) { u.setAs("vec2", floatsOf(values)...) }

// SetVec3s sets an array of vec3.
func (u Uniform) SetVec3s(values []mgl32.Vec3) { u.setAs("vec3", floatsOf(values)...) }

// SetVec4s sets an array of vec4.
func (u Uniform) SetVec4s(values []mgl32.Vec4) { u.setAs("vec4", floatsOf(values)...) }

// SetMat4s sets an array of mat4.
func (u Uniform) SetMat4s(values []mgl32.Mat4) { u.setAs("mat4", floatsOf(values)...) }

// SetInt sets an int or a bool.
func (u Uniform) SetInt(value int) {
	if !u.Used() {
		return
	}
	if u.kind.name != "int" && u.kind.name != "bool" {
		u.refuse("int")
	}
	ogl.ProgramUniform1i(u.program.ID(), u.location, int32(value)) // with no pointer for cgo to check
}

// SetBool sets a bool.
func (u Uniform) SetBool(value bool) {
	if value {
		u.SetInt(1)
	} else {
		u.SetInt(0)
	}
}

// SetUnit sets the texture unit that a sampler of any kind reads.
func (u Uniform) SetUnit(unit int) {
	if u.Used() && !u.kind.isSampler() {
		u.refuse("sampler")
	}
	u.SetInts(int32(unit))
}

// SetFloats sets any type that is made of floats, or an array of it. Matrices go column by column.
func (u Uniform) SetFloats(values ...float32) {
	if u.Used() {
		scratch.floats = append(scratch.floats[:0], values...)
		set(u, "float", u.kind.setFloats, scratch.floats)
	}
}

// SetInts is [Uniform.SetFloats] for the types made of ints or bools, and for samplers' units.
func (u Uniform) SetInts(values ...int32) {
	if u.Used() {
		scratch.ints = append(scratch.ints[:0], values...)
		set(u, "int", u.kind.setInts, scratch.ints)
	}
}

// SetUints is [Uniform.SetFloats] for the types made of uints.
func (u Uniform) SetUints(values ...uint32) {
	if u.Used() {
		scratch.uints = append(scratch.uints[:0], values...)
		set(u, "uint", u.kind.setUints, scratch.uints)
	}
}

// SetDoubles is [Uniform.SetFloats] for the types made of doubles.
func (u Uniform) SetDoubles(values ...float64) {
	if u.Used() {
		scratch.doubles = append(scratch.doubles[:0], values...)
		set(u, "double", u.kind.setDoubles, scratch.doubles)
	}
}

func (u Uniform) setAs(kind string, values ...float32) {
	if u.Used() && u.kind.name != kind {
		u.refuse(kind)
	}
	u.SetFloats(values...)
}

// set hands OpenGL the values, which escape. Its callers pass a copy, so that theirs need not be on the heap.
func set[Number any](u Uniform, kind string, send setter[Number], values []Number) {
	program := u.program.ID()
	if send == nil {
		u.refuse(kind)
	}
	if len(values)%u.kind.numbers != 0 {
		panic(fmt.Sprintf("gl: the %s %s takes %d numbers at a time, not %d",
			u.kind.name, u.name, u.kind.numbers, len(values)))
	}
	elements := min(len(values)/u.kind.numbers, u.length)
	if elements > 0 {
		send(program, u.location, int32(elements), &values[0])
	}
}

func (u Uniform) refuse(kind string) {
	panic(fmt.Sprintf("gl: a uniform must be set with its own type, which for %s is %q and not %q",
		u.name, u.kind.name, kind))
}

// Floats returns the value of the uniform, or of an array's first element, with any ints as floats.
// It can stall a frame.
func (u Uniform) Floats() []float32 {
	if !u.Used() {
		return nil
	}
	values := make([]float32, u.kind.numbers)
	ogl.GetUniformfv(u.program.ID(), u.location, &values[0])
	return values
}

// floatsOf returns the numbers of vectors or matrices in a row, in the same memory.
func floatsOf[T mgl32.Vec2 | mgl32.Vec3 | mgl32.Vec4 | mgl32.Mat4](values []T) []float32 {
	first := (*float32)(unsafe.Pointer(unsafe.SliceData(values)))
	return unsafe.Slice(first, len(values)*sizeOf[T]()/floatSize)
}
