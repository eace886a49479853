// Package includetable holds the table of includes in docs/shaders.md to the GLSL.
package includetable

import (
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/shaders"
	"github.com/takt-engine/takt/window"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// A kind of shader has a frame for GLSL that adds to a float named sum, and a place in a scene.
type kind struct {
	file, frame string
	give        func(*scene.Scene, *scene.Shader)
}

const fragmentFrame = "void main() {\nfloat sum = 0.0;\n%s\nfragColor = vec4(sum);\n}"

var (
	sprite    = kind{file: "a.frag", frame: fragmentFrame, give: toLayer}
	mesh      = kind{file: "a.frag", frame: fragmentFrame, give: toMaterial}
	effect    = kind{file: "a.frag", frame: fragmentFrame, give: asEffect}
	pass      = kind{file: "a.frag", frame: fragmentFrame, give: asPass}
	vertex    = kind{file: "a.vert", frame: vertexFrame, give: toMaterial}
	shadertoy = kind{file: "a.frag", frame: shadertoyFrame, give: asPass}
)

const (
	vertexFrame    = "void main() {\nfloat sum = 0.0;\nemit(aPosition, aNormal);\n%s\ngl_Position.x += sum;\n}"
	shadertoyFrame = "void mainImage(out vec4 color, in vec2 at) {\nfloat sum = 0.0;\n%s\ncolor = vec4(sum);\n}"
)

func toLayer(s *scene.Scene, shader *scene.Shader) { s.World.Shader = shader }

func toMaterial(s *scene.Scene, shader *scene.Shader) {
	s.Add(scene.Cube()).SetMaterial(&scene.Material{Shader: shader})
}

func asEffect(s *scene.Scene, shader *scene.Shader) { s.Effects = []*scene.Effect{{Shader: shader}} }

func asPass(s *scene.Scene, shader *scene.Shader) { s.Passes = []*scene.Shader{shader} }

// kinds says what each include makes of a shader.
var kinds = map[string]kind{
	"sprite.glsl":    sprite,
	"surface.glsl":   mesh,
	"lighting.glsl":  mesh,
	"vertex.glsl":    vertex,
	"effect.glsl":    effect,
	"pass.glsl":      pass,
	"shadertoy.glsl": shadertoy,
}

// forAnyKind are the includes that go with each of those.
var forAnyKind = []string{"color.glsl", "tonemap.glsl"}

var (
	codeSpan = regexp.MustCompile("`([^`]+)`")
	word     = regexp.MustCompile(`\w+`)
)

func spans(text string) (found []string) {
	for _, match := range codeSpan.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// section returns the part of the page that is about the includes.
func section(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/shaders.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "\n## What the includes offer\n")
	text, _, _ = strings.Cut(text, "\n## ")
	return text
}

// table returns the declarations that the page gives for each include. A row that names none goes on from the last.
func table(t *testing.T) map[string][]string {
	t.Helper()
	_, rows, _ := strings.Cut(section(t), "| Include | Offers | Which is |\n|---|---|---|\n")
	rows, _, _ = strings.Cut(rows, "\n\n")

	offers := map[string][]string{}
	var includes []string
	for row := range strings.Lines(rows) {
		cells := strings.Split(row, "|")
		if named := spans(cells[1]); named != nil {
			includes = named
		}
		for _, include := range includes {
			offers[include] = append(offers[include], spans(cells[2])...)
		}
	}
	if len(offers) != len(kinds)+len(forAnyKind) {
		t.Fatalf("the table has the includes %v", slices.Sorted(maps.Keys(offers)))
	}
	return offers
}

// use returns GLSL that compiles only if a declaration, such as "vec2 vUV" or "float sunlit(Surface s)", is right.
func use(declaration string) string {
	typeName, names, _ := strings.Cut(declaration, " ")
	if !strings.HasSuffix(names, ")") {
		var code strings.Builder
		for name := range strings.SplitSeq(names, ", ") {
			code.WriteString(addToSum(typeName, name))
		}
		return code.String()
	}

	name, parameters, _ := strings.Cut(strings.TrimSuffix(names, ")"), "(")
	var arguments []string
	for parameter := range strings.SplitSeq(parameters, ", ") {
		parameterType, _, _ := strings.Cut(parameter, " ")
		switch parameterType {
		case "":
		case "Surface":
			arguments = append(arguments, "surface()")
		default:
			arguments = append(arguments, parameterType+"(0.5)")
		}
	}
	return addToSum(typeName, name+"("+strings.Join(arguments, ", ")+")")
}

func addToSum(typeName, value string) string {
	switch typeName {
	case "void":
		return value + ";\n"
	case "sampler2D":
		return fmt.Sprintf("sum += texture(%s, vec2(0.5)).r;\n", value)
	case "Surface":
		return fmt.Sprintf("sum += %s.alpha;\n", value)
	}
	if field, isField := strings.CutPrefix(value, "s."); isField {
		value = "surface()." + field
	}
	if value == "fragColor" { // which must be written before it is read
		return fmt.Sprintf("fragColor = %s(0.0);\n", typeName)
	}
	return fmt.Sprintf("{ %s value = %s; sum += float(value); }\n", typeName, value)
}

func TestAllThatTheTableOffersWorksInItsKindOfShader(t *testing.T) {
	offers := table(t)
	for include, k := range kinds {
		t.Run(include, func(t *testing.T) {
			var head, body strings.Builder
			for _, name := range append([]string{include}, forAnyKind...) {
				if name != "shadertoy.glsl" { // which comes by itself
					fmt.Fprintf(&head, "#include \"takt/%s\"\n", name)
				}
				for _, declaration := range offeredBy(t, offers, name) {
					body.WriteString(use(declaration))
				}
			}
			draw(t, k, head.String()+fmt.Sprintf(k.frame, body.String()))
		})
	}
}

// draw fails the test unless the renderer takes the shader.
func draw(t *testing.T, k kind, text string) {
	t.Helper()
	files := fstest.MapFS{"a.frag": {Data: []byte(`#include "takt/mesh.frag"`)}}
	files[k.file] = &fstest.MapFile{Data: []byte(text)}
	shader, err := scene.LoadShader(files, slices.Sorted(maps.Keys(files))...)
	if err != nil {
		t.Fatal(err)
	}

	s := scene.New()
	picture := scene.NewImage(image.NewNRGBA(image.Rect(0, 0, 4, 4)))
	s.World.Add(picture)
	for _, channel := range regexp.MustCompile(`iChannel\d`).FindAllString(text, -1) {
		shader.SetImage(channel, picture)
	}
	k.give(s, shader)
	config := engine.Config{Window: window.Config{Width: 16, Height: 16}}
	enginetest.Start(t, engine.Game{Scene: s, Config: config}).Picture()
}

// offeredBy returns the table's declarations for an include, and for those that it includes.
func offeredBy(t *testing.T, offers map[string][]string, include string) (declarations []string) {
	t.Helper()
	for _, file := range source(t, include).Files() {
		declarations = append(declarations, offers[strings.TrimPrefix(file, "takt/")]...)
	}
	return declarations
}

func source(t *testing.T, include string) *shaders.Source {
	t.Helper()
	source, err := shaders.Parse("a.frag", `#include "takt/`+include+`"`)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

var (
	namelessBlock = regexp.MustCompile(`uniform \w+ \{([^}]*)\};`)
	innermost     = regexp.MustCompile(`\{[^{}]*\}|\([^()]*\)|\[[^\[\]]*\]`)
	define        = regexp.MustCompile(`(?m)^#define (\w+).*`)
	notDeclaring  = regexp.MustCompile(`(?m)//.*|^#.*`)
	declaredName  = regexp.MustCompile(`(\w+)\s*(?:=[^;]*)?[,;]`)
)

// globalNames returns what GLSL declares outside its functions and structs, with any features.
func globalNames(text string) (names []string) {
	text = define.ReplaceAllString(text, "$1;")
	text = notDeclaring.ReplaceAllString(text, "")
	text = namelessBlock.ReplaceAllString(text, ";$1")
	text = strings.ReplaceAll(text, "layout(", "(")
	for innermost.MatchString(text) {
		text = innermost.ReplaceAllStringFunc(text, func(part string) string {
			if part[0] == '{' {
				return ";"
			}
			return ""
		})
	}
	for _, match := range declaredName.FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

func TestTheTableLacksNothingThatTheIncludesDeclare(t *testing.T) {
	offers := table(t)
	_, taken, _ := strings.Cut(section(t), "are the renderer's own")
	for include := range offers {
		known := word.FindAllString(strings.Join(slices.Concat(offeredBy(t, offers, include), spans(taken)), " "), -1)
		names := globalNames(source(t, include).Text())
		for _, name := range names {
			isOwn := strings.HasPrefix(strings.ToLower(name), "takt") || name == "main" || name == "mainImage"
			if !isOwn && !slices.Contains(known, name) {
				t.Errorf("%s declares %s, which docs/shaders.md lacks", include, name)
			}
		}
		if len(names) == 0 {
			t.Errorf("no names were found in %s", include)
		}
	}
}

func TestEachIncludeIsInTheTableOrAPartOfOneThatIs(t *testing.T) {
	var reached []string
	for include := range table(t) {
		reached = append(reached, source(t, include).Files()...)
	}
	reached = append(reached, shaders.Builtin("sprite.vert").Files()...) // which a game cannot replace

	all, err := filepath.Glob("../../shaders/glsl/*.glsl")
	if err != nil || len(all) == 0 {
		t.Fatal("no includes were found", err)
	}
	for _, path := range all {
		if name := filepath.Base(path); !slices.Contains(reached, "takt/"+name) {
			t.Errorf("docs/shaders.md lacks %s", name)
		}
	}
}
