package render

import "github.com/takt-engine/takt/gl"

// portion is how many vertices a software renderer is given before it is told to start on them. With more, it
// waits longer, and their triangles no longer fit its caches. With fewer, it goes over the picture too often.
const portion = 96_000

// A feeder keeps a software renderer's threads at work. Such a driver sets triangles up on the caller's
// thread, and fills none in until it is flushed: so a crowd is drawn in portions, with a flush after each.
// A GPU is given each draw whole, since a flush can make it store the picture and load it again.
type feeder struct {
	isSoftware bool
	queued     int // vertices, since the last flush
}

// take returns how many of count things, of so many vertices each, to draw next. It is at least one.
func (f *feeder) take(count, verticesEach int) int {
	if !f.isSoftware {
		return count
	}
	if f.queued >= portion {
		gl.Flush()
		f.queued = 0
	}
	fitting := (portion-f.queued)/max(verticesEach, 1) + 1
	taken := min(count, fitting)
	f.queued += taken * verticesEach
	return taken
}

// takeFor is take for a program. A game's own shader may count instances or triangles, so its draws stay whole.
func (f *feeder) takeFor(p *program, count, verticesEach int) int {
	if p.own == nil {
		return f.take(count, verticesEach)
	}
	f.take(1, count*verticesEach)
	return count
}
