// Package gl is OpenGL in small types, a file each: its objects, and its state as plain values.
//
//	if _, err := gl.Init(); err != nil { // after window.Open
//		return err
//	}
//	program, err := gl.NewProgram(vertexSource, fragmentSource)
//	if err != nil {
//		return err
//	}
//	defer program.Delete()
//	corners := gl.NewBuffer([]mgl32.Vec2{{-1, -1}, {1, -1}, {0, 1}})
//	defer corners.Delete()
//	triangle := gl.NewVertexArray()
//	defer triangle.Delete()
//	triangle.Attribute(0, corners, gl.Layout{Floats: 2})
//	program.Use()
//	triangle.Draw(gl.Triangles, 3)
//
// Objects are deleted explicitly, and each has an ID as the way out to raw OpenGL. Every call but
// [Link] must come from the main goroutine, and panics otherwise. Nothing beyond OpenGL 4.1 core is used.
// Pixels are counted from the bottom left, as OpenGL does.
package gl

import (
	"fmt"
	"image"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/mainthread"
)

// Info describes the driver.
type Info struct {
	Renderer       string
	Version        string
	MaxTextureSize int
	MaxTableSize   int // in texels
}

// Init loads OpenGL's functions for the current context, and applies the zero [State].
// Call it once a window is open.
func Init() (Info, error) {
	mainthread.Check()
	if err := ogl.Init(); err != nil {
		return Info{}, fmt.Errorf("the driver lacks the OpenGL 4.1 function %w: update the graphics driver", err)
	}
	if ogl.GetString(ogl.VERSION) == nil {
		panic("gl: Init needs a current context: open a window first")
	}
	State{}.Apply()
	return Info{
		Renderer:       ogl.GoStr(ogl.GetString(ogl.RENDERER)),
		Version:        ogl.GoStr(ogl.GetString(ogl.VERSION)),
		MaxTextureSize: integer(ogl.MAX_TEXTURE_SIZE),
		MaxTableSize:   integer(ogl.MAX_TEXTURE_BUFFER_SIZE),
	}, nil
}

// scratch is what values pass through by address: a local one would escape, and so allocate.
var scratch struct {
	integer int32
	name    uint32
	long    uint64
	color   mgl32.Vec4
	floats  []float32
	ints    []int32
	uints   []uint32
	doubles []float64
	firsts  []int32
	offsets []uintptr
}

func integer(name uint32) int {
	ogl.GetIntegerv(name, &scratch.integer)
	return int(scratch.integer)
}

var errorNames = map[uint32]string{
	ogl.INVALID_ENUM:                  "GL_INVALID_ENUM",
	ogl.INVALID_VALUE:                 "GL_INVALID_VALUE",
	ogl.INVALID_OPERATION:             "GL_INVALID_OPERATION",
	ogl.OUT_OF_MEMORY:                 "GL_OUT_OF_MEMORY",
	ogl.INVALID_FRAMEBUFFER_OPERATION: "GL_INVALID_FRAMEBUFFER_OPERATION",
}

// Check returns the first error that OpenGL has flagged since the last call. It can stall a frame.
func Check() error {
	mainthread.Check()
	code := ogl.GetError()
	if code == ogl.NO_ERROR {
		return nil
	}
	for range errorNames { // each kind has a flag of its own
		ogl.GetError()
	}
	return fmt.Errorf("OpenGL error 0x%04X %s", code, errorNames[code])
}

// Viewport sets the pixels that drawing maps to, counted from the bottom left.
func Viewport(area image.Rectangle) {
	mainthread.Check()
	ogl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}

// Flush starts the GPU on what has been asked so far.
func Flush() {
	mainthread.Check()
	ogl.Flush()
}
