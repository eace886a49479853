package scene

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
)

// A View is a camera, what it sees, and where it draws. A scene has one of its own, and [Scene.AddView]
// makes more. It draws its background, opaque nodes, blended nodes, effects, layers and passes, in turn.
//
// The points that its methods take and return are of what it draws on: the Screen layer, so that
// the cursor serves for any view in the window, or else its canvas.
type View struct {
	Camera   Camera   // for the nodes
	Camera2D Camera2D // for the layers
	// Through, if set, is the view whose two cameras are used in place of these.
	Through *View
	// Mirror, while it is alive, is a node that shows a [Plane]. The view is then what the default view's
	// camera, or that of Through, would see in it as a mirror, and has no layers. Give it a canvas, and lay
	// that on the plane with an unlit material.
	Mirror Node

	// Only, unless it is zero, shows only the nodes and layers that have one of these tags.
	// Omit leaves out those that have one of these. What is left out still casts its shadow.
	Only, Omit Tags

	Canvas *Canvas // nil for the window
	Area   Area    // of the screen or the canvas: all of it unless changed
	Hidden bool    // it is not drawn, and its canvas stays as it is

	// Background may be transparent, but for a scene's own view in the window.
	Background Color
	Backdrop   Backdrop
	// Keep draws the view over what its canvas holds from earlier frames and views, as far as its
	// Background lets that through.
	Keep bool
	// PixelSize, unless it is zero, draws the layers at a low resolution, in hard pixels of that size.
	// The pixels belong to the world, so Camera2D still moves smoothly.
	PixelSize float32

	// Exposure multiplies the light of the nodes, and starts at 1. Bloom, from 0 to about 1, spreads a halo
	// around what is brighter than white. With either, or with another ToneMap, nodes blend in linear light.
	Exposure float32
	Bloom    float32
	ToneMap  ToneMap
	// NoAntialias leaves the edges of nodes jagged. Without it a GPU smooths them, in a view of the window.
	NoAntialias bool

	// Effects run in turn on linear light, with the depth of the nodes.
	Effects []*Effect
	// Passes run in turn over the finished picture.
	Passes []*Shader

	viewPart

	host, seen     *Scene // that draws it, and that it shows
	before, ticked cameraPair
	glides         bool // it has been there since before this tick

	// A camera that stands still is not worked out again.
	lensSource lensSource
	lastLens   tables.Lens
}

type viewPart = private.Part[tables.View[*Layer]]

// An Area is a rectangle, in shares of a whole: {Width: 0.5, Height: 1} is the left half.
type Area struct{ Left, Top, Width, Height float32 }

var wholeArea = Area{Width: 1, Height: 1}

// Tags is a set of up to 32 marks, one a bit, by which views choose nodes and layers.
type Tags uint32

// An Effect is a shader that works on the light of a view's nodes, before that is tone mapped and
// beneath its layers: docs/shaders.md says what it has.
type Effect struct {
	Shader   *Shader
	Scale    float32  // its size, as a share of the view's; zero means 1
	Uniforms Uniforms // in place of the shader's own

	// OverLayers runs it after tone mapping, on the view's layers too. In a view that has no nodes at
	// all, and no stage among them, every effect runs there.
	OverLayers bool
}

// A cameraPair is what a view blends from tick to tick.
type cameraPair struct {
	camera   Camera
	camera2D Camera2D
}

func (v *View) cameras() cameraPair { return cameraPair{camera: v.Camera, camera2D: v.Camera2D} }

// AddView adds a view that fills the screen. It sees s itself or another scene, and starts with the
// cameras, background and range of light of that one's own view. If that is s, they follow nothing yet.
//
// Another scene ticks with s from then on. Its Screen layer, and its own views, are not drawn.
func (s *Scene) AddView(seen *Scene) *View {
	if seen == nil {
		panic("scene: a view needs a scene to see: s.AddView(s) sees s itself")
	}
	v := &View{
		Camera:      seen.Camera,
		Camera2D:    seen.Camera2D,
		Area:        wholeArea,
		Background:  seen.Background,
		Backdrop:    seen.Backdrop,
		Exposure:    seen.Exposure,
		Bloom:       seen.Bloom,
		ToneMap:     seen.ToneMap,
		NoAntialias: seen.NoAntialias,
		host:        s,
		seen:        seen,
	}
	if seen == s {
		v.Camera.Follow = Node{}
		v.Camera2D.Follow = Sprite{}
	}
	s.views = append(s.views, v)
	if s.resized {
		s.Resize(s.window, s.density)
	}
	s.audit.noteViewAdded(v)
	return v
}

