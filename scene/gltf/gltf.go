// Package gltf loads glTF 2.0 models, as .gltf or .glb.
//
//	model, err := gltf.Load(os.DirFS("assets"), "knight.glb")
//	if err != nil {
//		return err
//	}
//	knight := s.Place(model)
//	return knight.Play("Walk")
//
// It needs no window, and may run on any goroutine. docs/models.md lists what is supported, and
// whatever a file has beyond that is named in the model's Warnings.
package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/headroom"
)

// Limits, so that a small file cannot ask for unbounded memory.
const (
	maxFileSize = 512 << 20
	maxValues   = 4_000_000
	maxObjects  = 500_000    // of each kind in the JSON, and again surfaces in the model
	maxPixels   = 1 << 29    // of all images together
	maxBaked    = 1 << 26    // pixels of the images that are made out of others
	maxOffsets  = 24_000_000 // of positions and normals, in all morphs together
	maxWarnings = 100

	baseAllowance    = 128 << 20 // bytes of geometry and keys,
	allowancePerByte = 32        // and this many more for each byte that is read
)

// The bytes that parts take, as measured: when they are loaded, and then when they are placed and drawn.
const (
	objectCost, valueCost = 500, 40 // of the JSON, with the growth of its lists

	nodeCost, placedNodeCost       = 200, 700
	surfaceCost, placedSurfaceCost = 1500, 2000 // with a material of its own
	jointCost, placedJointCost     = 150, 150
)

// Load reads a model's default scene, and the files beside it that it names. An error names the
// part that is wrong.
func Load(fsys fs.FS, name string) (*scene.Model, error) {
	data, err := files.Read(fsys, name, maxFileSize)
	if err != nil {
		return nil, err
	}
	l := newLoader(fsys, path.Dir(name), len(data))
	if err := l.loadModel(data); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	model := l.model // a copy, or the model would keep all that was read alive
	return &model, nil
}

// A loader turns a document into a model. Each part is loaded once, when it is first needed.
type loader struct {
	document
	fsys      fs.FS
	folder    string
	binary    []byte // a .glb's own buffer
	allowance int
	job       *memory.Job
	lights    []light

	pixels, baked            int
	offsetsKept, offsetsUsed int // more are used than kept where morphs share an accessor
	surfaces                 int

	external  map[string][]byte
	buffers   map[number][]byte
	floats    map[number][]float32
	offsets   map[number][]mgl32.Vec3
	images    map[number]*[2]*scene.Image // by filter
	pictures  map[string]*scene.Image     // by file name
	bakes     map[recipe][]*scene.Image
	damaged   map[number]bool // the WebP images that could not be read
	materials map[number]*scene.Material
	meshes    map[number][]scene.Surface
	skins     map[number]*scene.Skin
	sharers   map[number]int   // the primitives that take their positions from each accessor
	placed    []int            // each node's index in the model, or none
	instances map[number][]int // the model's nodes that show a node's mesh in its stead

	model scene.Model
}

func newLoader(fsys fs.FS, folder string, fileSize int) *loader {
	return &loader{
		fsys:      fsys,
		folder:    folder,
		allowance: baseAllowance + allowancePerByte*fileSize,
		job:       memory.NewJobToShow(headroom.Lighting),
		external:  map[string][]byte{},
		buffers:   map[number][]byte{},
		floats:    map[number][]float32{},
		offsets:   map[number][]mgl32.Vec3{},
		images:    map[number]*[2]*scene.Image{},
		pictures:  map[string]*scene.Image{},
		bakes:     map[recipe][]*scene.Image{},
		damaged:   map[number]bool{},
		materials: map[number]*scene.Material{},
		meshes:    map[number][]scene.Surface{},
		skins:     map[number]*scene.Skin{},
		instances: map[number][]int{},
	}
}

func (l *loader) loadModel(data []byte) error {
	if err := l.parse(data); err != nil {
		return err
	}
	if err := l.loadExtensions(); err != nil {
		return err
	}
	if err := l.loadNodes(); err != nil {
		return err
	}
	return l.loadClips()
}

// spend counts memory against what the size of the files allows.
func (l *loader) spend(size int) error {
	l.allowance -= size
	if l.allowance < 0 {
		return errors.New("it needs far more memory than the size of the model's files accounts for")
	}
	return nil
}

// take is spend for memory that is about to be allocated, and so must fit under any cap too.
func (l *loader) take(size int) error {
	if err := l.spend(size); err != nil {
		return err
	}
	return l.job.Take(size, 0)
}

// warn tells of something that is left out, once.
func (l *loader) warn(warning string) {
	warnings := l.model.Warnings
	if len(warnings) > maxWarnings || slices.Contains(warnings, warning) {
		return
	}
	if len(warnings) == maxWarnings {
		warning = "more is left out than can be listed"
	}
	l.model.Warnings = append(l.model.Warnings, warning)
}

// A namer gives each clip of a model, or each morph of a mesh, a name that no other has.
type namer map[string]bool

// name adds the index to a name that is taken, and to the kind if there is no name.
func (taken namer) name(given, kind string, index int) string {
	name := given
	for name == "" || taken[name] {
		name = fmt.Sprintf("%s %d", cmp.Or(name, kind), index)
	}
	taken[name] = true
	return name
}

// load makes the part at that index of a list, once, and names it in any error.
func load[Source, Made any](
	made map[number]Made, list []Source, kind string, index number, build func(*Source) (Made, error),
) (Made, error) {
	result, done := made[index]
	if done {
		return result, nil
	}
	if int(index) >= len(list) {
		return result, fmt.Errorf("%s %d is out of range: there are %d", kind, index, len(list))
	}

	result, err := build(&list[index])
	if err != nil {
		return result, fmt.Errorf("%s %d: %w", kind, index, err)
	}
	if made != nil {
		made[index] = result
	}
	return result, nil
}
