// Package gl wraps OpenGL's objects in small types, a file each.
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

// Init loads OpenGL's functions for the current context. Call it once a window is open.
func Init() (Info, error) {
	mainthread.Check()
	if err := ogl.Init(); err != nil {
		return Info{}, fmt.Errorf("the driver lacks the OpenGL 4.1 function %w: update the graphics driver", err)
	}
	if ogl.GetString(ogl.VERSION) == nil {
		panic("gl: Init needs a current context: open a window first")
	}
	return Info{
		Renderer: ogl.GoStr(ogl.GetString(ogl.RENDERER)), Version: ogl.GoStr(ogl.GetString(ogl.VERSION)),
		MaxTextureSize: integer(ogl.MAX_TEXTURE_SIZE), MaxTableSize: integer(ogl.MAX_TEXTURE_BUFFER_SIZE),
	}, nil
}

// scratch is what values pass through by address: a local one would escape, and so allocate.
var scratch struct {
	integer int32
	name    uint32
	long    uint64
	matrix  mgl32.Mat4
}

func integer(name uint32) int {
	ogl.GetIntegerv(name, &scratch.integer)
	return int(scratch.integer)
}

// live counts the objects that have been made and not deleted.
var live int

// Live returns how many of this package's OpenGL objects exist, to find leaks by.
func Live() int {
	mainthread.Check()
	return live
}

// object is what all of OpenGL's named objects share.
type object struct{ id uint32 }

func generate(gen func(int32, *uint32)) object {
	mainthread.Check()
	gen(1, &scratch.name)
	live++
	return object{scratch.name}
}

// ID returns OpenGL's name for the object. It panics if the object was deleted.
func (o *object) ID() uint32 {
	mainthread.Check()
	if o.id == 0 {
		panic("gl: a deleted object cannot be used")
	}
	return o.id
}

// release deletes the object, once.
func (o *object) release(del func(int32, *uint32)) {
	if o.id != 0 {
		scratch.name, o.id = o.ID(), 0
		del(1, &scratch.name)
		live--
	}
}

// Check returns the first error that OpenGL has flagged since the last call. It can stall a frame.
func Check() error {
	mainthread.Check()
	code := ogl.GetError()
	if code == ogl.NO_ERROR {
		return nil
	}
	for range 8 { // each kind has a flag of its own
		ogl.GetError()
	}
	return fmt.Errorf("OpenGL error 0x%04X %s", code, map[uint32]string{
		ogl.INVALID_ENUM: "GL_INVALID_ENUM", ogl.INVALID_VALUE: "GL_INVALID_VALUE", ogl.INVALID_OPERATION: "GL_INVALID_OPERATION",
		ogl.OUT_OF_MEMORY: "GL_OUT_OF_MEMORY", ogl.INVALID_FRAMEBUFFER_OPERATION: "GL_INVALID_FRAMEBUFFER_OPERATION",
	}[code])
}

// Viewport sets the pixels that drawing maps to, counted from the bottom left.
func Viewport(area image.Rectangle) {
	mainthread.Check()
	ogl.Viewport(int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()))
}

// Clear fills the colour buffer with an opaque colour.
func Clear(red, green, blue float32) {
	mainthread.Check()
	ogl.ClearColor(red, green, blue, 1)
	ogl.Clear(ogl.COLOR_BUFFER_BIT)
}

// Flush starts the GPU on what has been asked so far.
func Flush() {
	mainthread.Check()
	ogl.Flush()
}
