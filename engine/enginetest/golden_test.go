package enginetest_test

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// A judge takes a golden image of a scene, and tells what a later comparison says.
type judge struct {
	testing.TB
	play      *enginetest.Player
	path      string
	complaint string
}

func newJudge(t *testing.T, s *scene.Scene, config window.Config) *judge {
	j := &judge{TB: t, path: filepath.Join(t.TempDir(), "golden.png")}
	j.play = enginetest.Start(j, engine.Game{Scene: s, Config: engine.Config{Window: config}})
	j.keep(j.play.Picture())
	return j
}

func (j *judge) Errorf(format string, args ...any) { j.complaint = fmt.Sprintf(format, args...) }

func (j *judge) keep(picture image.Image) {
	if err := files.WritePNG(j.path, picture); err != nil {
		j.Fatal(err)
	}
}

func (j *judge) passes() bool {
	j.complaint = ""
	j.play.Golden(j.path)
	return j.complaint == ""
}

// shapes scatters discs, turned boxes and thin lines over the default 960 by 600.
func shapes() *scene.Scene {
	s := scene.New()
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		at := mgl32.Vec2{900 * random.Float32(), 600 * random.Float32()}
		s.World.AddCircle(at, 3+20*random.Float32(), scene.RGB(random.Uint32()))
		box := s.World.AddRect(at.Add(mgl32.Vec2{30, 0}), mgl32.Vec2{20, 9}, scene.White)
		box.SetRotation(float32(random.IntN(3)))
		s.World.AddLine(at, at.Add(mgl32.Vec2{70, 50 * random.Float32()}), 1, scene.White)
	}
	return s
}

// speckles is a picture that is all edges.
func speckles(side int, seed uint64) *scene.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, side, side))
	random := rand.New(rand.NewPCG(seed, 0))
	for i := range side * side {
		picture.Set(i%side, i/side, scene.RGB(random.Uint32()))
	}
	return scene.NewImage(picture)
}

func TestAnyDigitForAnyOtherFails(t *testing.T) {
	for _, style := range []scene.TextStyle{{Size: 11}, {Size: 14, Shadow: true}, {}} {
		s := scene.New()
		score := s.Screen.AddText("", style).At(mgl32.Vec2{4, 4})
		j := newJudge(t, s, window.Config{Width: 60, Height: 30})
		j.play.Strays = 1 // as few as a digit has would be allowed in a large picture
		for a := range 10 {
			score.SetText(fmt.Sprintf("1%d0", a))
			j.keep(j.play.Picture())
			for b := range a {
				score.SetText(fmt.Sprintf("1%d0", b))
				if j.passes() {
					t.Errorf("%+v: %d passed for %d", style, b, a)
				}
			}
		}
	}
}

func TestASmallChangeInALargePictureFails(t *testing.T) {
	s := shapes()
	eight := mgl32.Vec2{8, 8}
	s.World.Add(speckles(64, 1)).SetPosition(mgl32.Vec2{100, 100})
	score := s.Screen.AddText("Score 950", scene.TextStyle{})
	plain := s.World.AddRect(mgl32.Vec2{500, 10}, eight, scene.White)
	dim := s.World.AddRect(mgl32.Vec2{520, 10}, eight, scene.RGB(0x24262c))
	round := s.World.AddCircle(mgl32.Vec2{550, 14}, 4, scene.RGB(0xff0000))
	hiding := s.World.Add(speckles(8, 2)).SetPosition(mgl32.Vec2{100, 100})
	s.World.AddRect(mgl32.Vec2{600, 10}, mgl32.Vec2{202, 8}, scene.White)
	bar := s.World.AddRect(mgl32.Vec2{601, 11}, mgl32.Vec2{200, 6}, scene.RGB(0x103010))
	choice := s.Screen.AddText("Continue", scene.TextStyle{Size: 24}).At(mgl32.Vec2{200, 0})
	caged := s.World.AddRect(mgl32.Vec2{840, 10}, eight, scene.RGB(0x404040))
	for i := range 4 {
		s.World.AddRect(mgl32.Vec2{float32(838 + 4*i), 0}, mgl32.Vec2{1, 30}, scene.White)
	}
	j := newJudge(t, s, window.Config{})

	for _, c := range []struct {
		name, where string
		change      func()
	}{
		{name: "a digit", change: func() { score.SetText("Score 960") }},
		{name: "a plain sprite", where: "(500,10)-(508,18)", change: plain.Remove},
		{name: "a dim sprite", where: "(520,10)-(528,18)", change: dim.Remove},
		{name: "a dark bar in a bright frame", change: func() { bar.SetColor(scene.RGB(0x301010)) }},
		{name: "a pale highlight", change: func() { choice.SetColor(scene.RGB(0xffffc8)) }},
		{name: "a sprite behind bars", change: caged.Remove},
		{name: "a round sprite", change: round.Remove},
		{name: "a sprite among its like", change: hiding.Remove},
	} {
		j.keep(j.play.Picture())
		c.change()
		if j.passes() || !strings.Contains(j.complaint, "most clearly within "+c.where) {
			t.Errorf("%s: %q", c.name, j.complaint)
		}
	}
	j.play.Patch = 100
	if !j.passes() {
		t.Errorf("with larger patches allowed: %s", j.complaint)
	}
}

