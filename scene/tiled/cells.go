package tiled

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"

	"github.com/takt-engine/takt/scene/internal/grid"
	"github.com/takt-engine/takt/scene/tiles"
)

// A gid is a tile's global ID, with flags in its highest bits.
type gid uint32

const (
	flipShift = 29        // the three flips lie above this, in the order of tiles.Flip
	maxTileID = 1<<28 - 1 // the bit in between turns hexagons
	maxID     = math.MaxInt32
)

func (g gid) tile() tiles.Tile { return tiles.Tile(g & maxTileID) }

func (g gid) flip() tiles.Flip { return tiles.Flip(g >> flipShift) }

func parseGID(word string) (gid, bool) {
	value, err := strconv.ParseUint(word, 10, 32)
	if err == nil {
		return gid(value), true
	}
	// A program that rewrites a file may take the flags for a sign, or write each number with a point.
	number, ok := parseNumber(word)
	ok = ok && number == math.Trunc(number) && number >= math.MinInt32 && number <= math.MaxUint32
	return gid(int64(number)), ok
}

// A cellReader fills one tile layer.
type cellReader struct {
	*loader
	layer                 *Layer
	encoding, compression string
	exists                map[gid]bool // for each that it has met
	filled                int          // the cells that have a tile
}

func (l *loader) readCells(e *element, layer *Layer) {
	data := e.child("data")
	if data == nil {
		return
	}
	r := &cellReader{loader: l, layer: layer, exists: map[gid]bool{}}
	r.encoding = data.choice("encoding", "csv", "base64")
	r.compression = data.choice("compression", "none", "zlib", "gzip", "zstd")
	if r.compression == "zstd" {
		data.fail("the layer %.80q is compressed with zstd, which cannot be read: "+
			"in Tiled's Map Properties, set Tile Layer Format to CSV or to Base64 with zlib", layer.Name)
	}
	layer.Offset = layer.Offset.Add(times(e.vector("x", "y", 0), l.m.CellSize))

	for chunk := range data.all("chunk") {
		chunk.need("width", "height")
		corner := image.Pt(chunk.line("x"), chunk.line("y"))
		r.readArea(chunk, chunk.area(corner, image.Point{}))
	}
	isUntouched := l.m.Infinite && len(bytes.TrimSpace(data.content)) == 0
	if data.child("chunk") == nil && !isUntouched {
		r.readArea(data, e.area(image.Point{}, l.m.Cells.Size()))
	}
	l.take(data, 0, spriteCost*min(r.filled, l.m.cellsInView()))
}

// cellsInView returns how many of a layer's have sprites in a usual window, with no zoom.
func (m *Map) cellsInView() int {
	const width, height, smallestTile = 1920, 1080, 2
	return width / max(int(m.CellSize[0]), smallestTile) * (height / max(int(m.CellSize[1]), smallestTile))
}

// line returns the number of a column or a row.
func (e *element) line(name string) int { return e.integer(name, 0, -grid.Farthest, grid.Farthest-1) }

// area returns the cells that an element covers.
func (e *element) area(corner, otherwise image.Point) image.Rectangle {
	width := e.integer("width", otherwise.X, 0, grid.Farthest-max(corner.X, 0))
	height := e.integer("height", otherwise.Y, 0, grid.Farthest-max(corner.Y, 0))
	return image.Rect(corner.X, corner.Y, corner.X+width, corner.Y+height)
}

// blockCells returns for how many cells an area may take memory.
func blockCells(area image.Rectangle) int {
	across := func(low, high int) int64 { return int64((high-1)&^(grid.Side-1) - low&^(grid.Side-1) + grid.Side) }
	return int(min(across(area.Min.X, area.Max.X)*across(area.Min.Y, area.Max.Y), maxCells+1))
}

func (r *cellReader) readArea(e *element, area image.Rectangle) {
	if area.Empty() || !r.spend(e, &r.cells, blockCells(area), maxCells, "cells in its layers") {
		return
	}
	if !r.take(e, cellCost*blockCells(area), shownCellCost*blockCells(area)) {
		return
	}
	next, err := r.open(e.content)
	count := area.Dx() * area.Dy()
	for i := 0; i < count && err == nil && r.err == nil; i++ {
		var id gid
		id, err = next()
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("there are only %d of its %d by %d cells", i, area.Dx(), area.Dy())
		}
		if err == nil && id.tile() != tiles.Empty {
			r.put(e, area.Min.Add(image.Pt(i%area.Dx(), i/area.Dx())), id)
		}
	}
	if err == nil {
		_, err = next()
		if err == nil {
			err = fmt.Errorf("there is more than its %d by %d cells", area.Dx(), area.Dy())
		}
	}
	if !errors.Is(err, io.EOF) {
		e.fail("the data of the layer %.80q is damaged: %w", r.layer.Name, err)
	}
}

func (r *cellReader) put(e *element, cell image.Point, id gid) {
	exists, isKnown := r.exists[id]
	if !isKnown {
		exists = r.meet(e, id.tile())
		r.exists[id] = exists
	}
	switch {
	case !exists:
		return
	case cell.In(r.m.Cells):
	case r.m.Infinite:
		r.m.Cells = r.m.Cells.Union(image.Rectangle{Min: cell, Max: cell.Add(image.Pt(1, 1))})
	default:
		e.warn("the layer %.80q has tiles outside the map, which are left out", r.layer.Name)
		return
	}
	r.layer.cells.Set(cell, uint32(id))
	r.filled++
}

// meet counts a tile that is new to the layer, and reports whether it exists.
func (r *cellReader) meet(e *element, id tiles.Tile) bool {
	cost := 1
	tile := r.m.Tile(id)
	if tile == nil {
		e.warn("the layer %.80q has the tile %d, which is in no tile set and is left out", r.layer.Name, id)
	} else {
		cost += len(tile.boxes)
	}
	r.spend(e, &r.tiles, cost, maxTiles, "different tiles and their shapes in its layers")
	return r.take(e, tileCost, shownTileCost) && tile != nil
}

// open returns what reads the cells one by one, and then gives [io.EOF]. Nothing is unpacked beyond the cell
// that is asked for, so data that swells without end costs nothing.
func (r *cellReader) open(content []byte) (next func() (gid, error), err error) {
	if r.encoding == "csv" {
		return openCSV(content), nil
	}
	packed, err := decodeBase64(content)
	if err != nil {
		return nil, err
	}
	var stream io.Reader = bytes.NewReader(packed)
	switch r.compression {
	case "zlib":
		stream, err = zlib.NewReader(stream)
	case "gzip":
		stream, err = gzip.NewReader(stream)
	}
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	buffered := bufio.NewReader(stream)
	var word [4]byte
	return func() (gid, error) {
		_, err := io.ReadFull(buffered, word[:])
		return gid(binary.LittleEndian.Uint32(word[:])), err
	}, err
}

const separators = ", \t\r\n"

func openCSV(rest []byte) func() (gid, error) {
	return func() (gid, error) {
		rest = bytes.TrimLeft(rest, separators)
		if len(rest) == 0 {
			return 0, io.EOF
		}
		end := bytes.IndexAny(rest, separators)
		if end < 0 {
			end = len(rest)
		}
		word := rest[:end]
		rest = rest[end:]
		id, ok := parseGID(string(word))
		if !ok {
			return 0, fmt.Errorf("%.40q is not the number of a tile", word)
		}
		return id, nil
	}
}

func decodeBase64(text []byte) ([]byte, error) {
	digits := make([]byte, 0, len(text))
	for field := range bytes.FieldsSeq(text) {
		digits = append(digits, field...)
	}
	return base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(digits, "="))
}
