package render

import (
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

const pointSize = 4 // in pixels

var primitives = [...]gl.Primitive{scene.Triangles: gl.Triangles, scene.Lines: gl.Lines, scene.Points: gl.Points}

// drawNodes draws some of a view's batches on the surface.
func (r *Renderer) drawNodes(v *view, batches []batch, mode mode) {
	if len(batches) == 0 {
		return
	}
	r.bindWorld(v, mode)

	var inUse *program
	var bound *material
	var applied faces
	for i := range batches {
		b := &batches[i]
		p := b.programs[mode]
		m := b.material
		if p != inUse {
			p.Use()
			inUse = p
			bound = nil
		}
		if m != bound && (bound == nil || p.needsMaterial) {
			r.bindMaterial(v, b.group, p)
			bound = m
		}
		wanted := faces{doubleSided: m.source.DoubleSided, mirrored: b.Mirrored, blended: b.recipe.blended}
		if i == 0 || wanted != applied {
			r.setState(wanted.state(v, mode))
			applied = wanted
		}

		geometry := b.Surface.Mesh.Geometry()
		p.startAt(b.first)
		b.mesh.array.DrawInstances(primitives[geometry.Primitive], geometry.Count(), b.count)
	}
	r.draws += len(batches)
}

// bindWorld offers all that a view's batches share.
func (r *Renderer) bindWorld(v *view, mode mode) {
	w := v.world
	w.transforms.bind(unitTransforms)
	w.joints.bind(unitJoints)
	w.paints.bind(unitPaints)
	v.lighting.bind(v, &r.programs.worldLayout, r.current.number)
	if mode == shadowMode {
		v.sun.table.Bind(unitVisible)
		return
	}
	v.camera.table.Bind(unitVisible)
	if w.shadowMap.target != nil {
		r.assets.bind(unitShadow, w.shadowMap.target.DepthTexture(), shadowSampling)
	}
}

// faces is the state that differs from batch to batch.
type faces struct{ doubleSided, mirrored, blended bool }

func (f faces) state(v *view, mode mode) gl.State {
	state := gl.State{
		Depth:     gl.Depth{Test: gl.Less, ReadOnly: f.blended},
		Clockwise: f.mirrored != v.resolved.Lens.Mirrored,
		PointSize: pointSize,
	}
	if mode == shadowMode {
		state.Depth = shadowDepth
		state.Clockwise = f.mirrored
	}
	if !f.doubleSided {
		state.Cull = gl.Back
	}
	if f.blended {
		state.Blend = gl.AlphaBlend
	}
	return state
}