func TestASlightTintOfABusySpriteFails(t *testing.T) {
	s := scene.New()
	checks := image.NewGray(image.Rect(0, 0, 8, 8))
	for i := range checks.Pix {
		checks.Pix[i] = uint8(100 + 155*((i+i/8)%2))
	}
	sprite := s.World.Add(scene.NewImage(checks)).SetPosition(mgl32.Vec2{50, 50})
	j := newJudge(t, s, window.Config{})
	sprite.SetColor(scene.RGB(0xe0e0e0))
	if j.passes() {
		t.Error("it passed")
	}
}

func TestSmoothEdgesPassOnTheGridThatDriversHave(t *testing.T) {
	s := shapes()
	j := newJudge(t, s, window.Config{})
	s.Camera2D.Scroll = mgl32.Vec2{1.0 / 256, 1.0 / 256}
	if !j.passes() {
		t.Error(j.complaint)
	}
}

func TestEdgesThatFallALittleOtherwisePass(t *testing.T) {
	for _, samples := range []int{0, 4} {
		s := shapes()
		white := scene.NewImage(&image.Gray{Pix: []uint8{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)})
		for sprite := range s.World.All() {
			if sprite.Color() == scene.White {
				sprite.SetImage(white) // the edges of an image are the rasteriser's
			}
		}
		j := newJudge(t, s, window.Config{Samples: samples})
		s.Camera2D.Scroll = mgl32.Vec2{1.0 / 16, 1.0 / 16} // OpenGL promises no finer a grid
		if !j.passes() {
			t.Errorf("%d samples: %s", samples, j.complaint)
		}
		j.play.Strays = 0
		if j.passes() {
			t.Errorf("%d samples: the edges did not differ", samples)
		}
	}
}

func TestAThinLineThatFallsOnTheNextRowPasses(t *testing.T) {
	s := scene.New()
	line := s.World.AddRect(mgl32.Vec2{10, 10}, mgl32.Vec2{200, 1}, scene.White)
	j := newJudge(t, s, window.Config{})
	line.Move(mgl32.Vec2{0, 1})
	if !j.passes() {
		t.Error(j.complaint)
	}
	line.Move(mgl32.Vec2{0, 1})
	if j.passes() {
		t.Error("it passed two rows away")
	}
}

func TestManyThinLinesThatAreAllALittleDarkerFail(t *testing.T) {
	s := scene.New()
	for row := range 10 {
		s.World.AddRect(mgl32.Vec2{0, float32(9 * row)}, mgl32.Vec2{900, 1}, scene.White)
	}
	j := newJudge(t, s, window.Config{})
	for line := range s.World.All() {
		line.SetColor(scene.RGB(0xe0e0e0))
	}
	if j.passes() {
		t.Error("it passed")
	}
}

func TestLonePixelsPassWhileTheyAreFew(t *testing.T) {
	for count, passes := range map[int]bool{500: true, 2000: false} {
		j := newJudge(t, shapes(), window.Config{})
		picture := j.play.Picture()
		for i := range count {
			picture.SetNRGBA(10+i%90*10, 10+i/90*10, color.NRGBA{G: 255, A: 255})
		}
		j.keep(picture)
		if j.passes() != passes {
			t.Errorf("%d pixels: %q", count, j.complaint)
		}
	}
}

func TestAPictureOfAnotherSizeFails(t *testing.T) {
	j := newJudge(t, scene.New(), window.Config{Width: 8, Height: 8})
	j.keep(image.NewGray(image.Rect(0, 0, 9, 8)))
	if j.passes() || !strings.Contains(j.complaint, "(9,8)") {
		t.Errorf("%q", j.complaint)
	}
	if _, err := os.Stat(strings.TrimSuffix(j.path, ".png") + ".got.png"); err != nil {
		t.Error(err)
	}
}
