package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A Hit is where a ray meets a node.
type Hit struct {
	Node     Node
	Point    mgl32.Vec3
	Distance float32
}

// Pick returns what is shown at a point of the Screen layer, such as the cursor.
func (s *Scene) Pick(point mgl32.Vec2) (Hit, bool) { return s.Cast(s.Ray(point)) }

// Cast returns the nearest triangle, from either side, that a ray meets among the nodes that are
// not hidden. A skinned mesh is met in its unbent shape.
func (s *Scene) Cast(origin, direction mgl32.Vec3) (Hit, bool) {
	s.nodes.resolve(1)
	direction = unit(direction, mgl32.Vec3{})
	d, nearest := &s.nodes.data, Hit{Distance: math.MaxFloat32}
	for at, part := range d.Parts.Values {
		if part.Mesh == nil || d.Stretch[at] == 0 || part.Mesh.geometry.Primitive != Triangles {
			continue
		}
		center, radius := part.Mesh.Sphere()
		x, y, z := d.World.Values[at].Point(center.Elem())
		if (mgl32.Vec3{x, y, z}).Sub(origin).Cross(direction).Len() > radius*abs(d.Stretch[at]) {
			continue
		}
		if distance := part.Mesh.geometry.meet(&d.World.Values[at], origin, direction); distance < nearest.Distance {
			nearest = Hit{s.nodes.handle(int32(at)), origin.Add(direction.Mul(distance)), distance}
		}
	}
	return nearest, nearest.Node.Alive()
}

// meet returns how far along a ray the nearest triangle is.
func (g *Geometry) meet(world *Transform, origin, direction mgl32.Vec3) float32 {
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
		ab, ac, from := corner(i+1).Sub(a), corner(i+2).Sub(a), origin.Sub(a)
		normal, sweep := ab.Cross(ac), from.Cross(direction)
		scale := -1 / normal.Dot(direction)
		u, v, distance := ac.Dot(sweep)*scale, -ab.Dot(sweep)*scale, from.Dot(normal)*scale
		if u >= -slack && v >= -slack && u+v <= 1+slack && distance >= 0 && distance < nearest {
			nearest = distance
		}
	}
	return nearest
}
