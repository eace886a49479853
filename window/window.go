// Package window opens a window with an OpenGL 4.1 core context, and turns what happens in it into
// input events.
//
//	func main() {
//		w, err := window.Open(window.Config{Title: "Hello"})
//		if err != nil {
//			log.Fatal(err)
//		}
//		defer w.Close()
//		for !w.ShouldClose() {
//			w.Poll()
//			w.Swap(1)
//		}
//	}
//
// Importing it locks the main goroutine to the main thread. Everything of a window but Wake must be
// called from that goroutine, and panics otherwise.
package window

import (
	"cmp"
	"fmt"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/mainthread"
)

const (
	defaultWidth  = 960
	defaultHeight = 600
	maxSide       = 16384
	maxSamples    = 32
)

// Config describes a window. The zero value works. There is always a 24-bit depth buffer and an
// 8-bit stencil buffer.
type Config struct {
	Title         string
	Width, Height int // in logical pixels on every system; both zero for 960 by 600
	Samples       int // for multisampling; the driver gives the nearest that it has
	Fullscreen    bool
	NoVSync       bool
	Hidden        bool
	Place         Place // if it has Bounds, they replace the width, the height and the monitor

	MinSize   image.Point // the least width and height, in logical pixels; a smaller size is raised to it
	FixedSize bool        // the player cannot resize or maximise it; SetSize and fullscreen still work
	Monitor   int         // the number of the one to open on, from 1; zero leaves that to the system
	Icon      image.Image // see [Window.SetIcon]
}

// Size returns the width and height that a window would open with.
func (c Config) Size() image.Point {
	size := image.Pt(cmp.Or(c.Width, defaultWidth), cmp.Or(c.Height, defaultHeight))
	return atLeast(size, c.MinSize)
}

// Check reports which field cannot be used.
func (c Config) Check() error {
	if c.Samples < 0 || c.Samples > maxSamples {
		return fmt.Errorf("%d samples a pixel is not usable: choose 0, 2, 4, 8, 16 or 32", c.Samples)
	}
	if c.Monitor < 0 {
		return fmt.Errorf("there is no monitor %d: count them from 1", c.Monitor)
	}
	if err := cmp.Or(checkMinSize(c.MinSize), checkIcon(c.Icon)); err != nil {
		return err
	}
	if c.Place.isSet() {
		if err := CheckSize(c.Place.Bounds.Dx(), c.Place.Bounds.Dy()); err != nil {
			return err
		}
	}
	if c.Width == 0 && c.Height == 0 {
		return nil
	}
	return CheckSize(c.Width, c.Height)
}

// CheckSize reports why no window can have that size.
func CheckSize(width, height int) error {
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("a window of size %dx%d cannot be opened: give each side from 1 to %d, such as 1280x720",
			width, height, maxSide)
	}
	return nil
}

// A Window is open from [Open] to [Window.Close]. What it reports is cached, and costs nothing.
type Window struct {
	glfw     *glfw.Window
	units    image.Point // its size in the system's own units, which the cursor is given in
	pixels   image.Point
	place    image.Point
	density  float32
	rate     float64
	windowed image.Rectangle // where it goes back to from fullscreen
	ordinary image.Rectangle // where it last was while neither minimised nor maximised
	limits   sizeLimits

	monitorNumber int
	chosenMonitor int // for fullscreen, on Wayland; or zero

	icon       image.Image
	cursor     Cursor
	glfwCursor *glfw.Cursor // nil for the arrow

	vsync           bool
	minimised       bool
	maximised       bool
	focused         bool
	captured        bool
	fullscreen      bool
	wantsFullscreen bool // once a compositor has said where the window is
	awaitsFocus     bool // and, if it opened without the focus, once it has that
	damaged         bool // the system has lost some of the picture
	interval        int  // the swap interval in force, or unknownInterval

	events     []input.Event // since the last Poll
	polled     []input.Event // what that returned
	waited     looks         // at the end of the last Wait
	pads       pads
	background *background
	compositor *compositor // nil except on Wayland
}

const unknownInterval = -1

// Open opens a window and makes its context current.
func Open(config Config) (*Window, error) {
	mainthread.Check()
	if err := config.Check(); err != nil {
		return nil, err
	}
	config.Title = cmp.Or(config.Title, "Takt")
	size := config.Size()
	if config.Place.isSet() {
		size = config.Place.Bounds.Size()
	}
	config.Width = size.X
	config.Height = size.Y
	handle, err := create(config)
	if err != nil {
		return nil, err
	}

	if config.Monitor != 0 && !config.Place.isSet() {
		monitor, _, err := numberedMonitor(config.Monitor)
		if err != nil {
			destroy(handle)
			return nil, err
		}
		config.Place.Bounds = centredOn(monitor, image.Pt(handle.GetSize()))
	} else if !onWayland {
		config.Monitor = 0 // the place decides
	}
	if config.Place.isSet() && !config.Hidden {
		config.Place.show(handle)
	}

	w := &Window{
		glfw:     handle,
		ordinary: config.Place.Bounds,
		limits:   sizeLimits{least: config.MinSize, fixed: config.FixedSize},
		vsync:    !config.NoVSync,
		interval: unknownInterval,
		focused:  handle.GetAttrib(glfw.Focused) == glfw.True,
	}
	w.MakeCurrent()
	if !config.Hidden { // no compositor takes a hidden window's frames
		w.compositor = connect(handle)
	}
	w.watchState()
	w.watchInput()
	w.limitSize(w.units)
	if config.Icon != nil {
		_ = w.SetIcon(config.Icon) // it has been checked
	}
	if config.Monitor != 0 {
		_ = w.SetMonitor(config.Monitor) // a window manager may have put it elsewhere
	}
	if config.Fullscreen && config.Place.Unfocused { // filling the screen would take the focus
		w.wantsFullscreen = true
		w.awaitsFocus = true
	} else {
		w.SetFullscreen(config.Fullscreen)
	}
	return w, nil
}

