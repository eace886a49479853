package aseprite_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/aseprite"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// A stage is a black scene that is drawn as under -dev.
type stage struct {
	*scene.Scene
	t        *testing.T
	renderer *render.Renderer
	target   *gl.Target
}

func newStage(t *testing.T) *stage {
	st := &stage{Scene: scene.New(), t: t}
	st.Background = scene.Black
	size := image.Pt(120, 20)
	st.Resize(mgl32.Vec2{float32(size.X), float32(size.Y)}, 1)
	enginetest.Start(t, engine.Game{Scene: scene.New()}).Picture() // for a context
	enginetest.OnMain(t, func() (err error) {
		st.renderer, err = render.New(render.Config{Reload: true})
		if err == nil {
			st.target, err = gl.NewTarget(size, 0)
		}
		return err
	})
	t.Cleanup(func() {
		enginetest.OnMain(t, func() error {
			st.renderer.Close()
			st.target.Delete()
			return nil
		})
	})
	return st
}

// add puts an image with its top left at ten times the number of sprites so far.
func (st *stage) add(picture *scene.Image) scene.Sprite {
	at := mgl32.Vec2{10 * float32(st.World.Len()), 0}
	return st.World.Add(picture).SetOrigin(mgl32.Vec2{}).SetPosition(at)
}

func (st *stage) draw() (picture *image.NRGBA) {
	enginetest.OnMain(st.t, func() error {
		err := st.renderer.Draw(st.Scene, render.Frame{Target: st.target, Blend: 1})
		picture = st.target.Read()
		return errors.Join(err, gl.Check())
	})
	return picture
}

// A block is what a sprite shows: where that is not black, and its red.
type block struct {
	area image.Rectangle
	red  uint8
}

func blockOf(frame int) block {
	return block{area: image.Rect(0, 0, 5, 4).Add(image.Pt(frame%3, frame%4)), red: uint8(10 + 20*frame)}
}

func (st *stage) blocks() []block {
	picture := st.draw()
	blocks := make([]block, st.World.Len())
	for y := range picture.Rect.Dy() {
		for x := range 10 * len(blocks) {
			if red := picture.NRGBAAt(x, y).R; red != 0 {
				b := &blocks[x/10]
				*b = block{area: b.area.Union(image.Rect(x%10, y, x%10+1, y+1)), red: red}
			}
		}
	}
	return blocks
}

func (st *stage) shows(want ...block) {
	st.t.Helper()
	if got := st.blocks(); !slices.Equal(got, want) {
		st.t.Errorf("it shows %v, want %v", got, want)
	}
}

func TestTrimmedFramesAreDrawnWhereTheyWere(t *testing.T) {
	st := newStage(t)
	var want []block
	for i, frame := range mustLoad(t, sample("hash.json")).Frames {
		st.add(frame)
		want = append(want, blockOf(i))
	}
	st.shows(want...)
}

func TestPaddingAndTrimmingOfAnyKindLeaveThePixelsInPlace(t *testing.T) {
	const area, kept = `"x": 8, "y": 0, "w": 5, "h": 4`, `"x": 1, "y": 1, "w": 5, "h": 4`
	tests := map[string]image.Rectangle{
		edited(t, kept, `"x": 2, "y": 2, "w": 3, "h": 2`):  image.Rect(2, 2, 5, 4), // Inner Padding
		edited(t, kept, `"x": 6, "y": -1, "w": 5, "h": 4`): image.Rect(6, 0, 8, 3), // by a grid that overhangs
		edited(t, area, `"w": 0`, kept, `"x": 1, "w": 0`):  {},                     // an empty frame
	}
	for text, want := range tests {
		st := newStage(t)
		frame := mustLoad(t, text).Frames[1]
		st.add(frame)
		if got := st.blocks()[0].area; got != want || frame.Size() != (mgl32.Vec2{8, 8}) {
			t.Errorf("a frame of %v is drawn at %v, want %v", frame.Size(), got, want)
		}
	}
}

func TestASlicesImageIsItsPartOfTheSprite(t *testing.T) {
	sheet := mustLoad(t, sample("hash.json"))
	blade, err := sheet.SliceImage("blade")
	if err != nil {
		t.Fatal(err)
	}
	st := newStage(t)
	st.add(blade)
	st.shows(block{area: image.Rect(0, 1, 3, 4), red: blockOf(9).red})

	sheet.SetFilter(scene.Linear)
	if sheet.Filter() != scene.Linear || blade.Filter() != scene.Linear || sheet.Frames[3].Filter() != scene.Linear {
		t.Error("the filter has not reached all images")
	}
}

func TestANineSliceKeepsItsBorders(t *testing.T) {
	panel, err := mustLoad(t, sample("hash.json")).SliceImage("panel")
	if err != nil {
		t.Fatal(err)
	}
	st := newStage(t)
	st.add(panel).SetSize(mgl32.Vec2{23, 20})
	picture := st.draw()
	// The sample's green tells a pixel's column, and its blue the row.
	for at, from := range map[image.Point]image.Point{
		{0, 0}: {0, 0}, {1, 1}: {1, 1}, {20, 18}: {2, 2}, {21, 19}: {3, 3}, {22, 19}: {4, 3},
	} {
		if got := picture.NRGBAAt(at.X, at.Y); image.Pt(int(got.G)/40, int(got.B)/60) != from {
			t.Errorf("pixel %v is %v, and not that of %v", at, got, from)
		}
	}
}

