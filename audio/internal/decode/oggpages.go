package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/bits"
)

// An Ogg file is pages, each of one stream. A page's header has "OggS", a version, and then these.
const (
	oggFlagsAt    = 5
	oggGranuleAt  = 6
	oggSerialAt   = 14
	oggChecksumAt = 22
	oggHeaderSize = 27 // its last byte counts the segments, whose sizes follow

	oggMagic    = "OggS"
	fullSegment = 255 // any shorter one ends a packet
	maxOggPages = 1 << 21
	maxPacket   = 1 << 20 // bytes; an encoder writes a few thousand
)

var errLongPacket = fmt.Errorf("a packet is longer than the limit of %d MiB", maxPacket>>20)

// The flags of a page.
const (
	oggFirst = 2
	oggLast  = 4
)

type oggPage struct {
	offset  int64
	granule int64 // the stream's time in frames, after the last packet that ends here; -1 if none does
	serial  uint32
	size    int32
	flags   byte
}

// findVorbisPages passes over other streams, such as a cover picture. It checks that the Vorbis is whole, and all
// that there is to hear.
func findVorbisPages(file *io.SectionReader) ([]oggPage, error) {
	var pages []oggPage
	ended := false
	for offset := int64(0); ; {
		page, content, err := readOggHeader(file, offset)
		begins := err == nil && page.flags&oggFirst != 0
		switch {
		case err != nil && ended: // what follows the end, such as a tag, does no harm
			return pages, nil
		case err != nil:
			return nil, err
		case begins && bytes.HasPrefix(content, []byte("OpusHead")):
			return nil, errors.New("it holds Opus: export it as Ogg Vorbis")
		case begins && bytes.HasPrefix(content, []byte("\x01vorbis")):
			if pages != nil {
				return nil, errors.New("it holds several streams of sound: export it as one")
			}
			pages = append(pages, page)
		case !begins && pages == nil: // all streams begin before any goes on
			return nil, errors.New("it is an Ogg file that holds no Vorbis: export it as Ogg Vorbis")
		case !begins && !ended && page.serial == pages[0].serial:
			pages = append(pages, page)
			ended = page.flags&oggLast != 0
		}
		if len(pages) > maxOggPages {
			return nil, fmt.Errorf("it has more than %d pages: export it again", maxOggPages)
		}
		offset += int64(page.size)
	}
}

// readOggHeader also returns the start of the page's content.
func readOggHeader(file *io.SectionReader, offset int64) (page oggPage, content []byte, err error) {
	const mostSegments, peek = 255, 8
	header := make([]byte, min(oggHeaderSize+mostSegments+peek, max(file.Size()-offset, oggHeaderSize)))
	if err := readAt(file, header, offset); err != nil {
		return page, nil, err
	}
	if !bytes.HasPrefix(header, []byte(oggMagic)) {
		return page, nil, errors.New("it is damaged: a page is missing")
	}
	contentAt := oggHeaderSize + int(header[oggHeaderSize-1])
	if contentAt > len(header) {
		return page, nil, errCutOff
	}

	page = oggPage{
		offset:  offset,
		granule: int64(binary.LittleEndian.Uint64(header[oggGranuleAt:])),
		serial:  binary.LittleEndian.Uint32(header[oggSerialAt:]),
		size:    int32(contentAt),
		flags:   header[oggFlagsAt],
	}
	for _, size := range header[oggHeaderSize:contentAt] {
		page.size += int32(size)
	}
	if offset+int64(page.size) > file.Size() {
		return page, nil, errCutOff
	}
	return page, header[contentAt:], nil
}

// oggPackets puts the packets of a stream together, from some page on.
type oggPackets struct {
	file  io.ReaderAt
	pages []oggPage
	next  int // the page to read next

	page              []byte
	segments, content []byte // what is left of that
	packet            []byte
}

// read returns the next packet, which is valid until the next call, or io.EOF. It can go on after
// errLongPacket.
func (p *oggPackets) read() ([]byte, error) {
	p.packet = p.packet[:0]
	for {
		for len(p.segments) == 0 {
			if err := p.turnPage(); err != nil {
				return nil, err
			}
		}
		size := int(p.segments[0])
		if len(p.packet) <= maxPacket {
			p.packet = append(p.packet, p.content[:size]...)
		}
		p.segments = p.segments[1:]
		p.content = p.content[size:]
		if size < fullSegment {
			break
		}
	}
	if len(p.packet) > maxPacket {
		return nil, errLongPacket
	}
	return p.packet, nil
}

// endedPage returns the number of the page whose last whole packet has just been read, or else -1.
func (p *oggPackets) endedPage() int {
	for _, size := range p.segments {
		if size < fullSegment {
			return -1
		}
	}
	return p.next - 1
}

func (p *oggPackets) turnPage() error {
	if p.next == len(p.pages) {
		return io.EOF
	}
	page := p.pages[p.next]
	p.next++
	p.page = append(p.page[:0], make([]byte, page.size)...)
	if err := readAt(p.file, p.page, page.offset); err != nil {
		return err
	}

	checksum := binary.LittleEndian.Uint32(p.page[oggChecksumAt:])
	binary.LittleEndian.PutUint32(p.page[oggChecksumAt:], 0)
	if oggChecksum(p.page) != checksum {
		return errors.New("a page has a wrong checksum")
	}
	contentAt := oggHeaderSize + int(p.page[oggHeaderSize-1])
	p.segments = p.page[oggHeaderSize:contentAt]
	p.content = p.page[contentAt:]
	return nil
}

// oggChecksum is the usual CRC-32 with all its bits in the other order, and with none inverted.
func oggChecksum(page []byte) uint32 {
	reverse := func() {
		for i, b := range page {
			page[i] = bits.Reverse8(b)
		}
	}
	reverse()
	defer reverse()
	return bits.Reverse32(^crc32.Update(^uint32(0), crc32.IEEETable, page))
}
