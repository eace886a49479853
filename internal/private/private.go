// Package private lets a public type keep a part that Takt's other packages can reach, and a game cannot.
//
// The type embeds a [Part] under an unexported name. The only way in is [Of], which no game can import.
package private

// A Part holds what its owner keeps from games.
type Part[T any] struct{ value T }

func (p *Part[T]) part() *T { return &p.value }

// An Owner embeds a Part.
type Owner[T any] interface{ part() *T }

// Of returns the private part of its owner.
func Of[T any](owner Owner[T]) *T { return owner.part() }
