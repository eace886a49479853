package shaders_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/takt-engine/takt/shaders"
)

func parse(t *testing.T, text string) *shaders.Source {
	t.Helper()
	source, err := shaders.Parse("inline.frag", text)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

func TestParseIncludesTaktsFilesAndNoOthers(t *testing.T) {
	source := parse(t, "#include \"takt/pass.vert\"\nmine")
	if source.Name() != "inline.frag" || !slices.Equal(source.Files(), []string{"inline.frag", "takt/pass.vert"}) {
		t.Errorf("%s is made of %q", source.Name(), source.Files())
	}
	if text := source.Text(); !strings.Contains(text, "gl_VertexID") || !strings.HasSuffix(text, "\nmine\n") {
		t.Errorf("the text is %q", text)
	}

	for text, want := range map[string]string{
		"\n#include \"source.go\"": "inline.frag:2: cannot read source.go",
		"#version 460":             "inline.frag:1: #version 460",
		"a\x00b":                   "inline.frag is not text",
	} {
		_, err := shaders.Parse("inline.frag", text)
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestMentionsFindsWholeWordsInYourOwnCode(t *testing.T) {
	source, err := load(map[string]string{
		"fx/a.frag": "#include \"takt/pass.vert\"\n#include \"b\"\nif(x)discard; // remark\n/* aside */ uTimeScale",
		"fx/b":      "included",
	})
	if err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]bool{
		"discard":     true,
		"included":    true,
		"uTimeScale":  true,
		"uTime":       false,
		"remark":      false,
		"aside":       false,
		"gl_VertexID": false,
	} {
		if got := source.Mentions(word); got != want {
			t.Errorf("Mentions(%q) is %v", word, got)
		}
	}
}
