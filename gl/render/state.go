package render

import ogl "github.com/go-gl/gl/v4.1-core/gl"

// The texture units, each with one use in any program.
const (
	unitImage = 0 // the atlas, the frame, or the first of a material's five maps

	unitShadow     = 5
	unitTransforms = 6
	unitPaints     = 7
	unitVisible    = 8
	unitJoints     = 9

	unitOrder  = 1 // and the layer's seven other tables
	unitUser   = 10
	userImages = 4
)

// samplerUnits says which unit each of Takt's samplers reads.
var samplerUnits = map[string]int{
	"uAtlas": unitImage, "uFrame": unitImage,
	"uColorMap": 0, "uRoughnessMap": 1, "uNormalMap": 2, "uOcclusionMap": 3, "uEmissiveMap": 4,
	"uShadowMap": unitShadow, "uTransforms": unitTransforms, "uPaints": unitPaints, "uVisible": unitVisible, "uJoints": unitJoints,
	"uOrder": unitOrder, "uLooks": 2, "uPositions": 3, "uPositionsBefore": 4, "uShapes": 5, "uShapesBefore": 6, "uImages": 7, "uRemoved": 8,
}

func enable(capability uint32, on bool) {
	if on {
		ogl.Enable(capability)
	} else {
		ogl.Disable(capability)
	}
}

// resetState restores OpenGL's defaults, which each stage of a frame starts from and goes back to.
func resetState() {
	for _, capability := range [...]uint32{
		ogl.BLEND, ogl.CULL_FACE, ogl.DEPTH_TEST, ogl.DEPTH_CLAMP, ogl.STENCIL_TEST, ogl.SCISSOR_TEST, ogl.COLOR_LOGIC_OP,
		ogl.FRAMEBUFFER_SRGB, ogl.POLYGON_OFFSET_FILL, ogl.POLYGON_OFFSET_LINE, ogl.POLYGON_SMOOTH, ogl.LINE_SMOOTH,
		ogl.PRIMITIVE_RESTART, ogl.PROGRAM_POINT_SIZE, ogl.RASTERIZER_DISCARD, ogl.SAMPLE_ALPHA_TO_COVERAGE,
		ogl.SAMPLE_COVERAGE, ogl.SAMPLE_MASK,
	} {
		ogl.Disable(capability)
	}
	for plane := range uint32(8) {
		ogl.Disable(ogl.CLIP_DISTANCE0 + plane)
	}
	for unit := range uint32(unitUser + userImages) {
		ogl.BindSampler(unit, 0)
	}
	for _, setting := range [...]uint32{
		ogl.UNPACK_ROW_LENGTH, ogl.UNPACK_SKIP_ROWS, ogl.UNPACK_SKIP_PIXELS, ogl.PACK_ROW_LENGTH, ogl.PACK_SKIP_ROWS, ogl.PACK_SKIP_PIXELS,
	} {
		ogl.PixelStorei(setting, 0)
	}
	ogl.PixelStorei(ogl.UNPACK_ALIGNMENT, 4)
	ogl.PixelStorei(ogl.PACK_ALIGNMENT, 4)
	ogl.BindBuffer(ogl.PIXEL_UNPACK_BUFFER, 0)
	ogl.BindBuffer(ogl.PIXEL_PACK_BUFFER, 0)
	ogl.BindVertexArray(0)
	ogl.UseProgram(0)
	ogl.ActiveTexture(ogl.TEXTURE0)
	ogl.Enable(ogl.MULTISAMPLE)
	ogl.ColorMask(true, true, true, true)
	ogl.DepthMask(true)
	ogl.StencilMask(^uint32(0))
	ogl.DepthFunc(ogl.LESS)
	ogl.DepthRange(0, 1)
	ogl.ClearDepth(1)
	ogl.ClearStencil(0)
	ogl.BlendEquation(ogl.FUNC_ADD)
	ogl.BlendFunc(ogl.ONE, ogl.ZERO)
	ogl.CullFace(ogl.BACK)
	ogl.FrontFace(ogl.CCW)
	ogl.PolygonMode(ogl.FRONT_AND_BACK, ogl.FILL)
}
