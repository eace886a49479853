package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/takt-engine/takt/scene"
)

// hills returns rolling ground of 2 by 2 units, with twice side² triangles.
func hills(side int) scene.Geometry {
	var g scene.Geometry
	for row := range side + 1 {
		for column := range side + 1 {
			x := 2*float64(column)/float64(side) - 1
			z := 2*float64(row)/float64(side) - 1
			g.Positions = append(g.Positions, vec3{float32(x), float32(math.Sin(9*x) * math.Cos(7*z) / 8), float32(z)})
			if row < side && column < side {
				at := uint32(row*(side+1) + column)
				below := at + uint32(side) + 1
				g.Indices = append(g.Indices, at, below, at+1, at+1, below, below+1)
			}
		}
	}
	return g
}

const sideOfAMillion = 708

func millionTriangles(b *testing.B) (*scene.Scene, *scene.Mesh) {
	s := scene.New()
	mesh := meshFrom(b, hills(sideOfAMillion))
	s.Add(mesh)
	s.Camera.LookAt(vec3{0, 1, 1}, vec3{})
	return s, mesh
}

// cubeCloud fills a block of space with cubes, about one in every 64 units of it.
func cubeCloud(count int) (*scene.Scene, []scene.Node) {
	s := scene.New()
	random := rand.New(rand.NewPCG(1, 2))
	side := 4 * float32(math.Cbrt(float64(count)))
	nodes := make([]scene.Node, count)
	for i := range nodes {
		at := vec3{random.Float32() - 0.5, random.Float32() - 0.5, random.Float32() - 0.5}
		nodes[i] = s.Add(scene.Cube()).SetPosition(at.Mul(side)).Rotate(at, 1)
	}
	s.Camera.LookAt(vec3{0.2, 0.3, 1}.Mul(side), vec3{})
	tick(s, 1, func() {})
	return s, nodes
}

// spot returns points that spread evenly over the middle of the screen.
func spot(s *scene.Scene, index int) vec2 {
	_, x := math.Modf(float64(index) * 0.7548776662)
	_, y := math.Modf(float64(index) * 0.5698402910)
	size := s.ScreenSize()
	return vec2{size[0] * float32(0.25+x/2), size[1] * float32(0.25+y/2)}
}

func benchmarkRays(b *testing.B, build func(*testing.B) *scene.Scene) {
	b.Run("Cast", func(b *testing.B) {
		s := build(b)
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			s.Cast(s.Ray(spot(s, i)))
		}
	})
	b.Run("Pick", func(b *testing.B) {
		s := build(b)
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			s.Pick(spot(s, i))
		}
	})
}

func BenchmarkRayIntoAMillionTriangles(b *testing.B) {
	benchmarkRays(b, func(b *testing.B) *scene.Scene {
		s, _ := millionTriangles(b)
		return s
	})
}

func BenchmarkRayAmong100000Nodes(b *testing.B) {
	benchmarkRays(b, func(*testing.B) *scene.Scene {
		s, _ := cubeCloud(100_000)
		return s
	})
}

func BenchmarkRaysIntoAMillionNewTriangles(b *testing.B) {
	for _, rays := range []int{1, 2, 10, 100} {
		b.Run(fmt.Sprint(rays), func(b *testing.B) {
			s, mesh := millionTriangles(b)
			for b.Loop() {
				b.StopTimer()
				if err := mesh.Set(*mesh.Geometry()); err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				for i := range rays {
					s.Pick(spot(s, i))
				}
			}
		})
	}
}

func BenchmarkRaysAmong100000MovingNodes(b *testing.B) {
	for _, speed := range []float32{0.05, 5} {
		for _, rays := range []int{0, 1, 2} {
			b.Run(fmt.Sprintf("speed=%v/rays=%d", speed, rays), func(b *testing.B) {
				s, nodes := cubeCloud(100_000)
				for b.Loop() {
					tick(s, 1, func() {
						for _, node := range nodes {
							node.Move(vec3{speed, 0, 0})
						}
						s.Camera.Pivot[0] += speed
						for i := range rays {
							s.Pick(spot(s, i))
						}
					})
				}
			})
		}
	}
}

// A crowd is units that walk in circles, each looking ahead once a tick.
func benchmarkCrowd(b *testing.B, count int, update func(units []scene.Node, walk, look func(scene.Node))) {
	s := scene.New()
	random := rand.New(rand.NewPCG(1, 2))
	side := 4 * float32(math.Sqrt(float64(count)))
	s.Add(scene.Plane()).SetScale(vec3{side, 1, side}).SetPosition(vec3{0, -0.5, 0})
	units := make([]scene.Node, count)
	for i := range units {
		at := vec3{random.Float32() - 0.5, 0, random.Float32() - 0.5}
		units[i] = s.Add(scene.Cube()).SetPosition(at.Mul(side)).Rotate(vec3{0, 1, 0}, 7*random.Float32())
	}
	ahead := func(unit scene.Node) vec3 { return unit.Rotation().Rotate(vec3{0, 0, -1}) }
	walk := func(unit scene.Node) { unit.Rotate(vec3{0, 1, 0}, 0.02).Move(ahead(unit).Mul(0.1)) }
	look := func(unit scene.Node) { s.Cast(unit.Position().Add(ahead(unit)), ahead(unit)) }
	b.ReportAllocs()
	for b.Loop() {
		tick(s, 1, func() { update(units, walk, look) })
	}
}

func BenchmarkRaysOfUnitsThatAllMoveFirst(b *testing.B) {
	for _, count := range []int{300, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			benchmarkCrowd(b, count, func(units []scene.Node, walk, look func(scene.Node)) {
				for _, unit := range units {
					walk(unit)
				}
				for _, unit := range units {
					look(unit)
				}
			})
		})
	}
}

func BenchmarkRaysOfUnitsThatMoveInTurn(b *testing.B) {
	for _, count := range []int{300, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			benchmarkCrowd(b, count, func(units []scene.Node, walk, look func(scene.Node)) {
				for _, unit := range units {
					walk(unit)
					look(unit)
				}
			})
		})
	}
}

func BenchmarkRaysOfUnitsThatEachHaveAMesh(b *testing.B) {
	for _, count := range []int{300, 3000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			benchmarkCrowd(b, count, func(units []scene.Node, walk, look func(scene.Node)) {
				for _, unit := range units {
					if unit.Mesh() == scene.Cube() {
						unit.SetMesh(meshFrom(b, *scene.Cube().Geometry()))
					}
					walk(unit)
					look(unit)
				}
			})
		})
	}
}

func BenchmarkRayAmongDistinctMeshesAndMaterials(b *testing.B) {
	benchmarkRays(b, func(b *testing.B) *scene.Scene {
		s, nodes := cubeCloud(10_000)
		for _, node := range nodes {
			node.SetMesh(meshFrom(b, *scene.Cube().Geometry())).SetMaterial(&scene.Material{})
		}
		return s
	})
}
