package shaders_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/shaders"
)

func load(files map[string]string) (*shaders.Source, error) {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return shaders.Load(fsys, "fx/a.frag")
}

func TestIncludesAreReadOnceBesideTheirFile(t *testing.T) {
	main := []string{
		"\uFEFF// é",
		"#version 410 core",
		`  # include "lib\b c.glsl" // why`,
		"/*",
		`#include "gone"`,
		"*/",
		"#include <../d.glsl>",
		"A",
	}
	source, err := load(map[string]string{
		"fx/a.frag":       strings.Join(main, "\r\n"),
		"fx/lib/b c.glsl": "#include \"../../d.glsl\"\nB",
		"d.glsl":          "#include \"fx/a.frag\"\nD",
	})
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(strings.Fields(source.Text("X 1")), " ")
	if got != "#version 410 core #define X 1 D B A" || len(source.Files()) != 3 {
		t.Errorf("%q from %q", got, source.Files())
	}
}

func TestBadSourcesNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n#include \"gone.glsl\"": "fx/a.frag:2: cannot read fx/gone.glsl",
		"#include gone":            "fx/a.frag:1: #include needs",
		"#include \"../../x\"":     "outside",
		"\n\n#version 460":         "fx/a.frag:3: #version 460",
		"a\x00b":                   "not text",
		strings.Repeat(" ", 5<<20): "limit of 4 MiB",
	} {
		_, err := load(map[string]string{"fx/a.frag": text})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", text, err, want)
		}
	}
}

// lineOf returns the number of the first line of a text that has a word.
func lineOf(text, word string) int {
	before, _, _ := strings.Cut(text, word)
	return 1 + strings.Count(before, "\n")
}

func TestEachDriversLogIsExplained(t *testing.T) {
	source, err := load(map[string]string{"fx/a.frag": "\n#include \"b\"\nmain", "fx/b": "\n\nwrong"})
	if err != nil {
		t.Fatal(err)
	}
	line := lineOf(source.Text("X"), "wrong")
	for _, form := range []string{"0:%d(5): error: no", "0(%d) : error: no", "ERROR: 0:%d: no"} {
		if got := source.Explain(fmt.Sprintf(form, line), "X"); got != "fx/b:3: error: no" {
			t.Errorf("%s gave %q", form, got)
		}
	}
}

// Every shader in the tree, and each whole one in the docs, is valid with no features and with all.
func TestAllOurGLSLIsValid410(t *testing.T) {
	desktop.Need(t, "glslangValidator")
	root, checked := os.DirFS(".."), 0
	every := strings.Fields("COLOR_MAP ROUGHNESS_MAP NORMAL_MAP OCCLUSION_MAP EMISSIVE_MAP MAP_TRANSFORMS NORMALS COLORS SKIN CUTOUT BLEND SHADOWS LIGHTS FANCY")
	validate := func(fsys fs.FS, name, stage string) {
		source, err := shaders.Load(fsys, name)
		if checked++; err != nil {
			t.Fatal(err)
		}
		for _, defines := range [][]string{nil, every, {"UNLIT", "MATTE", "SHADOW_PASS"}} {
			command := exec.Command("glslangValidator", "--stdin", "-S", stage)
			command.Stdin = strings.NewReader(source.Text(defines...))
			if out, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s", source.Explain(string(out), defines...))
			}
		}
	}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if ext := path.Ext(name); ext == ".vert" || ext == ".frag" {
			validate(root, name, ext[1:])
		}
		return err
	})
	page, _ := os.ReadFile(filepath.Join("..", "docs", "shaders.md"))
	for _, block := range regexp.MustCompile("(?s)```glsl\n(.*?)```").FindAllSubmatch(page, -1) {
		validate(fstest.MapFS{"page": {Data: block[1]}}, "page", map[bool]string{true: "vert", false: "frag"}[strings.Contains(string(block[1]), "emit(")])
	}
	if err != nil || checked < 18 {
		t.Errorf("only %d were checked: %v", checked, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add("#version 410\n#include \"b\"\n/* x */ a", "#include \"takt/pass.glsl\"\n#include <a.frag>", "0:3(1): error")
	f.Add("uniform float iTime;\n#include \"b\"", "void mainImage(out vec4 c, vec2 p) {}", "0(40) : error")
	f.Fuzz(func(t *testing.T, a, b, log string) {
		source, err := load(map[string]string{"fx/a.frag": a, "fx/b": b})
		if err != nil {
			return
		}
		if !strings.HasPrefix(source.Text(), "#version 410 core\n") || source.Explain(log) == "" {
			t.Error(source.Text())
		}
	})
}
