package bvh

import "slices"

const (
	looseItems = 16   // that many may wait outside the trees
	treeRatio  = 4    // each tree may hold that many times what the one before does
	margin     = 0.25 // a box that moves is given that share of its size as room, on each side
	slackest   = 3    // a box that has shrunk by more than this factor is filed again
)

// A Forest holds boxes that come, move and go, each under a small number of the caller's.
//
// It is a few trees, each larger than the last. A box that moves out of its room is struck off its
// tree and waits with the new ones. When those are too many they are merged with the smallest trees,
// as digits carry in a sum. So a large tree is seldom built again, and no tree wears out.
//
// The zero value is empty.
type Forest struct {
	entries []entry // by id
	loose   []int32
	trees   []countedTree
}

// An entry's home is one of these, or firstTree plus the index of a tree.
const (
	nowhere = iota
	amongLoose
	firstTree
)

type entry struct {
	room    Box
	home    uint8
	isLoose bool // it is in that list, if only as a leftover
}

type countedTree struct {
	Tree
	live int // how many of its items have not been struck off
}

// Reserve makes room for the ids below count, which is quicker than to grow by steps.
func (f *Forest) Reserve(count int) {
	if count > cap(f.entries) {
		f.entries = slices.Grow(f.entries, count-len(f.entries))
		f.loose = slices.Grow(f.loose, count-len(f.loose))
	}
}

// Put adds a box or moves it. One that is not finite is removed.
func (f *Forest) Put(id int32, box *Box) {
	for int(id) >= len(f.entries) {
		f.entries = append(f.entries, entry{})
	}
	e := &f.entries[id]
	girth := box.girth()
	isNew := e.home == nowhere
	if !isNew && e.room.holds(box) && e.room.girth() <= slackest*girth {
		return
	}
	f.strikeOff(e)
	e.room = *box
	if !isNew {
		e.room.widen()
	}
	if !e.room.IsFinite() {
		return
	}
	e.home = amongLoose
	if !e.isLoose {
		e.isLoose = true
		f.loose = append(f.loose, id)
	}
}

func (b *Box) widen() {
	for axis := range b.Low {
		extra := margin * (b.High[axis] - b.Low[axis])
		b.Low[axis] -= extra
		b.High[axis] += extra
	}
}

// Remove removes a box, if it is there.
func (f *Forest) Remove(id int32) {
	if int(id) < len(f.entries) {
		f.strikeOff(&f.entries[id])
	}
}

func (f *Forest) strikeOff(e *entry) {
	if e.home >= firstTree {
		f.trees[e.home-firstTree].live--
	}
	e.home = nowhere
}

// Walk visits each box that a ray enters, and some that it passes close to.
func (f *Forest) Walk(ray *Ray, visit func(id int32)) {
	f.tidy()
	for _, id := range f.loose {
		e := &f.entries[id]
		if _, ok := ray.Enters(&e.room); ok && e.home == amongLoose {
			visit(id)
		}
	}
	for i := range f.trees {
		f.trees[i].Walk(ray, func(id int32, _ float64) {
			if int(f.entries[id].home) == firstTree+i {
				visit(id)
			}
		})
	}
}

// tidy merges the loose boxes if they are too many, and any tree that is mostly struck off.
func (f *Forest) tidy() {
	last := -1
	if len(f.loose) > looseItems {
		last = 0
	}
	for i := range f.trees {
		if t := &f.trees[i]; 2*t.live < len(t.items) {
			last = i
		}
	}
	if last < 0 {
		return
	}

	count := len(f.loose)
	limit := looseItems
	for i := 0; ; i++ {
		if i == len(f.trees) {
			f.trees = append(f.trees, countedTree{})
		}
		count += f.trees[i].live
		limit *= treeRatio
		if i >= last && count <= limit {
			f.merge(i)
			return
		}
	}
}

// merge moves the loose boxes, and those of all trees up to one, into that one.
func (f *Forest) merge(into int) {
	ids := f.loose[:0]
	for _, id := range f.loose {
		f.entries[id].isLoose = false
		if f.entries[id].home == amongLoose {
			ids = append(ids, id)
		}
	}
	for i := range f.trees[:into+1] {
		t := &f.trees[i]
		for at := 0; t.live > 0; at++ {
			if id := t.items[at].id; int(f.entries[id].home) == firstTree+i {
				ids = append(ids, id)
				t.live--
			}
		}
		t.Reset(0)
	}

	t := &f.trees[into]
	t.Reset(len(ids))
	t.live = len(ids)
	for _, id := range ids {
		f.entries[id].home = uint8(firstTree + into)
		*t.Add(id) = f.entries[id].room
	}
	f.loose = ids[:0]
}
