package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// none stands in the place of an index or a count where there is none.
const none = -1

// loadNodes fills in the model's nodes: those of the default scene, and any joints outside it.
func (l *loader) loadNodes() error {
	parents, err := l.parents()
	if err != nil {
		return err
	}
	order, err := l.roots(parents)
	if err != nil {
		return err
	}

	if err := l.job.Take(nodeCost*len(l.Nodes), placedNodeCost*len(l.Nodes)); err != nil {
		return err
	}
	l.model.Nodes = slices.Grow(l.model.Nodes, len(order))
	l.placed = slices.Repeat([]int{none}, len(l.Nodes))
	for i := 0; i < len(order); i++ { // breadth first: the list grows on the way
		l.place(order[i], parents)
		order = append(order, l.Nodes[order[i]].Children...)
	}

	l.countSharers()
	for _, index := range order {
		if err := l.loadContents(index, parents); err != nil {
			return fmt.Errorf("node %d: %w", index, err)
		}
	}
	if len(l.Scenes) > 1 {
		l.warn(fmt.Sprintf("the file has %d scenes, and only the default one is loaded", len(l.Scenes)))
	}
	if len(l.Meshes) > 0 && len(l.meshes) == 0 {
		l.warn("the file has meshes, but its scene shows none of them")
	}
	return nil
}

func (l *loader) countSharers() {
	l.sharers = map[number]int{}
	for _, m := range l.Meshes {
		for _, p := range m.Primitives {
			l.sharers[p.Attributes["POSITION"]]++
		}
	}
}

// parents returns each node's parent, or none, and makes sure that the nodes form trees.
func (l *loader) parents() ([]number, error) {
	parents := slices.Repeat([]number{none}, len(l.Nodes))
	for i := range l.Nodes {
		for _, child := range l.Nodes[i].Children {
			if int(child) >= len(l.Nodes) {
				return nil, fmt.Errorf("node %d: its child %d is out of range: there are %d nodes",
					i, child, len(l.Nodes))
			}
			if parents[child] != none {
				const problem = "node %d is a child of both node %d and node %d, which makes a cycle or a shared node"
				return nil, fmt.Errorf(problem, child, parents[child], i)
			}
			parents[child] = number(i)
		}
	}
	return parents, checkNoCycle(parents)
}

// checkNoCycle walks up from each node, until it comes to a root or to where a walk has been.
func checkNoCycle(parents []number) error {
	visitor := make([]int, len(parents)) // which walk first came by, counted from 1
	for i := range parents {
		walk := i + 1
		at := number(i)
		for at != none && visitor[at] == 0 {
			visitor[at] = walk
			at = parents[at]
		}
		if at != none && visitor[at] == walk {
			return fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", at)
		}
	}
	return nil
}

func (l *loader) roots(parents []number) (roots []number, err error) {
	if len(l.Scenes) == 0 {
		for i, parent := range parents {
			if parent == none {
				roots = append(roots, number(i))
			}
		}
		return roots, nil
	}
	return load(nil, l.Scenes, "scene", l.Scene, func(s *struct{ Nodes []number }) ([]number, error) {
		listed := map[number]bool{}
		for _, root := range s.Nodes {
			if int(root) >= len(parents) || parents[root] != none || listed[root] {
				return nil, fmt.Errorf("node %d is out of range, listed twice, or not a root", root)
			}
			listed[root] = true
		}
		return s.Nodes, nil
	})
}

// place adds a node to the model, after those above it, if it is not there yet.
func (l *loader) place(index number, parents []number) int {
	if index == none {
		return none
	}
	if l.placed[index] == none {
		parent := l.place(parents[index], parents)
		l.placed[index] = len(l.model.Nodes)
		source := &l.Nodes[index]
		if source.Matrix != nil && isSheared(*source.Matrix) {
			l.warn("a node's matrix has shear, which is left out: apply its transform before exporting")
		}
		l.model.Nodes = append(l.model.Nodes, scene.ModelNode{Name: source.Name, Parent: parent, Pose: source.pose()})
	}
	return l.placed[index]
}