// Close destroys the window and its context. Closing it again does nothing.
func (w *Window) Close() {
	mainthread.Check()
	if w.glfw != nil {
		w.background.close()
		w.compositor.close()
		w.freeCursor()
		destroy(w.glfw)
		w.glfw = nil
	}
}

func (w *Window) handle() *glfw.Window {
	mainthread.Check()
	if w.glfw == nil {
		panic("window: a closed window cannot be used")
	}
	return w.glfw
}

// MakeCurrent sends OpenGL calls to this window, in a program that has opened another since.
func (w *Window) MakeCurrent() { w.handle().MakeContextCurrent() }

// ShouldClose reports whether the player has asked to close the window.
func (w *Window) ShouldClose() bool { return w.handle().ShouldClose() }

// KeepOpen declines that, until the player asks again. It does nothing once the display has gone.
func (w *Window) KeepOpen() { w.handle().SetShouldClose(w.compositor.gone()) }

// Swap shows what was drawn. With vsync on, refreshes is the swap interval: pass 1 to wait for the
// display. Systems differ on what more means, so for a lower rate use a frame cap of package loop.
func (w *Window) Swap(refreshes int) {
	handle := w.handle()
	if !w.vsync {
		refreshes = 0
	}
	if w.compositor != nil {
		// The driver would wait without end for a window that cannot be seen.
		w.compositor.prepareSwap(refreshes > 0)
		refreshes = 0
	}
	if refreshes != w.interval {
		w.interval = refreshes
		_ = attempt(func() { glfw.SwapInterval(refreshes) }) // the loop copes with a vsync that does nothing
	}
	handle.SwapBuffers()
}

// A Presentation is the system's word on what became of a frame. Package loop has the same type.
type Presentation = struct {
	SwapsAgo  int           // which frame: zero for the latest
	Age       time.Duration // how long ago it reached the screen
	Discarded bool          // it never did
}

// Presentations returns a function that gives the next report on a frame, if one has come. It is for
// loop.Hooks.Shown, and is nil where the system makes no reports: everywhere but on Wayland.
func (w *Window) Presentations() func() (Presentation, bool) {
	w.handle()
	if !w.compositor.reports() {
		return nil
	}
	return func() (Presentation, bool) {
		w.handle()
		return w.compositor.nextReport()
	}
}

// VSync reports whether vsync is asked for. A driver may ignore that.
func (w *Window) VSync() bool { return w.vsync }

// SetVSync turns vsync on or off from the next swap.
func (w *Window) SetVSync(on bool) { w.vsync = on }

// SetTitle changes the title.
func (w *Window) SetTitle(title string) { w.handle().SetTitle(title) }

// Pixels returns the size of the framebuffer, which can be zero.
func (w *Window) Pixels() image.Point { return w.pixels }

// Density returns the framebuffer's pixels to one logical pixel: 2 on many HiDPI screens.
func (w *Window) Density() float32 { return w.density }

// Size returns the size in logical pixels.
func (w *Window) Size() mgl32.Vec2 {
	return mgl32.Vec2{float32(w.pixels.X) / w.density, float32(w.pixels.Y) / w.density}
}

// SetSize asks for a size in logical pixels. A fullscreen window takes it when it is windowed again.
func (w *Window) SetSize(width, height int) error {
	if err := CheckSize(width, height); err != nil {
		return err
	}
	handle := w.handle()
	size := w.toUnits(atLeast(image.Pt(width, height), w.limits.least))
	w.limitSize(size)

	w.windowed.Max = w.windowed.Min.Add(size)
	if !w.fullscreen {
		handle.SetSize(size.X, size.Y)
	}
	return nil
}

func (w *Window) toUnits(logical image.Point) image.Point {
	unitsPerLogical := 1 / w.logicalPerUnit()
	convert := func(length int) int { return int(float32(length)*unitsPerLogical + 0.5) }
	return image.Pt(convert(logical.X), convert(logical.Y))
}

func (w *Window) logicalPerUnit() float32 {
	if w.units.X == 0 || w.pixels.X == 0 {
		return 1
	}
	return float32(w.pixels.X) / float32(w.units.X) / w.density
}

// Minimised reports whether there is nothing to draw on: the window is minimised or has no area, or
// a Wayland compositor has stopped asking for its frames, as when it is covered.
func (w *Window) Minimised() bool {
	return w.minimised || w.pixels.X == 0 || w.pixels.Y == 0 || w.compositor.hidden()
}

// Minimise minimises the window.
func (w *Window) Minimise() { w.handle().Iconify() }

// Focused reports whether the keyboard goes to the window.
func (w *Window) Focused() bool { return w.focused }
