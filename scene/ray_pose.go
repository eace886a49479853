package scene

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/bvh"
)

// This file gives rays the shapes that skins and morphs make. A node's box needs only its joints and
// weights. Its vertices are posed when a ray enters that box, and kept until the pose changes.

type rayPoses struct {
	skinByUser   map[int32]*raySkin
	skinsByJoint map[int32][]*raySkin
	outdated     []*raySkin

	shapes map[int32]*posedShape // by slot
	spare  []*posedShape
}

// A raySkin is a skin as the last ray knew it.
type raySkin struct {
	held       heldSkin
	transforms []tables.Transform // by joint, from its meshes to the world
	isOutdated bool
}

// A posedShape is one node's mesh in its pose: in the world if it is skinned.
type posedShape struct {
	positions []mgl32.Vec3
	triangles bvh.Tree
}

// skinOf returns the skin of a skinned node.
func (x *rayIndex) skinOf(slot int32) *raySkin {
	if x.poses.skinByUser[slot] == nil {
		x.learnSkins()
	}
	return x.poses.skinByUser[slot]
}

// learnSkins takes in those of the figures that were placed since it last did, which are the last in the list.
func (x *rayIndex) learnSkins() {
	p := &x.poses
	if p.skinByUser == nil {
		p.skinByUser = map[int32]*raySkin{}
		p.skinsByJoint = map[int32][]*raySkin{}
	}
	for _, held := range slices.Backward(x.nodes.skins) {
		first := slices.IndexFunc(held.users, Node.Alive)
		if first < 0 {
			continue
		}
		if p.skinByUser[held.users[first].slot] != nil {
			return
		}
		skin := &raySkin{held: held, transforms: make([]tables.Transform, len(held.joints))}
		for _, user := range held.users {
			if user.Alive() {
				p.skinByUser[user.slot] = skin
			}
		}
		for _, joint := range held.joints {
			if joint.Alive() {
				x.targets[joint.slot].isJoint = true
				p.skinsByJoint[joint.slot] = append(p.skinsByJoint[joint.slot], skin)
			}
		}
	}
}

// forgetSkin parts a node that is removed from the skins that it uses, or is a joint of.
func (x *rayIndex) forgetSkin(slot int32) {
	delete(x.poses.skinByUser, slot)
	if t := &x.targets[slot]; t.isJoint {
		x.outdateSkinsOf(slot)
		delete(x.poses.skinsByJoint, slot)
		t.isJoint = false
	}
}

func (x *rayIndex) outdateSkinsOf(joint int32) {
	for _, skin := range x.poses.skinsByJoint[joint] {
		x.outdateSkin(skin)
	}
}

func (x *rayIndex) outdateSkin(skin *raySkin) {
	if !skin.isOutdated {
		skin.isOutdated = true
		x.poses.outdated = append(x.poses.outdated, skin)
	}
}

// updateSkins files the users of each outdated skin again. All joints must be up to date.
func (x *rayIndex) updateSkins() {
	for _, skin := range x.poses.outdated {
		skin.isOutdated = false
		for i, joint := range skin.held.joints {
			skin.transforms[i] = tables.Transform{}
			if joint.Alive() {
				skin.transforms[i].SetProduct(x.world(joint.slot), &skin.held.inverseBinds[i])
			}
		}
		for _, user := range skin.held.users {
			if user.Alive() && user.part().Skinned && x.targets[user.slot].shows(user.Mesh()) {
				x.dropPosedShape(user.slot)
				x.putSkinnedBox(user, skin)
			}
		}
	}
	x.poses.outdated = slices.Delete(x.poses.outdated, 0, len(x.poses.outdated))
}

// has reports whether a joint is there. What any other bends is met by no ray.
func (s *raySkin) has(joint int) bool {
	return joint < len(s.held.joints) && s.held.joints[joint].Alive()
}

// skinStretch returns what a skinned node is drawn with.
func (x *rayIndex) skinStretch(slot int32) float32 {
	mesh := x.nodes.data.Parts.Values[slot].Surface.Mesh
	return skinnedStretch(x.poses.skinByUser[slot].transforms, mesh.mainJoint)
}

// jointBounds is what is needed to bound a skinned mesh in any pose.
type jointBounds struct {
	boxes []box // by joint: around the vertices that it bends

	// Over all vertices. Each is 1 if weights are as glTF wants them.
	leastSum, mostSum float32
	mostMagnitude     float32 // of a sum that takes negative weights as positive
}

