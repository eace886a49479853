package scene_test

import (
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
