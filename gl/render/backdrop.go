package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

func (v *view) hasBackdrop() bool {
	b := &v.Backdrop
	return b.Environment || b.Zenith != scene.Color{} || b.Nadir != scene.Color{}
}

// fogColor is the fog's own, or else what the view shows at the horizon.
func (v *view) fogColor() mgl32.Vec3 {
	s := v.world.scene
	l := &v.world.lighting
	switch {
	case s.Fog.Color != scene.Color{} || !v.Backdrop.Environment:
		return cmp.Or(s.Fog.Color, v.Background).Linear().Vec3()
	case l.environment != nil:
		return l.environmentMap.horizon.Mul(max(l.environment.Intensity, 0))
	}
	return s.Sky.Linear().Add(s.Ground.Linear()).Vec3().Mul(0.5)
}

// backdropVariant returns the program for a scene that has that lighting.
func (v *view) backdropVariant(lighting features) variant {
	f := gradient
	if v.Backdrop.Environment {
		f = lighting & environment
	}
	return variant{kind: backdropKind, features: f | linearLight.when(v.linear)}
}

func (r *Renderer) backdropProgram(v *view) (*program, error) {
	wanted := v.backdropVariant(v.world.lightingFeatures())
	return r.programs.get(wanted.kind, wanted.features, nil)
}

// drawBackdrop comes after the opaque nodes, so that it costs nothing where they cover it.
func (r *Renderer) drawBackdrop(v *view) error {
	if !v.hasBackdrop() {
		return nil
	}
	r.lapOf(v, skyLap)
	p, err := r.backdropProgram(v)
	if err != nil {
		return err
	}
	if r.programs.worldLayout.size == 0 { // no mesh has told it
		r.programs.worldLayout = findWorldLayout(p.Program)
	}
	r.bindLighting(v)

	b := &v.Backdrop
	p.Use()
	p.Uniform("uToDirection").SetMat3(toDirection(&v.resolved.Lens))
	p.Uniform("uBlur").SetFloat(mgl32.Clamp(b.Blur, 0, 1))
	p.Uniform("uZenith").SetVec3(cmp.Or(b.Zenith, v.Background).Linear().Vec3())
	p.Uniform("uHorizon").SetVec3(v.Background.Linear().Vec3())
	p.Uniform("uNadir").SetVec3(cmp.Or(b.Nadir, v.Background).Linear().Vec3())
	r.setState(gl.State{Depth: gl.Depth{Test: gl.LessOrEqual, ReadOnly: true, Clamp: true}})
	r.drawTriangle()
	return nil
}

// toDirection takes a point (x, y, 1) of clip space to the way that the lens looks through it. An orthographic
// one looks only one way, which would show one colour, and so is given a perspective.
func toDirection(lens *tables.Lens) mgl32.Mat3 {
	const usualSlope = 0.5 // of the top of the view
	p := &lens.Projection
	right := 1 / p.At(0, 0)
	up := 1 / p.At(1, 1)
	middle := mgl32.Vec3{p.At(0, 2) * right, p.At(1, 2) * up, -1}
	if lens.Orthographic() {
		right *= usualSlope / up
		up = usualSlope
	}
	return lens.Placement.Mat3().Mul3(mgl32.Mat3FromCols(mgl32.Vec3{right, 0, 0}, mgl32.Vec3{0, up, 0}, middle))
}
