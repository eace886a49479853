package render_test

import (
	"image"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/scene"
)

func TestOneShaderServesManyMaterialsAndLayers(t *testing.T) {
	const declarations = "uniform vec3 uPaint = vec3(0.0, 0.0, 1.0);\nuniform float uShade[2];\n"
	const body = "void main() { fragColor = vec4(uPaint * (uShade[0] + uShade[1]), 1.0); }"
	st := newStage(t)
	onMeshes := st.shader("mesh.frag", "#include \"takt/surface.glsl\"\n"+declarations+body)
	onSprites := st.shader("sprite.frag", "#include \"takt/sprite.glsl\"\n"+declarations+body)
	onMeshes.SetFloat("uShade[0]", 1)
	onSprites.SetFloats("uShade", 0.5, 0.5)

	var materials [3]*scene.Material
	var layers [3]*scene.Layer
	for i := range materials {
		materials[i] = &scene.Material{Shader: onMeshes}
		st.Add(scene.Cube()).SetPosition(vec3{2*float32(i) - 2, 0, 0}).SetMaterial(materials[i])
		layers[i] = st.AddLayer(i)
		layers[i].Shader = onSprites
		layers[i].AddRect(vec2{20*float32(i) + 25, 0}, vec2{10, 10}, scene.White)
	}
	materials[0].Uniforms.SetVec3("uPaint", vec3{1, 0, 0})
	materials[1].Uniforms.SetFloat("uShade[1]", -0.8)
	layers[0].Uniforms.SetVec3("uPaint", vec3{0, 1, 0})
	layers[1].Uniforms.SetFloat("uShade[1]", -0.3)

	for range 2 { // the last of one frame must not leak into the first of the next either
		st.shows(pixels{{30, 50}: red, {50, 50}: {B: 51}, {70, 50}: blue})
		st.shows(pixels{{30, 5}: green, {50, 5}: {B: 51}, {70, 5}: blue})
	}

	*materials[2] = *materials[0]
	materials[2].Uniforms.SetVec3("uPaint", vec3{1, 1, 0})
	st.shows(pixels{{30, 50}: red, {70, 50}: yellow})
}

func TestElementsAndFieldsOfArraysAreSet(t *testing.T) {
	st := newStage(t)
	const declarations = `const int N = 9;
uniform vec2 uLights[N];
struct Lamp { float power; };
uniform Lamp uLamps[2];`
	pass := st.showing(declarations, "vec4(uLights[0].x + uLights[1].x, uLights[2].y, uLamps[1].power, 1.0)")
	pass.SetVec2("uLights[1]", vec2{1, 0})
	pass.SetFloats("uLights[2]", 0, 0.2)
	pass.SetVec2("uLights[8]", vec2{}) // which the compiler may have trimmed off
	pass.SetFloat("uLamps[1].power", 0.4)
	st.Passes = append(st.Passes, pass)
	st.shows(pixels{{50, 50}: {R: 255, G: 51, B: 102}})
}

