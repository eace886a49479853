package starter

import (
	"bytes"
	"embed"
	"go/format"
	"io/fs"
	"os"
	"path"
	"strings"
	"text/template"

	"golang.org/x/mod/module"
)

const (
	templatesFolder = "examples/starters/"
	engineFolder    = "third_party/takt"
)

//go:embed files
var shared embed.FS

// sharedNames says where each of the files that all templates share goes.
var sharedNames = map[string]string{
	"readme.tmpl":        "README.md",
	"gitignore.tmpl":     ".gitignore",
	"gitattributes.tmpl": ".gitattributes",
	"workflow.tmpl":      ".github/workflows/ci.yml",
}

// files returns the whole game, by file name.
func (p *project) files(source fs.FS) (map[string][]byte, error) {
	content := map[string][]byte{}
	if err := p.addSource(content, source); err != nil {
		return nil, err
	}
	if err := p.addShared(content); err != nil {
		return nil, err
	}

	engine := source
	if p.Engine != "" {
		engine = os.DirFS(p.Engine)
	}
	var err error
	content["go.mod"], err = p.goMod(engine)
	if err != nil {
		return nil, err
	}
	content["go.sum"], err = p.goSum(engine)
	return content, err
}

// addSource adds the template's files, and the copy of the engine if the game has one.
func (p *project) addSource(content map[string][]byte, source fs.FS) error {
	return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		leftByATest := strings.HasSuffix(name, ".got.png") || strings.HasSuffix(name, ".diff.png")
		if err != nil || entry.IsDir() || leftByATest {
			return err
		}
		data, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}

		if p.Engine == "" && belongsInEngineCopy(name) {
			content[path.Join(engineFolder, name)] = data
		}
		if nameInGame, found := strings.CutPrefix(name, templatesFolder+p.Template+"/"); found {
			content[nameInGame], err = p.adopt(name, data)
		}
		return err
	})
}

// belongsInEngineCopy leaves out all tests but the templates', which go tool takt new needs.
func belongsInEngineCopy(name string) bool {
	forTests := strings.HasSuffix(name, "_test.go") || strings.Contains(name, "/testdata/")
	return !forTests || strings.HasPrefix(name, templatesFolder)
}

// addShared fills in the files that all templates share.
func (p *project) addShared(content map[string][]byte) error {
	for from, to := range sharedNames {
		form := template.New(from).Delims("[[", "]]") // a workflow has {{ }} of its own
		form = template.Must(form.ParseFS(shared, "files/"+from))

		var text bytes.Buffer
		if err := form.Execute(&text, p); err != nil {
			return err
		}
		content[to] = text.Bytes()
	}
	return nil
}

// adopt has a template's Go file import its own packages from the new module.
func (p *project) adopt(name string, data []byte) ([]byte, error) {
	if path.Ext(name) != ".go" {
		return data, nil
	}
	from := []byte(`"` + enginePath + "/" + templatesFolder + p.Template)
	to := []byte(`"` + p.Module)
	return format.Source(bytes.ReplaceAll(data, from, to))
}

// Program returns the name that go build gives the game.
func (p *project) Program() string {
	unversioned, _, _ := module.SplitPathVersion(p.Module)
	return path.Base(unversioned)
}
