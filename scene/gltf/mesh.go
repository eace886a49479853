package gltf

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// The primitive modes.
const (
	points = iota
	lines
	lineLoop
	lineStrip
	triangles
	triangleStrip
	triangleFan
)

// primitives has what each mode is drawn as.
var primitives = [...]scene.Primitive{
	points:        scene.Points,
	lines:         scene.Lines,
	lineLoop:      scene.Lines,
	lineStrip:     scene.Lines,
	triangles:     scene.Triangles,
	triangleStrip: scene.Triangles,
	triangleFan:   scene.Triangles,
}

// The bytes that are made for each vertex, beyond those that are read.
const (
	vertexCost    = 16
	influenceCost = 24             // its joints and weights
	unrollCost    = 3 * numberSize // its indices, once a strip or a fan is a list
)

func (l *loader) mesh(index number) ([]scene.Surface, error) {
	return load(l.meshes, l.Meshes, "mesh", index, func(m *mesh) ([]scene.Surface, error) {
		var surfaces []scene.Surface
		for i := range m.Primitives {
			p := &m.Primitives[i]
			if len(p.Targets) > 0 {
				l.warn("morph targets are not supported: meshes keep their base shape")
			}
			if _, hasPositions := p.Attributes["POSITION"]; !hasPositions {
				continue
			}
			surface, err := l.surface(p)
			if err != nil {
				return nil, fmt.Errorf("primitive %d: %w", i, err)
			}
			surfaces = append(surfaces, surface)
		}
		return surfaces, nil
	})
}

func (l *loader) surface(p *primitive) (scene.Surface, error) {
	g, err := l.geometry(p)
	if err != nil {
		return scene.Surface{}, err
	}
	mesh, err := scene.NewMesh(g)
	if err != nil {
		return scene.Surface{}, err
	}
	material, err := l.material(p.Material)
	return scene.Surface{Mesh: mesh, Material: material}, err
}

// vertices is a geometry whose colours and joints are still as the file has them.
type vertices struct {
	scene.Geometry
	colors []mgl32.Vec4
	joints []mgl32.Vec4
}

func (l *loader) geometry(p *primitive) (scene.Geometry, error) {
	v, err := l.vertices(p)
	if err != nil {
		return scene.Geometry{}, err
	}
	if err := l.loadIndices(&v.Geometry, p); err != nil {
		return scene.Geometry{}, err
	}
	if l.sharers[p.Attributes["POSITION"]] > 1 {
		v.trim()
	}
	if err := l.spend(vertexCost*len(v.Positions) + influenceCost*len(v.joints)); err != nil {
		return scene.Geometry{}, err
	}

	for _, color := range v.colors {
		v.Colors = append(v.Colors, scene.LinearColor(color))
	}
	if _, more := p.Attributes["JOINTS_1"]; more {
		l.warn("only the first four joints of a vertex are used")
	}
	v.Joints, v.Weights = influences(v.joints, v.Weights)
	return v.Geometry, nil
}

func (l *loader) vertices(p *primitive) (*vertices, error) {
	var v vertices
	count := none
	opaque := func(l *loader, index number) ([]mgl32.Vec4, error) { return l.padded(index, 1) }
	err := cmp.Or(
		attribute(l, p, "POSITION", &count, &v.Positions, vectors),
		attribute(l, p, "NORMAL", &count, &v.Normals, vectors),
		attribute(l, p, "TEXCOORD_0", &count, &v.UVs, vectors),
		attribute(l, p, "TEXCOORD_1", &count, &v.SecondUVs, vectors),
		attribute(l, p, "JOINTS_0", &count, &v.joints, vectors),
		attribute(l, p, "WEIGHTS_0", &count, &v.Weights, vectors),
		attribute(l, p, "COLOR_0", &count, &v.colors, opaque),
	)
	return &v, err
}

