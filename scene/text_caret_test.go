package scene_test

import (
	"slices"
	"testing"

	"github.com/takt-engine/takt/rigs/fonts"
	"github.com/takt-engine/takt/scene"
)

func TestCaretsStandBetweenCharacters(t *testing.T) {
	font := installedFont(t, fonts.DejaVu).WithFallback(installedFont(t, fonts.Emoji))
	plain := scene.TextStyle{Font: font, Size: 20}
	width := func(text string) float32 { return plain.Measure(text)[0] }
	height := plain.Measure("")[1]
	const astronaut = "👩\u200d🚀"
	tests := []struct {
		name, before, after string // the caret stands between the two
		width               float32
		align               scene.Align
		x                   float32
		line                float32
	}{
		{name: "empty"},
		{name: "within", before: "no", after: "un", x: width("no")},
		{name: "end", before: "no ", x: width("no ")},
		{name: "ligature", before: "f", after: "fi", x: width("ffi") / 3},
		{name: "accent", before: "q\u0301", after: "u", x: width("q")},
		{name: "emoji", before: astronaut, after: astronaut, x: width("🚀")},
		{name: "tab", before: "a\t", after: "b", x: width("a    ")},
		{name: "before CRLF", before: "a", after: "\r\nb", x: width("a")},
		{name: "after CRLF", before: "a\r\n", after: "b", line: 1},
		{name: "last line empty", before: "a\n\n", line: 2},
		{name: "not UTF-8", before: "\xff\xff", after: "a", x: width("\ufffd\ufffd")},
		{name: "Hebrew start", after: "אבג", x: width("אבג")},
		{name: "Hebrew within", before: "א", after: "בג", x: width("בג")},
		{name: "Hebrew end", before: "אבג"},
		{name: "Arabic ligature", before: "ل", after: "ا", x: width("لا") / 2},
		{name: "number in Hebrew", before: "א 1", after: "23", x: width("1")},
		{name: "Hebrew in Latin", before: "no א", after: "ב no", x: width("no ב")},
		{name: "wrapped", before: "one ", after: "two", width: 50, line: 1},
		{name: "wrapped Hebrew", before: "אבג ", after: "דה", width: 40, align: scene.Right, line: 1},
		{name: "centred", before: "a long line\n", after: "no", align: scene.Center, x: -width("no") / 2, line: 1},
		{name: "right", before: "a long line\nn", after: "o", align: scene.Right, x: -width("o"), line: 1},
	}
	for _, test := range tests {
		style := scene.TextStyle{Font: font, Size: 20, Width: test.width, Align: test.align}
		text := scene.New().Screen.AddText(test.before+test.after, style)
		top, bottom := text.Caret(len(test.before))
		want := vec2{test.x, test.line * height}
		if top.Sub(want).Len() > 0.01 || bottom.Sub(want.Add(vec2{0, height})).Len() > 0.01 {
			t.Errorf("%s: the caret is from %v to %v, want %v", test.name, top, bottom, want)
		}
		for _, miss := range []vec2{{-1, 2}, {1, height - 2}} {
			got := text.IndexAt(top.Add(miss))
			if got != len(test.before) {
				t.Errorf("%s: a click there finds %d, want %d", test.name, got, len(test.before))
			}
		}
	}
}

func TestACaretGoesWhereItsTextDoes(t *testing.T) {
	style := scene.TextStyle{}
	size := style.Measure("ab")
	text := scene.New().Screen.AddText("abc", style).At(vec2{100, 50})
	text.SetScale(vec2{2, 3}).SetRotation(3.14159265 / 2)
	top, bottom := text.Caret(2)
	want := vec2{100, 50 + 2*size[0]}
	if top.Sub(want).Len() > 0.01 || bottom.Sub(want.Sub(vec2{3 * size[1], 0})).Len() > 0.01 || text.IndexAt(top) != 2 {
		t.Errorf("it is from %v to %v, where the index is %d", top, bottom, text.IndexAt(top))
	}
}

func TestAPointOutsideFindsTheNearestIndex(t *testing.T) {
	text := scene.New().Screen.AddText("one two\nsix", scene.TextStyle{Width: 40})
	for point, want := range map[vec2]int{{-99, -99}: 0, {999, 5}: 3, {999, 25}: 7, {-99, 999}: 8, {1e30, 1e30}: 11} {
		got := text.IndexAt(point)
		if got != want {
			t.Errorf("%v finds %d, want %d", point, got, want)
		}
	}
}

func TestIndicesGoByWholeCharacters(t *testing.T) {
	characters := []string{"a", "e\u0301", "\t", "\r\n", "\n", "🇯🇵", "🇧🇷", "👩\u200d🚀", "א", " ", "\xff", "z"}
	var whole string
	starts := []int{0}
	for _, character := range characters {
		whole += character
		starts = append(starts, len(whole))
	}
	text := scene.New().Screen.AddText(whole, scene.TextStyle{Width: 30})
	for index := -2; index < len(whole)+2; index++ {
		after, _ := slices.BinarySearch(starts, max(index, 0)+1)
		for _, count := range []int{-99, -3, -1, 0, 1, 4, 99} {
			want := starts[min(max(after-1+count, 0), len(characters))]
			got := text.IndexAfter(index, count)
			if got != want {
				t.Errorf("%d after %d is %d, want %d", count, index, got, want)
			}
		}
	}
}
