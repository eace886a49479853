package render

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/radix"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// This file lists a view's lights, other than the sun, so that a pixel finds those that reach it.
//
// The box that the lights are in is cut into slabs along each axis, and each slab has a bit for each light
// that reaches into it. A point is lit by those that are in all three of its slabs. That is clustered
// shading with two million cells, at the cost of filling a few hundred.

const (
	faintest     = 1.0 / 512 // light that no longer shows
	longestRange = 1e6
	defaultCone  = math.Pi / 6
	innerCone    = 0.75 // the share of a spot's cone within its soft edge

	slabCount = 128
	wordBits  = 32
)

// A lightTable is laid out as lights.glsl reads it.
type lightTable struct {
	slabs  [3][slabCount]lightSet
	lights [scene.MaxLights]packedLight
}

type lightSet [scene.MaxLights / wordBits]uint32

type packedLight struct {
	position   mgl32.Vec3
	falloff    float32
	color      mgl32.Vec3
	edgeOffset float32
	back       mgl32.Vec3
	edgeScale  float32
}

// A shiningLight is one that reaches into the view.
type shiningLight struct {
	*scene.Light
	position, back mgl32.Vec3
	reach          sphere
}

// viewLights is the lights of one view.
type viewLights struct {
	candidates []shiningLight
	chosen     []uint32 // of those; the first ones cast shadows
	casting    int
	sorter     radix.Sorter

	corner, slabsPerUnit mgl32.Vec3
	content              *lightTable
	table                *gl.Table[lightTable]
}

// choose lists the lights that reach into the view, or the nearest of them if there are too many.
func (l *viewLights) choose(w *world, lens *tables.Lens) {
	clear(l.candidates)
	l.candidates = l.candidates[:0]
	l.chosen = l.chosen[:0]
	l.casting = 0
	if len(w.tables.Lights) == 0 {
		return
	}
	seen := newFrustum(lens.ToClip())
	for _, placed := range w.tables.Lights {
		if isOn := w.nodes.Stretch[placed.Slot] != 0 && placed.Light.Intensity > 0; !isOn {
			continue
		}
		light := placeLight(placed.Light, &w.nodes.World.Values[placed.Slot])
		if seen.touches(&light.reach) {
			l.chosen = append(l.chosen, uint32(len(l.candidates)))
			l.candidates = append(l.candidates, light)
		}
	}
	if len(l.chosen) > scene.MaxLights || w.lighting.had&spotShadows != 0 {
		l.keepNearest(lens.Placement.Col(3).Vec3())
	}
}

// keepNearest also moves those that get a shadow map to the front.
func (l *viewLights) keepNearest(eye mgl32.Vec3) {
	l.sorter.Sort(l.chosen, func(i uint32) float32 {
		light := &l.candidates[i]
		if light.Kind == scene.Directional {
			return 0
		}
		return light.position.Sub(eye).LenSqr()
	})
	l.chosen = l.chosen[:min(len(l.chosen), scene.MaxLights)]
	for at, i := range l.chosen {
		if castsShadow(l.candidates[i].Light) && l.casting < scene.MaxSpotShadows {
			l.chosen[at], l.chosen[l.casting] = l.chosen[l.casting], i
			l.casting++
		}
	}
}

func (l *viewLights) at(index int) *shiningLight { return &l.candidates[l.chosen[index]] }

func placeLight(source *scene.Light, at *tables.Transform) shiningLight {
	const shortest = 1e-20
	light := shiningLight{Light: source}
	light.position[0], light.position[1], light.position[2] = at.Origin()
	center := light.position
	radius := rangeOf(source)
	if source.Kind != scene.Point {
		back := at.Axis(2)
		light.back = back.Mul(1 / max(back.Len(), shortest))
	}
	switch {
	case source.Kind == scene.Directional:
		radius = endlessRadius
	case source.Kind == scene.Spot && coneOf(source) < math.Pi/3:
		// This sphere goes through the cone's tip and its rim.
		radius /= 2 * float32(math.Cos(coneOf(source)))
		center = center.Sub(light.back.Mul(radius))
	}
	light.reach = sphere{x: center[0], y: center[1], z: center[2], radius: radius}
	return light
}