// repainted returns the sample's image at another width, with a little more red.
func repainted(t *testing.T, width int) string {
	old, err := png.Decode(strings.NewReader(sample("hero.png")))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewNRGBA(image.Rect(0, 0, width, 16))
	for y := range 16 {
		for x := range width {
			c, _ := old.At(x, y).(color.NRGBA)
			c.R++
			picture.SetNRGBA(x, y, c)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func redder(b block) block { return block{area: b.area, red: b.red + 1} }

// A studio is a stage with the sample in a folder of its own.
type studio struct {
	*stage
	sheet     *aseprite.Sheet
	json, png string
}

func newStudio(t *testing.T) *studio {
	folder := t.TempDir()
	s := &studio{stage: newStage(t), json: filepath.Join(folder, "hero.json"), png: filepath.Join(folder, "hero.png")}
	save(t, s.json, sample("hash.json"))
	save(t, s.png, sample("hero.png"))
	var err error
	s.sheet, err = aseprite.Load(os.DirFS(folder), "hero.json")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *studio) await(want ...block) {
	s.t.Helper()
	desktop.Await(s.t, fmt.Sprint("it showed ", want), func() bool {
		run(s.Scene, 1, func() {})
		return slices.Equal(s.blocks(), want) && s.renderer.Problem() == nil
	})
}

func (s *studio) awaitProblem(cause string) {
	s.t.Helper()
	desktop.Await(s.t, "it reported "+cause, func() bool {
		s.draw()
		return strings.Contains(fmt.Sprint(s.renderer.Problem()), cause)
	})
}

func TestASaveShowsOnEverySprite(t *testing.T) {
	s := newStudio(t)
	s.add(s.sheet.Frames[1])
	idle := animationOf(t, s.sheet, "idle")
	idle.Once = true // the game's own choice, which stays
	finished := s.add(s.sheet.Frames[0]).Play(idle)
	run(s.Scene, 30, func() {})
	s.add(s.sheet.Frames[0]).Play(animationOf(t, s.sheet, "walk"))
	s.shows(blockOf(1), blockOf(1), blockOf(2))

	save(t, s.json, edited(t,
		`"x": 8, "y": 0`, `"x": 32, "y": 0`,
		`"from": 0, "to": 1`, `"from": 0, "to": 7`,
		`"from": 2, "to": 5`, `"from": 8, "to": 8`))
	s.awaitStill(block{area: blockOf(1).area, red: blockOf(4).red})
	run(s.Scene, 1, func() {})
	s.shows(block{area: blockOf(1).area, red: blockOf(4).red}, blockOf(7), blockOf(8))
	if !finished.Finished() {
		t.Error("a finished animation has started again")
	}

	save(t, s.png, repainted(t, 64))
	s.await(block{area: blockOf(1).area, red: blockOf(4).red + 1}, redder(blockOf(7)), redder(blockOf(8)))
}

// awaitStill waits for the first sprite, with no tick.
func (s *studio) awaitStill(want block) {
	s.t.Helper()
	desktop.Await(s.t, fmt.Sprint("it showed ", want), func() bool { return s.blocks()[0] == want })
}

func TestABadOrHalfDoneSaveLeavesTheOldSheet(t *testing.T) {
	s := newStudio(t)
	s.add(s.sheet.Frames[3])
	animationOf(t, s.sheet, "walk")
	s.shows(blockOf(3))

	steps := []struct{ path, content, cause string }{
		{path: s.json, content: sample("hash.json")[:500], cause: "hero.json: it is not valid JSON"},
		{path: s.json, content: edited(t, "walk", "run"), cause: `the game uses the tag "walk", which is gone`},
		{path: s.json, content: edited(t, `"w": 64`, `"w": 70`), cause: "an image of 70x16, but that is 64x16"},
		{path: s.png, content: repainted(t, 70)[:60], cause: "hero.png: "},
		{path: s.png, content: repainted(t, 30), cause: "but that is 30x16"},
	}
	for _, step := range steps {
		save(t, step.path, step.content)
		s.awaitProblem(step.cause)
		s.shows(blockOf(3))
	}
	save(t, s.png, repainted(t, 70))
	s.await(redder(blockOf(3)))
}

func TestASaveMayDropFramesAndNameAnotherImage(t *testing.T) {
	s := newStudio(t)
	s.add(s.sheet.Frames[11])
	s.add(s.sheet.Frames[0]).Play(s.sheet.All)
	run(s.Scene, 100, func() {})
	s.draw()

	small := filepath.Join(filepath.Dir(s.png), "small.png")
	save(t, small, sample("hero.png"))
	save(t, s.json, strings.Replace(named("", "hero"), `"meta": {`, `"meta": {"image": "small.png", `, 1))
	s.await(blockOf(0), blockOf(0))
	save(t, small, repainted(t, 5))
	s.await(redder(blockOf(0)), redder(blockOf(0)))
	if len(s.sheet.Frames) != 1 {
		t.Errorf("it has %d frames", len(s.sheet.Frames))
	}
}

func TestEmbeddedFilesAreWatchedBesideTheCaller(t *testing.T) {
	sheet, err := aseprite.Load(embedded, "testdata/array.json")
	if err != nil {
		t.Fatal(err)
	}
	folder, _ := filepath.Abs("testdata")
	t.Chdir(t.TempDir())
	want := []string{filepath.Join(folder, "array.json"), filepath.Join(folder, "hero.png")}
	if got := private.Of(sheet.Frames[0]).Origin.Paths(); !slices.Equal(got, want) {
		t.Errorf("it watches %q", got)
	}
}

func save(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}
