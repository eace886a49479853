package scene

import "github.com/takt-engine/takt/internal/digest"

// A nodeContent is all that a node is, but for its parent.
type nodeContent struct {
	pose     Pose
	hidden   bool
	color    Color
	mesh     *Mesh
	material *Material
}

func (n *nodes) content(at int) nodeContent {
	shown := &n.data.Parts.Values[at]
	return nodeContent{
		pose: n.poses.Now.Values[at], hidden: n.slots[at].hidden, color: n.data.Paints.Values[at].Color,
		mesh: shown.Mesh, material: shown.Material,
	}
}

func (c *nodeContent) take(from *nodeContent, parts part) {
	take(&c.pose.Position, &from.pose.Position, parts, positionPart)
	take(&c.pose.Rotation, &from.pose.Rotation, parts, rotationPart)
	take(&c.pose.Scale, &from.pose.Scale, parts, scalePart)
	take(&c.hidden, &from.hidden, parts, hiddenPart)
	take(&c.color, &from.color, parts, colorPart)
	take(&c.mesh, &from.mesh, parts, meshPart)
	take(&c.material, &from.material, parts, materialPart)
}

// A nodeAudit is what an audit remembers of a scene's nodes.
type nodeAudit struct {
	audit     *Audit
	retouches retouches[nodeContent]
}

// noteAdded reports whether the node counts.
func (a *nodeAudit) noteAdded(at int) bool {
	a.retouches.reset(at, a.audit.open)
	return a.audit.open
}

func (a *nodeAudit) noteChange(n Node, parts part) {
	at := n.index()
	if a.audit.open {
		a.retouches.reclaim(at, parts)
	} else if fresh := parts &^ a.retouches.parts(at); fresh != 0 {
		r, now := a.retouches.edit(at), n.nodes.content(at)
		r.was.take(&now, fresh)
		r.parts |= fresh
	}
}

func (a *nodeAudit) noteTeleport(at int) { a.retouches.reclaimIfCounted(at, positionPart) }

func (a *nodeAudit) noteAnimated(at int) {
	a.retouches.reclaimIfCounted(at, positionPart|rotationPart|scalePart)
}

// NodeNumber returns what a recording knows a node by: its place, from 1, among all that the scene
// was given other than between ticks. It returns 0 for any other.
func (a *Audit) NodeNumber(n Node) uint32 {
	if !n.Alive() || n.nodes != &a.scene.nodes {
		return 0
	}
	return n.nodes.links[n.slot].number
}

// NumberedNode is the reverse of [Audit.NodeNumber]. It returns the zero Node if that one is gone.
func (a *Audit) NumberedNode(number uint32) Node {
	all := &a.scene.nodes
	for at := range all.links {
		if all.links[at].number == number && number != 0 && all.slots[at].generation%2 == 1 {
			return all.handle(int32(at))
		}
	}
	return Node{}
}

// sumNodes returns the digest of all nodes, in any order, each with all that carries it.
func (a *Audit) sumNodes() (whole digest.Digest) {
	all := &a.scene.nodes
	a.sumEachNode()
	if all.reordered {
		all.reorder()
	}
	for _, at := range all.children {
		if above := a.nodes[all.slots[at].parent]; a.nodes[at] != 0 && above != 0 {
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
	for _, f := range a.scene.figures {
		if node := a.digestNode(f.Node); node != 0 && f.now.clip != nil {
			whole += node.And(a.tally.add(nodeClips, f.digestClips()))
		}
	}
	return whole
}

// sumEachNode sets a.nodes to the digest of each alone, or to zero for one that does not count.
func (a *Audit) sumEachNode() {
	all := &a.scene.nodes
	var own nodeAudit
	if a.follows() {
		own = *all.audit
	}
	a.nodes = append(a.nodes[:0], make([]digest.Digest, len(all.slots))...)

	var last Surface // neighbours mostly share theirs
	surface := a.digestSurface(last)
	for at := range all.slots {
		retouched := own.retouches.parts(at)
		if all.slots[at].generation%2 == 0 || retouched&existence != 0 {
			continue
		}
		c := all.content(at)
		if retouched != 0 {
			c.take(&own.retouches[at].was, retouched)
		}
		if c.mesh != last.Mesh || c.material != last.Material {
			last = Surface{Mesh: c.mesh, Material: c.material}
			surface = a.digestSurface(last)
		}
		a.tally[nodeCount]++
		pose := a.tally.add(nodePoses, c.pose.digest())
		look := a.tally.add(nodeLooks, surface.And(c.color.digest()).Bool(c.hidden))
		a.nodes[at] = pose.And(look)
	}
}

func (a *Audit) digestSurface(s Surface) digest.Digest {
	return a.fields.mesh(s.Mesh).And(a.fields.material(s.Material))
}

// digestNode returns zero for a node that does not count.
func (a *Audit) digestNode(n Node) digest.Digest {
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

// digestClips covers what is playing. What that does to the figure is in the poses of its nodes.
func (f *Figure) digestClips() digest.Digest {
	sum := digest.Digest(0).Text(f.now.clip.Name).Floats(f.now.time, f.Speed).Bool(f.Once)
	if f.faded < f.fade {
		sum = sum.Floats(f.faded, f.fade)
	}
	return sum
}
