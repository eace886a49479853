package gl

import "github.com/takt-engine/takt/internal/mainthread"

// live counts the objects that have been made and not deleted.
var live int

// Live returns how many of this package's OpenGL objects exist, but for fences, to find leaks by.
func Live() int {
	mainthread.Check()
	return live
}

// object is what all of OpenGL's named objects share.
type object struct{ id uint32 }

// generate makes an object with one of OpenGL's Gen functions.
func generate(gen func(count int32, names *uint32)) object {
	mainthread.Check()
	gen(1, &scratch.name)
	return adopt(scratch.name)
}

// adopt takes charge of an object that OpenGL has made.
func adopt(name uint32) object {
	live++
	return object{id: name}
}

// ID returns OpenGL's name for the object. It panics if the object was deleted.
func (o *object) ID() uint32 {
	mainthread.Check()
	if o.id == 0 {
		panic("gl: a deleted object cannot be used")
	}
	return o.id
}

// release deletes the object, once, with one of OpenGL's Delete functions.
func (o *object) release(remove func(count int32, names *uint32)) {
	if o.id == 0 {
		return
	}
	scratch.name = o.ID()
	remove(1, &scratch.name)
	o.id = 0
	live--
}
