package obj

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unsafe"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
)

// A library is the materials of all of a model's MTL files. Each is made when it is first asked for.
type library struct {
	fsys     fs.FS
	finder   *files.Finder
	folder   string // the model's
	warnings *warnings
	job      *memory.Job

	asked     map[string]bool // the names of MTL files as they were written
	namesSize int             // of those together
	read      map[string]bool // and as they were found
	size      int64           // of those together
	isPartial bool            // one is missing, which accounts for any missing material

	definitions  map[string]*definition
	byFoldedName map[string]*definition
	materials    map[*definition]*scene.Material

	images map[string]*scene.Image // by name; nil for one that is broken
	baked  map[recipe]*scene.Image
	covers map[*scene.Image]cover
	pixels int
	isFull bool // a texture did not fit under a cap on memory
}

func newLibrary(fsys fs.FS, folder string, w *warnings, job *memory.Job) *library {
	return &library{
		fsys:         fsys,
		finder:       files.NewFinder(fsys),
		folder:       folder,
		warnings:     w,
		job:          job,
		asked:        map[string]bool{},
		read:         map[string]bool{},
		definitions:  map[string]*definition{},
		byFoldedName: map[string]*definition{},
		materials:    map[*definition]*scene.Material{},
		images:       map[string]*scene.Image{},
		baked:        map[recipe]*scene.Image{},
		covers:       map[*scene.Image]cover{},
	}
}

// libraryName is one of several on a line, which may hold spaces if it is quoted or ends in .mtl.
var libraryName = regexp.MustCompile(`(?i)"[^"]+"|[^\s"][^"]{0,255}?\.mtl(?:\s|$)|\S+`)

// addFiles reads those that an mtllib statement names.
func (l *library) addFiles(line string) error {
	if l.asked[line] {
		return nil
	}
	l.namesSize += len(line)
	if l.namesSize > maxLibraryNames {
		return errLimit(maxLibraryNames>>20, "MiB in the names of material libraries")
	}
	names := []string{line}
	if _, isOneName := l.finder.Find(line, l.folder); !isOneName {
		names = libraryName.FindAllString(line, maxLibraries+1)
	}
	for _, name := range names {
		name = strings.TrimSpace(name)
		if l.asked[name] {
			continue
		}
		l.asked[name] = true
		if err := l.addFile(name); err != nil {
			l.isPartial = true
			l.warnings.addf("materials are left plain: %v", err)
		}
	}
	l.asked[line] = true
	if len(l.asked) > maxLibraries {
		return errLimit(maxLibraries, "material libraries")
	}
	return nil
}

func (l *library) addFile(written string) error {
	name, found := l.finder.Find(written, l.folder)
	if !found {
		return fmt.Errorf("cannot find %.200s", written)
	}
	if l.read[name] {
		return nil
	}
	l.read[name] = true
	file, err := files.Open(l.fsys, name, maxLibrarySize)
	if err != nil {
		return err
	}
	defer file.Close()
	l.size += file.Size()
	if l.size > maxLibrarySize {
		return fmt.Errorf("the libraries together are larger than the limit of %d MiB", maxLibrarySize>>20)
	}
	if err := l.define(file, name); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// define reads an MTL file. A line that is wrong is left out, with a warning.
func (l *library) define(file fs.File, name string) error {
	folder := path.Dir(name)
	current := newDefinition(folder) // for what comes before any name
	return readStatements(file, func(s *statement) error {
		if string(s.keyword) != "newmtl" {
			if err := current.apply(s, l.warnings); err != nil {
				l.warnings.addf("%s: %v", name, s.place(err))
			}
			return nil
		}
		if len(l.definitions) == maxMaterials {
			return errLimit(maxMaterials, "materials")
		}
		if err := memory.Take(int(unsafe.Sizeof(*current))); err != nil {
			return err
		}
		current = newDefinition(folder)
		material := s.name()
		if l.definitions[material] == nil { // libraries are searched in their order
			l.definitions[material] = current
			l.byFoldedName[files.Fold(material)] = current
		}
		return nil
	})
}

// material returns a plain one for a name that is not defined.
func (l *library) material(name string) *scene.Material {
	d := l.definitions[name]
	if d == nil {
		d = l.byFoldedName[files.Fold(name)]
	}
	meansNone := name == "" || name == "(null)" // as Blender writes
	if d == nil && !meansNone && !l.isPartial {
		l.warnings.addf("the material %.200q is not defined, and is left plain", name)
	}
	if l.materials[d] == nil {
		l.materials[d] = l.convert(cmp.Or(d, newDefinition(l.folder)))
	}
	return l.materials[d]
}
