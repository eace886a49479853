package gltf

import (
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// This file reads EXT_mesh_gpu_instancing. Each instance becomes a node: the renderer draws those
// that share a mesh in one call anyway.

// instancePoses returns where a node's mesh is shown, within the node. It is nil for a plain node.
func (l *loader) instancePoses(n *node) ([]scene.Pose, error) {
	instancing, err := extension[struct{ Attributes attributes }](n.Extensions, instancingExtension)
	if err != nil || len(instancing.Attributes) == 0 {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(instancing.Attributes)) {
		if name != "TRANSLATION" && name != "ROTATION" && name != "SCALE" {
			l.warn(fmt.Sprintf("the attribute %.60q of instances is left out", name))
		}
	}

	list := &attributeList{attributes: instancing.Attributes}
	translations := attribute(l, list, "TRANSLATION", vectors[mgl32.Vec3])
	rotations := attribute(l, list, "ROTATION", vectors[mgl32.Vec4])
	scales := attribute(l, list, "SCALE", vectors[mgl32.Vec3])
	if list.err != nil {
		return nil, fmt.Errorf("%s: %w", instancingExtension, list.err)
	}
	if list.count > maxObjects {
		return nil, fmt.Errorf("it has more than the limit of %d instances", maxObjects)
	}

	poses := make([]scene.Pose, list.count)
	for i := range poses {
		var instance node
		if translations != nil {
			instance.Translation = translations[i]
		}
		if rotations != nil {
			unit := mgl32.Quat{W: rotations[i].W(), V: rotations[i].Vec3()}.Normalize() // it may be quantised
			instance.Rotation = new(unit.V.Vec4(unit.W))
		}
		if scales != nil {
			instance.Scale = &scales[i]
		}
		poses[i] = instance.pose()
	}
	return poses, nil
}

func (l *loader) addInstances(index number, poses []scene.Pose) {
	for _, pose := range poses {
		l.instances[index] = append(l.instances[index], len(l.model.Nodes))
		l.model.Nodes = append(l.model.Nodes, scene.ModelNode{Parent: l.placed[index], Pose: pose})
	}
}

// meshNodes returns which of the model's nodes show the mesh of a node of the file: at least one.
func (l *loader) meshNodes(index number) []int {
	if instances := l.instances[index]; instances != nil {
		return instances
	}
	return []int{l.placed[index]}
}
