// Package column holds arrays that know which parts have changed, so that what stands still is
// neither copied nor uploaded.
package column

import "iter"

// Changes are tracked in blocks of 64 values.
const (
	blockBits = 6
	blockSize = 1 << blockBits
)

// A Column is an array with a stamp on each block of it. Change Values only through its methods.
type Column[T any] struct {
	Values []T
	stamps []uint64 // the version in which each block last changed
	latest uint64
}

// Append adds a value.
func (c *Column[T]) Append(value T) {
	c.Values = append(c.Values, value)
	if len(c.Values) > len(c.stamps)<<blockBits {
		c.stamps = append(c.stamps, 0)
	}
	c.stamps[len(c.stamps)-1] = c.latest
}

// Extend adds zeros until there are at least that many values.
func (c *Column[T]) Extend(length int) {
	var zero T
	for len(c.Values) < length {
		c.Append(zero)
	}
}

// Edit returns a value, to be changed.
func (c *Column[T]) Edit(i int) *T {
	c.stamps[i>>blockBits] = c.latest
	return &c.Values[i]
}

// EditRange returns the values from first up to end, to be changed.
func (c *Column[T]) EditRange(first, end int) []T {
	for block := first >> blockBits; block<<blockBits < end; block++ {
		c.stamps[block] = c.latest
	}
	return c.Values[first:end]
}

// Truncate drops the values from length on.
func (c *Column[T]) Truncate(length int) {
	blocks := (length + blockSize - 1) >> blockBits
	c.Values = c.Values[:length]
	c.stamps = c.stamps[:blocks]
}

// A Reader is how far one user of a column has followed it. The zero value has seen nothing.
type Reader struct{ seen uint64 }

// CatchUp has r follow on from here.
func (c *Column[T]) CatchUp(r *Reader) {
	c.latest++
	r.seen = c.latest
}

// Changes yields the first and end index of each stretch that has changed since r last asked.
func (c *Column[T]) Changes(r *Reader) iter.Seq2[int, int] {
	return func(yield func(first, end int) bool) {
		since := r.seen
		c.CatchUp(r)
		for block := 0; block < len(c.stamps); block++ {
			first := block
			for block < len(c.stamps) && c.stamps[block] >= since {
				block++
			}
			if block > first && !yield(first<<blockBits, min(block<<blockBits, len(c.Values))) {
				return
			}
		}
	}
}

// A Moving is a column with its state before the last tick.
type Moving[T any] struct {
	Now, Before Column[T]
	settled     Reader
}

// Append adds a value that has always been there.
func (m *Moving[T]) Append(value T) {
	m.Now.Append(value)
	m.Before.Append(value)
}

// Settle makes the present the past, at the start of a tick.
func (m *Moving[T]) Settle() {
	for first, end := range m.Now.Changes(&m.settled) {
		copy(m.Before.EditRange(first, end), m.Now.Values[first:end])
	}
}

// Snap has one value be drawn as it is now, with no blending.
func (m *Moving[T]) Snap(i int) { *m.Before.Edit(i) = m.Now.Values[i] }
