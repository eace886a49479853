package scene_test

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/rigs/allocs"
	"github.com/takt-engine/takt/rigs/fonts"
	"github.com/takt-engine/takt/scene"
)

func installedFont(t testing.TB, name string) *scene.Font {
	t.Helper()
	font, err := scene.LoadFont(fonts.File(fonts.Read(t, name)), "font.ttf")
	if err != nil {
		t.Fatal(err)
	}
	return font
}

// glyphsOf returns what a frame would draw of a text.
func glyphsOf(text scene.Text) []tables.Glyph {
	text.DrawWhole()
	return private.Of(text.Image()).Mosaic.Glyphs
}

func glyphsIn(font *scene.Font, text string) []tables.Glyph {
	return glyphsOf(scene.New().Screen.AddText(text, scene.TextStyle{Font: font, Size: 80}))
}

func TestEachClusterComesWholeFromTheFirstFontThatHasIt(t *testing.T) {
	builtin, dejaVu := scene.DefaultFont(), installedFont(t, fonts.DejaVu)
	devanagari, emoji := installedFont(t, fonts.Devanagari), installedFont(t, fonts.Emoji)
	chain := builtin.WithFallback(dejaVu).WithFallback(devanagari.WithFallback(emoji))
	tests := []struct {
		text   string
		from   *scene.Font
		glyphs int
	}{
		{text: "1", from: builtin, glyphs: 1},
		{text: "e\u0301", from: builtin, glyphs: 1}, // it lacks the accent, but has é
		{text: "q\u0301", from: dejaVu, glyphs: 2},
		{text: "א", from: dejaVu, glyphs: 1},
		{text: "कि", from: devanagari, glyphs: 2},
		{text: "😀", from: emoji, glyphs: 1}, // though DejaVu has it too
		{text: "😀\ufe0e", from: dejaVu, glyphs: 1},
		{text: "♥", from: builtin, glyphs: 1},
		{text: "♥\ufe0f", from: emoji, glyphs: 1},
		{text: "1\ufe0f\u20e3", from: emoji, glyphs: 1},
		{text: "🇯🇵", from: emoji, glyphs: 1},
		{text: "👍🏽", from: emoji, glyphs: 1},
		{text: "👩\u200d🚀", from: emoji, glyphs: 1},
		{text: "\U0010fffd", from: builtin, glyphs: 1},
	}
	for _, test := range tests {
		got := glyphsIn(chain, "x"+test.text+"x")
		want := glyphsIn(test.from, test.text)
		if len(got) != test.glyphs+2 || got[1].Bitmap != want[0].Bitmap || got[test.glyphs+1].Bitmap != got[0].Bitmap {
			t.Errorf("%+q is %v, and in its own font %v", test.text, got, want)
		}
		isColor := got[1].Ink == tables.ColorInk
		if isColor != (test.from == emoji) {
			t.Errorf("%+q is in colour: %v", test.text, isColor)
		}
	}
}

