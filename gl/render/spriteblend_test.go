package render_test

import (
	"image"
	"strings"
	"testing"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/scene"
)

// loadedAndInPlay runs a test with the program that is compiled for a layer while loading, and with the one
// that draws what a layer gains during play.
func loadedAndInPlay(t *testing.T, test func(t *testing.T, p *playing)) {
	t.Run("loaded", func(t *testing.T) { test(t, newPlaying(t, render.Config{})) })
	t.Run("in play", func(t *testing.T) {
		p := newPlaying(t, render.Config{})
		p.shows(nil)
		test(t, p)
	})
}

// picture draws a frame.
func (p *playing) picture() *image.NRGBA {
	p.t.Helper()
	picture, err := p.draw()
	if err != nil {
		p.t.Fatal(err)
	}
	return picture
}

func (p *playing) takesDraws(want int) {
	p.t.Helper()
	if got := p.renderer.Draws(); got != want {
		p.t.Errorf("%d draw calls, want %d", got, want)
	}
}

func TestEachBlendMixesByItsFormulaInOneDrawCall(t *testing.T) {
	loadedAndInPlay(t, func(_ *testing.T, p *playing) {
		p.Background = scene.RGB(0x4080c0)
		tint := scene.RGB(0x806040)
		for i, blend := range []scene.BlendMode{scene.Normal, scene.Additive, scene.Multiply} {
			left := float32(10 * i)
			p.World.AddRect(vec2{left, 0}, vec2{10, 10}, tint).SetBlend(blend)
			p.World.AddRect(vec2{left, 10}, vec2{10, 10}, tint.WithAlpha(0.5)).SetBlend(blend)
			p.World.AddRect(vec2{left, 20}, vec2{10, 10}, tint.WithAlpha(0)).SetBlend(blend)
		}
		p.shows(pixels{
			{5, 5}: tint, {15, 5}: scene.RGB(0xc0e0ff), {25, 5}: scene.RGB(0x203030),
			{5, 15}: scene.RGB(0x607080), {15, 15}: scene.RGB(0x80b0e0), {25, 15}: scene.RGB(0x305878),
			{5, 25}: p.Background, {15, 25}: p.Background, {25, 25}: p.Background,
		})
		p.takesDraws(1)
	})
}

func TestAHundredThousandSpritesOfAlternateBlendsAreOneDrawCall(t *testing.T) {
	p := newPlaying(t, render.Config{})
	dot := picture(1, scene.RGB(0x100000))
	for i := range 100_000 {
		at := vec2{float32(i / 10 % 100), float32(i / 1000)}
		p.World.Add(dot).SetOrigin(corner).SetPosition(at).SetBlend(scene.BlendMode(i % 2))
	}
	p.shows(pixels{{0, 0}: scene.RGB(0x200000), {99, 99}: scene.RGB(0x200000)})
	p.takesDraws(1)
}

func TestEverythingInALayerIsOneDrawCall(t *testing.T) {
	p := newPlaying(t, render.Config{})
	sheet := patterned(2048, 1024, func(int, int) scene.Color { return green })
	p.Preload(sheet)
	for range 3 {
		hero := p.World.Add(sheet.Sub(image.Rect(0, 0, 64, 64))).SetScale(vec2{0.25, 0.25}).SetPosition(vec2{50, 50})
		p.World.Add(picture(1, red).WithFilter(scene.Nearest)).SetParent(hero).SetBlend(scene.Additive)
		p.World.AddText("Hi", scene.TextStyle{Shadow: true})
		p.World.AddCircle(vec2{90, 90}, 5, blue).SetBlend(scene.Multiply)
		panel := sheet.Sub(image.Rect(0, 0, 3, 3)).NineSlice(1, 1, 1, 1)
		p.World.Add(panel).SetPosition(vec2{90, 10}).SetSize(vec2{9, 9})
	}
	p.shows(pixels{{45, 45}: green, {90, 10}: green})
	p.takesDraws(1)
}

func TestALargeImageIsDrawnInItsTurnByACallOfItsOwn(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.World.AddText("████", scene.TextStyle{Size: 60}).SetColor(red)
	p.World.Add(scene.NewImage(filled(image.Pt(1100, 1000), green))).SetOrigin(corner).SetPosition(vec2{20, 0})
	p.World.AddText("█", scene.TextStyle{Size: 60}).SetColor(blue).SetPosition(vec2{50, 0})
	p.shows(pixels{{10, 30}: red, {30, 30}: green, {60, 30}: blue})
	p.takesDraws(3)
}

