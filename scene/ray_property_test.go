package scene_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/takt-engine/takt/scene"
)

// A jumble is a scene that is changed at random. Two with the same seed are changed alike.
type jumble struct {
	*scene.Scene
	t         *testing.T
	random    *rand.Rand
	nodes     []scene.Node
	meshes    []*scene.Mesh // the first is Set now and then, and has a morph
	materials []*scene.Material
}

func newJumble(t *testing.T, seed uint64) *jumble {
	j := &jumble{Scene: scene.New(), t: t, random: rand.New(rand.NewPCG(seed, 0))}
	j.meshes = []*scene.Mesh{meshFrom(t, j.shards()), scene.Cube(), scene.Cube(), scene.Plane(), scene.Grid(), nil}
	j.materials = []*scene.Material{nil, {}, {DoubleSided: true}}
	j.Camera.LookAt(vec3{3, 4, 9}, vec3{})
	return j
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// somePlace is mostly on a grid of halves, so that faces coincide and rays run in them.
func somePlace(random *rand.Rand) (place vec3) {
	for axis := range place {
		place[axis] = float32(random.IntN(13)-6) / 2
		if random.IntN(8) == 0 {
			place[axis] += random.Float32()
		}
	}
	return place
}

func someRay(random *rand.Rand) (origin, direction vec3) {
	direction[random.IntN(3)] = oneOf[float32](random, -1, 2)
	if random.IntN(2) == 0 {
		direction = direction.Add(somePlace(random))
	}
	return somePlace(random), direction
}

func (j *jumble) shards() scene.Geometry {
	g := scene.Geometry{Morphs: make([]scene.Morph, 1)}
	middle := somePlace(j.random)
	for range 3 * 20 {
		g.Positions = append(g.Positions, middle.Add(somePlace(j.random).Mul(0.25)))
		g.Morphs[0].Positions = append(g.Morphs[0].Positions, somePlace(j.random).Mul(0.5))
	}
	return g
}

func (j *jumble) change() {
	random := j.random
	j.nodes = slices.DeleteFunc(j.nodes, func(n scene.Node) bool { return !n.Alive() })
	if len(j.nodes) < 10 || random.IntN(5) == 0 {
		j.nodes = append(j.nodes, j.Add(oneOf(random, j.meshes...)).SetPosition(somePlace(random)))
		return
	}
	node := oneOf(random, j.nodes...)
	side := func() float32 { return oneOf[float32](random, 1, 1, 1, 2, 0.25, 0, -1) }
	switch random.IntN(13) {
	case 0:
		node.Remove()
	case 1:
		node.Move(somePlace(random).Mul(0.125))
	case 2:
		node.Teleport(somePlace(random))
	case 3:
		node.Rotate(somePlace(random), random.Float32())
	case 4:
		node.SetScale(vec3{side(), side(), side()})
	case 5:
		node.SetHidden(random.IntN(3) == 0)
	case 6:
		node.SetMesh(oneOf(random, j.meshes...))
	case 7:
		node.SetMaterial(oneOf(random, j.materials...))
	case 8:
		j.reparent(node, oneOf(random, scene.Node{}, oneOf(random, j.nodes...)))
	case 9:
		node.SetPosition(vec3{float32(oneOf(random, math.NaN(), math.Inf(1), 1e30, 0, 0, 0)), 0, 0})
	case 10:
		j.materials[1].Billboard = oneOf(random, scene.NoBillboard, scene.FaceCamera, scene.Upright)
	case 11:
		if err := j.meshes[0].Set(j.shards()); err != nil {
			j.t.Fatal(err)
		}
	case 12:
		node.SetMesh(j.meshes[0]).SetMorph(0, oneOf[float32](random, 0, 1, -2))
	}
}

func (j *jumble) reparent(node, parent scene.Node) {
	for above := parent; above.Alive(); above = above.Parent() {
		if above == node {
			return
		}
	}
	node.SetParent(parent)
}

func widen(v vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// trianglesOf returns those that a node shows, in the world.
func trianglesOf(node scene.Node) (triangles [][3]mgl64.Vec3) {
	if !node.Alive() || node.Mesh() == nil || node.Mesh().Geometry().Primitive != scene.Triangles {
		return nil
	}
	for above := node; above.Alive(); above = above.Parent() {
		if above.Hidden() {
			return nil
		}
	}
	g := node.Mesh().Geometry()
	world := node.World()
	triangles = make([][3]mgl64.Vec3, g.Count()/3)
	for i := range g.Count() {
		vertex := i
		if len(g.Indices) > 0 {
			vertex = int(g.Indices[i])
		}
		position := g.Positions[vertex]
		if len(g.Morphs) > 0 {
			position = position.Add(g.Morphs[0].Positions[vertex].Mul(node.Morph(0)))
		}
		triangles[i/3][i%3] = widen(world.Mul4x1(position.Vec4(1)).Vec3())
	}
	return triangles
}

// hair is how close to an edge a ray may be said to hit or to miss.
const hair = 1e-3

// depthInside returns how far a point lies within the edges of a triangle, or NaN if that has no area.
func depthInside(point mgl64.Vec3, corners [3]mgl64.Vec3) (depth float64, normal mgl64.Vec3) {
	normal = corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
	depth = math.Inf(1)
	for i, corner := range corners {
		inward := normal.Cross(corners[(i+1)%3].Sub(corner)).Normalize()
		depth = min(depth, point.Sub(corner).Dot(inward))
	}
	return depth, normal
}

// nearestClearHit tries every triangle, and leaves out those that the ray only grazes.
func nearestClearHit(triangles [][3]mgl64.Vec3, origin, direction mgl64.Vec3) float64 {
	nearest := math.Inf(1)
	for _, corners := range triangles {
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Normalize()
		distance := corners[0].Sub(origin).Dot(normal) / direction.Dot(normal)
		if distance > hair && distance < min(nearest, 1000) && math.Abs(direction.Dot(normal)) > 0.02 {
			if depth, _ := depthInside(origin.Add(direction.Mul(distance)), corners); depth > hair {
				nearest = distance
			}
		}
	}
	return nearest
}

func touches(point mgl64.Vec3, corners [3]mgl64.Vec3) bool {
	for i, corner := range corners {
		edge := corners[(i+1)%3].Sub(corner)
		share := mgl64.Clamp(point.Sub(corner).Dot(edge)/edge.LenSqr(), 0, 1)
		if corner.Add(edge.Mul(share)).Sub(point).Len() < hair {
			return true
		}
	}
	depth, normal := depthInside(point, corners)
	return depth >= 0 && math.Abs(point.Sub(corners[0]).Dot(normal)) < hair
}

// checkCast checks a ray against all the triangles of its scene, and reports whether it hit one.
func checkCast(t *testing.T, s *scene.Scene, all [][3]mgl64.Vec3, origin, direction vec3) bool {
	t.Helper()
	hit, ok := s.Cast(origin, direction)
	want := nearestClearHit(all, widen(origin), widen(direction).Normalize())
	if !math.IsInf(want, 1) && (!ok || float64(hit.Distance) > want+hair) {
		t.Fatalf("from %v along %v it met %+v, and not what is %v away", origin, direction, hit, want)
	}
	if !ok || hit.Distance > 1000 {
		return false
	}
	isOnNode := slices.ContainsFunc(trianglesOf(hit.Node), func(corners [3]mgl64.Vec3) bool {
		return touches(widen(hit.Point), corners)
	})
	isOnRay := origin.Add(direction.Normalize().Mul(hit.Distance)).Sub(hit.Point).Len() < hair
	facesRay := hit.Normal.Dot(direction) < hair && mgl32.Abs(hit.Normal.Len()-1) < hair
	if !isOnNode || !isOnRay || !facesRay {
		t.Fatalf("from %v along %v it met %+v: on the node %v, on the ray %v, facing it %v",
			origin, direction, hit, isOnNode, isOnRay, facesRay)
	}
	return true
}

func TestRaysMeetWhatASearchOfEveryTriangleDoes(t *testing.T) {
	hits := 0
	for seed := range uint64(6) {
		j := newJumble(t, seed)
		for range 40 {
			for range oneOf(j.random, 1, 1, 3, 80) {
				j.change()
			}
			var all [][3]mgl64.Vec3
			for _, node := range j.nodes {
				all = append(all, trianglesOf(node)...)
			}
			for range oneOf(j.random, 1, 5, 40) {
				origin, direction := someRay(j.random)
				if checkCast(t, j.Scene, all, origin, direction) {
					hits++
				}
			}
		}
	}
	if hits < 1000 {
		t.Errorf("only %d rays met anything", hits)
	}
}

// An outcome is a hit that can be compared with one in another scene.
type outcome struct {
	node int
	hit  scene.Hit
}

func (j *jumble) outcomes(origin, direction vec3, point vec2) (both [2]outcome) {
	both[0].hit, _ = j.Cast(origin, direction)
	both[1].hit, _ = j.Pick(point)
	for i := range both {
		both[i].node = slices.Index(j.nodes, both[i].hit.Node)
		both[i].hit.Node = scene.Node{}
	}
	return both
}

func TestWhatARayMeetsDependsOnNoRayOrFrameBeforeIt(t *testing.T) {
	const ticks = 60
	play := func(j *jumble) {
		tick(j.Scene, 1, func() {
			for range oneOf(j.random, 0, 1, 3, 60) {
				j.change()
			}
		})
	}
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 1))
		busy := newJumble(t, seed)
		quiet := newJumble(t, seed)
		for now := range ticks {
			play(busy)
			play(quiet)
			drawFrame(busy.Scene, random.Float32())
			for i := range oneOf(random, 0, 3, 30) {
				busy.Cast(someRay(random))
				busy.Pick(spot(busy.Scene, i))
			}
			rivals := []*jumble{quiet}
			if now%10 == 9 {
				fresh := newJumble(t, seed)
				for range now + 1 {
					play(fresh)
				}
				rivals = append(rivals, fresh)
			}
			for range 4 {
				origin, direction := someRay(random)
				point := spot(busy.Scene, random.IntN(1000))
				want := busy.outcomes(origin, direction, point)
				for _, rival := range rivals {
					if got := rival.outcomes(origin, direction, point); got != want {
						t.Fatalf("seed %d, tick %d: %+v, and in a busy scene %+v", seed, now, got, want)
					}
				}
			}
		}
	}
}
