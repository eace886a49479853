// Package obj loads Wavefront OBJ models, with the MTL libraries and the textures that they name.
//
//	model, err := obj.Load(os.DirFS("assets"), "barn.obj")
//	if err != nil {
//		return err
//	}
//	s.Place(model)
//
// It needs no window, and may run on any goroutine. docs/models.md lists what is supported.
package obj

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// Limits, so that memory stays bounded.
const (
	maxFileSize = 1 << 30
	maxLineSize = 16 << 20
	maxNameSize = 16 << 10 // it is looked up again at each change of part

	maxVertices  = 4_000_000 // of each of v, vt and vn, and again of the ways that they are combined
	maxTriangles = 8_000_000 // where a point counts as a third of one, and a piece of a line as two
	maxCorners   = 250_000   // of one face or line
	maxSurfaces  = 100_000
	maxWarnings  = 100

	maxLibraries    = 10_000
	maxLibraryNames = 1 << 20  // bytes, of all together
	maxLibrarySize  = 64 << 20 // of all together
	maxMaterials    = 100_000
	maxPixels       = 1 << 27 // of all textures together
)

// The bytes that parts take, as measured.
const (
	smoothCost = 64 // of a corner, if its position is in several smoothing groups

	surfaceCost, placedSurfaceCost = 2000, 2500 // with a node and a material of its own
)

// Load reads a model. Each object is a node, and so is each group within it. An error names the line
// that is wrong. A material or a texture that is missing or broken is only one of the model's Warnings.
func Load(fsys fs.FS, name string) (*scene.Model, error) {
	file, err := files.Open(fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	l := &loader{
		job:            memory.NewJobToShow(headroom.Lighting),
		nodes:          map[nodeKey]int{},
		surfaceIndices: map[surfaceKey]int32{},
	}
	l.library = newLibrary(fsys, path.Dir(name), &l.warnings, l.job)
	model, err := l.load(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

// A loader reads an OBJ file in one pass.
type loader struct {
	lists
	library  *library
	warnings warnings
	job      *memory.Job

	// What the statements so far have set, for the faces that follow.
	object, group, material string
	smoothingGroup          int32 // zero for none

	modelNodes     []scene.ModelNode
	nodes          map[nodeKey]int
	surfaces       []surface
	surfaceIndices map[surfaceKey]int32
	current        int32 // the surface that was last added to
	isCurrent      bool  // no object, group or material has been named since
	indexCount     int   // of all the surfaces

	vertices vertexTable
	smoother smoother
	corners  []corner // of the face or the line that is being read
	polygon  polygon
}

func (l *loader) load(file io.Reader) (*scene.Model, error) {
	if err := readStatements(file, l.apply); err != nil {
		return nil, err
	}
	return l.model()
}

// apply carries out one statement.
func (l *loader) apply(s *statement) error {
	switch string(s.keyword) {
	case "v":
		return l.addPosition(s)
	case "vt":
		return l.addUV(s)
	case "vn":
		return l.addNormal(s)
	case "f", "fo":
		return l.addFace(s)
	case "l":
		return l.addLine(s)
	case "p":
		return l.addPoints(s)
	case "s":
		l.smoothingGroup = smoothingGroup(s.word())
	case "o":
		l.group = ""
		return l.rename(&l.object, s)
	case "g":
		return l.rename(&l.group, s)
	case "usemtl":
		return l.rename(&l.material, s)
	case "mtllib":
		return l.library.addFiles(s.name())
	case "vp", "cstype", "deg", "bmat", "step", "curv", "curv2", "surf", "parm", "trim", "hole", "scrv", "sp", "end",
		"con", "mg", "ctech", "stech":
		l.warnings.add("curves and free-form surfaces are left out: export them as polygons")
	default:
		l.warnings.addUnknown(s.keyword)
	}
	return nil
}

// rename sets the name of the object, the group or the material.
func (l *loader) rename(name *string, s *statement) error {
	*name = s.name()
	l.isCurrent = false
	if len(*name) > maxNameSize {
		return errLimit(maxNameSize, "bytes in a name")
	}
	return nil
}

// warnings holds each once.
type warnings struct {
	lines       []string
	lastUnknown string
}

func (w *warnings) add(line string) {
	switch {
	case len(w.lines) > maxWarnings || slices.Contains(w.lines, line):
	case len(w.lines) == maxWarnings:
		w.lines = append(w.lines, "there are more warnings than these")
	default:
		w.lines = append(w.lines, line)
	}
}

func (w *warnings) addf(format string, args ...any) { w.add(fmt.Sprintf(format, args...)) }

func (w *warnings) addUnknown(keyword []byte) {
	if len(w.lines) <= maxWarnings && string(keyword) != w.lastUnknown {
		w.lastUnknown = string(keyword)
		w.addf("%.40q is not supported, and is left out", w.lastUnknown)
	}
}
