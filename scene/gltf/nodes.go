package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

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
	l.placed = slices.Repeat([]int{-1}, len(l.Nodes))
	l.sharers = map[number]int{}
	for _, m := range l.Meshes {
		for _, p := range m.Primitives {
			l.sharers[p.Attributes["POSITION"]]++
		}
	}
	for i := 0; i < len(order); i++ {
		l.place(order[i], parents)
		order = append(order, l.Nodes[order[i]].Children...)
	}
	surfaces := 0
	for _, index := range order {
		if err := l.furnish(index, parents); err != nil {
			return fmt.Errorf("node %d: %w", index, err)
		}
		if surfaces += len(l.model.Nodes[l.placed[index]].Surfaces); surfaces > maxObjects {
			return fmt.Errorf("the nodes show more than the limit of %d primitives", maxObjects)
		}
	}
	return nil
}

// parents returns each node's parent, or -1, and makes sure that the nodes form trees.
func (l *loader) parents() ([]number, error) {
	parents := slices.Repeat([]number{-1}, len(l.Nodes))
	for i := range l.Nodes {
		for _, child := range l.Nodes[i].Children {
			if int(child) >= len(l.Nodes) {
				return nil, fmt.Errorf("node %d: its child %d is out of range: there are %d nodes", i, child, len(l.Nodes))
			}
			if parents[child] >= 0 {
				return nil, fmt.Errorf("node %d is a child of both node %d and node %d, which makes a cycle or a shared node", child, parents[child], i)
			}
			parents[child] = number(i)
		}
	}
	visitor := make([]int, len(l.Nodes)) // which walk up first came by, counted from 1
	for i := range l.Nodes {
		at := number(i)
		for ; at >= 0 && visitor[at] == 0; at = parents[at] {
			visitor[at] = i + 1
		}
		if at >= 0 && visitor[at] == i+1 {
			return nil, fmt.Errorf("node %d is its own ancestor: the nodes form a cycle", at)
		}
	}
	return parents, nil
}

func (l *loader) roots(parents []number) (roots []number, err error) {
	if len(l.Scenes) == 0 {
		for i, parent := range parents {
			if parent < 0 {
				roots = append(roots, number(i))
			}
		}
		return roots, nil
	}
	return load(nil, l.Scenes, "scene", l.Scene, func(s *struct{ Nodes []number }) ([]number, error) {
		listed := map[number]bool{}
		for _, root := range s.Nodes {
			if int(root) >= len(parents) || parents[root] >= 0 || listed[root] {
				return nil, fmt.Errorf("node %d is out of range, listed twice, or not a root", root)
			}
			listed[root] = true
		}
		return s.Nodes, nil
	})
}

// place adds a node to the model, after those above it, if it is not there yet.
func (l *loader) place(index number, parents []number) int {
	if index < 0 {
		return -1
	}
	if l.placed[index] < 0 {
		parent := l.place(parents[index], parents)
		l.placed[index] = len(l.model.Nodes)
		l.model.Nodes = append(l.model.Nodes, scene.ModelNode{Name: l.Nodes[index].Name, Parent: parent, Pose: l.Nodes[index].pose()})
	}
	return l.placed[index]
}

func (n *node) pose() scene.Pose {
	if n.Matrix != nil {
		return decompose(*n.Matrix)
	}
	q := or(n.Rotation, mgl32.Vec4{0, 0, 0, 1})
	rotation, scale := mgl32.Quat{W: q[3], V: q.Vec3()}, or(n.Scale, mgl32.Vec3{1, 1, 1})
	if mgl32.Abs(q.Len()-1) > 0.005 { // the spec forbids this, and other viewers use it as it stands
		return decompose(mgl32.Translate3D(n.Translation.Elem()).Mul4(rotation.Mat4()).Mul4(mgl32.Scale3D(scale.Elem())))
	}
	return scene.Pose{Position: n.Translation, Rotation: rotation.Normalize(), Scale: scale}
}

// decompose relies on the spec, by which a node's matrix has no shear.
func decompose(m mgl32.Mat4) scene.Pose {
	pose := scene.Pose{Position: m.Col(3).Vec3()}
	var axes [3]mgl32.Vec3
	for i := range axes {
		if pose.Scale[i] = m.Col(i).Vec3().Len(); i == 0 && m.Mat3().Det() < 0 {
			pose.Scale[i] = -pose.Scale[i]
		}
		axes[i] = m.Col(i).Vec3().Mul(1 / cmp.Or(pose.Scale[i], 1))
	}
	for i := range axes {
		if pose.Scale[i] == 0 {
			axes[i] = axes[(i+1)%3].Cross(axes[(i+2)%3])
		}
	}
	pose.Rotation = mgl32.Mat4ToQuat(mgl32.Mat3FromCols(axes[0], axes[1], axes[2]).Mat4()).Normalize()
	return pose
}

// furnish gives a node of the model its mesh, skin and camera.
func (l *loader) furnish(index number, parents []number) (err error) {
	source, made := &l.Nodes[index], l.model.Nodes[l.placed[index]]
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
		if made.Skin != nil && surface.Mesh.JointCount() > len(made.Skin.Joints) {
			return fmt.Errorf("its mesh uses joint %d, out of range for the %d of its skin", surface.Mesh.JointCount()-1, len(made.Skin.Joints))
		}
	}
	l.model.Nodes[l.placed[index]] = made
	return err
}

func (l *loader) skin(index number, parents []number) (*scene.Skin, error) {
	return load(l.skins, l.Skins, "skin", index, func(s *skin) (_ *scene.Skin, err error) {
		binds := slices.Repeat([]mgl32.Mat4{mgl32.Ident4()}, len(s.Joints))
		if s.InverseBindMatrices != nil {
			if binds, err = vectors[mgl32.Mat4](l, *s.InverseBindMatrices); err != nil {
				return nil, err
			}
		}
		made := &scene.Skin{}
		for i, joint := range s.Joints {
			if int(joint) >= len(l.Nodes) || i >= len(binds) {
				return nil, fmt.Errorf("joint %d is out of range, or has no inverse bind matrix", i)
			}
			made.Joints, made.InverseBinds = append(made.Joints, l.place(joint, parents)), append(made.InverseBinds, scene.NewTransform(binds[i]))
		}
		return made, nil
	})
}

func (c *camera) convert() (*scene.Camera, error) {
	if p := c.Perspective; p != nil {
		return &scene.Camera{FOV: p.Yfov, Near: p.Znear, Far: cmp.Or(p.Zfar, p.Znear*1e6)}, nil
	}
	if o := c.Orthographic; o != nil {
		return &scene.Camera{Height: 2 * o.Ymag, Near: cmp.Or(o.Znear, tiny), Far: o.Zfar}, nil
	}
	return nil, errors.New("it is neither perspective nor orthographic")
}
