package scene

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene/internal/bvh"
)

// meshesChanged counts the times that [Mesh.Set] has changed a mesh. It spares each ray a look at them all.
var meshesChanged atomic.Uint32

// A rayIndex is where rays find a scene's nodes. A scene has none until its first ray. From then on each
// node that changes is noted, and the next ray brings just those up to date.
//
// It reads nothing that a frame works out, so a ray finds the same whatever has been drawn.
type rayIndex struct {
	nodes   *nodes
	boxes   bvh.Forest         // in the world, by slot
	targets []target           // by slot
	worlds  []tables.Transform // by slot, where the target has one

	changed  []int32
	restless []int32 // see ray_bounds.go

	// A mesh or a material may change without a word to its nodes.
	meshes    watchedSet[*Mesh]     // by version
	materials watchedSet[*Material] // by whether it is a billboard
	polled    uint32                // meshesChanged, when the meshes were last looked at

	poses rayPoses
}

// A target is a node as the last ray knew it.
type target struct {
	// A sphere about its origin that holds it, however it is turned. A skinned node has none.
	x, y, z, radius float32

	stretch  float32 // as in tables.Nodes, but that it stays while the node is hidden
	patience uint8   // how many more rays try it before it is filed; zero if it has been, or needs no box

	hidden     bool // or carried by one that is
	hasWorld   bool
	isChanged  bool // it is listed in changed
	isRestless bool // it is listed in restless
	isWatched  bool // its mesh and material are
	isJoint    bool
	isPosed    bool // it has a posed shape
}

var noTransform = tables.NewTransform(mgl32.Ident4())

func (n *nodes) rayIndex() *rayIndex {
	if n.rays == nil {
		count := len(n.states)
		n.rays = &rayIndex{
			nodes:    n,
			targets:  make([]target, count),
			changed:  make([]int32, 0, count),
			worlds:   make([]tables.Transform, count),
			restless: make([]int32, 0, count),
		}
		for slot := range int32(count) {
			n.rays.noteChange(slot)
		}
	}
	return n.rays
}

// noteAdded must be told of each node that is added. Like the next three, it does nothing for nil.
func (x *rayIndex) noteAdded(slot int32) {
	if x == nil {
		return
	}
	if int(slot) == len(x.targets) {
		x.targets = append(x.targets, target{})
		x.worlds = append(x.worlds, tables.Transform{})
	}
	x.noteSurface(slot)
}

// noteChange must be told of each node that moves, is hidden or shown, or has a weight set.
func (x *rayIndex) noteChange(slot int32) {
	if x != nil && !x.targets[slot].isChanged {
		x.targets[slot].isChanged = true
		x.changed = append(x.changed, slot)
	}
}

// noteSurface must be told of each node whose mesh or material changes. It lets go of the old ones at
// once, or they would stay on the GPU until the next ray.
func (x *rayIndex) noteSurface(slot int32) {
	if x == nil {
		return
	}
	x.noteChange(slot)
	x.meshes.leave(slot)
	x.materials.leave(slot)
	x.targets[slot].isWatched = false
}

// noteRemoved must be told of each node that is removed.
func (x *rayIndex) noteRemoved(slot int32) {
	if x != nil {
		x.noteSurface(slot)
		x.forgetSkin(slot)
	}
}

func (x *rayIndex) noteEach(slots []int32) {
	for _, slot := range slots {
		x.noteChange(slot)
	}
}

// pollMeshes notes the nodes of each mesh that has been set.
func (x *rayIndex) pollMeshes() {
	changed := meshesChanged.Load()
	if changed == x.polled {
		return
	}
	x.polled = changed
	for _, w := range x.meshes.all {
		if version := w.value.data().Version; version != w.state {
			w.state = version
			x.noteEach(w.users)
		}
	}
}

// pollMaterials notes the nodes of each material that has become a billboard, or is one no longer.
func (x *rayIndex) pollMaterials() {
	for _, w := range x.materials.all {
		if billboard := int(w.value.Billboard); billboard != w.state {
			w.state = billboard
			x.noteEach(w.users)
		}
	}
}

// update works out again each node that has changed, or whose parent or joints have.
func (x *rayIndex) update() {
	x.pollMeshes()
	links := x.nodes.links
	for i := 0; i < len(x.changed); i++ {
		for child := links[x.changed[i]].firstChild; child != none; child = links[child].next {
			x.noteChange(child)
		}
	}
	for _, slot := range x.changed {
		if x.targets[slot].isChanged {
			x.updateNode(slot)
		}
	}
	x.changed = x.changed[:0]
	x.updateSkins()
}

// updateNode brings a node up to date, after any that carries it.
func (x *rayIndex) updateNode(slot int32) {
	t := &x.targets[slot]
	state := &x.nodes.states[slot]
	pose := &x.nodes.poses.Now.Values[slot]
	t.isChanged = false
	t.hasWorld = false
	t.patience = 0
	t.hidden = state.hidden
	t.stretch = pose.stretch()
	if state.parent != none {
		above := &x.targets[state.parent]
		if above.isChanged {
			x.updateNode(state.parent)
		}
		t.hidden = t.hidden || above.hidden
		t.stretch *= above.stretch
	}

	part := &x.nodes.data.Parts.Values[slot]
	if !t.isWatched {
		t.isWatched = true
		x.watch(slot, part.Surface)
	}
	if t.isPosed {
		x.dropPosedShape(slot)
	}
	if t.isJoint {
		x.outdateSkinsOf(slot)
	}
	switch {
	case !t.shows(part.Surface.Mesh):
		x.boxes.Remove(slot)
	case part.Skinned:
		x.outdateSkin(x.skinOf(slot))
	default:
		x.makeRestless(slot, part.Surface.Mesh, &pose.Position, state.parent)
	}
}

// shows reports whether the node has triangles to meet, with that mesh.
func (t *target) shows(mesh *Mesh) bool {
	return mesh != nil && !t.hidden && mesh.geometry.Primitive == Triangles
}

// world returns the transform of a node that is up to date.
func (x *rayIndex) world(slot int32) *tables.Transform {
	if !x.targets[slot].hasWorld {
		x.composeWorld(slot)
	}
	return &x.worlds[slot]
}

func (x *rayIndex) composeWorld(slot int32) {
	x.targets[slot].hasWorld = true
	world := &x.worlds[slot]
	x.nodes.poses.Now.Values[slot].compose(world)
	if parent := x.nodes.states[slot].parent; parent != none {
		local := *world
		world.SetProduct(x.world(parent), &local)
	}
}

func (x *rayIndex) watch(slot int32, surface Surface) {
	mesh, material := surface.Mesh, surface.Material
	if mesh != nil && !mesh.shared {
		x.meshes.join(slot, mesh, mesh.data().Version)
	}
	if mesh != nil && material != nil {
		x.materials.join(slot, material, int(material.Billboard))
	}
}
