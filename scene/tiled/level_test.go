package tiled_test

import (
	"encoding/base64"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
	"github.com/takt-engine/takt/scene/tiles"
)

func TestLayersLieBehindTheWorldUpToTheFront(t *testing.T) {
	m := load(t, tmx(`backgroundcolor="#0000ff"`, tileSet(""), csvLayer(`name="Floor"`, "1,1,1,0,0,0,0,0"),
		`<group name="Roofs">`, csvLayer(`name="Roof"`, "0,0,2,0,0,0,0,0"), `</group>`))
	st := newStage(t, m, image.Point{}, tiled.Options{Front: "Roofs"})
	st.World.AddRect(vec2{10, 0}, vec2{20, 10}, yellow)
	st.shows(pixels{{5, 5}: red, {15, 5}: yellow, {25, 5}: green, {35, 5}: blue})

	st.level.Layers("Roofs")[0].Hidden = true
	st.level.Tiles("Floor").Set(image.Pt(3, 0), 2)
	st.shows(pixels{{25, 5}: yellow, {35, 5}: green})
	same(t, add(t, m, tiled.Options{}).Tiles("Floor").At(image.Pt(3, 0)), tiles.Empty)

	st.level.Remove()
	same(t, len(st.Layers()), 1)
	_, err := m.AddTo(st.Scene, tiled.Options{Solid: []string{"Wals"}})
	wantError(t, err, `map.tmx has no layer or group "Wals"`, `"Floor" "Roof"`)
}

// In Tiled, a layer is moved by (1 - parallax) times the way from the origin to the middle of the view.
func TestParallaxIsAsInTiledWhateverTheViewsSize(t *testing.T) {
	m := load(t, tmx(`parallaxoriginx="20" parallaxoriginy="8"`, tileSet(""),
		csvLayer(`parallaxx="0.5" parallaxy="0" offsetx="4"`, "1,0,0,0,0,0,0,0")))
	for _, side := range []int{80, 120} {
		st := newStage(t, m, image.Pt(side, side), tiled.Options{})
		st.CenterOn(vec2{40, 30})
		corner := image.Pt(4+(40-20)/2, 30-8).Sub(image.Pt(40-side/2, 30-side/2))
		st.shows(pixels{
			corner: red, corner.Add(image.Pt(9, 9)): red,
			corner.Sub(image.Pt(1, 0)): scene.Black, corner.Sub(image.Pt(0, 1)): scene.Black,
		})
	}
}

const blinks = `<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="200"/>
</animation></tile>`

func TestAnimatedTilesAndObjectsGoInStepByGameTime(t *testing.T) {
	m := load(t, tmx("", tileSet(blinks), csvLayer(`name="a"`, "1,0,0,0,0,0,0,0"),
		`<objectgroup><object gid="1" x="10" y="10"/><object name="own" gid="1" x="20" y="10"/></objectgroup>`))
	st := newStage(t, m, image.Point{}, tiled.Options{})
	st.level.Sprite(m.Object("own")).SetImage(m.Tile(4).Image)
	st.Run(5)
	st.shows(pixels{{5, 5}: green, {15, 5}: green, {25, 5}: yellow})

	st.Run(1) // a tenth of a second
	st.level.Tiles("a").Set(image.Pt(3, 0), 1)
	later, err := m.AddTo(st.Scene, tiled.Options{})
	check(t, err)
	for _, layer := range later.Layers("") {
		layer.Offset = vec2{0, 10}
	}
	st.shows(pixels{{5, 5}: blue, {15, 5}: blue, {25, 5}: yellow, {35, 5}: blue, {5, 15}: blue, {15, 15}: blue})
	st.Run(11)
	st.shows(pixels{{5, 5}: blue, {15, 5}: blue})
	st.Run(1)
	st.shows(pixels{{5, 5}: green, {15, 5}: green, {35, 5}: green, {15, 15}: green})
}

func TestTilesCanFillTheirCellsAndKeepTheirShape(t *testing.T) {
	set := func(first, mode string) string {
		return `<tileset firstgid="` + first + `" tilerendersize="grid" fillmode="` + mode + `">
			<tile id="0" width="20" height="10"><image source="sheet.png"/></tile></tileset>`
	}
	m := load(t, tmx("", set("1", "stretch"), set("2", "preserve-aspect-fit"), csvLayer("", "1,0,2,0,0,0,0,0"),
		`<objectgroup><object gid="2" x="0" y="20" width="40" height="10"/></objectgroup>`))
	newStage(t, m, image.Point{}, tiled.Options{}).shows(pixels{
		{3, 0}: red, {6, 9}: green, {10, 5}: scene.Black,
		{21, 1}: scene.Black, {21, 3}: red, {29, 6}: green, {29, 8}: scene.Black,
		{9, 15}: scene.Black, {10, 15}: red, {29, 15}: green, {30, 15}: scene.Black,
	})
}

