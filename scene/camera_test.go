package scene_test

import (
	"math"
	"testing"

	"github.com/takt-engine/takt/scene"
)

func TestAFittedBoxFillsTheViewAndStaysInIt(t *testing.T) {
	cameras := map[string]scene.Camera{
		"perspective":  {},
		"narrow":       {FOV: 0.2},
		"orthographic": {Height: 1},
	}
	for name, camera := range cameras {
		t.Run(name, func(t *testing.T) {
			s := scene.New()
			s.Resize(vec2{100, 100}, 1)
			s.Camera = camera

			// An upright pole is the box that leaves the least room to spare.
			foot, tip := vec3{3, 1, -2}, vec3{3, 9, -2}
			s.Camera.Fit(foot, tip)
			top, _ := s.Project(tip)
			bottom, _ := s.Project(foot)
			height := bottom[1] - top[1]
			if height < 90 || height > 100.01 {
				t.Errorf("a pole is %v high in a view of 100", height)
			}

			// Any box is whole, from whichever side it is seen.
			low, high := vec3{-1, 2, 3}, vec3{5, 4, 11}
			s.Camera.Yaw = 2
			s.Camera.Pitch = -0.5
			s.Camera.Fit(low, high)
			for _, corner := range boxCorners(low, high) {
				at, inFront := s.Project(corner)
				if !inFront || min(at[0], at[1]) < 0 || max(at[0], at[1]) > 100 {
					t.Errorf("the corner %v is out of view, at %v", corner, at)
				}
			}
		})
	}
}

func boxCorners(low, high vec3) (corners []vec3) {
	for _, x := range []float32{low[0], high[0]} {
		for _, y := range []float32{low[1], high[1]} {
			for _, z := range []float32{low[2], high[2]} {
				corners = append(corners, vec3{x, y, z})
			}
		}
	}
	return corners
}

func TestACameraGlidesBetweenTicks(t *testing.T) {
	tests := []struct {
		name     string
		from, to scene.Camera
		want     scene.Camera // a quarter of the way
	}{
		{
			name: "its pivot",
			to:   scene.Camera{Pivot: vec3{4, 8, -12}},
			want: scene.Camera{Pivot: vec3{1, 2, -3}},
		},
		{
			name: "its distance",
			from: scene.Camera{Distance: 2},
			to:   scene.Camera{Distance: 10},
			want: scene.Camera{Distance: 4},
		},
		{
			name: "round an orbit, and not across it",
			from: scene.Camera{Distance: 5},
			to:   scene.Camera{Distance: 5, Yaw: 2, Pitch: -0.8},
			want: scene.Camera{Distance: 5, Yaw: 0.5, Pitch: -0.2},
		},
		{
			name: "the short way when its yaw wraps",
			from: scene.Camera{Yaw: math.Pi - 0.2},
			to:   scene.Camera{Yaw: -math.Pi + 0.2},
			want: scene.Camera{Yaw: math.Pi - 0.1},
		},
		{
			name: "its field of view",
			from: scene.Camera{FOV: 0.4},
			to:   scene.Camera{FOV: 1.2},
			want: scene.Camera{FOV: 0.6},
		},
		{
			name: "its height, by even ratios",
			from: scene.Camera{Height: 1},
			to:   scene.Camera{Height: 16},
			want: scene.Camera{Height: 2},
		},
	}
	// These are in the camera's own space. Where they are shown tells how it stands and projects.
	landmarks := []vec3{{0, 0, -5}, {1, 0, -4}, {0, 1, -6}, {-1, -1, -3}, {1, 1, -20}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			gliding := scene.New()
			gliding.Resize(vec2{100, 100}, 1)
			tick(gliding, 1, func() { gliding.Camera = test.from })
			tick(gliding, 1, func() { gliding.Camera = test.to })

			standing := scene.New()
			standing.Resize(vec2{100, 100}, 1)
			standing.Camera = test.want

			for _, landmark := range landmarks {
				point := test.want.Eye().Add(test.want.Rotation().Rotate(landmark))
				got := shownAt(gliding, gliding.Add(nil).SetPosition(point), 0.25)
				want, _ := standing.Project(point)
				if !(got.Sub(want).Len() < 1e-3) {
					t.Errorf("%v is shown at %v, want %v", point, got, want)
				}
			}
		})
	}
}
