package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/radix"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

const (
	faintest    = 1.0 / 512 // light that no longer shows
	defaultCone = math.Pi / 6
	innerCone   = 0.75 // the share of a spot's cone within its soft edge
)

// worldLayout is where world.glsl has put the fields of its block World.
type worldLayout struct {
	size int // zero until a program has had the block

	toClip, toShadow, eye, axes   gl.Field
	toSun, sunLight, sky, ground  gl.Field
	shadowTexel, shadowWorldTexel gl.Field
	lightCount                    gl.Field
	light                         lightLayout
}

type lightLayout struct{ position, falloff, color, back, edgeOffset, edgeScale gl.Field }

func findWorldLayout(p *gl.Program) worldLayout {
	return worldLayout{
		size:             p.BlockSize(worldBlock),
		toClip:           p.Field("uToClip"),
		toShadow:         p.Field("uToShadow"),
		eye:              p.Field("uEye"),
		axes:             p.Field("taktCameraAxes"),
		toSun:            p.Field("uToSun"),
		sunLight:         p.Field("uSunLight"),
		sky:              p.Field("uSky"),
		ground:           p.Field("uGround"),
		shadowTexel:      p.Field("uShadow.texel"),
		shadowWorldTexel: p.Field("uShadow.worldTexel"),
		lightCount:       p.Field("taktLightCount"),
		light: lightLayout{
			position:   p.Field("uLights[0].position"),
			falloff:    p.Field("uLights[0].falloff"),
			color:      p.Field("uLights[0].color"),
			back:       p.Field("uLights[0].back"),
			edgeOffset: p.Field("uLights[0].edgeOffset"),
			edgeScale:  p.Field("uLights[0].edgeScale"),
		},
	}
}

// worldLighting is what all views of a world are lit with.
type worldLighting struct {
	shadowMap shadowMap
	hadLights bool
}

func (l *worldLighting) delete() { l.shadowMap.delete() }

// lightingFeatures returns those that all lit surfaces need. Lights stay once there have been any,
// so that one that comes and goes compiles nothing.
func (w *world) lightingFeatures() features {
	w.lighting.hadLights = w.lighting.hadLights || len(w.tables.Lights) > 0
	return lights.when(w.lighting.hadLights) | shadows.when(w.scene.Sun.Shadows)
}

func (r *Renderer) prepareLighting(w *world) error {
	if len(w.groups) == 0 || w.modes == 0 {
		return nil
	}
	return w.lighting.shadowMap.prepare(&w.scene.Sun, r.info.MaxTextureSize)
}

// bindLighting offers all that lights a view's nodes.
func (r *Renderer) bindLighting(v *view) {
	v.lighting.bind(v, &r.programs.worldLayout, r.current.number)
	if target := v.world.lighting.shadowMap.target; target != nil {
		r.assets.bind(unitShadow, target.DepthTexture(), shadowSampling)
	}
}

// lighting is one view's World block: its camera, and the lights that reach into it.
type lighting struct {
	sun      tables.Lens // of the shadow map
	block    *gl.Block
	size     int
	filledIn int // the last frame to do so

	shining []uint32 // in the world's lights
	sorter  radix.Sorter
}

// bind offers the block, as it is for the frame with that number.
func (l *lighting) bind(v *view, layout *worldLayout, frame int) {
	if layout.size == 0 {
		return
	}
	if l.size != layout.size {
		l.delete()
		l.block = gl.NewBlock(layout.size)
		l.size = layout.size
	}
	if l.filledIn != frame {
		l.filledIn = frame
		l.setCamera(&v.resolved.Lens, layout)
		l.setSun(v.world, layout)
		l.setLights(v, layout)
	}
	l.block.Bind(worldBinding)
}

func (l *lighting) setCamera(lens *tables.Lens, layout *worldLayout) {
	toClip := lens.ToClip()
	eye := lens.Placement.Col(3)
	if lens.Orthographic() {
		eye = lens.Placement.Col(2)
	}
	l.block.SetFloats(layout.toClip, toClip[:]...)
	axes := lens.Placement.Mat3()
	l.block.SetFloats(layout.eye, eye[:]...)
	l.block.SetFloats(layout.axes, axes[:]...)
}

