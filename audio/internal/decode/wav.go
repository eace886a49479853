package decode

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
)

// The encodings of a WAV file.
const (
	wavInteger    = 1
	wavFloat      = 3
	wavExtensible = 0xFFFE // the real one follows
)

const (
	riffHeader   = 12
	chunkHeader  = 8
	maxWAVChunks = 1000

	// A program that writes to a pipe cannot go back for the size of its samples. It leaves zero, or at least this.
	unknownSize = 0x7FFF0000
)

// A wavLayout is the start of the "fmt " chunk.
type wavLayout struct {
	Encoding       uint16
	Channels       uint16
	Rate           uint32
	BytesPerSecond uint32
	FrameSize      uint16
	Bits           uint16
}

func probeWAV(file *io.SectionReader) (*Format, error) {
	var layout *wavLayout
	offset := int64(riffHeader)
	for range maxWAVChunks {
		var header [chunkHeader]byte
		if err := readAt(file, header[:], offset); err != nil {
			return nil, err
		}
		offset += chunkHeader
		size := int64(binary.LittleEndian.Uint32(header[4:]))

		switch string(header[:4]) {
		case "fmt ":
			var err error
			layout, err = readWAVLayout(io.NewSectionReader(file, offset, size))
			if err != nil {
				return nil, err
			}
		case "data":
			if layout == nil {
				return nil, errors.New("it is damaged: its samples come before their format")
			}
			return layout.format(offset, size, file.Size())
		}
		offset += size + size%2 // chunks start at even offsets
	}
	return nil, fmt.Errorf("it has no samples in its first %d chunks", maxWAVChunks)
}

func readWAVLayout(chunk *io.SectionReader) (*wavLayout, error) {
	var layout wavLayout
	if err := binary.Read(chunk, binary.LittleEndian, &layout); err != nil {
		return nil, explain(err)
	}
	if layout.Encoding == wavExtensible {
		const realEncodingAt = 24
		var encoding [2]byte
		if err := readAt(chunk, encoding[:], realEncodingAt); err != nil {
			return nil, err
		}
		layout.Encoding = binary.LittleEndian.Uint16(encoding[:])
	}
	return &layout, nil
}

// format describes the samples that start at an offset.
func (l *wavLayout) format(offset, size, fileSize int64) (*Format, error) {
	if l.Encoding != wavInteger && l.Encoding != wavFloat {
		return nil, fmt.Errorf("it is a compressed WAV file (encoding %#x): export it as PCM", l.Encoding)
	}
	width := (int(l.Bits) + 7) / 8
	convert := sampleConverter(l.Encoding, width)
	frameSize := int64(l.FrameSize)
	if convert == nil || frameSize == 0 || frameSize != int64(width)*int64(l.Channels) {
		const format = "it is damaged: it has %d channels of %d bits in frames of %d bytes"
		return nil, fmt.Errorf(format, l.Channels, l.Bits, frameSize)
	}

	rest := fileSize - offset
	if size == 0 || size >= unknownSize && size > rest {
		size = rest
	}
	if size > rest {
		return nil, errCutOff
	}
	open := func(file *io.SectionReader, frame int64) (decoder, int64, error) {
		_, err := file.Seek(offset+frame*frameSize, io.SeekStart)
		return &pcmDecoder{file: file, width: width, convert: convert}, frame, err
	}
	return &Format{Rate: int(l.Rate), Channels: int(l.Channels), Frames: size / frameSize, open: open}, nil
}

// sampleConverter returns nil unless samples can be of that many bytes.
func sampleConverter(encoding uint16, width int) func([]byte) float32 {
	order := binary.LittleEndian
	switch {
	case encoding == wavFloat && width == 4:
		return func(b []byte) float32 { return math.Float32frombits(order.Uint32(b)) }
	case encoding == wavFloat && width == 8:
		return func(b []byte) float32 { return float32(math.Float64frombits(order.Uint64(b))) }
	case encoding == wavFloat:
		return nil
	case width == 1: // the only one without a sign
		return func(b []byte) float32 { return (float32(b[0]) - 128) / (1 << 7) }
	case width == 2:
		return from16Bits
	case width == 3:
		return func(b []byte) float32 { return float32(int32(int8(b[2]))<<16|int32(order.Uint16(b))) / (1 << 23) }
	case width == 4:
		return func(b []byte) float32 { return float32(int32(order.Uint32(b))) / (1 << 31) }
	}
	return nil
}

func from16Bits(b []byte) float32 { return float32(int16(binary.LittleEndian.Uint16(b))) / (1 << 15) }

// A pcmDecoder converts samples that lie at even steps in a stream of bytes.
type pcmDecoder struct {
	file    io.Reader
	width   int // the step
	convert func([]byte) float32
	bytes   []byte
}

func (d *pcmDecoder) Read(samples []float32) (int, error) {
	size := len(samples) * d.width
	if len(d.bytes) < size {
		d.bytes = make([]byte, size)
	}
	if _, err := io.ReadFull(d.file, d.bytes[:size]); err != nil {
		return 0, err
	}
	for i := range samples {
		samples[i] = d.convert(d.bytes[i*d.width:])
	}
	return len(samples), nil
}
