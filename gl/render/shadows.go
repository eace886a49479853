package render

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

const (
	defaultShadowSize = 2048
	leastShadowSize   = 16
	standingRange     = 24 // of shadows, for a camera that has no pivot to go by
)

var (
	// What lies towards the sun is clamped, and so casts a shadow from however far.
	shadowDepth    = gl.Depth{Test: gl.Less, Clamp: true, Bias: 16, SlopeBias: 1.5}
	shadowSampling = gl.Sampling{WrapU: gl.Clamp, WrapV: gl.Clamp, Compare: gl.LessOrEqual}
)

// A shadowMap is the depth that a world's sun sees. The world's views draw it in turn.
type shadowMap struct {
	target *gl.Target // nil if the sun casts no shadows

	// What it holds. A view that would draw the same, as a mirror and its viewer do, need not.
	drawnIn int
	lens    tables.Lens
}

func (m *shadowMap) prepare(sun *scene.Sun, maxSide int) (err error) {
	side := min(max(cmp.Or(sun.ShadowSize, defaultShadowSize), leastShadowSize), maxSide)
	if m.target != nil && (!sun.Shadows || m.target.Size().X != side) {
		m.delete()
	}
	if m.target != nil || !sun.Shadows {
		return nil
	}
	m.target, err = gl.NewTargetWith(gl.TargetConfig{Size: image.Pt(side, side), Depth: gl.Depth24})
	if err == nil {
		m.target.DepthTexture().SetSampling(shadowSampling) // for stages, which have no sampler on their units
	}
	return err
}

func (m *shadowMap) delete() {
	if m.target != nil {
		m.target.Delete()
	}
	*m = shadowMap{}
}

// drawShadows draws the shadow map for a view, as one more that has only depth.
func (r *Renderer) drawShadows(v *view) error {
	w := v.world
	m := &w.lighting.shadowMap
	if !v.showsNodes || m.target == nil {
		v.sun.delete()
		return nil
	}
	v.lighting.sun = fitSun(w, &v.resolved.Eye)
	if m.drawnIn == r.current.number && m.lens == v.lighting.sun {
		return nil
	}
	m.drawnIn = r.current.number
	m.lens = v.lighting.sun

	casters := newFrustum(m.lens.ToClip())
	casters.near = plane{}
	v.sun.update(w, casters, nil)
	r.drawOn(whole(m.target))
	r.clear(gl.DepthBuffer, mgl32.Vec4{})
	v.lighting.bind(v, &r.programs.worldLayout, r.current.number)
	r.drawOpaque(v, &v.sun, shadowMode)
	return r.runStages(InShadowMap, v, whole(m.target))
}

// fitSun aims the sun's camera at a sphere around what the eye looks at, and gives its radius as the
// Distance. The sphere keeps its size as the eye turns and moves by whole texels, so that the edges of
// shadows stay still.
func fitSun(w *world, eye *tables.Lens) tables.Lens {
	const steep = 0.99
	radius := shadowRadius(&w.scene.Sun, eye.Distance)
	direction := w.tables.Sun
	up := mgl32.Vec3{0, 1, 0}
	if mgl32.Abs(direction[1]) > steep {
		up = mgl32.Vec3{0, 0, 1}
	}
	toSun := mgl32.LookAtV(mgl32.Vec3{}, direction, up)

	ahead := mgl32.Vec4{0, 0, -cmp.Or(eye.Distance, radius/2), 1}
	center := toSun.Mul4(eye.Placement).Mul4x1(ahead).Vec3()
	texel := 2 * radius / float32(w.lighting.shadowMap.target.Size().X)
	for axis := range center {
		center[axis] = texel * float32(math.Round(float64(center[axis]/texel)))
	}
	return tables.Lens{
		Placement:  toSun.Transpose().Mul4(mgl32.Translate3D(center.Elem())),
		Projection: mgl32.Ortho(-radius, radius, -radius, radius, -radius, radius),
		Distance:   radius,
	}
}

// shadowRadius follows the eye's distance, unless the sun has a range: in steps of √2, up to twice that.
func shadowRadius(sun *scene.Sun, distance float32) float32 {
	switch {
	case sun.ShadowRange > 0:
		return sun.ShadowRange
	case distance <= 0:
		return standingRange
	}
	steps := math.Ceil(2 * math.Log2(2*float64(distance)))
	return float32(math.Exp2(steps / 2))
}
