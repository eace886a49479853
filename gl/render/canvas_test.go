package render_test

import (
	"image"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/scene"
)

// addPainter returns a canvas, and the view of an empty, transparent scene that draws into it.
func addPainter(st *stage, config scene.CanvasConfig) (*scene.Canvas, *scene.View) {
	canvas := st.NewCanvas(config)
	view := st.AddView(scene.New())
	view.Canvas = canvas
	view.Camera = st.Camera
	view.Background = scene.Color{}
	return canvas, view
}

// paintQuarters has red at the top left, green at the top right, half-clear white below that, and nothing else.
func paintQuarters(st *stage) *scene.Canvas {
	canvas, view := addPainter(st, scene.CanvasConfig{Width: 20, Height: 20})
	world := view.Sees().World
	world.AddRect(vec2{}, vec2{10, 10}, red)
	world.AddRect(vec2{10, 0}, vec2{10, 10}, green)
	world.AddRect(vec2{10, 10}, vec2{10, 10}, scene.Color{R: 255, G: 255, B: 255, A: 102})
	return canvas
}

// showing returns a pass that gives the colour of a GLSL expression.
func (st *stage) showing(declarations, color string) *scene.Shader {
	st.t.Helper()
	return st.shader("show.frag", `#include "takt/pass.glsl"
`+declarations+`
void main() { fragColor = `+color+`; }`)
}

func TestACanvasServesWhereverAnImageDoes(t *testing.T) {
	quarters := pixels{{25, 25}: red, {75, 25}: green, {25, 75}: blue, {75, 75}: {R: 102, G: 102, B: 255}}
	for name, show := range map[string]func(st *stage, picture *scene.Image){
		"a sprite": func(st *stage, picture *scene.Image) {
			st.Screen.Add(picture).SetOrigin(vec2{}).SetScale(vec2{5, 5})
		},
		"a map": func(st *stage, picture *scene.Image) {
			material := &scene.Material{Unlit: true, Alpha: scene.Blend, ColorMap: scene.Map{Image: picture}}
			st.Add(scene.Cube()).SetScale(vec3{10, 10, 1}).SetMaterial(material)
		},
		"a shader's input": func(st *stage, picture *scene.Image) {
			const over = "texture(uOver, vImageUV)"
			pass := st.showing("uniform sampler2D uOver;", over+" + texture(uFrame, vUV) * (1.0 - "+over+".a)")
			pass.SetImage("uOver", picture)
			st.Passes = append(st.Passes, pass)
		},
	} {
		t.Run(name, func(t *testing.T) {
			st := newStage(t)
			st.Background = blue
			show(st, paintQuarters(st).Image)
			st.shows(quarters)
		})
	}
}

func TestAPartOfACanvasShowsOnlyThatPart(t *testing.T) {
	st := newStage(t)
	canvas := paintQuarters(st)
	st.Screen.Add(canvas.Sub(image.Rect(10, 0, 20, 10))).SetOrigin(vec2{}).SetScale(vec2{5, 5})
	st.shows(pixels{{0, 0}: green, {49, 49}: green, {50, 25}: scene.Black})
}

func TestAFarCanvasIsAveragedAsLight(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{Width: 256, Height: 256})
	view.Background = scene.Black
	for x := float32(0); x < 256; x += 4 {
		view.Sees().World.AddRect(vec2{x, 0}, vec2{1, 256}, scene.White)
	}
	st.Add(scene.Cube()).SetMaterial(&scene.Material{Unlit: true, ColorMap: scene.Map{Image: canvas.Image}})
	st.shows(pixels{{48, 50}: grey(0.25), {51, 50}: grey(0.25)})
}

