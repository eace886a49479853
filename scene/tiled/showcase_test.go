package tiled_test

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

const showcaseName = "maps/show case.tmx"

// The flags of a global ID.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29
)

// gradient returns a PNG file in which no two pixels are alike, so that any flip or shift shows.
// Its top left is magenta.
func gradient(width, height int, blue uint8) string {
	return paint(width, height, func(x, y int) scene.Color {
		if x < 5 && y < 4 {
			return scene.RGB(0xff00ff)
		}
		return scene.Color{R: uint8(40 + 200*x/width), G: uint8(40 + 200*y/height), B: blue, A: 255}
	})
}

// flips returns a row of 16 cells with a tile in all eight ways, each that many times and with a gap after one.
func flips(id, times int) (row string) {
	for flip := range 8 {
		gid := fmt.Sprint(flip*flipDiagonal+id, ",")
		row += strings.Repeat(gid, times) + strings.Repeat("0,", 2-times)
	}
	return row
}

// showcase returns a map with all that Tiled 1.8 can draw, in that render order.
func showcase(order string) fstest.MapFS {
	gap := strings.Repeat("0,", 16)
	cells := flips(1, 1) + gap + flips(70003, 1) + gap + gap + flips(100, 2) + flips(101, 2) + flips(4, 2)
	cells = strings.TrimSuffix(cells+strings.Repeat(gap, 6), ",")
	var objects string
	for i := range 8 {
		objects += fmt.Sprintf(`<object id="%d" gid="%d" x="%d" y="120" rotation="%d"/>`+
			`<object id="%d" gid="%d" x="%d" y="%d" width="40" height="24" rotation="%d"/>`,
			i+1, i%4*flipY+100, 20+i*22, i/4*90, i+11, i%4*flipY+70003, 24+i*20, 150-i%3*4, i/6*180)
	}
	text := `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="` + order + `" width="16" height="14" tilewidth="12"
  tileheight="12" nextlayerid="9" nextobjectid="30">
 <tileset firstgid="1" name="spaced" tilewidth="12" tileheight="12" margin="2" spacing="3">
  <image source="../art/spaced.png" trans="ff00ff"/>
 </tileset>
 <tileset firstgid="100" source="../art/tall.tsj"/>
 <tileset firstgid="70000" source="../art/things.tsx"/>
 <imagelayer id="1" name="paper" offsetx="7" offsety="3" repeatx="1" opacity="0.4">
  <image source="../art/thing.png" trans="ff00ff"/>
 </imagelayer>
 <imagelayer id="2" name="post" offsetx="170" offsety="5" repeaty="1"><image source="../art/thing.png"/></imagelayer>
 <layer id="3" name="plain" width="16" height="14"><data encoding="csv">` + cells + `</data></layer>
 <group id="4" name="outer" offsetx="3" offsety="1" opacity="0.8" tintcolor="#80ffc0">
  <group id="5" name="inner" offsety="2" tintcolor="#ffc0ff">
   <layer id="6" name="tinted" width="16" height="14" offsetx="2" opacity="0.5">
    <data encoding="csv">` + strings.Repeat(gap, 13) + strings.TrimSuffix(flips(2, 1), ",") + `</data>
   </layer>
  </group>
  <objectgroup id="7" name="things">` + objects + `</objectgroup>
 </group>
 <layer id="8" name="hidden" width="16" height="14" visible="0">
  <data encoding="csv">` + strings.Repeat("3,", 16*14-1) + `3</data>
 </layer>
</map>`
	return folderOf(showcaseName, text,
		"art/spaced.png", gradient(31, 33, 0),
		"art/tall.png", gradient(32, 26, 128),
		"art/thing.png", gradient(20, 12, 255),
		"art/tall.tsj", `{"type": "tileset", "name": "tall", "image": "tall.png", "tilewidth": 16, "tileheight": 26,
			"tileoffset": {"x": -3, "y": 2}}`,
		"art/things.tsx", `<tileset name="things" tilewidth="20" tileheight="12" objectalignment="center">
			<tile id="3"><image source="thing.png"/></tile></tileset>`)
}

// describe returns all that a game can learn of a map, a line for each thing.
func describe(t testing.TB, m *tiled.Map) (lines []string) {
	say := func(values ...any) { lines = append(lines, fmt.Sprintln(values...)) }
	sayTile := func(tile *tiled.Tile) {
		if tile != nil {
			say(tile.ID, tile.Set, tile.Number, tile.Class, tile.Properties, len(tile.Frames), len(tile.Shapes))
			say(tile.Image.Size(), tile.Image.At(1, 1))
		}
	}
	say(m.Class, m.Properties, m.Background, m.Cells, m.CellSize, m.Infinite, m.Warnings)
	level := add(t, m, tiled.Options{})
	for _, l := range m.Layers {
		say(l.ID, l.Name, l.Class, l.Kind, l.Properties, l.Offset, l.Parallax, l.Color, l.Hidden)
		for _, o := range l.Objects {
			say(o.ID, o.Name, o.Class, o.Properties, o.Shape, o.Position, o.Size, o.Rotation, o.Hidden)
			say(o.Points, o.Flip, o.Text)
			sayTile(o.Tile)
		}
		if l.Kind == tiled.TileLayer {
			cells := level.Tiles(l.Name)
			for cell, id := range cells.All() {
				say(cell, cells.Flip(cell))
				sayTile(m.Tile(id))
			}
		}
	}
	return lines
}

func wantSame(t *testing.T, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("it has\n%swant\n%s", got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("it has %d things, want %d", len(got), len(want))
	}
}

// The golden image is one that matches tmxrasterizer's, for where that is not installed.
func TestAllThatTilesCanDoIsDrawn(t *testing.T) {
	m, err := tiled.Load(showcase("left-up"), showcaseName)
	check(t, err)
	newStage(t, m, image.Point{}, tiled.Options{}).Golden("testdata/showcase.png")
}
