package render

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A canvas is a scene.Canvas on the GPU. Nothing reads its target directly: each image of it has a copy.
// So a view can show the canvas that it draws into, and the copy can be the right way up.
type canvas struct {
	id       tables.ID
	target   *gl.Target
	version  int  // it changes whenever the target's content does
	isMirror bool // a mirror's view has last drawn it
}

// A canvasCopy is a part of a canvas, as one kind of use needs it.
type canvasCopy struct {
	key    copyKey
	canvas *canvas
	page   page // for its texture, in the form that sprites use
	target *gl.Target

	toSource mgl32.Mat3
	changes  features
	version  int  // of the canvas
	used     bool // in this frame
}

type copyKey struct {
	image   tables.ID
	linear  bool // decoded, for a material's colours
	mipmaps bool
}

func canvasData(c *scene.Canvas) *tables.Canvas { return private.Of(c.Image).Bitmap.Canvas }

func canvasFormat(data *tables.Canvas) gl.Format {
	if data.Float {
		return lightFormat
	}
	return gl.RGBA
}

// prepareCanvas gives a view its canvas, at the size that this frame draws it.
func (r *Renderer) prepareCanvas(v *view) error {
	v.canvas = nil
	if v.Canvas == nil || !v.resolved.Drawn {
		return nil
	}
	data := canvasData(v.Canvas)
	c, err := r.canvas(data)
	if err != nil {
		return err
	}
	v.canvas = c
	c.isMirror = v.Mirror.Alive()
	if c.target.Size() == data.Pixels {
		return nil
	}

	old := c.target
	if err := r.allocate(c, data); err != nil {
		return err
	}
	defer old.Delete()
	return r.copy(copying{from: old.Texture(), to: whole(c.target)}) // for a view that keeps it
}

func (r *Renderer) canvas(data *tables.Canvas) (*canvas, error) {
	a := r.assets
	if c := a.canvases[data.ID]; c != nil {
		return c, nil
	}
	c := &canvas{id: data.ID}
	if err := r.allocate(c, data); err != nil {
		return nil, err
	}
	a.canvases[data.ID] = c
	own(a, data, data.ID, c)
	a.noteUnseen(data.Pixels)
	return c, nil
}

// allocate gives a canvas a new, transparent target.
func (r *Renderer) allocate(c *canvas, data *tables.Canvas) error {
	kind := targetKind{size: data.Pixels, color: canvasFormat(data), depth: gl.Depth24Stencil8, samples: data.Samples}
	target, err := kind.newTarget()
	if err != nil {
		return fmt.Errorf("a canvas: %w", err)
	}
	c.target = target
	c.version++
	r.drawOn(whole(target))
	r.clear(gl.AllBuffers, mgl32.Vec4{})
	return nil
}

// showsMirror reports whether an image is of a mirror's canvas. It may be nil.
func (a *assets) showsMirror(picture *scene.Image) bool {
	if picture == nil {
		return false
	}
	data := private.Of(picture).Bitmap.Canvas
	return data != nil && a.canvases[data.ID] != nil && a.canvases[data.ID].isMirror
}

func (c *canvas) free(a *assets) {
	c.target.Delete()
	delete(a.canvases, c.id)
}

// canvasCopy returns the copy for an image of a canvas, and has it kept fresh in this frame.
func (r *Renderer) canvasCopy(source *tables.Image, e encoding, mipmaps bool) (*canvasCopy, error) {
	a := r.assets
	key := copyKey{image: source.ID, linear: e == colorData, mipmaps: mipmaps}
	c := a.copies[key]
	if c == nil {
		c = &canvasCopy{key: key}
		a.copies[key] = c
		a.ownImage(source, c)
	}
	if c.used {
		return c, nil
	}
	var err error
	c.canvas, err = r.canvas(source.Bitmap.Canvas)
	if err != nil {
		return nil, err
	}
	if err := c.fit(source); err != nil {
		return nil, err
	}
	c.used = true
	a.usedCopies = append(a.usedCopies, c)
	return c, nil
}

// partOfCanvas returns the texels that an image shows, in a copy of all its canvas.
func partOfCanvas(source *tables.Image, texels image.Point) image.Rectangle {
	if source.Area.Empty() {
		return image.Rectangle{Max: texels}
	}
	size := source.Bitmap.Canvas.Size
	inTexels := func(p image.Point) image.Point {
		return tables.Point(mgl32.Vec2{float32(p.X*texels.X) / size[0], float32(p.Y*texels.Y) / size[1]})
	}
	return image.Rectangle{Min: inTexels(source.Bounds().Min), Max: inTexels(source.Bounds().Max)}
}

// fit gives the copy a texture for as many of the canvas's pixels as the image shows.
func (c *canvasCopy) fit(source *tables.Image) error {
	canvasSize := source.Bitmap.Canvas.Size
	corner, share := mgl32.Vec2{}, mgl32.Vec2{1, 1}
	if !source.Area.Empty() {
		part := source.Bounds()
		corner = mgl32.Vec2{float32(part.Min.X) / canvasSize[0], float32(part.Min.Y) / canvasSize[1]}
		share = mgl32.Vec2{float32(part.Dx()) / canvasSize[0], float32(part.Dy()) / canvasSize[1]}
	}
	// An image has its top row first, and a target its bottom row.
	c.toSource = mgl32.Translate2D(corner[0], 1-corner[1]).Mul3(mgl32.Scale2D(share[0], -share[1]))

	pixels := c.canvas.target.Size()
	size := image.Pt(scaled(pixels, share[0]).X, scaled(pixels, share[1]).Y)
	if c.target != nil && c.target.Size() == size {
		return nil
	}

	format := canvasFormat(source.Bitmap.Canvas)
	switch {
	case source.Bitmap.Depth:
		format = gl.RGBA32F
		c.changes = depthAsColor
	case c.key.linear:
		format = lightFormat
		c.changes = fromSRGB
	}
	levels := 1
	if c.key.mipmaps {
		levels = gl.AllLevels
	}
	texture := gl.NewTexture(size, format, levels)
	target, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{texture.Slice(0, 0)}})
	if err != nil {
		texture.Delete()
		return fmt.Errorf("a canvas: %w", err)
	}
	c.delete()
	c.page.texture = texture
	c.target = target
	c.version = 0
	return nil
}

// refreshCanvasCopies brings those that this frame uses up to date.
func (r *Renderer) refreshCanvasCopies() error {
	for _, c := range r.assets.usedCopies {
		if c.version == c.canvas.version {
			continue
		}
		c.version = c.canvas.version
		how := copying{to: whole(c.target), toSource: c.toSource, changes: c.changes, nearest: true}
		if c.changes == depthAsColor {
			how.from = c.canvas.target.DepthTexture()
		} else {
			how.from = c.canvas.target.Texture()
		}
		if err := r.copy(how); err != nil {
			return err
		}
	}
	return nil
}

func (c *canvasCopy) delete() {
	if c.target != nil {
		c.target.Delete()
		c.page.texture.Delete()
	}
}

func (c *canvasCopy) free(a *assets) {
	c.delete()
	delete(a.copies, c.key)
}