func TestAMistakeInAShadersValuesIsNamed(t *testing.T) {
	const readsMask = "texture(uMask, vUV)"
	tests := []struct {
		declarations, color string
		set                 func(*scene.Shader)
		want                string
	}{
		{
			declarations: "uniform sampler2D uMask;",
			color:        readsMask,
			set:          func(*scene.Shader) {},
			want:         "show.frag: uniform uMask is a sampler with no image",
		},
		{
			declarations: "uniform sampler2D uMasks[2];",
			color:        "texture(uMasks[0], vUV) * texture(uMasks[1], vUV)",
			set:          func(s *scene.Shader) { s.SetImage("uMasks[0]", picture(1, red)) },
			want:         "uMasks[1] is a sampler with no image",
		},
		{
			declarations: "uniform samplerCube uSky;",
			color:        "texture(uSky, vUV.xyy)",
			set:          func(*scene.Shader) {},
			want:         "uSky is a samplerCube",
		},
		{
			declarations: "uniform vec2 uLights[2];",
			color:        "uLights[1].xyxy",
			set:          func(s *scene.Shader) { s.SetFloats("uLights", 1, 2, 3) },
			want:         "uLights is set as 3 floats, but declared as vec2",
		},
		{
			declarations: "uniform vec2 uLights[2];",
			color:        "uLights[1].xyxy",
			set:          func(s *scene.Shader) { s.SetVec2("uLight[1]", vec2{}) },
			want:         "it has no uniform uLight[1]",
		},
		{
			declarations: "uniform vec2 uAt, uLights[2];",
			color:        "uLights[1].xyxy",
			set:          func(s *scene.Shader) { s.SetVec2("uLights[7]", vec2{}) },
			want:         "uLights is given 8 elements, but is declared with 2",
		},
		{
			declarations: "uniform vec2 uAt, uLights[2];",
			color:        "uAt.xyxy",
			set:          func(s *scene.Shader) { s.SetFloats("uAt", 1, 2, 3, 4) },
			want:         "uAt is given 2 elements, but is declared with 1",
		},
	}
	for _, test := range tests {
		st := &stage{Scene: scene.New(), t: t}
		pass := st.showing(test.declarations, test.color)
		test.set(pass)
		st.Passes = append(st.Passes, pass)
		var err error
		enginetest.OnMain(t, func() error {
			_, err = drawOnce(st.Scene, image.Pt(8, 8), render.Frame{})
			return nil
		})
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}

func TestAUniformCanGlideWithASprite(t *testing.T) {
	st := newStage(t)
	sprite := st.World.AddRect(vec2{}, vec2{2, 10}, red)
	const greenAtX = "vec4(0, abs(gl_FragCoord.x - 1.0 - uX) < 1.0, 0, 0)"
	marker := st.showing("uniform float uX;", "texture(uFrame, vUV) + "+greenAtX)
	marker.Glide("uX", st.Scene)
	marker.SetFloat("uX", 0)
	st.Passes = append(st.Passes, marker)
	moveTo := func(x float32) {
		sprite.SetPosition(vec2{x, 0})
		marker.SetFloat("uX", 99) // only the last value of a tick counts
		marker.SetFloat("uX", sprite.Position()[0])
	}

	st.tick(func() { moveTo(20) })
	st.tick(func() { moveTo(60) })
	st.want(st.PictureAt(0.25), pixels{{30, 5}: yellow, {31, 5}: yellow, {60, 5}: scene.Black})
	st.tick(func() {})
	st.want(st.PictureAt(0.25), pixels{{60, 5}: yellow})
	moveTo(80) // between ticks, both jump
	st.want(st.PictureAt(0.25), pixels{{80, 5}: yellow})
	st.tick(func() {
		marker.SetFloat("uX", 10)
		st.Cut()
	})
	st.want(st.PictureAt(0.25), pixels{{10, 5}: green})
}

func TestAShaderIsToldWhereItsViewIs(t *testing.T) {
	const declarations = "uniform vec4 uViewport;\nuniform vec2 uMouse;\n"
	st := newStage(t)
	st.Size = vec2{50, 20}
	st.Passes = []*scene.Shader{st.showing(declarations, "vec4(uViewport.yzw / 255.0, 1.0)")}
	st.shows(pixels{{50, 5}: {R: 30, G: 100, B: 40}})

	st.Send(input.Event{Kind: input.Moved, XY: vec2{60, 40}})
	st.tick(func() {})
	st.Passes = nil
	right := st.AddView(st.Scene)
	right.Area = rightHalf
	right.Passes = []*scene.Shader{st.showing(declarations, "vec4(vec3(uMouse, uViewport.z) / 255.0, 1.0)")}
	st.shows(pixels{{75, 50}: {R: 10, G: 30, B: 50}})
}

func TestAShaderIsToldHowMuchTimeHasPassedSinceTheLastFrame(t *testing.T) {
	st := newStage(t)
	st.Passes = []*scene.Shader{st.showing("uniform float uFrameTime;", "vec4(uFrameTime * 600.0 / 255.0, 0, 0, 1)")}
	st.shows(pixels{{50, 50}: scene.Black})
	st.Run(3)
	st.shows(pixels{{50, 50}: {R: 30}})
}

func TestAnImageWrapsAsAsked(t *testing.T) {
	st := newStage(t)
	pass := st.showing("uniform sampler2D uMask;", "texture(uMask, vec2(4.0 * vUV.x - 1.0, 0.5))")
	pass.SetImage("uMask", picture(2, red, green).WithFilter(scene.Nearest))
	st.Passes = append(st.Passes, pass)
	st.shows(pixels{{20, 50}: green, {55, 50}: red, {70, 50}: green})
	pass.SetWrap("uMask", scene.Clamp)
	st.shows(pixels{{20, 50}: red, {55, 50}: green, {70, 50}: green})
	pass.SetWrap("uMask", scene.Mirror)
	st.shows(pixels{{20, 50}: red, {55, 50}: green, {70, 50}: red})
}

func TestTheWrapAndTheImageMayBeSetInDifferentPlaces(t *testing.T) {
	for _, wrapOnShader := range []bool{true, false} {
		st := newStage(t)
		st.World.Shader = st.shader("own.frag", `#include "takt/sprite.glsl"
uniform sampler2D uMask;
void main() { fragColor = texture(uMask, vec2(1.25, 0.5)); }`)
		st.World.AddRect(vec2{}, vec2{100, 100}, scene.White)
		wraps, images := &st.World.Shader.Uniforms, &st.World.Uniforms
		if !wrapOnShader {
			wraps, images = images, wraps
		}
		wraps.SetWrap("uMask", scene.Clamp)
		images.SetImage("uMask", picture(2, red, green))
		st.shows(pixels{{50, 50}: green})
	}
}

func TestAMapThatAMaterialLacksReadsAsWhite(t *testing.T) {
	st := newStage(t)
	shader := st.shader("map.frag", `#include "takt/surface.glsl"
void main() { fragColor = texture(uColorMap, vUV); }`)
	st.Add(scene.Cube()).SetMaterial(&scene.Material{Shader: shader, ColorMap: scene.Map{Image: picture(1, red)}})
	st.Add(scene.Cube()).SetMaterial(&scene.Material{Shader: shader}).SetPosition(vec3{2, 0, 0})
	st.shows(pixels{{50, 50}: red, {70, 50}: scene.White})
}

// addSunlitWall fills the view with a wall of half light. Shadows fall on it as far down as they come from it.
func addSunlitWall(st *stage) {
	st.Sun = scene.Sun{Direction: vec3{0, -1, -1}, Intensity: 0.70711, Shadows: true, ShadowRange: 8}
	wall := st.Add(scene.Cube()).SetPosition(vec3{0, 0, -1}).SetScale(vec3{20, 20, 1})
	wall.SetMaterial(&scene.Material{Roughness: 1})
}

func TestAShadowHasTheHolesThatAFragmentShaderLeaves(t *testing.T) {
	st := newStage(t)
	addSunlitWall(st)
	grate := &scene.Material{Shader: st.shader("grate.frag", `#include "takt/lighting.glsl"
uniform float uFrom;
void main() {
    if (vPosition.x > uFrom) discard;
    fragColor = lit(surface());
}`)}
	st.Add(scene.Cube()).SetPosition(vec3{0, 3, 2.5}).SetScale(vec3{6, 1, 1}).SetMaterial(grate)
	st.shows(pixels{{35, 50}: scene.Black, {65, 50}: grey(0.5)})
	grate.Uniforms.SetFloat("uFrom", 2)
	st.shows(pixels{{65, 50}: scene.Black, {75, 50}: grey(0.5)})
}

func TestAMeshThatAVertexShaderBringsIntoViewIsDrawn(t *testing.T) {
	st := newStage(t)
	mover := st.shader("move.vert", `#include "takt/vertex.glsl"
void main() { emit(aPosition - vec3(20.0, 0.0, 0.0), aNormal); }`)
	material := &scene.Material{Shader: mover, Color: red, Unlit: true}
	st.Add(scene.Cube()).SetPosition(vec3{40, 0, 0}).SetScale(vec3{2, 2, 2}).SetMaterial(material)
	st.shows(pixels{{50, 50}: red})
	material.Reach = 20
	st.shows(pixels{{50, 50}: red})
	material.Reach = 1 // it is taken at its word, and culled
	st.shows(pixels{{50, 50}: scene.Black})
}

func TestAMistakeInAMeshsShaderIsNotHiddenBehindTaktsOwnWarnings(t *testing.T) {
	for _, source := range []string{
		"#include \"takt/lighting.glsl\"\nvoid main() { fragColor = vec4(sunlit(vec3(0.5))); }",
		"#include \"takt/surface.glsl\"\nvoid main() { fragColor = vec4(surface().color, unheardOf); }",
	} {
		s := scene.New()
		shader := (&stage{t: t}).shader("own.frag", source)
		s.Add(scene.Cube()).SetMaterial(&scene.Material{Shader: shader})
		var err error
		enginetest.OnMain(t, func() error {
			_, err = engine.Run(t.Context(), engine.Game{Scene: s, Config: engine.Config{Frames: 1}})
			return nil
		})
		if err == nil || !strings.Contains(err.Error(), "own.frag:2") || strings.Contains(err.Error(), "takt/") {
			t.Errorf("the error is %v", err)
		}
	}
}
