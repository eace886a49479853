package render

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/radix"
	"github.com/takt-engine/takt/scene"
)

const (
	worldHeader = 14        // vec4s before the lights
	faintest    = 1.0 / 512 // light that no longer shows
)

// world is the uniform block of world.glsl: the camera and the lights.
type world struct {
	toClip, toShadow mgl32.Mat4
	shadowTexel      mgl32.Vec4

	buffer  *gl.Buffer[mgl32.Vec4]
	values  []mgl32.Vec4
	shining []uint32
	sorter  radix.Sorter
}

func newWorld() world { return world{buffer: gl.NewBuffer[mgl32.Vec4](nil)} }

func (w *world) upload(s *scene.Scene, shot *scene.Snapshot, seen *frustum) {
	eye := shot.Camera.Col(3)
	w.choose(shot, seen, eye.Vec3())
	if shot.Projection[15] == 1 { // orthographic
		eye = shot.Camera.Col(2)
	}
	w.values = w.values[:0]
	for _, m := range [...]*mgl32.Mat4{&w.toClip, &w.toShadow} {
		w.values = append(w.values, m.Col(0), m.Col(1), m.Col(2), m.Col(3))
	}
	w.values = append(w.values, eye, shot.Sun.Mul(-1).Vec4(float32(len(w.shining))),
		cmp.Or(s.Sun.Color, scene.White).Linear().Mul(s.Sun.Intensity), s.Sky.Linear(), s.Ground.Linear(), w.shadowTexel)
	for _, i := range w.shining {
		w.addLight(shot.Lights[i].Light, &shot.Nodes.World.Values[shot.Lights[i].Node])
	}
	w.buffer.Resize(worldHeader + 3*scene.MaxLights)
	w.buffer.Update(0, w.values)
	w.buffer.BindBlock(0)
}

// choose lists the lights that reach into the view, or the nearest of them if there are too many.
func (w *world) choose(shot *scene.Snapshot, seen *frustum, eye mgl32.Vec3) {
	w.shining = w.shining[:0]
	for i, l := range shot.Lights {
		t := &shot.Nodes.World.Values[l.Node]
		if shot.Nodes.Stretch[l.Node] != 0 && l.Intensity > 0 && (l.Kind == scene.Directional || seen.touches(&sphere{t[3], t[7], t[11], reach(l.Light)})) {
			w.shining = append(w.shining, uint32(i))
		}
	}
	if len(w.shining) > scene.MaxLights {
		w.sorter.Sort(w.shining, func(i uint32) float32 {
			t := &shot.Nodes.World.Values[shot.Lights[i].Node]
			return mgl32.Vec3{t[3], t[7], t[11]}.Sub(eye).LenSqr() * oneIf(shot.Lights[i].Kind != scene.Directional)
		})
		w.shining = w.shining[:scene.MaxLights]
	}
}

func reach(l *scene.Light) float32 {
	return cmp.Or(l.Range, float32(math.Sqrt(float64(l.Intensity/faintest))))
}

func (w *world) addLight(l *scene.Light, t *scene.Transform) {
	falloff, edgeScale, edgeOffset := 1/(reach(l)*reach(l)), 0.0, 1.0
	switch l.Kind {
	case scene.Directional:
		falloff = -1
	case scene.Spot:
		cone := float64(cmp.Or(l.Cone, math.Pi/6))
		edgeScale = 1 / max(math.Cos(0.75*cone)-math.Cos(cone), 1e-4)
		edgeOffset = -math.Cos(cone) * edgeScale
	case scene.Point:
	}
	back := mgl32.Vec3{t[2], t[6], t[10]}
	w.values = append(w.values, mgl32.Vec4{t[3], t[7], t[11], falloff},
		cmp.Or(l.Color, scene.White).Linear().Vec3().Mul(l.Intensity).Vec4(float32(edgeOffset)),
		back.Mul(1/max(back.Len(), 1e-20)).Vec4(float32(edgeScale)))
}
