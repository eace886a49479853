package main

import (
	"flag"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/rigs/desktop"
)

// read returns the text of each file with that ending, by name.
func read(t *testing.T, ending string) map[string]string {
	t.Helper()
	texts := map[string]string{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ending) {
			return err
		}
		data, err := os.ReadFile(name)
		texts[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}

// snippetScope is what a piece of code in the docs may take as given.
const snippetScope = `package main
import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"log"
	"os"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	%s
)
var (
	s              *scene.Scene
	node           scene.Node
	sprite, hero   scene.Sprite
	picture, sheet *scene.Image
	shot, song     *audio.Sound
	music          audio.Voice

	t     *engine.Tick
	game  engine.Game
	w     *window.Window
	l     *loop.Loop
	hooks loop.Hooks
	state input.State

	vertexSource, fragmentSource *shaders.Source

	assets              fs.FS
	ctx                 context.Context
	test                *testing.T
	err                 error
	levelText           string
	x, rise             float32
	low, high, velocity mgl32.Vec2

	NewWorld func() interface { Game() engine.Game; HeroX() float32 }
)
`

// compiledPackages returns an importer for the engine and all that it uses, and the import lines of
// the public packages.
func compiledPackages(t *testing.T, set *token.FileSet) (packages types.Importer, imports string) {
	t.Helper()
	const format = "{{.ImportPath}} {{.Export}}"
	list := exec.Command("go", "list", "-export", "-deps", "-f", format, "./audio", "./engine/...", "./scene/...")

	exportFiles := map[string]string{}
	for line := range strings.Lines(desktop.Output(t, list)) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exportFiles[name] = file
		if strings.Contains(name, "/takt/") && !strings.Contains(name, "/internal/") {
			imports += fmt.Sprintf("%q\n", name)
		}
	}
	open := func(name string) (io.ReadCloser, error) { return os.Open(exportFiles[name]) }
	return importer.ForCompiler(set, "gc", open), imports
}

var (
	indentedCommentLine = regexp.MustCompile(`(?m)^//\t.*\n`)
	goBlock             = regexp.MustCompile("(?s)```go\n(.*?)```")
	markdownLink        = regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`)
)

// snippets returns the Go code of the package comments and of the pages, each with its file's name.
func snippets(t *testing.T) map[string]string {
	t.Helper()
	found := map[string]string{}
	for name, text := range read(t, ".go") {
		if strings.HasPrefix(name, "internal/") {
			continue
		}
		packageComment, _, _ := strings.Cut(text, "\npackage ")
		lines := indentedCommentLine.FindAllString(packageComment+"\n", -1)
		code := strings.ReplaceAll(strings.Join(lines, ""), "//\t", "")
		found[code] = name
	}
	for name, text := range read(t, ".md") {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			found[block[1]] = name
		}
	}
	return found
}

// squeeze makes all white space alike.
func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }

// Each snippet is an excerpt of a file that is built, or is type-checked as it stands.
func TestGoCodeInTheDocsCompiles(t *testing.T) {
	var allCode strings.Builder
	for _, text := range read(t, ".go") {
		allCode.WriteString(squeeze(text))
	}

	set := token.NewFileSet()
	packages, imports := compiledPackages(t, set)
	config := types.Config{Importer: packages, Error: func(err error) {
		message := err.Error()
		unusedImport := strings.Contains(message, "imported and not used") || strings.Contains(message, "imported as")
		if !unusedImport {
			t.Error(err)
		}
	}}

	all := snippets(t)
	for code, name := range all {
		if strings.HasSuffix(name, ".md") && strings.Contains(allCode.String(), squeeze(code)) {
			continue
		}
		declaresFunctions := strings.Contains("\n"+code, "\nfunc ")
		if !declaresFunctions {
			code = "func _() error {\n" + code + "\nreturn nil }"
		}
		file, err := parser.ParseFile(set, name, fmt.Sprintf(snippetScope, imports)+code, 0)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = config.Check("main", set, []*ast.File{file}, nil) // config.Error has reported them all
	}
	if len(all) < 35 {
		t.Errorf("only %d snippets were found", len(all))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, ".md")
	for name, text := range pages {
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			file, anchor := link[1], link[2]
			target := path.Join(path.Dir(name), file)
			_, err := os.Stat(target)

			heading := "# " + strings.ReplaceAll(anchor, "-", " ")
			lacksHeading := anchor != "" && !strings.Contains(strings.ToLower(pages[target]), heading)
			if err != nil || lacksHeading {
				t.Errorf("%s links to %s", name, link[0])
			}
		}
	}
}

func TestTheDocsHaveEveryFlagAndTheCurrentLoopTable(t *testing.T) {
	pages := read(t, ".md")
	flags := flag.NewFlagSet("", flag.PanicOnError)
	new(engine.Config).AddFlags(flags)
	flags.VisitAll(func(f *flag.Flag) {
		if !strings.Contains(pages["docs/flags.md"], "`-"+f.Name) {
			t.Errorf("docs/flags.md lacks -%s", f.Name)
		}
	})

	table := desktop.Output(t, exec.Command("go", "run", "./rigs/looptable"))
	if !strings.Contains(pages["docs/loop.md"], table) {
		t.Errorf("docs/loop.md should have:\n%s", table)
	}
}
