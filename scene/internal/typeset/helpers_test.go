package typeset

import (
	"testing"

	"golang.org/x/image/font/gofont/gomedium"

	"github.com/takt-engine/takt/internal/tables"
	"github.com/takt-engine/takt/rigs/fonts"
)

func parse(t testing.TB, data []byte) *Face {
	t.Helper()
	face, err := Parse(data)
	if err != nil {
		t.Fatal(err)
	}
	return face
}

func goMedium(t testing.TB) *Face { return parse(t, gomedium.TTF) }

func installed(t testing.TB, name string) *Face {
	t.Helper()
	return parse(t, fonts.Read(t, name))
}

func set(text string, size, width float32, faces ...*Face) *Block {
	b := &Block{}
	b.Set(text, Style{Font: NewFont(faces...), Size: size, Width: width})
	return b
}

func drawn(b *Block) []tables.Glyph {
	var m tables.Mosaic
	b.Draw(&m, 1, false, Everywhere)
	return m.Glyphs
}

// shown returns the first character of each cluster, line by line from left to right.
func shown(b *Block) (lines []string) {
	for number := range b.lines {
		p, l := b.line(number)
		var line []rune
		previous := int32(-1)
		for _, g := range p.glyphsOf(l) {
			if g.cluster != previous {
				line = append(line, []rune(p.text[g.cluster:min(int(g.cluster)+4, len(p.text))])[0])
			}
			previous = g.cluster
		}
		lines = append(lines, string(line))
	}
	return lines
}
