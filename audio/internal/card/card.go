// Package card plays a mixer on the system's sound card.
package card

import (
	"encoding/binary"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/takt-engine/takt/audio/internal/mix"
)

const (
	sampleSize = 4 // bytes of a float32
	frameSize  = 2 * sampleSize
	blockSize  = mix.Block * frameSize
)

// Go runs goroutines on so many "processors", and the loop and the card each keep one while they wait. The mixer
// would be left with none on a small machine, and the sound would crackle. The fourth is the collector's.
const leastProcessors = 4

// shared is the one context that oto allows a process. It keeps the buffer that it was first opened with.
var shared struct {
	once    sync.Once
	context *oto.Context
	buffer  time.Duration
	err     error
}

// A Card is a mixer's way to the speakers.
type Card struct {
	mixer  *mix.Mixer
	player *oto.Player
}

// Open has the default card take its samples from a new mixer, and hold about so much of them.
func Open(buffer time.Duration) (*Card, error) {
	shared.once.Do(func() {
		shared.buffer = buffer
		shared.context, shared.err = openContext(buffer)
	})
	if shared.err != nil {
		return nil, shared.err
	}

	mixer := mix.New() // only now, since its kernels take a while to make

	// The card may take its whole buffer in one go, and oto fills what is missing then with silence.
	frames := int(shared.buffer * mix.Rate / time.Second)
	player := shared.context.NewPlayer(blocks{mixer})
	player.SetBufferSize(frames*frameSize + blockSize)
	player.Play()
	WaitFor(mixer, 3*int64(frames), time.Second) // until the buffers are full, it takes samples at no steady rate
	return &Card{mixer: mixer, player: player}, nil
}

// WaitFor returns once a card has taken so many frames of a mixer in all, or else after a time.
func WaitFor(mixer *mix.Mixer, frames int64, patience time.Duration) {
	deadline := time.Now().Add(patience)
	for mixer.Progress().Played < frames && time.Now().Before(deadline) {
		time.Sleep(time.Millisecond)
	}
}

func openContext(buffer time.Duration) (*oto.Context, error) {
	if err := prepare(); err != nil {
		return nil, err
	}
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate:   mix.Rate,
		ChannelCount: 2,
		Format:       oto.FormatFloat32LE,
		BufferSize:   buffer,
	})
	if err != nil {
		return nil, err
	}
	<-ready
	if err := context.Err(); err != nil {
		return nil, err
	}
	if runtime.GOMAXPROCS(0) < leastProcessors {
		runtime.GOMAXPROCS(leastProcessors)
	}
	return context, nil
}

// Mixer returns the one that it plays.
func (c *Card) Mixer() *mix.Mixer { return c.mixer }

// Err says why the card has stopped playing, if it has.
func (*Card) Err() error { return shared.context.Err() }

// Close stops taking samples.
func (c *Card) Close() { c.player.Pause() }

// blocks gives oto one block in each Read, however many it has room for: what is mixed early is heard late.
type blocks struct{ mixer *mix.Mixer }

func (b blocks) Read(buffer []byte) (int, error) {
	block := b.mixer.Next()
	for i := range mix.Block {
		frame := buffer[i*frameSize:]
		binary.LittleEndian.PutUint32(frame, math.Float32bits(block[0][i]))
		binary.LittleEndian.PutUint32(frame[sampleSize:], math.Float32bits(block[1][i]))
	}
	return blockSize, nil
}
