package tiled

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/internal/grid"
)

// A LayerKind is what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

var layerKinds = map[string]LayerKind{
	"layer": TileLayer, "objectgroup": ObjectLayer, "imagelayer": ImageLayer, "group": GroupLayer,
}

// A Layer is one of a map's. Its settings and properties include those of the groups that it is in.
type Layer struct {
	ID          int
	Name, Class string
	Kind        LayerKind
	Group       *Layer // nil unless it is in one
	Properties  Properties

	Offset   mgl32.Vec2
	Parallax mgl32.Vec2
	Color    scene.Color // its tint, with its opacity
	Hidden   bool

	Objects []*Object // of an object layer

	tint             mgl32.Vec4 // Color, before it is rounded
	cells            grid.Grid  // of global IDs with their flags
	sortByY          bool
	picture          *scene.Image // of an image layer; nil if it has none
	repeatX, repeatY bool
}

// In reports whether the layer has that name, or is in a group that has.
func (l *Layer) In(name string) bool {
	for ; l != nil; l = l.Group {
		if l.isNamed(name) {
			return true
		}
	}
	return false
}

// isNamed also takes the names of groups before the layer's own.
func (l *Layer) isNamed(name string) bool {
	if name == l.Name {
		return true
	}
	rest, endsSo := strings.CutSuffix(name, l.Name)
	group, hasSlash := strings.CutSuffix(rest, "/")
	return endsSo && hasSlash && l.Group != nil && l.Group.isNamed(group)
}

// readLayers reads those of the map, or of a group.
func (l *loader) readLayers(parent *element, group *Layer) {
	for _, e := range parent.children {
		kind, isLayer := layerKinds[e.name]
		if !isLayer {
			if e.name != "tileset" && e.name != "properties" && e.name != "editorsettings" {
				e.warn("a %.40q is no kind of layer, and is left out", e.name)
			}
			continue
		}
		if !l.spend(e, &l.layers, 1, maxLayers, "layers") {
			return
		}
		layer := l.readSettings(e, kind, group)
		switch kind {
		case GroupLayer:
			l.readLayers(e, layer)
			continue
		case TileLayer:
			l.readCells(e, layer)
		case ObjectLayer:
			l.readObjects(e, layer)
		case ImageLayer:
			l.readImageLayer(e, layer)
		}
		l.m.Layers = append(l.m.Layers, layer)
	}
}

func (l *loader) readSettings(e *element, kind LayerKind, group *Layer) *Layer {
	outer := group
	if outer == nil {
		outer = &Layer{Parallax: mgl32.Vec2{1, 1}, tint: mgl32.Vec4{1, 1, 1, 1}}
	}
	layer := &Layer{
		ID:         e.integer("id", 0, 0, maxID),
		Name:       e.text("name"),
		Class:      e.text("class"),
		Kind:       kind,
		Group:      group,
		Properties: l.readProperties(e, outer.Properties),
		Offset:     outer.Offset.Add(e.vector("offsetx", "offsety", 0)),
		Parallax:   times(outer.Parallax, e.vector("parallaxx", "parallaxy", 1)),
		Hidden:     outer.Hidden || !e.flag("visible", true),
		tint:       outer.tint,
	}
	if !(layer.Parallax.Len() < maxNumber) {
		e.fail("the parallax of the layer %.80q is too large", layer.Name)
	}

	tint := e.color("tintcolor", scene.White)
	layer.tint[3] *= mgl32.Clamp(e.number("opacity", 1), 0, 1)
	var bytes [4]uint8
	for i, channel := range [...]uint8{tint.R, tint.G, tint.B, tint.A} {
		layer.tint[i] *= float32(channel) / 255
		bytes[i] = uint8(layer.tint[i]*255 + 0.5)
	}
	layer.Color = scene.Color{R: bytes[0], G: bytes[1], B: bytes[2]}.WithAlpha(layer.tint[3])

	if mode := e.word("mode"); mode != "" && mode != "normal" {
		e.warn("the layer %.80q has the blend mode %.40s, and is drawn as normal", layer.Name, mode)
	}
	return layer
}

func (l *loader) readImageLayer(e *element, layer *Layer) {
	if !e.has("offsetx") { // before Tiled 0.15, these were its offset
		layer.Offset = layer.Offset.Add(e.vector("x", "y", 0))
	}
	layer.repeatX = e.flag("repeatx", false)
	layer.repeatY = e.flag("repeaty", false)
	picture := l.readImage(e.child("image"))
	if picture != nil {
		layer.picture = l.pattern(e, patternKey{picture: picture, repeatX: layer.repeatX, repeatY: layer.repeatY})
	}
}
