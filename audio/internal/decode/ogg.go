package decode

import (
	"errors"
	"io"
	"slices"

	"github.com/jfreymuth/vorbis"
)

// A vorbisStream is what it takes to decode an Ogg file from any point.
type vorbisStream struct {
	pages           []oggPage
	identity, setup []byte // the header packets that a decoder needs
	firstPage       int    // in which a packet of sound ends

	// start is the granule of the first frame that is decoded. An editor that cuts a file need not leave it at zero.
	// Frames before zero are not to be heard.
	start int64
}

func probeOgg(file *io.SectionReader) (*Format, error) {
	pages, err := findVorbisPages(file)
	if err != nil {
		return nil, err
	}
	s := &vorbisStream{pages: pages}
	d, err := s.findStart(file)
	if errors.Is(err, io.EOF) {
		return nil, errEmpty
	}
	if err != nil {
		return nil, explain(err)
	}
	frames := pages[len(pages)-1].granule - max(s.start, 0)
	return &Format{Rate: d.vorbis.SampleRate(), Channels: d.vorbis.Channels(), Frames: frames, open: s.open}, nil
}

// findStart reads the headers, and then counts back from the first granule.
func (s *vorbisStream) findStart(file io.ReaderAt) (d *vorbisDecoder, err error) {
	packets := &oggPackets{file: file, pages: s.pages}
	if err := s.readHeaders(packets); err != nil {
		return nil, err
	}
	if err := checkCodebooks(s.setup); err != nil {
		return nil, err
	}
	d, err = s.newDecoder(packets)
	if err != nil {
		return nil, err
	}

	decoded := 0
	for s.firstPage = -1; s.firstPage < 0; s.firstPage = packets.endedPage() {
		if err := d.decodePacket(); err != nil {
			return nil, err
		}
		decoded += len(d.unread) / d.vorbis.Channels()
	}
	s.start = s.pages[s.firstPage].granule - int64(decoded)
	if s.firstPage == len(s.pages)-1 { // there, a granule that falls short cuts off the end instead
		s.start = max(s.start, 0)
	}
	return d, nil
}

func (s *vorbisStream) readHeaders(packets *oggPackets) error {
	var comments []byte
	for _, header := range []*[]byte{&s.identity, &comments, &s.setup} {
		packet, err := packets.read()
		holdsCover := header == &comments && errors.Is(err, errLongPacket)
		if err != nil && !holdsCover {
			return err
		}
		*header = slices.Clone(packet)
	}
	return nil
}

func (s *vorbisStream) newDecoder(packets *oggPackets) (*vorbisDecoder, error) {
	d := &vorbisDecoder{packets: packets}
	for _, header := range [][]byte{s.identity, s.setup} {
		if err := d.vorbis.ReadHeader(header); err != nil {
			return nil, err
		}
	}
	d.buffer = make([]float32, d.vorbis.BufferSize())
	return d, nil
}

func (s *vorbisStream) open(file *io.SectionReader, frame int64) (decoder, int64, error) {
	packets := &oggPackets{file: file, pages: s.pages}
	d, err := s.newDecoder(packets)
	if err != nil {
		return nil, 0, err
	}

	// The granules of a file that was joined from several can be a little off, so only a real skip goes by them.
	const nearStart = 1 << 16
	zero := max(s.start, 0)
	page := s.pageBefore(len(s.pages)-1, zero+frame)
	earlier := s.pageBefore(page, zero+frame)
	if frame < nearStart || earlier < 0 {
		return d, s.start - zero, new(vorbisStream).readHeaders(packets)
	}

	// A packet only gives its sound with the next one's, so the page's last is decoded too. It began after the
	// last that ends in the earlier page.
	packets.next = earlier
	var packet []byte
	for err == nil && packets.endedPage() != page {
		packet, err = packets.read()
	}
	if err == nil {
		_, err = d.vorbis.DecodeInto(packet, d.buffer)
	}
	return d, s.pages[page].granule - zero, err
}

// pageBefore returns the last page of sound before that one which ends by a granule, or -1.
func (s *vorbisStream) pageBefore(page int, granule int64) int {
	for page--; page >= s.firstPage; page-- {
		if ends := s.pages[page].granule; ends >= 0 && ends <= granule {
			return page
		}
	}
	return -1
}

type vorbisDecoder struct {
	vorbis         vorbis.Decoder
	packets        *oggPackets
	buffer, unread []float32
}

// Read goes on with silence after the last packet, where the granules have promised more.
func (d *vorbisDecoder) Read(samples []float32) (int, error) {
	for len(d.unread) == 0 {
		err := d.decodePacket()
		if errors.Is(err, io.EOF) {
			clear(samples)
			return len(samples), nil
		}
		if err != nil {
			return 0, err
		}
	}
	n := copy(samples, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

func (d *vorbisDecoder) decodePacket() error {
	packet, err := d.packets.read()
	d.unread = nil
	if err == nil && len(packet) > 0 {
		d.unread, err = d.vorbis.DecodeInto(packet, d.buffer)
	}
	return err
}