func (n *node) pose() scene.Pose {
	if n.Matrix != nil {
		return decompose(*n.Matrix)
	}
	q := valueOr(n.Rotation, mgl32.Vec4{0, 0, 0, 1})
	rotation := mgl32.Quat{W: q.W(), V: q.Vec3()}
	scale := valueOr(n.Scale, mgl32.Vec3{1, 1, 1})

	const rounding = 0.005               // by which the length of a rotation may differ from one
	if mgl32.Abs(q.Len()-1) > rounding { // the spec forbids this, and other viewers use it as it stands
		moving := mgl32.Translate3D(n.Translation.Elem())
		scaling := mgl32.Scale3D(scale.Elem())
		return decompose(moving.Mul4(rotation.Mat4()).Mul4(scaling))
	}
	return scene.Pose{Position: n.Translation, Rotation: rotation.Normalize(), Scale: scale}
}

func isSheared(m mgl32.Mat4) bool {
	const rounding = 0.01 // of the cosine between two axes
	for i := range 3 {
		a := m.Col(i).Vec3()
		b := m.Col((i + 1) % 3).Vec3()
		if mgl32.Abs(a.Dot(b)) > rounding*a.Len()*b.Len() {
			return true
		}
	}
	return false
}

// decompose relies on the spec, by which a node's matrix has no shear.
func decompose(m mgl32.Mat4) scene.Pose {
	pose := scene.Pose{Position: m.Col(3).Vec3()}
	mirrored := m.Mat3().Det() < 0
	var axes [3]mgl32.Vec3
	for i := range axes {
		column := m.Col(i).Vec3()
		pose.Scale[i] = column.Len()
		if mirrored && i == 0 {
			pose.Scale[i] = -pose.Scale[i]
		}
		axes[i] = column.Mul(1 / cmp.Or(pose.Scale[i], 1))
	}

	for i := range axes {
		if pose.Scale[i] == 0 { // the other two tell where it points
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
	rotation := mgl32.Mat3FromCols(axes[0], axes[1], axes[2])
	pose.Rotation = mgl32.Mat4ToQuat(rotation.Mat4()).Normalize()
	return pose
}

// loadContents gives a node of the model its camera, light and mesh.
func (l *loader) loadContents(index number, parents []number) (err error) {
	source := &l.Nodes[index]
	l.warnOfExtensions(source.Extensions.names())
	made := &l.model.Nodes[l.placed[index]]
	if source.Camera != nil {
		made.Camera, err = load(nil, l.Cameras, "camera", *source.Camera, (*camera).convert)
		if err != nil {
			return err
		}
	}
	made.Light, err = l.light(source)
	if err != nil || source.Mesh == nil {
		return err
	}
	return l.showMesh(index, parents)
}

// showMesh gives a node's mesh, with its skin and weights, to that node or else to its instances.
func (l *loader) showMesh(index number, parents []number) error {
	source := &l.Nodes[index]
	surfaces, err := l.mesh(*source.Mesh)
	if err != nil {
		return err
	}
	skin, err := l.skinFor(surfaces, source.Skin, parents)
	if err != nil {
		return err
	}
	poses, err := l.instancePoses(source)
	if err != nil {
		return err
	}
	if err := l.countSurfaces(surfaces, max(len(poses), 1)); err != nil {
		return err
	}

	l.addInstances(index, poses)
	weights := restWeights(source, &l.Meshes[*source.Mesh], morphCount(surfaces))
	for _, at := range l.meshNodes(index) {
		made := &l.model.Nodes[at]
		made.Surfaces = surfaces
		made.Skin = skin
		made.Morphs = slices.Clone(weights)
	}
	return nil
}

// countSurfaces counts against the limits what that many nodes show, and their morphs' weights.
func (l *loader) countSurfaces(surfaces []scene.Surface, nodes int) error {
	shown := nodes * max(len(surfaces), 1)
	l.surfaces += shown
	if l.surfaces > maxObjects {
		return fmt.Errorf("the nodes show more than the limit of %d primitives", maxObjects)
	}
	weights := weightCost * shown * morphCount(surfaces)
	if err := l.spend(weights); err != nil {
		return err
	}
	added := shown - 1 // the node itself has been counted
	return l.job.Take(nodeCost*added+weights, placedNodeCost*added+weights)
}

func (c *camera) convert() (*scene.Camera, error) {
	if p := c.Perspective; p != nil {
		const farPerNear = 1e6 // for a camera that sees without end
		return &scene.Camera{FOV: p.Yfov, Near: p.Znear, Far: cmp.Or(p.Zfar, p.Znear*farPerNear)}, nil
	}
	if o := c.Orthographic; o != nil {
		return &scene.Camera{Height: 2 * o.Ymag, Near: cmp.Or(o.Znear, tiny), Far: o.Zfar}, nil
	}
	return nil, errors.New("it is neither perspective nor orthographic")
}
