package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/tables"
)

// worldLayout is where world.glsl has put the fields of its block World.
type worldLayout struct {
	size int // zero until a program has had the block

	toClip, toShadow, eye, axes, ahead     gl.Field
	toSun, sunLight, sky, ground, contrast gl.Field

	environment struct{ turn, intensity, sharpLevels gl.Field }
	fog         struct{ color, density, start gl.Field }
	sunShadow   struct{ right, texel, count, center, perRadius gl.Field }
	spotShadows struct{ texel, count, toClip gl.Field }
	slabs       struct{ corner, perUnit gl.Field }
}

func findWorldLayout(p *gl.Program) worldLayout {
	l := worldLayout{
		size:     p.BlockSize(worldBlock),
		toClip:   p.Field("uToClip"),
		toShadow: p.Field("uToShadow"),
		eye:      p.Field("uEye"),
		axes:     p.Field("taktCameraAxes"),
		ahead:    p.Field("taktAhead"),
		toSun:    p.Field("uToSun"),
		sunLight: p.Field("uSunLight"),
		sky:      p.Field("uSky"),
		ground:   p.Field("uGround"),
		contrast: p.Field("taktSkyContrast"),
	}
	l.environment.turn = p.Field("taktEnvironment.turn")
	l.environment.intensity = p.Field("taktEnvironment.intensity")
	l.environment.sharpLevels = p.Field("taktEnvironment.sharpLevels")
	l.fog.color = p.Field("taktFog.color")
	l.fog.density = p.Field("taktFog.density")
	l.fog.start = p.Field("taktFog.start")
	l.sunShadow.right = p.Field("taktSunShadow.right")
	l.sunShadow.texel = p.Field("taktSunShadow.texel")
	l.sunShadow.count = p.Field("taktSunShadow.count")
	l.sunShadow.center = p.Field("taktSunShadow.cascades[0].center")
	l.sunShadow.perRadius = p.Field("taktSunShadow.cascades[0].perRadius")
	l.spotShadows.texel = p.Field("taktSpotShadows.texel")
	l.spotShadows.count = p.Field("taktSpotShadows.count")
	l.spotShadows.toClip = p.Field("taktSpotShadows.toClip[0]")
	l.slabs.corner = p.Field("taktSlabs.corner")
	l.slabs.perUnit = p.Field("taktSlabs.perUnit")
	return l
}

// worldValues is one view's block World.
type worldValues struct {
	*gl.Block
	filledIn int // the last frame to do so
}

// bind offers the block as it is in the frame with that number, for drawing through a lens: the view's, or a light's.
func (b *worldValues) bind(v *view, through *tables.Lens, layout *worldLayout, frame int) {
	if layout.size == 0 {
		return
	}
	if b.Block == nil {
		b.Block = gl.NewBlock(layout.size)
	}
	if b.filledIn != frame {
		b.filledIn = frame
		b.setCamera(&v.resolved.Lens, layout)
		b.setLight(v.world, layout)
		b.setFog(v, layout)
		b.setShadows(&v.lighting, layout)
		setVec3(b.Block, layout.slabs.corner, v.lighting.lights.corner)
		setVec3(b.Block, layout.slabs.perUnit, v.lighting.lights.slabsPerUnit)
	}
	if through != &v.resolved.Lens {
		toShadow := through.ToClip()
		b.SetFloats(layout.toShadow, toShadow[:]...)
	}
	axes := through.Placement.Mat3()
	b.SetFloats(layout.axes, axes[:]...)
	b.Bind(worldBinding)
}

func (b *worldValues) setCamera(lens *tables.Lens, layout *worldLayout) {
	toClip := lens.ToClip()
	eye := lens.Eye()
	forward := lens.Placement.Col(2).Vec3().Mul(-1)
	ahead := forward.Vec4(-forward.Dot(lens.Placement.Col(3).Vec3()))
	b.SetFloats(layout.toClip, toClip[:]...)
	b.SetFloats(layout.eye, eye[:]...)
	b.SetFloats(layout.ahead, ahead[:]...)
}

func (b *worldValues) setLight(w *world, layout *worldLayout) {
	sun := &w.scene.Sun
	sky := w.scene.Sky.Linear().Vec3()
	ground := w.scene.Ground.Linear().Vec3()
	setVec3(b.Block, layout.toSun, w.tables.Sun.Mul(-1))
	setVec3(b.Block, layout.sunLight, lightOf(sun.Color, sun.Intensity))
	setVec3(b.Block, layout.sky, sky)
	setVec3(b.Block, layout.ground, ground)
	b.SetFloats(layout.contrast, contrast(sky, ground))

	if e := w.lighting.environment; e != nil {
		sin, cos := math.Sincos(float64(e.Rotation))
		b.SetFloats(layout.environment.turn, float32(cos), float32(sin))
		b.SetFloats(layout.environment.intensity, max(e.Intensity, 0))
		b.SetFloats(layout.environment.sharpLevels, float32(w.lighting.environmentMap.sharpLevels()))
	}
}

// contrast is 0 for two lights that are alike, and 1 once one is about three times the other.
func contrast(a, b mgl32.Vec3) float32 {
	const darkest = 1e-6
	return min(2*a.Sub(b).Len()/max(a.Add(b).Len(), darkest), 1)
}

func (b *worldValues) setFog(v *view, layout *worldLayout) {
	if v.world.lighting.had&fog == 0 {
		return
	}
	air := &v.world.scene.Fog
	setVec3(b.Block, layout.fog.color, v.fogColor())
	b.SetFloats(layout.fog.density, max(air.Density, 0))
	b.SetFloats(layout.fog.start, air.Start)
}

func (b *worldValues) setShadows(l *viewLighting, layout *worldLayout) {
	b.SetInts(layout.sunShadow.count, int32(len(l.cascades)))
	for i := range l.cascades {
		lens := &l.cascades[i].lens
		toSun := mgl32.Diag3(mgl32.Vec3{1, 1, -1}).Mul3(lens.Placement.Mat3().Transpose()) // as in clip space
		setVec3(b.Block, layout.sunShadow.right, toSun.Row(0))
		b.SetFloats(layout.sunShadow.texel, 1/float32(l.cascades[i].side))
		setVec3(b.Block, layout.sunShadow.center.At(i), toSun.Mul3x1(lens.Placement.Col(3).Vec3()))
		b.SetFloats(layout.sunShadow.perRadius.At(i), 1/lens.Distance)
	}

	b.SetInts(layout.spotShadows.count, int32(len(l.spots)))
	for i := range l.spots {
		toClip := l.spots[i].lens.ToClip()
		b.SetFloats(layout.spotShadows.texel, 1/float32(l.spots[i].side))
		b.SetFloats(layout.spotShadows.toClip.At(i), toClip[:]...)
	}
}

func (b *worldValues) delete() {
	if b.Block != nil {
		b.Delete()
	}
}

func setVec3(block *gl.Block, field gl.Field, v mgl32.Vec3) { block.SetFloats(field, v[:]...) }
