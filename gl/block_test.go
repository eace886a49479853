package gl_test

import (
	"testing"

	"github.com/takt-engine/takt/gl"
)

const worldBlock = `
struct Light { vec3 color; float reach; vec2 cone; };
layout(std140) uniform World {
    float uTime;
    vec3 uEye;
    mat3 uTurn;
    layout(row_major) mat2x3 uRows;
    float uWeights[3];
    float uAfterWeights;
    Light uLights[3];
    mat2 uPairs[2];
    ivec2 uCounts;
    uint uMask;
    bool uOn;
};`

// world returns a program that declares worldBlock, and a block for it.
func (l *lab) world() (*gl.Program, *gl.Block) {
	program := l.pass(worldBlock, "vec4(uTime)")
	return program, keep(l, gl.NewBlock(program.BlockSize("World")))
}

// reads checks what another program finds in the block.
func (l *lab) reads(block *gl.Block, expression string, want ...float32) {
	l.t.Helper()
	const binding = 3
	pass := l.pass(worldBlock, "vec4("+expression+")")
	pass.BindBlock("World", binding)
	block.Bind(binding)
	l.near(expression, l.evaluate(pass), want...)
}

func TestABlockIsFilledByNameAndServesOtherPrograms(t *testing.T) {
	inLab(t, func(l *lab) {
		program, block := l.world()
		block.SetFloats(program.Field("uTime"), 1)
		block.SetFloats(program.Field("uEye"), 2, 3, 4)
		l.reads(block, "uTime, uEye", 1, 2, 3, 4)

		block.SetInts(program.Field("uCounts"), -5, 6)
		block.SetInts(program.Field("uMask"), 7)
		block.SetInts(program.Field("uOn"), 1)
		l.reads(block, "uCounts, uMask, uOn", -5, 6, 7, 1)
	})
}

func TestAMatrixGoesColumnByColumnWhateverItsLayout(t *testing.T) {
	inLab(t, func(l *lab) {
		program, block := l.world()
		block.SetFloats(program.Field("uTurn"), 1, 2, 3, 4, 5, 6, 7, 8, 9)
		block.SetFloats(program.Field("uRows"), 1, 2, 3, 4, 5, 6)
		l.reads(block, "uTurn[0].y, uTurn[2]", 2, 7, 8, 9)
		l.reads(block, "uRows[0].y, uRows[1]", 2, 4, 5, 6)
	})
}

func TestAtReachesEachElementAndNothingBeyond(t *testing.T) {
	inLab(t, func(l *lab) {
		program, block := l.world()
		weights := program.Field("uWeights[0]")
		for i, weight := range []float32{1, 2, 3, 99} {
			block.SetFloats(weights.At(i), weight)
		}
		l.reads(block, "uWeights[0], uWeights[1], uWeights[2], uAfterWeights", 1, 2, 3, 0)

		block.SetFloats(program.Field("uLights[0].cone").At(2), 4, 5)
		block.SetFloats(program.Field("uLights[1].reach"), 6)
		block.SetFloats(program.Field("uPairs[0]").At(1), 0, 0, 7, 0)
		l.reads(block, "uLights[2].cone, uLights[1].reach, uPairs[1][1].x", 4, 5, 6, 7)

		block.SetFloats(program.Field("uWeights[2]"), 8)
		block.SetFloats(program.Field("uTime").At(1), 99)
		block.SetFloats(program.Field("uLights[0].color").At(3), 99, 99, 99)
		l.reads(block, "uWeights[2], uTime, uPairs[0][0]", 8, 0, 0, 0)
	})
}

func TestEachDrawSeesTheBlockAsItWasBound(t *testing.T) {
	inLab(t, func(l *lab) {
		pass := l.pass("layout(std140) uniform Look { vec4 tint; } look;", "look.tint")
		block := keep(l, gl.NewBlock(pass.BlockSize("Look")))
		target := l.target(strip, gl.RGBA)
		for x, c := range faceColors[:4] {
			block.SetFloats(pass.Field("Look.tint"), c[:]...)
			block.Bind(0)
			gl.Viewport(columns(x, x+1))
			l.cover()
		}
		l.shows("four draws", target, "RGBY")
	})
}

func TestAMissingFieldIsIgnoredAndAWrongOneRefused(t *testing.T) {
	inLab(t, func(l *lab) {
		program, block := l.world()
		program.BindBlock("Gone", 1)
		gone := program.Field("uGone")
		block.SetFloats(gone.At(2), 1)
		if gone.Used() || program.BlockSize("Gone") != 0 {
			t.Error("what is not there was found")
		}

		eye := program.Field("uEye")
		l.refuses("a vec3 is not 2 floats", func() { block.SetFloats(eye, 1, 2) })
		l.refuses("a vec3 is not 3 ints", func() { block.SetInts(eye, 1, 2, 3) })
		l.refuses("within its block", func() { keep(l, gl.NewBlock(4)).SetFloats(eye, 1, 2, 3) })
	})
}
