package render_test

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

// lowBitsPass shows the low bytes of red, green and blue plus alpha.
const lowBitsPass = `#include "takt/pass.glsl"
uniform sampler2D uHeights;
void main() {
    vec4 low = mod(round(texture(uHeights, vImageUV * REPEATS) * 65535.0), 256.0);
    fragColor = vec4(low.r, low.g, mod(low.b + low.a, 256.0), 255.0) / 255.0;
}`

func showLowBits(st *stage, heights *scene.Image, repeats string) *scene.Shader {
	pass := st.shader("low.frag", "#define REPEATS "+repeats+"\n"+lowBitsPass)
	pass.SetImage("uHeights", heights)
	st.Passes = []*scene.Shader{pass}
	return pass
}

// greys returns one row of heights, each of which is that much above a half.
func greys(low ...uint16) *image.Gray16 {
	heights := image.NewGray16(image.Rect(0, 0, len(low), 1))
	for x, value := range low {
		heights.SetGray16(x, 0, color.Gray16{Y: 0x8000 + value})
	}
	return heights
}

func lowGrey(low uint8) scene.Color { return scene.Color{R: low, G: low, B: low - 1} }

func TestSixteenBitsReachAFragmentShader(t *testing.T) {
	st := newStage(t)
	heights := scene.NewImage(greys(10, 20, 30)).WithFilter(scene.Nearest)
	pass := showLowBits(st, heights, "1.0")
	st.shows(pixels{{10, 50}: lowGrey(10), {50, 50}: lowGrey(20), {90, 50}: lowGrey(30)})

	colors := image.NewNRGBA64(image.Rect(0, 0, 3, 3))
	for i := range uint16(9) {
		colors.SetNRGBA64(int(i%3), int(i/3), color.NRGBA64{R: 0x1000 + 10*i, G: 0x2005, B: 0x3007, A: 0x0040})
	}
	heights.Set(colors)
	pass.SetImage("uHeights", heights.Sub(image.Rect(1, 1, 3, 3)))
	st.shows(pixels{{25, 25}: {R: 40, G: 5, B: 0x47}, {75, 75}: {R: 80, G: 5, B: 0x47}})

	heights.Set(greys(10)) // nothing is left of the part
	st.shows(pixels{middle: scene.Black})
}

func TestSixteenBitsAreFilteredAndHaveMipmaps(t *testing.T) {
	st := newStage(t)
	showLowBits(st, scene.NewImage(greys(10, 110)), "1.0")
	st.shows(pixels{{49, 50}: lowGrey(59)})
	showLowBits(st, scene.NewImage(greys(10, 20, 90)), "200.0")
	st.shows(pixels{middle: lowGrey(40)})
}

func TestSixteenBitsReachAVertexShader(t *testing.T) {
	st := newStage(t)
	moved := st.shader("moved.vert", `#include "takt/vertex.glsl"
uniform sampler2D uHeights;
void main() {
    float steps = texture(uHeights, vec2(0.5)).r * 65535.0 - 32768.0;
    emit(aPosition + vec3(steps, 0.0, 0.0), aNormal);
}`)
	moved.SetImage("uHeights", scene.NewImage(greys(3)))
	st.card(&scene.Material{Unlit: true, Shader: moved}, 1)
	st.shows(pixels{{70, 50}: scene.Black, {80, 50}: scene.White, {90, 50}: scene.Black})
}

func TestANormalMapTiltsByLessThanAnEightBitStep(t *testing.T) {
	st := newStage(t)
	tilts := image.NewRGBA64(image.Rect(0, 0, 4, 4))
	draw.Draw(tilts, tilts.Rect, image.NewUniform(color.RGBA64{R: 0x8020, G: 0x8000, B: 0xffff, A: 0xffff}),
		image.Point{}, draw.Src)
	shown := st.shader("tilt.frag", `#include "takt/surface.glsl"
void main() { fragColor = vec4(surface().normal.x * 65535.0 / 255.0, 0.0, 0.0, 1.0); }`)
	st.card(&scene.Material{Shader: shown, NormalMap: scene.Map{Image: scene.NewImage(tilts)}}, 8)
	st.shows(pixels{middle: {R: 2*0x20 + 1}})
}

func TestLowBitsAreReloaded(t *testing.T) {
	p := newPlaying(t, render.Config{Reload: true})
	folder := t.TempDir()
	save := func(low uint16) {
		var file bytes.Buffer
		if err := png.Encode(&file, greys(low)); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, "heights.png"), file.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save(10)
	heights, err := scene.LoadImage(os.DirFS(folder), "heights.png")
	if err != nil {
		t.Fatal(err)
	}
	showLowBits(p.stage, heights, "1.0")
	p.shows(pixels{middle: lowGrey(10)})

	save(50)
	desktop.Await(t, "the new heights were drawn", func() bool {
		picture, err := p.draw()
		return err == nil && apart(picture.NRGBAAt(50, 50), lowGrey(50)) == 0
	})
}
