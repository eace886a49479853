package render

import (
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
	members  int
	material *material
	meshData *tables.Mesh

	extent

	// What the group is drawn with in this frame.
	mesh     *mesh
	maps     [mapCount]*gl.Texture
	recipe   recipe
	programs [modeCount]*program

	count, next int // of a visibility that is being listed
}

// An extent is a sphere around a mesh, wherever its material may move or turn it.
type extent struct {
	center    mgl32.Vec3
	radius    float32
	offCenter bool

	morphing     bool // each node's morphs add to the radius
	morphVersion int  // of the mesh, if so
}

// A recipe is all that a group's programs, and the lists that it is in, depend on.
type recipe struct {
	features features
	modes    modeSet
	shader   *scene.Shader
	drawn    bool
	blended  bool
	casts    bool // a shadow
}

// regroup follows the nodes whose part has changed.
func (w *world) regroup() {
	parts := &w.nodes.Parts
	w.groupOf = append(w.groupOf, make([]*group, len(parts.Values)-len(w.groupOf))...)
	var last *group // neighbours mostly share theirs
	emptied := false
	for first, end := range parts.Changes(&w.partsRead) {
		for slot := first; slot < end; slot++ {
			now := &parts.Values[slot]
			old := w.groupOf[slot]
			if old == nil && now.Surface.Mesh == nil || old != nil && old.part == *now {
				continue
			}
			w.regrouping++
			w.groupOf[slot] = nil
			if old != nil {
				old.members--
				emptied = emptied || old.members == 0
			}
			if now.Surface.Mesh == nil {
				continue
			}
			if last == nil || last.part != *now {
				last = w.groupFor(now)
			}
			w.groupOf[slot] = last
			last.members++
		}
	}
	if emptied {
		w.groups = slices.DeleteFunc(w.groups, w.dropIfEmpty)
	}
}

func (w *world) groupFor(p *part) *group {
	if g := w.byPart[*p]; g != nil {
		return g
	}
	g := &group{part: *p, material: w.useMaterial(p.Surface.Material), meshData: private.Of(p.Surface.Mesh)}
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
	w.dropMaterial(g.material)
	return true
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

// prepareGroup gets a group its mesh, maps and programs, whether or not any of it is in sight.
func (r *Renderer) prepareGroup(w *world, g *group, lighting features) error {
	if g.measure() {
		w.bounds.outdate()
	}
	m := g.material.source
	now := recipe{
		features: surfaceFeatures(&g.part, lighting),
		modes:    w.modes,
		shader:   m.Shader,
		blended:  g.Faded || m.Alpha == scene.Blend,
	}
	now.blended = now.blended || now.features&glass != 0
	ready, err := r.prepareAssets(g, &now)
	if err != nil {
		return err
	}
	geometry := g.Surface.Mesh.Geometry()
	now.drawn = ready && geometry.Count() > 0
	canCast := !now.blended && !m.NoShadow && geometry.Primitive == scene.Triangles
	now.casts = now.drawn && canCast && lighting&anyShadows != 0
	if now.casts {
		now.modes.add(shadowMode)
	}
	if now == g.recipe && m.Shader == nil { // a game's shader may have been reloaded, or given a wrong value
		return nil
	}
	if now != g.recipe {
		g.recipe = now
		w.regrouping++
	}
	if !now.drawn {
		return nil
	}

	for mode := range now.modes.all {
		v := mode.variant(now.features, m.Shader)
		g.programs[mode], err = r.prepareShading(v.kind, v.features, v.shader, &m.Uniforms)
		if err != nil {
			return err
		}
	}
	return nil
}

// prepareAssets reports whether the group can be drawn with no wait for what is still on its way.
func (r *Renderer) prepareAssets(g *group, now *recipe) (ready bool, err error) {
	if g.mesh == nil || g.mesh.version != g.meshData.Version {
		g.mesh, err = r.mesh(g.Surface.Mesh)
		if err != nil {
			return false, err
		}
	}
	ready = r.assets.uploader.ready(g.mesh)
	for i, laid := range g.material.source.Maps() {
		if now.features&mapFeature(i) == 0 {
			continue
		}
		g.maps[i], err = r.texture(private.Of(laid.Image), mapEncoding(g.material.source, i), !laid.NoMipmaps)
		if err != nil {
			return false, err
		}
		ready = ready && g.maps[i] != nil
	}
	if ready && !g.recipe.drawn && g.mesh.preloaded {
		for mode := range now.modes.with(shadowMode).all {
			ready = ready && !r.programs.isCompiling(mode.variant(now.features, nil))
		}
	}
	return ready, nil
}
