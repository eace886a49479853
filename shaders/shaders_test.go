package shaders_test

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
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

// featureSets are the #defines that each shader is checked with.
var featureSets = []string{
	"",
	"COLOR_MAP ROUGHNESS_MAP NORMAL_MAP OCCLUSION_MAP EMISSIVE_MAP MAP_TRANSFORMS NORMALS COLORS SKIN CUTOUT BLEND " +
		"SHADOWS LIGHTS PARTS EDGES FROM_SRGB TONE_MAP TO_SRGB DEPTH_AS_COLOR DEPTH_AS_DEPTH",
	"COLOR_MAP NORMAL_MAP COAT_MAP NORMALS TANGENTS SKIN EIGHT_JOINTS MORPHS CLEAR_COAT GLASS " +
		"ENVIRONMENT FOG LIGHTS SPOT_SHADOWS EXPOSE BLOOM FILMIC BRIGHT_ONLY",
	"UNLIT MATTE SHADOW_PASS BILLBOARD UPRIGHT_BILLBOARD GRADIENT EACH_SAMPLE HALO_OVER_CLEAR",
	"OWN_FRAGMENT GLASS FOG BLEND BILLBOARD UPRIGHT_BILLBOARD SHADOWS",
	"LINEAR_LIGHT OWN_FRAGMENT COLOR_MAP COLOR_MAP_IS_CANVAS PARTS FILTERS EDGES MOSAICS CARRIERS BLENDS",
}

func validate(t *testing.T, source *shaders.Source, stage string) {
	t.Helper()
	for _, set := range featureSets {
		var defines []string
		for _, name := range strings.Fields(set) {
			defines = append(defines, "TAKT_"+name)
		}
		command := exec.Command("glslangValidator", "--stdin", "-S", stage)
		command.Stdin = strings.NewReader(source.Text(defines...))
		if out, err := command.CombinedOutput(); err != nil {
			t.Errorf("%s", source.Explain(strings.ReplaceAll(string(out), "stdin:", "0:"), defines...))
		}
	}
}

// Every shader in the tree, and each whole one in the docs, is valid with no features and with all.
func TestAllOurGLSLIsValid410(t *testing.T) {
	desktop.Need(t, "glslangValidator")
	root := os.DirFS("..")
	glslBlock := regexp.MustCompile("(?s)```glsl\n(.*?)```")
	checked := 0
	check := func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		switch extension := path.Ext(name); extension {
		case ".vert", ".frag", ".geom":
			source, err := shaders.Load(root, name)
			if err != nil {
				return err
			}
			validate(t, source, extension[1:])
			checked++
		case ".md":
			page, err := fs.ReadFile(root, name)
			if err != nil {
				return err
			}
			for _, block := range glslBlock.FindAllStringSubmatch(string(page), -1) {
				checked += validateBlock(t, name, block[1])
			}
		}
		return nil
	}
	if err := fs.WalkDir(root, ".", check); err != nil || checked < 30 {
		t.Errorf("only %d were checked: %v", checked, err)
	}
}

// validateBlock returns 1 for a whole shader, which it checks, and 0 for an excerpt.
func validateBlock(t *testing.T, page, text string) int {
	t.Helper()
	if !strings.Contains(text, "void main") {
		return 0
	}
	source, err := shaders.Parse(page, text)
	if err != nil {
		t.Fatal(err)
	}
	if source.Mentions("emit") || source.Mentions("gl_Position") {
		validate(t, source, "vert")
	} else {
		validate(t, source, "frag")
	}
	return 1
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
