package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/takt-engine/takt/internal/raster"
)

// An Orientation is EXIF's number for how a picture is stored. All but 2 to 8 mean upright.
type Orientation uint16

// A turn says where an upright picture's pixels are stored: x and y are swapped, and then flipped.
type turn struct{ swap, flipX, flipY bool }

var turns = map[Orientation]turn{
	2: {flipX: true},
	3: {flipX: true, flipY: true},
	4: {flipY: true},
	5: {swap: true},
	6: {swap: true, flipY: true},
	7: {swap: true, flipX: true, flipY: true},
	8: {swap: true, flipX: true},
}

// IsTurned reports whether [Upright] makes a copy.
func (o Orientation) IsTurned() bool { return turns[o] != turn{} }

// Upright returns the pixels as they are meant to be seen.
func Upright[T raster.Channel](stored raster.Raster[T], o Orientation) raster.Raster[T] {
	how, isTurned := turns[o]
	if !isTurned {
		return stored
	}
	size := stored.Size
	if how.swap {
		size = image.Pt(size.Y, size.X)
	}
	upright := raster.New[T](size, stored.Channels)
	for y := range size.Y {
		for x := range size.X {
			from := how.source(x, y, stored.Size)
			copy(upright.Pixel(x, y), stored.Pixel(from.X, from.Y))
		}
	}
	return upright
}

func (t turn) source(x, y int, stored image.Point) image.Point {
	if t.swap {
		x, y = y, x
	}
	if t.flipX {
		x = stored.X - 1 - x
	}
	if t.flipY {
		y = stored.Y - 1 - y
	}
	return image.Pt(x, y)
}

const exifPrefix = "Exif\x00\x00"

// orientationIn looks through the first table of EXIF data. Data that makes no sense says nothing.
func orientationIn(exif []byte) Orientation {
	const (
		headerSize, tableAt = 8, 4
		countSize           = 2
		entrySize, valueAt  = 12, 8
		orientationTag      = 0x112
	)
	exif = bytes.TrimPrefix(exif, []byte(exifPrefix))
	if len(exif) < headerSize {
		return 0
	}
	var order binary.ByteOrder = binary.BigEndian
	if exif[0] == 'I' {
		order = binary.LittleEndian
	}
	firstEntry := int64(order.Uint32(exif[tableAt:])) + countSize
	if firstEntry > int64(len(exif)) {
		return 0
	}
	entries := exif[firstEntry:]
	count := int(order.Uint16(exif[firstEntry-countSize:]))
	for i := range min(count, len(entries)/entrySize) {
		entry := entries[i*entrySize:]
		if order.Uint16(entry) == orientationTag {
			return Orientation(order.Uint16(entry[valueAt:]))
		}
	}
	return 0
}
