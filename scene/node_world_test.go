package scene_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
)

func chainOf(s *scene.Scene, length int) []scene.Node {
	chain := []scene.Node{s.Add(nil)}
	for len(chain) < length {
		last := chain[len(chain)-1]
		chain = append(chain, last.Add(nil).SetPosition(vec3{0.1, 0, 0}).Rotate(vec3{1, 2, 3}, 0.05))
	}
	return chain
}

func sway(link scene.Node) { link.Rotate(vec3{0, 0, 1}, 0.001) }

// chainUses are the ways in which games go along a chain, each for one frame.
var chainUses = []struct {
	name  string
	frame func(s *scene.Scene, chain []scene.Node)
}{
	{name: "move all and ask", frame: func(s *scene.Scene, chain []scene.Node) {
		tick(s, 1, func() {
			for _, link := range chain {
				sway(link)
			}
			for _, link := range slices.Backward(chain) {
				link.WorldPosition()
			}
		})
	}},
	{name: "in turn from the root", frame: func(s *scene.Scene, chain []scene.Node) {
		tick(s, 1, func() {
			for _, link := range chain {
				sway(link)
				link.WorldPosition()
			}
		})
	}},
	{name: "in turn from the tip", frame: func(s *scene.Scene, chain []scene.Node) {
		tick(s, 1, func() {
			for _, link := range slices.Backward(chain) {
				sway(link)
				link.World()
			}
		})
	}},
	{name: "in turn as drawn", frame: func(s *scene.Scene, chain []scene.Node) {
		tick(s, 1, func() { sway(chain[0]) })
		private.Of(s).SetBlend(0.5)
		for _, link := range chain {
			sway(link)
			link.DrawnPosition()
		}
	}},
}

func TestGoingAlongAChainWorksOutEachLinkOnce(t *testing.T) {
	const length, frames = 1000, 3
	for _, use := range chainUses {
		t.Run(use.name, func(t *testing.T) {
			s := scene.New()
			chain := chainOf(s, length)
			for range frames {
				use.frame(s, chain)
			}
			if got := s.CachedTransforms(); got < length || got > 2*length*frames {
				t.Errorf("%d frames worked out %d transforms for %d links", frames, got, length)
			}
			if allocations := allocs.Of(func() { use.frame(s, chain) }); allocations > 0 {
				t.Errorf("a frame allocates %v times", allocations)
			}
		})
	}
}

func TestALongChainComposesAsMatricesDo(t *testing.T) {
	want := mgl32.Ident4()
	for i, link := range chainOf(scene.New(), 100) {
		want = want.Mul4(mgl32.Translate3D(link.Position().Elem())).Mul4(link.Rotation().Mat4())
		for cell, difference := range link.World().Sub(want) {
			if mgl32.Abs(difference) > 1e-3 {
				t.Fatalf("number %d of link %d is off by %v", cell, i, difference)
			}
		}
	}
}

// playWithChains makes changes that depend on the seed alone, and calls look after each.
func playWithChains(seed uint64, steps int, look func(nodes []scene.Node)) []scene.Node {
	random := rand.New(rand.NewPCG(seed, 1))
	s := scene.New()
	figure := s.Place(slidingModel())
	_ = figure.Play("straight")
	nodes := slices.Concat(chainOf(s, 90), chainOf(s, 50))
	animated, _ := figure.Find("n")
	nodes[0].SetParent(animated)

	change := func() {
		index := random.IntN(len(nodes))
		node := nodes[index]
		to := vec3{random.Float32(), random.Float32(), random.Float32()}
		switch kind := random.IntN(8); {
		case !node.Alive():
			nodes[index] = s.Add(nil)
		case kind == 0:
			node.Move(to)
		case kind == 1:
			node.Teleport(to)
		case kind == 2:
			node.Rotate(to, 1).SetScale(vec3{1, 1.01, 1})
		case kind == 3:
			node.SetRotation(mgl32.QuatRotate(1, to))
		case kind == 4:
			nodes = append(nodes, node.Add(nil))
		case kind == 5 && index > 3 && nodes[index-3].Alive():
			node.SetParent(nodes[index-3])
		case kind == 6 && index > 80:
			node.Remove()
		}
		look(nodes)
	}
	for range steps {
		switch random.IntN(3) {
		case 0:
			tick(s, 0.01, func() {
				for range random.IntN(8) {
					change()
				}
			})
			private.Of(s).SetBlend(0.5)
		case 1:
			private.Of(s).SetBlend(random.Float32())
		default:
			change()
		}
		look(nodes)
	}
	return slices.DeleteFunc(nodes, func(n scene.Node) bool { return !n.Alive() })
}

func TestWhereANodeIsDoesNotDependOnWhatWasAskedBefore(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 2))
		steps := 1 + int(seed%40)
		unasked := playWithChains(seed, steps, func([]scene.Node) {})
		asked := playWithChains(seed, steps, func(nodes []scene.Node) {
			for range 5 {
				if node := nodes[random.IntN(len(nodes))]; node.Alive() {
					node.World()
					node.DrawnPosition()
				}
			}
		})
		for i, node := range asked {
			if node.World() != unasked[i].World() || node.DrawnPosition() != unasked[i].DrawnPosition() {
				t.Fatalf("seed %d: node %d is at %v and drawn at %v, but with no questions at %v and %v", seed, i,
					node.WorldPosition(), node.DrawnPosition(), unasked[i].WorldPosition(), unasked[i].DrawnPosition())
			}
		}
	}
}

func BenchmarkChain(b *testing.B) {
	for _, use := range chainUses {
		for _, length := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", use.name, length), func(b *testing.B) {
				s := scene.New()
				chain := chainOf(s, length)
				for b.Loop() {
					use.frame(s, chain)
				}
			})
		}
	}
}
