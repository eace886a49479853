package game

import (
	"math"

	"github.com/takt-engine/takt/audio"
)

// The sounds are made here, in code. For files, there are audio.Load and audio.Stream.
const sampleRate = 24000

// Notes are counted in semitones from middle C.
const (
	middleC = 261.63 // Hz
	octave  = 12
	rest    = -99
)

type sounds struct{ jump, coin, stomp, hurt, win, blip *audio.Sound }

func makeSounds() sounds {
	return sounds{
		jump:  slide("jump", 0.16, 0, 14),
		stomp: slide("stomp", 0.14, 7, -17),
		hurt:  slide("hurt", 0.5, 9, -15),
		blip:  slide("blip", 0.06, 19, 19),
		coin:  jingle("coin", 0.06, 23, 28),
		win:   jingle("win", 0.11, 12, 16, 19, 24, rest, 19, 24),
	}
}

// slide glides from one note to another.
func slide(name string, seconds, from, to float64) *audio.Sound {
	t := newTrack(seconds)
	t.pluck(note{length: seconds, from: from, to: to, volume: 0.3})
	return audio.NewSound(name, sampleRate, t)
}

// jingle plays notes in turn, a beat apart.
func jingle(name string, beat float64, notes ...float64) *audio.Sound {
	t := newTrack(beat * float64(len(notes)+ringBeats))
	t.melody(beat, 0.2, notes...)
	return audio.NewSound(name, sampleRate, t)
}

// makeMusic returns eight bars that loop.
func makeMusic() *audio.Sound {
	const beat, beats = 0.22, 64
	t := newTrack(beat * beats)
	t.melody(beat, 0.1,
		16, rest, 19, 16, 12, rest, 14, 16, 12, rest, 9, 12, 16, rest, rest, rest,
		17, rest, 21, 17, 12, rest, 14, 17, 19, rest, 17, 16, 14, rest, rest, rest,
		16, rest, 19, 16, 24, rest, 23, 19, 21, rest, 16, 12, 9, rest, 12, 16,
		17, rest, 16, 14, 19, rest, 11, 14, 12, rest, rest, 7, 12, rest, rest, rest)
	t.melody(2*beat, 0.14,
		-12, -5, 0, -5, -15, -8, -3, -8, -19, -12, -7, -12, -17, -10, -5, -10,
		-12, -5, 0, -5, -15, -8, -3, -8, -19, -12, -17, -10, -12, -5, 0, -5)
	return audio.NewSound("music", sampleRate, t)
}

// A track is samples that notes are added to. What rings past its end comes in at its start, so it loops.
type track []float32

func newTrack(seconds float64) track { return make(track, int(seconds*sampleRate)) }

const ringBeats = 2 // for which a note of a melody is heard

func (t track) melody(beat, volume float64, notes ...float64) {
	for i, pitch := range notes {
		if pitch != rest {
			t.pluck(note{start: beat * float64(i), length: ringBeats * beat, from: pitch, to: pitch, volume: volume})
		}
	}
}

type note struct {
	start, length float64 // seconds
	from, to      float64 // its pitch
	volume        float64
}

// pluck adds a note that starts sharply and dies away.
func (t track) pluck(n note) {
	const attack = 0.004 * sampleRate // samples; a quicker start would click
	first, count := int(n.start*sampleRate), int(n.length*sampleRate)
	step := 2 * math.Pi * middleC * math.Exp2(n.from/octave) / sampleRate
	glide := math.Exp2((n.to - n.from) / octave / float64(count))

	angle := 0.0
	for i := range count {
		wave := math.Sin(angle)
		wave *= 1.5 - wave*wave/2 // towards a square wave, which is brighter
		left := 1 - float64(i)/float64(count)
		t[(first+i)%len(t)] += float32(n.volume * wave * min(float64(i)/attack, 1) * left * left)
		angle += step
		step *= glide
	}
}
