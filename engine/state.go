package engine

import (
	"slices"

	"github.com/takt-engine/takt/internal/digest"
)

// Limits for a game that makes up names as it runs. Further names share otherState.
const (
	maxStateNames = 64
	maxStateName  = 200 // bytes
	otherState    = "other state"
)

// A State is given to Game.State, to be told what a replay must match beyond the scene. A name is
// for the message if it does not, and may be given any number of values in any number of calls.
type State struct{ parts []statePart }

type statePart struct {
	name, label string
	sum         digest.Digest
	values      int
	isNumber    bool // it has one value, which its sum is
}

// Int adds whole numbers.
func (s *State) Int(name string, values ...int) {
	part := s.part(name)
	for _, value := range values {
		part.add(digest.Digest(value))
		if part.values == 1 && value == int(int32(value)) {
			part.sum = digest.Digest(uint32(value))
			part.isNumber = true
		}
	}
}

// Float adds numbers, which must match exactly.
func (s *State) Float(name string, values ...float32) {
	part := s.part(name)
	for _, value := range values {
		part.add(digest.Pair(value, 0))
	}
}

// Bool adds values that are true or false.
func (s *State) Bool(name string, values ...bool) {
	part := s.part(name)
	for _, value := range values {
		part.add(digest.Digest(oneIf(value)))
	}
}

// Text adds strings.
func (s *State) Text(name string, values ...string) {
	part := s.part(name)
	for _, value := range values {
		part.add(digest.Digest(0).Text(value))
	}
}

func (p *statePart) add(value digest.Digest) {
	p.sum = p.sum.And(value)
	p.values++
	p.isNumber = false
}

func (s *State) part(name string) *statePart {
	name = name[:min(len(name), maxStateName)]
	if at := slices.IndexFunc(s.parts, func(p statePart) bool { return p.name == name }); at >= 0 {
		return &s.parts[at]
	}
	if len(s.parts) >= maxStateNames && name != otherState {
		return s.part(otherState)
	}
	s.parts = append(s.parts, statePart{name: name, label: "the game's " + name})
	return &s.parts[len(s.parts)-1]
}

// appendSums asks a game for its state.
func (s *State) appendSums(sums []digest.Sum, tell func(*State)) []digest.Sum {
	for i, part := range s.parts {
		s.parts[i] = statePart{name: part.name, label: part.label}
	}
	if tell != nil {
		tell(s)
	}
	for _, part := range s.parts {
		sum := digest.Sum{Name: part.label, Value: part.sum.Short()}
		if part.isNumber {
			sum.Role = digest.Count
		}
		sums = append(sums, sum)
	}
	return sums
}
