package starter

import (
	"bytes"
	"embed"
	"fmt"
	"go/format"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	templatesFolder = "examples/starters/"
	engineFolder    = "third_party/takt"
	testOnly        = "pgregory.net/rapid" // a module that only the engine's own tests need
)

//go:embed files
var shared embed.FS

// sharedNames says where each of the files that all templates share goes.
var sharedNames = map[string]string{
	"readme.tmpl": "README.md", "gitignore.tmpl": ".gitignore", "gitattributes.tmpl": ".gitattributes", "workflow.tmpl": ".github/workflows/ci.yml",
}

// files returns the whole game, by file name.
func (p *project) files(source fs.FS) (map[string][]byte, error) {
	content := map[string][]byte{}
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, ".got.png") || strings.HasSuffix(name, ".diff.png") {
			return err
		}
		data, err := fs.ReadFile(source, name)
		forTests := strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/")
		if p.Engine == "" && (!forTests || strings.HasPrefix(name, templatesFolder)) {
			content[path.Join(engineFolder, name)] = data
		}
		if own, found := strings.CutPrefix(name, templatesFolder+p.Template+"/"); found && err == nil {
			content[own], err = p.adopt(name, data)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for from, to := range sharedNames {
		var text bytes.Buffer
		if err := template.Must(template.New(from).Delims("[[", "]]").ParseFS(shared, "files/"+from)).Execute(&text, p); err != nil {
			return nil, err
		}
		content[to] = text.Bytes()
	}
	if p.Engine != "" {
		source = os.DirFS(p.Engine)
	}
	if content["go.mod"], err = p.goMod(source); err != nil {
		return nil, err
	}
	sums, err := fs.ReadFile(source, "go.sum")
	for line := range bytes.Lines(sums) {
		if !bytes.HasPrefix(line, []byte(testOnly+" ")) {
			content["go.sum"] = append(content["go.sum"], line...)
		}
	}
	return content, err
}

// adopt has a template's Go file import its own packages from the new module.
func (p *project) adopt(name string, data []byte) ([]byte, error) {
	if path.Ext(name) != ".go" {
		return data, nil
	}
	return format.Source(bytes.ReplaceAll(data, []byte(`"`+enginePath+"/"+templatesFolder+p.Template), []byte(`"`+p.Module)))
}

// goMod requires all that the engine does, so that the game builds with no go mod tidy.
func (p *project) goMod(engine fs.FS) ([]byte, error) {
	data, _ := fs.ReadFile(engine, "go.mod")
	own, err := modfile.Parse("go.mod", data, nil)
	if err != nil || own.Module == nil || own.Go == nil || own.Module.Mod.Path != enginePath {
		return nil, fmt.Errorf("%s is not a checkout of Takt: it needs Takt's go.mod", p.Engine)
	}
	folder := "./" + engineFolder
	if p.Engine != "" {
		folder = filepath.ToSlash(p.Engine)
	}
	const direct = "github.com/go-gl/mathgl"
	var directs, indirects string
	slices.SortFunc(own.Require, func(a, b *modfile.Require) int { return strings.Compare(a.Mod.Path, b.Mod.Path) })
	for _, r := range own.Require {
		if line := "\t" + r.Mod.Path + " " + r.Mod.Version; r.Mod.Path == direct {
			directs += line + "\n"
		} else if r.Mod.Path != testOnly {
			indirects += line + " // indirect\n"
		}
	}
	return fmt.Appendf(nil, "module %s\n\ngo %s\n\nreplace %s => %s\n\ntool %[3]s\n\nrequire (\n%[5]s\t%[3]s v0.0.0\n)\n\nrequire (\n%[6]s)\n",
		p.Module, own.Go.Version, enginePath, modfile.AutoQuote(folder), directs, indirects), nil
}

// Program returns the name that go build gives the game.
func (p *project) Program() string {
	unversioned, _, _ := module.SplitPathVersion(p.Module)
	return path.Base(unversioned)
}
