// Package tiled reads the orthogonal maps of the Tiled editor, as .tmx or .tmj, and adds them to a scene.
//
//	world, err := tiled.Load(assets, "level.tmx")
//	if err != nil {
//		return err
//	}
//	level, err := world.AddTo(s, tiled.Options{Filter: scene.Nearest, Solid: []string{"Walls"}})
//	if err != nil {
//		return err
//	}
//	for _, coin := range world.Objects("coin") {
//		s.World.Add(picture).SetPosition(coin.Center())
//	}
//	moved, _ := level.Sweep(low, high, velocity.Mul(t.Dt))
//	hero.Move(moved)
package tiled

import (
	"image"
	"io/fs"
	"runtime"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/scene"
)

// A Map is what a map's file says. [Map.AddTo] shows it, any number of times. Under -dev all that it holds
// is replaced whenever one of its files is saved.
type Map struct {
	Class      string
	Properties Properties
	Background scene.Color // zero if it has none

	Cells    image.Rectangle // of an infinite map, those that hold its tiles
	CellSize mgl32.Vec2
	Infinite bool

	// Layers are in the order in which they are drawn. A group is not among them, but its layers are.
	Layers []*Layer

	// Warnings says what the files have that is left out, or not as Tiled shows it.
	Warnings []string

	fromRight, fromBottom bool // the render order
	parallaxOrigin        mgl32.Vec2
	tileSets              tileSets
	objects               []*Object
	objectsByID           map[int]*Object

	files  *tables.Files
	levels []weak.Pointer[Level]
}

// Load reads a map with its tile sets, templates and images, each as XML or JSON. They are found beside
// the file that names them, and must all be within fsys.
func Load(fsys fs.FS, name string) (*Map, error) {
	m, names, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	_, caller, _, _ := runtime.Caller(1)
	m.files = &tables.Files{System: fsys, Names: names, Caller: caller, Load: m.reload}
	return m, nil
}

// reload changes nothing if it fails.
func (m *Map) reload(fsys fs.FS) error {
	fresh, names, err := read(fsys, m.files.Names[0])
	if err != nil {
		// The cure may be saved to any of the old files, or of the new. The map's own stays the first.
		others := slices.Concat(m.files.Names[1:], names[1:])
		slices.Sort(others)
		m.files.Names = slices.Concat(names[:1], slices.Compact(others))
		return err
	}
	levels := m.liveLevels()
	for _, level := range levels {
		if err := level.options.check(fresh, names[0]); err != nil {
			return err
		}
	}

	m.files.Names = names
	fresh.files = m.files
	fresh.levels = m.levels
	*m = *fresh
	for _, level := range levels {
		level.build()
		if level.OnReload != nil {
			level.OnReload()
		}
	}
	return nil
}

// liveLevels returns those that are still in use, and forgets the others.
func (m *Map) liveLevels() (levels []*Level) {
	m.levels = slices.DeleteFunc(m.levels, func(pointer weak.Pointer[Level]) bool {
		level := pointer.Value()
		if level == nil || level.scene == nil {
			return true
		}
		levels = append(levels, level)
		return false
	})
	return levels
}

// Bounds returns the top left and the bottom right corner of the map's Cells, in pixels.
func (m *Map) Bounds() (low, high mgl32.Vec2) {
	return times(tables.Vector(m.Cells.Min), m.CellSize), times(tables.Vector(m.Cells.Max), m.CellSize)
}

// Layer returns the first layer of that name, or nil. The name may follow those of its groups: "Cave/Walls".
func (m *Map) Layer(name string) *Layer {
	for _, layer := range m.Layers {
		if layer.isNamed(name) {
			return layer
		}
	}
	return nil
}

// Object returns the first object of that name, or nil.
func (m *Map) Object(name string) *Object {
	for _, object := range m.objects {
		if object.Name == name {
			return object
		}
	}
	return nil
}

// ObjectWithID returns the object that a property of the type "object" refers to, or nil.
func (m *Map) ObjectWithID(id int) *Object { return m.objectsByID[id] }

// Objects returns those of a class, from all layers.
func (m *Map) Objects(class string) (objects []*Object) {
	for _, object := range m.objects {
		if object.Class == class {
			objects = append(objects, object)
		}
	}
	return objects
}

func times(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a[0] * b[0], a[1] * b[1]} }

func over(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a[0] / b[0], a[1] / b[1]} }
