package tiled_test

import (
	"math"
	"testing"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/scene/tiles"
)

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
