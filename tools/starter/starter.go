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
	flags, p := flag.NewFlagSet("new", flag.ContinueOnError), &project{}
	flags.StringVar(&p.Template, "template", "2d", "the kind of game, by `NAME`: 2d, 3d, or gl for a triangle with no scene")
	flags.StringVar(&p.Module, "module", "", "the module's `PATH` (default example.com/ and the folder's name)")
	flags.StringVar(&p.Engine, "engine", "", "use the checkout of Takt in `DIR`, rather than a copy in third_party/takt")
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
	if entries, err := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s already holds files: choose a new or empty folder", operands[0])
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot be used as a folder: %w", operands[0], errors.Unwrap(err))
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
	fmt.Printf("Made a %s game in %s. In that folder:\n\n  go run .\n  go test ./...\n\n"+
		"The first build compiles GLFW, and takes a minute or two.\n", p.Template, operands[0])
	return nil
}

var accents, unfit = regexp.MustCompile(`\pM`), regexp.MustCompile(`[^a-z0-9]+`)

func (p *project) complete(name string) error {
	if p.Name, p.Template = name, strings.ToLower(p.Template); !slices.Contains([]string{"2d", "3d", "gl"}, p.Template) {
		return cli.Usagef("unknown template %q: choose 2d, 3d or gl", p.Template)
	}
	if p.Module == "" {
		p.Module = "example.com/" + strings.Trim(unfit.ReplaceAllString(accents.ReplaceAllString(norm.NFD.String(strings.ToLower(name)), ""), "-"), "-")
		if _, _, plain := module.SplitPathVersion(p.Module); !plain || module.CheckImportPath(p.Module) != nil || strings.HasSuffix(p.Module, "/vendor") {
			p.Module = "example.com/game"
		}
	}
	if err := module.CheckImportPath(p.Module); err != nil || strings.HasPrefix(p.Module+"/", enginePath+"/") {
		return cli.Usagef("%q cannot be the game's module path: use one such as example.com/mygame", p.Module)
	}
	if p.Engine != "" {
		var err error
		p.Engine, err = filepath.Abs(p.Engine)
		return err
	}
	return nil
}

// write makes the folder whole or not at all. The files are gathered in a hidden folder within the
// nearest one that exists, and then moved into place.
func write(folder string, content map[string][]byte) error {
	existing := folder
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	staging := filepath.Join(existing, ".takt-"+rand.Text())
	defer os.RemoveAll(staging)
	for name, data := range content {
		path := filepath.Join(staging, strings.TrimPrefix(folder, existing), name)
		err := os.MkdirAll(filepath.Dir(path), 0o777)
		if err == nil {
			err = os.WriteFile(path, data, 0o666)
		}
		if err != nil {
			return fmt.Errorf("cannot write to %s: %w", folder, errors.Unwrap(err))
		}
	}
	entries, err := os.ReadDir(staging)
	for i, entry := range entries {
		if err = os.Rename(filepath.Join(staging, entry.Name()), filepath.Join(existing, entry.Name())); err != nil {
			for _, moved := range entries[:i] {
				_ = os.RemoveAll(filepath.Join(existing, moved.Name())) // the first error is the one to tell
			}
			break
		}
	}
	return err
}
