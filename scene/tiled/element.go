package tiled

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/scene"
)

// An element is one of a TMX file, or the part of a JSON file that means the same. Its getters fail the
// loader for a bad value, and then return what they would for none.
type element struct {
	document   *document
	offset     int64 // in bytes
	name       string
	attributes []attribute
	children   []*element
	content    []byte
}

type attribute struct{ name, value string }

func (e *element) fail(format string, arguments ...any) {
	d := e.document
	if d.loader.err == nil {
		d.loader.err = fmt.Errorf("%s:%d: %w", d.name, d.lineAt(e.offset), fmt.Errorf(format, arguments...))
	}
}

// warn says each thing once.
func (e *element) warn(format string, arguments ...any) {
	l := e.document.loader
	if len(l.m.Warnings) > maxWarnings {
		return
	}
	warning := fmt.Sprintf(format, arguments...)
	if len(l.m.Warnings) == maxWarnings {
		warning = "there are more warnings than these"
	}
	if !l.warned[warning] {
		l.warned[warning] = true
		l.m.Warnings = append(l.m.Warnings, warning)
	}
}

// all yields the children of that name, until something has failed.
func (e *element) all(name string) iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for _, child := range e.children {
			if e.document.loader.err != nil || child.name == name && !yield(child) {
				return
			}
		}
	}
}

// child returns the first of that name, or nil.
func (e *element) child(name string) *element {
	for _, child := range e.children {
		if child.name == name {
			return child
		}
	}
	return nil
}

func (e *element) lookUp(name string) (value string, found bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e *element) set(name, value string) {
	e.attributes = append(e.attributes, attribute{name: name, value: value})
}

func (e *element) has(name string) bool {
	_, found := e.lookUp(name)
	return found
}

func (e *element) need(names ...string) {
	for _, name := range names {
		if e.word(name) == "" {
			e.fail("the %s has no %s", e.name, name)
		}
	}
}

func (e *element) text(name string) string {
	value, _ := e.lookUp(name)
	return value
}

// word is text for a value in which spaces mean nothing.
func (e *element) word(name string) string { return strings.TrimSpace(e.text(name)) }

func (e *element) refuse(name, wanted string) {
	e.fail("the %s of the %s is %.40q, and must be %s", name, e.name, e.text(name), wanted)
}

// parse returns an attribute as a reader understands it, or else what stands for none.
func parse[T any](e *element, name string, otherwise T, wanted string, read func(string) (T, bool)) T {
	word := e.word(name)
	if word == "" {
		return otherwise
	}
	value, ok := read(word)
	if !ok {
		e.refuse(name, wanted)
		return otherwise
	}
	return value
}

func (e *element) number(name string, otherwise float32) float32 {
	return parse(e, name, otherwise, "a number within a trillion of zero", parseCoordinate)
}

func (e *element) vector(x, y string, otherwise float32) mgl32.Vec2 {
	return mgl32.Vec2{e.number(x, otherwise), e.number(y, otherwise)}
}

func (e *element) integer(name string, otherwise, least, most int) int {
	word := e.word(name)
	if word == "" {
		return otherwise
	}
	value, ok := parseNumber(word)
	if !ok || value != math.Trunc(value) || value < float64(least) || value > float64(most) {
		e.refuse(name, fmt.Sprintf("a whole number from %d to %d", least, most))
		return otherwise
	}
	return int(value)
}

func (e *element) flag(name string, otherwise bool) bool {
	return parse(e, name, otherwise, "true or false", parseBool)
}

func (e *element) color(name string, otherwise scene.Color) scene.Color {
	return parse(e, name, otherwise, "#RRGGBB or #AARRGGBB", parseColor)
}

// choice returns one of the words: the first, if there is no such attribute.
func (e *element) choice(name string, words ...string) string {
	word := strings.ToLower(e.word(name))
	if slices.Contains(words, word) {
		return word
	}
	if word != "" {
		e.refuse(name, "one of "+strings.Join(words, ", "))
	}
	return words[0]
}

func parseNumber(word string) (float64, bool) {
	value, err := strconv.ParseFloat(word, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

func parseCoordinate(word string) (float32, bool) {
	value, ok := parseNumber(word)
	return float32(value), ok && math.Abs(value) <= maxNumber
}

func parseBool(word string) (value, ok bool) {
	value, err := strconv.ParseBool(word)
	return value, err == nil
}

func parseColor(word string) (scene.Color, bool) {
	digits := strings.TrimPrefix(word, "#")
	value, err := strconv.ParseUint(digits, 16, 32)
	color := scene.RGB(uint32(value))
	if len(digits) == len("AARRGGBB") {
		return color.WithAlpha(float32(value>>24) / 255), err == nil
	}
	return color, err == nil && len(digits) == len("RRGGBB")
}
