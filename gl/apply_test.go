package gl_test

import (
	"image"
	"maps"
	"math/rand/v2"
	"testing"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

// settings are what a State stands for, as OpenGL names it.
var settings = []uint32{
	ogl.BLEND, ogl.BLEND_SRC_RGB, ogl.BLEND_DST_RGB, ogl.BLEND_SRC_ALPHA, ogl.BLEND_DST_ALPHA, ogl.BLEND_EQUATION_RGB,
	ogl.DEPTH_TEST, ogl.DEPTH_FUNC, ogl.DEPTH_WRITEMASK, ogl.DEPTH_CLAMP,
	ogl.POLYGON_OFFSET_FILL, ogl.POLYGON_OFFSET_LINE, ogl.POLYGON_OFFSET_FACTOR, ogl.POLYGON_OFFSET_UNITS,
	ogl.STENCIL_TEST, ogl.STENCIL_FUNC, ogl.STENCIL_REF, ogl.STENCIL_VALUE_MASK, ogl.STENCIL_WRITEMASK,
	ogl.STENCIL_FAIL, ogl.STENCIL_PASS_DEPTH_FAIL, ogl.STENCIL_PASS_DEPTH_PASS,
	ogl.STENCIL_BACK_FUNC, ogl.STENCIL_BACK_REF, ogl.STENCIL_BACK_VALUE_MASK, ogl.STENCIL_BACK_WRITEMASK,
	ogl.STENCIL_BACK_FAIL, ogl.STENCIL_BACK_PASS_DEPTH_FAIL, ogl.STENCIL_BACK_PASS_DEPTH_PASS,
	ogl.CULL_FACE, ogl.CULL_FACE_MODE, ogl.FRONT_FACE, ogl.SCISSOR_TEST, ogl.SCISSOR_BOX, ogl.COLOR_WRITEMASK,
	ogl.FRAMEBUFFER_SRGB, ogl.POLYGON_MODE, ogl.PROGRAM_POINT_SIZE, ogl.POINT_SIZE,
	ogl.CLIP_DISTANCE0, ogl.CLIP_DISTANCE1, ogl.CLIP_DISTANCE7,
}

// askDriver returns the settings as they are.
func askDriver() map[uint32]mgl32.Vec4 {
	values := map[uint32]mgl32.Vec4{}
	for _, setting := range settings {
		var value mgl32.Vec4
		ogl.GetFloatv(setting, &value[0])
		values[setting] = value
	}
	return values
}

// sometimes gives a field one of the values now and then, so that two states in a row have much in common.
func sometimes[T any](random *rand.Rand, field *T, values ...T) {
	if random.IntN(6) == 0 {
		*field = values[random.IntN(len(values))]
	}
}

func vary(random *rand.Rand, s gl.State) gl.State {
	sometimes(random, &s.Blend, gl.Blend{}, gl.AlphaBlend, gl.AdditiveBlend, gl.Blend{Equation: gl.Max})
	sometimes(random, &s.Depth.Test, 0, gl.Less, gl.Greater)
	sometimes(random, &s.Depth.ReadOnly, false, true)
	sometimes(random, &s.Depth.Clamp, false, true)
	sometimes(random, &s.Depth.Bias, 0, 2)
	sometimes(random, &s.Depth.SlopeBias, 0, -1)
	for _, stencil := range []*gl.Stencil{&s.Stencil, &s.BackStencil} {
		sometimes(random, &stencil.Test, 0, gl.Equal, gl.Always)
		sometimes(random, &stencil.Reference, 0, 3)
		sometimes(random, &stencil.Fail, gl.Keep, gl.Erase)
		sometimes(random, &stencil.DepthFail, gl.Keep, gl.Invert)
		sometimes(random, &stencil.Pass, gl.Keep, gl.Replace)
		sometimes(random, &stencil.UntestedBits, 0, 0x0f)
		sometimes(random, &stencil.UnwrittenBits, 0, 0xf0)
	}
	sometimes(random, &s.Cull, 0, gl.Back, gl.Front)
	sometimes(random, &s.Clockwise, false, true)
	sometimes(random, &s.Scissor, image.Rectangle{}, image.Rect(0, 0, 2, 2), image.Rect(1, 1, 2, 3))
	sometimes(random, &s.NoColor, false, true)
	sometimes(random, &s.EncodeSRGB, false, true)
	sometimes(random, &s.Wireframe, false, true)
	sometimes(random, &s.PointSize, 0, 1, 3)
	sometimes(random, &s.ClipPlanes, 0, 1, 8)
	return s
}

// A clear and a blit come between, since they lift parts of the state and must put them back.
func TestApplyOverEndsWhereApplyDoes(t *testing.T) {
	inLab(t, func(l *lab) {
		from := l.target(square, gl.RGBA)
		to := l.target(square, gl.RGBA)
		random := rand.New(rand.NewPCG(4, 1))
		var current gl.State
		for range 1000 {
			next := vary(random, current)
			next.ApplyOver(current)
			gl.Clear(0, 0, 0)
			gl.Blit{From: from, To: to}.Do()
			quick := askDriver()
			next.Apply()
			if !maps.Equal(quick, askDriver()) {
				t.Errorf("they differ for\n%+v over\n%+v", next, current)
				return
			}
			current = next
		}
	})
}

// meddle leaves behind what raw OpenGL might.
func meddle(l *lab) {
	gl.State{Blend: gl.MultiplyBlend, Cull: gl.Front, NoColor: true, Wireframe: true}.Apply()
	keep(l, gl.NewSampler(gl.Sampling{Mipmaps: true, WrapU: gl.Border})).Bind(0)
	ogl.Enable(ogl.RASTERIZER_DISCARD)
	ogl.Enable(ogl.COLOR_LOGIC_OP)
	ogl.LogicOp(ogl.INVERT)
	ogl.Disable(ogl.TEXTURE_CUBE_MAP_SEAMLESS)
	ogl.ClearDepth(0)
	ogl.DepthRange(1, 1)
	ogl.PixelStorei(ogl.UNPACK_SKIP_PIXELS, 1)
	ogl.PixelStorei(ogl.UNPACK_SKIP_IMAGES, 1)
	ogl.PixelStorei(ogl.UNPACK_SWAP_BYTES, ogl.TRUE)
	ogl.PixelStorei(ogl.PACK_SKIP_PIXELS, 1)
	ogl.BindBuffer(ogl.PIXEL_UNPACK_BUFFER, keep(l, gl.NewBuffer([]byte{0})).ID())
}

func TestResetUndoesWhatRawOpenGLLeft(t *testing.T) {
	inLab(t, func(l *lab) {
		target := l.target(strip, gl.RGBA)
		fresh := askDriver()
		meddle(l)
		gl.Reset()
		if !maps.Equal(askDriver(), fresh) || !ogl.IsEnabled(ogl.TEXTURE_CUBE_MAP_SEAMLESS) {
			t.Error("the state is not that of a fresh context")
		}

		texture := keep(l, gl.NewArrayTexture(onePixel, 1, gl.RGBA32F, 1))
		twoPixels := []float32{0, 1, 0, 1, 1, 0, 0, 1} // the second is read only if something is still skipped
		texture.Slice(0, 0).UpdateFloats(whole(onePixel), twoPixels)
		texture.Bind(0)
		gl.State{Depth: gl.Depth{Test: gl.Less}}.Apply()
		gl.Clear(0, 0, 0)
		l.pass("uniform sampler2DArray uImage;", "texture(uImage, vec3(vUV, 0))")
		l.cover()
		l.shows("after Reset", target, "GGGG")
	})
}
