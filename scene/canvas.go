package scene

import (
	"cmp"
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/internal/tables"
)

// A Canvas is an image that views draw into: a render target. Its Image serves wherever one does, on a
// sprite, in a material or in a shader. It starts transparent, and its pixels never leave the GPU.
//
// Views draw into canvases in the order added, and the scene's own view last. One that shows a canvas
// which is yet to be drawn, its own included, shows it as the last frame left it.
type Canvas struct {
	*Image
	depth *Image
}

// A CanvasConfig describes a canvas. The zero value is one like the screen.
type CanvasConfig struct {
	// Width and Height are its size. Zero for both follows the size of the screen.
	Width, Height int
	// Resolution, unless it is zero, is its share of the screen's own: at 1 it is as sharp on any display.
	// Otherwise a canvas with a size has exactly those pixels, and one without has the screen's.
	Resolution float32
	// Float keeps fine steps, and colours above 1: nodes are then not tone mapped.
	Float bool
	// Samples smooths edges with up to so many a pixel.
	Samples int
}

// A canvasSource is what a canvas shares with its parts and its depth.
type canvasSource struct {
	data   tables.Canvas
	config CanvasConfig
	number int    // by which a replay tells it from one that is like it; zero if it was made between ticks
	scene  *Scene // whose screen it goes by
}

// NewCanvas returns a canvas, for [View.Canvas]. It panics for a size that no image can have.
func (s *Scene) NewCanvas(config CanvasConfig) *Canvas {
	followsScreen := config.Width == 0 && config.Height == 0
	fits := min(config.Width, config.Height) > 0 && max(config.Width, config.Height) <= MaxImageSide
	validResolution := config.Resolution >= 0 && config.Resolution <= MaxImageSide
	if !followsScreen && !fits || !validResolution || config.Samples < 0 {
		panic(fmt.Sprintf("scene: a canvas needs two sides from 1 to %d or none, and nothing negative, not %+v",
			MaxImageSide, config))
	}
	source := &canvasSource{
		data:   tables.Canvas{ID: tables.NewID(), Float: config.Float, Samples: config.Samples},
		config: config,
		scene:  s,
	}
	if s.audit == nil || s.audit.open {
		s.canvases++
		source.number = s.canvases
	}
	source.measure()
	c := &Canvas{Image: source.newImage(false), depth: source.newImage(true)}
	source.data.Color = c.data()
	source.data.Depth = c.depth.data()
	return c
}

// Depth returns the depth of what was drawn, as a grey image: from 0 at the camera's Near to 1 at its
// Far, as OpenGL stores it.
func (c *Canvas) Depth() *Image { return c.depth }

func (c *canvasSource) newImage(depth bool) *Image {
	content := digest.Digest(0).Text("canvas").Int(c.number).Int(c.config.Width).Int(c.config.Height)
	content = content.Floats(c.config.Resolution).Bool(c.config.Float).Bool(depth)
	bitmap := &tables.Bitmap{ID: tables.NewID(), Canvas: &c.data, Depth: depth}
	bitmap.SetContent(content)
	picture := newImage(bitmap)
	picture.source = c
	return picture
}

// measure brings the canvas's size up to date with the screen's.
func (c *canvasSource) measure() {
	screen, scale := c.scene.screenPixels()
	size := mgl32.Vec2{float32(c.config.Width), float32(c.config.Height)}
	pixels := size
	switch {
	case c.config.Width == 0:
		size = c.scene.ScreenSize()
		pixels = tables.Vector(screen.Size()).Mul(cmp.Or(c.config.Resolution, 1))
	case c.config.Resolution != 0:
		pixels = size.Mul(scale * c.config.Resolution)
	}
	rounded := tables.Point(pixels)
	c.data.Size = size
	c.data.Pixels = image.Pt(max(rounded.X, 1), max(rounded.Y, 1))
}

// pixels returns all of the canvas's pixels, and how many make one of its units.
func (c *canvasSource) pixels() (area image.Rectangle, scale float32) {
	c.measure()
	return image.Rectangle{Max: c.data.Pixels}, float32(c.data.Pixels.Y) / c.data.Size[1]
}