func (l *lighting) setSun(w *world, layout *worldLayout) {
	sun := &w.scene.Sun
	setVec3(l.block, layout.toSun, w.tables.Sun.Mul(-1))
	setVec3(l.block, layout.sunLight, lightOf(sun.Color, sun.Intensity))
	setVec3(l.block, layout.sky, w.scene.Sky.Linear().Vec3())
	setVec3(l.block, layout.ground, w.scene.Ground.Linear().Vec3())
	if w.lighting.shadowMap.target == nil {
		return
	}
	toShadow := l.sun.ToClip()
	side := float32(w.lighting.shadowMap.target.Size().X)
	l.block.SetFloats(layout.toShadow, toShadow[:]...)
	l.block.SetFloats(layout.shadowTexel, 1/side)
	l.block.SetFloats(layout.shadowWorldTexel, 2*l.sun.Distance/side)
}

func (l *lighting) setLights(v *view, layout *worldLayout) {
	w := v.world
	l.choose(w, &v.resolved.Lens)
	l.shining = l.shining[:min(len(l.shining), layout.light.position.Len())]
	l.block.SetInts(layout.lightCount, int32(len(l.shining)))
	for i, chosen := range l.shining {
		placed := w.tables.Lights[chosen]
		l.setLight(&layout.light, i, placed.Light, &w.nodes.World.Values[placed.Slot])
	}
}

// choose lists the lights that reach into the view, or the nearest of them if there are too many.
func (l *lighting) choose(w *world, lens *tables.Lens) {
	l.shining = l.shining[:0]
	if len(w.tables.Lights) == 0 {
		return
	}
	seen := newFrustum(lens.ToClip())
	for i, placed := range w.tables.Lights {
		light := placed.Light
		lit := sphere{radius: rangeOf(light)}
		lit.x, lit.y, lit.z = w.nodes.World.Values[placed.Slot].Origin()
		isOn := w.nodes.Stretch[placed.Slot] != 0 && light.Intensity > 0
		if isOn && (light.Kind == scene.Directional || seen.touches(&lit)) {
			l.shining = append(l.shining, uint32(i))
		}
	}
	if len(l.shining) <= scene.MaxLights {
		return
	}
	eye := lens.Placement.Col(3)
	l.sorter.Sort(l.shining, func(i uint32) float32 {
		placed := w.tables.Lights[i]
		if placed.Light.Kind == scene.Directional {
			return 0
		}
		x, y, z := w.nodes.World.Values[placed.Slot].Origin()
		return square(x-eye[0], y-eye[1], z-eye[2])
	})
	l.shining = l.shining[:scene.MaxLights]
}

func (l *lighting) setLight(layout *lightLayout, index int, light *scene.Light, at *tables.Transform) {
	const sharpestEdge, shortest = 1e-4, 1e-20
	reach := rangeOf(light)
	falloff := 1 / (reach * reach)
	edgeScale, edgeOffset := 0.0, 1.0
	switch light.Kind {
	case scene.Directional:
		falloff = -1
	case scene.Spot:
		cone := float64(cmp.Or(light.Cone, defaultCone))
		edgeScale = 1 / max(math.Cos(innerCone*cone)-math.Cos(cone), sharpestEdge)
		edgeOffset = -math.Cos(cone) * edgeScale
	case scene.Point:
	}
	x, y, z := at.Origin()
	back := at.Axis(2)

	l.block.SetFloats(layout.position.At(index), x, y, z)
	l.block.SetFloats(layout.falloff.At(index), falloff)
	l.block.SetFloats(layout.edgeOffset.At(index), float32(edgeOffset))
	l.block.SetFloats(layout.edgeScale.At(index), float32(edgeScale))
	setVec3(l.block, layout.color.At(index), lightOf(light.Color, light.Intensity))
	setVec3(l.block, layout.back.At(index), back.Mul(1/max(back.Len(), shortest)))
}

func (l *lighting) delete() {
	if l.block != nil {
		l.block.Delete()
	}
}

func rangeOf(light *scene.Light) float32 { return cmp.Or(light.Range, sqrt(light.Intensity/faintest)) }

func lightOf(color scene.Color, intensity float32) mgl32.Vec3 {
	return cmp.Or(color, scene.White).Linear().Vec3().Mul(intensity)
}

func setVec3(block *gl.Block, field gl.Field, v mgl32.Vec3) { block.SetFloats(field, v[:]...) }
