// Package decode reads the samples of WAV, Ogg Vorbis and MP3 files, from any point in them.
//
// A frame is one sample of each channel. Errors give the cause, and leave naming the file to the caller.
package decode

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
)

// MaxRate is the most frames a second that a sound may have.
const MaxRate = 768_000

const piece = 4096 // frames that are decoded at a time

var (
	errUnknown = errors.New("it is not a WAV, Ogg Vorbis or MP3 file")
	errCutOff  = errors.New("it is cut off: copy or export it again")
	errEmpty   = errors.New("it holds no sound")
)

// A Format is what is known of a file before it is decoded.
type Format struct {
	Rate     int
	Channels int // 1 or 2
	Frames   int64

	// open returns a decoder, and the frame that it stands at, which may be before the one asked for.
	open func(file *io.SectionReader, frame int64) (d decoder, at int64, err error)
}

// A decoder fills a buffer with whole frames, their channels interleaved, and returns how many samples that is.
type decoder interface {
	Read(samples []float32) (int, error)
}

// Probe tells a file's format by its content.
func Probe(file *io.SectionReader) (f *Format, err error) {
	defer blameFile(&err)
	var head [12]byte
	n, err := file.ReadAt(head[:], 0)
	switch {
	case n == 0 && errors.Is(err, io.EOF):
		return nil, errors.New("it is empty")
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case bytes.HasPrefix(head[:], []byte("RIFF")) && string(head[8:]) == "WAVE":
		f, err = probeWAV(file)
	case string(head[8:]) == "WAVE":
		return nil, errors.New("it is a WAV file of a rare kind, such as RF64: export it as an ordinary one")
	case bytes.HasPrefix(head[:], []byte(oggMagic)):
		f, err = probeOgg(file)
	default:
		f, err = probeMP3(file)
	}
	if err != nil {
		return nil, err
	}
	return f, f.check()
}

func (f *Format) check() error {
	switch {
	case f.Channels < 1 || f.Channels > 2:
		return fmt.Errorf("it has %d channels: export it as mono or stereo", f.Channels)
	case f.Rate < 1 || f.Rate > MaxRate:
		return fmt.Errorf("its rate is %d Hz, and the limit is %d", f.Rate, MaxRate)
	case f.Frames <= 0:
		return errEmpty
	}
	return nil
}

// A Reader decodes a file onwards from one frame.
type Reader struct {
	decoder  decoder
	channels int
	buffer   []float32
}

// Open starts to read the file that was probed, at a frame.
func (f *Format) Open(file *io.SectionReader, frame int64) (r *Reader, err error) {
	defer blameFile(&err)
	own := io.NewSectionReader(file, 0, file.Size()) // with a position of its own
	d, at, err := f.open(own, frame)
	if err != nil {
		return nil, explain(err)
	}
	r = &Reader{decoder: d, channels: f.Channels, buffer: make([]float32, piece*f.Channels)}
	for at < frame {
		skipped, err := r.next(frame - at)
		if err != nil {
			return nil, err
		}
		at += int64(len(skipped) / f.Channels)
	}
	return r, nil
}

// Read fills left, and as much of right unless the file is mono. To read past the end is an error.
func (r *Reader) Read(left, right []float32) (err error) {
	defer blameFile(&err)
	for done := 0; done < len(left); {
		samples, err := r.next(int64(len(left) - done))
		if err != nil {
			return err
		}
		for i := 0; i < len(samples); i += r.channels {
			left[done] = samples[i]
			if r.channels == 2 {
				right[done] = samples[i+1]
			}
			done++
		}
	}
	return nil
}

// next decodes up to so many frames.
func (r *Reader) next(frames int64) ([]float32, error) {
	n, err := r.decoder.Read(r.buffer[:int(min(frames, piece))*r.channels])
	if n == 0 && err != nil {
		return nil, explain(err)
	}
	if !Usable(r.buffer[:n]) {
		return nil, errors.New("it is damaged: a sample is not a usable number")
	}
	return r.buffer[:n], nil
}

// Usable reports whether all samples are numbers that can be mixed without overflow.
func Usable(samples []float32) bool {
	const loudest = 1e6
	for _, sample := range samples {
		if !(math.Abs(float64(sample)) <= loudest) {
			return false
		}
	}
	return true
}

// explain words the error of a decoder.
func explain(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, errCutOff) {
		return errCutOff
	}
	return fmt.Errorf("it is damaged: %w", err)
}

// blameFile is deferred wherever a library decodes, since some damage makes those panic.
func blameFile(err *error) {
	if recover() != nil {
		*err = errors.New("it is damaged: its sound cannot be decoded")
	}
}

// readAt fills buffer, or says that the file is cut off.
func readAt(file io.ReaderAt, buffer []byte, offset int64) error {
	n, err := file.ReadAt(buffer, offset)
	if n == len(buffer) {
		return nil
	}
	if errors.Is(err, io.EOF) {
		return errCutOff
	}
	return err
}
