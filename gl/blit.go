package gl

import (
	"image"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Blit copies an area of one target to an area of another, and scales it to fit.
//
//	gl.Blit{From: gBuffer, To: &screen, Buffers: gl.DepthBuffer}.Do()
type Blit struct {
	From, To *Target
	// The zero rectangle is the whole target. One whose Min lies beyond its Max mirrors.
	FromArea, ToArea image.Rectangle

	// Buffers is what to copy; zero means the colour. Depth and stencil need the same format on both sides.
	Buffers            Buffers
	FromColor, ToColor int  // which of each target's colours
	Smooth             bool // colour is scaled linearly, and not in hard pixels
}

// Do carries out the copy, whatever the [State]. The target that was bound stays so.
func (b Blit) Do() {
	if b.Buffers == 0 {
		b.Buffers = ColorBuffer
	}
	if b.FromColor >= max(len(b.From.attached.Colors), 1) || b.ToColor >= max(len(b.To.attached.Colors), 1) {
		panic("gl: a Blit's FromColor and ToColor must be colours that its targets have")
	}
	from, to := b.From.orWhole(b.FromArea), b.To.orWhole(b.ToArea)
	if from != to { // OpenGL moves and scales no samples
		b.From = b.From.resolve(b.Buffers, b.FromColor)
	}
	filter := uint32(ogl.NEAREST)
	if b.Smooth && b.Buffers == ColorBuffer {
		filter = ogl.LINEAR
	}

	source, destination := b.From.ID(), b.To.ID()
	defer ogl.BindFramebuffer(ogl.FRAMEBUFFER, boundFramebuffer())
	if applied.Scissor != (image.Rectangle{}) {
		ogl.Disable(ogl.SCISSOR_TEST)
		defer ogl.Enable(ogl.SCISSOR_TEST)
	}
	ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, source)
	ogl.BindFramebuffer(ogl.DRAW_FRAMEBUFFER, destination)
	if b.FromColor > 0 {
		ogl.ReadBuffer(colorAttachments[b.FromColor])
		defer ogl.ReadBuffer(colorAttachments[0])
	}
	if len(b.To.attached.Colors) > 1 {
		ogl.DrawBuffer(colorAttachments[b.ToColor])
		defer b.To.useAllColors()
	}
	ogl.BlitFramebuffer(
		int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y),
		uint32(b.Buffers), filter)
	b.To.written()
}

func (t *Target) orWhole(area image.Rectangle) image.Rectangle {
	if area == (image.Rectangle{}) {
		return image.Rectangle{Max: t.size}
	}
	return area
}

// resolve returns a target that has those buffers of t, with one sample a pixel.
func (t *Target) resolve(buffers Buffers, color int) *Target {
	if t.resolved == nil {
		return t
	}
	Blit{From: t, To: t.resolved, Buffers: buffers, FromColor: color, ToColor: color}.Do()
	return t.resolved
}
