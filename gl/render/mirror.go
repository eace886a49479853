package render

import (
	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/internal/column"
)

// mergeGap is how many unchanged values are cheaper to send again than a second call is to make.
const mergeGap = 1024

// A mirror keeps a table on the GPU the same as a column.
type mirror[T any] struct {
	*gl.Table[T]
	reader column.Reader
}

func newMirror[T any](texel gl.Texel) mirror[T] { return mirror[T]{Table: gl.NewTable[T](texel)} }

// sync uploads what has changed, and reports whether anything had.
func (m *mirror[T]) sync(c *column.Column[T]) (changed bool) {
	if len(c.Values) > m.Len() {
		m.Resize(cap(c.Values))
		m.reader = column.Reader{}
	}
	from, to := 0, 0
	for first, end := range c.Changes(&m.reader) {
		if !changed {
			from, changed = first, true
		} else if first-to > mergeGap {
			m.Update(from, c.Values[from:to])
			from = first
		}
		to = end
	}
	m.Update(from, c.Values[from:to])
	return changed
}
