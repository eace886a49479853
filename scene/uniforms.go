package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// Uniforms are values for a shader, by name. A name may end in an index or a field, as "uLamps[1].color"
// does. A getter returns zero for what has not been set. The zero value is ready to use.
//
// A copy, as that of a material, shares the values until one is set on it: then it has its own.
type Uniforms struct{ uniformsPart }

type uniformsPart = private.Part[uniformSet]

// SetFloat sets a float.
func (u *Uniforms) SetFloat(name string, v float32) { u.edit(name).setFloats("float", v) }

// SetVec2 sets a vec2.
func (u *Uniforms) SetVec2(name string, v mgl32.Vec2) { u.edit(name).setFloats("vec2", v[:]...) }

// SetVec3 sets a vec3.
func (u *Uniforms) SetVec3(name string, v mgl32.Vec3) { u.edit(name).setFloats("vec3", v[:]...) }

// SetVec4 sets a vec4.
func (u *Uniforms) SetVec4(name string, v mgl32.Vec4) { u.edit(name).setFloats("vec4", v[:]...) }

// SetMat3 sets a mat3.
func (u *Uniforms) SetMat3(name string, v mgl32.Mat3) { u.edit(name).setFloats("mat3", v[:]...) }

// SetMat4 sets a mat4.
func (u *Uniforms) SetMat4(name string, v mgl32.Mat4) { u.edit(name).setFloats("mat4", v[:]...) }

// SetFloats sets an array of floats, vectors or matrices from its start, given all its numbers in a row.
func (u *Uniforms) SetFloats(name string, values ...float32) {
	u.edit(name).setFloats(tables.AnyFloats, values...)
}

// SetInt sets an int or a bool.
func (u *Uniforms) SetInt(name string, v int) {
	value := u.edit(name)
	value.become("int")
	value.integer = v
}

// SetImage sets a sampler2D, of which a shader may have six. It reads the image's stored values,
// with v = 0 at the top. Those of a canvas are multiplied by their alpha.
func (u *Uniforms) SetImage(name string, v *Image) {
	value := u.edit(name)
	value.become("sampler2D")
	value.image = v
}

// SetWrap says what lies beyond the edge of a sampler's image. Until then an image repeats, and a
// canvas is clamped.
func (u *Uniforms) SetWrap(name string, wrap Wrap) {
	value := u.edit(name)
	value.wrap = wrap
	value.hasWrap = true
}

// Glide has a uniform of floats be drawn between the last two ticks of a scene, as its sprites and
// nodes are. One that a tick sets to a sprite's position then stays on the sprite. Call it on the
// Uniforms that the value is set on.
func (u *Uniforms) Glide(name string, in *Scene) { u.edit(name).clock = &in.clock }

// Float returns a float.
func (u *Uniforms) Float(name string) float32 { return u.Vec4(name)[0] }

// Vec2 returns a vec2.
func (u *Uniforms) Vec2(name string) mgl32.Vec2 { return u.Vec4(name).Vec2() }

// Vec3 returns a vec3.
func (u *Uniforms) Vec3(name string) mgl32.Vec3 { return u.Vec4(name).Vec3() }

// Vec4 returns a vec4.
func (u *Uniforms) Vec4(name string) (v mgl32.Vec4) {
	copy(v[:], u.find(name).floats)
	return v
}

// Mat3 returns a mat3.
func (u *Uniforms) Mat3(name string) (m mgl32.Mat3) {
	copy(m[:], u.find(name).floats)
	return m
}

// Mat4 returns a mat4.
func (u *Uniforms) Mat4(name string) (m mgl32.Mat4) {
	copy(m[:], u.find(name).floats)
	return m
}

// Floats returns a copy of all the numbers of a uniform.
func (u *Uniforms) Floats(name string) []float32 { return slices.Clone(u.find(name).floats) }

// Int returns an int or a bool.
func (u *Uniforms) Int(name string) int { return u.find(name).integer }

// Image returns a sampler's image.
func (u *Uniforms) Image(name string) *Image { return u.find(name).image }

// Wrap returns how a sampler's image wraps.
func (u *Uniforms) Wrap(name string) Wrap { return u.find(name).wrapping() }