func TestAClearCanvasOnAMeshHasNoDarkFringe(t *testing.T) {
	st := newStage(t)
	st.Background = scene.White
	canvas, view := addPainter(st, scene.CanvasConfig{Width: 256, Height: 256})
	for x := float32(0); x < 256; x += 4 {
		view.Sees().World.AddRect(vec2{x, 0}, vec2{1, 256}, green)
	}
	blades := &scene.Material{Unlit: true, Alpha: scene.Blend, ColorMap: scene.Map{Image: canvas.Image}}
	st.Add(scene.Cube()).SetMaterial(blades)
	st.shows(pixels{{50, 50}: {R: 191, G: 255, B: 191}})
}

func TestAnOpaqueMaterialLeavesNoHoleInACanvas(t *testing.T) {
	st := newStage(t)
	st.Background = red
	canvas, view := addPainter(st, scene.CanvasConfig{})
	dimmed := st.shader("own.frag", `#include "takt/lighting.glsl"
void main() { fragColor = lit(surface()) * 0.4; }`)
	view.Sees().Add(scene.Cube()).SetMaterial(&scene.Material{Shader: dimmed, Unlit: true, Color: green})
	st.Screen.Add(canvas.Image).SetOrigin(vec2{})
	st.shows(pixels{{50, 50}: {G: 102}})
}

func TestOnlyAFloatCanvasKeepsLightAboveOne(t *testing.T) {
	for float, want := range map[bool]scene.Color{true: {R: 200}, false: {R: 49}} {
		st := newStage(t)
		canvas, view := addPainter(st, scene.CanvasConfig{Float: float})
		lamp := view.Sees()
		lamp.Sun.Intensity = 0
		lamp.Add(scene.Cube()).SetMaterial(&scene.Material{Color: scene.Black, Roughness: 1, Emissive: red, Glow: 4})
		const declarations = "#include \"takt/color.glsl\"\nuniform sampler2D uLight;"
		pass := st.showing(declarations, "vec4(fromSRGB(texture(uLight, vImageUV).rgb).r * 50.0 / 255.0, 0, 0, 1)")
		pass.SetImage("uLight", canvas.Image)
		st.Passes = append(st.Passes, pass)
		st.shows(pixels{{50, 50}: want})
	}
}

func TestTheDepthOfACanvasCanBeRead(t *testing.T) {
	copyShader := func(st *stage) *scene.Shader { return st.showing("", "texture(uFrame, vUV)") }
	for name, change := range map[string]func(*stage, *scene.View){
		"drawn directly": func(*stage, *scene.View) {},
		"with an effect": func(st *stage, v *scene.View) { v.Effects = []*scene.Effect{{Shader: copyShader(st)}} },
		"with a pass":    func(st *stage, v *scene.View) { v.Passes = []*scene.Shader{copyShader(st)} },
	} {
		for _, samples := range []int{0, 4} {
			t.Run(name, func(t *testing.T) {
				st := newStage(t)
				canvas, view := addPainter(st, scene.CanvasConfig{Samples: samples})
				view.Camera.Near = 5
				view.Camera.Far = 15
				addBlock(view.Sees(), red, vec3{0, 3, 2.5}) // its face is 7 away
				change(st, view)
				st.Screen.Add(canvas.Depth()).SetOrigin(vec2{})
				st.shows(pixels{{50, 20}: {R: 51, G: 51, B: 51}, {50, 80}: scene.White})
			})
		}
	}
}

func TestAViewReadsItsOwnCanvasAsTheLastFrameLeftIt(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{})
	dot := view.Sees().World.AddRect(vec2{}, vec2{10, 10}, red)
	fade := st.showing("uniform sampler2D uBefore;", "max(texture(uFrame, vUV), 0.6 * texture(uBefore, vImageUV))")
	fade.SetImage("uBefore", canvas.Image)
	view.Passes = []*scene.Shader{fade}
	st.Screen.Add(canvas.Image).SetOrigin(vec2{})

	for range 2 {
		st.Picture()
		dot.Move(vec2{20, 0})
	}
	st.shows(pixels{{45, 5}: red, {25, 5}: {R: 153}, {5, 5}: {R: 92}, {5, 95}: scene.Black})
}

