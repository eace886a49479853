package typeset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/rigs/fonts"
)

func TestLinesBreakBetweenWordsOrElseBetweenClusters(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	tests := []struct {
		text, room string // the lines are as wide as room
		want       []string
	}{
		{text: "one two three", room: "one two", want: []string{"one two ", "three"}},
		{text: "one    two", room: "one", want: []string{"one    ", "two"}},
		{text: "well-known", room: "known", want: []string{"well-", "known"}},
		{text: "a b\u00a0c", room: "a b ", want: []string{"a ", "b\u00a0c"}},
		{text: "a 0000000", room: "000", want: []string{"a ", "000", "000", "0"}},
		{text: "q\u0301q\u0301", room: ".", want: []string{"q", "q"}},
		{text: "a\tb", room: "a ", want: []string{"a\t", "b"}},
		{text: "a\r\nb\rc\u2028d\n", room: "aaa", want: []string{"a", "b", "c", "d", ""}},
	}
	for _, test := range tests {
		got := shown(set(test.text, 20, set(test.room, 20, 0, face).Width, face))
		if !slices.Equal(got, test.want) {
			t.Errorf("%q has the lines %q, want %q", test.text, got, test.want)
		}
	}
}

func TestAChangedBlockIsAsANewOne(t *testing.T) {
	choices := []*Font{NewFont(installed(t, fonts.DejaVu)), NewFont(goMedium(t), installed(t, fonts.DejaVu))}
	random := rand.New(rand.NewPCG(7, 8))
	style := Style{Font: choices[0], Size: 18, Width: 90}
	var lines []string
	var changed Block
	for range 1000 {
		at := random.IntN(len(lines) + 1)
		switch random.IntN(12) {
		case 0:
			style.Font = choices[random.IntN(2)]
		case 1:
			style.Size = float32(12 + random.IntN(3))
		case 2:
			style.Width = float32(90 * random.IntN(3))
			style.Align = random.Float32()
		case 3, 4, 5:
			lines = slices.Delete(lines, at, min(at+random.IntN(6), len(lines)))
		case 6:
			lines = slices.Insert(lines, at, []string{"", "12!"}[random.IntN(2)])
		default:
			lines = slices.Insert(lines, at, randomText(random))
		}
		text := strings.Join(lines, "\n")
		var fresh Block
		fresh.Set(text, style)
		changed.Set(text, style)
		index := random.IntN(len(text) + 1)
		x, y, _ := changed.Caret(index)
		freshX, freshY, _ := fresh.Caret(index)
		sameSize := changed.Width == fresh.Width && changed.Height == fresh.Height
		if !sameSize || x != freshX || y != freshY || !slices.Equal(drawn(&changed), drawn(&fresh)) {
			t.Fatalf("%q differs", text)
		}
	}
}

func numberedLines(first, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "This is line %d of the log.\n", first+i)
	}
	return text.String()
}

func TestALogThatScrollsSetsOnlyItsNewLine(t *testing.T) {
	b := set(numberedLines(0, 200), 18, 0, goMedium(t))
	const mark = 12345
	for _, p := range b.paragraphs[:200] {
		p.glyphs[0].dy = mark
	}
	b.Set(numberedLines(1, 200), b.style)
	for i, p := range b.paragraphs[:200] {
		kept := p.glyphs[0].dy == mark
		if kept != (i < 199) {
			t.Fatalf("line %d was kept: %v", i, kept)
		}
	}
}

