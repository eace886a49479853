package tiled

import (
	"cmp"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/scene/tiles"
)

const maxTextSize = 4096 // in pixels

var plainShapes = map[string]Shape{"ellipse": Ellipse, "capsule": Capsule, "point": Point}

func (l *loader) readObjects(parent *element, layer *Layer) {
	layer.sortByY = parent.choice("draworder", "topdown", "index") == "topdown"
	for e := range parent.all("object") {
		o := l.readObject(e, l.templateOf(e, true), l.m.tileSets)
		o.Layer = layer
		o.Position = o.Position.Add(layer.Offset)
		parts := len(o.Points)
		if o.Tile != nil {
			o.Class = cmp.Or(o.Class, o.Tile.Class)
			o.Properties = l.merge(e, o.Tile.Properties, o.Properties)
			own := o.Tile.Image.Size()
			o.Size = mgl32.Vec2{cmp.Or(o.Size[0], own[0]), cmp.Or(o.Size[1], own[1])}
			parts = len(o.Tile.boxes)
		}
		// These are counted for each object, since a template or a tile takes no room in the file.
		l.spendParts(e, parts)
		l.spend(e, &l.lettering, len(o.Text), maxLettering, "bytes in its text objects")
		l.take(e, objectCost+tileCost, o.memoryToShow())

		layer.Objects = append(layer.Objects, o)
		l.m.objects = append(l.m.objects, o)
		if o.ID != 0 {
			l.m.objectsByID[o.ID] = o
		}
	}
}

func (o *Object) memoryToShow() int {
	if o.Shape != TileShape && o.Shape != TextShape {
		return 0
	}
	return shownObjectCost + shownLetterCost*len(o.Text)
}

func (l *loader) spendParts(e *element, count int) {
	l.spend(e, &l.parts, count, maxParts, "points and collision shapes in its objects")
}

// A templateKey is a file, and whether its tile sets are read. For a collision shape they are not, since one of
// them may be the set that has the shape.
type templateKey struct {
	name      string
	withTiles bool
}

// templateOf returns the object that an element starts from.
func (l *loader) templateOf(e *element, withTiles bool) *Object {
	plain := &Object{Opacity: 1}
	if e.text("template") == "" {
		return plain
	}
	key := templateKey{name: l.find(e, e.text("template")), withTiles: withTiles}
	if known := l.templates[key]; known != nil {
		return known
	}
	root := l.linked(e, key.name, "template")
	if root == nil {
		return plain
	}
	object := root.child("object")
	if object == nil {
		root.fail("the template has no object")
		return plain
	}
	var sets tileSets
	if withTiles {
		sets = l.readTileSets(root)
	}
	template := l.readObject(object, plain, sets)
	if tile := template.Tile; tile != nil && tile.ID == tiles.Empty { // a map that was exported may embed its set
		template.Tile = cmp.Or(l.m.TileIn(tile.Set, tile.Number), tile)
	}
	l.templates[key] = template
	return template
}

// readObject returns a template with what an element says in place of its own.
func (l *loader) readObject(e *element, template *Object, sets tileSets) *Object {
	o := *template
	o.ID = e.integer("id", 0, 0, maxID)
	if e.has("name") {
		o.Name = e.text("name")
	}
	o.Class = e.class(o.Class)
	o.Properties = l.readProperties(e, o.Properties)
	o.Position = e.vector("x", "y", 0)
	o.Size = mgl32.Vec2{e.number("width", o.Size[0]), e.number("height", o.Size[1])}
	if e.has("rotation") {
		o.Rotation = mgl32.DegToRad(e.number("rotation", 0))
	}
	o.Opacity = mgl32.Clamp(e.number("opacity", o.Opacity), 0, 1)
	o.Hidden = !e.flag("visible", !o.Hidden)

	for _, child := range e.children {
		o.readShape(child)
	}
	if id := parse(e, "gid", 0, "the number of a tile", parseGID); id.tile() != tiles.Empty {
		o.readTile(e, id, sets)
	}
	return &o
}

func (o *Object) readTile(e *element, id gid, sets tileSets) {
	o.Tile = sets.tile(id.tile())
	o.Flip = id.flip() &^ tiles.FlipDiagonal
	o.Shape = TileShape
	o.Points = nil
	if o.Tile == nil {
		o.Shape = Rectangle
		e.warn("the object %d shows the tile %d, which is in no tile set and is left out", o.ID, id.tile())
	}
	if o.Flip != id.flip() {
		e.warn("the object %d is flipped along its diagonal, which is left out: rotate it", o.ID)
	}
}

// readShape takes an object's child, if that gives it a shape.
func (o *Object) readShape(e *element) {
	shape, isPlain := plainShapes[e.name]
	var points []mgl32.Vec2
	switch {
	case isPlain:
	case e.name == "polygon":
		shape, points = Polygon, readPoints(e)
	case e.name == "polyline":
		shape, points = Polyline, readPoints(e)
	case e.name == "text":
		shape = TextShape
		o.readText(e)
	default:
		return
	}
	o.Shape, o.Points, o.Tile = shape, points, nil
}

func readPoints(e *element) (points []mgl32.Vec2) {
	for vertex := range e.all("vertex") { // of JSON
		points = append(points, vertex.vector("x", "y", 0))
	}
	if err := e.document.loader.addValues(strings.Count(e.text("points"), ",")); err != nil {
		e.fail("%w", err)
		return nil
	}
	for pair := range strings.FieldsSeq(e.text("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, isX := parseCoordinate(first)
		y, isY := parseCoordinate(second)
		if !isX || !isY {
			e.fail("the %s has the point %.40q, and needs two numbers with a comma between them", e.name, pair)
			return nil
		}
		points = append(points, mgl32.Vec2{x, y})
	}
	return points
}

func (o *Object) readText(e *element) {
	o.Text = string(e.content)
	o.lettering = lettering{
		size:  float32(e.integer("pixelsize", 16, 1, maxTextSize)),
		color: e.color("color", scene.Black),
		wraps: e.flag("wrap", false),
	}
	across := e.choice("halign", "left", "center", "right", "justify")
	switch across {
	case "center":
		o.lettering.align, o.lettering.place[0] = scene.Center, 0.5
	case "right":
		o.lettering.align, o.lettering.place[0] = scene.Right, 1
	}
	switch e.choice("valign", "top", "center", "bottom") {
	case "center":
		o.lettering.place[1] = 0.5
	case "bottom":
		o.lettering.place[1] = 1
	}

	if family := e.text("fontfamily"); family != "" {
		e.warn("text in the font %.80q is drawn in the level's own", family)
	}
	if across == "justify" {
		e.warn("text that is justified is drawn aligned to the left")
	}
	for _, style := range [...]string{"bold", "italic", "underline", "strikeout"} {
		if e.flag(style, false) {
			e.warn("text with the style %s is drawn plain", style)
		}
	}
}
