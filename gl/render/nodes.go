package render

import (
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

const pointSize = 4 // in pixels

var primitives = [...]gl.Primitive{scene.Triangles: gl.Triangles, scene.Lines: gl.Lines, scene.Points: gl.Points}

// drawOpaque draws what is opaque of a list on the surface, with the block World as it is bound.
func (r *Renderer) drawOpaque(v *view, visible *visibility, mode mode) {
	r.drawNodes(v, visible, visible.opaque(), mode)
}

// drawBlended draws the rest of the list.
func (r *Renderer) drawBlended(v *view, visible *visibility, mode mode) {
	r.drawNodes(v, visible, visible.blended(), mode)
}

func (r *Renderer) drawNodes(v *view, visible *visibility, batches []batch, mode mode) {
	if len(batches) == 0 {
		return
	}
	v.world.bind()
	visible.table.Bind(unitVisible)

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
		wanted.premultiplied = p.key.features&(glass|ownFragment) == glass
		if i == 0 || wanted != applied {
			r.setState(wanted.state(v, mode))
			applied = wanted
		}

		if b.mesh.morphs != nil {
			b.mesh.morphs.table.Bind(unitMorphs)
		}
		geometry := b.Surface.Mesh.Geometry()
		p.startAt(b.first)
		b.mesh.array.DrawInstances(primitives[geometry.Primitive], geometry.Count(), b.count)
	}
	r.draws += len(batches)
}

// bind offers the tables that all batches share.
func (w *world) bind() {
	w.transforms.bind(unitTransforms)
	w.joints.bind(unitJoints)
	w.paints.bind(unitPaints)
	if w.morphs.inUse() {
		w.morphs.replica.bind(unitActiveMorphs)
	}
}

// faces is the state that differs from batch to batch.
type faces struct{ doubleSided, mirrored, blended, premultiplied bool }

func (f faces) state(v *view, mode mode) gl.State {
	state := gl.State{
		Depth:     gl.Depth{Test: gl.Less, ReadOnly: f.blended},
		Clockwise: f.mirrored != v.resolved.Lens.Mirrored,
		PointSize: pointSize,
	}
	if mode == shadowMode {
		state.Depth = v.shadow.depth()
		state.Clockwise = f.mirrored
	}
	if !f.doubleSided {
		state.Cull = gl.Back
	}
	if f.blended {
		state.Blend = gl.AlphaBlend
	}
	if f.premultiplied {
		state.Blend = gl.PremultipliedBlend
	}
	return state
}
