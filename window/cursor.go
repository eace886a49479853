package window

import (
	"fmt"
	"image"
	"image/draw"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// maxCursorSide is in pixels. Larger cursors are not shown everywhere.
const maxCursorSide = 256

// A Cursor is how the mouse's pointer looks over a window. Cursors can be compared, and the zero value is the arrow.
type Cursor struct {
	hidden  bool
	shape   glfw.StandardCursor // zero for the arrow, or a picture
	picture *image.NRGBA
	hotSpot image.Point
}

// No cursor at all, and the system's own.
var (
	HiddenCursor    = Cursor{hidden: true}
	ArrowCursor     = Cursor{}
	TextCursor      = Cursor{shape: glfw.IBeamCursor}
	CrosshairCursor = Cursor{shape: glfw.CrosshairCursor}
	HandCursor      = Cursor{shape: glfw.HandCursor}
	ResizeXCursor   = Cursor{shape: glfw.HResizeCursor}
	ResizeYCursor   = Cursor{shape: glfw.VResizeCursor}
)

// NewCursor makes a cursor of a copy of the picture, which has up to 256 pixels a side. The hot spot is the pixel
// that points, counted from the top left. It needs no window.
func NewCursor(picture image.Image, hotSpot image.Point) (Cursor, error) {
	if err := checkPicture("a cursor", picture, maxCursorSide); err != nil {
		return Cursor{}, err
	}
	area := image.Rectangle{Max: picture.Bounds().Size()}
	if !hotSpot.In(area) {
		const format = "the hot spot %v is outside a cursor of %dx%d pixels: count it from the top left"
		return Cursor{}, fmt.Errorf(format, hotSpot, area.Dx(), area.Dy())
	}
	own := image.NewNRGBA(area)
	draw.Draw(own, area, picture, picture.Bounds().Min, draw.Src)
	return Cursor{picture: own, hotSpot: hotSpot}, nil
}

// create returns nil for the arrow, and for a shape that the system's theme lacks.
func (c Cursor) create() (created *glfw.Cursor) {
	err := attempt(func() {
		if c.picture != nil {
			created = glfw.CreateCursor(c.picture, c.hotSpot.X, c.hotSpot.Y)
		} else if c.shape != 0 {
			created = glfw.CreateStandardCursor(c.shape)
		}
	})
	if err != nil {
		return nil
	}
	return created
}

// Cursor returns how the cursor looks while it is not captured.
func (w *Window) Cursor() Cursor { return w.cursor }

// SetCursor changes that. Setting the one that it has costs nothing, so this may be called in every frame.
func (w *Window) SetCursor(cursor Cursor) {
	handle := w.handle()
	if cursor == w.cursor {
		return
	}
	w.cursor = cursor
	created := cursor.create()
	_ = attempt(func() { handle.SetCursor(created) }) // a Wayland desktop may have no cursor theme
	w.freeCursor()
	w.glfwCursor = created
	w.applyCursorMode()
}

func (w *Window) freeCursor() {
	if w.glfwCursor != nil {
		_ = attempt(w.glfwCursor.Destroy)
	}
}

// CaptureCursor hides the cursor and keeps it in the window, for mouse look, or lets it go.
func (w *Window) CaptureCursor(captured bool) {
	w.handle()
	if captured == w.captured {
		return
	}
	w.captured = captured
	w.applyCursorMode()
	w.recentred()
}

// CursorCaptured reports whether the cursor is captured.
func (w *Window) CursorCaptured() bool { return w.captured }

func (w *Window) applyCursorMode() {
	mode := glfw.CursorNormal
	if w.captured {
		mode = glfw.CursorDisabled
	} else if w.cursor.hidden {
		mode = glfw.CursorHidden
	}
	_ = attempt(func() { // not every Wayland compositor can hold a cursor
		w.glfw.SetInputMode(glfw.CursorMode, mode)
		if glfw.RawMouseMotionSupported() {
			w.glfw.SetInputMode(glfw.RawMouseMotion, glfw.True) // it applies only while captured
		}
	})
}
