package decode

import "encoding/binary"

// An mp3Header starts each block of an MP3 file. (The standard calls that a frame.)
//
// From the top, its bits are: 11 of sync, 2 of version, 2 of layer, 1 for "no checksum", 4 of bitrate, 2 of rate,
// 1 of padding, 1 that is private, 2 of channel mode, and 6 more.
type mp3Header uint32

const (
	mp3HeaderSize = 4

	versionShift = 19
	bitrateShift = 12
	rateShift    = 10

	versionBits mp3Header = 3 << versionShift
	noChecksum  mp3Header = 1 << 16
	bitrateBits mp3Header = 15 << bitrateShift
	rateBits    mp3Header = 3 << rateShift
	paddingBit  mp3Header = 1 << 9

	mpeg1  mp3Header = 3 << versionShift
	mpeg2  mp3Header = 2 << versionShift // at half the rates
	mpeg25 mp3Header = 0                 // at a quarter
)

// The figures that a header picks from: kilobits a second, and MPEG 1's rates.
var (
	mpeg1Bitrates = [16]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}
	mpeg2Bitrates = [16]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}
	mpeg1Rates    = [4]int{44100, 48000, 32000}
)

func readMP3Header(b []byte) mp3Header { return mp3Header(binary.BigEndian.Uint32(b)) }

// valid reports whether it is a header of layer III.
func (h mp3Header) valid() bool {
	const syncAndLayer, layer3 = 0xFFE60000, 0xFFE20000
	return h&syncAndLayer == layer3 && h.rate() != 0 && h.bitrate() != 0
}

// continues reports whether it can be of the same sound as another.
func (h mp3Header) continues(first mp3Header) bool { return h.valid() && h.rate() == first.rate() }

func (h mp3Header) isMPEG1() bool { return h&versionBits == mpeg1 }

func (h mp3Header) rate() int {
	full := mpeg1Rates[h&rateBits>>rateShift]
	switch h & versionBits {
	case mpeg1:
		return full
	case mpeg2:
		return full / 2
	case mpeg25:
		return full / 4
	}
	return 0
}

func (h mp3Header) bitrate() int {
	if h.isMPEG1() {
		return 1000 * mpeg1Bitrates[h&bitrateBits>>bitrateShift]
	}
	return 1000 * mpeg2Bitrates[h&bitrateBits>>bitrateShift]
}

func (h mp3Header) channels() int {
	const monoMode = 3 << 6
	if h&monoMode == monoMode {
		return 1
	}
	return 2
}

// frames returns how many the block decodes to.
func (h mp3Header) frames() int {
	if h.isMPEG1() {
		return 1152
	}
	return 576
}

// size returns the bytes of the block, with its header.
func (h mp3Header) size() int {
	size := h.frames() / 8 * h.bitrate() / h.rate()
	if h&paddingBit != 0 {
		size++
	}
	return size
}

// sideInfoAt returns the offset of the side information, which says how to read the data after it.
func (h mp3Header) sideInfoAt() int {
	const checksumSize = 2
	if h&noChecksum == 0 {
		return mp3HeaderSize + checksumSize
	}
	return mp3HeaderSize
}

func (h mp3Header) sideInfoSize() int {
	if h.isMPEG1() {
		return [...]int{1: 17, 2: 32}[h.channels()]
	}
	return [...]int{1: 9, 2: 17}[h.channels()]
}

func (h mp3Header) dataAt() int { return h.sideInfoAt() + h.sideInfoSize() }
