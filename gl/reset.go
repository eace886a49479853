package gl

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// resetUnits is how many texture units Reset takes the samplers off: all that one shader is sure to have.
const resetUnits = 16

// The settings that neither a State nor an object holds.
var (
	offByDefault = [...]uint32{
		ogl.COLOR_LOGIC_OP, ogl.POLYGON_SMOOTH, ogl.LINE_SMOOTH, ogl.PRIMITIVE_RESTART, ogl.RASTERIZER_DISCARD,
		ogl.SAMPLE_ALPHA_TO_COVERAGE, ogl.SAMPLE_ALPHA_TO_ONE, ogl.SAMPLE_COVERAGE, ogl.SAMPLE_MASK,
	}
	zeroByDefault = [...]uint32{
		ogl.UNPACK_ROW_LENGTH, ogl.UNPACK_SKIP_ROWS, ogl.UNPACK_SKIP_PIXELS, ogl.UNPACK_SWAP_BYTES,
		ogl.UNPACK_IMAGE_HEIGHT, ogl.UNPACK_SKIP_IMAGES,
		ogl.PACK_ROW_LENGTH, ogl.PACK_SKIP_ROWS, ogl.PACK_SKIP_PIXELS, ogl.PACK_SWAP_BYTES,
	}
)

// Reset applies the zero [State], and undoes all else that raw OpenGL may have left and this package
// relies on. It leaves the target, the viewport and the textures on their units.
func Reset() {
	State{}.Apply()
	for _, capability := range offByDefault {
		ogl.Disable(capability)
	}
	ogl.Enable(ogl.MULTISAMPLE)
	ogl.Enable(ogl.TEXTURE_CUBE_MAP_SEAMLESS)
	ogl.DepthRange(0, 1)
	ogl.ClearDepth(1)
	ogl.ClearStencil(0)

	for _, setting := range zeroByDefault {
		ogl.PixelStorei(setting, 0)
	}
	ogl.PixelStorei(ogl.UNPACK_ALIGNMENT, defaultAlignment)
	ogl.PixelStorei(ogl.PACK_ALIGNMENT, defaultAlignment)
	ogl.BindBuffer(ogl.PIXEL_UNPACK_BUFFER, 0)
	ogl.BindBuffer(ogl.PIXEL_PACK_BUFFER, 0)

	for unit := range resetUnits {
		UnbindSampler(unit)
	}
	ogl.ActiveTexture(ogl.TEXTURE0)
	ogl.BindVertexArray(0)
	ogl.UseProgram(0)
}
