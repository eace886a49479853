package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/kovidgoyal/imaging"
)

// An Orientation is EXIF's number for how a picture is stored. All but 2 to 8 mean upright.
type Orientation uint16

var turns = map[Orientation]func(image.Image) image.Image{
	2: imaging.FlipH,
	3: imaging.Rotate180,
	4: imaging.FlipV,
	5: imaging.Transpose,
	6: imaging.Rotate270,
	7: imaging.Transverse,
	8: imaging.Rotate90,
}

// Upright returns the picture as it is meant to be seen.
func (o Orientation) Upright(picture image.Image) image.Image {
	if turn := turns[o]; turn != nil {
		return turn(picture)
	}
	return picture
}

// orientationIn looks through the first table of EXIF data. Data that makes no sense says nothing.
func orientationIn(exif []byte) Orientation {
	const (
		headerSize, tableAt = 8, 4
		countSize           = 2
		entrySize, valueAt  = 12, 8
		orientationTag      = 0x112
	)
	exif = bytes.TrimPrefix(exif, []byte("Exif\x00\x00"))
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
