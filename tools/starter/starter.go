// Package starter is takt new: it writes a module with a small working game.
package starter

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/text/unicode/norm"

	"github.com/takt-engine/takt/internal/cli"
)

const synopsis = `Usage: takt new [flags] DIR

Writes a game to a folder that is new or empty.`

const enginePath = "github.com/takt-engine/takt"

// A project is what to write.
type project struct {
	Name, Module, Template string
	Engine                 string // the folder of a checkout, or "" for a copy in the game
}

// Main runs the command. source is Takt's own.
func Main(args []string, source fs.FS) error {
	p := &project{}
	flags := flag.NewFlagSet("new", flag.ContinueOnError)
	flags.StringVar(&p.Template, "template", "2d",
		"the kind of game, by `NAME`: 2d, 3d, or gl for a triangle with no scene")
	flags.StringVar(&p.Module, "module", "", "the module's `PATH` (default example.com/ and the folder's name)")
	flags.StringVar(&p.Engine, "engine", "",
		"use the checkout of Takt in `DIR`, rather than a copy in third_party/takt")
	operands, err := cli.Parse(flags, synopsis, args)
	if err != nil {
		return err
	}
	if len(operands) != 1 || operands[0] == "" {
		return cli.Usagef("new takes one folder, such as takt new mygame")
	}

	folder, err := filepath.Abs(operands[0])
	if err != nil {
		return err
	}
	if err := p.complete(filepath.Base(folder)); err != nil {
		return err
	}
	if err := checkUnused(folder, operands[0]); err != nil {
		return err
	}

	content, err := p.files(source)
	if err != nil {
		return err
	}
	ctx, stop := cli.Interruptible() // so that Ctrl-C leaves nothing half written
	defer stop()
	if err := write(folder, content); err != nil || ctx.Err() != nil {
		return err
	}
	fmt.Printf("Made a %s game in %s. In that folder:\n\n  go run .\n  go tool takt watch\n  go test ./...\n\n"+
		"The first build compiles GLFW, and takes a minute or two.\n", p.Template, operands[0])
	return nil
}

// checkUnused accepts a folder that is empty or not there yet. given is how the user wrote its name.
func checkUnused(folder, given string) error {
	entries, err := os.ReadDir(folder)
	if len(entries) > 0 {
		return fmt.Errorf("%s already holds files: choose a new or empty folder", given)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot be used as a folder: %w", given, errors.Unwrap(err))
	}
	return nil
}

// complete checks what the flags gave, and fills in the rest.
func (p *project) complete(name string) error {
	p.Name = name

	p.Template = strings.ToLower(p.Template)
	if !slices.Contains([]string{"2d", "3d", "gl"}, p.Template) {
		return cli.Usagef("unknown template %q: choose 2d, 3d or gl", p.Template)
	}

	if p.Module == "" {
		p.Module = defaultModule(name)
	}
	insideEngine := strings.HasPrefix(p.Module+"/", enginePath+"/")
	if module.CheckImportPath(p.Module) != nil || insideEngine {
		return cli.Usagef("%q cannot be the game's module path: use one such as example.com/mygame", p.Module)
	}

	if p.Engine == "" {
		return nil
	}
	var err error
	p.Engine, err = filepath.Abs(p.Engine)
	return err
}

var (
	accents         = regexp.MustCompile(`\pM`)
	notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)
)

// defaultModule makes a module path of a folder's name: "Été 2" gives example.com/ete-2.
func defaultModule(name string) string {
	name = norm.NFD.String(strings.ToLower(name)) // which parts the accents from their letters
	name = accents.ReplaceAllString(name, "")
	name = notAlphanumeric.ReplaceAllString(name, "-")
	name = strings.Trim(name, "-")

	path := "example.com/" + name
	_, _, versionIsValid := module.SplitPathVersion(path)
	if !versionIsValid || module.CheckImportPath(path) != nil || name == "vendor" {
		return "example.com/game"
	}
	return path
}

// write makes the folder whole or not at all. The files are gathered in a hidden folder within the
// nearest one that exists, and then moved into place.
func write(folder string, content map[string][]byte) error {
	existing := nearestExisting(folder)
	staging := filepath.Join(existing, ".takt-"+rand.Text())
	defer os.RemoveAll(staging)

	stagedFolder := filepath.Join(staging, strings.TrimPrefix(folder, existing))
	for name, data := range content {
		if err := writeFile(filepath.Join(stagedFolder, name), data); err != nil {
			return fmt.Errorf("cannot write to %s: %w", folder, errors.Unwrap(err))
		}
	}
	return moveAll(staging, existing)
}

// nearestExisting returns the folder if it exists, or else the nearest parent that does.
func nearestExisting(folder string) string {
	for {
		parent := filepath.Dir(folder)
		if _, err := os.Stat(folder); err == nil || parent == folder {
			return folder
		}
		folder = parent
	}
}

func writeFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

// moveAll moves all that one folder holds into another. If it fails, none of that stays there.
func moveAll(from, to string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	for i, entry := range entries {
		err := os.Rename(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name()))
		if err != nil {
			for _, moved := range entries[:i] {
				_ = os.RemoveAll(filepath.Join(to, moved.Name())) // the first error is the one to tell
			}
			return err
		}
	}
	return nil
}
