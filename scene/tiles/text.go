package tiles

import (
	"image"
	"iter"
	"strings"

	"github.com/takt-engine/takt/scene"
)

// FromText returns a map with a cell for each of the text's [Characters]. Those not in legend are Empty.
func FromText(layer *scene.Layer, images []*scene.Image, text string, legend map[rune]Tile) *Map {
	characters := Characters(text)
	if legend[' '] != Empty { // a line of spaces is then a row of tiles
		characters = charactersOf(text, isEmpty)
	}
	var size image.Point
	for cell := range characters {
		size = image.Pt(max(size.X, cell.X+1), cell.Y+1)
	}
	m := New(layer, images, size.X, size.Y)
	for cell, char := range characters {
		m.Set(cell, legend[char])
	}
	return m
}

// Characters yields each character of a level's text with its cell, to place what is not a tile.
// It skips a byte order mark, empty lines at the start, and lines at the end that have only white space.
// A line of spaces at the start is a row.
func Characters(text string) iter.Seq2[image.Point, rune] { return charactersOf(text, isBlank) }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func charactersOf(text string, isSpare func(lastLine string) bool) iter.Seq2[image.Point, rune] {
	text = strings.TrimLeft(text, "\uFEFF\r\n")
	lines := strings.Split(lineEnds.Replace(text), "\n")
	for len(lines) > 0 && isSpare(lines[len(lines)-1]) {
		lines = lines[:len(lines)-1]
	}
	return func(yield func(image.Point, rune) bool) {
		for y, line := range lines {
			for x, char := range []rune(line) {
				if !yield(image.Pt(x, y), char) {
					return
				}
			}
		}
	}
}

func isEmpty(line string) bool { return line == "" }

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
