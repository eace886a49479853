package tiled

import (
	"fmt"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/private"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

// Options say how a map is added to a scene. A name is that of a layer or a group, as for [Map.Layer].
type Options struct {
	Filter scene.Filter // Nearest for pixel art
	Font   *scene.Font  // of text objects; nil for the built-in one

	// Front names the first layer that is drawn over the scene's World. Without it, all lie behind.
	Front string

	// Solid names the layers in which everything stops a sweep, while nothing in the others does.
	// Without it, tiles that have collision shapes do, and all that has the SolidProperty.
	Solid []string
	// SolidProperty is the name of a bool: "solid" unless set. It may be on a tile, an object, a layer or
	// a group. Where it is false, nothing is solid.
	SolidProperty string
}

func (o *Options) check(m *Map, file string) error {
	names := o.Solid
	if o.Front != "" {
		names = append(slices.Clip(names), o.Front)
	}
	for _, name := range names {
		if m.firstIn(name) < 0 {
			var known []string
			for _, layer := range m.Layers {
				known = append(known, layer.Name)
			}
			return fmt.Errorf("%s has no layer or group %q: its layers are %.40q", file, name, known)
		}
	}
	return nil
}

// firstIn returns the index of the first layer that is [Layer.In] that name, or -1.
func (m *Map) firstIn(name string) int {
	return slices.IndexFunc(m.Layers, func(layer *Layer) bool { return layer.In(name) })
}

// A Level is a map in a scene. A game may change its layers, tiles and sprites, and the map stays as it is.
//
// When the map is reloaded, they stay the same ones, and change only in what the files do.
type Level struct {
	Map *Map
	// OnReload, if set, is called between ticks after each reload.
	OnReload func()

	scene   *scene.Scene // nil once it is removed
	options Options
	parts   []*part // one for each of the map's layers
	deleted []*part // by a reload; they are only hidden, since the game may still use them
	holder  *scene.Layer
	kinds   map[*Tile]*tiles.Kind
	near    []tiles.Box // the solid objects that a sweep can reach

	background scene.Color // that the map had when it was last built
}

// AddTo adds a layer to the scene for each of the map's, and gives it the map's background if that has one.
// Their orders count down from -1 and, from the Front on, up from 1. It fails if an option names no layer.
func (m *Map) AddTo(s *scene.Scene, options Options) (*Level, error) {
	if m.files == nil {
		panic("tiled: a map must be made by Load")
	}
	if err := options.check(m, m.files.Names[0]); err != nil {
		return nil, err
	}
	options.Solid = slices.Clone(options.Solid)
	level := &Level{Map: m, scene: s, options: options, holder: s.AddLayer(0)}
	level.holder.Hidden = true
	level.holder.Filler = holder{level: level}
	level.build()

	m.liveLevels()
	m.levels = append(m.levels, weak.Make(level))
	t := &private.Of(s).Tables
	if !slices.Contains(t.Watch, m.files) {
		t.Watch = append(t.Watch, m.files)
	}
	return level, nil
}

// A holder fills a layer with nothing. Through it a scene keeps a level alive, to be reloaded.
type holder struct{ level *Level }

func (h holder) NewPatch(*scene.Layer) scene.Patch          { return h }
func (holder) Content() (sum uint64, images []*scene.Image) { return 0, nil }
func (holder) Fill(scene.Sight)                             {}

// Remove takes the level out of its scene, with all that was added to its layers.
func (l *Level) Remove() {
	for _, p := range slices.Concat(l.parts, l.deleted) {
		p.layer.Remove()
	}
	l.holder.Remove()
	l.parts = nil
	l.deleted = nil
	l.scene = nil
}

// Layer returns the scene's layer for the first of that name, or nil.
func (l *Level) Layer(name string) *scene.Layer {
	for _, p := range l.parts {
		if p.source.isNamed(name) {
			return p.layer
		}
	}
	return nil
}

// Layers returns the scene's layers for all that are [Layer.In] that name, or for "" all of the map's.
func (l *Level) Layers(name string) (layers []*scene.Layer) {
	for _, p := range l.parts {
		if name == "" || p.source.In(name) {
			layers = append(layers, p.layer)
		}
	}
	return layers
}

// Tiles returns the cells of the first tile layer of that name, to read and change, or nil. Its points are
// those of that layer, so without its offset.
func (l *Level) Tiles(name string) *tiles.Map {
	for _, p := range l.parts {
		if p.source.Kind == TileLayer && p.source.isNamed(name) {
			return p.tiles
		}
	}
	return nil
}

// Sprite returns the one that shows a tile or a text object, to move, hide or remove. For any other
// object it is not Alive.
func (l *Level) Sprite(o *Object) scene.Sprite {
	if o == nil {
		return scene.Sprite{}
	}
	reloaded := l.Map.ObjectWithID(o.ID) // the game may have kept o from before
	for _, object := range [...]*Object{o, reloaded} {
		for _, p := range l.parts {
			if shown := p.byObject[object]; shown != nil {
				return shown.sprite
			}
		}
	}
	return l.deletedSprite(o)
}

// deletedSprite returns the hidden one of an object that a reload has taken away, alone or with its layer.
func (l *Level) deletedSprite(o *Object) scene.Sprite {
	for _, parts := range [...][]*part{l.parts, l.deleted} {
		for _, p := range parts {
			for _, shown := range p.deleted {
				if shown.object.ID == o.ID && o.ID != 0 {
					return shown.sprite
				}
			}
		}
	}
	return scene.Sprite{}
}

// build brings the level up to date with its map.
func (l *Level) build() {
	m := l.Map
	if m.Background != (scene.Color{}) && m.Background != l.background {
		l.scene.Background = m.Background.WithAlpha(1)
	}
	l.background = m.Background
	l.kinds = map[*Tile]*tiles.Kind{}

	old := slices.Concat(l.parts, l.deleted)
	l.parts = nil
	front := len(m.Layers)
	if l.options.Front != "" {
		front = m.firstIn(l.options.Front)
	}
	for i, source := range m.Layers {
		p := &part{level: l}
		if at := slices.IndexFunc(old, func(p *part) bool { return p.standsFor(source) }); at >= 0 {
			p = old[at]
			old = slices.Delete(old, at, at+1)
		}
		order := i - front
		if i >= front {
			order++
		}
		p.update(source, order)
		l.parts = append(l.parts, p)
	}
	for _, p := range old {
		p.hide()
	}
	l.deleted = old
}

// kindOf returns a tile as the level draws it in a cell.
func (l *Level) kindOf(tile *Tile) *tiles.Kind {
	if tile == nil || l.kinds[tile] != nil {
		return l.kinds[tile]
	}
	kind := &tiles.Kind{Image: tile.Image.WithFilter(l.options.Filter), Offset: tile.set.offset}
	for _, frame := range tile.Frames {
		frame.Image = frame.Image.WithFilter(l.options.Filter)
		kind.Frames = append(kind.Frames, frame)
	}
	scale := mgl32.Vec2{1, 1}
	if tile.set.fillsCell {
		kind.Offset, scale = tile.fit(l.Map.CellSize)
		kind.Size = times(tile.Image.Size(), scale)
		kind.Offset[1] += kind.Size[1] - l.Map.CellSize[1] // from the bottom, and not the top
	}
	for _, box := range tile.boxes {
		kind.Boxes = append(kind.Boxes, tiles.Box{Low: times(box.Low, scale), High: times(box.High, scale)})
	}
	l.kinds[tile] = kind
	return kind
}
