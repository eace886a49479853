package render_test

import (
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// A playing is a stage that is drawn as a running game is. A Picture, in contrast, readies even what is hidden.
type playing struct {
	*stage
	renderer *render.Renderer
	target   *gl.Target
}

func newPlaying(t *testing.T, config render.Config) *playing {
	p := &playing{stage: newStage(t)}
	newStage(t).Picture() // for a context
	enginetest.OnMain(t, func() (err error) {
		p.renderer, err = render.New(config)
		if err == nil {
			p.target, err = gl.NewTarget(image.Pt(100, 100), 0)
		}
		return err
	})
	t.Cleanup(func() {
		enginetest.OnMain(t, func() error {
			p.renderer.Close()
			p.target.Delete()
			return nil
		})
	})
	return p
}

// draw has the cursor in the middle.
func (p *playing) draw() (picture *image.NRGBA, err error) {
	enginetest.OnMain(p.t, func() error {
		err = p.renderer.Draw(p.Scene, render.Frame{Target: p.target, Blend: 1, Cursor: vec2{50, 50}})
		picture = p.target.Read()
		err = errors.Join(err, gl.Check())
		return nil
	})
	return picture, err
}

func (p *playing) shows(want pixels) {
	p.t.Helper()
	picture, err := p.draw()
	if err != nil {
		p.t.Fatal(err)
	}
	p.want(picture, want)
}

func TestTheScenesPassesRunWhileItsOwnViewIsHidden(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.Hidden = true
	canvas, painter := addPainter(p.stage, scene.CanvasConfig{})
	pass := p.showing("uniform sampler2D uMask;", "texture(uMask, vImageUV)")
	pass.SetImage("uMask", canvas.Image)
	p.Passes = []*scene.Shader{pass}
	for _, color := range []scene.Color{red, green} {
		painter.Background = color
		p.shows(pixels{{50, 50}: color})
	}
	pass.SetFloat("uMisspelt", 1)
	if _, err := p.draw(); err == nil {
		t.Error("a misspelt uniform is not reported")
	}
}

func TestAViewOfAnotherSceneCatchesUpWithAllThatChangedWhileItWasHidden(t *testing.T) {
	p := newPlaying(t, render.Config{})
	other := scene.New()
	other.Camera = p.Camera
	other.Background = blue
	mover := addBlock(other, red, vec3{99, 0, 0})
	leaver := addBlock(other, green, vec3{2, 0, 0})
	view := p.AddView(other)
	p.shows(pixels{{50, 50}: blue, {70, 50}: green})

	view.Hidden = true
	p.tick(func() {
		mover.Teleport(vec3{})
		leaver.Remove()
		addBlock(other, yellow, vec3{-2, 0, 0})
		other.World.AddRect(vec2{}, vec2{10, 10}, green)
	})
	for range 3 {
		p.tick(func() {})
		p.shows(pixels{{50, 50}: scene.Black})
	}
	view.Hidden = false
	p.shows(pixels{{50, 50}: red, {70, 50}: blue, {30, 50}: yellow, {5, 5}: green})
}

func TestAReloadedShaderThatLacksAUniformStillSeesItsCanvas(t *testing.T) {
	p := newPlaying(t, render.Config{Reload: true})
	folder := t.TempDir()
	save := func(gain string) {
		text := "#include \"takt/pass.glsl\"\nuniform sampler2D uMask;\n" + gain +
			"\nvoid main() { fragColor = texture(uMask, vImageUV) * GAIN; }"
		if err := os.WriteFile(filepath.Join(folder, "a.frag"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	save("uniform float uGain;\n#define GAIN uGain")
	pass, err := scene.LoadShader(os.DirFS(folder), "a.frag")
	if err != nil {
		t.Fatal(err)
	}
	canvas, painter := addPainter(p.stage, scene.CanvasConfig{})
	painter.Background = red
	pass.SetImage("uMask", canvas.Image)
	pass.SetFloat("uGain", 1)
	p.Passes = []*scene.Shader{pass}
	p.shows(pixels{{50, 50}: red})

	save("#define GAIN 1.0")
	desktop.Await(t, "the missing uniform was noticed", func() bool {
		p.shows(pixels{{50, 50}: red})
		return p.renderer.Problem() != nil
	})
	painter.Background = green
	p.shows(pixels{{50, 50}: green})
}

func TestALayersShaderFindsTheCursorAmongLargePixels(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.PixelSize = 2
	p.World.Shader = p.shader("own.frag", `#include "takt/sprite.glsl"
uniform vec2 uMouse;
void main() { fragColor = vec4(step(distance(gl_FragCoord.xy, uMouse), 2.0), 0, 0, 1); }`)
	p.World.AddRect(vec2{}, vec2{100, 100}, scene.White)
	p.shows(pixels{{50, 50}: red, {58, 58}: scene.Black})
}

func TestViewsAndCanvasesAreAsSharpAsADenseDisplay(t *testing.T) {
	for _, config := range []scene.CanvasConfig{{}, {Width: 20, Height: 20, Resolution: 1}} {
		p := newPlaying(t, render.Config{})
		canvas, painter := addPainter(p.stage, config)
		painter.Sees().World.AddRect(vec2{5.5, 0}, vec2{0.5, 10}, red)
		p.Screen.Add(canvas.Image).SetOrigin(vec2{})
		right := p.AddView(p.Scene)
		right.Area = rightHalf
		right.Background = blue
		p.World.AddRect(vec2{0.5, 40}, vec2{0.5, 10}, green)
		p.Resize(vec2{50, 50}, 2)

		p.shows(pixels{{10, 5}: scene.Black, {11, 5}: red, {12, 5}: scene.Black})
		p.shows(pixels{{50, 90}: blue, {51, 90}: green, {52, 90}: blue})
	}
}

func TestOddNumbersInAViewSpoilNoOther(t *testing.T) {
	p := newPlaying(t, render.Config{})
	p.Background = blue
	tiles.New(p.AddLayer(1), []*scene.Image{picture(1, red)}, 4, 4).Set(image.Pt(0, 0), 1)
	effect := p.effect("1.0")
	for _, odd := range []float32{float32(math.NaN()), float32(math.Inf(1)), -1, 1e-9} {
		for field := range 4 {
			view := p.AddView(p.Scene)
			view.Area = scene.Area{Width: 0.5, Height: 0.5}
			view.Effects = []*scene.Effect{{Shader: effect.Shader}}
			fields := []*float32{&view.Area.Left, &view.Area.Width, &view.PixelSize, &view.Effects[0].Scale}
			*fields[field] = odd
			p.shows(pixels{{0, 99}: blue})
			p.RemoveView(view)
		}
	}
}

func TestAMeshShaderWithNoIncludeIsRefusedUnderEffects(t *testing.T) {
	p := newPlaying(t, render.Config{})
	shader := p.shader("own.frag", "out vec4 color;\nvoid main() { color = vec4(0.2, 0.4, 0.6, 1.0); }")
	p.Add(scene.Cube()).SetMaterial(&scene.Material{Shader: shader})
	p.shows(pixels{{50, 50}: {R: 51, G: 102, B: 153}})
	p.Effects = []*scene.Effect{p.effect("texture(uFrame, vUV).rgb")}
	if _, err := p.draw(); err == nil || !strings.Contains(err.Error(), `#include "takt/surface.glsl"`) {
		t.Errorf("got %v", err)
	}
}
