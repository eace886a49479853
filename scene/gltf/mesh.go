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

func (l *loader) mesh(index number) ([]scene.Surface, error) {
	return load(l.meshes, l.Meshes, "mesh", index, func(m *mesh) ([]scene.Surface, error) {
		var surfaces []scene.Surface
		for i := range m.Primitives {
			p := &m.Primitives[i]
			if len(p.Targets) > 0 {
				l.warn("morph targets are not supported: meshes keep their base shape")
			}
			if _, placed := p.Attributes["POSITION"]; !placed {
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

func (l *loader) surface(p *primitive) (s scene.Surface, err error) {
	var g scene.Geometry
	var colors, joints []mgl32.Vec4
	count := -1
	if err := cmp.Or(
		attribute(l, p, "POSITION", &count, &g.Positions, vectors), attribute(l, p, "NORMAL", &count, &g.Normals, vectors),
		attribute(l, p, "TEXCOORD_0", &count, &g.UVs, vectors), attribute(l, p, "TEXCOORD_1", &count, &g.SecondUVs, vectors),
		attribute(l, p, "JOINTS_0", &count, &joints, vectors), attribute(l, p, "WEIGHTS_0", &count, &g.Weights, vectors),
		attribute(l, p, "COLOR_0", &count, &colors, func(l *loader, index number) ([]mgl32.Vec4, error) { return l.padded(index, 1) }),
	); err != nil {
		return s, err
	}
	if err := l.connect(&g, p); err != nil {
		return s, err
	}
	if len(g.Indices) > 0 && l.sharers[p.Attributes["POSITION"]] > 1 {
		// Primitives that share one list of vertices each keep only the stretch that they use.
		if first, last := slices.Min(g.Indices), slices.Max(g.Indices); int(last) < count {
			for i := range g.Indices {
				g.Indices[i] -= first
			}
			g.Positions, g.Normals, g.UVs = cut(g.Positions, first, last), cut(g.Normals, first, last), cut(g.UVs, first, last)
			g.SecondUVs, g.Weights = cut(g.SecondUVs, first, last), cut(g.Weights, first, last)
			colors, joints = cut(colors, first, last), cut(joints, first, last)
		}
	}
	if err := l.spend(16*len(g.Positions) + 24*len(joints)); err != nil {
		return s, err
	}
	for _, color := range colors {
		g.Colors = append(g.Colors, scene.LinearColor(color))
	}
	if _, more := p.Attributes["JOINTS_1"]; more {
		l.warn("only the first four joints of a vertex are used")
	}
	g.Joints, g.Weights = influences(joints, g.Weights)
	if s.Mesh, err = scene.NewMesh(g); err == nil {
		s.Material, err = l.material(p.Material)
	}
	return s, err
}

func attribute[T any](l *loader, p *primitive, name string, count *int, into *[]T, get func(*loader, number) ([]T, error)) (err error) {
	index, given := p.Attributes[name]
	if !given {
		return nil
	}
	if *into, err = get(l, index); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if *count < 0 {
		*count = len(*into)
	}
	if len(*into) != *count {
		return fmt.Errorf("%s has %d elements, and POSITION has %d", name, len(*into), *count)
	}
	return nil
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
	whole, shares := make([][4]uint16, len(joints)), make([]mgl32.Vec4, len(joints))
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

// connect sets the geometry's primitive and indices. Strips, loops and fans become plain lists.
func (l *loader) connect(g *scene.Geometry, p *primitive) (err error) {
	mode := or(p.Mode, triangles)
	if mode > triangleFan {
		return fmt.Errorf("mode %d is unknown", mode)
	}
	g.Primitive = [...]scene.Primitive{
		points: scene.Points, lines: scene.Lines, lineLoop: scene.Lines, lineStrip: scene.Lines,
		triangles: scene.Triangles, triangleStrip: scene.Triangles, triangleFan: scene.Triangles,
	}[mode]
	if p.Indices != nil {
		if g.Indices, err = l.indices(*p.Indices); err != nil {
			return fmt.Errorf("indices: %w", err)
		}
	}
	if mode != points && mode != lines && mode != triangles {
		if err := l.spend(12 * g.Count()); err != nil {
			return err
		}
		g.Indices = unroll(mode, g)
	} else if p.Indices == nil {
		return nil
	}
	if len(g.Indices) == 0 { // and so nothing is drawn, rather than every vertex
		g.Indices, g.Primitive = []uint32{0}, scene.Triangles
	}
	return nil
}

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
			list = append(list, at(i), at(i+1+i%2), at(i+2-i%2))
		case mode == triangleFan && i+2 < count:
			list = append(list, at(i+1), at(i+2), at(0))
		}
	}
	return list
}
