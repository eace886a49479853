package scene_test

import (
	"math"
	"runtime"
	"sync"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

func TestARayMeetsOnlyWhatLiesAheadOfIt(t *testing.T) {
	s := scene.New()
	s.Add(scene.Cube()).SetScale(vec3{4, 4, 4}) // its faces are 2 from the origin
	tests := []struct {
		name              string
		origin, direction vec3
		misses            bool
		point             vec3
		distance          float32
	}{
		{name: "towards it", origin: vec3{1, 0, 5}, direction: vec3{0, 0, -1}, point: vec3{1, 0, 2}, distance: 3},
		{name: "by a long step", origin: vec3{1, 0, 5}, direction: vec3{0, 0, -7}, point: vec3{1, 0, 2}, distance: 3},
		{name: "from inside", origin: vec3{1, 0, 1.5}, direction: vec3{0, 0, -1}, point: vec3{1, 0, -2}, distance: 3.5},
		{name: "away from it", origin: vec3{1, 0, 5}, direction: vec3{0, 0, 1}, misses: true},
		{name: "just past it", origin: vec3{2.1, 0, 5}, direction: vec3{0, 0, -1}, misses: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			hit, met := s.Cast(test.origin, test.direction)
			if test.misses {
				if met {
					t.Errorf("it met the cube at %v", hit.Point)
				}
				return
			}
			if !met {
				t.Fatal("it missed the cube")
			}
			if hit.Point.Sub(test.point).Len() > 1e-5 {
				t.Errorf("it met the cube at %v, want %v", hit.Point, test.point)
			}
			if mgl32.Abs(hit.Distance-test.distance) > 1e-5 {
				t.Errorf("it met the cube after %v, want %v", hit.Distance, test.distance)
			}
		})
	}
}

// raysToSettle is more than it takes for all trees to be in use.
const raysToSettle = 40

func TestARayAlongAFaceOrAnEdgeMeetsTheFaceAcrossIt(t *testing.T) {
	s := scene.New()
	for i := range 100 {
		s.Add(scene.Cube()).SetPosition(vec3{float32(i % 10), float32(i / 10), 0})
	}
	for x := float32(-0.5); x <= 9.5; x += 0.5 {
		for y := float32(-0.5); y <= 9.5; y += 0.5 {
			hit, _ := s.Cast(vec3{x, y, 3}, vec3{0, 0, -1})
			if hit.Distance != 2.5 || hit.Normal != (vec3{0, 0, 1}) {
				t.Fatalf("at %v, %v it met %+v", x, y, hit)
			}
		}
	}
}

func TestNoRaySlipsThroughALargeMesh(t *testing.T) {
	s := scene.New()
	g := hills(40)
	ground := s.Add(meshFrom(t, g)).SetPosition(vec3{1000, 0, 0}).SetScale(vec3{64, -2, 16})
	for _, corner := range g.Positions {
		want := ground.World().Mul4x1(corner.Vec4(1)).Vec3()
		isOnRim := max(mgl32.Abs(corner[0]), mgl32.Abs(corner[2])) == 1
		hit, _ := s.Cast(want.Add(vec3{0, 4, 0}), vec3{0, -1, 0})
		if !isOnRim && hit.Point.Sub(want).Len() > 1e-3 {
			t.Fatalf("it met %v, want %v", hit.Point, want)
		}
	}
}

func TestAHitsNormalIsOnTheSideOfTheRay(t *testing.T) {
	s := scene.New()
	slope := scene.Geometry{Positions: []vec3{{1, 0, -1}, {0, 1, 0}, {1, 0, 1}}}
	node := s.Add(meshFrom(t, slope))
	for _, test := range []struct{ scale, origin, want vec3 }{
		{scale: vec3{1, 1, 1}, origin: vec3{0.5, 9, 0}, want: vec3{1, 1, 0}},
		{scale: vec3{1, 1, 1}, origin: vec3{0.5, -9, 0}, want: vec3{-1, -1, 0}},
		{scale: vec3{3, 1, 1}, origin: vec3{0.5, 9, 0}, want: vec3{1, 3, 0}},
		{scale: vec3{-3, 1, 1}, origin: vec3{-0.5, 9, 0}, want: vec3{-1, 3, 0}},
		{scale: vec3{1, 0, 1}, origin: vec3{0.5, 9, 0}, want: vec3{0, 1, 0}},
	} {
		node.SetScale(test.scale)
		hit, _ := s.Cast(test.origin, vec3{0, -test.origin[1], 0})
		if hit.Normal.Sub(test.want.Normalize()).Len() > 1e-6 {
			t.Errorf("%+v: it is %v", test, hit.Normal)
		}
	}
}

