package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file finds how near and how far a view has anything to see, so that no cascade is drawn for nothing.

// depths is a range of distances ahead of a camera. It is empty if near is beyond far.
type depths struct{ near, far float32 }

// clipDepths returns those of a lens's near and far planes.
func clipDepths(lens *tables.Lens) depths {
	scale := lens.Projection.At(2, 2)
	offset := lens.Projection.At(2, 3)
	if lens.Orthographic() {
		return depths{near: (offset + 1) / scale, far: (offset - 1) / scale}
	}
	return depths{near: offset / (scale - 1), far: min(mgl32.Abs(offset/(scale+1)), endlessRadius)}
}

// crossSection returns the rectangle that a lens sees at a depth, in its own space: the middle, and
// the way from there to a corner.
func crossSection(lens *tables.Lens, depth float32) (middle mgl32.Vec3, corner mgl32.Vec2) {
	p := &lens.Projection
	corner = mgl32.Vec2{1 / p.At(0, 0), 1 / p.At(1, 1)}
	if !lens.Orthographic() {
		corner = corner.Mul(depth)
	}
	middle = mgl32.Vec3{p.At(0, 2) * corner[0], p.At(1, 2) * corner[1], -depth}
	return middle, mgl32.Vec2{mgl32.Abs(corner[0]), mgl32.Abs(corner[1])}
}

// seenDepths returns where a view may meet the box around its nodes. A stage may draw anywhere.
func (r *Renderer) seenDepths(v *view) depths {
	lens := &v.resolved.Lens
	seen := clipDepths(lens)
	if r.hasStageInWorld(v) {
		return seen
	}
	nodes := v.world.boxAround(v.camera.inside)
	if nodes.low[0] > nodes.high[0] {
		return depths{near: 1}
	}

	// The box around a cross section grows evenly with the depth, so two of them tell all.
	atCamera := boxAroundSection(lens, 0)
	farthest := boxAroundSection(lens, lastSliceEnd)
	for axis := range nodes.low {
		lowSlope := (farthest.low[axis] - atCamera.low[axis]) / lastSliceEnd
		highSlope := (farthest.high[axis] - atCamera.high[axis]) / lastSliceEnd
		seen.keepAbove(nodes.low[axis]-atCamera.high[axis], highSlope)
		seen.keepAbove(atCamera.low[axis]-nodes.high[axis], -lowSlope)
	}

	forward := lens.Placement.Col(2).Vec3().Mul(-1)
	middle := nodes.low.Add(nodes.high).Mul(0.5).Sub(lens.Placement.Col(3).Vec3()).Dot(forward)
	reach := nodes.high.Sub(nodes.low).Mul(0.5).Dot(absolute(forward))
	return depths{near: max(seen.near, middle-reach), far: min(seen.far, middle+reach)}
}

// keepAbove leaves the depths at which slope × depth is at least that much.
func (d *depths) keepAbove(least, slope float32) {
	const slack = 1e-3 // for rounding
	switch {
	case slope > slack:
		d.near = max(d.near, least/slope-slack)
	case slope < -slack:
		d.far = min(d.far, least/slope+slack)
	}
}

// A box lies along the world's axes.
type box struct{ low, high mgl32.Vec3 }

func newBox(center, half mgl32.Vec3) box { return box{low: center.Sub(half), high: center.Add(half)} }

func boxAroundSection(lens *tables.Lens, depth float32) box {
	middle, corner := crossSection(lens, depth)
	right := absolute(lens.Placement.Col(0).Vec3()).Mul(corner[0])
	up := absolute(lens.Placement.Col(1).Vec3()).Mul(corner[1])
	return newBox(lens.Placement.Mul4x1(middle.Vec4(1)).Vec3(), right.Add(up))
}

// boxAround returns one that holds the nodes that are marked.
func (w *world) boxAround(marked []bool) box {
	const far = math.MaxFloat32
	all := box{low: mgl32.Vec3{far, far, far}, high: mgl32.Vec3{-far, -far, -far}}
	for slot, isMarked := range marked {
		if !isMarked || all.holds(&w.bounds.spheres[slot]) {
			continue
		}
		one := w.boxOf(slot)
		if !one.isFinite() { // nothing of it is drawn
			continue
		}
		for axis := range all.low {
			all.low[axis] = min(all.low[axis], one.low[axis])
			all.high[axis] = max(all.high[axis], one.high[axis])
		}
	}
	return all
}

func (b *box) isFinite() bool {
	size := b.high.Sub(b.low)
	return size[0]+size[1]+size[2] < math.MaxFloat32
}

func (b *box) holds(s *sphere) bool {
	return s.x-s.radius >= b.low[0] && s.x+s.radius <= b.high[0] &&
		s.y-s.radius >= b.low[1] && s.y+s.radius <= b.high[1] &&
		s.z-s.radius >= b.low[2] && s.z+s.radius <= b.high[2]
}

// boxOf is tighter than a node's sphere where it can be, since that of a floor reaches far above and below it.
func (w *world) boxOf(slot int) box {
	s := &w.bounds.spheres[slot]
	g := w.groupOf[slot]
	if g.recipe.features&(skin|morphs|billboard) != 0 || g.material.reach() > 0 {
		return newBox(s.center(), mgl32.Vec3{s.radius, s.radius, s.radius})
	}
	low, high := g.Surface.Mesh.Bounds()
	transform := &w.nodes.World.Values[slot]
	var half mgl32.Vec3
	for axis := range half {
		half = half.Add(absolute(transform.Axis(axis)).Mul((high[axis] - low[axis]) / 2))
	}
	return newBox(s.center(), half)
}

func absolute(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{mgl32.Abs(v[0]), mgl32.Abs(v[1]), mgl32.Abs(v[2])}
}
