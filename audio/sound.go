package audio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/takt-engine/takt/audio/internal/decode"
	"github.com/takt-engine/takt/audio/internal/mix"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
)

const (
	maxFileSize   = 1<<32 - 1
	maxPackedSize = 256 << 20 // of a file that cannot be read from the middle, and so is held whole
	maxLoaded     = 1 << 24   // frames: nearly six minutes at 48 kHz, and 128 MiB in stereo
)

// A Sound is an effect or a piece of music. It never changes, and any number of voices may play it at once.
type Sound struct {
	name   string
	rate   int
	source mix.Source
}

// Name returns the name of its file, or the one that it was made with.
func (s *Sound) Name() string { return s.name }

// Length returns its seconds.
func (s *Sound) Length() float64 { return float64(s.source.Frames) / float64(s.rate) }

// NewSound makes a sound from a copy of its samples, with so many in a second: one channel, or the left and
// the right. Full scale is from -1 to 1.
func NewSound(name string, rate int, channels ...[]float32) *Sound {
	if len(channels) < 1 || len(channels) > 2 || rate < 1 || rate > decode.MaxRate {
		panic(fmt.Sprintf("audio: the sound %q needs one or two channels, at 1 to %d Hz", name, decode.MaxRate))
	}
	var sides [2][]float32
	for side, samples := range channels {
		if len(samples) == 0 || len(samples) != len(channels[0]) || !decode.Usable(samples) {
			panic(fmt.Sprintf("audio: the channels of %q must be equally long, not empty, and hold no NaN", name))
		}
		sides[side] = slices.Clone(samples)
	}
	source := mix.Source{Left: sides[0], Right: sides[1], Frames: int64(len(sides[0]))}
	return &Sound{name: name, rate: rate, source: source}
}

// Load decodes a WAV, Ogg Vorbis or MP3 file into memory. It is for effects.
func Load(fsys fs.FS, name string) (*Sound, error) {
	return (&soundFile{fsys: fsys, name: name}).load(false)
}

// Stream is [Load] for music: it decodes only the start, and each voice reads the rest as it plays. If that comes
// to a damaged part, the voice falls silent, with a line that names the file.
func Stream(fsys fs.FS, name string) (*Sound, error) {
	return (&soundFile{fsys: fsys, name: name}).load(true)
}

// A soundFile can be opened again and again.
type soundFile struct {
	fsys fs.FS
	name string

	format *decode.Format
	size   int64
	packed []byte // all of a file that cannot be read from the middle, as in a zip archive
	warned sync.Once
}

func (f *soundFile) load(streams bool) (*Sound, error) {
	content, file, err := f.open()
	if err != nil {
		return nil, err
	}
	defer file.Close()

	f.size = content.Size()
	f.format, err = decode.Probe(content)
	if err != nil {
		return nil, f.blame(err)
	}
	source := mix.Source{Frames: f.format.Frames}
	held := source.Frames
	if streams && held > mix.HeadFrames {
		held = mix.HeadFrames
		source.Open = f.openAt
		source.Failed = f.warn
	}
	if held > maxLoaded {
		const format = "it is too long to hold in memory, at over %d seconds: use audio.Stream"
		return nil, f.blame(fmt.Errorf(format, maxLoaded/f.format.Rate))
	}

	const sampleSize = 4
	if err := memory.Take(sampleSize * int(held) * f.format.Channels); err != nil {
		return nil, f.blame(err)
	}
	source.Left = make([]float32, held)
	if f.format.Channels == 2 {
		source.Right = make([]float32, held)
	}
	reader, err := f.format.Open(content, 0)
	if err == nil {
		err = reader.Read(source.Left, source.Right)
	}
	if err != nil {
		return nil, f.blame(err)
	}
	return &Sound{name: f.name, rate: f.format.Rate, source: source}, nil
}

func (f *soundFile) open() (content *io.SectionReader, file io.Closer, err error) {
	asset, err := files.Open(f.fsys, f.name, maxFileSize)
	if err != nil {
		return nil, nil, err
	}
	if whole, ok := asset.File.(io.ReaderAt); ok {
		return io.NewSectionReader(whole, 0, asset.Size()), asset, nil
	}
	if f.format == nil { // only the first time, so that voices can share it
		f.packed, err = files.Read(f.fsys, f.name, maxPackedSize)
	}
	if err != nil {
		return nil, nil, errors.Join(err, asset.Close())
	}
	return io.NewSectionReader(bytes.NewReader(f.packed), 0, int64(len(f.packed))), asset, nil
}

// A streamReader is one voice's way through a file.
type streamReader struct {
	io.Closer
	decoder *decode.Reader
	file    *soundFile
}

func (f *soundFile) openAt(frame int64) (mix.Reader, error) {
	content, file, err := f.open()
	if err != nil {
		return nil, err
	}
	decoder, err := f.format.Open(content, frame)
	if content.Size() != f.size {
		err = errors.New("it has changed since it was loaded")
	}
	if err != nil {
		return nil, errors.Join(f.blame(err), file.Close())
	}
	return &streamReader{Closer: file, decoder: decoder, file: f}, nil
}

func (r *streamReader) Read(left, right []float32) error {
	if err := r.decoder.Read(left, right); err != nil {
		return r.file.blame(err)
	}
	return nil
}

func (f *soundFile) blame(cause error) error { return fmt.Errorf("cannot play %s: %w", f.name, cause) }

func (f *soundFile) warn(err error) { f.warned.Do(func() { cli.Warn(err.Error()) }) }
