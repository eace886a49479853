package scene

import (
	"slices"

	"github.com/takt-engine/takt/internal/digest"
)

// A nodeContent is all that a node is, but for its parent.
type nodeContent struct {
	pose     Pose
	hidden   bool
	color    Color
	mesh     *Mesh
	material *Material
	tags     uint32
}

func (n *nodes) content(at int) nodeContent {
	part := &n.data.Parts.Values[at]
	return nodeContent{
		pose:     n.poses.Now.Values[at],
		hidden:   n.states[at].hidden,
		color:    Color(n.data.Paints.Values[at].Color),
		mesh:     part.Surface.Mesh,
		material: part.Surface.Material,
		tags:     part.Tags,
	}
}

func (c *nodeContent) take(from *nodeContent, changed attributes) {
	take(&c.pose.Position, &from.pose.Position, changed, positionAttribute)
	take(&c.pose.Rotation, &from.pose.Rotation, changed, rotationAttribute)
	take(&c.pose.Scale, &from.pose.Scale, changed, scaleAttribute)
	take(&c.hidden, &from.hidden, changed, hiddenAttribute)
	take(&c.color, &from.color, changed, colorAttribute)
	take(&c.mesh, &from.mesh, changed, meshAttribute)
	take(&c.material, &from.material, changed, materialAttribute)
	take(&c.tags, &from.tags, changed, tagsAttribute)
}

// A nodeAudit is what an audit remembers of a scene's nodes.
type nodeAudit struct {
	audit     *audit
	retouches retouches[nodeContent]
}

// noteAdded reports whether the node counts.
func (a *nodeAudit) noteAdded(at int) bool {
	a.retouches.reset(at, a.audit.open)
	return a.audit.open
}

func (a *nodeAudit) noteChange(n Node, changed attributes) {
	at := n.index()
	if unsaved := a.retouches.noteChange(at, changed, a.audit.open); unsaved != 0 {
		now := n.nodes.content(at)
		a.retouches[at].was.take(&now, unsaved)
	}
}

func (a *nodeAudit) noteTeleport(at int) { a.retouches.reclaimIfCounted(at, positionAttribute) }

func (a *nodeAudit) noteAnimated(at int) {
	a.retouches.reclaimIfCounted(at, positionAttribute|rotationAttribute|scaleAttribute)
}

// NodeNumber returns what a recording knows a node by: its place, from 1, among all that the scene
// was given other than between ticks. It returns 0 for any other.
func (a *audit) NodeNumber(n Node) uint32 {
	if !n.Alive() || n.nodes != &a.scene.nodes {
		return 0
	}
	return n.nodes.links[n.slot].number
}

// NumberedNode is the reverse of [audit.NodeNumber]. It returns the zero Node if that one is gone.
func (a *audit) NumberedNode(number uint32) Node {
	all := &a.scene.nodes
	for at := range all.links {
		if all.links[at].number == number && number != 0 && all.pool.InUse(at) {
			return all.handle(int32(at))
		}
	}
	return Node{}
}

// sumNodes returns the digest of all nodes, in any order, each with all that carries it.
func (a *audit) sumNodes() (whole digest.Digest) {
	all := &a.scene.nodes
	a.sumEachNode()
	if all.reordered {
		all.reorder()
	}
	for _, at := range all.children {
		if above := a.nodes[all.states[at].parent]; a.nodes[at] != 0 && above != 0 {
			a.nodes[at] = a.nodes[at].And(above)
		}
	}
	for _, node := range a.nodes {
		whole += node
	}
	for _, held := range all.lights {
		if node := a.digestNode(held.node); node != 0 {
			whole += node.And(a.tally.add(nodeLights, a.fields.light(held.Light)))
		}
	}
	for _, held := range all.morphs.held {
		weights := a.digestWeights(held)
		if node := a.digestNode(held.node); node != 0 && weights != 0 {
			whole += node.And(a.tally.add(nodePoses, weights))
		}
	}
	for _, f := range a.scene.figures {
		if node := a.digestNode(f.Node); node != 0 && f.now.clip != nil {
			whole += node.And(a.tally.add(nodeClips, f.digestClips()))
		}
	}
	return whole
}

// sumEachNode sets a.nodes to the digest of each alone, or to zero for one that does not count.
func (a *audit) sumEachNode() {
	all := &a.scene.nodes
	var own nodeAudit
	if a.follows() {
		own = *all.audit
	}
	a.nodes = slices.Grow(a.nodes[:0], len(all.states))[:len(all.states)]
	clear(a.nodes)

	var last Surface // neighbours mostly share theirs
	surface := a.digestSurface(last)
	for at := range all.states {
		retouched := own.retouches.of(at)
		if !all.pool.InUse(at) || retouched&existence != 0 {
			continue
		}
		c := all.content(at)
		if retouched != 0 {
			c.take(&own.retouches[at].was, retouched)
		}
		if c.mesh == nil && all.states[at].hasPieces { // its look counts in those
			c = nodeContent{pose: c.pose, hidden: c.hidden, color: White}
		}
		if c.mesh != last.Mesh || c.material != last.Material {
			last = Surface{Mesh: c.mesh, Material: c.material}
			surface = a.digestSurface(last)
		}
		a.tally[nodeCount]++
		pose := a.tally.add(nodePoses, c.pose.digest())
		appearance := surface.And(c.color.digest()).Bool(c.hidden)
		if c.tags != 0 {
			appearance = appearance.Int(int(c.tags))
		}
		a.nodes[at] = pose.And(a.tally.add(nodeAppearances, appearance))
	}
}

func (a *audit) digestSurface(s Surface) digest.Digest {
	return a.fields.mesh(s.Mesh).And(a.fields.material(s.Material))
}

// digestNode returns zero for a node that does not count.
func (a *audit) digestNode(n Node) digest.Digest {
	if !n.Alive() || n.nodes != &a.scene.nodes {
		return 0
	}
	return a.nodes[n.slot]
}

func (p *Pose) digest() digest.Digest {
	at, turn, size := &p.Position, &p.Rotation, &p.Scale
	placed := digest.Pair(at[0], at[1]).And(digest.Pair(at[2], size[0])).And(digest.Pair(size[1], size[2]))
	return placed.And(digest.Pair(turn.W, turn.V[0]).And(digest.Pair(turn.V[1], turn.V[2])))
}

// digestWeights returns zero if they all are.
func (a *audit) digestWeights(held *heldMorphs) (sum digest.Digest) {
	for i, w := range held.weights {
		weight := w.now
		if a.follows() {
			weight = w.audited
		}
		if weight != 0 {
			sum = sum.Int(i).Floats(weight)
		}
	}
	return sum
}

// digestClips covers what is playing. What that does to the figure is in the poses and weights of its nodes.
func (f *Figure) digestClips() digest.Digest {
	sum := digest.Digest(0).Text(f.now.clip.Name).Floats(f.now.time, f.Speed).Bool(f.Once)
	if f.faded < f.fade {
		sum = sum.Floats(f.faded, f.fade)
	}
	return sum
}
