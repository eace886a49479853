package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// A Hit is where a ray meets a node.
type Hit struct {
	Node     Node
	Point    mgl32.Vec3
	Distance float32
}

// Pick returns what the view shows at a point, such as the cursor. Outside the view that is nothing.
func (v *View) Pick(point mgl32.Vec2) (Hit, bool) {
	if !v.Contains(point) {
		return Hit{}, false
	}
	origin, direction := v.Ray(point)
	return v.seen.cast(origin, direction, v)
}

// Cast returns the nearest triangle, from either side, that a ray meets among the nodes that are
// not hidden. A skinned mesh is met in its unbent shape.
func (s *Scene) Cast(origin, direction mgl32.Vec3) (Hit, bool) {
	return s.cast(origin, direction, &View{})
}

// cast meets only what has tags that the view shows.
func (s *Scene) cast(origin, direction mgl32.Vec3, view *View) (Hit, bool) {
	s.nodes.resolve(1)
	direction = unit(direction, mgl32.Vec3{})
	data := s.nodes.data
	nearest := Hit{Distance: math.MaxFloat32}
	for slot, part := range data.Parts.Values {
		mesh := part.Surface.Mesh
		if mesh == nil || data.Stretch[slot] == 0 || mesh.geometry.Primitive != Triangles {
			continue
		}
		world := &data.World.Values[slot]
		x, y, z := world.Point(mesh.data().Center.Elem())
		missBy := mgl32.Vec3{x, y, z}.Sub(origin).Cross(direction).Len()
		if missBy > mesh.data().Radius*abs(data.Stretch[slot]) || !view.Shows(Tags(part.Tags)) {
			continue
		}
		if distance := mesh.geometry.meet(world, origin, direction); distance < nearest.Distance {
			nearest = Hit{
				Node:     s.nodes.handle(int32(slot)),
				Point:    origin.Add(direction.Mul(distance)),
				Distance: distance,
			}
		}
	}
	return nearest, nearest.Node.Alive()
}

// meet returns how far along a ray the nearest triangle is.
func (g *Geometry) meet(world *tables.Transform, origin, direction mgl32.Vec3) float32 {
	const slack = 1e-6 // so that no ray slips between two triangles
	nearest := float32(math.MaxFloat32)
	corner := func(i int) mgl32.Vec3 {
		if len(g.Indices) > 0 {
			i = int(g.Indices[i])
		}
		x, y, z := world.Point(g.Positions[i].Elem())
		return mgl32.Vec3{x, y, z}
	}
	for i := 0; i+2 < g.Count(); i += 3 {
		a := corner(i)
		ab := corner(i + 1).Sub(a)
		ac := corner(i + 2).Sub(a)
		from := origin.Sub(a)

		// Cramer's rule gives how far along each of the two edges the ray meets their plane.
		normal := ab.Cross(ac)
		sweep := from.Cross(direction)
		scale := -1 / normal.Dot(direction)
		u := ac.Dot(sweep) * scale
		v := -ab.Dot(sweep) * scale
		distance := from.Dot(normal) * scale

		within := u >= -slack && v >= -slack && u+v <= 1+slack
		if within && distance >= 0 && distance < nearest {
			nearest = distance
		}
	}
	return nearest
}