func TestObjectsAreDrawnFromTheTopDownOrAsListed(t *testing.T) {
	objects := `<object gid="1" x="0" y="14"/><object gid="2" x="0" y="10"/><object gid="3" y="14" visible="0"/>`
	m := load(t, tmx("", tileSet(""), `<objectgroup>`+objects+`</objectgroup>`,
		`<objectgroup draworder="index" offsetx="20">`+objects+`</objectgroup>`))
	newStage(t, m, image.Point{}, tiled.Options{}).shows(pixels{{5, 7}: red, {25, 7}: green})
}

func TestTextIsSetInItsBox(t *testing.T) {
	m := load(t, tmx("", `<objectgroup><object name="sign" x="10" y="20" width="100" height="60">
		<text pixelsize="20" color="#00ff00" halign="right" valign="bottom">Exit</text></object></objectgroup>`))
	st := newStage(t, m, image.Pt(120, 100), tiled.Options{})
	ink := desktop.Find(st.Picture(), 0x00ff00)
	if !ink.In(image.Rect(70, 55, 110, 80)) || ink.Dx() < 25 {
		t.Errorf("the text covers %v", ink)
	}
}

func TestASmallPatternIsRepeatedWithFewSprites(t *testing.T) {
	stripes := paint(2, 1, func(x, _ int) scene.Color { return [...]scene.Color{red, green}[x] })
	m := load(t, tmx("", `<imagelayer name="a" repeatx="1" repeaty="1"><image source="a.png"/></imagelayer>`,
		`<imagelayer><image format="png"><data encoding="base64">`+base64.StdEncoding.EncodeToString([]byte(stripes))+
			`</data></image></imagelayer>`), "a.png", stripes)
	st := newStage(t, m, image.Pt(200, 200), tiled.Options{})
	st.Camera2D.Scroll = vec2{-1001, -777}
	st.shows(pixels{{0, 0}: green, {199, 199}: red})
	if sprites := st.level.Layer("a").Len(); sprites > 25 {
		t.Errorf("it takes %d sprites", sprites)
	}

	// What is one pixel high is not taken for a small tile that stands for several.
	st.level.Layer("a").Hidden = true
	st.Camera2D.Scroll = vec2{}
	st.shows(pixels{{0, 0}: red, {1, 0}: green, {0, 1}: scene.Black, {2, 0}: scene.Black})
}

func solid(value string) string {
	return `<properties><property name="solid" type="bool" value="` + value + `"/></properties>`
}

func TestWhatIsSolid(t *testing.T) {
	// The first tile says nothing, the second is solid, the third is not, and the fourth has a shape.
	set := tileSet(`<tile id="1">` + solid("true") + `</tile><tile id="2">` + solid("false") + `</tile>
		<tile id="3"><objectgroup><object x="6" y="1" width="4" height="5"/><object x="1" y="3"><point/></object>
		</objectgroup></tile>`)
	row := func(cells string) string { return csvLayer(`name="Walls"`, cells+",0,0,0,0") }
	group := func(content ...string) string { return `<group name="All">` + strings.Join(content, "") + `</group>` }
	objects := func(text string) string { return `<objectgroup name="Walls">` + text + `</objectgroup>` }
	walls := tiled.Options{Solid: []string{"Walls"}}
	all := tiled.Options{Solid: []string{"All"}}
	line := `<object x="7">` + solid("true") + `<polyline points="0,0 0,9"/></object>`
	const free = 100
	tests := []struct {
		name, layers string
		options      tiled.Options
		stop         float32 // of a box that comes from the left, between 2 and 4 down
	}{
		{name: "a plain tile", layers: row("1,1,1,1"), stop: free},
		{name: "a tile's property", layers: row("1,3,2,0"), stop: 20},
		{name: "another property", layers: row("2,2,0,0"), options: tiled.Options{SolidProperty: "hard"}, stop: free},
		{name: "a shape", layers: row("0,4,0,0"), stop: 16},
		{name: "a mirrored shape", layers: row("0,2147483652,0,0"), stop: 10},
		{name: "a shape upside down", layers: row("0,1073741828,0,0"), stop: 16},
		{name: "a shape that is turned out of the way", layers: row("0,536870916,0,0"), stop: free},
		{name: "a group's property", layers: group(solid("true"), row("3,1,0,0")), stop: 10},
		{name: "a group that is not", layers: group(solid("false"), row("2,4,0,0")), stop: free},
		{name: "a layer by name", layers: row("3,0,1,0") + csvLayer("", "2,2,2,2,0,0,0,0"), options: walls, stop: 20},
		{name: "a group by name", layers: group(row("0,1,0,0")), options: all, stop: 10},
		{name: "but not against its word", layers: group(solid("false"), row("0,1,0,0")), options: all, stop: free},
		{name: "the nearer layer", layers: row("0,0,0,2") + row("0,2,0,0") + row("0,0,2,0"), stop: 10},
		{name: "hidden", layers: csvLayer(`visible="0" offsetx="3" offsety="-10"`, "0,0,0,0,0,2,0,0"), stop: 13},
		{name: "a backdrop", layers: csvLayer(`parallaxx="0.5"`, "2,2,2,2,0,0,0,0"), stop: free},
		{name: "a plain object", layers: objects(`<object x="7" width="1" height="9"/>`), stop: free},
		{name: "an object", layers: objects(`<object x="7" width="1" height="9"/>`), options: walls, stop: 7},
		{name: "a line", layers: objects(line), stop: 7},
		{name: "a solid tile as an object", layers: objects(`<object gid="2" x="7" y="10"/>`), stop: 7},
		{name: "a tile with a shape as an object", layers: objects(`<object gid="4" x="7" y="10"/>`), stop: 13},
		{name: "but if false", layers: objects(`<object gid="4" y="10">` + solid("false") + `</object>`), stop: free},
		{name: "its shape", layers: objects(`<object gid="4" x="7" y="10" width="20"/>`), options: walls, stop: 19},
	}
	for _, test := range tests {
		level := add(t, load(t, tmx("", set, test.layers)), test.options)
		moved, blocked := level.Sweep(vec2{-2, 2}, vec2{0, 4.5}, vec2{free, 0})
		if moved != (vec2{test.stop, 0}) || blocked[0] != (test.stop != free) {
			t.Errorf("%s: a box moved by %v, blocked %v; want %v", test.name, moved, blocked, test.stop)
		}
	}
}

