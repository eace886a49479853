package tiled

import "cmp"

// This file gives the values of a JSON file the shape that they have in TMX, so that one reader serves both.

// singulars has the name of an element for each array that is simply a row of those.
var singulars = map[string]string{"tilesets": "tileset", "tiles": "tile", "objects": "object"}

// scalarTypes has the type of a property that states none.
var scalarTypes = map[form]string{numberForm: "float", boolForm: "bool", objectForm: "class", arrayForm: "list"}

// asTMX returns an object as the element of that name.
func (v *value) asTMX(name string) *element {
	e := v.element
	e.name = name
	e.attributes = make([]attribute, 0, len(v.members))
	for i := range v.members {
		member := &v.members[i]
		switch member.form {
		case nullForm:
		case objectForm, arrayForm:
			e.adoptContainer(member)
		default:
			e.adoptScalar(member)
		}
	}
	e.gatherImage()
	e.gatherData()
	return e
}

// add returns a new child.
func (e *element) add(name string) *element {
	child := &element{document: e.document, offset: e.offset, name: name}
	e.children = append(e.children, child)
	return child
}

func (e *element) adoptScalar(v *value) {
	switch v.key {
	case "ellipse", "point", "capsule":
		if v.scalar == "true" {
			e.add(v.key)
		}
	case "data", "text":
		e.content = []byte(v.scalar)
	case "layers", "tilesets", "objects", "chunks":
		e.fail("the %s of the %s must be an array", v.key, e.name)
	default:
		e.set(v.key, v.scalar)
	}
}

func (e *element) adoptContainer(v *value) {
	switch v.key {
	case "properties":
		e.addProperties(v)
	case "tileproperties": // of Tiled before 1.2, by the tile's id
		for i := range v.asElements() {
			tile := e.add("tile")
			tile.set("id", v.members[i].key)
			tile.addProperties(&v.members[i])
		}
	case "layers":
		for _, layer := range v.objects() {
			kind := layer.kind()
			if kind == "tilelayer" {
				kind = "layer"
			}
			e.children = append(e.children, layer.asTMX(kind))
		}
	case "tilesets", "tiles", "objects":
		e.addEach(v, singulars[v.key])
	case "chunks":
		e.add("data").addEach(v, "chunk")
	case "animation":
		e.add(v.key).addEach(v, "frame")
	case "polygon", "polyline":
		e.add(v.key).addEach(v, "vertex")
	case "tileset", "object", "objectgroup", "tileoffset", "text":
		e.children = append(e.children, v.asTMX(v.key))
	}
}

// objects returns the members, all of which must be.
func (v *value) objects() (objects []*value) {
	for i := range v.members {
		if v.members[i].form != objectForm {
			v.element.fail("each of the %s must be an object", v.key)
			return nil
		}
		objects = append(objects, &v.members[i])
	}
	return objects
}

// asElements returns the members, each of which is to be an element, or none if those would be too many.
func (v *value) asElements() []value {
	if v.element == nil {
		return nil
	}
	l := v.element.document.loader
	l.elements += len(v.members)
	if l.elements > maxElements {
		v.element.fail("%w", errElements)
		return nil
	}
	return v.members
}

func (e *element) addEach(row *value, name string) {
	for _, object := range row.objects() {
		child := object.asTMX(name)
		if row.form == objectForm { // Tiled before 1.2 keeps tiles by their id
			child.set("id", object.key)
		}
		e.children = append(e.children, child)
	}
}

// gatherImage moves what is said of an image to a child.
func (e *element) gatherImage() {
	if e.text("image") != "" {
		picture := e.add("image")
		picture.set("source", e.text("image"))
		picture.set("trans", e.text("transparentcolor"))
	}
}

// gatherData moves what is said of a tile layer's cells to a child.
func (e *element) gatherData() {
	if e.name != "layer" {
		return
	}
	data := e.child("data")
	if data == nil {
		data = e.add("data")
	}
	data.content = e.content
	data.set("encoding", e.text("encoding"))
	data.set("compression", e.text("compression"))
}

// addProperties takes an array of them, or an object of bare values as a class and old files have.
func (e *element) addProperties(v *value) {
	properties := e.add("properties")
	if v.form == arrayForm {
		for _, object := range v.objects() {
			properties.add("property").describe(object)
		}
		return
	}
	for i := range v.asElements() {
		property := properties.add("property")
		property.set("name", v.members[i].key)
		property.setValue(&v.members[i], "")
	}
}

// describe fills in a property, or an item of a list, from an object that has its type and value.
func (e *element) describe(object *value) {
	e.offset = object.element.offset
	e.set("name", object.scalarOf("name"))
	e.set("propertytype", object.scalarOf("propertytype"))
	e.setValue(cmp.Or(object.member("value"), &value{}), object.scalarOf("type"))
}

func (e *element) setValue(v *value, kind string) {
	e.set("type", cmp.Or(kind, scalarTypes[v.form]))
	switch v.form {
	case objectForm:
		e.addProperties(v)
	case arrayForm:
		for i := range v.asElements() {
			if item := &v.members[i]; item.member("value") != nil {
				e.add("item").describe(item)
			} else {
				e.add("item").setValue(item, "")
			}
		}
	default:
		e.set("value", v.scalar)
	}
}
