package gl

import (
	"fmt"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
)

// A Format is how a texture stores its pixels. All can be drawn on.
type Format int32

// The formats of a byte a channel, which shaders see as 0 to 1.
const (
	R    Format = ogl.R8
	RG   Format = ogl.RG8
	RGBA Format = ogl.RGBA8        // read as it is stored
	SRGB Format = ogl.SRGB8_ALPHA8 // turned into linear light when it is read
)

// The formats of 16 bits a channel, which shaders see as 0 to 1.
const (
	R16    Format = ogl.R16
	RG16   Format = ogl.RG16
	RGBA16 Format = ogl.RGBA16
)

// The floating formats, which hold any number.
const (
	R16F    Format = ogl.R16F
	RG16F   Format = ogl.RG16F
	RGBA16F Format = ogl.RGBA16F
	R32F    Format = ogl.R32F
	RG32F   Format = ogl.RG32F
	RGBA32F Format = ogl.RGBA32F
)

// The formats of depth, which shaders read in the red channel.
const (
	Depth24         Format = ogl.DEPTH_COMPONENT24
	Depth32F        Format = ogl.DEPTH_COMPONENT32F
	Depth24Stencil8 Format = ogl.DEPTH24_STENCIL8
)

// A pixelLayout is how pixels lie in the program's memory.
type pixelLayout struct {
	name     uint32 // OpenGL's
	channels int
}

func (f Format) layout() pixelLayout {
	switch f {
	case R, R16, R16F, R32F:
		return pixelLayout{name: ogl.RED, channels: 1}
	case RG, RG16, RG16F, RG32F:
		return pixelLayout{name: ogl.RG, channels: 2}
	case RGBA, SRGB, RGBA16, RGBA16F, RGBA32F:
		return pixelLayout{name: ogl.RGBA, channels: 4}
	case Depth24, Depth32F, Depth24Stencil8:
		return pixelLayout{name: ogl.DEPTH_COMPONENT, channels: 1}
	}
	panic(fmt.Sprintf("gl: a Format must be one of those named, and 0x%04X is not", int32(f)))
}

func (f Format) isDepth() bool { return f.layout().name == ogl.DEPTH_COMPONENT }
