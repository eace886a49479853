package decode

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	mp3 "github.com/hajimehoshi/go-mp3"

	"github.com/takt-engine/takt/internal/files/memory"
)

const (
	mp3Window    = 1 << 16 // bytes that are read at a time
	maxMP3Junk   = 1 << 16 // bytes before the first block, apart from tags
	maxReservoir = 511     // how far a block's data may start before the block
	decoderDelay = 529     // frames by which every decoder's sound comes late
)

// An mp3Index says where a file's blocks are. The library only finds that out by reading all of it for each voice.
type mp3Index struct {
	first   mp3Header
	offsets []uint32
	lead    int64 // frames before the sound itself
}

func probeMP3(file *io.SectionReader) (*Format, error) {
	index, whole, err := indexMP3(file)
	if err != nil {
		return nil, err
	}
	const lowestRate = 11025
	if index.first.rate() < lowestRate {
		return nil, errors.New("it is an MP3 file of 8000 Hz: export it at a higher rate, or as WAV or Ogg Vorbis")
	}
	block := make([]byte, index.first.size())
	if err := readAt(file, block, int64(index.offsets[0])); err != nil {
		return nil, err
	}

	summary, found := readMP3Summary(block)
	if found {
		index.offsets = index.offsets[1:]
	}
	if !whole || len(index.offsets) < summary.blocks {
		return nil, errCutOff
	}
	frames := int64(len(index.offsets)) * int64(index.first.frames())
	if summary.delay+summary.padding > 0 && len(index.offsets) == summary.blocks {
		index.lead = summary.delay + decoderDelay
		frames -= summary.delay + max(summary.padding, decoderDelay)
	}
	return &Format{Rate: index.first.rate(), Channels: index.first.channels(), Frames: frames, open: index.open}, nil
}

// indexMP3 finds the blocks among any tags and junk. It also reports whether the last one is whole.
func indexMP3(file *io.SectionReader) (index *mp3Index, whole bool, err error) {
	index = &mp3Index{}
	r := bufio.NewReaderSize(io.NewSectionReader(file, 0, file.Size()), mp3Window)
	const tagHeaderSize = 10
	offset, junk := 0, 0
	inStep := false // a block has ended here
	for {
		head, err := r.Peek(tagHeaderSize)
		if len(head) < tagHeaderSize && errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, false, err
		}

		h := readMP3Header(head)
		fits := h.valid() && (index.first == 0 || h.continues(index.first))
		if inStep && !fits && h.valid() && startsBlocks(r, h) {
			return nil, false, errors.New("its rate changes on the way: export it again")
		}
		inStep = fits && (inStep || startsBlocks(r, h))
		size := 1
		switch {
		case inStep:
			size = h.size()
			if index.first == 0 {
				index.first = h
			}
			if err := memory.Grow(&index.offsets, 1); err != nil {
				return nil, false, err
			}
			index.offsets = append(index.offsets, uint32(offset))
		case bytes.HasPrefix(head, []byte("ID3")): // its size has 7 bits in each byte
			size = tagHeaderSize + (int(head[6])<<21 | int(head[7])<<14 | int(head[8])<<7 | int(head[9]))
		case index.first == 0:
			junk++
		}
		if junk > maxMP3Junk {
			return nil, false, errUnknown
		}
		skipped, _ := r.Discard(size) // an error comes again from Peek
		if skipped < size && inStep {
			return index, false, nil
		}
		offset += size
	}
	if index.first == 0 {
		return nil, false, errUnknown
	}
	return index, true, nil
}

// startsBlocks reports whether more headers follow the one that r stands at, so that it is none by chance.
func startsBlocks(r *bufio.Reader, first mp3Header) bool {
	const enough = 3
	offset := first.size()
	for found := 1; found < enough; found++ {
		ahead, _ := r.Peek(offset + mp3HeaderSize)
		if len(ahead) < offset+mp3HeaderSize {
			return found > 1
		}
		h := readMP3Header(ahead[offset:])
		if !h.continues(first) {
			return false
		}
		offset += h.size()
	}
	return true
}

// An mp3Summary is what encoders put into a silent first block. Without it, a loop has a gap.
type mp3Summary struct {
	blocks         int   // that follow
	delay, padding int64 // frames that the encoder added before and after the sound
}

// readMP3Summary reads a Xing header, and the LAME tag after it.
func readMP3Summary(block []byte) (summary mp3Summary, found bool) {
	const flagsEnd = 8
	start := mp3HeaderSize + readMP3Header(block).sideInfoSize()
	tag := block[min(start, len(block)):]
	if len(tag) < flagsEnd+4 || !slices.Contains([]string{"Xing", "Info"}, string(tag[:4])) {
		return summary, false
	}
	flags := tag[flagsEnd-1]
	if flags&1 != 0 {
		summary.blocks = int(binary.BigEndian.Uint32(tag[flagsEnd:]))
	}

	const gapsAt = 21 // in the LAME tag
	at := flagsEnd + gapsAt
	for bit, size := range [...]int{4, 4, 100, 4} { // of the fields that the flags announce
		at += size * int(flags>>bit&1)
	}
	if len(tag) >= at+3 { // two numbers of 12 bits
		summary.delay = int64(tag[at])<<4 | int64(tag[at+1])>>4
		summary.padding = int64(tag[at+1]&15)<<8 | int64(tag[at+2])
	}
	return summary, true
}

func (x *mp3Index) open(file *io.SectionReader, frame int64) (decoder, int64, error) {
	perBlock := int64(x.first.frames())
	start := x.warmUpFrom(int((frame + x.lead) / perBlock))
	d, err := mp3.NewDecoder(&mp3Feed{file: file, offsets: x.offsets[start:]})
	if err != nil {
		return nil, 0, err
	}
	const stereoSize = 4 // the library gives two channels of 16 bits, even of a file that has one
	samples := &pcmDecoder{file: d, width: stereoSize / x.first.channels(), convert: from16Bits}
	return samples, int64(start)*perBlock - x.lead, nil
}

// warmUpFrom returns the block to decode from, for another to come out right. Its sound overlaps that of the two
// before it, and their data may start in yet earlier ones.
func (x *mp3Index) warmUpFrom(block int) int {
	const mostOverhead = 38 // in a block, beside its data
	start := max(block-2, 0)
	for data := 0; start > 0 && data < maxReservoir; start-- {
		data += max(int(x.offsets[start]-x.offsets[start-1])-mostOverhead, 1)
	}
	return start
}
