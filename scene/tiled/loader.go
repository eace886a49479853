package tiled

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/grid"
)

// The limits. Each holds for a map together with all the files that it names.
const (
	maxText       = 128 << 20 // bytes
	maxImageFile  = 256 << 20 // bytes, for each
	maxImageFiles = 4 << 20   // KiB, with a file counted again for each colour that is clear in it
	maxPixels     = 4 * scene.MaxImagePixels
	maxFiles      = 1 << 16
	maxName       = 1 << 10 // bytes, of each file's
	maxElements   = 1 << 19
	maxValues     = 1 << 21 // besides cells
	maxDepth      = 100
	maxLayers     = 1 << 12
	maxCells      = 1 << 26
	maxTiles      = 1 << 19 // different ones, counted for each layer
	maxProperties = 1 << 22 // with those that are inherited
	maxParts      = 1 << 22 // of objects
	maxLettering  = 1 << 20 // bytes
	maxFrames     = 1 << 10 // of each animation
	maxShapes     = 1 << 8  // of each tile
	maxSide       = 1 << 16 // of a cell or a tile, in pixels
	maxNumber     = 1e12
	maxWarnings   = 100
)

// The bytes that parts take, as measured: when they are read, and then when they are added to a scene and drawn.
const (
	textCost     = 4 // for each byte of a file: a decoder holds its longest value several times
	elementCost  = 400
	valueCost    = 150
	propertyCost = 250 // where it is merged

	cellCost, shownCellCost     = 5, 3
	tileCost, shownTileCost     = 400, 1000
	objectCost, shownObjectCost = 300, 1000
	shownLetterCost             = 200
	spriteCost                  = 300 // for each tile that is in view
)

var (
	errElements = fmt.Errorf("the map has more than the limit of %d objects, properties and the like", maxElements)
	errValues   = fmt.Errorf("the map has more than the limit of %d values, besides its cells", maxValues)
)

// A loader reads one map. It keeps the first error and goes on with harmless values, so that what reads an
// element need not check each attribute.
type loader struct {
	fsys   fs.FS
	finder *files.Finder
	job    *memory.Job
	m      *Map
	err    error
	names  []string // of the files that it has read, or tried to

	found     map[reference]string
	tileSets  map[string]*tileSet
	templates map[templateKey]*Object
	patterns  map[patternKey]*scene.Image
	images    map[imageKey]*scene.Image
	warned    map[string]bool

	// What has been used of the limits.
	text, imageFiles, pixels, elements, values, layers, cells, tiles, properties, parts, lettering int
}

// A reference is a file's name as another in that folder has it.
type reference struct{ folder, written string }

// read returns a map, and the names of its files even if it fails.
func read(fsys fs.FS, name string) (m *Map, names []string, err error) {
	l := &loader{
		fsys:      fsys,
		finder:    files.NewFinder(fsys),
		job:       memory.NewJobToShow(0),
		m:         &Map{objectsByID: map[int]*Object{}},
		found:     map[reference]string{},
		tileSets:  map[string]*tileSet{},
		templates: map[templateKey]*Object{},
		patterns:  map[patternKey]*scene.Image{},
		images:    map[imageKey]*scene.Image{},
		warned:    map[string]bool{},
	}
	root, err := l.document(name, "map")
	if err != nil {
		return nil, l.names, err
	}
	l.readMap(root)
	return l.m, l.names, l.err
}

func (l *loader) readMap(e *element) {
	if orientation := strings.ToLower(e.word("orientation")); orientation != "orthogonal" && orientation != "" {
		e.fail("the map's orientation is %.40s, and only orthogonal maps can be loaded", orientation)
	}
	e.need("tilewidth", "tileheight")
	m := l.m
	m.Class = e.text("class")
	m.Properties = l.readProperties(e, nil)
	m.Background = e.color("backgroundcolor", scene.Color{})
	m.CellSize[0] = float32(e.integer("tilewidth", 1, 1, maxSide))
	m.CellSize[1] = float32(e.integer("tileheight", 1, 1, maxSide))
	m.Infinite = e.flag("infinite", false)
	m.parallaxOrigin = e.vector("parallaxoriginx", "parallaxoriginy", 0)
	order := e.choice("renderorder", "right-down", "right-up", "left-down", "left-up")
	m.fromRight = strings.HasPrefix(order, "left")
	m.fromBottom = strings.HasSuffix(order, "up")

	size := image.Pt(e.integer("width", 0, 0, grid.Farthest), e.integer("height", 0, 0, grid.Farthest))
	if !m.Infinite {
		e.need("width", "height")
		m.Cells.Max = size
	}
	m.tileSets = l.readTileSets(e)
	m.tileSets.number()
	l.readLayers(e, nil)
	if m.Cells.Empty() {
		m.Cells = image.Rectangle{Max: size}
	}
}

