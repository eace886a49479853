package render_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

type (
	vec2 = mgl32.Vec2
	vec3 = mgl32.Vec3
)

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	red     = scene.RGB(0xff0000)
	green   = scene.RGB(0x00ff00)
	blue    = scene.RGB(0x0000ff)
	magenta = scene.RGB(0xff00ff)
)

// A stage is a black scene of 100 by 100 pixels. Its camera looks along -z at 10 by 10 units.
type stage struct {
	*scene.Scene
	*enginetest.Player
	t    *testing.T
	next func()
}

func newStage(t *testing.T) *stage { return newStageWith(t, engine.Game{}) }

func newStageWith(t *testing.T, game engine.Game) *stage {
	st := &stage{Scene: scene.New(), t: t}
	st.Background = scene.Black
	st.Sky = scene.Black
	st.Ground = scene.Black
	st.Camera = scene.Camera{Distance: 10, Height: 10}
	st.Sun = scene.Sun{Direction: vec3{0, 0, -1}, Color: scene.White, Intensity: 0.5}

	game.Scene = st.Scene
	game.Update = func(*engine.Tick) error {
		st.next()
		return nil
	}
	if game.Config.Window == (window.Config{}) {
		game.Config.Window = window.Config{Width: 100, Height: 100}
	}
	st.Player = enginetest.Start(t, game)
	st.tick(func() {})
	return st
}

func (st *stage) tick(update func()) {
	st.next = update
	st.Run(1)
}

// apart returns by how much two colours differ, in the channel where that is most.
func apart(a color.NRGBA, b scene.Color) int {
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B))
}

type pixels map[image.Point]scene.Color

func (st *stage) want(picture *image.NRGBA, want pixels) {
	st.t.Helper()
	for at, c := range want {
		if got := picture.NRGBAAt(at.X, at.Y); apart(got, c) > 1 {
			st.t.Errorf("pixel %v is %v, want %v", at, got, c)
		}
	}
}

func (st *stage) shows(want pixels) {
	st.t.Helper()
	st.want(st.Picture(), want)
}

// grey is what an amount of light looks like, by the sRGB standard.
func grey(light float64) scene.Color {
	value := 12.92 * light
	if light > 0.0031308 {
		value = 1.055*math.Pow(light, 1/2.4) - 0.055
	}
	code := uint8(math.Round(255 * value))
	return scene.Color{R: code, G: code, B: code, A: 255}
}

func picture(width int, colors ...scene.Color) *scene.Image {
	p := image.NewNRGBA(image.Rect(0, 0, width, len(colors)/width))
	for i, c := range colors {
		p.SetNRGBA(i%width, i/width, color.NRGBA(c))
	}
	return scene.NewImage(p)
}

// shader loads a shader from pairs of a file's name and its text.
func (st *stage) shader(files ...string) *scene.Shader {
	st.t.Helper()
	fsys := fstest.MapFS{}
	var names []string
	for i := 0; i < len(files); i += 2 {
		name, text := files[i], files[i+1]
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
		names = append(names, name)
	}
	shader, err := scene.LoadShader(fsys, names...)
	if err != nil {
		st.t.Fatal(err)
	}
	return shader
}

// litAsUsual is a fragment shader of a game's own that changes nothing.
const litAsUsual = "#include \"takt/lighting.glsl\"\nvoid main() { fragColor = lit(surface()); }"
