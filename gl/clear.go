package gl

import (
	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/mainthread"
)

// Buffers is a set of a target's buffers.
type Buffers uint32

// The buffers.
const (
	ColorBuffer   Buffers = ogl.COLOR_BUFFER_BIT
	DepthBuffer   Buffers = ogl.DEPTH_BUFFER_BIT
	StencilBuffer Buffers = ogl.STENCIL_BUFFER_BIT
	AllBuffers            = ColorBuffer | DepthBuffer | StencilBuffer
)

// Clear readies the target for a frame: an opaque colour, the farthest depth and a stencil of zero.
// Of the [State], every clear heeds Scissor and EncodeSRGB, and ignores what is read-only.
func Clear(red, green, blue float32) { ClearBuffers(AllBuffers, mgl32.Vec4{red, green, blue, 1}) }

// ClearBuffers is [Clear] for some of the buffers, and a colour with any alpha.
func ClearBuffers(buffers Buffers, color mgl32.Vec4) {
	defer restoreWrites(allowWrites())
	ogl.ClearColor(color.Elem())
	ogl.Clear(uint32(buffers))
}

// ClearColor fills one of the target's colour textures, counted from 0.
func ClearColor(index int, color mgl32.Vec4) {
	defer restoreWrites(allowWrites())
	scratch.color = color
	ogl.ClearBufferfv(ogl.COLOR, int32(index), &scratch.color[0])
}

// ClearDepth fills the depth buffer with a value from 0, the nearest, to 1.
func ClearDepth(depth float32) {
	defer restoreWrites(allowWrites())
	scratch.color[0] = depth
	ogl.ClearBufferfv(ogl.DEPTH, 0, &scratch.color[0])
}

// ClearStencil fills the stencil buffer.
func ClearStencil(value uint8) {
	defer restoreWrites(allowWrites())
	scratch.integer = int32(value)
	ogl.ClearBufferiv(ogl.STENCIL, 0, &scratch.integer)
}

// allowWrites lifts the masks that would keep a clear from its buffers, and reports whether there were any.
func allowWrites() (masked bool) {
	mainthread.Check()
	masked = applied.NoColor || applied.Depth.ReadOnly || applied.Stencil.UnwrittenBits != 0
	if masked {
		writeColor(true)
		ogl.DepthMask(true)
		ogl.StencilMask(allBits)
	}
	return masked
}

func restoreWrites(masked bool) {
	if masked {
		writeColor(!applied.NoColor)
		ogl.DepthMask(!applied.Depth.ReadOnly)
		applied.applyStencil()
	}
}