func (m *Mesh) jointBounds() *jointBounds {
	m.rays.mutex.Lock()
	defer m.rays.mutex.Unlock()
	if version := m.data().Version; m.rays.jointsVersion != version {
		m.rays.jointsVersion = version
		m.rays.joints.measure(&m.geometry, m.JointCount())
	}
	return &m.rays.joints
}

func (b *jointBounds) measure(g *Geometry, joints int) {
	*b = jointBounds{boxes: b.boxes[:0], leastSum: 1, mostSum: 1, mostMagnitude: 1}
	for range joints {
		b.boxes = append(b.boxes, emptyBox())
	}
	for vertex := range g.Joints {
		var sum, magnitude float32
		for joint, weight := range g.influences(vertex) {
			if weight != 0 {
				b.boxes[joint].add(g.Positions[vertex].Elem())
				sum += weight
				magnitude += abs(weight)
			}
		}
		b.leastSum = min(b.leastSum, sum)
		b.mostSum = max(b.mostSum, sum)
		b.mostMagnitude = max(b.mostMagnitude, magnitude)
	}
}

// putSkinnedBox bounds each joint's vertices as that joint alone would place them. Any mix lies within.
func (x *rayIndex) putSkinnedBox(user Node, skin *raySkin) {
	mesh := user.Mesh()
	bounds := mesh.jointBounds()
	reach := x.morphReach(user.slot, mesh)
	whole := bvh.Empty()
	for joint := range bounds.boxes {
		if own := &bounds.boxes[joint]; own.low[0] <= own.high[0] && skin.has(joint) {
			var around bvh.Box
			own.carry(&skin.transforms[joint], reach, &around)
			if around.IsFinite() {
				whole.Include(&around)
			}
		}
	}
	// Weights that do not add up to 1 scale a vertex about the world's origin.
	for axis := range whole.Low {
		middle := (whole.Low[axis] + whole.High[axis]) / 2
		half := (whole.High[axis] - middle) * bounds.mostMagnitude
		whole.Low[axis] = min(middle*bounds.leastSum, middle*bounds.mostSum) - half
		whole.High[axis] = max(middle*bounds.leastSum, middle*bounds.mostSum) + half
	}
	x.boxes.Put(user.slot, &whole)
}

// morphReach returns the farthest that a node's weights can move a vertex of its mesh.
func (x *rayIndex) morphReach(slot int32, mesh *Mesh) (reach float32) {
	for i, farthest := range mesh.data().MorphReach {
		reach += abs(x.nodes.morphs.weight(slot, i)) * farthest
	}
	return reach
}

// posedShape returns nil for a node that shows its mesh as that is.
func (x *rayIndex) posedShape(slot int32) *posedShape {
	p := &x.poses
	if x.targets[slot].isPosed {
		return p.shapes[slot]
	}
	part := &x.nodes.data.Parts.Values[slot]
	mesh := part.Surface.Mesh
	if !part.Skinned && x.morphReach(slot, mesh) == 0 {
		return nil
	}

	g := &mesh.geometry
	shape := takeSpare(&p.spare)
	shape.positions = append(shape.positions[:0], g.Positions...)
	for i := range g.Morphs {
		g.Morphs[i].apply(shape.positions, x.nodes.morphs.weight(slot, i))
	}
	if part.Skinned {
		p.skinByUser[slot].bend(shape.positions, g)
	}
	g.boxTriangles(shape.positions, &shape.triangles)

	if p.shapes == nil {
		p.shapes = map[int32]*posedShape{}
	}
	p.shapes[slot] = shape
	x.targets[slot].isPosed = true
	return shape
}

func (x *rayIndex) dropPosedShape(slot int32) {
	if p := &x.poses; x.targets[slot].isPosed {
		x.targets[slot].isPosed = false
		p.spare = append(p.spare, p.shapes[slot])
		delete(p.shapes, slot)
	}
}

// bend takes the positions of a geometry's vertices into the world.
func (s *raySkin) bend(positions []mgl32.Vec3, g *Geometry) {
	for vertex := range g.Joints {
		p := &positions[vertex]
		var sumX, sumY, sumZ float32
		for joint, weight := range g.influences(vertex) {
			switch {
			case weight == 0:
			case !s.has(int(joint)):
				sumX = float32(math.NaN())
			default:
				x, y, z := s.transforms[joint].Point(p[0], p[1], p[2])
				sumX += x * weight
				sumY += y * weight
				sumZ += z * weight
			}
		}
		p[0], p[1], p[2] = sumX, sumY, sumZ
	}
}
