package render

import (
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// This file chooses the programs that a mesh is drawn with.

// surfaceFeatures returns what a part's shader needs, in a scene that has the given lighting.
func surfaceFeatures(p *part, lighting features) features {
	g := p.Surface.Mesh.Geometry()
	m := materialOr(p.Surface.Material)
	hasNormals := len(g.Normals) > 0

	f := colors.when(len(g.Colors) > 0) | placingFeatures(p)
	f |= cutout.when(m.Alpha == scene.Cutout) | blend.when(m.Alpha == scene.Blend)
	maps := m.Maps()
	used := maps[:]
	if m.Unlit || !hasNormals && g.Primitive != scene.Triangles {
		f |= unlit | lighting&fog | normals.when(hasNormals && m.Shader != nil)
		used = used[:1] // the colour
	} else {
		neverShines := m.Roughness >= 1 && m.Metallic == 0 && m.RoughnessMap.Image == nil && m.Shader == nil
		finish := clearCoat.when(m.ClearCoat > 0) | glass.when(m.Transmission > 0)
		f |= lighting | normals.when(hasNormals) | finish | matte.when(neverShines && finish == 0)
		f |= tangents.when(hasNormals && len(g.Tangents) > 0 && m.NormalMap.Image != nil)
	}
	for i, laid := range used {
		if laid.Image != nil {
			f |= mapFeature(i) | mapTransforms.when(isTransformed(laid))
		}
	}
	if picture := m.ColorMap.Image; picture != nil && private.Of(picture).Bitmap.Canvas != nil {
		f |= colorMapIsCanvas
	}
	return f
}

// ofPlacing is the features that say where a vertex goes, which a shadow needs too.
const ofPlacing = morphs | skin | eightJoints | billboard | uprightBillboard

func placingFeatures(p *part) features {
	g := p.Surface.Mesh.Geometry()
	f := morphs.when(len(g.Morphs) > 0)
	switch {
	case p.Skinned:
		f |= skin | eightJoints.when(len(g.MoreJoints) > 0)
	case isBillboard(p):
		f |= billboard | uprightBillboard.when(p.Surface.Material.Billboard == scene.Upright)
	}
	return f
}

// isBillboard is false of a skinned mesh, which its joints alone place.
func isBillboard(p *part) bool {
	return !p.Skinned && materialOr(p.Surface.Material).Billboard != scene.NoBillboard
}

// A mode is a way to draw a mesh. Each has a program of its own.
type mode uint8

const (
	shownMode  mode = iota // tone mapped, and in sRGB
	linearMode             // as linear light
	shadowMode             // as depth alone
	modeCount
)

func shownOrLinear(linear bool) mode {
	if linear {
		return linearMode
	}
	return shownMode
}

// variant returns the program for a surface with those features and that shader, which may be nil.
func (m mode) variant(f features, shader *scene.Shader) variant {
	var hasVertex, hasFragment, discards bool
	if shader != nil {
		data := private.Of(shader)
		hasVertex = data.Vertex != nil
		hasFragment = data.Fragment != nil
		discards = hasFragment && data.Fragment.Mentions("discard")
	}
	switch {
	case m == shownMode:
		return variant{kind: meshKind, features: f | ownFragment.when(hasFragment), shader: shader}
	case m == linearMode:
		return variant{kind: meshKind, features: f | linearLight | ownFragment.when(hasFragment), shader: shader}
	case discards: // the game's own fragment shader must say where the holes are
		return variant{kind: meshKind, features: f&^ofLighting | shadowPass, shader: shader}
	}
	const holesNeed = cutout | blend | colors | colorMap | mapTransforms
	v := variant{kind: shadowKind, features: shadowPass | f&ofPlacing | (f & holesNeed).when(f&(cutout|blend) != 0)}
	if hasVertex {
		v.shader = shader
	}
	return v
}

// A modeSet has a bit for each mode.
type modeSet uint8

func (s *modeSet) add(m mode) { *s = s.with(m) }

func (s modeSet) with(m mode) modeSet { return s | 1<<m }

func (s modeSet) all(yield func(mode) bool) {
	for m := range modeCount {
		if s&(1<<m) != 0 && !yield(m) {
			return
		}
	}
}
