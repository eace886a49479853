package render

import "github.com/takt-engine/takt/gl"

const pointSize = 4 // in pixels

// byMeshNumber stands for where a draw starts in its list, when each vertex says that.
const byMeshNumber = -1

// glassBlend adds a surface's own light to what its second output lets through.
var glassBlend = gl.Blend{
	Source:           gl.One,
	Destination:      gl.SecondColor,
	SourceAlpha:      gl.One,
	DestinationAlpha: gl.OneMinusSourceAlpha,
}

// A step is which pixels a batch draws, and how. See blending.go.
type step uint8

const (
	opaqueStep     step = iota // the solid ones
	blendedStep                // those that nothing solid hides
	ghostDepthStep             // the depth of those that would be solid, were it not faded
	ghostColorStep             // those that this has not hidden
)

func (s step) blends() bool { return s == blendedStep || s == ghostColorStep }

// drawOpaque draws what is opaque of a list on the surface, with the block World as it is bound.
func (r *Renderer) drawOpaque(v *view, visible *visibility, mode mode) {
	r.drawNodes(v, visible, visible.opaque(), mode)
}

// drawBlended draws the rest of the list.
func (r *Renderer) drawBlended(v *view, visible *visibility, mode mode) {
	batches := visible.blended()
	if len(batches) > 0 {
		r.lapOf(v, blendedLap)
	}
	r.drawNodes(v, visible, batches, mode)
}

func (r *Renderer) drawNodes(v *view, visible *visibility, batches []batch, mode mode) {
	if len(batches) == 0 {
		return
	}
	v.world.bind()
	visible.table.Bind(unitVisible)

	var current setup
	for len(batches) > 0 {
		wanted := batches[0].setup(mode)
		r.changeSetup(v, batches[0].group, &current, &wanted, mode)
		current = wanted

		length := 1
		for length < len(batches) && batches[length].continues(&batches[length-1]) {
			if batches[length].setup(mode) != current {
				break
			}
			length++
		}
		r.drawRun(batches[:length], &current)
		batches = batches[length:]
	}
}

// bind offers the tables that all batches share.
func (w *world) bind() {
	w.transforms.bind(unitTransforms)
	w.joints.bind(unitJoints)
	w.paints.bind(unitPaints)
	w.materialTable.replica.bind(unitMaterials)
	if w.morphs.inUse() {
		w.morphs.replica.bind(unitActiveMorphs)
	}
}

// A setup is what batches must share to be one draw call, apart from their vertices.
type setup struct {
	program *program
	look    look // zero if the program reads no more of a material than its table has
	faces
}

// faces is the state that differs from batch to batch.
type faces struct {
	step                             step
	doubleSided, bothSides, mirrored bool
}

func (b *batch) setup(mode mode) setup {
	s := setup{program: b.programs[mode]}
	if s.program.needsMaterial {
		s.look = b.look
	}
	s.step = b.step
	s.doubleSided = b.doubleSided
	s.bothSides = b.recipe.bothSides && b.step.blends()
	s.mirrored = b.Mirrored
	return s
}

func (r *Renderer) changeSetup(v *view, g *group, from, to *setup, mode mode) {
	p := to.program
	if p != from.program {
		p.Use()
	}
	if p != from.program || to.look != from.look {
		r.bindMaterial(v, g, p)
	}
	if p != from.program || to.faces != from.faces {
		r.setState(to.state(v, mode))
		p.choosePixels(pixelChoice{solidOnly: !to.step.blends(), bothSides: to.bothSides})
	}
}

func (s *setup) state(v *view, mode mode) gl.State {
	state := gl.State{
		Depth:     gl.Depth{Test: gl.Less, ReadOnly: s.step.blends()},
		Clockwise: s.mirrored != v.resolved.Lens.Mirrored,
		NoColor:   s.step == ghostDepthStep,
		PointSize: pointSize,
	}
	if mode == shadowMode {
		state.Depth = v.shadow.depth()
		state.Clockwise = s.mirrored
	}
	if s.step == ghostColorStep {
		state.Depth.Test = gl.LessOrEqual
	}
	if !s.doubleSided {
		state.Cull = gl.Back
	}
	switch {
	case !s.step.blends():
	case s.program.key.features&glass != 0:
		state.Blend = glassBlend
	default:
		state.Blend = gl.AlphaBlend
	}
	return state
}

// continues reports whether a batch's vertices can be drawn in the same call as those of the one before:
// as more of the same pack, or as more instances of the same mesh.
func (b *batch) continues(before *batch) bool {
	if b.mesh.pack != nil {
		return b.mesh.pack == before.mesh.pack
	}
	return b.mesh == before.mesh && b.first == before.first+before.count
}

// drawRun draws batches that continue each other, in one call.
func (r *Renderer) drawRun(run []batch, s *setup) {
	r.draws++
	m := run[0].mesh
	if m.pack != nil {
		s.program.startAt(byMeshNumber)
		m.pack.vertices.array.DrawRanges(m.primitive, r.rangesOf(run))
		return
	}

	last := &run[len(run)-1]
	end := last.first + last.count
	sides := 1 // each is an instance
	if s.bothSides {
		sides = 2
	}
	if m.morphs != nil {
		m.morphs.table.Bind(unitMorphs)
	}
	for first := run[0].first; first < end; {
		count := r.feeder.takeFor(s.program, end-first, sides*m.drawn.Count)
		s.program.startAt(first)
		m.vertices.array.DrawInstances(m.primitive, m.drawn.Count, sides*count)
		first += count
	}
}

// rangesOf returns where packed meshes lie in their pack, with neighbours joined.
func (r *Renderer) rangesOf(run []batch) []gl.Range {
	r.ranges = append(r.ranges[:0], run[0].mesh.drawn)
	for _, b := range run[1:] {
		if last := &r.ranges[len(r.ranges)-1]; last.First+last.Count == b.mesh.drawn.First {
			last.Count += b.mesh.drawn.Count
		} else {
			r.ranges = append(r.ranges, b.mesh.drawn)
		}
	}
	return r.ranges
}
