package render

import (
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
)

// This file works out what each group is drawn with.

// A recipe is all that a group's programs, and the lists that it is in, depend on.
type recipe struct {
	features features
	shader   *scene.Shader
	modes    modeSet
	drawn    bool
	opaque   bool // all or some of it is drawn among what is
	casts    bool // a shadow
	blending

	pack       int // the serial of the one that has its mesh, or zero
	meshNumber int // there
}

func (r *recipe) isPacked() bool { return r.pack != 0 }

func (r *recipe) canDivide() bool { return r.form == flat && r.features&billboard == 0 }

// ingredients is what a recipe is made from, but for the images of maps and a game's shader.
type ingredients struct {
	material, mesh int // their versions
	lighting       features
	modes          modeSet
}

// prepareGroup gets a group its mesh, maps and programs, whether or not any of it is in sight.
func (r *Renderer) prepareGroup(w *world, g *group, lighting features) error {
	w.refresh(g.material, r.current.number)
	now := ingredients{material: g.material.version, mesh: g.meshData.Version, lighting: lighting, modes: w.modes}
	if now == g.settled && !g.needsItsMesh() {
		return nil
	}
	g.settled = ingredients{}
	if err := r.makeRecipe(w, g, lighting); err != nil {
		return err
	}
	if g.recipe.drawn && g.material.isSelfContained {
		g.settled = now
	}
	return nil
}

// needsItsMesh reports whether that has been freed, or has had to leave its pack, or has now to.
func (g *group) needsItsMesh() bool {
	if g.mesh.version != g.meshData.Version {
		return true
	}
	if g.mesh.pack == nil {
		return g.recipe.isPacked()
	}
	return *g.meshShownBy > 1 || g.mesh.pack.serial != g.recipe.pack
}

func (r *Renderer) makeRecipe(w *world, g *group, lighting features) error {
	if g.measure() {
		w.bounds.outdate()
	}
	m := g.material.source
	g.look = g.material.look
	g.doubleSided = m.DoubleSided

	if m.Unlit && r.assets.showsMirror(m.ColorMap.Image) {
		lighting &^= fog // its picture has the fog of all the way from the eye
	}
	now := recipe{features: surfaceFeatures(&g.part, lighting), modes: w.modes, shader: m.Shader}
	now.blending = g.findBlending(now.features)
	now.features &^= glass.when(g.material.lacksSurface) // such a shader has one output, and is blended by that
	now.opaque = now.isAmongOpaque(g.Faded)
	ready, err := r.prepareAssets(g, &now)
	if err != nil {
		return err
	}
	geometry := g.Surface.Mesh.Geometry()
	now.drawn = ready && geometry.Count() > 0
	knowsItsHoles := !now.blended || !hasOwnFragment(m)
	canCast := now.opaque && knowsItsHoles && !m.NoShadow && geometry.Primitive == scene.Triangles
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
		w.unsorted = true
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
	if err := r.findMesh(g, now); err != nil {
		return false, err
	}
	ready = r.assets.uploader.ready(g.mesh)
	if g.mesh.pack != nil {
		now.pack = g.mesh.pack.serial
		now.meshNumber = g.mesh.number
	}

	m := g.material.source
	for i, laid := range m.Maps() {
		if now.features&mapFeature(i) == 0 {
			continue
		}
		g.maps[i], err = r.texture(private.Of(laid.Image), mapEncoding(m, i), !laid.NoMipmaps)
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

// findMesh keeps a mesh out of packs if it is drawn as instances, or a game's shader may read gl_VertexID.
func (r *Renderer) findMesh(g *group, now *recipe) (err error) {
	if g.mesh == nil || g.mesh.version != g.meshData.Version {
		g.mesh, err = r.mesh(g.Surface.Mesh)
	}
	if err != nil || g.mesh.alone {
		return err
	}
	if *g.meshShownBy > 1 || now.bothSides || now.shader != nil {
		g.mesh.keepAlone(r.assets)
		g.mesh, err = r.mesh(g.Surface.Mesh)
	}
	return err
}
