package tweak

import (
	"fmt"
	"maps"
	"path"
	"reflect"
	"weak"
)

// A tweak is one name on the panel, with the variables that were given under it. There are several where each
// level has its own, and a game may switch back to one with no new call.
type tweak struct {
	name    string
	kind    kind
	span    span   // of a number
	isTime  bool   // it is a time.Duration, and is shown as one
	file    string // of the first call
	line    int
	byTicks bool // Start or Update has called for it

	source  value // what the first variable had: if that differs after a rebuild, the code has been edited
	changed bool
	value   value // that it was changed to

	latest    reflect.Value // the variable that the panel shows
	latestKey handle
	own       map[handle]value // what each variable had, and goes back to
	sweepAt   int              // the size at which own is next rid of variables that are gone

	unrecorded bool  // the panel has changed it in this frame
	resumed    bool  // it has been given what was waiting for it
	pasted     bool  // the code now has the value that it was changed to before a rebuild
	oldSource  value // from before that
	open       bool  // a colour's channels are shown
}

// A handle finds a variable, but does not keep its level in memory.
type handle interface {
	find() (variable reflect.Value, alive bool)
}

type weakHandle[T any] weak.Pointer[T]

func weakly[T any](variable *T) handle { return weakHandle[T](weak.Make(variable)) }

func (h weakHandle[T]) find() (variable reflect.Value, alive bool) {
	pointer := weak.Pointer[T](h).Value()
	return reflect.ValueOf(pointer).Elem(), pointer != nil
}

func (tw *tweak) place() string { return fmt.Sprintf("%s:%d", path.Base(tw.file), tw.line) }

// now returns what the panel shows. The game may have changed that since the panel did.
func (tw *tweak) now() value { return read(tw.latest) }

func (tw *tweak) isLatest(variable reflect.Value) bool {
	return tw.latest.IsValid() && tw.latest.UnsafeAddr() == variable.UnsafeAddr()
}

// bind makes a variable the latest.
func (tw *tweak) bind(key handle, variable reflect.Value) {
	_, known := tw.own[key]
	if !known {
		own := read(variable)
		if tw.changed && own == tw.value { // it is a copy of one that was changed
			own = tw.own[tw.latestKey]
		}
		tw.sweep()
		tw.own[key] = own
	}
	tw.latest = variable
	tw.latestKey = key
}

func (tw *tweak) sweep() {
	if len(tw.own) < tw.sweepAt {
		return
	}
	maps.DeleteFunc(tw.own, func(key handle, _ value) bool {
		_, alive := key.find()
		return !alive
	})
	const slack = 16
	tw.sweepAt = 2*len(tw.own) + slack
}

// renew gives the latest variable the changed value, if the game has just set it up. What else the game does to
// it stands, as it would if the tweak had been called for only once.
func (tw *tweak) renew(inStart bool) {
	switch {
	case tw.changed && (inStart || tw.now() == tw.own[tw.latestKey]):
		write(tw.latest, tw.value)
	case inStart:
		tw.own[tw.latestKey] = tw.now()
	}
}

func (tw *tweak) set(to value) {
	tw.changed = true
	tw.value = to
	tw.writeAll()
}

func (tw *tweak) reset() {
	tw.changed = false
	tw.writeAll()
}

func (tw *tweak) writeAll() {
	for key, to := range tw.own {
		if tw.changed {
			to = tw.value
		}
		if variable, alive := key.find(); alive {
			write(variable, to)
		}
	}
}

// edit is a change by the player. One that leads back to the variable's own value is a reset.
func (tw *tweak) edit(to value) {
	switch {
	case to == tw.now():
		return
	case to == tw.own[tw.latestKey]:
		tw.reset()
	case tw.kind.form == color && to == 0:
		tw.set(ofColor(to.color().WithAlpha(0))) // to a scene, the zero Color is not clear but unset
	default:
		tw.set(to)
	}
	tw.unrecorded = true
}

// undo is a reset by the player.
func (tw *tweak) undo() {
	if tw.changed {
		tw.reset()
		tw.unrecorded = true
	}
}
