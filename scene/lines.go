package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// MaxLines is how many a scene keeps of one tick, or of one frame. Further ones take their place.
const MaxLines = 1 << 20

// DrawLine shows a line among the nodes, for debugging, with nothing to remove. One that a tick draws
// is shown until the next tick, and one from Game.Frame for that frame. It is not lit, and no replay compares it.
func (s *Scene) DrawLine(from, to mgl32.Vec3, tint Color) {
	t := &s.backstage().Tables
	ends := &t.FrameLines
	if s.clock.ticking {
		ends = &t.TickLines
	}
	if len(*ends) == 2*MaxLines {
		*ends = (*ends)[:0]
	}
	*ends = append(*ends,
		tables.LineEnd{Position: from, Color: color.NRGBA(tint)},
		tables.LineEnd{Position: to, Color: color.NRGBA(tint)})
}

// DrawBox is [Scene.DrawLine] for the twelve edges of the box between two corners.
func (s *Scene) DrawBox(low, high mgl32.Vec3, tint Color) {
	for along := range 3 {
		first := (along + 1) % 3
		second := (along + 2) % 3
		for _, a := range [...]float32{low[first], high[first]} {
			for _, b := range [...]float32{low[second], high[second]} {
				from := low
				from[first] = a
				from[second] = b
				to := from
				to[along] = high[along]
				s.DrawLine(from, to, tint)
			}
		}
	}
}

// BeginFrame drops the lines of the last one, in the scenes that the views see too.
func (b *backstage) BeginFrame() {
	for v := range b.scene.allViews {
		t := &v.seen.backstage().Tables
		t.FrameLines = t.FrameLines[:0]
		v.seen.sketches.beginFrame()
	}
}
