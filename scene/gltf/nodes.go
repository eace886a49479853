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

	l.placed = slices.Repeat([]int{none}, len(l.Nodes))
	for i := 0; i < len(order); i++ { // breadth first: the list grows on the way
		l.place(order[i], parents)
		order = append(order, l.Nodes[order[i]].Children...)
	}

	l.countSharers()
	surfaces := 0
	for _, index := range order {
		if err := l.loadContents(index, parents); err != nil {
			return fmt.Errorf("node %d: %w", index, err)
		}
		surfaces += len(l.model.Nodes[l.placed[index]].Surfaces)
		if surfaces > maxObjects {
			return fmt.Errorf("the nodes show more than the limit of %d primitives", maxObjects)
		}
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

// loadContents gives a node of the model its mesh, skin and camera.
func (l *loader) loadContents(index number, parents []number) (err error) {
	source := &l.Nodes[index]
	made := l.model.Nodes[l.placed[index]] // a copy, since a skin may add nodes and so move them all
	if source.Mesh != nil {
		made.Surfaces, err = l.mesh(*source.Mesh)
	}
	if source.Skin != nil && err == nil {
		made.Skin, err = l.skin(*source.Skin, parents)
	}
	if source.Camera != nil && err == nil {
		made.Camera, err = load(nil, l.Cameras, "camera", *source.Camera, (*camera).convert)
	}

	for _, surface := range made.Surfaces {
		needed := surface.Mesh.JointCount()
		if made.Skin != nil && needed > len(made.Skin.Joints) {
			return fmt.Errorf("its mesh uses joint %d, out of range for the %d of its skin",
				needed-1, len(made.Skin.Joints))
		}
	}
	l.model.Nodes[l.placed[index]] = made
	return err
}

func (l *loader) skin(index number, parents []number) (*scene.Skin, error) {
	return load(l.skins, l.Skins, "skin", index, func(s *skin) (*scene.Skin, error) {
		binds, err := l.inverseBinds(s)
		if err != nil {
			return nil, err
		}

		made := &scene.Skin{}
		for i, joint := range s.Joints {
			if int(joint) >= len(l.Nodes) || i >= len(binds) {
				return nil, fmt.Errorf("joint %d is out of range, or has no inverse bind matrix", i)
			}
			made.Joints = append(made.Joints, l.place(joint, parents))
			made.InverseBinds = append(made.InverseBinds, binds[i])
		}
		return made, nil
	})
}

func (l *loader) inverseBinds(s *skin) ([]mgl32.Mat4, error) {
	if s.InverseBindMatrices == nil {
		return slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, len(s.Joints)), nil
	}
	return vectors[mgl32.Mat4](l, *s.InverseBindMatrices)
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
