package starter

import (
	"bytes"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
)

const (
	directModule   = "github.com/go-gl/mathgl" // the one that the templates import besides Takt
	testOnlyModule = "pgregory.net/rapid"      // which only the engine's own tests need
)

// goMod requires all that the engine does, so that the game builds with no go mod tidy.
func (p *project) goMod(engine fs.FS) ([]byte, error) {
	own, ok := readEngineModule(engine)
	if !ok {
		return nil, fmt.Errorf("%s is not a checkout of Takt: it needs Takt's go.mod", p.Engine)
	}
	folder := "./" + engineFolder
	if p.Engine != "" {
		folder = filepath.ToSlash(p.Engine)
	}

	var direct, indirect string
	slices.SortFunc(own.Require, func(a, b *modfile.Require) int { return strings.Compare(a.Mod.Path, b.Mod.Path) })
	for _, r := range own.Require {
		line := "\t" + r.Mod.Path + " " + r.Mod.Version
		switch r.Mod.Path {
		case testOnlyModule:
		case directModule:
			direct += line + "\n"
		default:
			indirect += line + " // indirect\n"
		}
	}
	direct += "\t" + enginePath + " v0.0.0\n"

	var text bytes.Buffer
	fmt.Fprintf(&text, "module %s\n\n", p.Module)
	fmt.Fprintf(&text, "go %s\n\n", own.Go.Version)
	fmt.Fprintf(&text, "replace %s => %s\n\n", enginePath, modfile.AutoQuote(folder))
	fmt.Fprintf(&text, "tool %s\n\n", enginePath)
	fmt.Fprintf(&text, "require (\n%s)\n\n", direct)
	fmt.Fprintf(&text, "require (\n%s)\n", indirect)
	return text.Bytes(), nil
}

// readEngineModule returns the folder's go.mod, and whether that is Takt's.
func readEngineModule(engine fs.FS) (*modfile.File, bool) {
	data, err := fs.ReadFile(engine, "go.mod")
	if err != nil {
		return nil, false
	}
	file, err := modfile.Parse("go.mod", data, nil)
	if err != nil || file.Module == nil || file.Go == nil {
		return nil, false
	}
	return file, file.Module.Mod.Path == enginePath
}

// goSum returns the checksums that go mod tidy wants. A checkout has the engine's tests, and so needs
// those of their module too; a copy does not.
func (p *project) goSum(engine fs.FS) ([]byte, error) {
	all, err := fs.ReadFile(engine, "go.sum")
	if err != nil || p.Engine != "" {
		return all, err
	}
	var kept []byte
	for line := range bytes.Lines(all) {
		if !bytes.HasPrefix(line, []byte(testOnlyModule+" ")) {
			kept = append(kept, line...)
		}
	}
	return kept, nil
}
