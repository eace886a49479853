package gltf

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	jointsPerSet = 4
	maxJoints    = 2 * jointsPerSet // of a vertex
)

// A jointSet has four joints and their weights for each vertex.
type jointSet struct{ joints, weights []mgl32.Vec4 }

// jointSets reads JOINTS_0 with WEIGHTS_0, and so on for as long as there are both.
func (l *loader) jointSets(list *attributeList) (sets []jointSet) {
	for {
		suffix := strconv.Itoa(len(sets))
		joints := attribute(l, list, "JOINTS_"+suffix, vectors[mgl32.Vec4])
		weights := attribute(l, list, "WEIGHTS_"+suffix, vectors[mgl32.Vec4])
		if len(joints) == 0 || len(weights) == 0 {
			break
		}
		sets = append(sets, jointSet{joints: joints, weights: weights})
	}

	given := 0
	for name := range list.attributes {
		if strings.HasPrefix(name, "JOINTS") || strings.HasPrefix(name, "WEIGHTS") {
			given++
		}
	}
	if given > 2*len(sets) {
		l.warn("a mesh's joints and weights do not come in pairs numbered from 0: the rest are left out")
	}
	return sets
}

// bindJoints gives each vertex its joints. The second four are set only if some vertex needs them.
func (l *loader) bindJoints(g *scene.Geometry, sets []jointSet) {
	if len(sets) == 0 {
		return
	}
	count := len(g.Positions)
	g.Joints = make([][jointsPerSet]uint16, count)
	g.Weights = make([]mgl32.Vec4, count)
	most := 0
	for i := range count {
		v := influencesOn(i, sets)
		most = max(most, v.found)
		g.Joints[i] = [jointsPerSet]uint16(v.joints[:jointsPerSet])
		g.Weights[i] = mgl32.Vec4(v.weights[:jointsPerSet])
		if v.found <= jointsPerSet {
			continue
		}
		if g.MoreJoints == nil {
			g.MoreJoints = make([][jointsPerSet]uint16, count)
			g.MoreWeights = make([]mgl32.Vec4, count)
		}
		g.MoreJoints[i] = [jointsPerSet]uint16(v.joints[jointsPerSet:])
		g.MoreWeights[i] = mgl32.Vec4(v.weights[jointsPerSet:])
	}
	if most > maxJoints {
		l.warn("a vertex follows more than eight joints: the eight heaviest are used")
	}
}

// influences are the joints that move one vertex. A joint with no weight is zero.
type influences struct {
	joints  [maxJoints]uint16
	weights [maxJoints]float32
	found   int // with those that there was no room for
}

// influencesOn returns a vertex's heaviest joints, with weights that add up to one.
func influencesOn(vertex int, sets []jointSet) influences {
	var v influences
	for _, set := range sets {
		for k, weight := range set.weights[vertex] {
			if weight > 0 {
				v.add(uint16(set.joints[vertex][k]), weight)
			}
		}
	}
	if v.found == 0 {
		v.add(uint16(sets[0].joints[vertex][0]), 1)
	}

	var sum float32
	for _, weight := range v.weights {
		sum += weight
	}
	scale := 1 / sum
	for k := range v.weights {
		v.weights[k] *= scale
	}
	return v
}

// add takes the next free place, or else that of the lightest joint, if that is lighter.
func (v *influences) add(joint uint16, weight float32) {
	place := v.found
	if place >= maxJoints {
		place = slices.Index(v.weights[:], slices.Min(v.weights[:]))
	}
	v.found++
	if weight > v.weights[place] {
		v.joints[place] = joint
		v.weights[place] = weight
	}
}

// skinFor returns the skin at that index, if there is one, and checks that it can bend the surfaces.
func (l *loader) skinFor(surfaces []scene.Surface, index *number, parents []number) (*scene.Skin, error) {
	if index == nil {
		return nil, nil
	}
	skin, err := l.skin(*index, parents)
	if err != nil {
		return nil, err
	}
	for _, surface := range surfaces {
		if needed := surface.Mesh.JointCount(); needed > len(skin.Joints) {
			return nil, fmt.Errorf("its mesh uses joint %d, out of range for the %d of its skin",
				needed-1, len(skin.Joints))
		}
	}
	return skin, nil
}

func (l *loader) skin(index number, parents []number) (*scene.Skin, error) {
	return load(l.skins, l.Skins, "skin", index, func(s *skin) (*scene.Skin, error) {
		if err := l.job.Take(jointCost*len(s.Joints), placedJointCost*len(s.Joints)); err != nil {
			return nil, err
		}
		binds, err := l.inverseBinds(s)
		if err != nil {
			return nil, err
		}

		made := &scene.Skin{InverseBinds: make([]mgl32.Mat4, 0, len(s.Joints))}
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
