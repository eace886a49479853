// Package radix sorts indices by a float, in time that grows only with their number.
package radix

import (
	"cmp"
	"math"
	"slices"
)

// A Sorter holds the room that sorting needs, to use again.
type Sorter struct{ items, spare []uint64 }

// Sort orders indices by rising key. Those with equal keys keep their order.
func (s *Sorter) Sort(indices []uint32, key func(index uint32) float32) {
	s.items = slices.Grow(s.items[:0], len(indices))[:len(indices)]
	for i, index := range indices {
		bits := math.Float32bits(key(index) + 0) // adding zero turns -0 into 0
		bits ^= uint32(int32(bits)>>31) | 1<<31  // now they order as whole numbers
		s.items[i] = uint64(bits)<<32 | uint64(index)
	}
	if len(indices) < 64 {
		slices.SortStableFunc(s.items, func(a, b uint64) int { return cmp.Compare(a>>32, b>>32) })
	} else {
		for shift := 32; shift < 64; shift += digitBits {
			s.sortDigit(shift)
		}
	}
	for i, item := range s.items {
		indices[i] = uint32(item)
	}
}

const (
	digitBits = 11
	digitMask = 1<<digitBits - 1
)

func (s *Sorter) sortDigit(shift int) {
	var starts [digitMask + 1]uint32
	items := s.items
	for _, item := range items {
		starts[item>>(shift&63)&digitMask]++
	}
	if int(starts[items[0]>>shift&digitMask]) == len(items) {
		return
	}
	var sum uint32
	for digit, count := range starts {
		starts[digit], sum = sum, sum+count
	}
	sorted := slices.Grow(s.spare[:0], len(items))[:len(items)]
	for _, item := range items {
		at := &starts[item>>(shift&63)&digitMask]
		sorted[*at] = item
		*at++
	}
	s.items, s.spare = sorted, items
}