func TestOnlyGlyphsNearWhatIsInSightAreDrawn(t *testing.T) {
	texts := map[string]string{"tall": numberedLines(0, 2000), "wide": strings.Repeat("A long line. ", 8000)}
	for name, text := range texts {
		b := set(text, 18, 0, goMedium(t))
		middle := mgl32.Vec2{b.Width / 2, b.Height / 2}
		sight := Area{Low: middle, High: middle.Add(mgl32.Vec2{400, 300})}
		all := drawn(b)
		var m tables.Mosaic
		covered := b.Draw(&m, 1, false, sight)

		scrolled := Area{Low: sight.Low.Add(mgl32.Vec2{100, 100}), High: sight.High.Add(mgl32.Vec2{100, 100})}
		if len(m.Glyphs) > 1000 || !covered.Holds(scrolled) || covered.Holds(Area{}) {
			t.Errorf("%s: %d of %d glyphs cover %v", name, len(m.Glyphs), len(all), covered)
		}
		for _, g := range all {
			at := mgl32.Vec2{float32(g.Origin.X), float32(g.Origin.Y)}
			if covered.Holds(Area{Low: at, High: at}) && !slices.Contains(m.Glyphs, g) {
				t.Fatalf("%s: the glyph at %v is missing", name, at)
			}
		}
	}
}

func TestTextOutOfSightHasNoGlyphs(t *testing.T) {
	b := set("Hello", 18, 0, goMedium(t))
	for _, corner := range []mgl32.Vec2{{0, 500}, {0, -500}, {500, 0}, {-500, 0}} {
		var m tables.Mosaic
		covered := b.Draw(&m, 1, false, Area{Low: corner, High: corner.Add(mgl32.Vec2{100, 100})})
		if len(m.Glyphs) > 0 || covered.Holds(Area{}) {
			t.Errorf("seen at %v it has %d glyphs, which cover %v", corner, len(m.Glyphs), covered)
		}
	}
}

func TestShadowsComeFirstAndSpacesNever(t *testing.T) {
	var m tables.Mosaic
	set("a \u2003b", 28, 0, goMedium(t)).Draw(&m, 1, true, Everywhere)
	var inks []tables.Ink
	for _, g := range m.Glyphs {
		inks = append(inks, g.Ink)
	}
	want := []tables.Ink{tables.ShadowInk, tables.ShadowInk, tables.TintInk, tables.TintInk}
	if !slices.Equal(inks, want) || m.Glyphs[0].Origin.Y != m.Glyphs[2].Origin.Y+2 {
		t.Errorf("got %v", m.Glyphs)
	}
}

func TestZoomingKeepsGlyphsAndTheirCacheWithinBounds(t *testing.T) {
	face := goMedium(t)
	b := set("Sphinx of black quartz, judge my vow", 18, 0, face)
	var m tables.Mosaic
	for density := float32(1); density < 100; density *= 1.05 {
		b.Draw(&m, density, false, Everywhere)
	}
	bytes := 0
	for _, generation := range []map[pictureKey]picture{face.pictures.recent, face.pictures.older} {
		for _, p := range generation {
			if p.bitmap != nil {
				bytes += len(p.bitmap.Pixels.Pix)
			}
		}
	}
	height := m.Glyphs[0].Bitmap.Pixels.Rect.Dy()
	if height < 150 || height > 256 || bytes > 17<<20 {
		t.Errorf("an S is %d pixels high, and the cache has %d bytes", height, bytes)
	}
}

func FuzzText(f *testing.F) {
	for _, scrap := range hardScraps {
		f.Add("a ("+scrap+") 12\r\nאב fi"+scrap, float32(30))
	}
	font := NewFont(goMedium(f), installed(f, fonts.DejaVu), installed(f, fonts.Devanagari), installed(f, fonts.Emoji))
	f.Fuzz(func(t *testing.T, text string, width float32) {
		var b Block
		b.Set(text, Style{Font: font, Size: 10, Width: width, Align: 0.5})
		drawn(&b)
		for index := 0; index < len(text); {
			x, y, height := b.Caret(index)
			foundX, foundY, _ := b.Caret(b.IndexAt(x, y+height/2))
			next := b.Step(index, 1)
			if foundX != x || foundY != y || next <= index || b.Step(next, -1) != index {
				t.Fatalf("%d is at %v, %v, found at %v, %v, and followed by %d", index, x, y, foundX, foundY, next)
			}
			index = next
		}
	})
}
