package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// worldLighting is what all views of a world are lit with.
type worldLighting struct {
	had features // they stay once they have been needed, so that what comes and goes compiles nothing

	environment    *scene.Environment // that shines, which may not yet be the scene's
	environmentMap *environmentMap
	isReleased     bool               // that one is, and is freed once the next shines
	coming         *scene.Environment // the next, while it is made ready

	sunShadows, spotShadows shadowMaps
}

// viewLighting is how one view is lit.
type viewLighting struct {
	block  worldValues
	lights viewLights

	cascades, spots []shadowView
	toCascades      [maxCascades]mgl32.Mat4 // for stages
}

// lightingFeatures returns those that lit surfaces need.
func (w *world) lightingFeatures() features {
	l := &w.lighting
	l.had |= lights.when(len(w.tables.Lights) > 0) | fog.when(w.scene.Fog.Density > 0)
	if l.had&spotShadows == 0 {
		for _, placed := range w.tables.Lights {
			l.had |= spotShadows.when(castsShadow(placed.Light))
		}
	}
	return l.had | shadows.when(w.scene.Sun.Shadows) | environment.when(l.environment != nil)
}

// prepareLighting readies what a world's views share.
func (r *Renderer) prepareLighting(w *world) {
	r.showEnvironment(w)
	if !w.scene.Sun.Shadows {
		w.lighting.sunShadows.delete()
	}
}

// planLighting chooses a view's lights and shadow maps. The view must have been culled.
func (r *Renderer) planLighting(v *view) {
	l := &v.lighting
	if v.world.lighting.had&lights != 0 {
		l.lights.choose(v.world, &v.resolved.Lens)
		l.lights.upload()
	}
	r.fitCascades(v)
	r.aimSpotShadows(v)
}

// bindLighting offers all that lights a view's nodes.
func (r *Renderer) bindLighting(v *view) {
	l := &v.lighting
	shared := &v.world.lighting
	l.block.bind(v, &v.resolved.Lens, &r.programs.worldLayout, r.current.number)
	if l.lights.table != nil {
		l.lights.table.Bind(unitLights)
	}
	if shared.environmentMap != nil {
		r.assets.bind(unitEnvironment, shared.environmentMap.Texture, environmentSampling)
	}
	r.bindShadowMaps(unitShadow, shared.sunShadows.texture)
	r.bindShadowMaps(unitSpotShadows, shared.spotShadows.texture)
}

func (r *Renderer) bindShadowMaps(unit int, maps *gl.Texture) {
	if maps != nil {
		r.assets.bind(unit, maps, shadowSampling)
	}
}

func (l *worldLighting) delete() {
	l.sunShadows.delete()
	l.spotShadows.delete()
}

func (l *viewLighting) delete() {
	l.block.delete()
	l.lights.delete()
	deleteShadowViews(l.cascades)
	deleteShadowViews(l.spots)
	*l = viewLighting{}
}
