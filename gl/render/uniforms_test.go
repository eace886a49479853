package render_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// drawOnce draws one frame of a scene on a target of that size. It sets the frame's Target.
func drawOnce(s *scene.Scene, size image.Point, frame render.Frame) (*image.NRGBA, error) {
	w, err := window.Open(window.Config{Hidden: true})
	if err != nil {
		return nil, err
	}
	defer w.Close()
	renderer, err := render.New(render.Config{})
	if err != nil {
		return nil, err
	}
	defer renderer.Close()
	frame.Target, err = gl.NewTarget(size, 0)
	if err != nil {
		return nil, err
	}
	defer frame.Target.Delete()
	s.Resize(vec2{float32(size.X), float32(size.Y)}, 1)
	if err := renderer.Draw(s, frame); err != nil {
		return nil, err
	}
	return frame.Target.Read(), nil
}

func TestAShaderIsToldTheTimeTheSizeAndTheCursor(t *testing.T) {
	size := image.Pt(80, 60)
	frame := render.Frame{Blend: 0.25, Cursor: vec2{20, 10}}
	tests := []struct {
		name string
		show string // three numbers, which become the colour's codes
		want scene.Color
	}{
		// The frame is a quarter of the way through the second tick, and a tick is 0.4 seconds.
		{name: "uTime", show: "100.0 * uTime, 0.0, 0.0", want: scene.Color{R: 50}},
		{name: "uResolution", show: "uResolution, 0.0", want: scene.Color{R: 80, G: 60}},
		// The cursor is given from the top, and shaders count from the bottom.
		{name: "uMouse", show: "uMouse, 0.0", want: scene.Color{R: 20, G: 60 - 10}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			st := &stage{Scene: scene.New(), t: t}
			st.Passes = append(st.Passes, st.shader("show.frag", `
#include "takt/pass.glsl"

uniform float uTime;
uniform vec2 uResolution, uMouse;

void main() {
    fragColor = vec4(vec3(`+test.show+`) / 255.0, 1.0);
}`))
			for range 2 {
				st.BeginTick()
				st.EndTick(0.4)
			}
			var shown *image.NRGBA
			enginetest.OnMain(t, func() (err error) {
				shown, err = drawOnce(st.Scene, size, frame)
				return err
			})
			st.want(shown, pixels{{40, 30}: test.want})
		})
	}
}
