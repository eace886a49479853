package gl

import (
	"errors"
	"fmt"
	"image"
	"slices"

	ogl "github.com/go-gl/gl/v4.1-core/gl"

	"github.com/takt-engine/takt/internal/mainthread"
)

// A Target is a render target, which OpenGL calls a framebuffer: the window, or textures to draw on.
type Target struct {
	size         image.Point
	framebuffer  object
	attached     Attachments
	samples      int // a pixel, or zero if it is not multisampled
	ownsTextures bool
	resolved     *Target // where the samples of a multisampled target are averaged
}

// A TargetConfig describes a target that has textures of its own.
type TargetConfig struct {
	Size    image.Point
	Colors  []Format // up to 8
	Depth   Format   // zero for none
	Samples int      // up to so many a pixel
}

// Screen returns the window as a target of that size. It needs no Delete.
func Screen(size image.Point) Target { return Target{size: size} }

// NewTarget returns a target with colour, depth and stencil, and up to that many samples a pixel.
func NewTarget(size image.Point, samples int) (*Target, error) {
	return NewTargetWith(TargetConfig{Size: size, Colors: []Format{RGBA}, Depth: Depth24Stencil8, Samples: samples})
}

// NewTargetWith returns a target with new textures, which are deleted with it.
func NewTargetWith(config TargetConfig) (*Target, error) {
	mainthread.Check()
	multisampled := config.Samples > 0 && maxSamples() > 1
	newSlice := func(format Format) Slice {
		if multisampled {
			return NewMultisampleTexture(config.Size, format, config.Samples).Slice(0, 0)
		}
		return NewTexture(config.Size, format, 1).Slice(0, 0)
	}
	t := &Target{ownsTextures: true}
	for _, format := range config.Colors {
		t.attached.Colors = append(t.attached.Colors, newSlice(format))
	}
	if config.Depth != 0 {
		t.attached.Depth = newSlice(config.Depth)
	}

	err := t.assemble()
	if err == nil && multisampled {
		config.Samples = 0
		t.resolved, err = NewTargetWith(config)
	}
	if err != nil {
		t.Delete()
		return nil, err
	}
	return t, nil
}

// NewTargetOn returns a target that draws on slices of your own textures, which stay yours to delete.
func NewTargetOn(attached Attachments) (*Target, error) {
	t := &Target{attached: attached}
	t.attached.Colors = slices.Clone(attached.Colors)
	if err := t.assemble(); err != nil {
		t.Delete()
		return nil, err
	}
	return t, nil
}

// assemble makes the framebuffer, and leaves the one that was bound.
func (t *Target) assemble() error {
	size, err := t.attached.size()
	if err != nil {
		return err
	}
	t.size = size
	t.framebuffer = generate(ogl.GenFramebuffers)
	defer ogl.BindFramebuffer(ogl.FRAMEBUFFER, boundFramebuffer())
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, t.framebuffer.id)

	for i, color := range t.attached.Colors {
		color.attach(colorAttachments[i])
	}
	switch depth := t.attached.Depth; {
	case depth.texture == nil:
	case depth.texture.format == Depth24Stencil8:
		depth.attach(ogl.DEPTH_STENCIL_ATTACHMENT)
	default:
		depth.attach(ogl.DEPTH_ATTACHMENT)
	}
	t.useAllColors()

	if status := ogl.CheckFramebufferStatus(ogl.FRAMEBUFFER); status != ogl.FRAMEBUFFER_COMPLETE {
		_ = Check() // the message below says the same
		return incomplete(status, size)
	}
	t.samples = integer(ogl.SAMPLES)
	return nil
}

func incomplete(status uint32, size image.Point) error {
	switch status {
	case ogl.FRAMEBUFFER_INCOMPLETE_MULTISAMPLE:
		return errors.New("a target's textures must all have the same number of samples")
	case ogl.FRAMEBUFFER_INCOMPLETE_LAYER_TARGETS:
		return errors.New("if one of a target's slices has AllLayers, all must, and be of one kind")
	}
	return fmt.Errorf("the GPU cannot draw on a target of %dx%d (status 0x%04X): use a smaller size, above zero",
		size.X, size.Y, status)
}

