package tiled_test

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/takt-engine/takt/internal/private"
	_ "github.com/takt-engine/takt/rigs/seeded"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiled"
)

func dataLayer(attributes, data string) string {
	return tmx("", tileSet(""), `<layer name="Ground"><data `+attributes+`>`+data+`</data></layer>`)
}

// badMaps returns files by a part of the error that each must give.
func badMaps() map[string]string {
	const zlib = `encoding="base64" compression="zlib"`
	eight := pack("zlib", 1, 1, 1, 1, 1, 1, 1, 1)
	good := dataLayer(zlib, eight)
	edit := func(old, now string) string { return strings.Replace(good, old, now, 1) }
	return map[string]string{
		"is empty":                      " \n",
		"neither XML nor JSON":          "1,2,3",
		"not text in UTF-8":             swatches(red),
		`holds a "tileset"`:             tileSet(""),
		"unexpected EOF":                good[:len(good)-9],
		"cut off":                       `{"layers": [{"data": [1, 2`,
		"JSON syntax error on line 2":   "{\n" + `"a": 1,}`,
		"more after the end":            tmj("") + "{}",
		"the map has no tilewidth":      `{"frames": []}`,
		"each of the layers must be":    tmj("", "7"),
		"orientation is isometric":      edit("orthogonal", "isometric"),
		"orientation is hexagonal":      strings.Replace(tmj(""), "orthogonal", "hexagonal", 1),
		"zstd, which cannot be read":    edit("zlib", "zstd"),
		"set Tile Layer Format":         tmj("", `{"type": "tilelayer", "compression": "zstd", "data": "KLUv"}`),
		"must be one of csv, base64":    edit("base64", "base32"),
		`tilewidth of the map is "0"`:   edit(`tilewidth="10"`, `tilewidth="0"`),
		`:3: the opacity of the layer`:  edit(`name="Ground"`, `opacity="NaN"`),
		"must be #RRGGBB":               edit(`name="Ground"`, `tintcolor="red"`),
		"only 3 of its 4 by 2 cells":    dataLayer(`encoding="csv"`, "1,2,3"),
		"more than its 4 by 2 cells":    dataLayer(`encoding="csv"`, "1,1,1,1,1,1,1,1,1"),
		`"x" is not the number`:         dataLayer(`encoding="csv"`, "1,x"),
		"illegal base64":                dataLayer(zlib, "!"),
		"invalid header":                dataLayer(zlib, "AAAA"),
		`"Ground" is damaged: unexpect`: dataLayer(zlib, eight[:len(eight)-4]),
		"cannot read gone.png":          edit("sheet.png", "gone.png"),
		"cannot read sets/gone.tsx":     tmx("", `<tileset firstgid="1" source="sets/gone.tsx"/>`),
		"outside the file system":       edit("sheet.png", "../up.png"),
		"not a relative path":           edit("sheet.png", `C:\art\other.png`),
		"and not a tileset":             tmx("", `<tileset firstgid="1" source="map.tmx"/>`),
		"and not a template":            tmx("", `<objectgroup><object template="map.tmx"/></objectgroup>`),
		"map.tmx:2: map.tmx: ":          edit("sheet.png", "map.tmx"),
		`the point "1;2"`:               tmx("", `<objectgroup><object><polygon points="1;2"/></object></objectgroup>`),
		`"a\nb.png" cannot be the name`: edit("sheet.png", "a&#10;b.png"),
		`aa" cannot be the name`:        edit("sheet.png", strings.Repeat("a", 5000)),
		`"lives" is of the type int`:    tmj(`"properties": [{"name": "lives", "type": "int", "value": "many"}],`),
	}
}

func TestABadFileIsRefusedByItsNameAndTheCause(t *testing.T) {
	for want, text := range badMaps() {
		t.Run(want, func(t *testing.T) {
			_, err := tiled.Load(folderOf("map.tmx", text), "map.tmx")
			wantError(t, err, "map.tmx", want)
		})
	}
}

