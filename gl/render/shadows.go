package render

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

const (
	defaultShadowSize = 2048
	leastShadowSize   = 16
	spotShadowSize    = 1024
)

var (
	// What lies towards the sun is clamped, and so casts a shadow from however far.
	sunDepth = gl.Depth{Test: gl.Less, Clamp: true, Bias: 16, SlopeBias: 1.5}
	// What lies right at a spot, such as its own lamp, is cut off.
	spotDepth = gl.Depth{Test: gl.Less, Bias: 4, SlopeBias: 1.5}

	shadowSampling = gl.Sampling{WrapU: gl.Clamp, WrapV: gl.Clamp, Compare: gl.LessOrEqual}
)

// A shadowView is one more view, from a light, that draws only depth: a cascade of the sun, or a spot's.
type shadowView struct {
	lens    tables.Lens
	side    int // of its map
	casters visibility
}

// resized returns that many shadow views, with what they have culled before.
func resized(views []shadowView, count int) []shadowView {
	return slices.Grow(views[:0], count)[:count]
}

func deleteShadowViews(views []shadowView) {
	views = views[:cap(views)]
	for i := range views {
		views[i].casters.delete()
	}
}

// shadowMaps is the layers that shadow views are drawn on. A world's views use them in turn.
type shadowMaps struct {
	texture *gl.Texture // nil until one is needed
	layers  []shadowLayer
}

type shadowLayer struct {
	target *gl.Target

	// What it holds. A view that would draw the same need not.
	drawnIn int
	lens    tables.Lens
}

// reserve makes room for at least that many maps.
func (m *shadowMaps) reserve(count, side int) error {
	if m.texture != nil && count <= len(m.layers) && side == m.texture.Size().X {
		return nil
	}
	m.delete()
	m.texture = gl.NewArrayTexture(image.Pt(side, side), count, gl.Depth24, 1)
	m.texture.SetSampling(shadowSampling) // for stages, which have no sampler on their units
	for layer := range count {
		target, err := gl.NewTargetOn(gl.Attachments{Depth: m.texture.Slice(layer, 0)})
		if err != nil {
			return err
		}
		m.layers = append(m.layers, shadowLayer{target: target})
	}
	return nil
}

func (m *shadowMaps) delete() {
	for _, layer := range m.layers {
		layer.target.Delete()
	}
	if m.texture != nil {
		m.texture.Delete()
	}
	*m = shadowMaps{}
}

func (r *Renderer) sunShadowSide(w *world) int {
	return min(max(cmp.Or(w.scene.Sun.ShadowSize, defaultShadowSize), leastShadowSize), r.info.MaxTextureSize)
}

// aimSpotShadows gives each spot that casts a shadow a camera that sees its cone.
func (r *Renderer) aimSpotShadows(v *view) {
	const (
		widestCone = 80 * math.Pi / 180
		margin     = 1.02 // for the samples around a point
		nearest    = 0.1  // or, for a very short spot, this share of its range
		deepest    = 1e-5 // the least share of its range at which depths are still fine enough
	)
	l := &v.lighting
	l.spots = resized(l.spots, l.lights.casting)
	for i := range l.spots {
		light := l.lights.at(i)
		far := rangeOf(light.Light)
		near := max(nearest*min(far/10, 1), deepest*far)
		half := near * margin * float32(math.Tan(min(coneOf(light.Light), widestCone)))
		l.spots[i].side = min(spotShadowSize, r.info.MaxTextureSize)
		l.spots[i].lens = tables.Lens{
			Placement:  mgl32.Translate3D(light.position.Elem()).Mul4(facing(light.back.Mul(-1))),
			Projection: mgl32.Frustum(-half, half, -half, half, near, far),
		}
	}
}

// facing returns the rotation of a camera that looks along a direction.
func facing(direction mgl32.Vec3) mgl32.Mat4 {
	const steep = 0.99
	up := mgl32.Vec3{0, 1, 0}
	if mgl32.Abs(direction[1]) > steep {
		up = mgl32.Vec3{0, 0, 1}
	}
	return mgl32.LookAtV(mgl32.Vec3{}, direction, up).Transpose()
}

// drawShadows draws the maps that a view's nodes will read.
func (r *Renderer) drawShadows(v *view) error {
	w := v.world
	needed := w.lightingFeatures()
	if needed&shadows != 0 {
		if err := r.drawShadowViews(v, v.lighting.cascades, &w.lighting.sunShadows, r.sunShadowSide(w)); err != nil {
			return err
		}
	}
	if needed&spotShadows == 0 {
		return nil
	}
	return r.drawShadowViews(v, v.lighting.spots, &w.lighting.spotShadows, min(spotShadowSize, r.info.MaxTextureSize))
}

func (r *Renderer) drawShadowViews(v *view, views []shadowView, maps *shadowMaps, side int) error {
	if err := maps.reserve(max(len(views), 1), side); err != nil { // shaders need a texture even if they do not read it
		return err
	}
	for i := range views {
		layer := &maps.layers[i]
		if layer.drawnIn == r.current.number && layer.lens == views[i].lens {
			continue
		}
		layer.drawnIn = r.current.number
		layer.lens = views[i].lens
		if err := r.drawShadowView(v, &views[i], layer.target); err != nil {
			return err
		}
	}
	return nil
}

func (r *Renderer) drawShadowView(v *view, shadow *shadowView, target *gl.Target) error {
	r.lapOf(v, shadowsLap)
	v.shadow = shadow
	casters := newFrustum(shadow.lens.ToClip())
	if shadow.lens.Orthographic() {
		casters.near = plane{}
	}
	shadow.casters.update(v.world, casters, nil)

	r.drawOn(whole(target))
	r.clear(gl.DepthBuffer, mgl32.Vec4{})
	v.lighting.block.bind(v, &shadow.lens, &r.programs.worldLayout, r.current.number)
	r.drawOpaque(v, &shadow.casters, shadowMode)
	return r.runStages(InShadowMap, v, whole(target))
}

// depth returns how it is drawn.
func (s *shadowView) depth() gl.Depth {
	if s.lens.Orthographic() {
		return sunDepth
	}
	return spotDepth
}
