package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"

	"github.com/jfreymuth/oggvorbis"
)

const (
	oggMagic      = "OggS"
	oggHeaderSize = 27
)

// The flags of a page.
const (
	oggFirst = 2
	oggLast  = 4
)

// An oggPage is a piece of an Ogg file.
type oggPage struct {
	flags    byte
	frames   int64 // in the file up to the end of this page; -1 if no packet ends in it
	from, to int64 // the offsets of its content
}

func probeOgg(file *io.SectionReader) (*Format, error) {
	if err := checkOggCodec(file); err != nil {
		return nil, err
	}
	firstPageEnd, frames, err := measureOgg(file)
	if err != nil {
		return nil, err
	}
	if frames <= 0 {
		return nil, errEmpty
	}
	r, err := oggvorbis.NewReader(io.NewSectionReader(file, 0, file.Size()))
	if err != nil {
		return nil, explain(err)
	}

	open := func(file *io.SectionReader, frame int64) (decoder, int64, error) {
		r, err := oggvorbis.NewReader(file)
		if err != nil || frame < firstPageEnd { // the library cannot seek within the first page
			return r, 0, err
		}
		return r, frame, r.SetPosition(frame)
	}
	return &Format{Rate: r.SampleRate(), Channels: r.Channels(), Frames: frames, open: open}, nil
}

func checkOggCodec(file *io.SectionReader) error {
	page, err := readOggPage(file, 0)
	if err != nil {
		return err
	}
	var name [8]byte
	if err := readAt(file, name[:], page.from); err != nil {
		return err
	}
	switch {
	case bytes.HasPrefix(name[:], []byte("\x01vorbis")):
		return nil
	case string(name[:]) == "OpusHead":
		return errors.New("it holds Opus: export it as Ogg Vorbis")
	}
	return errors.New("it is an Ogg file that holds no Vorbis: export it as Ogg Vorbis")
}

// measureOgg checks that the file is one whole stream. It returns the frames of its first page of sound, and of all.
func measureOgg(file *io.SectionReader) (first, all int64, err error) {
	errSeveral := errors.New("it holds several streams: export it as one")
	var page oggPage
	for page.flags&oggLast == 0 {
		offset := page.to
		page, err = readOggPage(file, offset)
		if err != nil {
			return 0, 0, err
		}
		if page.flags&oggFirst != 0 && offset > 0 {
			return 0, 0, errSeveral
		}
		if first <= 0 {
			first = page.frames
		}
	}
	if _, err := readOggPage(file, page.to); err == nil {
		return 0, 0, errSeveral
	}
	return first, page.frames, nil
}

func readOggPage(file *io.SectionReader, offset int64) (page oggPage, err error) {
	var header [oggHeaderSize]byte
	if err := readAt(file, header[:], offset); err != nil {
		return page, err
	}
	if !bytes.HasPrefix(header[:], []byte(oggMagic)) {
		return page, errors.New("it is damaged: a page is missing")
	}
	sizes := make([]byte, header[oggHeaderSize-1]) // of its segments
	if err := readAt(file, sizes, offset+oggHeaderSize); err != nil {
		return page, err
	}

	page.flags = header[5]
	page.frames = int64(binary.LittleEndian.Uint64(header[6:]))
	page.from = offset + oggHeaderSize + int64(len(sizes))
	page.to = page.from
	for _, size := range sizes {
		page.to += int64(size)
	}
	if page.to > file.Size() {
		return page, errCutOff
	}
	return page, nil
}
