package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"github.com/takt-engine/takt/internal/files/memory"
	"github.com/takt-engine/takt/internal/raster"
)

const jpegSignature = "\xff\xd8"

// The markers, each of which follows a byte of 0xff.
const (
	stuffing         = 0x00 // makes that byte a plain one
	temporary        = 0x01
	baselineFrame    = 0xc0
	extendedFrame    = 0xc1
	progressiveFrame = 0xc2
	firstRestart     = 0xd0
	lastRestart      = 0xd7
	endOfImage       = 0xd9
	startOfScan      = 0xda
	jfifMarker       = 0xe0 // the first of those for applications
	exifMarker       = 0xe1
	adobeMarker      = 0xee
	lastAppMarker    = 0xef
	commentMarker    = 0xfe
	markerStart      = 0xff
)

const segmentHead = 4 // a marker and a length

// maxScans bounds the time: a scan of a few bytes can have the decoder go over the whole picture. Ten are usual.
const maxScans = 256

var errScans = fmt.Errorf("the JPEG has more than the limit of %d scans: save it as a plain one", maxScans)

// A jpegFile is the segments that matter.
type jpegFile struct {
	clean         []byte
	exif          []byte
	isProgressive bool
	scans         int
	components    []component
}

// A component is one plane of the picture.
type component struct {
	id      byte
	samples int    // in each unit of the picture
	done    uint64 // a bit for each coefficient that scans have given in full
}

func openJPEG(data []byte) (*File, error) {
	if err := memory.Take(len(data)); err != nil {
		return nil, err
	}
	j := jpegFile{clean: append(make([]byte, 0, len(data)+2), jpegSignature...)}
	hasEnd := j.read(data[len(jpegSignature):])
	j.clean = append(j.clean, markerStart, endOfImage)
	if !hasEnd {
		return nil, errCutShort
	}
	if j.scans > maxScans {
		return nil, errScans
	}
	config, err := jpeg.DecodeConfig(bytes.NewReader(j.clean))
	if err != nil {
		return nil, err
	}
	return &File{
		Size:        image.Pt(config.Width, config.Height),
		Orientation: orientationIn(j.exif),
		Scratch:     j.scratch(),
		decode:      func() (image.Image, error) { return jpeg.Decode(bytes.NewReader(j.clean)) },
	}, nil
}

// read reports whether it came to the end of the image, or to that of its last scan.
func (j *jpegFile) read(data []byte) bool {
	for !j.isWhole() {
		data = data[nextMarker(data):]
		if len(data) >= 2 && data[1] == endOfImage {
			return true
		}
		if len(data) < segmentHead {
			return false
		}
		marker := data[1]
		end := min(max(2+int(binary.BigEndian.Uint16(data[2:])), segmentHead), len(data))
		content := data[segmentHead:end]
		if marker == startOfScan {
			end += nextMarker(data[end:])
		}
		if j.note(marker, content) {
			j.clean = append(j.clean, data[:end]...)
		}
		data = data[end:]
	}
	return true
}

// nextMarker returns where the next segment starts, or else the length of the data.
func nextMarker(data []byte) int {
	for at := 0; ; at++ {
		skipped := bytes.IndexByte(data[at:], markerStart)
		at += skipped
		if skipped < 0 || at == len(data)-1 {
			return len(data)
		}
		switch marker := data[at+1]; {
		case marker == stuffing, marker == markerStart, marker == temporary:
		case marker >= firstRestart && marker <= lastRestart:
		default:
			return at
		}
	}
}

// note takes in a segment, and reports whether the decoder needs it.
func (j *jpegFile) note(marker byte, content []byte) bool {
	switch marker {
	case baselineFrame, extendedFrame, progressiveFrame:
		j.isProgressive = marker == progressiveFrame
		j.noteFrame(content)
	case startOfScan:
		j.scans++
		j.noteScan(content)
	case exifMarker:
		if j.scans == 0 && bytes.HasPrefix(content, []byte(exifPrefix)) {
			j.exif = content
		}
	case jfifMarker, adobeMarker: // they say what the components are
		return len(content) > 0
	}
	return marker != commentMarker && (marker < jfifMarker || marker > lastAppMarker)
}

func (j *jpegFile) noteFrame(content []byte) {
	const firstAt, each = 6, 3
	j.components = nil
	for at := firstAt; at+each <= len(content) && len(j.components) < raster.RGBA; at += each {
		across, down := content[at+1]>>4, content[at+1]&0xf
		j.components = append(j.components, component{id: content[at], samples: int(across * down)})
	}
}

// noteScan reads which components a scan has, and then which of their coefficients, down to which bit.
func (j *jpegFile) noteScan(content []byte) {
	const each, tail = 2, 3
	if len(content) <= tail {
		return
	}
	list := content[1 : len(content)-tail]
	selection := content[len(content)-tail:]
	done := uint64(math.MaxUint64)
	if j.isProgressive {
		first, last, lowestBit := selection[0], selection[1], selection[2]&0xf
		if lowestBit > 0 {
			return
		}
		done = done << first &^ (done << last << 1)
	}
	for entry := range slices.Chunk(list, each) {
		for i := range j.components {
			if j.components[i].id == entry[0] {
				j.components[i].done |= done
			}
		}
	}
}

func (j *jpegFile) isWhole() bool {
	isPartial := func(c component) bool { return c.done != math.MaxUint64 }
	return len(j.components) > 0 && !slices.ContainsFunc(j.components, isPartial)
}

// scratch counts the decoder's planes, the 32 bits that it keeps of each coefficient, and a picture in CMYK.
func (j *jpegFile) scratch() float64 {
	all, most := 0, 1
	for _, c := range j.components {
		all += c.samples
		most = max(most, c.samples)
	}
	scratch := float64(all) / float64(most)
	if j.isProgressive {
		scratch += 4 * scratch
	}
	if len(j.components) == 4 {
		scratch += 4
	}
	return scratch
}
