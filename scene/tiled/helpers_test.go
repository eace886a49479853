package tiled_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/window"
)

type vec2 = mgl32.Vec2

func TestMain(m *testing.M) { enginetest.Main(m) }

var (
	red    = scene.RGB(0xff0000)
	green  = scene.RGB(0x00ff00)
	blue   = scene.RGB(0x0000ff)
	yellow = scene.RGB(0xffff00)
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("the error is %v, want one with %q", err, part)
		}
	}
}

// paint returns a PNG file.
func paint(width, height int, at func(x, y int) scene.Color) string {
	picture := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			picture.SetNRGBA(x, y, color.NRGBA(at(x, y)))
		}
	}
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // a buffer cannot fail
	return file.String()
}

// swatches returns a PNG file with a row of plain tiles of 10 by 10.
func swatches(colors ...scene.Color) string {
	return paint(10*len(colors), 10, func(x, _ int) scene.Color { return colors[x/10] })
}

// folderOf returns files from pairs of a name and a content, and a sheet.png with four colours.
func folderOf(pairs ...string) fstest.MapFS {
	folder := fstest.MapFS{"sheet.png": {Data: []byte(swatches(red, green, blue, yellow))}}
	for i := 0; i < len(pairs); i += 2 {
		folder[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return folder
}

// tileSet returns that of sheet.png, with more inside it.
func tileSet(more string) string {
	return `<tileset firstgid="1" name="colours" tilewidth="10" tileheight="10"><image source="sheet.png"/>` +
		more + `</tileset>`
}

// tmx returns a map of 4 by 2 cells of 10 by 10.
func tmx(attributes string, content ...string) string {
	return `<map orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10" ` + attributes + ">\n" +
		strings.Join(content, "\n") + "</map>"
}

func csvLayer(attributes, cells string) string {
	return `<layer ` + attributes + `><data encoding="csv">` + cells + `</data></layer>`
}

// load reads a map, beside further files as for folderOf.
func load(t testing.TB, text string, more ...string) *tiled.Map {
	t.Helper()
	m, err := tiled.Load(folderOf(append(more, "map.tmx", text)...), "map.tmx")
	check(t, err)
	return m
}

func add(t testing.TB, m *tiled.Map, options tiled.Options) *tiled.Level {
	t.Helper()
	level, err := m.AddTo(scene.New(), options)
	check(t, err)
	return level
}

// A stage shows a map in hard pixels over black.
type stage struct {
	*scene.Scene
	*enginetest.Player
	level *tiled.Level
	t     *testing.T
}

// newStage takes the map's size for a view of zero.
func newStage(t *testing.T, m *tiled.Map, view image.Point, options tiled.Options) *stage {
	t.Helper()
	st := &stage{Scene: scene.New(), t: t}
	st.Background = scene.Black
	options.Filter = scene.Nearest
	var err error
	st.level, err = m.AddTo(st.Scene, options)
	check(t, err)
	if view == (image.Point{}) {
		low, high := m.Bounds()
		view = image.Pt(int(high[0]-low[0]), int(high[1]-low[1]))
	}
	config := engine.Config{Window: window.Config{Width: view.X, Height: view.Y}}
	st.Player = enginetest.Start(t, engine.Game{Scene: st.Scene, Config: config})
	return st
}

type pixels map[image.Point]scene.Color

func (st *stage) shows(want pixels) {
	st.t.Helper()
	picture := st.Picture()
	for at, c := range want {
		got := picture.NRGBAAt(at.X, at.Y)
		near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
		if !near(got.R, c.R) || !near(got.G, c.G) || !near(got.B, c.B) {
			st.t.Errorf("pixel %v is %v, want %v", at, got, c)
		}
	}
}
