package gltf

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

const (
	morphCost  = int(unsafe.Sizeof(scene.Morph{})) // the bytes of one, without its offsets
	weightCost = 8 * numberSize                    // of one weight, with the copies that a figure keeps
)

// morphNames returns a name for each of the mesh's targets. A primitive has all of those, or none.
func (m *mesh) morphNames() ([]string, error) {
	given := m.Extras.targetNames
	count := 0
	for i, p := range m.Primitives {
		if len(p.Targets) == 0 {
			continue
		}
		if count != 0 && len(p.Targets) != count {
			return nil, fmt.Errorf("primitive %d has %d morph targets, and one before it has %d",
				i, len(p.Targets), count)
		}
		count = len(p.Targets)
		if len(given) == 0 { // older VRM avatars keep them here
			given = p.Extras.targetNames
		}
	}

	names := make([]string, count)
	copy(names, given)
	taken := namer{}
	for i, name := range names {
		names[i] = taken.name(name, "morph", i)
	}
	return names, nil
}

func morphCount(surfaces []scene.Surface) int {
	count := 0
	for _, surface := range surfaces {
		count = max(count, len(surface.Mesh.Geometry().Morphs))
	}
	return count
}

// restWeights returns one for each morph: the node's own, or else those of its mesh.
func restWeights(n *node, m *mesh, morphs int) []float32 {
	if morphs == 0 {
		return nil
	}
	given := n.Weights
	if len(given) == 0 {
		given = m.Weights
	}
	weights := make([]float32, morphs)
	copy(weights, given)
	return weights
}

func (l *loader) morphs(p *primitive, v *vertices, names []string) ([]scene.Morph, error) {
	if len(p.Targets) == 0 {
		return nil, nil
	}
	if err := l.take(morphCost * len(p.Targets)); err != nil {
		return nil, err
	}
	morphs := make([]scene.Morph, len(p.Targets))
	for i, target := range p.Targets {
		morph, err := l.morph(target, v)
		if err != nil {
			return nil, fmt.Errorf("morph target %d: %w", i, err)
		}
		morph.Name = names[i]
		morphs[i] = morph
	}
	return morphs, nil
}

func (l *loader) morph(target attributes, v *vertices) (morph scene.Morph, err error) {
	for name := range target {
		// A tangent is kept square to its normal, and so turns with that.
		if name != "POSITION" && name != "NORMAL" && name != "TANGENT" {
			l.warn("morph targets move only positions and normals, not colours or texture coordinates")
		}
	}
	morph.Positions, err = l.morphAttribute(target, "POSITION", v)
	if err == nil && len(v.Normals) > 0 {
		morph.Normals, err = l.morphAttribute(target, "NORMAL", v)
	}
	return morph, err
}

// morphAttribute returns an offset for each of the vertices, or nil if the target moves none.
func (l *loader) morphAttribute(target attributes, name string, v *vertices) ([]mgl32.Vec3, error) {
	index, given := target[name]
	if !given {
		return nil, nil
	}
	if int(index) < len(l.Accessors) && int(l.Accessors[index].Count) != v.stored {
		return nil, fmt.Errorf("%s has %d elements for %d vertices", name, l.Accessors[index].Count, v.stored)
	}
	if err := l.checkWidth(index, widthOf[mgl32.Vec3]()); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	offsets, err := load(l.offsets, l.Accessors, "accessor", index, l.readOffsets)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if offsets == nil {
		return nil, nil
	}

	l.offsetsUsed += len(v.Positions)
	if max(l.offsetsUsed, l.offsetsKept) > maxOffsets {
		return nil, fmt.Errorf("the morphs together have more than the limit of %d positions and normals: "+
			"export fewer, or part what they move from the rest of the mesh", maxOffsets)
	}
	if err := l.job.Take(0, vec4Size*len(v.Positions)); err != nil {
		return nil, err
	}
	return offsets[v.trimmed:][:len(v.Positions)], nil
}

// readOffsets returns nil if all are zero. That is common, since each primitive of a body must list
// the targets of the face, and so it takes no memory.
func (l *loader) readOffsets(a *accessor) ([]mgl32.Vec3, error) {
	if a.BufferView == nil {
		if a.Sparse == nil {
			return nil, nil
		}
		_, changes, err := readSparse[float32](l, a)
		if err != nil || allZero(changes) {
			return nil, err
		}
	}
	values, err := l.readFloats(a)
	if err != nil || allZero(values) {
		return nil, err
	}
	l.offsetsKept += int(a.Count)
	return asVectors[mgl32.Vec3](values), nil
}

func allZero(values []float32) bool {
	return !slices.ContainsFunc(values, func(value float32) bool { return value != 0 })
}
