package imagefile

import (
	"encoding/binary"
	"hash/crc32"
	"iter"
)

// A chunk is a length, a name, its content, and a checksum of those last two.
type chunk struct {
	name    string
	content []byte // what there is of it
	onward  []byte // the file from this chunk on
}

const chunkHead, chunkTail = 8, 4

func pngChunks(data []byte) iter.Seq[chunk] {
	return func(yield func(chunk) bool) {
		for len(data) >= chunkHead {
			length := int(min(int64(binary.BigEndian.Uint32(data)), int64(len(data)-chunkHead)))
			c := chunk{name: string(data[4:chunkHead]), content: data[chunkHead:][:length], onward: data}
			if c.name == "IEND" || !yield(c) {
				return
			}
			data = data[min(chunkHead+length+chunkTail, len(data)):]
		}
	}
}

// isSpoilt reports whether the chunk has a checksum, and that is wrong.
func (c chunk) isSpoilt() bool {
	end := chunkHead + len(c.content)
	return len(c.onward) >= end+chunkTail &&
		binary.BigEndian.Uint32(c.onward[end:]) != crc32.ChecksumIEEE(c.onward[4:end])
}

func appendChunk(file []byte, name string, content []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(content)))
	start := len(file)
	file = append(file, name...)
	file = append(file, content...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
