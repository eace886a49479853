package render_test

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// A stopwatch draws frames with a timer.
type stopwatch struct {
	t        testing.TB
	renderer *render.Renderer
	frame    render.Frame
}

func newStopwatch(t testing.TB, config render.Config) *stopwatch {
	s := &stopwatch{t: t}
	var w *window.Window
	enginetest.OnMain(t, func() (err error) {
		w, err = window.Open(window.Config{Hidden: true})
		if err != nil {
			return err
		}
		s.renderer, err = render.New(config)
		if err != nil {
			return err
		}
		s.frame.Timer = gl.NewTimer()
		s.frame.Target, err = gl.NewTarget(image.Pt(100, 100), 0)
		return err
	})
	t.Cleanup(func() {
		enginetest.OnMain(t, func() error {
			s.frame.Timer.Delete()
			s.frame.Target.Delete()
			s.renderer.Close()
			w.Close()
			return nil
		})
	})
	return s
}

func (s *stopwatch) draw(seen *scene.Scene) error {
	seen.Resize(vec2{100, 100}, 1)
	s.frame.Timer.Begin(0)
	err := s.renderer.Draw(seen, s.frame)
	s.frame.Timer.End()
	gl.Finish(time.Minute)
	s.frame.Timer.Next()
	return err
}

// want draws a frame, and compares the names of its laps.
func (s *stopwatch) want(seen *scene.Scene, want string) {
	s.t.Helper()
	enginetest.OnMain(s.t, func() error { return s.draw(seen) })
	enginetest.OnMain(s.t, gl.Check)
	var names []string
	for _, lap := range s.frame.Timer.Laps() {
		names = append(names, lap.Name)
	}
	if got := strings.Join(names, ", "); got != want {
		s.t.Errorf("the laps are\n%s, want\n%s", got, want)
	}
}

func drawNothing(render.View) error { return nil }

func TestOnlyTheStepsThatASceneUsesAreTimed(t *testing.T) {
	st := &stage{Scene: scene.New(), t: t}
	watch := newStopwatch(t, render.Config{NodeSamples: 4})
	st.World.AddRect(vec2{}, vec2{10, 10}, red)
	watch.want(st.Scene, "prepare, main/layers")

	st.Sun.ShadowSize = 64
	st.Add(scene.Cube())
	watch.want(st.Scene, "prepare, main/shadows, main/opaque, main/antialias, main/layers")

	pass := st.shader("pass.frag", "#include \"takt/pass.glsl\"\nvoid main() { fragColor = vec4(1.0); }")
	st.Sun.Shadows = false
	st.Add(scene.Sphere()).SetColor(red.WithAlpha(0.5))
	st.Backdrop.Zenith = blue
	st.Bloom = 0.5
	st.Effects = []*scene.Effect{st.effect("1.0")}
	st.Passes = []*scene.Shader{pass}
	st.Screen.AddRect(vec2{}, vec2{10, 10}, green)
	st.DrawLine(vec3{}, vec3{1, 1, 1}, red)
	watch.frame.Overlay = scene.New()
	watch.frame.Overlay.Resize(vec2{100, 100}, 1)
	watch.frame.Overlay.Screen.AddRect(vec2{}, vec2{10, 10}, green)
	watch.frame.Stages = []*render.Stage{
		{At: render.AfterOpaque, Draw: drawNothing},
		{At: render.AfterBlended, Draw: drawNothing, Name: "rain"},
		{At: render.BeforeViews, Draw: drawNothing, Name: "wind"},
	}
	watch.want(st.Scene, "prepare, wind, main/opaque, main/sky, main/stage 1, main/lines, main/blended, main/rain, "+
		"main/effects, main/bloom, main/tone map, main/layers, screen, passes, overlay")

	enginetest.OnMain(t, func() (err error) {
		allocations := allocs.Of(func() {
			for range 20 {
				err = watch.draw(st.Scene)
			}
		})
		if allocations > 0 {
			t.Errorf("%d allocations in steady frames", allocations)
		}
		return err
	})
}

func TestViewsAreTimedByTheOrderInWhichTheyWereAdded(t *testing.T) {
	s := scene.New()
	watch := newStopwatch(t, render.Config{})
	second := s.AddView(s)
	s.AddView(s).Canvas = s.NewCanvas(scene.CanvasConfig{})
	watch.want(s, "prepare, view 3/layers, view 3/copy, main/layers, view 2/layers")

	s.RemoveView(second)
	watch.want(s, "prepare, view 2/layers, view 2/copy, main/layers")

	for range 300 {
		s.AddView(s)
	}
	watch.want(s, "prepare, view 2/layers, view 2/copy, main/layers, "+
		"view 3/layers, view 4/layers, view 5/layers, view 6/layers, other views")
}

func TestTheCostlyStepHasTheLongestLap(t *testing.T) {
	st := &stage{Scene: scene.New(), t: t}
	watch := newStopwatch(t, render.Config{})
	st.Sun.Shadows = false
	st.Add(scene.Cube())
	st.Effects = []*scene.Effect{{Shader: st.shader("slow.frag", `#include "takt/effect.glsl"
void main() {
    float x = vUV.x;
    for (int i = 0; i < 2000; i++) {
        x = sin(x + vUV.y);
    }
    fragColor = vec4(x);
}`)}}

	least := map[string]time.Duration{} // of several frames, since any one may be held up
	for range 5 {
		watch.want(st.Scene, "prepare, main/opaque, main/effects, main/tone map")
		for _, lap := range watch.frame.Timer.Laps() {
			if before, seen := least[lap.Name]; !seen || lap.Time < before {
				least[lap.Name] = lap.Time
			}
		}
	}
	for _, length := range least {
		if length > least["main/effects"] {
			t.Fatal(least)
		}
	}
	t.Log(least)
}

// BenchmarkTimeAFrame is best run with GALLIUM_NOOP=1, which leaves out the drawing.
func BenchmarkTimeAFrame(b *testing.B) {
	s := scene.New()
	s.Sun.ShadowSize = 64
	s.Add(scene.Cube())
	s.Add(scene.Sphere()).SetColor(red.WithAlpha(0.5))
	s.Screen.AddRect(vec2{}, vec2{10, 10}, green)
	s.Resize(vec2{100, 100}, 1)
	watch := newStopwatch(b, render.Config{})
	timer := watch.frame.Timer

	for name, split := range map[string]*gl.Timer{"whole": nil, "split": timer} {
		frame := watch.frame
		frame.Timer = split
		b.Run(name, func(b *testing.B) {
			enginetest.OnMain(b, func() (err error) {
				for err == nil && b.Loop() {
					timer.Next()
					timer.Begin(0)
					err = watch.renderer.Draw(s, frame)
					timer.End()
					gl.Flush()
				}
				return err
			})
		})
	}
}
