package scene

import (
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/digest"
)

// The built-in meshes are centred on the origin and are 1 across. Each function returns the same
// mesh every time, so nodes that use it are drawn together.

// Cube returns a cube.
func Cube() *Mesh { return cube() }

// Sphere returns a sphere.
func Sphere() *Mesh { return sphere() }

// Plane returns a square that faces up.
func Plane() *Mesh { return plane() }

// Quad returns an upright square that faces +z, with the top left of its map at the top left.
// It is the shape for a billboard.
func Quad() *Mesh { return quad() }

// Cylinder returns an upright cylinder with ends.
func Cylinder() *Mesh { return cylinder() }

// Torus returns a ring that lies flat.
func Torus() *Mesh { return torus() }

// Grid returns lines 1 apart, on the ground from -10 to 10.
func Grid() *Mesh { return grid() }

// Axes returns a red, a green and a blue line from the origin to 1 along x, y and z.
func Axes() *Mesh { return axes() }

var (
	cube     = builtinMesh("cube", buildCube)
	plane    = builtinMesh("plane", buildPlane)
	quad     = builtinMesh("quad", buildQuad)
	sphere   = builtinMesh("sphere", buildSphere)
	cylinder = builtinMesh("cylinder", buildCylinder)
	torus    = builtinMesh("torus", buildTorus)
	grid     = builtinMesh("grid", buildGrid)
	axes     = builtinMesh("axes", buildAxes)
)

// How many quads a round shape has around its axis, and along its outline.
const (
	roundColumns = 32
	roundRows    = 16
)

func buildCube(g *Geometry) {
	up := mgl32.Vec3{0, 1, 0}
	for _, normal := range []mgl32.Vec3{{0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}} {
		g.addFace(normal.Mul(0.5), normal, up)
	}
	g.addFace(up.Mul(0.5), up, mgl32.Vec3{0, 0, -1})
	g.addFace(up.Mul(-0.5), up.Mul(-1), mgl32.Vec3{0, 0, 1})
}

func buildPlane(g *Geometry) { g.addFace(mgl32.Vec3{}, mgl32.Vec3{0, 1, 0}, mgl32.Vec3{0, 0, -1}) }

func buildQuad(g *Geometry) { g.addFace(mgl32.Vec3{}, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{0, 1, 0}) }

func buildSphere(g *Geometry) {
	g.addLathed(roundRows, func(v float32) (point, normal mgl32.Vec2) {
		sin, cos := sincos(v * math.Pi)
		return mgl32.Vec2{sin / 2, cos / 2}, mgl32.Vec2{sin, cos}
	})
}

func buildCylinder(g *Geometry) {
	top := func(v float32) (point, normal mgl32.Vec2) { return mgl32.Vec2{v / 2, 0.5}, mgl32.Vec2{0, 1} }
	side := func(v float32) (point, normal mgl32.Vec2) { return mgl32.Vec2{0.5, 0.5 - v}, mgl32.Vec2{1, 0} }
	bottom := func(v float32) (point, normal mgl32.Vec2) { return mgl32.Vec2{(1 - v) / 2, -0.5}, mgl32.Vec2{0, -1} }
	g.addLathed(1, top)
	g.addLathed(1, side)
	g.addLathed(1, bottom)
}

func buildTorus(g *Geometry) {
	const tube = 0.125 // its radius
	g.addLathed(roundRows, func(v float32) (point, normal mgl32.Vec2) {
		sin, cos := sincos(v * 2 * math.Pi)
		return mgl32.Vec2{0.5 - tube + sin*tube, cos * tube}, mgl32.Vec2{sin, cos}
	})
}

func buildGrid(g *Geometry) {
	const edge = 10
	g.Primitive = Lines
	for at := float32(-edge); at <= edge; at++ {
		g.Positions = append(g.Positions, mgl32.Vec3{at, 0, -edge}, mgl32.Vec3{at, 0, edge})
		g.Positions = append(g.Positions, mgl32.Vec3{-edge, 0, at}, mgl32.Vec3{edge, 0, at})
	}
}

func buildAxes(g *Geometry) {
	red := RGB(0xff4040)
	green := RGB(0x40ff40)
	blue := RGB(0x4080ff)
	g.Primitive = Lines
	g.Positions = []mgl32.Vec3{{}, {1, 0, 0}, {}, {0, 1, 0}, {}, {0, 0, 1}}
	g.Colors = []Color{red, red, green, green, blue, blue}
}

func builtinMesh(name string, build func(*Geometry)) func() *Mesh {
	return sync.OnceValue(func() *Mesh {
		var g Geometry
		build(&g)
		m, err := NewMesh(g)
		if err != nil {
			panic(err)
		}
		m.shared = true
		m.content = digest.Digest(0).Text(name) // so that recordings outlast a finer mesh
		return m
	})
}

// addQuads adds a grid of quads. Seen from the front, u runs right and v down.
func (g *Geometry) addQuads(columns, rows int, vertex func(u, v float32) (position, normal mgl32.Vec3)) {
	for row := range rows + 1 {
		for col := range columns + 1 {
			u := float32(col) / float32(columns)
			v := float32(row) / float32(rows)
			position, normal := vertex(u, v)
			if at := uint32(len(g.Positions)); row < rows && col < columns {
				below := at + uint32(columns) + 1
				g.Indices = append(g.Indices, at, below, below+1, at, below+1, at+1)
			}
			g.Positions = append(g.Positions, position)
			g.Normals = append(g.Normals, normal)
			g.UVs = append(g.UVs, mgl32.Vec2{u, v})
		}
	}
}

func (g *Geometry) addFace(center, normal, up mgl32.Vec3) {
	g.addQuads(1, 1, func(u, v float32) (_, _ mgl32.Vec3) {
		return center.Add(up.Cross(normal).Mul(u - 0.5)).Add(up.Mul(0.5 - v)), normal
	})
}

// addLathed spins an outline, given as distances from the y axis and heights, about that axis.
func (g *Geometry) addLathed(rows int, outline func(v float32) (point, normal mgl32.Vec2)) {
	g.addQuads(roundColumns, rows, func(u, v float32) (_, _ mgl32.Vec3) {
		p, n := outline(v)
		sin, cos := sincos((u - 0.5) * 2 * math.Pi)
		return mgl32.Vec3{p[0] * sin, p[1], p[0] * cos}, mgl32.Vec3{n[0] * sin, n[1], n[0] * cos}
	})
}
