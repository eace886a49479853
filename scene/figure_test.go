package scene_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

func TestAFigurePlaysAtItsSpeedAndLoopsOrEnds(t *testing.T) {
	// The clip takes 2 seconds to move the node from 0 to 8 along x.
	model := &scene.Model{
		Nodes: []scene.ModelNode{{Name: "runner", Parent: -1, Pose: scene.RestPose()}},
		Clips: []scene.Clip{slide("run", scene.Straight, mgl32.Vec4{}, mgl32.Vec4{8})},
	}
	tests := []struct {
		name     string
		speed    float32
		once     bool
		x        float32 // after a second
		finished bool
	}{
		{name: "as it was made", speed: 1, x: 4},
		{name: "slowly", speed: 0.25, x: 1},
		{name: "held", speed: 0, x: 0},
		{name: "fast enough to loop", speed: 2.5, x: 2},
		{name: "backwards from its end", speed: -0.5, x: 6},
		{name: "once, under way", speed: 1.5, once: true, x: 6},
		{name: "once, past its end", speed: 2.5, once: true, x: 8, finished: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			s := scene.New()
			figure := s.Place(model)
			figure.Speed = test.speed
			figure.Once = test.once
			if err := figure.Play("run"); err != nil {
				t.Fatal(err)
			}
			for range 4 {
				tick(s, 0.25, func() {})
			}

			runner, _ := figure.Find("runner")
			x := runner.Position()[0]
			if mgl32.Abs(x-test.x) > 1e-5 {
				t.Errorf("it is at %v, want %v", x, test.x)
			}
			if figure.Finished() != test.finished {
				t.Errorf("Finished is %t", figure.Finished())
			}
		})
	}
}
