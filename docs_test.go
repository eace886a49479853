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
		if strings.HasSuffix(name, ending) && err == nil {
			var data []byte
			data, err = os.ReadFile(name)
			texts[name] = string(data)
		}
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
	"context"; "fmt"; "io/fs"; "log"; "os"; "testing"; "time"
	"github.com/go-gl/mathgl/mgl32"
	%s
)
var (
	s *scene.Scene; t *engine.Tick; game engine.Game; node scene.Node; sprite, hero scene.Sprite; picture, sheet *scene.Image
	assets fs.FS; ctx context.Context; test *testing.T; w *window.Window; vertexSource, fragmentSource *shaders.Source
	low, high, velocity mgl32.Vec2; levelText string; state input.State; x, rise float32; err error; l *loop.Loop; hooks loop.Hooks
	NewWorld func() interface { Game() engine.Game; HeroX() float32 }
)
`

// Each piece is an excerpt of a file that is built, or is type-checked as it stands.
func TestGoCodeInTheDocsCompiles(t *testing.T) {
	exports, imports := map[string]string{}, ""
	listing := desktop.Output(t, exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}} {{.Export}}", "./engine/...", "./scene/..."))
	for line := range strings.Lines(listing) {
		name, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		if exports[name] = file; strings.Contains(name, "/takt/") && !strings.Contains(name, "/internal/") {
			imports += fmt.Sprintf("%q;", name)
		}
	}
	set, pieces, built := token.NewFileSet(), map[string]string{}, ""
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for name, text := range read(t, ".go") {
		built += squeeze(text)
		if head, _, _ := strings.Cut(text, "\npackage "); !strings.HasPrefix(name, "internal/") {
			example := strings.Join(regexp.MustCompile(`(?m)^//\t.*\n`).FindAllString(head+"\n", -1), "")
			pieces[strings.ReplaceAll(example, "//\t", "")] = name
		}
	}
	for name, text := range read(t, ".md") {
		for _, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(text, -1) {
			pieces[block[1]] = name
		}
	}
	lookUp := importer.ForCompiler(set, "gc", func(name string) (io.ReadCloser, error) { return os.Open(exports[name]) })
	for piece, name := range pieces {
		switch {
		case strings.HasSuffix(name, ".md") && strings.Contains(built, squeeze(piece)):
			continue
		case strings.Contains("\n"+piece, "\nfunc "):
			piece = fmt.Sprintf(snippetScope, imports) + piece
		default:
			piece = fmt.Sprintf(snippetScope, imports) + "func _() error {\n" + piece + "\nreturn nil }"
		}
		file, err := parser.ParseFile(set, name, piece, 0)
		if err != nil {
			t.Fatal(err)
		}
		config := types.Config{Importer: lookUp, Error: func(err error) {
			if !strings.Contains(err.Error(), "imported and not used") && !strings.Contains(err.Error(), "imported as") {
				t.Error(err)
			}
		}}
		_, _ = config.Check("main", set, []*ast.File{file}, nil)
	}
	if len(pieces) < 35 {
		t.Errorf("only %d pieces were found", len(pieces))
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, ".md")
	for name, text := range pages {
		for _, link := range regexp.MustCompile(`\]\(([^)#:]*)#?([^):]*)\)`).FindAllStringSubmatch(text, -1) {
			target := path.Join(path.Dir(name), link[1])
			_, err := os.Stat(target)
			if heading := "# " + strings.ReplaceAll(link[2], "-", " "); err != nil || link[2] != "" && !strings.Contains(strings.ToLower(pages[target]), heading) {
				t.Errorf("%s links to %s", name, link[0])
			}
		}
	}
}

func TestTheDocsHaveEveryFlagAndTheCurrentLoopTable(t *testing.T) {
	pages, flags := read(t, ".md"), flag.NewFlagSet("", flag.PanicOnError)
	new(engine.Config).AddFlags(flags)
	flags.VisitAll(func(f *flag.Flag) {
		if !strings.Contains(pages["docs/flags.md"], "`-"+f.Name) {
			t.Errorf("docs/flags.md lacks -%s", f.Name)
		}
	})
	if table := desktop.Output(t, exec.Command("go", "run", "./rigs/looptable")); !strings.Contains(pages["docs/loop.md"], table) {
		t.Errorf("docs/loop.md should have:\n%s", table)
	}
}
