package render_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

// effect returns one that gives the light of a GLSL expression.
func (st *stage) effect(light string) *scene.Effect {
	st.t.Helper()
	return &scene.Effect{Shader: st.shader("effect.frag", `#include "takt/effect.glsl"
uniform vec2 uResolution;
void main() { fragColor = vec4(vec3(`+light+`), 1.0); }`)}
}

func TestAnEffectHasTheLinearLightOfNodesAndLiesBeneathTheLayers(t *testing.T) {
	for _, samples := range []int{0, 4} {
		config := engine.Config{Window: window.Config{Width: 100, Height: 100, Samples: samples}}
		st := newStageWith(t, engine.Game{Config: config})
		st.Background = scene.White
		lamp := &scene.Material{Color: scene.Black, Roughness: 1, Emissive: scene.White, Glow: 5}
		st.Add(scene.Cube()).SetMaterial(lamp)
		st.World.AddRect(vec2{}, vec2{10, 10}, red)
		st.Screen.AddRect(vec2{90, 90}, vec2{10, 10}, green)
		st.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb / 10.0")}
		st.shows(pixels{{50, 50}: grey(0.5), {50, 20}: grey(0.1), {5, 5}: red, {95, 95}: green})
	}
}

func TestAnEffectThatChangesNothingLeavesLitNodesAndOwnShadersAsTheyWere(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 3
	st.Add(scene.Sphere()).SetScale(vec3{4, 4, 4}).SetPosition(vec3{-2.5, 0, 0}).SetColor(scene.RGB(0xff9040))
	for i, color := range []string{"vec4(0.2, 0.4, 0.6, 1.0)", "lit(surface())"} {
		shader := st.shader("own.frag", "#include \"takt/lighting.glsl\"\nvoid main() { fragColor = "+color+"; }")
		material := &scene.Material{Shader: shader, Roughness: 1}
		st.Add(scene.Cube()).SetPosition(vec3{2, 2 * float32(i), 0}).SetMaterial(material)
	}
	before := st.Picture()
	st.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb")}
	after := st.Picture()
	for y := range 100 {
		for x := range 100 {
			if apart(after.NRGBAAt(x, y), scene.Color(before.NRGBAAt(x, y))) > 1 {
				t.Fatalf("at %d,%d %v has become %v", x, y, before.NRGBAAt(x, y), after.NRGBAAt(x, y))
			}
		}
	}
}

func TestAnEffectKnowsWhereEachSurfaceIs(t *testing.T) {
	for _, camera := range []scene.Camera{{Distance: 10, Height: 10}, {Distance: 10, FOV: mgl32.DegToRad(60)}} {
		st := newStage(t)
		st.Area = rightHalf
		st.Camera = camera
		st.Camera.Far = 15
		st.Camera.Pivot = vec3{0, 4, 0}
		addBlock(st.Scene, red, vec3{0, 4, 3.5})
		st.Effects = []*scene.Effect{st.effect("distanceAt(vUV) / 20.0")}
		st.shows(pixels{{75, 50}: grey(0.3), {75, 5}: grey(0.75), {25, 50}: scene.Black})
		st.Effects = []*scene.Effect{st.effect("worldPositionAt(vUV).z / 10.0")}
		st.shows(pixels{{75, 50}: grey(0.4)})
	}
}

func TestEffectsRunAtTheirOwnSizesAndCanReadTheLastFullPicture(t *testing.T) {
	st := newStage(t)
	addBlock(st.Scene, scene.White, vec3{})
	halved := st.effect("texture(uFrame, vUV).rgb / 2.0")
	small := st.effect("uResolution.x / 100.0")
	small.Scale = 0.25
	smaller := st.effect("texture(uFrame, vUV).rgb - uResolution.x / 100.0")
	smaller.Scale = 0.1
	sum := st.effect("texture(uFrame, vUV).rgb + texture(uFullFrame, vUV).rgb")
	st.Effects = []*scene.Effect{halved, small, smaller, sum}
	st.shows(pixels{{45, 50}: grey(0.65), {44, 50}: grey(0.15)})
}

func TestWithNoNodesAnEffectRunsOnTheLayersButNotOnTheScreen(t *testing.T) {
	st := newStage(t)
	st.World.AddRect(vec2{}, vec2{50, 100}, scene.White)
	st.Screen.AddRect(vec2{}, vec2{10, 10}, scene.White)
	st.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb")}
	st.shows(pixels{{25, 50}: scene.White})
	st.Effects = []*scene.Effect{st.effect("texture(uFrame, vUV).rgb / 2.0")}
	st.shows(pixels{{25, 50}: grey(0.5), {75, 50}: scene.Black, {5, 5}: scene.White})
}

func TestAnEffectOverTheLayersComesAfterThoseOnNodesAndHasTheirDepth(t *testing.T) {
	st := newStage(t)
	addBlock(st.Scene, scene.White, vec3{0, 0, 4.5})
	st.World.AddRect(vec2{}, vec2{10, 10}, scene.White)
	st.Screen.AddRect(vec2{90, 90}, vec2{10, 10}, scene.White)
	over := st.effect("texture(uFrame, vUV).rgb * min(distanceAt(vUV) / 20.0, 0.5)")
	over.OverLayers = true
	st.Effects = []*scene.Effect{over}
	st.shows(pixels{{50, 50}: grey(0.25), {5, 5}: grey(0.5), {95, 95}: scene.White})
	st.Effects = append(st.Effects, st.effect("texture(uFrame, vUV).rgb * 0.4"))
	st.shows(pixels{{50, 50}: grey(0.1), {5, 5}: grey(0.5)})
}

func TestAnAddedViewsPassesAreItsOwnAndTheScenesCoverAll(t *testing.T) {
	st := newStage(t)
	st.Background = red
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	st.Screen.AddRect(vec2{0, 90}, vec2{100, 10}, red)
	right.Passes = []*scene.Shader{st.showing("", "texelFetch(uFrame, ivec2(gl_FragCoord.xy), 0).grba")}
	st.shows(pixels{{25, 50}: red, {75, 50}: green, {75, 95}: red})
	st.Passes = []*scene.Shader{st.showing("", "texture(uFrame, vUV).bgra")}
	st.shows(pixels{{25, 50}: blue, {75, 50}: green, {75, 95}: blue})
}

func TestAHighlightIsKeptBelowWhatAHalfFloatHolds(t *testing.T) {
	st := newStage(t)
	st.Sun.Intensity = 5
	st.Add(scene.Cube()).SetMaterial(&scene.Material{Metallic: 1})
	st.Effects = []*scene.Effect{st.effect("step(1000.0, texture(uFrame, vUV).r) / 2.0")}
	st.shows(pixels{{50, 50}: grey(0.5)})
	st.Effects = []*scene.Effect{st.effect("step(65504.0, texture(uFrame, vUV).r)")}
	st.shows(pixels{{50, 50}: scene.Black})
}