func TestARayThatIsNoRayMeetsNothing(t *testing.T) {
	s := scene.New()
	s.Add(scene.Cube())
	nan, endless := float32(math.NaN()), float32(math.Inf(1))
	for _, ray := range [][2]vec3{{}, {{nan, 0, 0}, {1, 0, 0}}, {{}, {nan, 0, 0}}, {{0, endless, 0}, {0, -1, 0}}} {
		if hit, ok := s.Cast(ray[0], ray[1]); ok || hit != (scene.Hit{}) {
			t.Errorf("%v met %+v", ray, hit)
		}
	}
}

func TestOfNodesThatAreEquallyNearARayMeetsTheFirstAdded(t *testing.T) {
	s := scene.New()
	var cubes []scene.Node
	tick(s, 1, func() {
		gone := s.Add(nil)
		cubes = append(cubes, s.Add(scene.Cube()))
		gone.Remove()
		for range 50 {
			cubes = append(cubes, s.Add(scene.Cube())) // the first of these has the lowest slot
		}
	})
	for _, want := range cubes {
		if hit, _ := s.Cast(vec3{0.1, 0.2, 3}, vec3{0, 0, -1}); hit.Node != want {
			t.Fatalf("it met %v, want %v", hit.Node, want)
		}
		want.Remove()
	}
}

func TestCastHasNoRegardToMaterialsAndPickHas(t *testing.T) {
	s := scene.New()
	s.Camera = scene.Camera{Distance: 5}
	material := &scene.Material{}
	card := s.Add(meshFrom(t, scene.Geometry{Positions: []vec3{{2, -1, 0}, {4, -1, 0}, {3, 1, 0}}}))
	card.SetMaterial(material).Rotate(vec3{0, 1, 0}, math.Pi)
	left, _ := s.Project(vec3{-3, 0, 0})
	right, _ := s.Project(vec3{3, 0, 0})
	for _, billboard := range []scene.Billboard{scene.NoBillboard, scene.FaceCamera, scene.NoBillboard} {
		material.Billboard = billboard
		for range raysToSettle {
			_, castLeft := s.Cast(s.Ray(left))
			_, castRight := s.Cast(s.Ray(right))
			_, pickedLeft := s.Pick(left)
			_, pickedRight := s.Pick(right)
			if !castLeft || castRight || pickedLeft || pickedRight != (billboard == scene.FaceCamera) {
				t.Fatalf("billboard %v: cast %v, %v; picked %v, %v",
					billboard, castLeft, castRight, pickedLeft, pickedRight)
			}
		}
	}
}

func TestSteadyRaysAllocateNothing(t *testing.T) {
	s, nodes := cubeCloud(300)
	ground := meshFrom(t, hills(10))
	leaves := &scene.Material{Alpha: scene.Cutout, ColorMap: scene.Map{Image: dot()}, Billboard: scene.Upright}
	nodes[0].SetMaterial(leaves).SetPosition(vec3{}).SetScale(vec3{5, 5, 5})
	s.Add(ground)
	figure := s.Place(raftModel(t, 4, 0.125))
	crossFade(t, figure, "hoist", 0)
	update := func() {
		for i, node := range nodes[1:100] {
			node.SetPosition(node.Position().Mul(-1))
			s.Pick(spot(s, i))
		}
		nodes[1].SetMesh(ground).SetMaterial(leaves)
		s.Cast(vec3{0, 9, 0}, vec3{0, -1, 0})
		s.Cast(vec3{0, 0.5, 0}, vec3{0, -1, 0})
	}
	play := func() {
		for range 20 {
			tick(s, 0.01, update)
		}
	}
	play()
	if count := testing.AllocsPerRun(1, play); count != 0 {
		t.Errorf("%v allocations", count)
	}
}

func TestRaysKeepNoMeshOrMaterialThatTheSceneHasLetGo(t *testing.T) {
	s := scene.New()
	var meshes []weak.Pointer[scene.Mesh]
	var materials []weak.Pointer[scene.Material]
	var nodes []scene.Node
	for range 2 {
		mesh, material := meshFrom(t, hills(4)), &scene.Material{}
		meshes = append(meshes, weak.Make(mesh))
		materials = append(materials, weak.Make(material))
		nodes = append(nodes, s.Add(mesh).SetMaterial(material))
	}
	s.Pick(s.ScreenSize().Mul(0.5))
	nodes[0].Remove()
	nodes[1].SetMesh(nil).SetMaterial(nil)
	runtime.GC()
	for i := range nodes {
		if meshes[i].Value() != nil || materials[i].Value() != nil {
			t.Errorf("those of node %d are kept", i)
		}
	}
	runtime.KeepAlive(s)
}

func TestScenesOnOtherGoroutinesMayCastAtOneMesh(t *testing.T) {
	mesh := meshFrom(t, hills(60))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			s := scene.New()
			s.Add(mesh)
			for i := range 200 {
				if _, ok := s.Cast(vec3{float32(i)/101 - 0.99, 1, 0.3}, vec3{0, -1, 0}); !ok {
					t.Error("it missed")
				}
			}
		})
	}
	group.Wait()
}
