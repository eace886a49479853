package scene

import (
	"iter"
	"slices"

	"github.com/takt-engine/takt/internal/tables"
)

// A heldSkin is a skin in a figure.
type heldSkin struct {
	inverseBinds []tables.Transform
	joints       []Node
	users        []Node // whose meshes it bends
	first        int    // of its transforms in the table of joints
}

func (n *nodes) resolveSkins(since uint32) {
	n.skins = slices.DeleteFunc(n.skins, func(h heldSkin) bool { return !slices.ContainsFunc(h.users, Node.Alive) })
	first := 0
	for i := range n.skins {
		n.resolveSkin(&n.skins[i], first, since)
		first += len(n.skins[i].joints)
	}
}

// resolveSkin brings a skin's transforms up to date, in the table of joints from first on.
func (n *nodes) resolveSkin(skin *heldSkin, first int, since uint32) {
	joints := &n.data.Joints
	end := first + len(skin.joints)
	for len(joints.Values) < end {
		joints.Append(tables.Transform{})
	}
	shifted := skin.first != first
	skin.first = first

	moved := shifted
	for i, joint := range skin.joints {
		if shifted || n.states[joint.slot].touchedSince(since) && joint.Alive() {
			joints.Edit(first+i).SetProduct(&n.data.World.Values[joint.slot], &skin.inverseBinds[i])
			moved = true
		}
	}
	for _, user := range skin.users {
		if !user.Alive() || !user.part().Skinned {
			continue
		}
		slot := int(user.slot)
		var stretch float32
		if !n.states[slot].isOutOfSight() {
			stretch = skinnedStretch(joints.Values[first:end], user.Mesh().mainJoint)
		}
		if moved || stretch != n.data.Stretch[slot] {
			n.data.World.Edit(slot) // its bounds have changed
			n.data.Paints.Edit(slot).FirstJoint = uint32(first)
			n.drawWithStretch(slot, stretch)
		}
	}
}

// skinnedStretch returns 1 for a mesh that those joints bend, -1 if they mirror it, or 0 if they shrink it
// to nothing. The transform of the mesh's own node has no say, as in glTF. A mesh is drawn with its faces
// all one way round, so the joint that carries most of it decides, unless that one is flat.
func skinnedStretch(joints []tables.Transform, mainJoint int) float32 {
	var stretch float32
	for i := range joints {
		joint := &joints[(mainJoint+i)%len(joints)]
		x, y, z := joint.Axis(0), joint.Axis(1), joint.Axis(2)
		switch volume := x.Cross(y).Dot(z); {
		case volume < 0:
			return -1
		case volume > 0:
			return 1
		case x.LenSqr()+y.LenSqr()+z.LenSqr() > 0:
			stretch = 1
		}
	}
	return stretch
}

// influences yields the joints that bend a vertex, each with its weight.
func (g *Geometry) influences(vertex int) iter.Seq2[uint16, float32] {
	return func(yield func(joint uint16, weight float32) bool) {
		for k, joint := range g.Joints[vertex] {
			if !yield(joint, g.Weights[vertex][k]) {
				return
			}
		}
		if len(g.MoreJoints) == 0 {
			return
		}
		for k, joint := range g.MoreJoints[vertex] {
			if !yield(joint, g.MoreWeights[vertex][k]) {
				return
			}
		}
	}
}

// heaviestJoint returns the one of that many which has the most weight over all vertices.
func (g *Geometry) heaviestJoint(count int) int {
	if count == 0 {
		return 0
	}
	totals := make([]float32, count)
	for vertex := range g.Joints {
		for joint, weight := range g.influences(vertex) {
			totals[joint] += weight
		}
	}
	return max(0, slices.Index(totals, slices.Max(totals))) // none is found if a weight is NaN
}
