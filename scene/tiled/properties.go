package tiled

import (
	"cmp"
	"maps"
	"math"
	"strings"

	"github.com/takt-engine/takt/scene"
)

// Properties are what was set in Tiled, by name. The getters return zero for one that is not there, or is
// nothing of the kind. Several things may share them, so they must not be changed.
type Properties map[string]Property

// A Property is one value.
type Property struct {
	Type  string // "string", "int", "float", "bool", "color", "file", "object", "class" or "list"
	Class string // the name of its custom class or enum, if it has one
	Value string // as text: for a file its name in the file system, and for an object its ID

	Members Properties // of a class: those that differ from its defaults, which are not in a map's files
	Items   []Property // of a list
}

// Has reports whether a property is there.
func (p Properties) Has(name string) bool {
	_, found := p[name]
	return found
}

// Text returns a string, a file's name, or any other value as it is written.
func (p Properties) Text(name string) string { return p[name].Value }

// Bool returns a property that is true or false.
func (p Properties) Bool(name string) bool { return parseOrZero(p[name].Value, parseBool) }

// Int returns a number without its fraction, or an object's ID.
func (p Properties) Int(name string) int {
	const largest = min(1<<53, math.MaxInt)
	return int(min(max(p.number(name), -largest), largest))
}

// Float returns a number.
func (p Properties) Float(name string) float32 { return float32(p.number(name)) }

func (p Properties) number(name string) float64 { return parseOrZero(p[name].Value, parseNumber) }

// Color returns a colour.
func (p Properties) Color(name string) scene.Color { return parseOrZero(p[name].Value, parseColor) }

func parseOrZero[T any](word string, read func(string) (T, bool)) (zero T) {
	if word == "" { // failing to read it would allocate
		return zero
	}
	if value, ok := read(word); ok {
		return value
	}
	return zero
}

// Members returns those of a property that is of a class.
func (p Properties) Members(name string) Properties { return p[name].Members }

// readProperties returns an element's own, over those that it inherits.
func (l *loader) readProperties(e *element, inherited Properties) Properties {
	var own Properties
	for list := range e.all("properties") {
		for property := range list.all("property") {
			if own == nil {
				own = Properties{}
			}
			own[property.text("name")] = l.readProperty(property)
		}
	}
	return l.merge(e, inherited, own)
}

func (l *loader) merge(e *element, inherited, own Properties) Properties {
	if len(own) == 0 {
		return inherited
	}
	if len(inherited) == 0 || !l.spend(e, &l.properties, len(inherited)+len(own), maxProperties, "properties") {
		return own
	}
	if !l.take(e, propertyCost*(len(inherited)+len(own)), 0) {
		return own
	}
	merged := maps.Clone(inherited)
	maps.Copy(merged, own)
	return merged
}

func (l *loader) readProperty(e *element) Property {
	p := Property{Type: cmp.Or(e.word("type"), "string"), Class: e.text("propertytype"), Value: e.text("value")}
	if !e.has("value") {
		p.Value = string(e.content) // it has several lines
	}
	if p.Type != "string" && p.Type != "file" {
		p.Value = strings.TrimSpace(p.Value)
	}

	isValid := true
	switch p.Type {
	case "int", "float", "object":
		_, isValid = parseNumber(p.Value)
	case "bool":
		_, isValid = parseBool(p.Value)
	case "color":
		_, isValid = parseColor(p.Value)
	case "file":
		p.Value = e.document.resolve(p.Value)
	case "class":
		p.Members = l.readProperties(e, nil)
	case "list":
		for item := range e.all("item") {
			p.Items = append(p.Items, l.readProperty(item))
		}
	}
	if !isValid && p.Value != "" {
		e.fail("the property %.80q is of the type %s, and cannot be %.40q", e.text("name"), p.Type, p.Value)
	}
	return p
}
