package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/bvh"
)

// This file finds the nodes that a ray comes close to.
//
// To file a node's box in a tree costs about as much as to try it by its sphere with dozens of rays. So a
// node that has changed is restless at first: each ray tries it, and it is filed only once it has stood
// still for a few. A scene in which all moves, and which casts a ray or two a tick, builds no tree.

// patience is how many rays try a restless node before it is filed.
const patience = 16

// makeRestless gives a sphere to a node that is at a position in a parent.
func (x *rayIndex) makeRestless(slot int32, mesh *Mesh, position *mgl32.Vec3, parent int32) {
	const spare = 1.001 // rounding adds up along a chain of parents

	t := &x.targets[slot]
	t.x, t.y, t.z = position[0], position[1], position[2]
	if parent != none {
		t.x, t.y, t.z = x.world(parent).Point(t.x, t.y, t.z)
	}
	data := mesh.data()
	center := &data.Center
	reach := data.Radius + sqrt(center[0]*center[0]+center[1]*center[1]+center[2]*center[2])
	if len(data.MorphReach) > 0 {
		reach += x.morphReach(slot, mesh)
	}
	t.radius = spare * reach * t.stretch // only its square is used

	t.patience = patience
	if !t.isRestless {
		t.isRestless = true
		x.restless = append(x.restless, slot)
	}
}

// meetNodes tries each node whose box the ray enters.
func (s *search) meetNodes() {
	x := s.index
	kept := x.restless[:0]
	for _, slot := range x.restless {
		t := &x.targets[slot]
		if t.patience <= 1 {
			x.settle(slot)
			continue
		}
		t.patience--
		kept = append(kept, slot)
		if !t.isMissed(s) {
			s.meetIfInBox(slot)
		}
	}
	x.restless = kept

	// A filed node has the same tests, so that even what only rounding decides comes out the same.
	x.boxes.Walk(&s.ray, func(slot int32) {
		switch t := &x.targets[slot]; {
		case t.isRestless: // that was its old box
		case x.nodes.data.Parts.Values[slot].Skinned:
			s.meetNode(slot, s.ray.Near)
		case !t.isMissed(s):
			s.meetIfInBox(slot)
		}
	})
}

// isMissed reports whether the line of a ray passes by the node's sphere.
func (t *target) isMissed(s *search) bool {
	x, y, z := float64(t.x)-s.origin.x, float64(t.y)-s.origin.y, float64(t.z)-s.origin.z
	miss := vector{x: x, y: y, z: z}.cross(s.direction)
	return miss.dot(miss) > float64(t.radius)*float64(t.radius)
}

func (s *search) meetIfInBox(slot int32) {
	var around bvh.Box
	s.index.bound(slot, s.sight != nil, &around)
	if enter, ok := s.ray.Enters(&around); ok && around.IsFinite() {
		s.meetNode(slot, enter)
	}
}

// settle files a node that was restless, if it still needs a box.
func (x *rayIndex) settle(slot int32) {
	t := &x.targets[slot]
	if t.patience > 0 {
		var around bvh.Box
		x.bound(slot, true, &around)
		x.boxes.Reserve(len(x.targets))
		x.boxes.Put(slot, &around)
	}
	t.patience = 0
	t.isRestless = false
}

// bound sets around to hold a node that has no skin. With mayTurn it does so in any view, if the node
// was a billboard when the materials were last polled.
func (x *rayIndex) bound(slot int32, mayTurn bool, around *bvh.Box) {
	mesh := x.nodes.data.Parts.Values[slot].Surface.Mesh
	world := x.world(slot)
	reach := x.morphReach(slot, mesh)
	mesh.bounds.carry(world, reach, around)
	if mayTurn && x.materials.stateOf(slot) != int(NoBillboard) {
		var turned bvh.Box
		mesh.bounds.turnAnyWay(world, reach, &turned)
		around.Include(&turned)
	}
}

// carry sets around to hold all that is within reach of b, once that is transformed.
func (b *box) carry(t *tables.Transform, reach float32, around *bvh.Box) {
	const spare = 4 * rounding // more than the triangles' own boxes have

	x, y, z := (b.low[0]+b.high[0])/2, (b.low[1]+b.high[1])/2, (b.low[2]+b.high[2])/2
	halfX, halfY, halfZ := b.high[0]-x+reach, b.high[1]-y+reach, b.high[2]-z+reach
	margin := spare * (abs(x) + abs(y) + abs(z) + halfX + halfY + halfZ)
	halfX, halfY, halfZ = halfX+margin, halfY+margin, halfZ+margin

	x, y, z = t.Point(x, y, z)
	sideX := abs(t[0])*halfX + abs(t[1])*halfY + abs(t[2])*halfZ
	sideY := abs(t[4])*halfX + abs(t[5])*halfY + abs(t[6])*halfZ
	sideZ := abs(t[8])*halfX + abs(t[9])*halfY + abs(t[10])*halfZ
	margin = spare * (abs(x) + abs(y) + abs(z) + sideX + sideY + sideZ)
	around.Low[0], around.High[0] = x-sideX-margin, x+sideX+margin
	around.Low[1], around.High[1] = y-sideY-margin, y+sideY+margin
	around.Low[2], around.High[2] = z-sideZ-margin, z+sideZ+margin
}

// turnAnyWay is carry for a transform that may be given any rotation in place of its own.
func (b *box) turnAnyWay(t *tables.Transform, reach float32, around *bvh.Box) {
	var radius float32
	for axis := range b.low {
		radius += t.Axis(axis).Len() * (max(b.high[axis], -b.low[axis]) + reach)
	}
	x, y, z := t.Origin()
	origin := box{low: mgl32.Vec3{x, y, z}, high: mgl32.Vec3{x, y, z}}
	origin.carry(&noTransform, radius, around)
}
