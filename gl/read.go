package gl

import (
	"fmt"
	"image"
	"slices"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// Read waits for the GPU and returns the first colour, upright and opaque as a screen shows it.
func (t *Target) Read() *image.NRGBA {
	t.needColor(0)
	picture := image.NewNRGBA(image.Rectangle{Max: t.size})
	if picture.Rect.Empty() {
		return picture
	}
	t.resolve(ColorBuffer, 0).read(picture.Rect, ogl.RGBA, ogl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))

	rows := slices.Collect(slices.Chunk(picture.Pix, picture.Stride))
	slices.Reverse(rows)
	picture.Pix = slices.Concat(rows...)
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = 255
	}
	return picture
}

// ReadFloats waits for the GPU and returns an area of one colour as it is stored: four floats a pixel,
// bottom row first. It panics unless the target has that colour and that area.
func (t *Target) ReadFloats(index int, area image.Rectangle) []float32 {
	t.needColor(index)
	if area.Empty() {
		return nil
	}
	pixels := make([]float32, 4*area.Dx()*area.Dy())
	from := t.resolve(ColorBuffer, index)
	if index > 0 {
		ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, from.ID())
		ogl.ReadBuffer(colorAttachments[index])
		defer ogl.ReadBuffer(colorAttachments[0])
	}
	from.read(area, ogl.RGBA, ogl.FLOAT, unsafe.Pointer(&pixels[0]))
	return pixels
}

// ReadDepth is [Target.ReadFloats] for the depth, which is one float a pixel.
func (t *Target) ReadDepth(area image.Rectangle) []float32 {
	if t.depthFormat() == 0 {
		panic("gl: ReadDepth needs a target with a depth")
	}
	if area.Empty() {
		return nil
	}
	depths := make([]float32, area.Dx()*area.Dy())
	t.resolve(DepthBuffer, 0).read(area, ogl.DEPTH_COMPONENT, ogl.FLOAT, unsafe.Pointer(&depths[0]))
	return depths
}

func (t *Target) needColor(index int) {
	if t.colorFormat(index) == 0 {
		panic(fmt.Sprintf("gl: reading needs a colour that the target has, and it has no colour %d", index))
	}
}

func (t *Target) read(area image.Rectangle, layout, numberType uint32, into unsafe.Pointer) {
	if !area.In(image.Rectangle{Max: t.size}) {
		panic(fmt.Sprintf("gl: reading needs an area of the target, and %v is not within %v", area, t.size))
	}
	if t.samples > 0 {
		panic("gl: a target on multisample textures cannot be read: Blit it to a plain one first")
	}
	ogl.BindFramebuffer(ogl.READ_FRAMEBUFFER, t.ID())
	ogl.ReadPixels(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()), layout, numberType, into)
}
