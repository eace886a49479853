package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

// pack returns cells in base64, compressed as Tiled names it.
func pack(compression string, cells ...uint32) string {
	var packed bytes.Buffer
	var out io.Writer = &packed
	switch compression {
	case "zlib":
		out = zlib.NewWriter(out)
	case "gzip":
		out = gzip.NewWriter(out)
	}
	_ = binary.Write(out, binary.LittleEndian, cells) // a buffer cannot fail
	if closer, ok := out.(io.Closer); ok {
		closer.Close()
	}
	return base64.StdEncoding.EncodeToString(packed.Bytes())
}

// tmj is tmx for JSON, with the tile set of sheet.png.
func tmj(members string, layers ...string) string {
	return `{"type": "map", "orientation": "orthogonal", "width": 4, "height": 2, "tilewidth": 10, "tileheight": 10,
"tilesets": [{"firstgid": 1, "name": "colours", "tilewidth": 10, "tileheight": 10, "image": "sheet.png"}], ` +
		members + "\n" + `"layers": [` + strings.Join(layers, ",\n") + `]}`
}

// encodings returns the same map in each.
func encodings() map[string]string {
	cells := []uint32{1, 0, 2, 0, 0, 4 | flipX | flipDiagonal, 0, 3 | 1<<28}
	csv := strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",\n")
	var elements string
	for _, cell := range cells {
		elements += strings.Replace(fmt.Sprintf(`<tile gid="%d"/>`, cell), ` gid="0"`, "", 1)
	}
	xmlWith := func(data string) string { return tmx("", tileSet(""), `<layer name="a">`+data+`</layer>`) }
	jsonWith := func(data string) string { return tmj("", `{"type": "tilelayer", "name": "a", `+data+`}`) }
	all := map[string]string{
		"csv":         xmlWith(`<data encoding="csv">` + csv + `</data>`),
		"xml":         xmlWith(`<data>` + elements + `</data>`),
		"xml chunk":   xmlWith(`<data><chunk x="0" y="0" width="4" height="2">` + elements + `</chunk></data>`),
		"json":        jsonWith(`"data": [` + csv + `]`),
		"json signed": jsonWith(`"data": [1.0, 0, 2, 0, 0, -1610612732, 0, 3]`),
		"json chunk":  jsonWith(`"chunks": [{"x": 0, "y": 0, "width": 4, "height": 2, "data": [` + csv + `]}]`),
	}
	for _, c := range []string{"", "zlib", "gzip"} {
		data := pack(c, cells...)
		all["base64 "+c] = xmlWith(`<data encoding="base64" compression="` + c + "\">\n  " + data + "\n </data>")
		data = strings.ReplaceAll(data, "/", `\/`)
		all["json base64 "+c] = jsonWith(`"data": "` + data + `", "encoding": "base64", "compression": "` + c + `"`)
	}
	return all
}

