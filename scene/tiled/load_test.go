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
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/scene/tiles"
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
			strings.NewReplacer(`"tilelayer"`, `" TileLayer "`, "orthogonal", "Orthogonal", "csv", "CSV").Replace(clean),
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

// furnished returns the same map as XML and as JSON, and the files that they name.
func furnished() (inXML, inJSON string, more []string) {
	inXML = tmx(`class="cave" backgroundcolor="#102030"`, `<properties>
  <property name="title">two
lines</property>
  <property name="depth" type="int" value="-3"/>
  <property name="pull" type="float" value="9.5"/>
  <property name="dark" type="bool" value="true"/>
  <property name="fog" type="color" value="#80ff0000"/>
  <property name="next" type="file" value="art/../two.tmx"/>
  <property name="exit" type="object" value="2"/>
  <property name="boss" type="class" propertytype="Monster"><properties>
   <property name="data" type="float" value="7"/>
   <property name="bite" type="class"><properties><property name="deadly" type="bool" value="true"/></properties>
   </property>
  </properties></property>
  <property name="waves" type="list"><item type="int" value="4"/><item value="last"/></property>
 </properties>
 <tileset firstgid="5" source="art/set.tsj"/>
 <group id="1" name="Inside" offsetx="100" parallaxy="0.5" opacity="0.5">
  <properties><property name="floor" type="int" value="2"/></properties>
  <objectgroup id="2" name="Things" offsetx="1" offsety="2" parallaxy="0.5" tintcolor="#ff8000" visible="0">
   <object id="1" name="box" type="zone" x="10" y="20" width="4" height="2" rotation="90"/>
   <object id="2" name="pond" class="zone" width="4" height="2" visible="0"><ellipse/></object>
   <object id="3" name="start" x="1.5"><point/></object>
   <object id="4" name="hill" x="10"><polygon points="0,0 -4,2 3,-1.5"/></object>
   <object id="5" name="path"><polyline points="0,0 1,1"/></object>
   <object id="6" name="sign" width="40" height="20"><text wrap="1">a &amp; b</text></object>
   <object id="7" template="art/chest.tx" x="30" y="40">
    <properties><property name="gold" type="int" value="99"/></properties>
   </object>
   <object id="8" template="art/chest.tx" name="other" gid="2147483657" type="mimic" height="5"/>
  </objectgroup>
 </group>`)
	inJSON = `{"type": "map", "width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "class": "cave",
"backgroundcolor": "#102030", "tilesets": [{"firstgid": 5, "source": "art\/set.tsx"}],
"properties": [
 {"name": "title", "type": "string", "value": "two\nlines"}, {"name": "depth", "type": "int", "value": -3},
 {"name": "pull", "type": "float", "value": 9.5}, {"name": "dark", "type": "bool", "value": true},
 {"name": "fog", "type": "color", "value": "#80ff0000"}, {"name": "next", "type": "file", "value": "two.tmx"},
 {"name": "exit", "type": "object", "value": 2},
 {"name": "boss", "type": "class", "propertytype": "Monster", "value": {"data": 7, "bite": {"deadly": true}}},
 {"name": "waves", "type": "list", "value": [{"type": "int", "value": 4}, {"type": "string", "value": "last"}]}],
"layers": [{"type": "group", "id": 1, "name": "Inside", "offsetx": 100, "parallaxy": 0.5, "opacity": 0.5,
 "properties": [{"name": "floor", "type": "int", "value": 2}],
 "layers": [{"type": "objectgroup", "id": 2, "name": "Things", "offsetx": 1, "offsety": 2, "parallaxy": 0.5,
  "tintcolor": "#ff8000", "visible": false, "objects": [
  {"id": 1, "name": "box", "type": "zone", "x": 10, "y": 20, "width": 4, "height": 2, "rotation": 90},
  {"id": 2, "name": "pond", "class": "zone", "width": 4, "height": 2, "visible": false, "ellipse": true},
  {"id": 3, "name": "start", "x": 1.5, "point": true, "ellipse": false},
  {"id": 4, "name": "hill", "x": 10, "polygon": [{"x": 0, "y": 0}, {"x": -4, "y": 2}, {"x": 3, "y": -1.5}]},
  {"id": 5, "name": "path", "polyline": [{"x": 0, "y": 0}, {"x": 1, "y": 1}]},
  {"id": 6, "name": "sign", "width": 40, "height": 20, "text": {"text": "a & b", "wrap": true}},
  {"id": 7, "template": "art/chest.tj", "x": 30, "y": 40, "properties": [{"name": "gold", "type": "int", "value": 99}]},
  {"id": 8, "template": "art/chest.tj", "name": "other", "gid": 2147483657, "type": "mimic", "height": 5}]}]}]}`
	more = []string{
		"art/set.tsx", `<tileset name="set"><tile id="4" type="chest" x="10" y="0" width="20" height="10">
			<properties><property name="gold" type="int" value="1"/><property name="lock" value="tile's"/>
			<property name="sound" type="file" value="creak.ogg"/></properties>
			<image source="../sheet.png"/><objectgroup><object x="1" y="2" width="3" height="4"/></objectgroup>
			<animation><frame tileid="4" duration="50"/></animation></tile></tileset>`,
		"art/set.tsj", `{"name": "set", "tiles": [{"id": 4, "type": "chest", "x": 10, "y": 0, "width": 20, "height": 10,
			"properties": [{"name": "gold", "type": "int", "value": 1}, {"name": "lock", "value": "tile's"},
			{"name": "sound", "type": "file", "value": "creak.ogg"}],
			"image": "../sheet.png", "objectgroup": {"objects": [{"x": 1, "y": 2, "width": 3, "height": 4}]},
			"animation": [{"tileid": 4, "duration": 50}]}]}`,
		"art/chest.tx", `<template><tileset firstgid="1" source="set.tsj"/><object name="chest" gid="5" width="40">
			<properties><property name="gold" type="int" value="2"/><property name="lock" value="template's"/>
			</properties></object></template>`,
		"art/chest.tj", `{"type": "template", "tileset": {"firstgid": 1, "source": "set.tsx"},
			"object": {"name": "chest", "gid": 5, "width": 40,
			"properties": [{"name": "gold", "type": "int", "value": 2}, {"name": "lock", "value": "template's"}]}}`,
	}
	return inXML, inJSON, more
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestPropertiesHaveTheirTypes(t *testing.T) {
	inXML, inJSON, more := furnished()
	m := load(t, inXML, more...)
	wantSame(t, describe(t, load(t, inJSON, more...)), describe(t, m))

	p := m.Properties
	same(t, m.Class, "cave")
	same(t, p.Text("title"), "two\nlines")
	same(t, p.Int("depth"), -3)
	same(t, p.Float("pull"), 9.5)
	same(t, p.Bool("dark"), true)
	same(t, p.Color("fog"), scene.Color{R: 255, A: 128})
	same(t, p.Text("next"), "two.tmx")
	same(t, m.ObjectWithID(p.Int("exit")), m.Object("pond"))
	same(t, p["boss"].Class, "Monster")
	same(t, p.Members("boss").Int("data"), 7)
	same(t, p.Members("boss").Members("bite").Bool("deadly"), true)
	same(t, p["waves"].Items[1].Value, "last")
	same(t, p.Has("none") || p.Bool("none") || p.Int("title") != 0 || p.Members("none").Has("x"), false)
}

func TestALayerHasWhatItsGroupHas(t *testing.T) {
	inXML, _, more := furnished()
	m := load(t, inXML, more...)
	layer := m.Layer("Inside/Things")
	same(t, layer, m.Layers[0])
	same(t, m.Layer("Outside/Things"), nil)
	same(t, layer.In("Inside") && !layer.In("side"), true)
	same(t, layer.Offset, vec2{101, 2})
	same(t, layer.Parallax, vec2{1, 0.25})
	same(t, layer.Color, scene.Color{R: 255, G: 128, A: 128})
	same(t, layer.Hidden, true)
	same(t, layer.Properties.Int("floor"), 2)
}

func TestObjectsHaveTheirShapesAndWhatTheyInherit(t *testing.T) {
	inXML, _, more := furnished()
	m := load(t, inXML, more...)
	for name, want := range map[string]struct {
		shape     tiled.Shape
		low, high vec2
	}{
		"box":   {tiled.Rectangle, vec2{109, 22}, vec2{111, 26}},
		"pond":  {tiled.Ellipse, vec2{101, 2}, vec2{105, 4}},
		"start": {tiled.Point, vec2{102.5, 2}, vec2{102.5, 2}},
		"hill":  {tiled.Polygon, vec2{107, 0.5}, vec2{114, 4}},
		"path":  {tiled.Polyline, vec2{101, 2}, vec2{102, 3}},
		"sign":  {tiled.TextShape, vec2{101, 2}, vec2{141, 22}},
		"chest": {tiled.TileShape, vec2{131, 32}, vec2{171, 42}},
		"other": {tiled.TileShape, vec2{101, -3}, vec2{141, 2}},
	} {
		o := m.Object(name)
		low, high := o.Bounds()
		if o.Shape != want.shape || low.Sub(want.low).Len()+high.Sub(want.high).Len() > 1e-4 {
			t.Errorf("%s is a %d from %v to %v, want %v", name, o.Shape, low, high, want)
		}
	}
	same(t, len(m.Objects("zone")), 2)
	same(t, m.Object("box").Rotation, math.Pi/2)
	same(t, m.Object("sign").Text, "a & b")

	chest, other := m.Object("chest"), m.Object("other")
	same(t, chest.Class+" "+other.Class, "chest mimic")
	same(t, chest.Properties.Int("gold"), 99)
	same(t, other.Properties.Int("gold"), 2)
	same(t, chest.Properties.Text("lock"), "template's")
	same(t, chest.Properties.Text("sound"), "art/creak.ogg")
	same(t, other.Flip, tiles.FlipX)
	same(t, chest.Tile, m.Tile(9))
	same(t, m.TileOfClass("chest"), m.TileIn("set", 4))
	same(t, m.TileOfClass("chest").ID, 9)
	same(t, m.Tile(8), nil)
	same(t, scene.Color(chest.Tile.Image.Pixels().NRGBAAt(10, 0)), green)
}

func TestTheJSONOfOldVersionsIsRead(t *testing.T) {
	m := load(t, `{"width": 1, "height": 1, "tilewidth": 10, "tileheight": 10, "properties": {"lives": 3},
		"tilesets": [{"firstgid": 1, "tiles": {"2": {"image": "sheet.png"}}, "tileproperties": {"2": {"hot": true}}}]}`)
	same(t, m.Properties.Int("lives"), 3)
	same(t, m.Tile(3).Properties.Bool("hot"), true)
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