// document returns the root of a file, which must be a map, a tileset or a template as kind says.
func (l *loader) document(name, kind string) (*element, error) {
	l.names = append(l.names, name)
	data, err := files.Read(l.fsys, name, maxText)
	if err != nil {
		return nil, err
	}
	l.text += len(data)
	if l.text > maxText {
		return nil, fmt.Errorf("%s: the map's files are larger than the limit of %d MiB in all", name, maxText>>20)
	}
	if err := memory.Take(textCost * len(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	data, err = files.Text(data)
	if err != nil || !utf8.Valid(data) {
		return nil, fmt.Errorf("%s: it is not text in UTF-8, as Tiled saves a %s", name, kind)
	}

	d := &document{loader: l, name: name, data: data}
	var root *element
	switch start := bytes.TrimSpace(data); {
	case len(start) == 0:
		err = errors.New("the file is empty")
	case start[0] == '<':
		root, err = d.parseXML()
	case start[0] == '{':
		root, err = d.parseJSON(kind)
	default:
		err = fmt.Errorf("it is neither XML nor JSON, so it is not a %s of Tiled's", kind)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if root.name != kind {
		return nil, fmt.Errorf("%s: it holds a %.40q, and not a %s of Tiled's", name, root.name, kind)
	}
	return root, nil
}

// find returns the name in the file system of a file that an element names, or "" after a failure.
func (l *loader) find(e *element, written string) string {
	key := reference{folder: path.Dir(e.document.name), written: written}
	if name, known := l.found[key]; known || l.err != nil {
		return name
	}
	if len(l.found) == maxFiles {
		e.fail("the map names more than the limit of %d files", maxFiles)
		return ""
	}
	if len(written) > maxName || strings.ContainsAny(written, "\r\n") {
		e.fail("%.80q cannot be the name of a file", written)
		return ""
	}
	plain := e.document.resolve(written)
	name, found := l.finder.Find(written, key.folder)
	switch {
	case !found && isAbsolute(written):
		e.fail("%.200q is not a relative path: keep the file with the map, and choose it again in Tiled", written)
	case !found:
		name = plain // reading it will say why
	case files.Fold(name) != files.Fold(plain):
		e.warn("%s was not found, so %s is used", written, name)
	}
	l.found[key] = name
	return name
}

// linked returns the root of the file of that name, which an element refers to, or nil after a failure.
func (l *loader) linked(e *element, name, kind string) *element {
	if l.err != nil {
		return nil
	}
	root, err := l.document(name, kind)
	if err != nil {
		e.fail("%w", err)
	}
	return root
}

// spend counts towards a limit, and reports whether all is still well.
func (l *loader) spend(e *element, used *int, amount, limit int, what string) bool {
	if amount > limit-*used {
		e.fail("the map has more than the limit of %d %s", limit, what)
	} else {
		*used += amount
	}
	return l.err == nil
}

// take asks for memory under any cap, and reports whether all is still well.
func (l *loader) take(e *element, now, whenShown int) bool {
	if l.err != nil {
		return false
	}
	if err := l.job.Take(now, whenShown); err != nil {
		e.fail("the map is too large: %w", err)
	}
	return l.err == nil
}

// addValues counts towards that limit.
func (l *loader) addValues(count int) error {
	l.values += count
	if l.values > maxValues {
		return errValues
	}
	return memory.Take(valueCost * count)
}

// A document is one XML or JSON file.
type document struct {
	loader *loader
	name   string
	data   []byte
}

// newElement starts one at that depth, and that many bytes into the file.
func (d *document) newElement(name string, depth int, offset int64) (*element, error) {
	d.loader.elements++
	switch {
	case depth > maxDepth:
		return nil, fmt.Errorf("it is nested deeper than the limit of %d", maxDepth)
	case d.loader.elements > maxElements:
		return nil, errElements
	}
	if err := memory.Take(elementCost); err != nil {
		return nil, err
	}
	return &element{document: d, offset: offset, name: name}, nil
}

func (d *document) lineAt(offset int64) int {
	return 1 + bytes.Count(d.data[:min(offset, int64(len(d.data)))], []byte("\n"))
}

// resolve returns the name in the file system that a path in the document stands for.
func (d *document) resolve(written string) string {
	if written == "" || isAbsolute(written) {
		return written
	}
	return path.Join(path.Dir(d.name), strings.ReplaceAll(written, `\`, "/"))
}

func isAbsolute(written string) bool { return path.IsAbs(written) || strings.Contains(written, ":") }
