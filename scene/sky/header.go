package sky

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// radianceMagic is followed by the name of a program, which is RADIANCE or RGBE as a rule.
const radianceMagic = "#?"

// Limits on a Radiance picture.
const (
	maxSide       = 32768
	maxPixels     = maxSide * maxSide / 2
	maxHeaderSize = 1 << 20
)

// sizeLine ends a header. It names the axis that changes from one scanline to the next, and then the
// one that runs along each. Y points up, so the usual order is "-Y 512 +X 1024".
var sizeLine = regexp.MustCompile(`^([+-])([XY])\s*(\d+)\s+([+-])([XY])\s*(\d+)$`)

// A header is what a Radiance picture says before its pixels.
type header struct {
	size  image.Point
	order scanOrder
}

// readHeader reads up to the first pixel. It skips all but the format and the size: comments, the
// commands that made the picture, EXPOSURE, GAMMA and so on.
func readHeader(in *bufio.Reader) (header, error) {
	for length := 0; length < maxHeaderSize; {
		raw, err := in.ReadSlice('\n')
		if errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
			break
		}
		if err != nil {
			return header{}, err
		}
		length += len(raw)

		line := strings.TrimSpace(string(raw))
		if size := sizeLine.FindStringSubmatch(strings.ToUpper(line)); size != nil {
			return parseSize(size[1:4], size[4:])
		}
		key, value, _ := strings.Cut(line, "=")
		if strings.EqualFold(strings.TrimSpace(key), "FORMAT") {
			if err := checkFormat(strings.TrimSpace(value)); err != nil {
				return header{}, err
			}
		}
	}
	return header{}, errors.New(`its header does not end with a size, such as "-Y 512 +X 1024"`)
}

func checkFormat(format string) error {
	switch strings.ToLower(format) {
	case "32-bit_rle_rgbe":
		return nil
	case "32-bit_rle_xyze":
		return errors.New("its colours are XYZE, which is not supported: save it as RGBE")
	}
	return fmt.Errorf("its format is %.40q, and only 32-bit_rle_rgbe is supported", format)
}

// parseSize takes the sign, the letter and the number of each half of a size line.
func parseSize(across, along []string) (header, error) {
	x, y := along, across
	byColumns := across[1] == "X"
	if byColumns {
		x, y = across, along
	}
	if x[1] == y[1] {
		return header{}, fmt.Errorf("its size names the %s axis twice", x[1])
	}

	width, _ := strconv.Atoi(x[2]) // a number that is too long becomes the largest there is
	height, _ := strconv.Atoi(y[2])
	switch {
	case width == 0 || height == 0:
		return header{}, fmt.Errorf("it is %dx%d, so it has no pixels", width, height)
	case max(width, height) > maxSide || width*height > maxPixels:
		return header{}, fmt.Errorf("it is %.20sx%.20s, and the limit is %d a side and %d pixels in all: scale it down",
			x[2], y[2], maxSide, maxPixels)
	}
	order := scanOrder{byColumns: byColumns, fromRight: x[0] == "-", fromBottom: y[0] == "+"}
	return header{size: image.Pt(width, height), order: order}, nil
}