func TestANilFontIsTheBuiltInOne(t *testing.T) {
	var none *scene.Font
	want := scene.TextStyle{}.Measure("Hello")
	for _, font := range []*scene.Font{{}, scene.DefaultFont(), none.WithFallback(nil), none.WithFallback()} {
		got := (scene.TextStyle{Font: font}).Measure("Hello")
		if got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func TestAFontWithNothingToDrawIsRefusedByName(t *testing.T) {
	_, err := scene.LoadFont(fonts.File(fonts.With(t, map[string][]byte{"glyf": nil, "loca": nil})), "font.ttf")
	if err == nil || !strings.Contains(err.Error(), "font.ttf") || !strings.Contains(err.Error(), "no outlines") {
		t.Errorf("got %v", err)
	}
}

func TestAVeryLongParagraphWraps(t *testing.T) {
	hebrew := installedFont(t, fonts.DejaVu)
	for _, part := range []string{"some words ", "m", "שלום 12 "} {
		text := strings.Repeat(part, 100_000/len([]rune(part)))
		style := scene.TextStyle{Font: hebrew}
		line := style.Measure(text)
		style.Width = 500
		size := style.Measure(text)
		area := size[0] * size[1] / (line[0] * line[1])
		if size[0] > 500 || area < 0.9 || area > 1.1 {
			t.Errorf("%q is %v when wrapped, and else %v", part, size, line)
		}
	}
}

func TestOddStylesGiveFiniteText(t *testing.T) {
	nan, infinity := float32(math.NaN()), float32(math.Inf(1))
	odd := []float32{0, -20, nan, infinity, -infinity, 1e30, 1e-40, 0.01}
	for _, size := range odd {
		for _, width := range odd {
			style := scene.TextStyle{Size: size, Width: width, Shadow: true}
			text := scene.New().Screen.AddText("Two \xff\xc3words", style)
			_, bottom := text.Caret(5)
			area := float64(text.Size()[0]) * float64(text.Size()[1])
			index := text.IndexAt(vec2{size, width})
			if !(area > 0 && area < 1e20) || math.IsNaN(float64(bottom.Len())) || index < 0 || index > 11 {
				t.Errorf("%+v is %v large, with a caret at %v and index %d", style, text.Size(), bottom, index)
			}
			for _, g := range glyphsOf(text) {
				if g.Bitmap.Pixels.Rect.Dy() > 300 {
					t.Fatalf("%+v has a glyph of %v", style, g.Bitmap.Pixels.Rect)
				}
			}
		}
	}
}

func TestFontsMayBeUsedOnAnyGoroutine(t *testing.T) {
	style := scene.TextStyle{Font: scene.DefaultFont().WithFallback(installedFont(t, fonts.DejaVu)), Width: 70}
	words := func(i int) string { return fmt.Sprintf("שלום %d office %c", i, 'Ѐ'+i) }
	var sizes [4][100]vec2
	var group sync.WaitGroup
	for worker := range sizes {
		group.Go(func() {
			for i := range sizes[worker] {
				sizes[worker][i] = style.Measure(words(i))
			}
		})
	}
	text := scene.New().Screen.AddText("", style)
	var want [100]vec2
	for i := range want {
		glyphsOf(text.SetText(words(i)))
		text.Caret(i)
		want[i] = text.Size()
	}
	group.Wait()
	for _, got := range sizes {
		if got != want {
			t.Fatal("the sizes differ")
		}
	}
}

// changingTexts are kinds of label, each as what it says at a step.
var changingTexts = []struct {
	name, font string
	width      float32
	at         func(step int) string
}{
	{name: "score", at: func(step int) string { return "score " + strconv.Itoa(10_000+step) }},
	{name: "kerned", font: fonts.NotoSans, at: func(step int) string { return "Profit " + strconv.Itoa(10_000+step) }},
	{name: "timer", font: fonts.DejaVu, at: func(step int) string { return fmt.Sprintf("%06.2f", float64(step)/60) }},
	{name: "arabic", font: fonts.DejaVu, at: func(step int) string { return "النقاط: " + strconv.Itoa(10_000+step) }},
	{name: "hindi", font: fonts.Devanagari, at: func(step int) string { return "अंक " + strconv.Itoa(10_000+step) }},
	{name: "emoji", font: fonts.Emoji, at: func(step int) string { return "❤️ " + strconv.Itoa(10_000+step) }},
	{name: "typewriter", font: fonts.NotoSans, width: 300, at: func(step int) string {
		return strings.Repeat("A fine story, told at a walk. ", 10)[:step%300]
	}},
	{name: "log", at: func(step int) (lines string) {
		for i := range 20 {
			lines += fmt.Sprintf("Line %d: something has happened\n", 10_000+step+i)
		}
		return lines
	}},
}

// forChangingTexts runs a function for each, with one that takes its label a step on and draws it.
func forChangingTexts[T interface {
	testing.TB
	Run(string, func(T)) bool
}](t T, run func(t T, change func())) {
	for _, kind := range changingTexts {
		t.Run(kind.name, func(t T) {
			style := scene.TextStyle{Width: kind.width}
			if kind.font != "" {
				style.Font = installedFont(t, kind.font)
			}
			if kind.font == fonts.Emoji {
				style.Font = scene.DefaultFont().WithFallback(style.Font)
			}
			texts := make([]string, 6000)
			for i := range texts {
				texts[i] = kind.at(i * 7)
			}
			label := scene.New().Screen.AddText("", style)
			step := 0
			run(t, func() {
				label.SetText(texts[step%len(texts)]).DrawWhole()
				step++
			})
		})
	}
}

func TestTextThatWasNeverSeenAllocatesNothing(t *testing.T) {
	forChangingTexts(t, func(t *testing.T, change func()) {
		if strings.HasSuffix(t.Name(), "hindi") {
			t.Skip("a new run of a complex script takes HarfBuzz, which allocates")
		}
		if allocs.HasRaceDetector() && strings.HasSuffix(t.Name(), "typewriter") {
			t.Skip("under the race detector go-text allocates to find where lines may break")
		}
		manyChanges := func() {
			for range 2000 {
				change()
			}
		}
		if got := allocs.Of(manyChanges); got > 0 {
			t.Errorf("%v allocations", got)
		}
	})
}

func BenchmarkChangingText(b *testing.B) {
	forChangingTexts(b, func(b *testing.B, change func()) {
		b.ReportAllocs()
		for b.Loop() {
			change()
		}
	})
}
