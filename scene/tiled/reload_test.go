package tiled_test

import (
	"embed"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/scene/tiles"
)

// A workshop is a map on disk, in a scene.
type workshop struct {
	*stage
	folder, text string
	m            *tiled.Map
	reload       func() error // as the renderer does after a save
}

func newWorkshop(t *testing.T, options tiled.Options, content ...string) *workshop {
	w := &workshop{folder: t.TempDir(), text: tmx("", append([]string{tileSet("")}, content...)...)}
	check(t, os.CopyFS(w.folder, folderOf("map.tmx", w.text)))
	var err error
	w.m, err = tiled.Load(os.DirFS(w.folder), "map.tmx")
	check(t, err)
	w.stage = newStage(t, w.m, image.Point{}, options)
	watched := private.Of(w.stage.Scene).Tables.Watch[0]
	same(t, len(watched.Paths()), 2)
	w.reload = watched.Reload
	return w
}

// edit saves the map with pairs of old and new text.
func (w *workshop) edit(pairs ...string) error {
	w.text = strings.NewReplacer(pairs...).Replace(w.text)
	check(w.t, os.WriteFile(filepath.Join(w.folder, "map.tmx"), []byte(w.text), 0o600))
	return w.reload()
}

func TestAReloadChangesWhatTheFileDoesAndKeepsWhatTheGameDid(t *testing.T) {
	w := newWorkshop(t, tiled.Options{Solid: []string{"a"}}, csvLayer(`id="1" name="a"`, "1,1,1,0,0,0,0,0"),
		`<objectgroup id="2"><object id="1" name="hero" gid="1" x="0" y="20"/>
		<object id="2" name="coin" gid="2" y="20"/>
		<object id="3" name="rock" gid="3" x="30" y="20"/><object id="4"><text>old</text></object></objectgroup>`,
		csvLayer(`id="3" name="marks"`, "4,4,4,4,4,4,4,4"))
	reloads := 0
	w.level.OnReload = func() { reloads++ }
	cells := w.level.Tiles("a")
	cells.Set(image.Pt(0, 0), 3)
	w.level.Layer("marks").Hidden = true
	hero := w.m.Object("hero")
	w.level.Sprite(hero).Move(vec2{10, 0})
	w.level.Sprite(w.m.Object("coin")).Remove()
	rock := w.level.Sprite(w.m.Object("rock"))
	text := scene.Text{Sprite: w.level.Sprite(w.m.ObjectWithID(4)).SetHidden(true)}
	w.shows(pixels{{5, 5}: blue, {15, 5}: red, {15, 15}: red, {35, 15}: blue})

	check(t, w.edit("1,1,1,0", "1,0,1,2", `name="hero" gid="1"`, `name="hero" gid="4"`, ">old<", ">new<",
		`<object id="3" name="rock" gid="3" x="30" y="20"/>`, `<object id="9" gid="2" x="20" y="20"/>`))
	w.shows(pixels{
		{5, 5}: blue, {15, 5}: scene.Black, {25, 5}: red, {35, 5}: green,
		{5, 15}: scene.Black, {15, 15}: yellow, {25, 15}: green, {35, 15}: scene.Black,
	})
	same(t, reloads, 1)
	same(t, cells.At(image.Pt(1, 0)), tiles.Empty)
	same(t, w.level.Sprite(hero).Position(), vec2{10, 20})
	same(t, rock.Hidden(), true)
	same(t, text.Text(), "new")
	moved, _ := w.level.Sweep(vec2{50, 2}, vec2{52, 4}, vec2{-50, 0})
	same(t, moved, vec2{-10, 0})

	// The map shrinks, and gets a layer beneath the others.
	check(t, w.edit(`width="4" height="2"`, `width="2" height="4"`,
		"</tileset>", "</tileset>"+csvLayer(`id="7"`, "2,2,0,0,0,0,0,0")))
	w.shows(pixels{{5, 5}: blue, {15, 5}: green, {5, 15}: red, {25, 5}: scene.Black})

	check(t, os.WriteFile(filepath.Join(w.folder, "sheet.png"), []byte(swatches(yellow, red)), 0o600))
	check(t, w.reload())
	w.shows(pixels{{5, 5}: red, {15, 5}: red, {5, 15}: yellow})
}

func TestWhatASaveDeletesIsHiddenUntilAnotherBringsItBack(t *testing.T) {
	const rock = `<object id="1" name="rock" gid="3" y="10"/>`
	const layer = `<objectgroup id="1">` + rock + `</objectgroup>`
	for name, deleted := range map[string]string{"an object": rock, "a layer": layer} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, tiled.Options{}, layer)
			object := w.m.Object("rock")
			sprite := w.level.Sprite(object)
			drawn := w.level.Layers("")[0]

			check(t, w.edit(deleted, "<!-- gone -->"))
			check(t, w.reload())
			if !sprite.Alive() || w.level.Sprite(object) != sprite {
				t.Fatal("the game has lost its sprite")
			}
			sprite.Move(vec2{10, 0})
			w.shows(pixels{{5, 5}: scene.Black, {15, 5}: scene.Black})

			check(t, w.edit("<!-- gone -->", deleted))
			w.shows(pixels{{5, 5}: scene.Black, {15, 5}: blue})

			check(t, w.edit(deleted, ""))
			w.level.Remove()
			sprite.SetHidden(false)
			drawn.Hidden = false
			w.shows(pixels{{15, 5}: scene.Black})
		})
	}
}

func TestABrokenSaveChangesNothing(t *testing.T) {
	w := newWorkshop(t, tiled.Options{Solid: []string{"a"}}, csvLayer(`name="a"`, "1,0,0,0,0,0,0,0"))
	wantError(t, w.edit("1,0,0", "2,0,x"), `"x" is not the number of a tile`)
	wantError(t, w.edit(",x", ",0", `"a"`, `"b"`), `no layer or group "a"`)
	same(t, w.m.Layers[0].Name, "a")
	w.shows(pixels{{5, 5}: red})
	check(t, w.edit(`"b"`, `"a"`))
	w.shows(pixels{{5, 5}: green})
}

func TestASceneKeepsItsLevelAndAMapKeepsNoScene(t *testing.T) {
	m := load(t, tmx("", tileSet(""), `<objectgroup><object gid="1"/></objectgroup>`))
	s := scene.New()
	level, err := m.AddTo(s, tiled.Options{})
	check(t, err)
	pointer := weak.Make(level)
	runtime.GC()
	same(t, pointer.Value() != nil, true)
	runtime.KeepAlive(s)
	runtime.GC()
	same(t, pointer.Value(), nil)
	runtime.KeepAlive(m)
}

//go:embed testdata
var embedded embed.FS

func TestEmbeddedFilesAreFoundBesideTheCaller(t *testing.T) {
	want, err := filepath.Abs("testdata/showcase.png")
	check(t, err)
	t.Chdir(t.TempDir())
	m, err := tiled.Load(embedded, "testdata/embedded.tmx")
	check(t, err)
	s := scene.New()
	_, err = m.AddTo(s, tiled.Options{})
	check(t, err)
	if paths := private.Of(s).Tables.Watch[0].Paths(); !slices.Contains(paths, want) {
		t.Errorf("it watches %q", paths)
	}
}
