package render_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/shaders"
)

// A panel is a stage that draws a rectangle of the world, facing +z.
type panel struct {
	low, high vec2
	z         float32
	color     vec3

	program *gl.Program
	array   *gl.VertexArray
	seen    []render.View
}

func (p *panel) at(point render.Point) *render.Stage {
	return &render.Stage{At: point, Open: p.open, Draw: p.draw, Close: p.close}
}

func (p *panel) open() error {
	vertex, vertexErr := shaders.Parse("panel.vert", `
uniform mat4 uToClip;
uniform vec4 uCorners;
uniform float uZ;
void main() {
    vec2 corner = mix(uCorners.xy, uCorners.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = uToClip * vec4(corner, uZ, 1.0);
}`)
	fragment, fragmentErr := shaders.Parse("panel.frag", `
uniform vec3 uColor;
out vec4 color;
void main() { color = vec4(uColor, 1.0); }`)
	err := errors.Join(vertexErr, fragmentErr)
	if err != nil {
		return err
	}
	p.program, err = gl.NewProgram(vertex, fragment)
	p.array = gl.NewVertexArray()
	return err
}

func (p *panel) draw(view render.View) error {
	p.seen = append(p.seen, view)
	state := view.State
	state.Cull = gl.Back
	state.Apply()
	p.program.Use()
	p.program.Uniform("uToClip").SetMat4(view.ToClip)
	p.program.Uniform("uCorners").SetVec4(p.low.Vec4(p.high.Elem()))
	p.program.Uniform("uZ").SetFloat(p.z)
	p.program.Uniform("uColor").SetVec3(p.color)
	p.array.Draw(gl.TriangleStrip, 4)
	return nil
}

func (p *panel) close() {
	p.program.Delete()
	p.array.Delete()
}

func TestASkyInDrawLiesBehindBlendedNodes(t *testing.T) {
	sky := &panel{low: vec2{-5, -5}, high: vec2{5, 5}, z: -50, color: vec3{0, 0, 1}}
	st := newStageWith(t, engine.Game{
		Draw: func(view render.View) error {
			if sky.program == nil {
				if err := sky.open(); err != nil {
					return err
				}
			}
			return sky.draw(view)
		},
		Free: sky.close,
	})
	addBlock(st.Scene, red, vec3{}).SetColor(scene.Color{R: 255, G: 255, B: 255, A: 102})
	addBlock(st.Scene, green, vec3{2, 0, 0})
	st.shows(pixels{{50, 50}: {R: 102, B: 153}, {70, 50}: green, {5, 5}: blue})
}

func TestEachPointComesWhereItsNameSays(t *testing.T) {
	// Along the panel lie a blended block, a sprite, one of the Screen layer, and nothing. A pass swaps red and blue.
	const glass, sprite, hud, nothing = 20, 40, 60, 80
	for point, want := range map[render.Point]map[int]scene.Color{
		render.AfterOpaque:  {glass: {G: 102, B: 153}, sprite: green, hud: green, nothing: blue},
		render.AfterBlended: {glass: blue, sprite: green, hud: green},
		render.AfterLayers:  {sprite: blue, hud: green},
		render.AfterPasses:  {sprite: red, hud: red},
	} {
		strip := &panel{low: vec2{-5, -1}, high: vec2{5, 1}, z: -2, color: vec3{1, 0, 0}}
		st := newStageWith(t, engine.Game{Stages: []*render.Stage{strip.at(point)}})
		addBlock(st.Scene, scene.White, vec3{-3, 0, 0}).SetColor(scene.Color{G: 255, A: 102})
		st.World.AddRect(vec2{35, 45}, vec2{10, 10}, green)
		st.Screen.AddRect(vec2{55, 45}, vec2{10, 10}, green)
		st.Passes = []*scene.Shader{st.showing("", "texture(uFrame, vUV).bgra")}
		got := st.Picture()
		for x, color := range want {
			st.want(got, pixels{{x, 50}: color})
		}
	}
}

func TestAStageCanCastAShadow(t *testing.T) {
	awning := &panel{low: vec2{-1, 2}, high: vec2{1, 4}, z: 2.5}
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{awning.at(render.InShadowMap)}})
	addSunlitWall(st)
	st.shows(pixels{{50, 50}: scene.Black, {50, 20}: grey(0.5), {70, 50}: grey(0.5)})
}

func TestAStageIsGivenTheShadowMap(t *testing.T) {
	probe := &panel{}
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{probe.at(render.AfterOpaque)}})
	addSunlitWall(st)
	st.Picture()
	view := probe.seen[0]
	middle := view.ToShadow[0].Mul4x1(mgl32.Vec4{0, 0, 0, 1}).Vec3()
	sunward := view.ToShadow[0].Mul4x1(mgl32.Vec4{0, 2, 2, 1}).Vec3()
	if view.ShadowMap == nil || middle.Len() > 0.01 || sunward.Sub(vec3{0, 0, -0.354}).Len() > 0.01 {
		t.Errorf("the map is %v, with the pivot at %v and a point towards the sun at %v",
			view.ShadowMap, middle, sunward)
	}
}

