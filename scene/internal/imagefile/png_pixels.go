package imagefile

import (
	"bytes"
	"compress/zlib"
	"errors"
	"image"
	"image/png"
	"io"
	"runtime"
)

func (p *pngFile) decode() (image.Image, error) {
	picture, err := p.decodeFrom(p.pixelChunks())
	if err == nil {
		return picture, nil
	}
	// The decoder gives nothing back if it dislikes what follows the last pixel.
	runtime.GC() // of the picture that it has dropped
	exact, err := p.exactPixels()
	if err != nil {
		return nil, err
	}
	return p.decodeFrom(appendChunk(nil, "IDAT", exact))
}

func (p *pngFile) decodeFrom(pixelChunks []byte) (image.Image, error) {
	end := appendChunk(nil, "IEND", nil)
	return png.Decode(io.MultiReader(bytes.NewReader(p.start()), bytes.NewReader(pixelChunks), bytes.NewReader(end)))
}

// pixelChunks returns the first run of IDATs, which in a good file is all of them.
func (p *pngFile) pixelChunks() []byte {
	length := 0
	for c := range pngChunks(p.pixels) {
		if c.name != "IDAT" {
			break
		}
		length += chunkHead + len(c.content) + chunkTail
	}
	return p.pixels[:min(length, len(p.pixels))]
}

// exactPixels packs the rows anew, with nothing after them.
func (p *pngFile) exactPixels() ([]byte, error) {
	pieces := make([]byte, 0, len(p.pixels))
	errAtEnd := errCutShort
	for c := range pngChunks(p.pixels) {
		if c.name != "IDAT" {
			continue
		}
		if c.isSpoilt() {
			errAtEnd = errors.New("its pixels have a wrong checksum")
			break
		}
		pieces = append(pieces, c.content...)
	}

	var exact bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&exact, zlib.BestSpeed) // it only fails for a bad level
	rows, err := zlib.NewReader(bytes.NewReader(pieces))
	if err == nil {
		_, err = io.CopyN(packer, rows, p.rowsLength())
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errAtEnd
	}
	if err != nil {
		return nil, err
	}

	// The stream's own checksum comes after any spare rows, and tells them from the result of damage.
	const mostSpare = 16 << 20
	if _, err := io.CopyN(io.Discard, rows, mostSpare); errors.Is(err, zlib.ErrChecksum) {
		return nil, err
	}
	err = packer.Close()
	return exact.Bytes(), err
}

// A pass is the pixels that lie a step apart, from a first one on.
type pass struct{ left, top, across, down int }

var adam7 = []pass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

// rowsLength returns how many bytes the rows have, each with the one that names its filter.
func (p *pngFile) rowsLength() (length int64) {
	passes := []pass{{across: 1, down: 1}}
	if p.isInterlaced {
		passes = adam7
	}
	bits := int(p.depth) * pngChannels[p.colorType]
	for _, pass := range passes {
		width := (p.size.X - pass.left + pass.across - 1) / pass.across
		height := (p.size.Y - pass.top + pass.down - 1) / pass.down
		if width > 0 {
			length += int64(height) * int64(1+(width*bits+7)/8)
		}
	}
	return length
}
