package gltf

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	influenceCost = 24             // each set of its joints and weights
	unrollCost    = 3 * numberSize // its indices, once a strip or a fan is a list
)

func (l *loader) mesh(index number) ([]scene.Surface, error) {
	return load(l.meshes, l.Meshes, "mesh", index, func(m *mesh) ([]scene.Surface, error) {
		names, err := m.morphNames()
		if err != nil {
			return nil, err
		}
		var surfaces []scene.Surface
		for i := range m.Primitives {
			p := &m.Primitives[i]
			if _, hasPositions := p.Attributes["POSITION"]; !hasPositions {
				l.warn("a part of a mesh has no positions, and is left out")
				continue
			}
			surface, err := l.surface(p, names)
			if err != nil {
				return nil, fmt.Errorf("primitive %d: %w", i, err)
			}
			surfaces = append(surfaces, surface)
		}
		return surfaces, nil
	})
}

func (l *loader) surface(p *primitive, morphNames []string) (scene.Surface, error) {
	l.warnOfAttributes(p)
	l.warnOfExtensions(p.Extensions.names())
	g, err := l.geometry(p, morphNames)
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
	colors    []mgl32.Vec4
	jointSets []jointSet

	stored  int // how many the file has
	trimmed int // how many of those lie before the first that is kept
}

func (l *loader) geometry(p *primitive, morphNames []string) (scene.Geometry, error) {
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
	if err := l.spend((vertexCost + influenceCost*len(v.jointSets)) * len(v.Positions)); err != nil {
		return scene.Geometry{}, err
	}

	if err := l.job.Take(surfaceCost+v.convertedSize(), placedSurfaceCost+v.uploadedSize()); err != nil {
		return scene.Geometry{}, err
	}

	if slices.ContainsFunc(v.Tangents, isBroken) { // as exporters make them where coordinates have no area
		l.warn("a mesh's tangents are not all numbers, so they are derived from its coordinates")
		v.Tangents = nil
	}
	v.Colors = slices.Grow(v.Colors, len(v.colors))
	for _, color := range v.colors {
		v.Colors = append(v.Colors, scene.LinearColor(color))
	}
	l.bindJoints(&v.Geometry, v.jointSets)
	v.Morphs, err = l.morphs(p, v, morphNames)
	return v.Geometry, err
}

// convertedSize returns the bytes of the colours and the joints, as a mesh has them.
func (v *vertices) convertedSize() int {
	const colorSize = 4
	sets := min(len(v.jointSets), maxJoints/jointsPerSet)
	return colorSize*len(v.colors) + influenceCost*sets*len(v.Positions)
}

// uploadedSize returns the bytes of the mesh's buffers, but for its morphs.
func (v *vertices) uploadedSize() int {
	numbers := len(v.Indices) + 2*(len(v.UVs)+len(v.SecondUVs))
	numbers += 3*(len(v.Positions)+len(v.Normals)) + 4*len(v.Tangents)
	return numberSize*numbers + v.convertedSize()
}

// isBroken reports whether a vector has a NaN or an infinity.
func isBroken(v mgl32.Vec4) bool { return (v[0]+v[1]+v[2]+v[3])*0 != 0 }

func (l *loader) vertices(p *primitive) (*vertices, error) {
	var v vertices
	list := &attributeList{attributes: p.Attributes}
	paddedWithOne := func(l *loader, index number) ([]mgl32.Vec4, error) { return l.padded(index, 1) }
	v.Positions = attribute(l, list, "POSITION", vectors[mgl32.Vec3])
	v.Normals = attribute(l, list, "NORMAL", vectors[mgl32.Vec3])
	if len(v.Normals) > 0 { // without those, the spec has tangents ignored
		v.Tangents = attribute(l, list, "TANGENT", paddedWithOne)
	}
	v.UVs = attribute(l, list, "TEXCOORD_0", vectors[mgl32.Vec2])
	v.SecondUVs = attribute(l, list, "TEXCOORD_1", vectors[mgl32.Vec2])
	v.colors = attribute(l, list, "COLOR_0", paddedWithOne)
	v.jointSets = l.jointSets(list)
	v.stored = list.count
	return &v, list.err
}

// An attributeList reads attributes that must all be as long as the first. It stops at an error.
type attributeList struct {
	attributes attributes
	first      string
	count      int
	err        error
}

// attribute reads one, or returns nil if the list has none of that name.
func attribute[T any](l *loader, list *attributeList, name string, get func(*loader, number) ([]T, error)) []T {
	index, given := list.attributes[name]
	if !given || list.err != nil {
		return nil
	}
	values, err := get(l, index)
	if err != nil {
		list.err = fmt.Errorf("%s: %w", name, err)
		return nil
	}

	if list.first == "" {
		list.first = name
		list.count = len(values)
	}
	if len(values) != list.count {
		list.err = fmt.Errorf("%s has %d elements, and %s has %d", name, len(values), list.first, list.count)
	}
	return values
}

// warnOfAttributes tells of those that a mesh has no place for.
func (l *loader) warnOfAttributes(p *primitive) {
	known := []string{"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"}
	for _, name := range slices.Sorted(maps.Keys(p.Attributes)) {
		kind, _, _ := strings.Cut(name, "_")
		switch {
		case slices.Contains(known, name) || kind == "JOINTS" || kind == "WEIGHTS":
			continue
		case kind == "TEXCOORD":
			l.warn(thirdUVsWarning)
		case kind == "COLOR":
			l.warn("only the first set of vertex colours is used")
		default:
			l.warn(fmt.Sprintf("the vertex attribute %.60q is left out", name))
		}
	}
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
	v.trimmed = int(first)
	v.Positions = cut(v.Positions, first, last)
	v.Normals = cut(v.Normals, first, last)
	v.Tangents = cut(v.Tangents, first, last)
	v.UVs = cut(v.UVs, first, last)
	v.SecondUVs = cut(v.SecondUVs, first, last)
	v.colors = cut(v.colors, first, last)
	for i, set := range v.jointSets {
		v.jointSets[i] = jointSet{joints: cut(set.joints, first, last), weights: cut(set.weights, first, last)}
	}
}

func cut[T any](values []T, first, last uint32) []T {
	if len(values) == 0 {
		return nil
	}
	return values[first : last+1]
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
		if err := l.take(unrollCost * g.Count()); err != nil {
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
	list = make([]uint32, 0, unrollCost/numberSize*count)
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
