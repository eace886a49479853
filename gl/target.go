package gl

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A Target is something to draw on: the window, or a texture.
type Target struct {
	size        image.Point
	framebuffer object
	texture     *Texture
	buffers     [2]object // multisampled colour, and depth with stencil
	resolved    *Target   // where a multisampled target's texture is
}

// Screen returns the window as a target of that size. It needs no Delete.
func Screen(size image.Point) Target { return Target{size: size} }

// NewTarget returns a target with colour, depth and stencil, and up to that many samples a pixel.
func NewTarget(size image.Point, samples int) (*Target, error) {
	t := &Target{size: size, framebuffer: generate(ogl.GenFramebuffers)}
	if samples = min(samples, integer(ogl.MAX_SAMPLES)); samples > 0 {
		var err error
		if t.resolved, err = NewTarget(size, 0); err != nil {
			t.Delete()
			return nil, err
		}
	}
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, t.framebuffer.id)
	t.buffers[1] = t.attachBuffer(ogl.DEPTH_STENCIL_ATTACHMENT, ogl.DEPTH24_STENCIL8, samples)
	if samples > 0 {
		t.buffers[0] = t.attachBuffer(ogl.COLOR_ATTACHMENT0, ogl.RGBA8, samples)
	} else {
		t.attachTexture(ogl.COLOR_ATTACHMENT0, RGBA)
	}
	return t.complete()
}

// NewShadowTarget returns a square target of depth alone, to be read as a sampler2DShadow.
func NewShadowTarget(side int) (*Target, error) {
	t := &Target{size: image.Pt(side, side), framebuffer: generate(ogl.GenFramebuffers)}
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, t.framebuffer.id)
	t.attachTexture(ogl.DEPTH_ATTACHMENT, depth)
	ogl.TexParameteri(ogl.TEXTURE_2D, ogl.TEXTURE_COMPARE_MODE, ogl.COMPARE_REF_TO_TEXTURE)
	ogl.DrawBuffer(ogl.NONE)
	ogl.ReadBuffer(ogl.NONE)
	return t.complete()
}

func (t *Target) attachBuffer(attachment, format uint32, samples int) object {
	buffer := generate(ogl.GenRenderbuffers)
	ogl.BindRenderbuffer(ogl.RENDERBUFFER, buffer.id)
	ogl.RenderbufferStorageMultisample(ogl.RENDERBUFFER, int32(max(samples, 0)), format, int32(t.size.X), int32(t.size.Y))
	ogl.FramebufferRenderbuffer(ogl.FRAMEBUFFER, attachment, ogl.RENDERBUFFER, buffer.id)
	return buffer
}

func (t *Target) attachTexture(attachment uint32, format Format) {
	t.texture = NewTexture(t.size, format, 1)
	ogl.FramebufferTexture2D(ogl.FRAMEBUFFER, attachment, ogl.TEXTURE_2D, t.texture.id, 0)
}

func (t *Target) complete() (*Target, error) {
	status := ogl.CheckFramebufferStatus(ogl.FRAMEBUFFER)
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, 0)
	if status != ogl.FRAMEBUFFER_COMPLETE {
		t.Delete()
		_ = Check() // the message below says the same
		return nil, fmt.Errorf("the GPU cannot draw on a target of %dx%d (status 0x%04X): use a smaller size", t.size.X, t.size.Y, status)
	}
	return t, nil
}

// ID returns OpenGL's name for the framebuffer, which is zero for the window.
func (t *Target) ID() uint32 {
	mainthread.Check()
	return t.framebuffer.id
}

// Size returns the size in pixels.
func (t *Target) Size() image.Point { return t.size }

// Bind draws on all of the target from now on.
func (t *Target) Bind() {
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, t.ID())
	Viewport(image.Rectangle{Max: t.size})
}

// Texture returns what has been drawn, bottom row first, or nil for the window. It may leave
// another target bound.
func (t *Target) Texture() *Texture { return t.resolve().texture }

func (t *Target) resolve() *Target {
	if t.resolved == nil {
		return t
	}
	width, height := int32(t.size.X), int32(t.size.Y)
	ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, t.ID())
	ogl.BindFramebuffer(ogl.DRAW_FRAMEBUFFER, t.resolved.ID())
	ogl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, ogl.COLOR_BUFFER_BIT, ogl.NEAREST)
	return t.resolved
}

// Read waits for the GPU and returns the picture, upright and opaque as a screen shows it.
func (t *Target) Read() *image.NRGBA {
	picture := image.NewNRGBA(image.Rectangle{Max: t.size})
	if picture.Rect.Empty() {
		return picture
	}
	ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, t.resolve().ID())
	ogl.ReadPixels(0, 0, int32(t.size.X), int32(t.size.Y), ogl.RGBA, ogl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	slices.Reverse(rows)
	picture.Pix = slices.Concat(rows...)
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}

// Delete frees the target and its texture.
func (t *Target) Delete() {
	t.framebuffer.release(ogl.DeleteFramebuffers)
	t.buffers[0].release(ogl.DeleteRenderbuffers)
	t.buffers[1].release(ogl.DeleteRenderbuffers)
	if t.texture != nil {
		t.texture.Delete()
	}
	if t.resolved != nil {
		t.resolved.Delete()
	}
}