func TestEachEncodingGivesTheSameCells(t *testing.T) {
	for name, text := range encodings() {
		cells := add(t, load(t, text), tiled.Options{}).Tiles("a")
		var got string
		for cell, tile := range cells.All() {
			got += fmt.Sprint(cell, tile, cells.Flip(cell))
		}
		if want := "(0,0) 1 0(2,0) 2 0(1,1) 4 5(3,1) 3 0"; got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}

func TestAMapIsReadAsPeopleSaveIt(t *testing.T) {
	inUTF16 := func(text string) string {
		data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\uFEFF"+text)))
		return string(data)
	}
	for _, clean := range []string{encodings()["csv"], encodings()["json"]} {
		want := describe(t, load(t, clean))
		for _, text := range []string{
			"\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
			strings.NewReplacer(`"tilelayer"`, `" TileLayer "`, "orthogonal", "Orthogonal").Replace(clean),
			"\n\n" + clean + "\n \n",
			inUTF16(strings.Replace(clean, "<map", `<?xml version="1.0" encoding="UTF-16"?><map`, 1)),
			strings.Replace(clean, "sheet.png", `.\\art\\..\\SHEET.png`, 1),
		} {
			wantSame(t, describe(t, load(t, text)), want)
		}
	}
}

func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAStripThatManyLayersRepeatIsWidenedOnce(t *testing.T) {
	strip := paint(1, 1024, func(int, int) scene.Color { return red })
	text := tmx("", strings.Repeat(`<imagelayer repeatx="1"><image source="a.png"/></imagelayer>`, 200))
	if bytes := allocated(func() { load(t, text, "a.png", strip) }); bytes > 4<<20 {
		t.Errorf("it takes %d bytes", bytes)
	}
}

func TestAnInfiniteMapCostsWhatIsInIt(t *testing.T) {
	text := tmx(`infinite="1"`, tileSet(""), `<layer name="a"><data encoding="csv">
		<chunk x="-18" y="-1" width="2" height="1">0,2</chunk>
		<chunk x="9000000" y="-8000000" width="1" height="1">3</chunk></data></layer>`,
		`<layer name="untouched"><data encoding="csv"/></layer>`)
	var m *tiled.Map
	bytes := allocated(func() {
		m = load(t, text)
		add(t, m, tiled.Options{})
	})
	if want := image.Rect(-17, -8000000, 9000001, 0); m.Cells != want || bytes > 4<<20 {
		t.Errorf("it has the cells %v in %d bytes, want %v", m.Cells, bytes, want)
	}

	st := newStage(t, m, image.Pt(40, 40), tiled.Options{Solid: []string{"a"}})
	cells := st.level.Tiles("a")
	cells.Set(image.Pt(-18, 1), 1)
	st.Camera2D.Scroll = vec2{-180, -20}
	st.shows(pixels{{15, 15}: green, {5, 15}: scene.Black, {5, 35}: red})
	if far := cells.At(image.Pt(9000000, -8000000)); far != 3 {
		t.Errorf("the far cell has %d", far)
	}
	same(t, len(slices.Collect(cells.Solids(vec2{-1e9, -1e9}, vec2{1e9, 1e9}))), 3)
	if moved, _ := st.level.Sweep(vec2{0, -8}, vec2{4, -4}, vec2{-1000, 0}); moved != (vec2{-160, 0}) {
		t.Errorf("a box moved by %v, want 160 to the left", moved)
	}
}

func TestALayerCanHoldMoreTilesThanSixteenBitsCount(t *testing.T) {
	const side = 260
	ids := make([]uint32, side*side)
	for i := range ids {
		ids[i] = uint32(i + 1)
	}
	sheet := paint(side, side, func(x, y int) scene.Color { return scene.RGB(uint32(y*side + x)) })
	m := load(t, `<map width="260" height="260" tilewidth="1" tileheight="1">
		<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="large.png"/></tileset>
		<layer name="a"><data encoding="base64">`+pack("", ids...)+`</data></layer></map>`, "large.png", sheet)
	last := add(t, m, tiled.Options{}).Tiles("a").At(image.Pt(side-1, side-1))
	if got := scene.Color(m.Tile(last).Image.Pixels().NRGBAAt(side-1, side-1)); got != scene.RGB(side*side-1) {
		t.Errorf("the last cell has the tile %d, of the colour %v", last, got)
	}
}

func TestWhatIsLeftOutIsInTheWarnings(t *testing.T) {
	object := func(text string) string { return `<objectgroup>` + text + `</objectgroup>` }
	for want, text := range map[string]string{
		"the tile 5, which is in no tile set": csvLayer("", "1,5,5,0,0,0,0,0"),
		"outside the map":                     csvLayer(`width="5" height="1"`, "0,0,0,0,1"),
		"blend mode add":                      csvLayer(`mode="add"`, "0,0,0,0,0,0,0,0"),
		"object 7 shows the tile 9":           object(`<object id="7" gid="9"/>`),
		"diagonal":                            object(`<object gid="536870913"/>`),
		`font "Arial"`:                        object(`<object><text fontfamily="Arial">a</text></object>`),
		"style bold":                          object(`<object><text bold="1">a</text></object>`),
		"no kind of layer":                    `<soundlayer/>`,
		"so sheet.png is used":                `<imagelayer><image source="C:/Users/me/sheet.png"/></imagelayer>`,
		"saved with 3 columns": `<tileset firstgid="9" columns="3" tilewidth="10" tileheight="10">
			<image source="sheet.png"/></tileset>`,
		"shows the tile 8": `<tileset firstgid="9"><tile id="0"><image source="sheet.png"/>
			<animation><frame tileid="8" duration="1"/></animation></tile></tileset>`,
	} {
		warnings := load(t, tmx("", tileSet(""), text)).Warnings
		if len(warnings) != 1 || !strings.Contains(warnings[0], want) {
			t.Errorf("the warnings are %q, want one with %q", warnings, want)
		}
	}
}
