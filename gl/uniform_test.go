package gl_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// counting returns 1, 2, 3 and so on.
func counting[Number float32 | float64 | int32 | uint32](count int) []Number {
	numbers := make([]Number, count)
	for i := range numbers {
		numbers[i] = Number(i + 1)
	}
	return numbers
}

// A shape is a scalar, vector or matrix.
type shape struct {
	numbers int
	last    string // how GLSL picks its last number
}

var (
	vectorShapes = map[string]shape{
		"vec2": {numbers: 2, last: ".y"},
		"vec3": {numbers: 3, last: ".z"},
		"vec4": {numbers: 4, last: ".w"},
	}
	matrixShapes = map[string]shape{
		"mat2":   {numbers: 4, last: "[1][1]"},
		"mat2x3": {numbers: 6, last: "[1][2]"},
		"mat2x4": {numbers: 8, last: "[1][3]"},
		"mat3x2": {numbers: 6, last: "[2][1]"},
		"mat3":   {numbers: 9, last: "[2][2]"},
		"mat3x4": {numbers: 12, last: "[2][3]"},
		"mat4x2": {numbers: 8, last: "[3][1]"},
		"mat4x3": {numbers: 12, last: "[3][2]"},
		"mat4":   {numbers: 16, last: "[3][3]"},
	}
)

func TestAnArrayOfEachTypeIsSet(t *testing.T) {
	setInts := func(u gl.Uniform, count int) { u.SetInts(counting[int32](count)...) }
	families := []struct {
		scalar, prefix string
		hasMatrices    bool
		set            func(u gl.Uniform, count int)
	}{
		{scalar: "int", prefix: "i", set: setInts},
		{scalar: "bool", prefix: "b", set: setInts},
		{scalar: "uint", prefix: "u", set: func(u gl.Uniform, count int) { u.SetUints(counting[uint32](count)...) }},
		{
			scalar: "float", hasMatrices: true,
			set: func(u gl.Uniform, count int) { u.SetFloats(counting[float32](count)...) },
		},
		{
			scalar: "double", prefix: "d", hasMatrices: true,
			set: func(u gl.Uniform, count int) { u.SetDoubles(counting[float64](count)...) },
		},
	}
	inLab(t, func(l *lab) {
		for _, family := range families {
			shapes := maps.Clone(vectorShapes)
			if family.hasMatrices {
				maps.Copy(shapes, matrixShapes)
			}
			types := map[string]shape{family.scalar: {numbers: 1}}
			for name, s := range shapes {
				types[family.prefix+name] = s
			}
			for name, s := range types {
				pass := l.pass("uniform "+name+" u[2];", fmt.Sprintf("vec4(u[0]%s, u[1]%[1]s, 0, 0)", s.last))
				u := pass.Uniform("u")
				if u.Type() != name || u.Len() != 2 {
					t.Errorf("%s[2] is taken for %s[%d]", name, u.Type(), u.Len())
				}
				family.set(u, 2*s.numbers)
				want := []float32{float32(s.numbers), float32(2 * s.numbers), 0, 0}
				if family.scalar == "bool" {
					want = []float32{1, 1, 0, 0}
				}
				l.near(name, l.evaluate(pass), want...)
			}
		}
	})
}

func TestEachTypedSetter(t *testing.T) {
	inLab(t, func(l *lab) {
		check := func(declaration, expression string, set func(gl.Uniform)) {
			pass := l.pass("uniform "+declaration+";", "vec4("+expression+")")
			l.pass("", "vec4(0)") // its program need not be in use
			set(pass.Uniform("u"))
			l.near(declaration, l.evaluate(pass), 7, 7, 7, 7)
		}
		check("float u", "u", func(u gl.Uniform) { u.SetFloat(7) })
		check("int u", "-u", func(u gl.Uniform) { u.SetInt(-7) })
		check("bool u", "u ? 7 : 0", func(u gl.Uniform) { u.SetBool(true) })
		check("bool u = true", "u ? 0 : 7", func(u gl.Uniform) { u.SetBool(false) })
		check("vec2 u", "u.y", func(u gl.Uniform) { u.SetVec2(mgl32.Vec2{1: 7}) })
		check("vec3 u", "u.z", func(u gl.Uniform) { u.SetVec3(mgl32.Vec3{2: 7}) })
		check("vec4 u", "u.w", func(u gl.Uniform) { u.SetVec4(mgl32.Vec4{3: 7}) })
		check("mat2 u", "u[1].x", func(u gl.Uniform) { u.SetMat2(mgl32.Mat2{2: 7}) })
		check("mat3 u", "u[2].y", func(u gl.Uniform) { u.SetMat3(mgl32.Translate2D(0, 7)) })
		check("mat4 u", "u[3].z", func(u gl.Uniform) { u.SetMat4(mgl32.Translate3D(0, 0, 7)) })
		check("vec2 u[2]", "u[1].y", func(u gl.Uniform) { u.SetVec2s([]mgl32.Vec2{1: {1: 7}}) })
		check("vec3 u[2]", "u[1].z", func(u gl.Uniform) { u.SetVec3s([]mgl32.Vec3{1: {2: 7}}) })
		check("vec4 u[2]", "u[1].w", func(u gl.Uniform) { u.SetVec4s([]mgl32.Vec4{1: {3: 7}}) })
		check("mat4 u[2]", "u[1][3].x", func(u gl.Uniform) { u.SetMat4s([]mgl32.Mat4{1: {12: 7}}) })
	})
}

