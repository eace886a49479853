package render

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/column"
)

// A sphere bounds a node in the world.
type sphere struct{ x, y, z, radius float32 }

// The radii of a node that shows nothing, and of a mesh that may be drawn anywhere.
const (
	noRadius      = -math.MaxFloat32
	endlessRadius = 1e30
)

// bounds is the spheres of a world's nodes, which all of its views are culled by.
type bounds struct {
	spheres  []sphere // by node
	moved    []uint32 // the nodes whose sphere the last update has changed
	touched  bool     // it has found any node moved or turned
	revision int      // how many updates there have been
	read     column.Reader
}

// outdate has the next update work out every sphere.
func (b *bounds) outdate() { b.read = column.Reader{} }

func (b *bounds) update(w *world) {
	b.revision++
	b.spheres = append(b.spheres, make([]sphere, len(w.groupOf)-len(b.spheres))...)
	b.moved = slices.Grow(b.moved[:0], len(b.spheres))
	b.touched = false
	for first, end := range w.nodes.World.Changes(&b.read) {
		b.touched = true
		b.updateRange(w, first, end)
	}
}

func (b *bounds) updateRange(w *world, first, end int) {
	transforms := w.nodes.World.Values[first:end]
	stretches := w.nodes.Stretch[first:end]
	spheres := b.spheres[first:end]
	for i, g := range w.groupOf[first:end] {
		s := sphere{radius: noRadius}
		s.x, s.y, s.z = transforms[i].Origin()
		switch {
		case g == nil || stretches[i] == 0:
		case g.Skinned || g.morphing:
			s = bentSphere(w, g, first+i)
		case g.offCenter:
			s.x, s.y, s.z = transforms[i].Point(g.center[0], g.center[1], g.center[2])
			fallthrough
		default:
			s.radius = g.radius * mgl32.Abs(stretches[i])
		}
		if s != spheres[i] {
			spheres[i] = s
			b.moved = append(b.moved, uint32(first+i))
		}
	}
}

// bentSphere bounds a mesh that has morphs or a skin, and lists those morphs for the shader.
func bentSphere(w *world, g *group, slot int) sphere {
	radius := g.radius
	if g.morphing {
		radius += w.morphs.update(w, g, slot)
	}
	if g.Skinned {
		return skinnedSphere(w, g, slot, radius)
	}
	s := sphere{radius: radius * mgl32.Abs(w.nodes.Stretch[slot])}
	s.x, s.y, s.z = w.nodes.World.Values[slot].Point(g.center.Elem())
	return s
}

// skinnedSphere bounds the mesh as each joint alone would place it. Any mix of those lies within.
func skinnedSphere(w *world, g *group, slot int, radius float32) sphere {
	joints := w.nodes.Joints.Values[w.nodes.Paints.Values[slot].FirstJoint:]
	var s sphere
	s.x, s.y, s.z = joints[0].Point(g.center.Elem())
	var offset, scale float32 // the largest of each, squared
	for i := range min(g.meshData.Joints, len(joints)) {
		t := &joints[i]
		x, y, z := t.Point(g.center[0], g.center[1], g.center[2])
		offset = max(offset, square(x-s.x, y-s.y, z-s.z))
		scale = max(scale, square(t[0], t[4], t[8]), square(t[1], t[5], t[9]), square(t[2], t[6], t[10]))
	}
	s.radius = sqrt(offset) + radius*sqrt(scale)
	return s
}

func square(x, y, z float32) float32 { return x*x + y*y + z*z }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