// upload fills the table with the chosen lights.
func (l *viewLights) upload() {
	if l.table == nil {
		l.table = gl.NewTable[lightTable](gl.Uint4)
		l.content = &lightTable{}
	}
	for i := range l.chosen {
		l.content.lights[i] = l.at(i).packed()
	}
	for axis := range l.content.slabs {
		l.fitSlabs(axis)
		l.fillSlabs(axis)
	}
	l.table.Set(unsafe.Slice(l.content, 1))
}

// fitSlabs spreads them over the lights, with some room around. The first and the last have no end.
func (l *viewLights) fitSlabs(axis int) {
	const thinnest = 1e-6
	low, high := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	room := float32(endlessRadius)
	for i := range l.chosen {
		if reach := &l.at(i).reach; reach.radius < endlessRadius {
			low = min(low, reach.center()[axis])
			high = max(high, reach.center()[axis])
			room = min(room, 2*reach.radius)
		}
	}
	if low > high {
		low, high, room = 0, 0, 1
	}
	l.corner[axis] = low - room
	l.slabsPerUnit[axis] = slabCount / max(high-low+2*room, thinnest)
}

// fillSlabs marks where each light starts and ends, and then carries the marks from slab to slab.
func (l *viewLights) fillSlabs(axis int) {
	slabs := &l.content.slabs[axis]
	clear(slabs[:])
	for i := range l.chosen {
		reach := &l.at(i).reach
		first := l.slabAt(axis, reach.center()[axis]-reach.radius)
		end := l.slabAt(axis, reach.center()[axis]+reach.radius) + 1
		slabs[first][i/wordBits] ^= 1 << (i % wordBits)
		if end < slabCount {
			slabs[end][i/wordBits] ^= 1 << (i % wordBits)
		}
	}
	words := (len(l.chosen) + wordBits - 1) / wordBits
	for slab := 1; slab < slabCount; slab++ {
		for word := range words {
			slabs[slab][word] ^= slabs[slab-1][word]
		}
	}
}

func (l *viewLights) slabAt(axis int, coordinate float32) int {
	slab := (coordinate - l.corner[axis]) * l.slabsPerUnit[axis]
	if slab > 0 { // and not NaN
		return int(min(slab, slabCount-1))
	}
	return 0
}

func (l *viewLights) delete() {
	if l.table != nil {
		l.table.Delete()
	}
}

func (light *shiningLight) packed() packedLight {
	const sharpestEdge = 1e-4
	reach := rangeOf(light.Light)
	p := packedLight{
		position:   light.position,
		falloff:    1 / (reach * reach),
		color:      lightOf(light.Color, light.Intensity),
		edgeOffset: 1,
		back:       light.back,
	}
	switch light.Kind {
	case scene.Directional:
		p.falloff = -1
	case scene.Spot:
		cone := coneOf(light.Light)
		scale := 1 / max(math.Cos(innerCone*cone)-math.Cos(cone), sharpestEdge)
		p.edgeScale = float32(scale)
		p.edgeOffset = float32(-math.Cos(cone) * scale)
	case scene.Point:
	}
	return p
}

func (s *sphere) center() mgl32.Vec3 { return mgl32.Vec3{s.x, s.y, s.z} }

func castsShadow(light *scene.Light) bool { return light.Shadows && light.Kind == scene.Spot }

func coneOf(light *scene.Light) float64 { return math.Abs(float64(cmp.Or(light.Cone, defaultCone))) }

func rangeOf(light *scene.Light) float32 {
	if light.Range != 0 {
		return min(mgl32.Abs(light.Range), longestRange)
	}
	return sqrt(light.Intensity / faintest)
}

func lightOf(color scene.Color, intensity float32) mgl32.Vec3 {
	return cmp.Or(color, scene.White).Linear().Vec3().Mul(intensity)
}
