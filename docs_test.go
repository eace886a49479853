package main

import (
	"cmp"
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
	"slices"
	"strconv"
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
	"embed"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"log"
	"math"
	"os"
	"slices"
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
	list := exec.Command("go", "list", "-export", "-deps", "-f", format)
	list.Args = append(list.Args, "./audio", "./engine/...", "./loop/...", "./scene/...")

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

var (
	setsError    = regexp.MustCompile(`\berr :?= `)
	handlesError = regexp.MustCompile(`\berr != nil|return .*\berr\b`)
)

// droppedError returns a line that sets err, which is then set again or left before anything tests or returns it.
func droppedError(code string) (pending string) {
	for line := range strings.Lines(code) {
		if setsError.MatchString(line) {
			if pending != "" {
				return pending
			}
			pending = strings.TrimSpace(line)
		}
		if handlesError.MatchString(line) {
			pending = ""
		}
	}
	return pending
}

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
		if line := droppedError(code); line != "" {
			t.Errorf("%s does not act on the error of: %s", name, line)
		}
	}
	if len(all) < 35 {
		t.Errorf("only %d snippets were found", len(all))
	}
}

var (
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchors returns what a link may put after a page's name, to lead to one of its headings.
func anchors(page string) (found []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages := read(t, ".md")
	for name, text := range pages {
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			file, anchor := link[1], link[2]
			target := path.Join(path.Dir(name), cmp.Or(file, path.Base(name)))
			_, err := os.Stat(target)

			lacksHeading := anchor != "" && !slices.Contains(anchors(pages[target]), anchor)
			if err != nil || lacksHeading {
				t.Errorf("%s links to %s", name, link[0])
			}
		}
	}
}

func TestTheReadmeLinksEveryPageAndExample(t *testing.T) {
	readme := read(t, "README.md")["README.md"]
	for _, pattern := range []string{"docs/*.md", "examples/*"} {
		names, err := fs.Glob(os.DirFS("."), pattern)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			if !strings.HasSuffix(name, ".go") && !strings.Contains(readme, "]("+name) {
				t.Errorf("README.md has no link to %s", name)
			}
		}
	}
}

// literalEdge matches an argument that is a number, or a vector of one number.
const literalEdge = `\s*(?:vec\d\()?(-?[\d.]+(?:e-?\d+)?)f?\)?\s*,`

var literalEdges = regexp.MustCompile(`smoothstep\(` + literalEdge + literalEdge)

// GLSL leaves the result undefined unless the first edge is below the second, and drivers do differ.
func TestNoSmoothstepHasReversedEdges(t *testing.T) {
	for _, ending := range []string{".frag", ".vert", ".glsl", ".md", ".go"} {
		for name, text := range read(t, ending) {
			for _, call := range literalEdges.FindAllStringSubmatch(text, -1) {
				first, firstErr := strconv.ParseFloat(call[1], 64)
				second, secondErr := strconv.ParseFloat(call[2], 64)
				if firstErr != nil || secondErr != nil || first >= second {
					t.Errorf("%s has %s ...): swap the edges, and take the result from 1", name, call[0])
				}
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