// RemoveView removes a view that was added, if it is still there.
func (s *Scene) RemoveView(v *View) {
	if v == &s.View {
		panic("scene: a scene's own view cannot be removed: set Hidden")
	}
	s.audit.noteViewRemoved(v)
	if at := slices.Index(s.views, v); at >= 0 {
		s.views = slices.Delete(s.views, at, at+1)
		v.before = v.ticked // for any view that still looks through it
		v.resolved().Drawn = false
	}
}

// Views returns the views that have been added, in that order.
func (s *Scene) Views() []*View { return slices.Clone(s.views) }

// Sees returns the scene that the view shows.
func (v *View) Sees() *Scene { return v.seen }

// Shows reports whether Only and Omit let the view show what has those tags.
func (v *View) Shows(tags Tags) bool {
	return tags&v.Omit == 0 && (v.Only == 0 || tags&v.Only != 0)
}

// Bounds returns the view's top left and bottom right corner.
func (v *View) Bounds() (low, high mgl32.Vec2) {
	low = v.corner()
	return low, low.Add(v.size())
}

// Contains reports whether a point, such as the cursor, lies in the view. None does while it is hidden.
func (v *View) Contains(point mgl32.Vec2) bool {
	low, high := v.Bounds()
	return !v.Hidden && point[0] >= low[0] && point[0] < high[0] && point[1] >= low[1] && point[1] < high[1]
}

func (v *View) resolved() *tables.View[*Layer] { return private.Of(v) }

// whole returns the size of what the view's area is a share of.
func (v *View) whole() mgl32.Vec2 {
	if v.host == nil {
		panic("scene: a view must be made by Scene.AddView")
	}
	if v.Canvas != nil {
		return v.Canvas.Size()
	}
	return v.host.ScreenSize()
}

func (v *View) corner() mgl32.Vec2 { return times(v.whole(), mgl32.Vec2{v.Area.Left, v.Area.Top}) }

func (v *View) size() mgl32.Vec2 { return times(v.whole(), mgl32.Vec2{v.Area.Width, v.Area.Height}) }

// wholePixels returns those of the screen or the canvas, and how many make one of the view's units.
func (v *View) wholePixels() (whole image.Rectangle, scale float32) {
	if v.Canvas != nil {
		return v.Canvas.source.pixels()
	}
	return v.host.screenPixels()
}

// pixelsOf returns those of a whole that the area covers.
func (a *Area) pixelsOf(whole image.Rectangle) image.Rectangle {
	// Each edge is rounded by itself, so that neighbours leave no gap.
	size := tables.Vector(whole.Size())
	low := mgl32.Vec2{a.Left, a.Top}
	high := low.Add(mgl32.Vec2{a.Width, a.Height})
	area := image.Rectangle{Min: tables.Point(times(size, low)), Max: tables.Point(times(size, high))}
	return area.Add(whole.Min)
}

// eyes returns the view whose cameras v uses.
func (v *View) eyes() *View {
	const longestChain = 64
	if v.Through == nil && v.Mirror.Alive() {
		v = &v.host.View
	}
	for range longestChain {
		if v.Through == nil {
			return v
		}
		v = v.Through
	}
	panic("scene: views cannot look Through one another in a circle")
}

func (v *View) beginTick() {
	v.before = v.cameras()
	v.glides = true
}

func (v *View) endTick() {
	v.ticked = v.cameras()
	if !v.glides || v.host.clock.isCut() || v.ticked.camera.Parent != v.before.camera.Parent {
		v.before = v.ticked
	}
}
