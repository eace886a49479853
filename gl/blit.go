package gl

import (
	"cmp"
	"image"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Blit copies an area of one target to an area of another, and scales it to fit.
//
//	func shareDepth(gBuffer, screen *gl.Target) {
//		gl.Blit{From: gBuffer, To: screen, Buffers: gl.DepthBuffer}.Do()
//	}
type Blit struct {
	From, To *Target
	// The zero rectangle is the whole target. One whose Min lies beyond its Max mirrors: write it as
	// a literal, since image.Rect puts the two in order.
	FromArea, ToArea image.Rectangle

	// Buffers is what to copy; zero means the colour. Depth and stencil need the same format on both sides.
	Buffers            Buffers
	FromColor, ToColor int  // which of each target's colours
	Smooth             bool // colour alone is scaled linearly, and not in hard pixels
}

// Do carries out the copy, whatever the [State]. The target that was bound stays so.
// A multisampled target can be copied to only with the same area and format on both sides.
func (b Blit) Do() {
	b.Buffers = cmp.Or(b.Buffers, ColorBuffer)
	b.FromArea = b.From.orWhole(b.FromArea)
	b.ToArea = b.To.orWhole(b.ToArea)
	b.checkBuffers()
	if !b.suitsSamples() {
		b.From = b.From.resolve(b.Buffers, b.FromColor)
	}
	if !b.suitsSamples() {
		panic("gl: a Blit of samples needs the same area and format on both sides, and one number of samples: " +
			"go by way of a plain target, or draw its texture")
	}
	b.copy()
	markWritten(b.To.attached.Colors)
}

func (b *Blit) checkBuffers() {
	usesColor := b.Buffers&ColorBuffer != 0 || b.FromColor != 0 || b.ToColor != 0
	if usesColor && (b.From.colorFormat(b.FromColor) == 0 || b.To.colorFormat(b.ToColor) == 0) {
		panic("gl: a Blit's FromColor and ToColor must be colours that its targets have")
	}
	from := b.From.depthFormat()
	to := b.To.depthFormat()
	if b.Buffers != ColorBuffer && from != 0 && to != 0 && from != to {
		panic("gl: a Blit needs the same format of depth on both sides, and the window's is Depth24Stencil8")
	}
}

// suitsSamples reports whether OpenGL 4.1 can do the copy at once: it moves, scales and converts no samples.
func (b *Blit) suitsSamples() bool {
	from := b.From.sampleCount()
	to := b.To.sampleCount()
	if from == 0 && to == 0 {
		return true
	}
	converts := b.Buffers&ColorBuffer != 0 && b.From.colorFormat(b.FromColor) != b.To.colorFormat(b.ToColor)
	return b.FromArea == b.ToArea && !converts && (from == 0 || to == 0 || from == to)
}

func (b *Blit) copy() {
	filter := uint32(ogl.NEAREST)
	if b.Smooth && b.Buffers == ColorBuffer {
		filter = ogl.LINEAR
	}

	source := b.From.ID()
	destination := b.To.ID()
	defer ogl.BindFramebuffer(ogl.FRAMEBUFFER, boundFramebuffer())
	if applied.Scissor != (image.Rectangle{}) {
		ogl.Disable(ogl.SCISSOR_TEST)
		defer ogl.Enable(ogl.SCISSOR_TEST)
	}
	if applied.EncodeSRGB {
		ogl.Disable(ogl.FRAMEBUFFER_SRGB)
		defer ogl.Enable(ogl.FRAMEBUFFER_SRGB)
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
	from, to := b.FromArea, b.ToArea
	ogl.BlitFramebuffer(
		int32(from.Min.X), int32(from.Min.Y), int32(from.Max.X), int32(from.Max.Y),
		int32(to.Min.X), int32(to.Min.Y), int32(to.Max.X), int32(to.Max.Y),
		uint32(b.Buffers), filter)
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