func TestElementsAndMembersAreSetByName(t *testing.T) {
	inLab(t, func(l *lab) {
		weights := l.pass("uniform float w[4];", "vec4(w[0], w[1], w[2], w[3])")
		weights.Uniform("w").SetFloats(1, 2, 3, 4, 5, 6)
		weights.Uniform("w[3]").SetFloat(7)
		l.near("one element", l.evaluate(weights), 1, 2, 3, 7)
		weights.Uniform("w[2]").SetFloats(8, 9, 10)
		weights.Uniform("w").SetFloats()
		l.near("from an element on", l.evaluate(weights), 1, 2, 8, 9)
		l.near("read back", weights.Uniform("w[3]").Floats(), 9)

		const light = "struct Light { vec3 color; float reach[2]; }; uniform Light uLights[2];"
		lights := l.pass(light, "vec4(uLights[0].color + uLights[1].color, uLights[1].reach[1])")
		lights.Uniform("uLights[0].color").SetVec3(mgl32.Vec3{10, 10, 10})
		lights.Uniform("uLights[1].color").SetVec3(mgl32.Vec3{1, 2, 3})
		lights.Uniform("uLights[1].reach[1]").SetFloat(4)
		l.near("members", l.evaluate(lights), 11, 12, 13, 4)
	})
}

func TestAUniformThatIsNotUsedIsIgnored(t *testing.T) {
	inLab(t, func(l *lab) {
		const declarations = "uniform float w[2], uScale; uniform Block { float uInBlock; };"
		pass := l.pass(declarations, "vec4(w[0], w[1], uScale, uInBlock)")
		for _, name := range []string{"", "uGone", "uInBlock", "w[2]", "w[-1]", "w[x]", "w[", "uScale[1]", "w[0].x"} {
			u := pass.Uniform(name)
			u.SetMat4(mgl32.Ident4())
			u.SetUnit(1)
			if u.Used() || u.Type() != "" || u.Floats() != nil {
				t.Errorf("%q is used", name)
			}
		}
		if listed := pass.Uniforms(); len(listed) != 2 {
			t.Errorf("%d uniforms are listed", len(listed))
		}
	})
}

func TestEachSamplerTakesAUnit(t *testing.T) {
	plain := strings.Fields("1D 2D 3D Cube 1DArray 2DArray CubeArray 2DRect Buffer 2DMS 2DMSArray")
	names := strings.Fields(`sampler1DShadow sampler2DShadow samplerCubeShadow sampler1DArrayShadow
		sampler2DArrayShadow samplerCubeArrayShadow sampler2DRectShadow`)
	for _, kind := range plain {
		names = append(names, "sampler"+kind, "isampler"+kind, "usampler"+kind)
	}
	inLab(t, func(l *lab) {
		for _, name := range names {
			size := "textureSize(u, 0)"
			if strings.Contains(name, "Rect") || strings.Contains(name, "Buffer") || strings.Contains(name, "MS") {
				size = "textureSize(u)" // these have no levels
			}
			u := l.pass("uniform "+name+" u;", "vec4(float("+size+"))").Uniform("u")
			u.SetUnit(9)
			l.near(name, u.Floats(), 9)
			if u.Type() != name {
				t.Errorf("%s is taken for %s", name, u.Type())
			}
		}
	})
}

func TestAUniformRefusesAnotherType(t *testing.T) {
	inLab(t, func(l *lab) {
		const declarations = "uniform vec3 uTint; uniform int uCount; uniform sampler2D uImage;"
		pass := l.pass(declarations, "texture(uImage, vUV) * vec4(uTint, uCount)")
		tint := pass.Uniform("uTint")
		l.refuses(`uTint is "vec3" and not "float"`, func() { tint.SetFloat(1) })
		l.refuses(`uTint is "vec3" and not "int"`, func() { tint.SetInts(1, 2, 3) })
		l.refuses("3 numbers at a time, not 4", func() { tint.SetFloats(1, 2, 3, 4) })
		l.refuses(`uCount is "int" and not "sampler"`, func() { pass.Uniform("uCount").SetUnit(1) })
		l.refuses(`uImage is "sampler2D" and not "int"`, func() { pass.Uniform("uImage").SetInt(1) })

		pass.Delete()
		l.refuses("deleted", func() { tint.SetVec3(mgl32.Vec3{}) })
	})
}
