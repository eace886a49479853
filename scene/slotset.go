package scene

// A slotSet is some of a layer's slots, in no order. Each of its steps takes the same time however many there are.
type slotSet struct {
	members []uint32
	placeOf []int32 // by slot, counted from 1
}

func (s *slotSet) has(slot int) bool { return slot < len(s.placeOf) && s.placeOf[slot] != 0 }

func (s *slotSet) add(slot int) {
	if s.has(slot) {
		return
	}
	for len(s.placeOf) <= slot {
		s.placeOf = append(s.placeOf, 0)
	}
	s.members = append(s.members, uint32(slot))
	s.placeOf[slot] = int32(len(s.members))
}

func (s *slotSet) remove(slot int) {
	if !s.has(slot) {
		return
	}
	last := s.members[len(s.members)-1]
	s.members[s.placeOf[slot]-1] = last
	s.placeOf[last] = s.placeOf[slot]
	s.placeOf[slot] = 0
	s.members = s.members[:len(s.members)-1]
}
