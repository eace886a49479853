package imagefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"iter"
	"slices"

	"golang.org/x/image/webp"
)

const riffHead = 8 // a name and a length

func isWebP(data []byte) bool {
	isRIFF := len(data) >= riffHead && bytes.HasPrefix(data, []byte("RIFF"))
	return isRIFF && bytes.HasPrefix(data[riffHead:], []byte("WEBP"))
}

// riffChunks yields each chunk's name, and what there is of the chunk with its head and padding.
func riffChunks(data []byte) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		for len(data) >= riffHead {
			length := int64(binary.LittleEndian.Uint32(data[4:]))
			end := min(riffHead+length+length%2, int64(len(data)))
			if !yield(string(data[:4]), data[:end]) {
				return
			}
			data = data[end:]
		}
	}
}

// A webpFile is the first chunk of each kind that matters.
type webpFile struct {
	header, alpha, pixels, exif []byte
	isLossless                  bool
}

func openWebP(data []byte) (*File, error) {
	const first = riffHead + len("WEBP")
	end := min(riffHead+int64(binary.LittleEndian.Uint32(data[4:])), int64(len(data)))
	var w webpFile
	for name, chunk := range riffChunks(data[first:max(int(end), first)]) {
		switch {
		case name == "EXIF" && w.exif == nil:
			w.exif = chunk[riffHead:]
		case w.pixels != nil:
		case name == "VP8X" && w.header == nil:
			w.header = chunk
		case name == "ALPH" && w.alpha == nil:
			w.alpha = chunk
		case name == "VP8 ", name == "VP8L":
			w.pixels = chunk
			w.isLossless = name == "VP8L"
		case name == "ANMF":
			return nil, errAnimated
		}
	}
	if w.pixels == nil {
		return nil, errors.New("it has no pixels")
	}
	if w.isLossless || len(w.header) <= riffHead {
		w.alpha = nil
	}

	config, err := webp.DecodeConfig(w.clean())
	if err != nil {
		return nil, err
	}
	size := image.Pt(config.Width, config.Height)
	return &File{Size: size, Orientation: orientationIn(w.exif), Scratch: w.scratch(), decode: w.decode}, nil
}

// clean returns a file of the pixels alone. It has a header only for the sake of a separate alpha.
func (w *webpFile) clean() io.Reader {
	const hasAlpha = 0x10
	var header []byte
	if w.alpha != nil {
		header = slices.Clone(w.header)
		header[riffHead] = hasAlpha
	}
	length := len("WEBP") + len(header) + len(w.alpha) + len(w.pixels)
	start := slices.Concat(binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(length)), []byte("WEBP"), header)
	return io.MultiReader(bytes.NewReader(start), bytes.NewReader(w.alpha), bytes.NewReader(w.pixels))
}

func (w *webpFile) scratch() float64 {
	const packedIndices, planes, alphaAsPicture = 2, 1.5, 5
	switch {
	case w.isLossless:
		return packedIndices
	case w.alpha != nil:
		return planes + alphaAsPicture
	}
	return planes
}

func (w *webpFile) decode() (image.Image, error) {
	picture, err := webp.Decode(w.clean())
	switch lossy := picture.(type) {
	case *image.YCbCr:
		picture = fromVideoRange(lossy)
	case *image.NYCbCrA:
		picture = withAlpha(fromVideoRange(&lossy.YCbCr), lossy)
	}
	return picture, err
}
