package imagefile

import (
	"bytes"
	"compress/lzw"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math"

	"github.com/takt-engine/takt/internal/raster"
)

// This file reads the first frame of a GIF with compress/lzw. Go's image/gif refuses many that browsers
// show: for an unknown extension, a frame beyond the screen, an index beyond the palette, or spare pixels.

func isGIF(data []byte) bool {
	return bytes.HasPrefix(data, []byte("GIF87a")) || bytes.HasPrefix(data, []byte("GIF89a"))
}

// What a block starts with.
const (
	gifExtension = '!'
	gifFrame     = ','
	gifTrailer   = ';'
)

const noIndex = -1

// A gifFile is read from the front.
type gifFile struct {
	rest       []byte
	isCutShort bool

	size         image.Point // of the screen
	frame        image.Rectangle
	isInterlaced bool
	palette      []byte
	clearIndex   int
}

// take returns the next bytes, or zeros beyond the end.
func (g *gifFile) take(count int) []byte {
	if count > len(g.rest) {
		g.isCutShort = true
		taken := append(make([]byte, 0, count), g.rest...)
		g.rest = nil
		return taken[:count]
	}
	taken := g.rest[:count]
	g.rest = g.rest[count:]
	return taken
}

func (g *gifFile) takeByte() byte { return g.take(1)[0] }

func (g *gifFile) takePoint() image.Point {
	both := g.take(4)
	return image.Pt(int(binary.LittleEndian.Uint16(both)), int(binary.LittleEndian.Uint16(both[2:])))
}

// takePalette reads one if the flags say that it follows.
func (g *gifFile) takePalette(flags byte) {
	const hasPalette, sizeBits, rgb = 0x80, 0x07, 3
	if flags&hasPalette != 0 {
		g.palette = g.take(rgb * 2 << (flags & sizeBits))
	}
}

// takeData joins pieces that each start with their length, up to an empty one.
func (g *gifFile) takeData() (data []byte) {
	for length := g.takeByte(); length > 0; length = g.takeByte() {
		data = append(data, g.take(min(int(length), len(g.rest)))...)
	}
	return data
}

func openGIF(data []byte) (*File, error) {
	g := &gifFile{rest: data[len("GIF89a"):], clearIndex: noIndex}
	g.size = g.takePoint()
	flags := g.take(3)[0] // then come a background and an aspect, which browsers ignore
	g.takePalette(flags)
	for !g.isCutShort {
		switch g.takeByte() { // a stray byte is passed over
		case gifExtension:
			g.readExtension()
		case gifFrame:
			return g.openFrame()
		case gifTrailer:
			return nil, errors.New("it has no frame")
		}
	}
	return nil, errCutShort
}

func (g *gifFile) readExtension() {
	const graphicControl, hasClearIndex, indexAt = 0xf9, 0x01, 3
	label := g.takeByte()
	content := g.takeData()
	if label != graphicControl || len(content) <= indexAt {
		return
	}
	g.clearIndex = noIndex
	if content[0]&hasClearIndex != 0 {
		g.clearIndex = int(content[indexAt])
	}
}

func (g *gifFile) openFrame() (*File, error) {
	const interlaced = 0x40
	corner := g.takePoint()
	g.frame = image.Rectangle{Min: corner, Max: corner.Add(g.takePoint())}
	flags := g.takeByte()
	g.isInterlaced = flags&interlaced != 0
	g.takePalette(flags)
	switch {
	case g.isCutShort:
		return nil, errCutShort
	case g.palette == nil:
		return nil, errors.New("it has no palette")
	case g.frame.Empty():
		return nil, errors.New("its first frame has no pixels")
	}
	g.size = image.Pt(max(g.size.X, g.frame.Max.X), max(g.size.Y, g.frame.Max.Y))
	return &File{Size: g.size, decode: g.decode}, nil
}

var gifPasses = []pass{{top: 0, down: 8}, {top: 4, down: 8}, {top: 2, down: 4}, {top: 1, down: 2}}

func (g *gifFile) decode() (image.Image, error) {
	codeWidth := int(g.takeByte())
	indices := lzw.NewReader(bytes.NewReader(g.takeData()), lzw.LSB, codeWidth)
	defer indices.Close()
	passes := []pass{{down: 1}}
	if g.isInterlaced {
		passes = gifPasses
	}

	colors := g.colors()
	screen := image.NewNRGBA(image.Rectangle{Max: g.size})
	row := make([]byte, g.frame.Dx())
	for _, pass := range passes {
		for y := g.frame.Min.Y + pass.top; y < g.frame.Max.Y; y += pass.down {
			_, err := io.ReadFull(indices, row)
			if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
				return nil, errCutShort
			}
			if err != nil {
				return nil, err
			}
			to := screen.Pix[screen.PixOffset(g.frame.Min.X, y):]
			for x, index := range row {
				*(*[raster.RGBA]byte)(to[x*raster.RGBA:]) = colors[index]
			}
		}
	}
	return screen, nil
}

// colors leaves clear those beyond the palette.
func (g *gifFile) colors() (colors [256][raster.RGBA]byte) {
	for i := range len(g.palette) / 3 {
		if i != g.clearIndex {
			rgb := g.palette[3*i:]
			colors[i] = [raster.RGBA]byte{rgb[0], rgb[1], rgb[2], math.MaxUint8}
		}
	}
	return colors
}