func TestHowOftenEachPointComesWithAMirror(t *testing.T) {
	for point, want := range map[render.Point]int{
		render.BeforeViews:  1,
		render.InShadowMap:  1,
		render.AfterOpaque:  2,
		render.AfterBlended: 2,
		render.AfterLayers:  1,
		render.AfterPasses:  1,
	} {
		probe := &panel{}
		st := newStageWith(t, engine.Game{Stages: []*render.Stage{probe.at(point)}})
		st.Sun.Shadows = true
		addMirror(st)
		st.Picture()
		if len(probe.seen) != want {
			t.Errorf("point %d comes %d times, want %d", point, len(probe.seen), want)
		}
	}
}

func TestAWorldOfStagesAloneGetsItsEffectsBeneathTheLayers(t *testing.T) {
	wall := &panel{low: vec2{-9, -9}, high: vec2{9, 9}, color: vec3{4, 4, 4}}
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{wall.at(render.AfterOpaque)}})
	st.World.AddRect(vec2{}, vec2{10, 10}, red)
	st.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb / 10.0")}
	st.shows(pixels{{50, 50}: grey(0.4), {5, 5}: red})
}

func TestAStageIsDrawnInEachViewOfTheSceneThatShowsItsTags(t *testing.T) {
	const scenery scene.Tags = 2
	wall := &panel{low: vec2{-1, -1}, high: vec2{1, 1}, color: vec3{0.25, 0.25, 0.25}}
	stage := wall.at(render.AfterOpaque)
	stage.Tags = scenery
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{stage}})
	addBlock(st.Scene, red, vec3{0, 99, 0})
	st.Area = leftHalf
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	right.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb")}
	other := st.AddView(scene.New())
	other.Background = scene.Color{}
	without := st.AddView(st.Scene)
	without.Background = scene.Color{}
	without.Omit = scenery

	st.shows(pixels{{25, 50}: {R: 64, G: 64, B: 64}, {75, 50}: grey(0.25), {50, 50}: scene.Black})
	if len(wall.seen) != 2 || wall.seen[0].Source != &st.View || wall.seen[0].Linear || !wall.seen[1].Linear {
		t.Errorf("it was told %+v", wall.seen)
	}
	if eye := wall.seen[0].Eye; eye.Sub(vec3{0, 0, 10}).Len() > 1e-4 {
		t.Errorf("the eye is at %v", eye)
	}
}

func TestAStagesFrontFacesHoldInAMirror(t *testing.T) {
	wall := &panel{low: vec2{1, -1}, high: vec2{-1, 1}, z: 3, color: vec3{1, 0, 0}} // it faces the mirror
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{wall.at(render.AfterOpaque)}})
	addMirror(st)
	st.shows(pixels{{50, 50}: red, {30, 50}: blue})
}

func TestAStageMayDrawElsewhereAndResume(t *testing.T) {
	wall := &panel{low: vec2{-9, -9}, high: vec2{9, 9}, color: vec3{1, 0, 0}}
	stage := wall.at(render.AfterOpaque)
	stage.Draw = func(view render.View) error {
		aside, err := gl.NewTarget(view.Viewport.Size().Div(2), 0)
		if err != nil {
			return err
		}
		defer aside.Delete()
		aside.Bind()
		gl.State{NoColor: true}.Apply()
		gl.ClearColor(0, mgl32.Vec4{0, 1, 0, 1})
		view.Resume()
		return wall.draw(view)
	}
	st := newStageWith(t, engine.Game{Stages: []*render.Stage{stage}})
	st.Area = rightHalf
	st.shows(pixels{{49, 50}: scene.Black, {50, 0}: red, {99, 99}: red})
}

func TestAStageIsClosedWhenItsGameIsLeftAndOpenedWhenItComesBack(t *testing.T) {
	var calls []string
	note := func(call string) { calls = append(calls, call) }
	stage := &render.Stage{
		Open: func() error {
			note("open")
			return nil
		},
		Close: func() { note("close") },
	}
	var level, menu engine.Game
	switchTo := func(next *engine.Game) func(*engine.Tick) error {
		return func(t *engine.Tick) error {
			t.Switch(*next)
			return nil
		}
	}
	level = engine.Game{
		Scene:  scene.New(),
		Update: switchTo(&menu),
		Stages: []*render.Stage{stage},
		Free:   func() { note("free") },
	}
	menu = engine.Game{Update: switchTo(&level)}

	t.Run("playing", func(t *testing.T) {
		play := enginetest.Start(t, level)
		for range 3 {
			play.Picture()
			play.Picture()
			note("drawn")
			play.Run(1)
		}
	})
	want := []string{"open", "drawn", "close", "free", "drawn", "open", "drawn", "close", "free"}
	if !slices.Equal(calls, want) {
		t.Errorf("got %q, want %q", calls, want)
	}
}
