package watch

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// sources says where the files that go into a build are, or may come to be.
type sources struct {
	packages []string // folders
	modules  []string // files such as go.mod
	embeds   []embed
}

// An embed is one pattern of a go:embed line.
type embed struct{ folder, pattern string }

// sourcesOf leaves out the standard library and the module cache, which nobody edits.
func (p *project) sourcesOf(packages []goPackage) sources {
	s := sources{packages: []string{p.folder}}
	s.addModule(p.env.GOMOD)
	if p.env.hasWorkspace() {
		s.modules = append(s.modules, p.env.GOWORK, p.env.GOWORK+".sum")
	}

	modules := map[string]string{} // folders, by module path
	for _, pkg := range packages {
		if pkg.Standard || pkg.Dir == "" || isWithin(pkg.Dir, p.env.GOMODCACHE) {
			continue
		}
		s.packages = append(s.packages, pkg.Dir)
		for _, pattern := range pkg.EmbedPatterns {
			s.embeds = append(s.embeds, embed{pkg.Dir, pattern})
		}
		if m := pkg.Module; m != nil && m.Dir != "" && modules[m.Path] == "" {
			modules[m.Path] = m.Dir
			s.addModule(m.GoMod)
		}
	}

	for _, pkg := range packages {
		for module, folder := range modules {
			rest, isItsPackage := strings.CutPrefix(pkg.ImportPath+"/", module+"/")
			if isItsPackage && pkg.Dir == "" { // it is imported, and not written yet
				s.packages = append(s.packages, filepath.Join(folder, rest))
			}
		}
	}
	return s
}

func (s *sources) addModule(goMod string) {
	folder := filepath.Dir(goMod)
	s.modules = append(s.modules, goMod, filepath.Join(folder, "go.sum"), filepath.Join(folder, "go.work"))
}

func isWithin(name, folder string) bool {
	rest, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(rest)
}

// A survey is what was found of the sources at one time.
type survey struct {
	files   map[string]fs.FileInfo
	folders map[string]bool // in which a change could alter that
}

func (s sources) survey() survey {
	found := survey{files: map[string]fs.FileInfo{}, folders: map[string]bool{}}
	for _, folder := range s.packages {
		found.addFolder(folder)
		entries, _ := os.ReadDir(folder) // what cannot be read is for the build to report
		for _, entry := range entries {
			if isSource(entry.Name()) {
				found.addFile(filepath.Join(folder, entry.Name()))
			}
		}
	}
	for _, name := range s.modules {
		found.addFolder(filepath.Dir(name))
		found.addFile(name)
	}
	for _, e := range s.embeds {
		found.addEmbedded(e)
	}
	return found
}

// addFolder takes the nearest one that exists, where the making of the next will show.
func (s survey) addFolder(folder string) {
	for folder != filepath.Dir(folder) {
		if _, err := os.Stat(folder); err == nil {
			break
		}
		folder = filepath.Dir(folder)
	}
	s.folders[folder] = true
}

func (s survey) addFile(name string) {
	info, err := os.Lstat(name)
	if err != nil {
		return
	}
	s.files[name] = info
	if info.Mode()&fs.ModeSymlink == 0 {
		return
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		s.addFolder(filepath.Dir(target))
		s.addFile(target)
	}
}

// addEmbedded follows the rules of package embed.
func (s survey) addEmbedded(e embed) {
	pattern, takesHidden := strings.CutPrefix(e.pattern, "all:")
	root := os.DirFS(e.folder)
	for above := path.Dir(pattern); above != path.Dir(above); above = path.Dir(above) {
		folders, _ := fs.Glob(root, above) // a bad pattern is for the build to report
		for _, folder := range folders {
			s.addFolder(filepath.Join(e.folder, folder))
		}
	}

	matches, _ := fs.Glob(root, pattern)
	for _, match := range matches {
		_ = fs.WalkDir(root, match, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil
			}
			leftOut := isLitter(entry.Name()) || name != match && !takesHidden && isHidden(entry.Name())
			switch {
			case leftOut && entry.IsDir():
				return fs.SkipDir
			case entry.IsDir():
				s.addFolder(filepath.Join(e.folder, name))
			case !leftOut:
				s.addFile(filepath.Join(e.folder, name))
			}
			return nil
		})
	}
}

// sourceEndings are those that go build looks at.
var sourceEndings = strings.Fields(".go .c .h .cc .cpp .cxx .hh .hpp .hxx .m .s .S .sx .f .F .for .f90 " +
	".swig .swigcxx .syso")

func isSource(name string) bool {
	return slices.Contains(sourceEndings, path.Ext(name)) && !isHidden(name)
}

func isTest(name string) bool { return strings.HasSuffix(name, "_test.go") }

func isHidden(name string) bool { return name[0] == '.' || name[0] == '_' }

// litter is what editors and file managers leave beside a file.
var litter = []string{"*~", "#*#", ".#*", ".*.sw?", "*.tmp", "*.bak", "*___jb_*", ".DS_Store", "Thumbs.db", ".git"}

func isLitter(name string) bool {
	return slices.ContainsFunc(litter, func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