func TestACanvasKeepsWhatItsViewsLeaveAlone(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{})
	brush := view.Sees().World.AddRect(vec2{}, vec2{10, 10}, red)
	st.Screen.Add(canvas.Image).SetOrigin(vec2{})
	st.Picture()

	brush.Move(vec2{20, 0})
	st.shows(pixels{{5, 5}: scene.Black, {25, 5}: red})
	view.Keep = true
	brush.Move(vec2{20, 0})
	st.shows(pixels{{25, 5}: red, {45, 5}: red})
	view.Hidden = true
	brush.Move(vec2{20, 0})
	st.shows(pixels{{45, 5}: red, {65, 5}: scene.Black})
	st.Scene.Release(canvas)
	st.shows(pixels{{45, 5}: scene.Black})
}

func TestACanvasShowsOneThatWasDrawnBeforeItInTheSameFrame(t *testing.T) {
	st := newStage(t)
	first, painter := addPainter(st, scene.CanvasConfig{})
	painter.Background = green
	second, copier := addPainter(st, scene.CanvasConfig{})
	copier.Sees().World.Add(first.Image).SetOrigin(vec2{})
	st.World.Add(second.Image).SetOrigin(vec2{})
	st.shows(pixels{{50, 50}: green})
}

func TestACanvasWithNoSizeFollowsTheScreen(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{})
	view.Sees().World.AddRect(vec2{5, 5}, vec2{0.2, 5}, red)
	st.Screen.Add(canvas.Image).SetOrigin(vec2{})
	st.Picture()

	st.Size = vec2{20, 10}
	if canvas.Size() != st.Size {
		t.Errorf("its size is %v", canvas.Size())
	}
	st.shows(pixels{{24, 60}: scene.Black, {25, 60}: red, {26, 60}: scene.Black})
}

func TestTheCursorReachesIntoACanvasThroughItsSprite(t *testing.T) {
	st := newStage(t)
	canvas, view := addPainter(st, scene.CanvasConfig{Width: 20, Height: 20})
	block := addBlock(view.Sees(), red, vec3{3, 3, 0}).SetScale(vec3{2, 2, 2})
	card := st.Screen.Add(canvas.Image).SetPosition(vec2{50, 50}).SetScale(vec2{4, 4})
	card.SetFlip(true, false).SetRotation(3.14159265 / 2)

	// The top right is flipped to the top left, which turns to the top right again.
	st.shows(pixels{{74, 26}: red})
	if hit, ok := view.Pick(card.ToImage(vec2{74, 26})); !ok || hit.Node != block {
		t.Error("the block is not picked where it is shown")
	}
	if _, ok := view.Pick(card.ToImage(vec2{26, 26})); ok {
		t.Error("it is picked where it is not")
	}
}

func (st *stage) liveObjects() (count int) {
	st.Picture()
	enginetest.OnMain(st.t, func() error {
		count = gl.Live()
		return nil
	})
	return count
}

func TestViewsAndCanvasesThatComeAndGoLeaveNothingBehind(t *testing.T) {
	st := newStage(t)
	st.Sun.Shadows = true
	st.Sun.ShadowSize = 16
	addBlock(st.Scene, red, vec3{})
	shader := st.showing("", "texture(uFrame, vUV)")
	comeAndGo := func() int {
		canvas := st.NewCanvas(scene.CanvasConfig{Samples: 4})
		view := st.AddView(st.Scene)
		view.Canvas = canvas
		view.Effects = []*scene.Effect{{Shader: shader, Scale: 0.5}}
		view.Passes = []*scene.Shader{shader}
		color := st.Screen.Add(canvas.Image)
		depth := st.Screen.Add(canvas.Depth())
		st.Picture()

		color.Remove()
		depth.Remove()
		st.RemoveView(view)
		st.Scene.Release(canvas)
		return st.liveObjects()
	}
	first := comeAndGo()
	if second := comeAndGo(); second != first {
		t.Errorf("%d objects have become %d", first, second)
	}
}
