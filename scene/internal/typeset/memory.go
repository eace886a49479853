package typeset

import (
	"encoding/binary"
	"unsafe"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/takt-engine/takt/internal/files/memory"
)

// askForMemory refuses a font that would not fit under a cap. go-text copies each table at whatever length the
// file claims, and unpacks all TrueType outlines at once.
func askForMemory(data []byte, loader *opentype.Loader) error {
	const copies = 2 // as it is stored, and parsed
	size := copies * tablesSize(data)
	if err := memory.Take(size); err != nil {
		return err
	}
	return memory.Take(size + countPoints(loader)*int(unsafe.Sizeof(tables.GlyphContourPoint{})))
}

// tablesSize adds up the lengths in the directory of a file's first font, which go-text has found to be whole.
func tablesSize(data []byte) int {
	type directory struct{ countAt, firstAt, entrySize, lengthAt int }
	layout := directory{countAt: 4, firstAt: 12, entrySize: 16, lengthAt: 12}
	if string(data[:4]) == "ttcf" {
		const firstFontAt = 12
		data = data[binary.BigEndian.Uint32(data[firstFontAt:]):]
	}
	switch string(data[:4]) {
	case "wOFF":
		layout = directory{countAt: 12, firstAt: 44, entrySize: 20, lengthAt: 12}
	case "\x00\x00\x01\x00": // a resource file of the classic Mac OS
		return len(data)
	}

	size := 0
	for i := range int(binary.BigEndian.Uint16(data[layout.countAt:])) {
		size += int(binary.BigEndian.Uint32(data[layout.firstAt+i*layout.entrySize+layout.lengthAt:]))
	}
	return size
}

// countPoints counts those of all TrueType outlines. It finds none where a table is missing or damaged.
func countPoints(loader *opentype.Loader) (points int) {
	table := func(name string) []byte {
		content, _ := loader.RawTable(opentype.MustNewTag(name))
		return content
	}
	head, _, _ := tables.ParseHead(table("head"))
	profile, _, _ := tables.ParseMaxp(table("maxp"))
	starts, _ := tables.ParseLoca(table("loca"), int(profile.NumGlyphs), head.IndexToLocFormat == 1)
	glyphs := table("glyf")

	// A glyph starts with its count of contours, its bounds, and the number of each contour's last point.
	const headSize = 10
	for i := 1; i < len(starts); i++ {
		if starts[i-1] > starts[i] || int(starts[i]) > len(glyphs) || starts[i]-starts[i-1] < headSize {
			continue
		}
		glyph := glyphs[starts[i-1]:starts[i]]
		contours := int(int16(binary.BigEndian.Uint16(glyph)))
		end := headSize + 2*contours
		if contours > 0 && end <= len(glyph) {
			points += 1 + int(binary.BigEndian.Uint16(glyph[end-2:]))
		}
	}
	return points
}
