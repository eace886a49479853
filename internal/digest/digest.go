// Package digest boils values down to 64 bits that are the same in every run, quickly enough to do
// so for a whole scene in each tick. It guards against accident, not against malice.
package digest

import (
	"hash/crc32"
	"math"
	"math/bits"
	"unsafe"
)

// A Digest stands for a sequence of values. To have the order not count, add digests with +.
type Digest uint64

// Two odd numbers with well-mixed bits: the fractions of the golden ratio and of the root of 3.
const (
	leftKey  = 0x9e3779b97f4a7c15
	rightKey = 0xbb67ae8584caa73b
)

// And returns d followed by next.
func (d Digest) And(next Digest) Digest {
	high, low := bits.Mul64(uint64(d)^leftKey, uint64(next)^rightKey)
	return Digest(high ^ low)
}

// Int returns d followed by a number.
func (d Digest) Int(value int) Digest { return d.And(Digest(value)) }

// Bool returns d followed by true or false.
func (d Digest) Bool(value bool) Digest {
	if value {
		return d.And(1)
	}
	return d.And(0)
}

// Floats returns d followed by numbers.
func (d Digest) Floats(values ...float32) Digest {
	for _, value := range values {
		d = d.And(Pair(value, 0))
	}
	return d
}

// Text returns d followed by text.
func (d Digest) Text(text string) Digest {
	return d.And(Of(unsafe.Slice(unsafe.StringData(text), len(text))))
}

// Short returns 32 bits of it. A number that fits is left as it is.
func (d Digest) Short() uint32 { return uint32(d) ^ uint32(d>>32) }

// Pair packs two numbers, to be given to [Digest.And]. It takes -0 for 0.
func Pair(x, y float32) Digest {
	const sizes = 0x7fffffff_7fffffff // all but the two signs
	both := Digest(math.Float32bits(x)) | Digest(math.Float32bits(y))<<32
	signsToKeep := both&sizes + sizes // the sum carries into each sign, unless its number is zero
	return both & (signsToKeep | sizes)
}

// Of returns the digest of a slice whose elements have no pointers and no padding.
func Of[T any](values []T) Digest {
	var value T
	first := (*byte)(unsafe.Pointer(unsafe.SliceData(values)))
	data := unsafe.Slice(first, len(values)*int(unsafe.Sizeof(value)))
	return Digest(crc32.ChecksumIEEE(data)) | Digest(len(values))<<32
}
