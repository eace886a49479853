package sky

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	pixelSize = 4 // red, green and blue mantissas, and the exponent that they share

	// Only scanlines of these lengths may have the new encoding.
	shortestPacked = 8
	longestPacked  = 0x7fff

	runFlag = 128 // in the new encoding, a count above this stands for a run
)

var errLongRun = errors.New("a run goes past its end")

// scales is what a mantissa is multiplied by, for each exponent.
var scales = makeScales()

func makeScales() (scales [256]float32) {
	const (
		bias      = 128
		brightest = 64 // far above any real light, and still safe to add up
	)
	for exponent := 1; exponent < len(scales); exponent++ { // 0 stands for black
		scales[exponent] = float32(math.Ldexp(1.0/255, min(exponent-bias, brightest)))
	}
	return scales
}

// readRadiance reads a Radiance picture from a file of that size.
func readRadiance(in *bufio.Reader, fileSize int64, largest image.Point) (*picture, error) {
	h, err := readHeader(in)
	if err != nil {
		return nil, err
	}
	count, length := h.size.Y, h.size.X
	if h.order.byColumns {
		count, length = length, count
	}
	if fileSize < int64(count*leastBytes(length)) {
		return nil, fmt.Errorf("it is cut short: %d bytes cannot hold %dx%d pixels", fileSize, h.size.X, h.size.Y)
	}

	p, err := newPicture(h.size, largest, h.order)
	if err != nil {
		return nil, err
	}
	line := scanline{in: in, channels: make([]byte, pixelSize*length), light: make([]mgl32.Vec3, length)}
	for i := range count {
		err := line.read()
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fmt.Errorf("it is cut short, in scanline %d of %d", i+1, count)
		}
		if err != nil {
			return nil, fmt.Errorf("scanline %d of %d is damaged: %w", i+1, count, err)
		}
		p.addScanline(i, line.light)
	}
	return p, nil
}

// leastBytes returns the size of the smallest scanline of a length: one pixel, and an old run of it.
func leastBytes(length int) int {
	size := pixelSize
	for repeats := length - 1; repeats > 0; repeats >>= 8 {
		size += pixelSize
	}
	return size
}

// A scanline decodes one row or column after another. Each may have any of the encodings.
type scanline struct {
	in       *bufio.Reader
	channels []byte // all the red, then green, blue and exponents
	light    []mgl32.Vec3
}

func (s *scanline) read() error {
	head, err := s.in.Peek(pixelSize)
	if err != nil {
		return err
	}
	// No true pixel starts like this, since one of its mantissas is at least 128.
	isMarked := head[0] == 2 && head[1] == 2 && head[2] < 128
	length := len(s.light)
	if !isMarked || length < shortestPacked || length > longestPacked {
		return s.readPixels()
	}
	if stated := int(head[2])<<8 | int(head[3]); stated != length {
		return fmt.Errorf("it says that it has %d pixels, not %d", stated, length)
	}
	if _, err := s.in.Discard(pixelSize); err != nil {
		return err
	}
	return s.readChannels()
}

// readChannels reads the new encoding, in which each channel has runs of its own.
func (s *scanline) readChannels() error {
	for rest := s.channels; len(rest) > 0; {
		filled, err := s.readRun(rest)
		if err != nil {
			return err
		}
		rest = rest[filled:]
	}

	length := len(s.light)
	red, green := s.channels, s.channels[length:]
	blue, exponents := s.channels[2*length:], s.channels[3*length:]
	for i := range s.light {
		s.light[i] = decode(red[i], green[i], blue[i], exponents[i])
	}
	return nil
}

// readRun fills the start of room with one byte that is repeated, or with several as they are.
func (s *scanline) readRun(room []byte) (filled int, err error) {
	code, err := s.in.ReadByte()
	if err != nil {
		return 0, err
	}
	count := int(code)
	if code > runFlag {
		count -= runFlag
	}
	switch {
	case count == 0:
		return 0, errors.New("a run is empty")
	case count > len(room):
		return 0, errLongRun
	case code <= runFlag:
		return io.ReadFull(s.in, room[:count])
	}
	value, err := s.in.ReadByte()
	for i := range room[:count] {
		room[i] = value
	}
	return count, err
}

// readPixels reads whole pixels, flat or in the old encoding. There, mantissas of 1, 1, 1 repeat the
// last pixel: their exponent is the lowest byte of how often, and the next such is the next byte.
func (s *scanline) readPixels() error {
	const lastShift = 8 // two bytes count to more than the longest scanline
	shift := 0
	for filled := 0; filled < len(s.light); {
		pixel, err := s.in.Peek(pixelSize)
		if err != nil {
			return err
		}
		repeats := int(pixel[3]) << shift
		switch {
		case pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1:
			s.light[filled] = decode(pixel[0], pixel[1], pixel[2], pixel[3])
			filled++
			shift = 0
		case filled == 0:
			return errors.New("it starts with a run, which has no pixel to repeat")
		case shift > lastShift || filled+repeats > len(s.light):
			return errLongRun
		default:
			for range repeats {
				s.light[filled] = s.light[filled-1]
				filled++
			}
			shift += 8
		}
		if _, err := s.in.Discard(pixelSize); err != nil {
			return err
		}
	}
	return nil
}

func decode(red, green, blue, exponent byte) mgl32.Vec3 {
	scale := scales[exponent]
	return mgl32.Vec3{float32(red) * scale, float32(green) * scale, float32(blue) * scale}
}
