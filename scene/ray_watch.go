package scene

// A watchedSet is the distinct meshes, or materials, of a scene's nodes, each with the nodes that use it.
type watchedSet[T comparable] struct {
	all     []*watchedValue[T]
	byValue map[T]*watchedValue[T]
	uses    []watchedUse[T] // by slot, and no longer than it needs to be
	spare   []*watchedValue[T]
}

type watchedValue[T comparable] struct {
	value T
	state int // as it was last seen
	users []int32
	place int // in all
}

type watchedUse[T comparable] struct {
	of    *watchedValue[T] // nil for a node that uses none
	place int              // in its users
}

// join makes a node a user of a value. If it is the first, the value is taken to be in that state.
func (s *watchedSet[T]) join(slot int32, value T, state int) {
	w := s.byValue[value]
	if w == nil {
		w = takeSpare(&s.spare)
		*w = watchedValue[T]{value: value, state: state, users: w.users, place: len(s.all)}
		s.all = append(s.all, w)
		if s.byValue == nil {
			s.byValue = map[T]*watchedValue[T]{}
		}
		s.byValue[value] = w
	}
	for int(slot) >= len(s.uses) {
		s.uses = append(s.uses, watchedUse[T]{})
	}
	s.uses[slot] = watchedUse[T]{of: w, place: len(w.users)}
	w.users = append(w.users, slot)
}

// leave undoes any join. A value is forgotten with its last user.
func (s *watchedSet[T]) leave(slot int32) {
	if int(slot) >= len(s.uses) || s.uses[slot].of == nil {
		return
	}
	use := s.uses[slot]
	w := use.of
	lastUser := pop(&w.users)
	if lastUser != slot {
		w.users[use.place] = lastUser
		s.uses[lastUser].place = use.place
	}
	s.uses[slot].of = nil
	if len(w.users) > 0 {
		return
	}

	last := pop(&s.all)
	if last != w {
		s.all[w.place] = last
		last.place = w.place
	}
	delete(s.byValue, w.value)
	*w = watchedValue[T]{users: w.users}
	s.spare = append(s.spare, w)
}

// stateOf returns that of the value that a node uses, or zero.
func (s *watchedSet[T]) stateOf(slot int32) int {
	if int(slot) >= len(s.uses) || s.uses[slot].of == nil {
		return 0
	}
	return s.uses[slot].of.state
}

// pop takes the last value off a list.
func pop[T any](list *[]T) T {
	last := len(*list) - 1
	value := (*list)[last]
	*list = (*list)[:last]
	return value
}

// takeSpare returns a value that has been used before, or else a new one.
func takeSpare[T any](spare *[]*T) *T {
	if len(*spare) == 0 {
		return new(T)
	}
	return pop(spare)
}
