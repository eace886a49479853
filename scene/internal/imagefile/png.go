package imagefile

import (
	"bytes"
	"errors"
	"image"
	"image/png"

	"github.com/takt-engine/takt/internal/raster"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// The types of colour.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

var pngChannels = map[byte]int{pngGrey: 1, pngRGB: 3, pngIndexed: 1, pngGreyAlpha: 2, pngRGBA: 4}

// A pngFile is the chunks that matter. As libpng does, it passes over an optional one that is spoilt,
// out of place or of the wrong length.
type pngFile struct {
	size             image.Point
	depth, colorType byte
	isInterlaced     bool

	header, palette, transparency, exif []byte
	pixels                              []byte // the file from its first IDAT on
}

func openPNG(data []byte) (*File, error) {
	var p pngFile
	for c := range pngChunks(data[len(pngSignature):]) {
		if c.name == "IDAT" {
			p.pixels = c.onward
			break
		}
		if err := p.note(c); err != nil {
			return nil, err
		}
	}
	if p.header == nil {
		return nil, errors.New("it has no header")
	}

	file := &File{Size: p.size, Orientation: orientationIn(p.exif), Scratch: p.scratch(), decode: p.decode}
	switch {
	case p.depth <= 8:
	case p.isPlainGrey():
		file.DeepChannels = raster.Grey
	default:
		file.DeepChannels = raster.RGBA
	}
	return file, nil
}

// note takes in a chunk that comes before the pixels.
func (p *pngFile) note(c chunk) error {
	const rgb = 3
	switch {
	case c.name == "IHDR" && p.header == nil:
		return p.readHeader(c)
	case c.name == "PLTE" && p.colorType == pngIndexed && p.palette == nil:
		if c.isSpoilt() {
			return errors.New("its palette has a wrong checksum")
		}
		p.palette = c.content[:min(len(c.content), rgb<<p.depth)]
	case c.name == "tRNS" && p.transparency == nil && p.takesTransparency(len(c.content)) && !c.isSpoilt():
		p.transparency = c.content
	case c.name == "eXIf" && !c.isSpoilt():
		p.exif = c.content
	}
	return nil
}

func (p *pngFile) readHeader(c chunk) error {
	const depthAt, colorTypeAt, interlaceAt = 8, 9, 12
	if c.isSpoilt() {
		return errors.New("its header has a wrong checksum")
	}
	p.header = c.content
	config, err := png.DecodeConfig(bytes.NewReader(p.probe()))
	if err != nil {
		return err
	}
	p.size = image.Pt(config.Width, config.Height)
	p.depth = c.content[depthAt]
	p.colorType = c.content[colorTypeAt]
	p.isInterlaced = c.content[interlaceAt] != 0
	return nil
}

// probe returns as much of a file as DecodeConfig reads, to have it judge the header alone.
func (p *pngFile) probe() []byte {
	bare := pngFile{header: p.header, palette: []byte{0, 0, 0}, transparency: []byte{0}}
	return bare.start()
}

func (p *pngFile) takesTransparency(length int) bool {
	switch p.colorType {
	case pngGrey, pngRGB:
		return length == 2*pngChannels[p.colorType]
	case pngIndexed:
		return length <= 256
	}
	return false
}

func (p *pngFile) isPlainGrey() bool { return p.colorType == pngGrey && p.transparency == nil }

// scratch counts the decoder's own picture unless that is kept, and the passes of an interlaced one.
func (p *pngFile) scratch() float64 {
	decoded := float64(raster.RGBA)
	if p.isPlainGrey() || p.colorType == pngIndexed {
		decoded = 1
	}
	if p.depth > 8 {
		decoded *= 2
	}
	scratch := 0.0
	if decoded != raster.RGBA {
		scratch = decoded
	}
	if p.isInterlaced {
		scratch += decoded
	}
	return scratch
}

// start returns a clean file up to its pixels.
func (p *pngFile) start() []byte {
	file := appendChunk([]byte(pngSignature), "IHDR", p.header)
	if p.palette != nil {
		file = appendChunk(file, "PLTE", p.palette)
	}
	if p.transparency != nil {
		file = appendChunk(file, "tRNS", p.transparency)
	}
	return file
}
