package scene

import (
	"math"

	"github.com/takt-engine/takt/internal/tables"
)

// sweepTicks is how long an image that no sprite shows stays in a layer's table. The frames of an
// animation keep their places, and what the game has dropped is soon let go.
const sweepTicks = 256

// So few idle images, or pixels of them, are not worth a sweep before its time.
const (
	fewIdleImages = 64
	fewIdlePixels = 1 << 20
)

// An imageTable numbers the images of a layer, so that sprites hold no pointers.
type imageTable struct {
	images  []*Image        // nil where a number is free
	sprites *tables.Sprites // whose Images are the same
	numbers map[*Image]uint32
	free    []uint32
	last    uint32 // the number looked up last

	// Since the sweep: how often an image has lost its last user, and the pixels that those had to themselves.
	idle, idlePixels int
}

func (t *imageTable) use(picture *Image) uint32 {
	if picture == nil {
		panic("scene: a sprite needs an image, but this one is nil")
	}
	if int(t.last) >= len(t.images) || t.images[t.last] != picture {
		t.last = t.number(picture)
	}
	t.sprites.Images[t.last].Users++
	return t.last
}

func (t *imageTable) number(picture *Image) uint32 {
	if number, known := t.numbers[picture]; known {
		return number
	}
	if t.numbers == nil {
		t.numbers = map[*Image]uint32{}
	}
	manyIdle := len(t.free) == 0 && t.idle > fewIdleImages+len(t.images)/2
	if manyIdle || t.idlePixels > fewIdlePixels {
		t.sweep()
	}
	number := uint32(len(t.images))
	if last := len(t.free) - 1; last >= 0 {
		number = t.free[last]
		t.free = t.free[:last]
	} else {
		t.images = append(t.images, nil)
		t.sprites.Images = append(t.sprites.Images, tables.ImageUse{})
	}
	t.images[number] = picture
	t.sprites.Images[number] = tables.ImageUse{Image: picture.data(), LeastScale: math.MaxFloat32}
	t.numbers[picture] = number
	return number
}

func (t *imageTable) drop(number uint32) {
	use := &t.sprites.Images[number]
	use.Users--
	if use.Users > 0 {
		return
	}
	t.idle++
	if use.Area.Empty() {
		size := use.Bounds().Size()
		t.idlePixels += size.X * size.Y
	}
}

func (t *imageTable) sweep() {
	for number, picture := range t.images {
		if picture != nil && t.sprites.Images[number].Users == 0 {
			delete(t.numbers, picture)
			t.images[number] = nil
			t.sprites.Images[number] = tables.ImageUse{}
			t.free = append(t.free, uint32(number))
		}
	}
	t.idle = 0
	t.idlePixels = 0
}
