package render

import (
	"image"
	"math/bits"

	"github.com/takt-engine/takt/gl"
)

const (
	// Pictures start on a grid of this side, so that their first mipmaps hold all of them and nothing else.
	// Each room starts a texel earlier, and ends a texel later, for the repeated edge.
	roomStep = 8

	lastSpriteLevel = 8                    // of the mipmaps: a 256th of the size
	pageStep        = 1 << lastSpriteLevel // sides are multiples of it, so that each mipmap is an exact half
	firstPageSide   = 512
	lastPageSide    = 8192
)

// A page is a texture that sprites read. It is one picture's, or is shared and grows as needed.
type page struct {
	texture *gl.Texture
	shared  bool
	rooms   shelves // of one that is, in units of roomStep
}

func newSharedPage() *page {
	p := &page{shared: true}
	p.setTexture(newPageTexture(image.Pt(firstPageSide, firstPageSide), false))
	return p
}

func newPageTexture(size image.Point, mipmaps bool) *gl.Texture {
	if !mipmaps {
		return gl.NewTexture(size, gl.RGBA, 1)
	}
	size = image.Pt(roundUp(size.X, pageStep), roundUp(size.Y, pageStep))
	t := gl.NewTexture(size, gl.RGBA, lastSpriteLevel+1)
	// From this write on, the other levels are filled only when that is asked for.
	t.Update(lastSpriteLevel, image.Rect(0, 0, 1, 1), make([]byte, bytesPerPixel))
	return t
}

func (p *page) hasMipmaps() bool { return p.texture.Levels() > 1 }

func (p *page) setTexture(t *gl.Texture) {
	p.texture = t
	p.rooms.size = t.Size().Div(roomStep).Sub(image.Pt(1, 1))
}

// roomFor returns the size of a picture's room.
func roomFor(size image.Point) image.Point {
	const edges = 2
	return image.Pt(roundUp(size.X+edges, roomStep), roundUp(size.Y+edges, roomStep)).Div(roomStep)
}

// take finds a place for a picture, within so many rows.
func (p *page) take(size image.Point, tallest int) (area image.Rectangle, found bool) {
	corner, found := p.rooms.take(roomFor(size), min(tallest/roomStep-1, p.rooms.size.Y))
	corner = corner.Add(image.Pt(1, 1)).Mul(roomStep)
	return image.Rectangle{Min: corner, Max: corner.Add(size)}, found
}

func (p *page) giveBack(area image.Rectangle) {
	corner := area.Min.Div(roomStep).Sub(image.Pt(1, 1))
	p.rooms.giveBack(image.Rectangle{Min: corner, Max: corner.Add(roomFor(area.Size()))})
}

// grow makes the page larger towards holding a picture of that size, unless it would be taller than tallest.
func (p *page) grow(wanted image.Point, tallest int) bool {
	room := roomFor(wanted)
	size := p.texture.Size()
	needed := image.Pt(room.X+1, p.rooms.bottom()+shelfHeight(room.Y)+1).Mul(roomStep)
	more := func(side, least, most int) int { return min(roundUp(max(side+side/4, least), pageStep), most) }
	switch {
	case needed.X > size.X || size.X < lastPageSide && (size.X < size.Y || needed.Y > tallest):
		size.X = more(size.X, needed.X, lastPageSide)
	case needed.Y <= tallest && size.Y < tallest:
		size.Y = more(size.Y, needed.Y, tallest)
	}
	return size != p.texture.Size() && p.moveTo(newPageTexture(size, p.hasMipmaps())) == nil
}

// addMipmaps gives the page room for them.
func (p *page) addMipmaps() error {
	if p.hasMipmaps() {
		return nil
	}
	return p.moveTo(newPageTexture(p.texture.Size(), true))
}

func (p *page) moveTo(t *gl.Texture) error {
	for level := range p.texture.Levels() {
		if err := copySlice(p.texture.Slice(0, level), t.Slice(0, level)); err != nil {
			t.Delete()
			return err
		}
	}
	p.texture.Delete()
	p.setTexture(t)
	return nil
}

// copySlice copies all of one to the start of a larger one.
func copySlice(from, to gl.Slice) error {
	source, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{from}})
	if err != nil {
		return err
	}
	defer source.Delete()
	destination, err := gl.NewTargetOn(gl.Attachments{Colors: []gl.Slice{to}})
	if err != nil {
		return err
	}
	defer destination.Delete()
	gl.Blit{From: source, To: destination, ToArea: image.Rectangle{Max: from.Size()}}.Do()
	return nil
}

// halved returns the texels of the next mipmap that lie wholly within an area.
func halved(area image.Rectangle) image.Rectangle {
	return image.Rectangle{Min: area.Min.Add(image.Pt(1, 1)).Div(2), Max: area.Max.Div(2)}
}

// lastLevelOf returns the coarsest mipmap that has a texel wholly within an area.
func lastLevelOf(area image.Rectangle) int {
	level := 0
	for level < lastSpriteLevel && !halved(area).Empty() {
		area = halved(area)
		level++
	}
	return level
}

// bandHeight returns the rows of a picture that are sent at a time: a power of two.
func bandHeight(width int) int {
	const bandBytes = 2 << 20
	return 1 << max(bits.Len(uint(bandBytes/(width*bytesPerPixel)))-1, 0)
}