func TestACollisionShapeMayComeFromATemplate(t *testing.T) {
	set := tileSet(`<tile id="0"><objectgroup><object template="post.tx" x="6"/></objectgroup></tile>`)
	// The template names the tile set that names it.
	post := `<template><tileset source="set.tsx"/><object name="post" width="2" height="10"/></template>`
	m := load(t, tmx("", `<tileset source="set.tsx"/>`, csvLayer("", "0,1,0,0,0,0,0,0"),
		`<objectgroup><object template="post.tx"/></objectgroup>`), "set.tsx", set, "post.tx", post)
	moved, _ := add(t, m, tiled.Options{}).Sweep(vec2{-2, 2}, vec2{0, 4}, vec2{100, 0})
	same(t, moved[0], 16)
	same(t, m.Tile(1).Shapes[0].Name, "post")
}

func TestASolidObjectGoesWithItsSprite(t *testing.T) {
	m := load(t, tmx("", tileSet(""), `<objectgroup name="a"><object name="door" gid="1" x="7" y="10"/></objectgroup>`))
	level := add(t, m, tiled.Options{Solid: []string{"a"}})
	walk := func() float32 {
		moved, _ := level.Sweep(vec2{-2, 2}, vec2{0, 4}, vec2{100, 0})
		return moved[0]
	}
	door := level.Sprite(m.Object("door")).Move(vec2{5, 0})
	same(t, walk(), 12)
	level.Layer("a").Offset[0] = 30
	same(t, walk(), 42)
	door.Remove()
	same(t, walk(), 100)
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	m := load(t, tmx("", tileSet(blinks), csvLayer(`name="a"`, "1,2,3,4,1,2,3,4"),
		`<objectgroup name="b"><object gid="1" x="10" y="10"/></objectgroup>`))
	s := scene.New()
	level, err := m.AddTo(s, tiled.Options{Solid: []string{"a", "b"}})
	check(t, err)
	frames := func() {
		for i := range 40 {
			s.BeginTick()
			s.Camera2D.Scroll[0] = float32(i)
			level.Sweep(vec2{0, -9}, vec2{4, -5}, vec2{20, 20})
			m.Properties.Bool("none")
			s.EndTick(1.0 / 60)
			private.Of(s).Resolve(0.5)
		}
	}
	same(t, allocs.Of(frames), 0)
}

func TestAReplayDoesNotDependOnWhatWasDrawn(t *testing.T) {
	m := load(t, tmx("", tileSet(blinks), csvLayer(`name="a"`, "1,0,0,0,0,0,0,0"),
		`<objectgroup><object name="coin" gid="1" x="10" y="10"/></objectgroup>`))
	play := func(drawn bool, change func(*tiled.Level)) string {
		s := scene.New()
		level, err := m.AddTo(s, tiled.Options{})
		check(t, err)
		audit := private.Of(s).Audit()
		for tick := range 10 {
			audit.Begin()
			s.BeginTick()
			level.Sprite(m.Object("coin")).Move(vec2{1, 0})
			if tick == 8 {
				change(level)
			}
			s.EndTick(1.0 / 60)
			audit.End()
			if drawn {
				private.Of(s).Resolve(1)
			}
		}
		return fmt.Sprint(audit.AppendSums(nil))
	}
	nothing := func(*tiled.Level) {}
	plain := play(false, nothing)
	same(t, play(true, nothing), plain)
	for name, change := range map[string]func(*tiled.Level){
		"a flip":    func(l *tiled.Level) { l.Tiles("a").SetFlip(image.Pt(0, 0), tiles.FlipY) },
		"a tile":    func(l *tiled.Level) { l.Tiles("a").Set(image.Pt(1, 0), 1) },
		"an object": func(l *tiled.Level) { l.Sprite(m.Object("coin")).SetHidden(true) },
	} {
		if play(true, change) == plain {
			t.Errorf("%s is not in the checksums", name)
		}
	}
}
