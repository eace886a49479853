// Package wav makes WAV files for tests.
package wav

import (
	"encoding/binary"
	"slices"
)

// The encodings of samples.
const (
	Integers = 1
	Floats   = 3
)

// Float returns a file of one or two channels, in 32-bit floats.
func Float(rate int, channels ...[]float32) []byte {
	var interleaved []float32
	for i := range channels[0] {
		for _, channel := range channels {
			interleaved = append(interleaved, channel[i])
		}
	}
	data, _ := binary.Append(nil, binary.LittleEndian, interleaved) // floats cannot fail
	return File(Format(Floats, len(channels), rate, 32), Chunk("data", data))
}

// File returns a file of those chunks.
func File(chunks ...[]byte) []byte {
	return Chunk("RIFF", append([]byte("WAVE"), slices.Concat(chunks...)...))
}

// Chunk returns a chunk with its header and any padding.
func Chunk(name string, content []byte) []byte {
	header := binary.LittleEndian.AppendUint32([]byte(name), uint32(len(content)))
	return slices.Concat(header, content, make([]byte, len(content)%2))
}

// Format returns a "fmt " chunk, with any more bytes at its end.
func Format(encoding, channels, rate, bits int, more ...byte) []byte {
	order := binary.LittleEndian
	frameSize := channels * bits / 8
	b := order.AppendUint16(nil, uint16(encoding))
	b = order.AppendUint16(b, uint16(channels))
	b = order.AppendUint32(b, uint32(rate))
	b = order.AppendUint32(b, uint32(rate*frameSize))
	b = order.AppendUint16(b, uint16(frameSize))
	b = order.AppendUint16(b, uint16(bits))
	return Chunk("fmt ", append(b, more...))
}