func TestWhatIsPastALimitIsRefusedInLittleMemory(t *testing.T) {
	const deep = 100_000
	var properties string
	for i := range 3000 {
		properties += `<property name="` + strconv.Itoa(i) + `"/>`
	}
	heir := `<object gid="1"><properties><property name="own"/></properties></object>`
	bomb := pack("gzip", make([]uint32, 1<<22)...)
	tests := []struct {
		want, text string
		megabytes  uint64
	}{
		{want: "more than its 4 by 2", text: dataLayer(`encoding="base64" compression="gzip"`, bomb), megabytes: 1},
		{want: "cells in its layers", text: tmx("", csvLayer(`width="16000000" height="16000000"`, "1")), megabytes: 1},
		{want: "cells in its layers", text: tmx("", csvLayer(`width="1" height="16000000"`, "1")), megabytes: 1},
		{want: "to 16777215", text: dataLayer("", `<chunk x="4000000000" width="1" height="1"/>`), megabytes: 1},
		{want: "nested deeper", text: tmx("", strings.Repeat("<group>", deep)), megabytes: 8},
		{want: "nested deeper", text: dataLayer("", strings.Repeat("<tile>", deep)), megabytes: 8},
		{want: "nested deeper", text: `{"a":` + strings.Repeat("[", deep), megabytes: 8},
		{want: "max depth", text: `{"data":` + strings.Repeat("[", deep), megabytes: 8},
		{want: "values", text: tmx(strings.Repeat(`a="" `, 3e6)), megabytes: 160},
		{want: "values", megabytes: 160, text: tmx("",
			`<objectgroup><object><polygon points="`+strings.Repeat("1,1 ", 3e6)+`"/></object></objectgroup>`)},
		{want: "and the like", text: `{"properties": {"a": [` + strings.Repeat("0,", 6e5) + "0]}}", megabytes: 500},
		{want: "4096 layers", text: tmx("", strings.Repeat("<imagelayer/>", 5000)), megabytes: 8},
		{want: "1024 frames", megabytes: 8, text: tmx("",
			tileSet(`<tile id="0"><animation>`+strings.Repeat("<frame/>", 2000)+`</animation></tile>`))},
		{want: "4194304 properties", megabytes: 900, text: tmx("",
			tileSet(`<tile id="0"><properties>`+properties+`</properties></tile>`),
			`<objectgroup>`+strings.Repeat(heir, 20_000)+`</objectgroup>`)},
	}
	for _, test := range tests {
		var err error
		folder := folderOf("map.tmx", test.text)
		bytes := allocated(func() { _, err = tiled.Load(folder, "map.tmx") })
		wantError(t, err, test.want)
		if bytes > test.megabytes<<20 {
			t.Errorf("%q took %d bytes", test.want, bytes)
		}
	}
}

// seeds returns maps that between them reach all that is read. The second of each is what it may name as "other".
func seeds() (all [][2]string) {
	inXML, inJSON, more := furnished()
	for i := 0; i < len(more); i += 2 {
		for _, text := range []string{inXML, strings.ReplaceAll(inJSON, `\/`, "/")} {
			if strings.Contains(text, more[i]) {
				all = append(all, [2]string{strings.ReplaceAll(text, more[i], "art/other"), more[i+1]})
			}
		}
	}
	for _, name := range []string{"csv", "xml chunk", "base64 zlib", "json", "json chunk", "json base64 gzip"} {
		all = append(all, [2]string{strings.Replace(encodings()[name], "<map ", `<map infinite="1" `, 1)})
	}
	return append(all, [2]string{strings.ReplaceAll(string(showcase("left-up")[showcaseName].Data), "../", "")})
}

func FuzzLoad(f *testing.F) {
	for _, seed := range seeds() {
		f.Add(seed[0], seed[1])
	}
	for _, text := range badMaps() {
		f.Add(text, "")
	}
	loads := newTrial()
	f.Fuzz(func(t *testing.T, text, other string) { loads(t, text, other) })
}

// Most of what a fuzzer makes is neither XML nor JSON. These files all are, and so get further.
func TestAFileWithOddNumbersIsRefusedOrUsable(t *testing.T) {
	number := regexp.MustCompile(`[" ,\[](-?[0-9][0-9.]*)[", \]}]`)
	odd := rapid.SampledFrom([]string{
		"0", "1", "2", "5", "-1", "0.5", "1e-40", "1e12", "-1e12", "3e38", "65536", "16777215", "4294967295",
	})
	loads := newTrial()
	all := seeds()
	for _, seed := range all {
		if !loads(t, seed[0], seed[1]) {
			t.Fatalf("this seed does not load:\n%s", seed)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		pair := rapid.SampledFrom(all).Draw(t, "seed")
		for range rapid.IntRange(1, 3).Draw(t, "changes") {
			text := &pair[0]
			if pair[1] != "" && rapid.Bool().Draw(t, "other") {
				text = &pair[1]
			}
			at := rapid.SampledFrom(number.FindAllStringSubmatchIndex(*text, -1)).Draw(t, "place")
			*text = (*text)[:at[2]] + odd.Draw(t, "number") + (*text)[at[3]:]
		}
		loads(t, pair[0], pair[1])
	})
}

// newTrial returns a check that whatever loads can also be added, swept and readied for drawing.
func newTrial() func(t rapid.TB, text, other string) (loads bool) {
	folder := showcase("left-up")
	_, _, more := furnished()
	maps.Copy(folder, folderOf(more...))
	return func(t rapid.TB, text, other string) bool {
		folder["map.tmx"] = &fstest.MapFile{Data: []byte(text)}
		folder["art/other"] = &fstest.MapFile{Data: []byte(other)}
		m, err := tiled.Load(folder, "map.tmx")
		if err != nil {
			return false
		}
		s := scene.New()
		s.Size = vec2{200, 200}
		level, err := m.AddTo(s, tiled.Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, layer := range level.Layers("") {
			layer.Hidden = false
		}
		s.BeginTick()
		if moved, _ := level.Sweep(vec2{-9, -9}, vec2{-1, -1}, vec2{90, 70}); !(moved.Len() < 115) {
			t.Errorf("a box moved by %v", moved)
		}
		s.EndTick(0.7)
		s.Checksum()
		private.Of(s).Resolve(0.5)
		return true
	}
}
