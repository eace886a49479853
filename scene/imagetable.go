package scene

import "github.com/takt-engine/takt/internal/tables"

// sweepTicks is how long an image that no sprite shows stays in a layer's table. The frames of an
// animation keep their places, and what the game has dropped is soon let go.
const sweepTicks = 256

// fewIdleImages is how many are not worth a sweep before its time.
const fewIdleImages = 64

// An imageTable numbers the images of a layer, so that sprites hold no pointers.
type imageTable struct {
	images  []*Image        // nil where a number is free
	sprites *tables.Sprites // whose Images are the same
	users   []int32
	numbers map[*Image]uint32
	free    []uint32
	last    uint32 // the number looked up last
	idle    int    // times that an image has lost its last user since the sweep
}

func (t *imageTable) use(picture *Image) uint32 {
	if picture == nil {
		panic("scene: a sprite needs an image, but this one is nil")
	}
	if int(t.last) >= len(t.images) || t.images[t.last] != picture {
		t.last = t.number(picture)
	}
	t.users[t.last]++
	return t.last
}

func (t *imageTable) number(picture *Image) uint32 {
	if number, known := t.numbers[picture]; known {
		return number
	}
	if t.numbers == nil {
		t.numbers = map[*Image]uint32{}
	}
	if len(t.free) == 0 && t.idle > fewIdleImages+len(t.images)/2 {
		t.sweep()
	}
	number := uint32(len(t.images))
	if last := len(t.free) - 1; last >= 0 {
		number = t.free[last]
		t.free = t.free[:last]
	} else {
		t.images = append(t.images, nil)
		t.sprites.Images = append(t.sprites.Images, nil)
		t.users = append(t.users, 0)
	}
	t.images[number] = picture
	t.sprites.Images[number] = picture.data()
	t.numbers[picture] = number
	return number
}

func (t *imageTable) drop(number uint32) {
	t.users[number]--
	if t.users[number] == 0 {
		t.idle++
	}
}

func (t *imageTable) sweep() {
	for number, picture := range t.images {
		if picture != nil && t.users[number] == 0 {
			delete(t.numbers, picture)
			t.images[number] = nil
			t.sprites.Images[number] = nil
			t.free = append(t.free, uint32(number))
		}
	}
	t.idle = 0
}
