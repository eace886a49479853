package render

import (
	"image"
	"math/bits"
	"slices"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

const (
	firstPageSide = 512
	lastPageSide  = 4096
	largestShared = 1024 * 1024 // pixels: a larger image has a texture of its own
)

// An atlas packs images into few textures, so that sprites of many images are drawn in one call.
type atlas struct {
	pages   []*page
	scratch []byte
}

// A page is one texture, filled in rows and doubled in size as needed.
type page struct {
	texture *gl.Texture
	shelves []shelf
	free    map[image.Point][]image.Point // the corners of spare rooms, by size
	used    int
	alone   bool // the texture is one image's, with mipmaps
}

type shelf struct{ top, height, filled int }

// A cell is where an image is.
type cell struct {
	id      tables.ID
	page    *page // nil once it is freed
	room    image.Rectangle
	area    image.Rectangle // the image itself, within the room
	version int
}

// cell returns where the image is on the GPU, after putting it there if need be.
func (a *assets) cell(source *tables.Image) (*cell, error) {
	c := a.cells[source.ID]
	if c == nil {
		c = &cell{id: source.ID}
		a.cells[source.ID] = c
		a.ownImage(source, c)
	}
	if c.page != nil && c.version == source.Bitmap.Version {
		return c, nil
	}
	c.version = source.Bitmap.Version
	pixels := source.Pixels()
	size := pixels.Rect.Size()
	if size.X*size.Y <= largestShared && max(size.X, size.Y) <= lastPageSide/2 {
		a.atlas.put(c, pixels)
		return c, nil
	}

	a.atlas.vacate(c)
	t, err := a.texture(source, premultiplied)
	if err == nil && a.uploader.ready(t) {
		c.page = &page{texture: t.Texture, alone: true}
		c.area = image.Rectangle{Max: size}
	}
	return c, err
}

func (c *cell) free(a *assets) {
	a.atlas.vacate(c)
	delete(a.cells, c.id)
}

// put writes the pixels into the cell's room, or into a new one if they do not fit.
func (a *atlas) put(c *cell, pixels *image.NRGBA) {
	size := pixels.Rect.Size()
	border := image.Pt(1, 1)
	need := size.Add(border.Mul(2))
	if c.page == nil || c.page.alone || need.X > c.room.Dx() || need.Y > c.room.Dy() {
		a.vacate(c)
		a.house(c, image.Pt(roundUp(need.X), roundUp(need.Y)))
	}
	c.area = image.Rectangle{Max: size}.Add(c.room.Min).Add(border)
	a.write(c, pixels)
}

// roundUp keeps sizes to a few classes, so that a room that is given up fits another image.
func roundUp(side int) int {
	const keptBits, leastStepBits = 4, 2
	step := 1 << max(bits.Len(uint(side))-keptBits, leastStepBits)
	return (side + step - 1) / step * step
}

// write uploads the pixels with their edges repeated once, so that filtering never reads a neighbour.
func (a *atlas) write(c *cell, pixels *image.NRGBA) {
	if c.area.Empty() {
		return
	}
	framed := c.area.Inset(-1)
	const pixel = bytesPerPixel
	stride := pixel * framed.Dx()
	length := stride * framed.Dy()
	a.scratch = slices.Grow(a.scratch[:0], length)[:length]
	for y := range c.area.Dy() {
		row := a.scratch[(y+1)*stride:][:stride]
		premultiply(row[pixel:], pixels.Pix[y*pixels.Stride:][:stride-2*pixel])
		copy(row[:pixel], row[pixel:])
		copy(row[stride-pixel:], row[stride-2*pixel:])
	}
	copy(a.scratch[:stride], a.scratch[stride:])
	copy(a.scratch[length-stride:], a.scratch[length-2*stride:])
	c.page.texture.Update(0, framed, a.scratch)
}

func (a *atlas) house(c *cell, size image.Point) {
	for i := 0; c.page == nil; i++ {
		if i == len(a.pages) {
			texture := gl.NewTexture(image.Pt(firstPageSide, firstPageSide), gl.RGBA, 1)
			a.pages = append(a.pages, &page{texture: texture, free: map[image.Point][]image.Point{}})
		}
		p := a.pages[i]
		corner, found := p.find(size)
		for !found && p.grow() {
			corner, found = p.find(size)
		}
		if found {
			c.page = p
			c.room = image.Rectangle{Min: corner, Max: corner.Add(size)}
			p.used++
		}
	}
}

func (p *page) find(size image.Point) (image.Point, bool) {
	if spare := p.free[size]; len(spare) > 0 {
		p.free[size] = spare[:len(spare)-1]
		return spare[len(spare)-1], true
	}
	side := p.texture.Size().X
	bottom := 0
	for i := range p.shelves {
		s := &p.shelves[i]
		bottom = s.top + s.height
		if s.height == size.Y && s.filled+size.X <= side {
			s.filled += size.X
			return image.Pt(s.filled-size.X, s.top), true
		}
	}
	if size.X > side || bottom+size.Y > side {
		return image.Point{}, false
	}
	p.shelves = append(p.shelves, shelf{top: bottom, height: size.Y, filled: size.X})
	return image.Pt(0, bottom), true
}

// grow doubles the page's side, unless it is as large as it gets.
func (p *page) grow() bool {
	old := p.texture
	if old.Size().X >= lastPageSide {
		return false
	}
	larger := gl.NewTexture(old.Size().Mul(2), gl.RGBA, 1)
	if err := copyTexture(old, larger); err != nil { // a new page will do as well
		larger.Delete()
		return false
	}
	old.Delete()
	p.texture = larger
	return true
}

// copyTexture copies all of a texture to the start of a larger one.
func copyTexture(from, to *gl.Texture) error {
	source, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{from.Slice(0, 0)}})
	if err != nil {
		return err
	}
	defer source.Delete()
	destination, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{to.Slice(0, 0)}})
	if err != nil {
		return err
	}
	defer destination.Delete()
	gl.Blit{From: source, To: destination, ToArea: image.Rectangle{Max: from.Size()}}.Do()
	return nil
}

func (a *atlas) vacate(c *cell) {
	p := c.page
	c.page = nil
	if p == nil || p.alone {
		return
	}
	p.free[c.room.Size()] = append(p.free[c.room.Size()], c.room.Min)
	p.used--
	if p.used == 0 {
		p.texture.Delete()
		a.pages = slices.DeleteFunc(a.pages, func(other *page) bool { return other == p })
	}
}