func TestErasingInTheWindowCutsThroughItsOwnLayerAlone(t *testing.T) {
	for _, pixelSize := range []float32{0, 2} {
		st := newStage(t)
		st.PixelSize = pixelSize
		st.World.AddRect(corner, vec2{100, 100}, green)
		fog := st.AddLayer(1)
		fog.AddRect(corner, vec2{100, 100}, blue)
		hole := fog.AddCircle(vec2{50, 50}, 20, scene.White).SetBlend(scene.Erase)
		fog.AddRect(vec2{0, 0}, vec2{10, 10}, scene.White.WithAlpha(0.5)).SetBlend(scene.Erase)
		fog.AddRect(vec2{48, 48}, vec2{4, 4}, red)
		st.shows(pixels{{40, 50}: green, {50, 50}: red, {90, 90}: blue, {5, 5}: scene.RGB(0x00807f)})

		hole.Remove()
		st.shows(pixels{{40, 50}: blue, {5, 5}: scene.RGB(0x00807f)})
	}
}

func TestALayerThatFadesKeepsItsHoles(t *testing.T) {
	st := newStage(t)
	st.Background = scene.White
	st.World.AddRect(corner, vec2{100, 100}, scene.Black)
	st.World.AddCircle(vec2{50, 50}, 20, scene.White).SetBlend(scene.Erase)
	st.World.Color = scene.White.WithAlpha(0.5)
	st.shows(pixels{middle: scene.White, {5, 5}: scene.RGB(0x7f7f7f)})
}

func TestALayerIsNoLongerDrawnAsideOnceNothingInItErases(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.World.AddRect(corner, vec2{100, 100}, red)
	first := p.World.AddCircle(vec2{20, 20}, 9, scene.White).SetBlend(scene.Erase).SetBlend(scene.Erase)
	second := p.World.AddCircle(vec2{60, 60}, 9, scene.White).SetBlend(scene.Erase)
	p.shows(pixels{{20, 20}: scene.Black})
	first.Remove()
	second.SetBlend(scene.Normal)
	p.shows(pixels{{20, 20}: red, {60, 60}: scene.White})
	p.takesDraws(1)
}

func TestErasingOnACanvasCutsThroughAll(t *testing.T) {
	st := newStage(t)
	st.Background = green
	canvas, painter := addPainter(st, scene.CanvasConfig{})
	painter.Background = blue
	painter.Sees().World.AddCircle(vec2{50, 50}, 20, scene.White).SetBlend(scene.Erase)
	st.Screen.Add(canvas.Image).SetOrigin(corner)
	st.shows(pixels{{50, 50}: green, {5, 5}: blue})
}

func TestAShadowAtALowResolutionDarkensTheBackground(t *testing.T) {
	st := newStage(t)
	st.PixelSize = 2
	st.Background = scene.RGB(0x80c040)
	st.World.AddRect(corner, vec2{50, 50}, scene.RGB(0x808080)).SetBlend(scene.Multiply)
	st.shows(pixels{{20, 20}: scene.RGB(0x406020)})
}

const flashShader = `#include "takt/sprite.glsl"
void main() {
    vec4 color = spriteColor();
    fragColor = mix(color, vec4(vData.rgb, 1.0) * color.a, vData.a);
}`

func TestAShaderHasEachSpritesDataBesideItsTintAndBlend(t *testing.T) {
	st := newStage(t)
	st.Background = scene.RGB(0x000040)
	st.World.Shader = st.shader("flash.frag", flashShader)
	calm := st.World.AddRect(corner, vec2{10, 10}, red)
	st.shows(pixels{{5, 5}: red})

	hit := st.World.AddRect(vec2{10, 0}, vec2{10, 10}, red).SetData([4]float32{1, 1, 1, 0.5})
	st.World.AddRect(vec2{20, 0}, vec2{10, 10}, red).SetData([4]float32{0, 1, 0, 1}).SetBlend(scene.Additive)
	st.shows(pixels{{5, 5}: red, {15, 5}: scene.RGB(0xff8080), {25, 5}: scene.RGB(0x00ff40)})

	calm.Remove()
	hit.Remove()
	st.World.AddRect(corner, vec2{10, 10}, green)
	st.World.AddRect(vec2{10, 0}, vec2{10, 10}, green)
	st.shows(pixels{{5, 5}: green, {15, 5}: green})
}

func TestAShaderThatCannotBlendIsReported(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.World.Shader = p.shader("bare.frag", "out vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }")
	sprite := p.World.AddRect(corner, vec2{100, 100}, red)
	p.Background = blue
	p.shows(pixels{{50, 50}: green})

	sprite.SetBlend(scene.Additive)
	_, err := p.draw()
	if err == nil || !strings.Contains(err.Error(), `bare.frag: it must #include "takt/sprite.glsl"`) {
		t.Error(err)
	}
}
