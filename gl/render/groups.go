package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A part is what nodes must share to be drawn in one call.
type part = tables.Part[scene.Surface]

// A group is the nodes that show the same part.
type group struct {
	part
	members     int
	material    *material
	meshData    *tables.Mesh
	meshShownBy *int // how many nodes, of any group
	extent

	// What the group is drawn with in this frame.
	settled        ingredients // unless they have changed, it is the same as in the last
	mesh           *mesh
	programs       [modeCount]*program
	look           look
	materialNumber uint32
	doubleSided    bool
	recipe         recipe

	// Of a visibility that is being listed.
	count, next int
	toBlend     bool

	rank int // while the groups are being sorted

	maps    [mapCount]*gl.Texture
	outline outline // once it has been blended
}

// An extent is a sphere around a mesh, wherever its material may move or turn it.
type extent struct {
	center    mgl32.Vec3
	radius    float32
	offCenter bool

	morphing     bool // each node's morphs add to the radius
	morphVersion int  // of the mesh, if so
}

// regroup follows the nodes whose part has changed.
func (w *world) regroup() {
	before := w.regrouping
	w.groupOf = append(w.groupOf, make([]*group, len(w.nodes.Parts.Values)-len(w.groupOf))...)
	emptied := false
	for first, end := range w.nodes.Parts.Changes(&w.partsRead) {
		emptied = w.regroupRange(first, end) || emptied
	}
	if w.hadFaded { // a node's alpha alone may make it solid
		for first, end := range w.nodes.Paints.Changes(&w.paintsRead) {
			emptied = w.regroupRange(first, end) || emptied
		}
	}
	if emptied {
		w.groups = slices.DeleteFunc(w.groups, w.dropIfEmpty)
	}
	if w.hadFaded && w.regrouping != before {
		w.figureOf = append(w.figureOf, make([]int32, len(w.groupOf)-len(w.figureOf))...)
		w.fadedFigures = int(private.Of(w.scene).NumberFadedFigures(w.figureOf))
	}
}

// regroupRange reports whether it has left a group with no nodes.
func (w *world) regroupRange(first, end int) (emptied bool) {
	var last *group // neighbours mostly share theirs
	for slot := first; slot < end; slot++ {
		now := w.nodes.Parts.Values[slot]
		if now.Faded {
			w.hadFaded = true
			now.Faded = w.nodes.Paints.Values[slot].Color.A < solidAlpha
		}
		old := w.groupOf[slot]
		if old == nil && now.Surface.Mesh == nil || old != nil && old.part == now {
			continue
		}
		w.regrouping++
		w.groupOf[slot] = nil
		if old != nil {
			old.addMembers(-1)
			emptied = emptied || old.members == 0
		}
		if now.Surface.Mesh == nil {
			continue
		}
		if last == nil || last.part != now {
			last = w.groupFor(&now)
		}
		w.groupOf[slot] = last
		last.addMembers(1)
	}
	return emptied
}

func (g *group) addMembers(count int) {
	g.members += count
	*g.meshShownBy += count
}

func (w *world) groupFor(p *part) *group {
	if g := w.byPart[*p]; g != nil {
		return g
	}
	mesh := p.Surface.Mesh
	if w.shownBy[mesh] == nil {
		w.shownBy[mesh] = new(int)
	}
	g := &group{
		part:        *p,
		material:    w.useMaterial(p.Surface.Material),
		meshData:    private.Of(mesh),
		meshShownBy: w.shownBy[mesh],
	}
	g.materialNumber = uint32(g.material.number)
	g.measure()
	w.byPart[*p] = g
	w.groups = append(w.groups, g)
	return g
}

func (w *world) dropIfEmpty(g *group) bool {
	if g.members > 0 {
		return false
	}
	delete(w.byPart, g.part)
	if *g.meshShownBy == 0 {
		delete(w.shownBy, g.Surface.Mesh)
	}
	w.dropMaterial(g.material)
	return true
}

// A kinship is what groups must share to have a chance of one draw call.
type kinship struct {
	features features
	look     look
	mirrored bool
}

// sortGroups puts those side by side that can share a draw call. Kin go where the first of them was.
func (w *world) sortGroups() {
	clear(w.ranks)
	for at, g := range w.groups {
		kin := kinship{features: g.recipe.features, look: g.look, mirrored: g.Mirrored}
		rank, known := w.ranks[kin]
		if !known {
			rank = at
			w.ranks[kin] = rank
		}
		g.rank = rank
	}
	slices.SortStableFunc(w.groups, func(a, b *group) int {
		order := cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.recipe.pack, b.recipe.pack))
		if order != 0 || a.recipe.isPacked() {
			return order
		}
		return cmp.Compare(a.meshData.ID, b.meshData.ID)
	})
	w.unsorted = false
}

// measure brings the group's sphere up to date, and reports whether that has changed it.
func (g *group) measure() (changed bool) {
	now := extent{center: g.meshData.Center, radius: g.meshData.Radius + g.material.reach()}
	if isBillboard(&g.part) { // it may be turned any way about its origin
		now.radius += now.center.Len()
		now.center = mgl32.Vec3{}
	}
	now.offCenter = now.center != mgl32.Vec3{}
	if len(g.meshData.MorphReach) > 0 {
		now.morphing = true
		now.morphVersion = g.meshData.Version
	}
	changed = now != g.extent
	g.extent = now
	return changed
}
