package scene

import (
	"reflect"
	"slices"
)

// A watchList follows the things of one type that a scene uses.
type watchList[Thing, Fields comparable] map[Thing]*watched[Fields]

// A reader returns a thing's fields as they are now.
type reader[Thing, Fields comparable] func(*fieldWatch, Thing) Fields

type watched[Fields comparable] struct {
	now, seen Fields // at this poll and the last
	kept      Fields // with only the ticks' changes
	unused    int    // for so many ticks
}

// kept returns a thing's fields as the ticks have left them. A new thing is taken as it is.
func (l *watchList[Thing, Fields]) kept(w *fieldWatch, thing Thing, read reader[Thing, Fields]) *Fields {
	entry := (*l)[thing]
	if entry == nil {
		entry = l.addBlank(thing)
		entry.seen = read(w, thing)
		entry.kept = entry.seen
	}
	entry.unused = 0
	return &entry.kept
}

func (l *watchList[Thing, Fields]) addBlank(thing Thing) *watched[Fields] {
	if *l == nil {
		*l = watchList[Thing, Fields]{}
	}
	if (*l)[thing] == nil {
		(*l)[thing] = &watched[Fields]{}
	}
	return (*l)[thing]
}

func (l *watchList[Thing, Fields]) poll(w *fieldWatch, byTick bool, read reader[Thing, Fields]) {
	for thing, entry := range *l {
		entry.now = read(w, thing)
		if byTick && entry.now != entry.seen {
			copyChanges(settable(&entry.kept), settable(&entry.seen), settable(&entry.now))
		}
		entry.seen = entry.now
		if byTick && w.summed { // a scene that was left is not summed up, and uses all that it did
			entry.unused++
		}
		if entry.unused > sweepTicks {
			delete(*l, thing)
		}
	}
}

// setWhole lists the structs that a game takes as one value.
var setWhole = []reflect.Type{
	reflect.TypeFor[Color](),
	reflect.TypeFor[Node](),
	reflect.TypeFor[Sprite](),
	reflect.TypeFor[Uniforms](),
}

func settable[T any](value *T) reflect.Value { return reflect.ValueOf(value).Elem() }

// copyChanges gives kept each field in which now differs from seen.
func copyChanges(kept, seen, now reflect.Value) {
	if now.Kind() == reflect.Struct && !slices.Contains(setWhole, now.Type()) {
		for i := range now.NumField() {
			copyChanges(kept.Field(i), seen.Field(i), now.Field(i))
		}
		return
	}
	if !now.Equal(seen) {
		kept.Set(now)
	}
}

// A watchedSlice follows a list, which counts as a whole from each tick that changes it.
type watchedSlice[T comparable] struct{ seen, kept []T }

func (s *watchedSlice[T]) poll(now []T, byTick bool) {
	if byTick && !slices.Equal(now, s.seen) {
		s.kept = append(s.kept[:0], now...)
	}
	s.seen = append(s.seen[:0], now...)
}