// attribute reads one, if the primitive has it. The first sets count, and the others must match.
func attribute[T any](
	l *loader, p *primitive, name string, count *int, into *[]T, get func(*loader, number) ([]T, error),
) error {
	index, given := p.Attributes[name]
	if !given {
		return nil
	}
	values, err := get(l, index)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}

	if *count == none {
		*count = len(values)
	}
	if len(values) != *count {
		return fmt.Errorf("%s has %d elements, and POSITION has %d", name, len(values), *count)
	}
	*into = values
	return nil
}

// trim keeps only the stretch of vertices that the indices use, where primitives share one list.
func (v *vertices) trim() {
	if len(v.Indices) == 0 {
		return
	}
	first, last := slices.Min(v.Indices), slices.Max(v.Indices)
	if int(last) >= len(v.Positions) { // scene.NewMesh will say so
		return
	}

	for i := range v.Indices {
		v.Indices[i] -= first
	}
	v.Positions = cut(v.Positions, first, last)
	v.Normals = cut(v.Normals, first, last)
	v.UVs = cut(v.UVs, first, last)
	v.SecondUVs = cut(v.SecondUVs, first, last)
	v.Weights = cut(v.Weights, first, last)
	v.colors = cut(v.colors, first, last)
	v.joints = cut(v.joints, first, last)
}

func cut[T any](values []T, first, last uint32) []T {
	if len(values) == 0 {
		return nil
	}
	return values[first : last+1]
}

// influences returns weights that add up to one, and joints that are zero where they have none.
func influences(joints, weights []mgl32.Vec4) ([][4]uint16, []mgl32.Vec4) {
	if len(joints) == 0 || len(weights) == 0 {
		return nil, nil
	}
	whole := make([][4]uint16, len(joints))
	shares := make([]mgl32.Vec4, len(joints))
	for i, w := range weights {
		shares[i] = mgl32.Vec4{1}
		if sum := w[0] + w[1] + w[2] + w[3]; sum > 0 {
			shares[i] = w.Mul(1 / sum)
		}
		for k, share := range shares[i] {
			if share != 0 {
				whole[i][k] = uint16(joints[i][k])
			}
		}
	}
	return whole, shares
}

// loadIndices sets the geometry's primitive and indices. Strips, loops and fans become plain lists.
func (l *loader) loadIndices(g *scene.Geometry, p *primitive) error {
	mode := valueOr(p.Mode, triangles)
	if mode > triangleFan {
		return fmt.Errorf("mode %d is unknown", mode)
	}
	g.Primitive = primitives[mode]

	isList := mode == points || mode == lines || mode == triangles
	if isList && p.Indices == nil {
		return nil
	}
	if p.Indices != nil {
		indices, err := l.indices(*p.Indices)
		if err != nil {
			return fmt.Errorf("indices: %w", err)
		}
		g.Indices = indices
	}
	if !isList {
		if err := l.spend(unrollCost * g.Count()); err != nil {
			return err
		}
		g.Indices = unroll(mode, g)
	}

	if len(g.Indices) == 0 { // and so nothing is drawn, rather than every vertex
		g.Indices = []uint32{0}
		g.Primitive = scene.Triangles
	}
	return nil
}

// unroll returns the indices of a strip, a loop or a fan as a plain list.
func unroll(mode number, g *scene.Geometry) (list []uint32) {
	count := g.Count()
	at := func(i int) uint32 {
		if len(g.Indices) > 0 {
			return g.Indices[i]
		}
		return uint32(i)
	}
	for i := range count {
		switch {
		case mode == lineLoop || mode == lineStrip && i+1 < count:
			list = append(list, at(i), at((i+1)%count))
		case mode == triangleStrip && i+2 < count:
			odd := i % 2 // every other triangle is turned over, so that all face one way
			list = append(list, at(i), at(i+1+odd), at(i+2-odd))
		case mode == triangleFan && i+2 < count:
			list = append(list, at(i+1), at(i+2), at(0))
		}
	}
	return list
}
