package scene

import (
	"cmp"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file says what a view can see of the triangles that a ray meets. It must agree with vertex.glsl
// and surface.glsl.

// A sight is a view, with where its camera stands.
type sight struct {
	view *View
	lens tables.Lens
}

// depthRange returns the stretch of one of the view's rays that lies in its frustum.
func (s *sight) depthRange(direction mgl32.Vec3) (near, far float64) {
	camera := &s.view.eyes().Camera
	depthPerUnit := -vectorOf(direction).dot(vectorOf(s.lens.Placement.Col(2).Vec3()))
	far = float64(camera.far()) / depthPerUnit
	if s.view.Mirror.Alive() {
		return 0, far // its rays start at the glass
	}
	return float64(camera.near()) / depthPerUnit, far
}

func (s *sight) showsNode(n *nodes, slot int32) bool {
	return s.view.Shows(Tags(n.data.Parts.Values[slot].Tags)) && n.data.Paints.Values[slot].Color.A > 0
}

func isBillboard(m *Material) bool { return m != nil && m.Billboard != NoBillboard }

// turn keeps the origin and scale of a billboard's transform, and turns it to the view.
func (s *sight) turn(world *tables.Transform, billboard Billboard) {
	x, y, z := world.Origin()
	origin := mgl32.Vec3{x, y, z}
	scale := mgl32.Vec3{world.Axis(0).Len(), world.Axis(1).Len(), world.Axis(2).Len()}
	if world.Axis(0).Cross(world.Axis(1)).Dot(world.Axis(2)) < 0 {
		scale[0] = -scale[0]
	}

	camera := &s.lens.Placement
	up, back := camera.Col(1).Vec3(), camera.Col(2).Vec3()
	if billboard == Upright {
		const nudge = 1e-4 // so that it faces some way when it is seen from straight above
		toEye := back
		if !s.lens.Orthographic() {
			toEye = camera.Col(3).Vec3().Sub(origin)
		}
		toEye = toEye.Sub(up.Mul(nudge * toEye[1]))
		up = mgl32.Vec3{0, 1, 0}
		back = unit(mgl32.Vec3{toEye[0], 0, toEye[2]}, mgl32.Vec3{0, 0, 1})
	}
	right := up.Cross(back) // and not the camera's own, which a mirror has reversed
	*world = tables.NewTransform(mgl32.Mat4FromCols(
		right.Mul(scale[0]).Vec4(0), up.Mul(scale[1]).Vec4(0), back.Mul(scale[2]).Vec4(0), origin.Vec4(1)))
}

// A surfacePoint is one on a triangle, as a mix of its vertices.
type surfacePoint struct {
	vertices [3]uint32
	shares   [3]float32
}

// showsPoint reports whether a node's material draws anything at a point, seen from the front or the back.
func (n *nodes) showsPoint(slot int32, at *surfacePoint, isFront bool) bool {
	const (
		defaultCutoff = 0.5
		faintest      = 0.5 / 255 // less changes no pixel
	)
	surface := n.data.Parts.Values[slot].Surface
	m := surface.Material
	switch {
	case m == nil:
		return isFront
	case !isFront && !m.DoubleSided:
		return false
	case m.Alpha == Cutout:
		return m.alphaAt(&surface.Mesh.geometry, at) >= cmp.Or(m.Cutoff, defaultCutoff)
	case m.Alpha == Blend:
		fade := float32(n.data.Paints.Values[slot].Color.A) / 255
		return m.alphaAt(&surface.Mesh.geometry, at)*fade >= faintest
	}
	return true
}

// alphaAt returns the product of the alphas of the material, the vertices and the colour map.
func (m *Material) alphaAt(g *Geometry, at *surfacePoint) float32 {
	alpha := float32(cmp.Or(m.Color, White).A) / 255
	if len(g.Colors) > 0 {
		alpha *= at.mix(func(vertex uint32) float32 { return float32(g.Colors[vertex].A) / 255 })
	}
	laid := &m.ColorMap
	if laid.Image == nil || laid.Image.source != nil || laid.Image.label != nil {
		return alpha // the pixels of a canvas or a text are drawn by frames
	}

	uvs := g.UVs
	if laid.SecondUVs {
		uvs = g.SecondUVs
	}
	var uv mgl32.Vec2
	if len(uvs) > 0 {
		uv[0] = at.mix(func(vertex uint32) float32 { return uvs[vertex][0] })
		uv[1] = at.mix(func(vertex uint32) float32 { return uvs[vertex][1] })
	}
	return alpha * laid.alphaAt(uv)
}

// mix returns the value at the point of something that each vertex has. One that all three share stays exact.
func (p *surfacePoint) mix(of func(vertex uint32) float32) float32 {
	first := of(p.vertices[0])
	return first + (of(p.vertices[1])-first)*p.shares[1] + (of(p.vertices[2])-first)*p.shares[2]
}

// alphaAt reads the map at a mesh's coordinates, as the GPU does when it is seen from close by.
func (m *Map) alphaAt(uv mgl32.Vec2) float32 {
	data := m.Image.data()
	area := data.Bounds()
	if area.Empty() {
		return 1
	}
	// With v running down, a turn that looks anticlockwise is a negative one.
	uv = mgl32.Rotate2D(-m.Rotation).Mul2x1(times(uv, cmp.Or(m.Scale, mgl32.Vec2{1, 1}))).Add(m.Offset)
	at := times(uv, tables.Vector(area.Size()))
	texel := func(x, y float32) float32 {
		inArea := image.Pt(m.WrapU.texel(x, area.Dx()), m.WrapV.texel(y, area.Dy()))
		inBitmap := inArea.Add(area.Min)
		return float32(data.Bitmap.Pixels.NRGBAAt(inBitmap.X, inBitmap.Y).A) / 255
	}
	if data.Nearest {
		return texel(floor(at[0]), floor(at[1]))
	}

	x, y := at[0]-0.5, at[1]-0.5 // from the middle of the first texel
	left, top := floor(x), floor(y)
	upper := lerp(texel(left, top), texel(left+1, top), x-left)
	lower := lerp(texel(left, top+1), texel(left+1, top+1), x-left)
	return lerp(upper, lower, y-top)
}

// texel returns which of a row of that many is shown at a whole number, which may lie beyond the row.
func (w Wrap) texel(at float32, count int) int {
	if at*0 != 0 {
		return 0
	}
	if w == Clamp {
		return int(mgl32.Clamp(at, 0, float32(count-1)))
	}
	thereAndBack := 2 * count
	index := (int(math.Mod(float64(at), float64(thereAndBack))) + thereAndBack) % thereAndBack
	if w == Mirror {
		return min(index, thereAndBack-1-index)
	}
	return index % count
}
