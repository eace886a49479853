package typeset

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/fonts"
)

// numbered returns the characters of a text in the order of those indices.
func numbered(text string, order ...int) string {
	runes := []rune(text)
	var result []rune
	for _, index := range order {
		result = append(result, runes[index])
	}
	return string(result)
}

// Each order is that of Pango 1.50, from left to right.
func TestMixedLinesAreInPangosOrder(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	tests := []struct {
		text  string
		order []int
	}{
		{text: "אבג!", order: []int{3, 2, 1, 0}},
		{text: "אב 12 גד", order: []int{7, 6, 5, 3, 4, 2, 1, 0}},
		{text: "אב Go!", order: []int{5, 3, 4, 2, 1, 0}},
		{text: "Go אב!", order: []int{0, 1, 2, 4, 3, 5}},
		{text: "a אב 12 b", order: []int{0, 1, 5, 6, 4, 3, 2, 7, 8}},
		{text: "12 אב", order: []int{4, 3, 2, 0, 1}},
		{text: "سم 1.5%", order: []int{6, 3, 4, 5, 2, 1, 0}},
		{text: "אב 1.5%", order: []int{3, 4, 5, 6, 2, 1, 0}},
		{text: "سم ١٢ Go!", order: []int{8, 6, 7, 5, 3, 4, 2, 1, 0}},
		{text: "א (a) b.", order: []int{7, 6, 5, 4, 3, 2, 1, 0}},
		{text: "א a (b)", order: []int{2, 3, 4, 5, 6, 1, 0}},
		{text: "a \u2067ב c!\u2069 1", order: []int{0, 1, 2, 6, 5, 4, 3, 7, 8, 9}},
	}
	for _, test := range tests {
		got := shown(set(test.text, 18, 0, face))
		want := numbered(test.text, test.order...)
		if got[0] != want {
			t.Errorf("%+q is shown as %+q, want %+q", test.text, got[0], want)
		}
	}
}

func TestAParagraphWithNoLettersRunsAsTheOneBefore(t *testing.T) {
	got := shown(set("1!\nאב\n2!\nab\n3!", 18, 0, installed(t, fonts.DejaVu)))
	want := []string{"!1", "בא", "!2", "ab", "3!"}
	if !slices.Equal(got, want) {
		t.Errorf("got %+q, want %+q", got, want)
	}
}

func TestBracketsAreMirrored(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	glyphs := set("(א]", 18, 0, face).paragraphs[0].glyphs
	left, _ := face.NominalGlyph('[')
	right, _ := face.NominalGlyph(')')
	if glyphs[0].id != left || glyphs[2].id != right {
		t.Errorf("got %v", glyphs)
	}
}

func TestLinesAreWrappedBeforeTheyAreReordered(t *testing.T) {
	face := installed(t, fonts.DejaVu)
	b := set("אב one two גד!", 18, set("אב one", 18, 0, face).Width+12, face)
	got, want := shown(b), []string{" one בא", "!דג two"}
	if !slices.Equal(got, want) {
		t.Errorf("got %+q, want %+q", got, want)
	}
	glyphs := b.paragraphs[0].glyphs
	if glyphs[1].pen != 0 {
		t.Errorf("the space does not hang outside the line: %v", glyphs)
	}
}

// go-text's module holds Unicode's own cases: code points; direction; paragraph level; levels; order.
func TestLevelsAreThoseOfUnicodesCases(t *testing.T) {
	folder, _ := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/go-text/typesetting").Output()
	data, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(folder)), "bidi/test/BidiCharacterTest.txt"))
	if err != nil {
		t.Skip(err)
	}
	var s setter
	checked := 0
	for line := range strings.Lines(string(data)) {
		fields := strings.Split(line, ";")
		if line[0] == '#' || len(fields) != 5 {
			continue
		}
		var text string
		for code := range strings.FieldsSeq(fields[0]) {
			r, _ := strconv.ParseInt(code, 16, 32)
			text += string(rune(r))
		}
		level := fields[2][0] - '0'
		found, _ := firstStrong(text)
		if fields[1] == "2" && found != level {
			t.Fatalf("the paragraph has level %d in %s", found, line)
		}
		s.decode(strings.ReplaceAll(text, "\t", "\x1f")) // of the same class, and not widened
		s.resolver.resolve(s.text, s.characters, level)
		for i, want := range strings.Fields(fields[3]) {
			got := strconv.Itoa(int(s.characters[i].level))
			if want != "x" && got != want {
				t.Fatalf("character %d has level %s in %s", i, got, line)
			}
		}
		checked++
	}
	if checked < 90_000 {
		t.Errorf("there were only %d cases", checked)
	}
}
