package decode

import (
	"cmp"
	"encoding/binary"
	"io"
)

// An mp3Feed gives the library the blocks of a file and nothing else, in a form that it decodes rightly.
type mp3Feed struct {
	file    io.ReaderAt
	offsets []uint32 // of the blocks that are left
	unread  []byte
	block   []byte
	recent  []byte // the last data of the blocks so far
}

func (f *mp3Feed) Read(buffer []byte) (int, error) {
	if len(f.unread) == 0 {
		if err := f.next(); err != nil {
			return 0, err
		}
	}
	n := copy(buffer, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

func (f *mp3Feed) next() error {
	const largestBlock = 1441
	if len(f.offsets) == 0 {
		return io.EOF
	}
	if f.block == nil {
		f.block = make([]byte, largestBlock)
	}
	n, err := f.file.ReadAt(f.block, int64(f.offsets[0]))
	h := readMP3Header(f.block)
	if !h.valid() || n < h.size() {
		return cmp.Or(err, io.ErrUnexpectedEOF)
	}
	f.offsets = f.offsets[1:]
	f.unread = f.block[:h.size()]

	const halfCDRate = 22050
	if h.rate() == halfCDRate || h&versionBits == mpeg25 {
		return f.widen(h)
	}
	return nil
}

// widen turns the block into one of MPEG 2's highest bitrate, with no padding byte. The library miscounts that byte
// at 22050 Hz. It also refuses MPEG 2.5, which at 11025 and 12000 Hz is coded as MPEG 2 is at 16000 Hz.
//
// The next block's data may start in the last bytes of this one, so those are repeated at the new end.
func (f *mp3Feed) widen(h mp3Header) error {
	const highestBitrate, rateOf16000 = 14 << bitrateShift, 2 << rateShift
	wide := h&^(bitrateBits|paddingBit) | highestBitrate
	if h&versionBits == mpeg25 {
		wide = wide&^rateBits | mpeg2 | rateOf16000
	}

	f.recent = append(f.recent, f.unread[h.dataAt():]...)
	old := max(len(f.recent)-maxReservoir, 0)
	f.recent = append(f.recent[:0], f.recent[old:]...)
	borrowed, err := f.borrowedByNext()
	if err != nil {
		return err
	}
	borrowed = min(borrowed, len(f.recent))

	binary.BigEndian.PutUint32(f.block, uint32(wide))
	f.unread = f.block[:wide.size()]
	copy(f.unread[len(f.unread)-borrowed:], f.recent[len(f.recent)-borrowed:])
	return nil
}

// borrowedByNext returns how far before the next block its data starts: in MPEG 2, the first byte of its side
// information.
func (f *mp3Feed) borrowedByNext() (int, error) {
	if len(f.offsets) == 0 {
		return 0, nil
	}
	var head [8]byte
	err := readAt(f.file, head[:], int64(f.offsets[0]))
	return int(head[readMP3Header(head[:]).sideInfoAt()]), err
}
