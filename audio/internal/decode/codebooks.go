package decode

import (
	"bytes"
	"errors"
	"math"
	"math/bits"
)

// maxCodebookValues is for all of a Vorbis stream's codebooks together. An encoder needs under a fiftieth of it.
const maxCodebookValues = 1 << 24

var errCodebooks = errors.New("its codebooks are empty or too large")

// checkCodebooks goes through those of a setup header, since the library takes whatever memory they ask for.
// Any other flaw is for the library to find. The layout is in section 3.2.1 of the Vorbis I specification.
func checkCodebooks(setup []byte) error {
	content, isSetup := bytes.CutPrefix(setup, []byte("\x05vorbis"))
	if !isSetup {
		return errors.New("its setup header is missing")
	}
	const syncBits = 24
	r := &bitReader{data: content}
	values := int64(0)
	for range r.read(8) + 1 {
		r.read(syncBits)
		dimensions := r.read(16)
		entries := r.read(24)
		values += int64(entries) * int64(max(dimensions, 1))
		if entries == 0 || values > maxCodebookValues || !r.skipLengths(entries) {
			return errCodebooks
		}
		r.skipLookup(entries, dimensions)
	}
	return nil
}

// A bitReader takes the lowest bit of each byte first. Past the end it reads zeros.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) ended() bool { return r.at >= 8*len(r.data) }

func (r *bitReader) read(count int) (number int) {
	for i := 0; i < count && !r.ended(); i++ {
		number |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		r.at++
	}
	return number
}

// skipLengths passes over those of a codebook's words, and reports whether they are all there.
func (r *bitReader) skipLengths(entries int) bool {
	const lengthBits = 5
	isOrdered := r.read(1) == 1
	if isOrdered {
		r.read(lengthBits)
		for entries > 0 && !r.ended() {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return entries == 0
	}
	isSparse := r.read(1) == 1
	for ; entries > 0 && !r.ended(); entries-- {
		if !isSparse || r.read(1) == 1 {
			r.read(lengthBits)
		}
	}
	return entries == 0
}

func (r *bitReader) skipLookup(entries, dimensions int) {
	const (
		noLookup, lattice = 0, 1
		floatBits         = 32
	)
	kind := r.read(4)
	if kind == noLookup {
		return
	}
	r.at += 2 * floatBits // the least value, and the step
	valueBits := r.read(4) + 1
	r.read(1) // whether the values add up
	count := entries * dimensions
	if kind == lattice { // rounded as in the library, so that both find the next codebook in one place
		count = int(math.Pow(float64(entries), 1/float64(max(dimensions, 1))))
	}
	r.at += count * valueBits
}
