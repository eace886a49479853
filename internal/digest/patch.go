package digest

import (
	"hash/crc32"
	"unsafe"
)

// Share returns what some rows within values add to their digest. To bring the result of [Of] up to date
// when only those rows change, xor it with their share before the change and with that after it.
// The rows start at first, are width long, and lie stride apart.
//
// This works because a CRC is the remainder of a division of polynomials, and so is linear.
func Share[T any](values []T, first, width, stride, rows int) Digest {
	var value T
	size := int(unsafe.Sizeof(value))
	nextRow := shiftBy(stride * size)
	var sum uint32
	for row := range rows {
		sum = times(sum, nextRow) ^ uint32(Of(values[first+row*stride:][:width]))
	}
	end := first + (rows-1)*stride + width
	return Digest(times(sum, shiftBy((len(values)-end)*size)))
}

// A remainder is a polynomial in x whose highest bit is the constant term.
const (
	one       = 1 << 31
	byteShift = one >> 8 // x to the power of 8
)

// shiftBy returns the factor that moves a remainder past that many bytes.
func shiftBy(bytes int) uint32 {
	factor := uint32(one)
	for power := uint32(byteShift); bytes > 0; bytes /= 2 {
		if bytes%2 != 0 {
			factor = times(factor, power)
		}
		power = times(power, power)
	}
	return factor
}

// times multiplies two remainders.
func times(a, b uint32) (product uint32) {
	for ; a != 0; a <<= 1 {
		product ^= b * (a / one)
		b = b>>1 ^ crc32.IEEE*(b&1) // times x
	}
	return product
}
