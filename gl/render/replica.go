package render

import (
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
)

const (
	mergeGap   = 1024     // unchanged values that are cheaper to send again than a second call is to make
	smallTable = 64 << 10 // bytes, up to which sending all is as cheap as sending some
	fewChanges = 4        // of every so many values, one may change for only those to be sent
	ringSize   = 3        // the frames in flight that are usual, and the one being drawn
)

// A replica keeps a table on the GPU the same as a column.
//
// It never writes to memory that a draw may still be reading, since some drivers would wait for that.
// A large table is patched if the GPU is done with it. If not, much change goes into fresh memory, and a
// little into the next of a ring of tables.
type replica[T any] struct {
	texel   gl.Texel
	read    column.Reader
	ring    [ringSize]ringTable[T]
	current int
}

type ringTable[T any] struct {
	table     *gl.Table[T] // nil until it is needed
	read      column.Reader
	readUntil int // the last frame that may have drawn from it
}

// sync uploads what has changed, and reports whether anything had.
func (r *replica[T]) sync(c *column.Column[T], gpu *flight) bool {
	changed := 0
	for first, end := range c.Changes(&r.read) {
		changed += end - first
	}
	t := &r.ring[r.current]
	if changed == 0 && t.table != nil {
		return false
	}

	bytes := len(c.Values) * int(unsafe.Sizeof(c.Values[0]))
	if t.table == nil || bytes <= smallTable {
		t.replace(c, r.texel)
		return true
	}

	t.readUntil = gpu.frame - 1
	if !gpu.hasFinished(t.readUntil) && changed*fewChanges <= len(c.Values) {
		r.current = (r.current + 1) % ringSize
		t = &r.ring[r.current]
	}
	if t.table != nil && t.table.Len() >= len(c.Values) && gpu.hasFinished(t.readUntil) {
		t.patch(c)
	} else {
		t.replace(c, r.texel)
	}
	return true
}

// syncIfAny is sync for a column that is mostly empty.
func (r *replica[T]) syncIfAny(c *column.Column[T], gpu *flight) {
	if len(c.Values) > 0 {
		r.sync(c, gpu)
	}
}

// replace sends all of the column, into fresh memory.
func (t *ringTable[T]) replace(c *column.Column[T], texel gl.Texel) {
	if t.table == nil {
		t.table = gl.NewTable[T](texel)
	}
	sendAll(t.table, c.Values)
	c.CatchUp(&t.read)
}

// sendAll replaces a table's content. A table that grows takes some of the slice's spare room too, and
// shrinks only by much: while it keeps its size, a driver can use the same memory again.
func sendAll[T any](table *gl.Table[T], values []T) {
	const leastSpare = 64
	length := table.Len()
	switch {
	case length == 0 || length > cap(values) || length > len(values)+len(values)/2+leastSpare:
		length = len(values)
	case length < len(values):
		length = min(len(values)+len(values)/8+leastSpare, cap(values))
	}
	table.Set(values[:length])
}

// patch sends what has changed since this table was last written.
func (t *ringTable[T]) patch(c *column.Column[T]) {
	from, to := 0, 0
	for first, end := range c.Changes(&t.read) {
		if from == to || first-to > mergeGap {
			t.table.Update(from, c.Values[from:to])
			from = first
		}
		to = end
	}
	t.table.Update(from, c.Values[from:to])
}

func (r *replica[T]) bind(unit int) { r.ring[r.current].table.Bind(unit) }

// bindOr binds another table if the replica has none.
func (r *replica[T]) bindOr(unit int, other *gl.Table[mgl32.Vec4]) {
	if r.ring[r.current].table == nil {
		other.Bind(unit)
	} else {
		r.bind(unit)
	}
}

func (r *replica[T]) delete() {
	for i := range r.ring {
		if t := &r.ring[i]; t.table != nil {
			t.table.Delete()
		}
	}
}
