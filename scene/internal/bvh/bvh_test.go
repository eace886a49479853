package bvh_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/takt-engine/takt/scene/internal/bvh"
)

// Whole numbers put many rays in the faces of boxes, and many boxes at one centre.
func someBox(random *rand.Rand) bvh.Box {
	var b bvh.Box
	for axis := range b.Low {
		b.Low[axis] = float32(random.IntN(12))
		b.High[axis] = b.Low[axis] + float32(random.IntN(3))
	}
	return b
}

func someRay(random *rand.Rand) bvh.Ray {
	var origin, direction [3]float64
	for axis := range origin {
		origin[axis] = float64(random.IntN(14))
		direction[axis] = []float64{0, math.Copysign(0, -1), 1, -1, random.NormFloat64()}[random.IntN(5)]
	}
	return bvh.NewRay(origin, direction, 0, 100)
}

func entered(ray *bvh.Ray, boxes map[int32]bvh.Box) []int32 {
	var ids []int32
	for id, box := range boxes {
		if _, ok := ray.Enters(&box); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func TestARayEntersABoxWhereItFirstLiesInIt(t *testing.T) {
	box := bvh.Box{Low: [3]float32{1, 1, 1}, High: [3]float32{2, 2, 2}}
	const misses = -1
	for name, test := range map[string]struct {
		origin, direction [3]float64
		want              float64
	}{
		"head on":         {origin: [3]float64{-3, 1.5, 1.5}, direction: [3]float64{2, 0, 0}, want: 2},
		"backwards":       {origin: [3]float64{1.5, 1.5, 5}, direction: [3]float64{0, 0, -1}, want: 3},
		"by an edge":      {origin: [3]float64{0, 1.001, 1.999}, direction: [3]float64{1, 0, 0}, want: 1},
		"from inside":     {origin: [3]float64{1.5, 1.5, 1.5}, direction: [3]float64{1, 1, 0}, want: 0},
		"beside a face":   {origin: [3]float64{0, 1, 2.001}, direction: [3]float64{1, 0, 0}, want: misses},
		"away from it":    {origin: [3]float64{0, 1.5, 1.5}, direction: [3]float64{-1, 0, 0}, want: misses},
		"from beyond Far": {origin: [3]float64{-20, 1.5, 1.5}, direction: [3]float64{1, 0, 0}, want: misses},
	} {
		ray := bvh.NewRay(test.origin, test.direction, 0, 10)
		got, ok := ray.Enters(&box)
		if !ok {
			got = misses
		}
		if got != test.want {
			t.Errorf("%s: it enters at %v, want %v", name, got, test.want)
		}
	}
}

func TestATreeFindsJustTheBoxesThatARayEnters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var tree bvh.Tree
	for _, count := range []int32{1000, 0, 1, 7, 100} {
		tree.Reset(0)
		boxes := map[int32]bvh.Box{}
		for id := range count {
			box := someBox(random)
			boxes[id] = box
			*tree.Add(id) = box
		}
		for range 200 {
			ray := someRay(random)
			var got []int32
			tree.Walk(&ray, func(id int32, _ float64) { got = append(got, id) })
			slices.Sort(got)
			if want := entered(&ray, boxes); !slices.Equal(got, want) {
				t.Fatalf("of %d boxes, %+v found %v, want %v", count, ray, got, want)
			}
		}
	}
}

func TestAWalkIsSparedWhatLiesBeyondAHit(t *testing.T) {
	const count = 1000
	var tree bvh.Tree
	for id := range int32(count) {
		*tree.Add(id) = bvh.Box{Low: [3]float32{float32(id), 0, 0}, High: [3]float32{float32(id), 1, 1}}
	}
	visits := 0
	for range 2 {
		ray := bvh.NewRay([3]float64{count, 0.5, 0.5}, [3]float64{-1, 0, 0}, 0, 2*count)
		visits = 0
		tree.Walk(&ray, func(_ int32, enter float64) {
			ray.Far = enter
			visits++
		})
		if ray.Far != 1 {
			t.Errorf("the nearest is at %v", ray.Far)
		}
	}
	if visits > 10 {
		t.Errorf("the second walk visited %d boxes", visits)
	}
}

func TestAForestFollowsBoxesThatComeMoveAndGo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var forest bvh.Forest
	boxes := map[int32]bvh.Box{}
	change := func(id int32, removals int) {
		box, isThere := boxes[id]
		switch choice := random.IntN(10); {
		case choice < removals:
			delete(boxes, id)
			forest.Remove(id)
			return
		case choice == removals:
			delete(boxes, id)
			box.High[1] = float32(math.NaN())
			forest.Put(id, &box)
			return
		case isThere && choice < 7:
			box.Low[0] += 0.125
			box.High[0] += 0.125
		default:
			box = someBox(random)
		}
		boxes[id] = box
		forest.Put(id, &box)
	}
	for step := range 1500 {
		removals := []int{1, 1, 9}[step/100%3]
		for range []int{0, 1, 1, 5, 20, 300}[random.IntN(6)] {
			change(random.Int32N(600), removals)
		}
		ray := someRay(random)
		found := map[int32]bvh.Box{}
		forest.Walk(&ray, func(id int32) {
			_, isAgain := found[id]
			box, isThere := boxes[id]
			if isAgain || !isThere {
				t.Fatalf("step %d: box %d is found twice, or after it was removed", step, id)
			}
			found[id] = box
		})
		got, want := entered(&ray, found), entered(&ray, boxes)
		if !slices.Equal(got, want) {
			t.Fatalf("step %d: found %v, want %v", step, got, want)
		}
	}
}
