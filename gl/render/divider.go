package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// The middle of a lake says little about what is in front of it, but its plane does. So a large flat node
// divides the sorted nodes into those behind it and those before it, and each part may be divided again.
// A slab, such as a thin box or rippled water, does so by the side of its bounds that faces the eye.

const (
	maxDivisions = 6   // one within another
	overBodies   = 1.5 // how many times larger a flat node must be than some node that is not flat,
	overFlats    = 4   // or else than the mean of the other flat ones
	slabRatio    = 4   // how many times wider than thick a slab is, at least
)

// A divider holds the room that dividing needs, to use again.
type divider struct {
	world    *world
	eye      mgl32.Vec4 // a point, or the way to an orthographic camera
	on, near []uint32
	divided  bool // the last time
}

// divideEachOrder divides each run of nodes that have the same Order.
func (d *divider) divideEachOrder(w *world, nodes []uint32, lens *tables.Lens) {
	d.world = w
	d.divided = false
	d.eye = lens.Eye()
	first := 0
	for at, slot := range nodes {
		if w.groupOf[slot].recipe.order != w.groupOf[nodes[first]].recipe.order {
			d.divide(nodes[first:at], maxDivisions)
			first = at
		}
	}
	d.divide(nodes[first:], maxDivisions)
}

func (d *divider) divide(nodes []uint32, divisions int) {
	if len(nodes) < 2 || divisions == 0 {
		return
	}
	chosen, found := d.choose(nodes)
	if !found {
		return
	}
	d.divided = true
	const slack = 1e-5 // of its size
	surface := d.planeOf(chosen)
	thickness := slack * d.sizeOf(chosen)

	far := nodes[:0]
	d.on = append(d.on[:0], chosen)
	d.near = d.near[:0]
	for _, slot := range nodes {
		switch height, reach := d.measure(slot, &surface); {
		case slot == chosen:
		case mgl32.Abs(height)+reach <= thickness:
			d.on = append(d.on, slot)
		case height < -reach/2: // those that are half through it keep their order among themselves
			far = append(far, slot)
		default:
			d.near = append(d.near, slot)
		}
	}
	near := nodes[len(far)+len(d.on):]
	copy(nodes[len(far):], d.on)
	copy(near, d.near)

	d.divide(far, divisions-1)
	d.divide(near, divisions-1)
}

// choose returns the largest flat node or slab, if that stands out from the rest.
func (d *divider) choose(nodes []uint32) (chosen uint32, found bool) {
	var largest, largestBody, sum, flats float32
	smallestBody := float32(math.MaxFloat32)
	for _, slot := range nodes {
		size := d.sizeOf(slot)
		if !d.world.groupOf[slot].recipe.canDivide() {
			smallestBody = min(smallestBody, size)
			largestBody = max(largestBody, size)
			continue
		}
		sum += size
		flats++
		if size > largest {
			largest = size
			chosen = slot
		}
	}
	smallest := smallestBody
	if flats > 0 {
		smallest = min(smallest, sum/flats)
	}
	least := max(largest, overBodies*smallest)
	if largestBody > least {
		if slab, isThere := d.largestSlab(nodes, least); isThere {
			return slab, true
		}
	}
	standsOut := flats > 1 && largest > overFlats*(sum-largest)/(flats-1)
	return chosen, standsOut || largest/overBodies > smallestBody
}

// largestSlab looks among the nodes that are larger than least.
func (d *divider) largestSlab(nodes []uint32, least float32) (chosen uint32, found bool) {
	for _, slot := range nodes {
		size := d.sizeOf(slot)
		if size <= least || d.world.groupOf[slot].recipe.features&ofPlacing != 0 {
			continue
		}
		if _, isSlab := d.thinAxis(slot); isSlab {
			chosen, found, least = slot, true, size
		}
	}
	return chosen, found
}

// thinAxis returns the one of its own along which a node is thinnest in the world.
func (d *divider) thinAxis(slot uint32) (thinnest int, isSlab bool) {
	low, high := d.world.groupOf[slot].Surface.Mesh.Bounds()
	var size mgl32.Vec3
	for axis := range size {
		size[axis] = (high[axis] - low[axis]) * d.world.nodes.World.Values[slot].Axis(axis).Len()
		if size[axis] < size[thinnest] {
			thinnest = axis
		}
	}
	width := min(size[(thinnest+1)%3], size[(thinnest+2)%3])
	return thinnest, width > slabRatio*size[thinnest]
}

// sizeOf returns the radius of a node, leaving aside what a game's shader may do to it.
func (d *divider) sizeOf(slot uint32) float32 {
	radius := d.world.bounds.spheres[slot].radius
	if g := d.world.groupOf[slot]; g.radius >= endlessRadius {
		return g.meshData.Radius * mgl32.Abs(d.world.nodes.Stretch[slot])
	}
	return radius
}

// planeOf returns that of a flat node or a slab, facing the eye.
func (d *divider) planeOf(slot uint32) plane {
	g := d.world.groupOf[slot]
	if g.recipe.canDivide() {
		own := &g.outline.plane
		normal := mgl32.Vec3{own.x, own.y, own.z}
		return d.facingEye(slot, normal.Mul(-own.offset), normal)
	}

	axis, _ := d.thinAxis(slot)
	var normal mgl32.Vec3
	normal[axis] = 1
	low, high := g.Surface.Mesh.Bounds()
	middle := d.facingEye(slot, low.Add(high).Mul(0.5), normal)
	across := d.world.nodes.World.Values[slot].Axis(axis).Mul(high[axis] - low[axis])
	middle.offset -= mgl32.Abs(across.Dot(mgl32.Vec3{middle.x, middle.y, middle.z})) / 2
	return middle
}

// facingEye returns the plane through a point of a node's own space.
func (d *divider) facingEye(slot uint32, ownPoint, ownNormal mgl32.Vec3) plane {
	t := &d.world.nodes.World.Values[slot]
	x, y, z := t.Axis(0), t.Axis(1), t.Axis(2)
	normal := y.Cross(z).Mul(ownNormal[0]).Add(z.Cross(x).Mul(ownNormal[1])).Add(x.Cross(y).Mul(ownNormal[2]))
	var point mgl32.Vec3
	point[0], point[1], point[2] = t.Point(ownPoint.Elem())

	toEye := d.eye.Vec3().Sub(point.Mul(d.eye.W()))
	if normal.Dot(toEye) < 0 {
		normal = normal.Mul(-1)
	}
	return planeThrough(point, normal)
}

// measure returns how far the middle of a node is in front of a plane, and how far it reaches towards that.
func (d *divider) measure(slot uint32, surface *plane) (height, reach float32) {
	s := &d.world.bounds.spheres[slot]
	g := d.world.groupOf[slot]
	height = surface.distance(s.x, s.y, s.z)
	size := d.sizeOf(slot)
	if mgl32.Abs(height) > size || g.recipe.features&ofPlacing != 0 {
		return height, size
	}

	normal := mgl32.Vec3{surface.x, surface.y, surface.z}
	low, high := g.Surface.Mesh.Bounds()
	for axis := range low {
		reach += mgl32.Abs(d.world.nodes.World.Values[slot].Axis(axis).Dot(normal)) * (high[axis] - low[axis]) / 2
	}
	return height, min(reach, size)
}