// useAllColors has the target, which must be bound, draw on each of its colours and be read from the first.
func (t *Target) useAllColors() {
	if count := len(t.attached.Colors); count > 0 {
		ogl.DrawBuffers(int32(count), &colorAttachments[0])
		return
	}
	ogl.DrawBuffer(ogl.NONE)
	ogl.ReadBuffer(ogl.NONE)
}

func boundFramebuffer() uint32 { return uint32(integer(ogl.DRAW_FRAMEBUFFER_BINDING)) }

// ID returns OpenGL's name for the framebuffer, which is zero for the window.
func (t *Target) ID() uint32 {
	if t.isWindow() {
		mainthread.Check()
		return 0
	}
	return t.framebuffer.ID()
}

func (t *Target) isWindow() bool {
	return len(t.attached.Colors) == 0 && t.attached.Depth.texture == nil
}

// Size returns the size in pixels.
func (t *Target) Size() image.Point { return t.size }

// colorFormat returns the format of a colour, or zero if there is no such colour.
func (t *Target) colorFormat(index int) Format {
	if t.isWindow() && index == 0 {
		return RGBA
	}
	if index < 0 || index >= len(t.attached.Colors) {
		return 0
	}
	return t.attached.Colors[index].texture.format
}

// depthFormat is colorFormat for the depth.
func (t *Target) depthFormat() Format {
	if t.isWindow() {
		return Depth24Stencil8
	}
	if t.attached.Depth.texture == nil {
		return 0
	}
	return t.attached.Depth.texture.format
}

// sampleCount returns the samples a pixel, which only OpenGL knows for the window.
func (t *Target) sampleCount() int {
	if !t.isWindow() {
		return t.samples
	}
	window := t.ID()
	defer ogl.BindFramebuffer(ogl.DRAW_FRAMEBUFFER, boundFramebuffer())
	ogl.BindFramebuffer(ogl.DRAW_FRAMEBUFFER, window)
	return integer(ogl.SAMPLES)
}

// drawnOn are the colours of the target that is bound.
var drawnOn []Slice

// Bind draws on all of the target from now on.
func (t *Target) Bind() {
	ogl.BindFramebuffer(ogl.FRAMEBUFFER, t.ID())
	Viewport(image.Rectangle{Max: t.size})
	markWritten(drawnOn) // it may have been drawn on since its mipmaps were last made
	drawnOn = t.attached.Colors
	markWritten(drawnOn)
}

func markWritten(colors []Slice) {
	for _, color := range colors {
		color.texture.written(color.level)
	}
}

// Texture is [Target.ColorTexture] for the first colour.
func (t *Target) Texture() *Texture { return t.ColorTexture(0) }

// ColorTexture returns what has been drawn, or nil if there is no such colour or this is the window.
// For a target that was given Samples, each call averages those into a plain texture.
func (t *Target) ColorTexture(index int) *Texture {
	if index < 0 || index >= len(t.attached.Colors) {
		return nil
	}
	return t.resolve(ColorBuffer, index).attached.Colors[index].texture
}

// Samples returns the first colour as a sampler2DMS, and how many samples a pixel that has.
// Unless the target is on multisample textures, it returns nil.
func (t *Target) Samples() (*Texture, int) {
	if t.samples == 0 || len(t.attached.Colors) == 0 {
		return nil, 0
	}
	return t.attached.Colors[0].texture, t.samples
}

// DepthTexture is [Target.ColorTexture] for the depth.
func (t *Target) DepthTexture() *Texture {
	if t.attached.Depth.texture == nil {
		return nil
	}
	return t.resolve(DepthBuffer, 0).attached.Depth.texture
}

// Delete frees the target, and the textures that were made with it.
func (t *Target) Delete() {
	t.framebuffer.release(ogl.DeleteFramebuffers)
	if t.ownsTextures {
		for slice := range t.attached.all {
			slice.texture.Delete()
		}
	}
	if t.resolved != nil {
		t.resolved.Delete()
	}
}
