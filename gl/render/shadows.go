package render

import (
	"cmp"
	"image"
	"math"

	ogl "github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

const (
	defaultShadowSize = 2048
	standingRange     = 24 // of shadows, for a camera that has no pivot to go by
)

// fitShadows aims the shadow map at a sphere around what the camera looks at. The sphere keeps its
// size as the camera turns and moves by whole texels, so the edges of shadows stay still.
func (r *Renderer) fitShadows(sun *scene.Sun) error {
	n, side := r.nodes, min(max(cmp.Or(sun.ShadowSize, defaultShadowSize), 16), r.info.MaxTextureSize)
	if n.shadowMap != nil && (!sun.Shadows || n.shadowMap.Size().X != side) {
		n.dropShadows()
	}
	if !sun.Shadows {
		return nil
	}
	if n.shadowMap == nil {
		var err error
		if n.shadowMap, err = gl.NewTargetWith(gl.TargetConfig{Size: image.Pt(side, side), Depth: gl.Depth24}); err != nil {
			return err
		}
		n.shadowMap.DepthTexture().SetSampling(gl.Sampling{WrapU: gl.Clamp, WrapV: gl.Clamp, Compare: gl.LessOrEqual})
	}
	radius, ahead := sun.ShadowRange, r.shot.Distance
	if radius <= 0 && ahead > 0 {
		radius = float32(math.Exp2(math.Ceil(2*math.Log2(2*float64(ahead))) / 2))
	} else if radius <= 0 {
		radius = standingRange
	}
	up := mgl32.Vec3{0, 1, 0}
	if mgl32.Abs(r.shot.Sun[1]) > 0.99 {
		up = mgl32.Vec3{0, 0, 1}
	}
	toSun := mgl32.LookAtV(mgl32.Vec3{}, r.shot.Sun, up)
	center := toSun.Mul4(r.shot.Camera).Mul4x1(mgl32.Vec4{0, 0, -cmp.Or(ahead, radius/2), 1})
	texel := 2 * radius / float32(side)
	for axis := range 3 {
		center[axis] = texel * float32(math.Round(float64(center[axis]/texel)))
	}
	n.world.toShadow = mgl32.Scale3D(1/radius, 1/radius, -1/radius).Mul4(mgl32.Translate3D(-center[0], -center[1], -center[2])).Mul4(toSun)
	n.world.shadowTexel = mgl32.Vec4{1 / float32(side), texel}
	f := newFrustum(n.world.toShadow)
	f[5] = mgl32.Vec4{} // what lies towards the sun casts a shadow from however far
	n.sun.update(n, f, true)
	return nil
}

func (r *Renderer) drawShadows() {
	n := r.nodes
	if n.shadowMap == nil {
		return
	}
	n.shadowMap.Bind()
	ogl.Clear(ogl.DEPTH_BUFFER_BIT)
	ogl.Enable(ogl.DEPTH_CLAMP)
	ogl.Enable(ogl.POLYGON_OFFSET_FILL)
	ogl.PolygonOffset(1.5, 16)
	r.drawBatches(&n.sun, true)
	ogl.Disable(ogl.POLYGON_OFFSET_FILL)
	ogl.Disable(ogl.DEPTH_CLAMP)
}

func (n *nodes) dropShadows() {
	if n.shadowMap != nil {
		n.shadowMap.Delete()
		n.shadowMap = nil
	}
	n.sun.delete()
}
