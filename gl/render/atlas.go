package render

import (
	"image"
	"math/bits"
	"slices"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

const (
	firstPageSide = 512
	lastPageSide  = 4096
	largestShared = 1024 * 1024 // pixels: a larger image has a texture of its own
)

// An atlas packs images into few textures, so that sprites of many images are drawn in one call.
type atlas struct {
	pages   []*page
	cells   map[uint64]*cell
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
	page    *page // nil once it is freed
	room    image.Rectangle
	area    image.Rectangle // the image itself, within the room
	version int
}

// cell returns where the image is on the GPU, after putting it there if need be.
func (r *Renderer) cell(source *scene.Image) (*cell, error) {
	a, id := &r.sprites.atlas, source.ID()
	c := a.cells[id]
	if c == nil {
		c = &cell{}
		a.cells[id] = c
		r.assets.ownImage(source, func() { a.vacate(c); delete(a.cells, id) })
	}
	if c.page != nil && c.version == source.Version() {
		return c, nil
	}
	pixels := source.Pixels()
	size := pixels.Rect.Size()
	if c.version = source.Version(); size.X*size.Y > largestShared || max(size.X, size.Y) > lastPageSide/2 {
		a.vacate(c)
		t, err := r.assets.texture(source, premultiplied)
		if err == nil && t.ready() {
			c.page, c.area = &page{texture: t.Texture, alone: true}, image.Rectangle{Max: size}
		}
		return c, err
	}
	if need := size.Add(image.Pt(2, 2)); c.page == nil || c.page.alone || need.X > c.room.Dx() || need.Y > c.room.Dy() {
		a.vacate(c)
		a.house(c, image.Pt(roundUp(need.X), roundUp(need.Y)))
	}
	c.area = image.Rectangle{Max: size}.Add(c.room.Min).Add(image.Pt(1, 1))
	a.write(c, pixels)
	return c, nil
}

// roundUp keeps sizes to a few classes, so that a room that is given up fits another image.
func roundUp(side int) int {
	step := 1 << max(bits.Len(uint(side))-4, 2)
	return (side + step - 1) / step * step
}

// write uploads the pixels with their edges repeated once, so that filtering never reads a neighbour.
func (a *atlas) write(c *cell, pixels *image.NRGBA) {
	if c.area.Empty() {
		return
	}
	framed := c.area.Inset(-1)
	stride, length := 4*framed.Dx(), 4*framed.Dx()*framed.Dy()
	a.scratch = slices.Grow(a.scratch[:0], length)[:length]
	for y := range c.area.Dy() {
		row := a.scratch[(y+1)*stride:][:stride]
		premultiply(row[4:], pixels.Pix[y*pixels.Stride:][:stride-8])
		copy(row[:4], row[4:])
		copy(row[stride-4:], row[stride-8:])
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
			c.page, c.room = p, image.Rectangle{corner, corner.Add(size)}
			p.used++
		}
	}
}

func (p *page) find(size image.Point) (image.Point, bool) {
	if spare := p.free[size]; len(spare) > 0 {
		p.free[size] = spare[:len(spare)-1]
		return spare[len(spare)-1], true
	}
	side, bottom := p.texture.Size().X, 0
	for i := range p.shelves {
		s := &p.shelves[i]
		if bottom = s.top + s.height; s.height == size.Y && s.filled+size.X <= side {
			s.filled += size.X
			return image.Pt(s.filled-size.X, s.top), true
		}
	}
	if size.X > side || bottom+size.Y > side {
		return image.Point{}, false
	}
	p.shelves = append(p.shelves, shelf{bottom, size.Y, size.X})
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
	if c.page = nil; p == nil || p.alone {
		return
	}
	p.free[c.room.Size()] = append(p.free[c.room.Size()], c.room.Min)
	if p.used--; p.used == 0 {
		p.texture.Delete()
		a.pages = slices.DeleteFunc(a.pages, func(other *page) bool { return other == p })
	}
}
