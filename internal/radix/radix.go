// Package radix sorts indices by a float, in time that grows only with their number.
package radix

import (
	"cmp"
	"math"
	"slices"
)

// An item has its key in the upper half, and its index in the lower.
const (
	itemBits  = 64
	keyShift  = 32
	digitBits = 11
	digitMask = 1<<digitBits - 1

	fewItems = 64 // fewer are sorted sooner by comparing them
)

// A Sorter holds the room that sorting needs, to use again.
type Sorter struct{ items, spare []uint64 }

// Sort orders indices by rising key. Those with equal keys keep their order.
func (s *Sorter) Sort(indices []uint32, key func(index uint32) float32) {
	s.items = slices.Grow(s.items[:0], len(indices))[:len(indices)]
	for i, index := range indices {
		s.items[i] = uint64(orderedBits(key(index)))<<keyShift | uint64(index)
	}

	if len(indices) < fewItems {
		slices.SortStableFunc(s.items, func(a, b uint64) int { return cmp.Compare(a>>keyShift, b>>keyShift) })
	} else {
		for shift := keyShift; shift < itemBits; shift += digitBits {
			s.sortDigit(shift)
		}
	}

	for i, item := range s.items {
		indices[i] = uint32(item)
	}
}

// orderedBits returns a whole number that orders as the float does.
func orderedBits(value float32) uint32 {
	const sign = 1 << 31
	bits := math.Float32bits(value + 0) // adding zero turns -0 into 0
	allIfNegative := uint32(int32(bits) >> 31)
	return bits ^ (allIfNegative | sign)
}

// digit returns the part of an item that starts at that bit. Masking the shift spares a check.
func digit(item uint64, shift int) uint64 { return item >> (shift & (itemBits - 1)) & digitMask }

// sortDigit is a counting sort of the items by one digit.
func (s *Sorter) sortDigit(shift int) {
	var starts [digitMask + 1]uint32 // at first, how many items have each digit
	items := s.items
	for _, item := range items {
		starts[digit(item, shift)]++
	}
	allAlike := int(starts[digit(items[0], shift)]) == len(items)
	if allAlike {
		return
	}

	var sum uint32
	for i, count := range starts {
		starts[i] = sum
		sum += count
	}

	sorted := slices.Grow(s.spare[:0], len(items))[:len(items)]
	for _, item := range items {
		at := &starts[digit(item, shift)]
		sorted[*at] = item
		*at++
	}
	s.items = sorted
	s.spare = items
}
