package gl_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

func TestSteadyCallsAllocateNothing(t *testing.T) {
	inLab(t, func(l *lab) {
		const declarations = worldBlock + "uniform mat4 uMatrix; uniform vec3 uColors[2]; uniform int uCount;"
		program := l.pass(declarations, "uMatrix * vec4(uColors[1], uTime + uCount)")
		block := keep(l, gl.NewBlock(program.BlockSize("World")))
		weights := program.Field("uWeights[0]")
		texture := keep(l, gl.NewTexture(square, gl.R, gl.AllLevels))
		pixels := make([]byte, square.X*square.Y)
		buffer := keep(l, gl.NewBuffer(pixels))
		colors := []gl.Format{gl.RGBA, gl.RGBA16F}
		target := l.targetWith(gl.TargetConfig{Size: square, Colors: colors, Depth: gl.Depth24Stencil8, Samples: 4})
		var count float32

		for name, calls := range map[string]func(){
			"state and clears": func() {
				masked := gl.State{NoColor: true, Blend: gl.AlphaBlend, Scissor: columns(0, 1)}
				masked.Apply()
				gl.Clear(0, 0, 0)
				gl.ClearColor(1, red)
				gl.ClearDepth(1)
				gl.ClearStencil(1)
				gl.State{}.ApplyOver(masked)
				gl.Reset()
			},
			"uniforms": func() {
				program.Uniform("uMatrix").SetMat4(mgl32.Ident4())
				program.Uniform("uColors").SetVec3s([]mgl32.Vec3{{}, {}})
				program.Uniform("uColors[1]").SetFloats(1, 2, 3)
				program.Uniform("uCount").SetInt(1)
				program.Uniform("uCount").SetInts(1)
				program.Uniform("uGone").SetUints(1)
				program.Uniform("uGone").SetDoubles(1)
				program.Uniform("uMatrix").SetMat4s([]mgl32.Mat4{{}})
				program.Uniform("uGone").SetBool(true)
			},
			"uploads": func() {
				count++
				block.SetFloats(weights.At(1), count)
				block.Bind(0)
				buffer.Set(pixels)
				buffer.Update(0, pixels)
				texture.Update(0, whole(square), pixels)
				texture.SetSampling(gl.Sampling{Mipmaps: true})
				texture.Bind(0)
			},
			"targets and draws": func() {
				target.Bind()
				program.Use()
				block.Bind(0)
				l.empty.DrawRange(gl.Triangles, 0, 3)
				l.empty.DrawInstances(gl.Triangles, 3, 2)
				screen := gl.Screen(strip)
				screen.Bind()
				target.ColorTexture(1).Bind(1)
				gl.Blit{From: target, To: &screen, FromColor: 1}.Do()
				gl.Finish(time.Second)
			},
		} {
			// AllocsPerRun rounds down, so one run has many frames.
			allocations := testing.AllocsPerRun(1, func() {
				for range 20 {
					calls()
				}
			})
			if allocations != 0 {
				t.Errorf("%s: %v allocations", name, allocations)
			}
		}
	})
}
