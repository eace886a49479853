package scene_test

import (
	"testing"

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
