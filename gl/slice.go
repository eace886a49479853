package gl

import (
	"fmt"
	"image"
	"image/draw"
	"unsafe"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// AllLayers is the layer of a [Slice] on which a geometry shader chooses by gl_Layer.
const AllLayers = -1

// defaultAlignment is what OpenGL pads rows to, in bytes.
const defaultAlignment = 4

// A Slice is one image of a texture: a mipmap level of a layer. It is written to, or drawn on through a [Target].
type Slice struct {
	texture      *Texture
	layer, level int
}

// Slice returns one of the texture's images. It panics if there is no such layer or level.
func (t *Texture) Slice(layer, level int) Slice {
	if layer < AllLayers || layer >= t.layers || level < 0 || level >= t.levels {
		panic(fmt.Sprintf("gl: a texture of %d layers and %d levels has no layer %d at level %d",
			t.layers, t.levels, layer, level))
	}
	return Slice{texture: t, layer: layer, level: level}
}

// Size returns the size in pixels.
func (s Slice) Size() image.Point {
	if s.level == 0 {
		return s.texture.size
	}
	return image.Pt(max(s.texture.size.X>>s.level, 1), max(s.texture.size.Y>>s.level, 1))
}

// Update overwrites an area with rows of a byte for each of the format's channels.
// It panics if there are too few, or the area does not lie within the slice.
func (s Slice) Update(area image.Rectangle, pixels []byte) {
	s.write(area, ogl.UNSIGNED_BYTE, len(pixels), unsafe.Pointer(unsafe.SliceData(pixels)))
}

// UpdateShorts is [Slice.Update] with 16 bits for each channel.
func (s Slice) UpdateShorts(area image.Rectangle, pixels []uint16) {
	s.write(area, ogl.UNSIGNED_SHORT, len(pixels), unsafe.Pointer(unsafe.SliceData(pixels)))
}

// UpdateFloats is [Slice.Update] with a float for each channel.
func (s Slice) UpdateFloats(area image.Rectangle, pixels []float32) {
	s.write(area, ogl.FLOAT, len(pixels), unsafe.Pointer(unsafe.SliceData(pixels)))
}

// SetImage overwrites a slice of four channels with a picture of its size, whose top goes to v = 0.
func (s Slice) SetImage(picture image.Image) {
	bounds := picture.Bounds()
	if bounds.Size() != s.Size() || s.texture.format.layout().name != ogl.RGBA {
		panic(fmt.Sprintf("gl: SetImage needs a format of four channels, and a picture of %v, not %v",
			s.Size(), bounds.Size()))
	}
	packed := image.NewNRGBA(image.Rectangle{Max: s.Size()})
	draw.Draw(packed, packed.Rect, picture, bounds.Min, draw.Src)
	s.Update(packed.Rect, packed.Pix)
}

func (s Slice) write(area image.Rectangle, numberType uint32, count int, pixels unsafe.Pointer) {
	t := s.texture
	if t.kind == ogl.TEXTURE_2D_MULTISAMPLE {
		panic("gl: a multisample texture can only be drawn on")
	}
	layout := t.format.layout()
	if count < layout.channels*area.Dx()*area.Dy() {
		panic(fmt.Sprintf("gl: Update needs %d values for each pixel of the area", layout.channels))
	}
	if !area.In(image.Rectangle{Max: s.Size()}) || s.layer == AllLayers {
		panic(fmt.Sprintf("gl: Update needs an area within one layer, and %v is not within %v", area, s.Size()))
	}
	if area.Empty() {
		return
	}

	t.edit()
	if layout.channels < defaultAlignment {
		ogl.PixelStorei(ogl.UNPACK_ALIGNMENT, 1)
		defer ogl.PixelStorei(ogl.UNPACK_ALIGNMENT, defaultAlignment)
	}
	level := int32(s.level)
	x := int32(area.Min.X)
	y := int32(area.Min.Y)
	width := int32(area.Dx())
	height := int32(area.Dy())
	if t.kind == ogl.TEXTURE_2D_ARRAY {
		ogl.TexSubImage3D(t.kind, level, x, y, int32(s.layer), width, height, 1, layout.name, numberType, pixels)
	} else {
		ogl.TexSubImage2D(t.face(s.layer), level, x, y, width, height, layout.name, numberType, pixels)
	}

	t.written(s.level)
	if t.staleMipmaps && t.bound { // it may be drawn with no further Bind
		t.GenerateMipmaps()
	}
}

// attach makes the slice a part of the framebuffer that is bound.
func (s Slice) attach(attachment uint32) {
	t := s.texture
	level := int32(s.level)
	switch {
	case s.layer == AllLayers:
		ogl.FramebufferTexture(ogl.FRAMEBUFFER, attachment, t.ID(), level)
	case t.kind == ogl.TEXTURE_2D_ARRAY:
		ogl.FramebufferTextureLayer(ogl.FRAMEBUFFER, attachment, t.ID(), level, int32(s.layer))
	default:
		ogl.FramebufferTexture2D(ogl.FRAMEBUFFER, attachment, t.face(s.layer), t.ID(), level)
	}
}
