package render

import (
	"cmp"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// Sorting nodes cannot put the faces of one mesh in order. So a blended mesh whose faces can cover each
// other takes up to three further steps:
//
//   - Its solid pixels are drawn among the opaque nodes, and hide what is behind them.
//   - If it is faded, and concave or one of a figure's several, it is a ghost: its depth is drawn just before
//     its colour, so that only the nearest face shows.
//   - If it is double-sided, each node is drawn twice: for its back faces, and then for those in front.

// solidAlpha is the least that counts as opaque. So little shows through it that no one can tell.
const solidAlpha = 252

// blending is how a group is drawn among what is blended. It is zero for one that is opaque.
type blending struct {
	blended   bool
	order     int
	form      form
	hasSolid  bool // pixels, unless it is faded
	bothSides bool
}

func (g *group) findBlending(f features) blending {
	if !g.Faded && f&(blend|glass) == 0 {
		return blending{}
	}
	m := g.material.source
	b := blending{blended: true, order: m.Order}
	if g.Surface.Mesh.Geometry().Primitive != scene.Triangles || g.material.lacksSurface {
		return b
	}

	if g.outline.version != g.meshData.Version {
		g.outline = newOutline(g.Surface.Mesh.Geometry(), g.meshData.Radius)
		g.outline.version = g.meshData.Version
	}
	b.form = g.outline.form
	if f&(skin|morphs) != 0 {
		b.form = concave
	}

	some, all := g.solidPixels(f)
	if all && !g.Faded && b.form != flat {
		return blending{}
	}
	b.hasSolid = some
	b.bothSides = m.DoubleSided && b.form != flat
	return b
}

// solidPixels reports whether some of the material's may be solid, and whether all are sure to be.
func (g *group) solidPixels(f features) (some, all bool) {
	m := g.material.source
	switch {
	case f&glass != 0:
		return false, false
	case f&blend == 0:
		return true, true
	case hasOwnFragment(m):
		return true, false
	case cmp.Or(m.Color, scene.White).A < solidAlpha:
		return false, false
	}
	picture := m.ColorMap.Image
	return true, !g.outline.translucent && (picture == nil || private.Of(picture).Bitmap.Opaque())
}

func hasOwnFragment(m *scene.Material) bool {
	return m.Shader != nil && private.Of(m.Shader).Fragment != nil
}

// isAmongOpaque reports whether all of the group, or its solid pixels, are drawn with what is opaque.
func (b *blending) isAmongOpaque(faded bool) bool {
	return !b.blended || b.hasSolid && !faded && b.form != flat
}
