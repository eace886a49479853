package tables

import "sync/atomic"

// An ID lets the renderer remember an object without keeping it alive.
type ID uint64

var lastID atomic.Uint64

// NewID returns one that nothing else in the program has. It is never zero.
func NewID() ID { return ID(lastID.Add(1)) }
