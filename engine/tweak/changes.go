package tweak

import (
	"encoding/json"
	"fmt"
	"maps"
	"strconv"

	"github.com/takt-engine/takt/engine/internal/tweaked"
	"github.com/takt-engine/takt/internal/cli"
)

// state returns the change that would bring a tweak to where it is.
func (tw *tweak) state() tweaked.Change {
	change := tweaked.Change{Type: tw.kind.name, Source: tw.kind.format(tw.source), InFrame: !tw.byTicks}
	if tw.changed {
		change.Value = tw.kind.format(tw.value)
	}
	return change
}

// apply makes a change, and reports whether it fits.
func (tw *tweak) apply(change tweaked.Change) bool {
	to, valid := tw.kind.parse(change.Value)
	switch {
	case change.Type != tw.kind.name:
		return false
	case valid:
		tw.set(to)
	case change.Value != "":
		return false
	case tw.pasted:
		tw.set(tw.oldSource)
	default:
		tw.reset()
	}
	return true
}

// A backlog counts what has been recorded since the last tick. A recording has a limit for that, which a drag
// during a long pause could reach.
type backlog struct{ tick, changes int }

// maxBacklog is the count from which a drag takes effect only when it ends.
const maxBacklog = 20_000

// recordEdits records where a frame's input has left each tweak.
func (p *panel) recordEdits() {
	if tick := p.host.Ticks(); tick != p.backlog.tick {
		p.backlog = backlog{tick: tick}
	}
	for _, tw := range p.tweaks {
		if tw.unrecorded {
			tw.unrecorded = false
			tw.resumed = true // what was waiting for it is out of date
			delete(p.waiting, tw.key())
			p.backlog.changes++
			p.unsaved = true
			p.host.Record(tw.name, tw.state())
		}
	}
}

// TypeOf returns "" if there is no such tweak.
func (p *panel) TypeOf(name string) string {
	if tw := p.byName[name]; tw != nil {
		return tw.kind.name
	}
	return ""
}

// Replay makes a recorded change to a tweak that exists, and reports whether it fits.
func (p *panel) Replay(name string, change tweaked.Change) bool {
	tw := p.byName[name]
	fits := tw.apply(change)
	if fits {
		p.host.Record(name, tw.state())
	}
	return fits
}

// resume gives a new tweak what it had in the recording that is played, or before the game was rebuilt.
func (p *panel) resume(tw *tweak) {
	var change tweaked.Change
	var found bool
	if p.host.Replaying() {
		p.noticePaste(tw)
		change, found = p.host.Claim(tw.name, tw.kind.name)
		if !found && tw.pasted {
			change, found = tweaked.Change{Type: tw.kind.name}, true
		}
	} else {
		change, found = p.takeWaiting(tw)
	}
	if found && tw.apply(change) {
		change = tw.state()
		change.AtCall = true
		p.host.Record(tw.name, change)
	}
}

// noticePaste has the play so far go as it did, if all that the user has done is write a dragged value into the
// code. Until the player takes over, the tweak's unchanged value is then the one that the code had before.
func (p *panel) noticePaste(tw *tweak) {
	kept := p.waiting[tw.key()]
	if p.host.CatchingUp() && kept.Type == tw.kind.name && kept.Value == tw.kind.format(tw.source) {
		tw.oldSource, tw.pasted = tw.kind.parse(kept.Source)
	}
}

// takeWaiting returns a tweak's change from before a rebuild, unless its code has been edited since.
func (p *panel) takeWaiting(tw *tweak) (change tweaked.Change, found bool) {
	change, found = p.waiting[tw.key()]
	delete(p.waiting, tw.key())
	tw.resumed = true
	now := tw.state()
	edited := change.Type != now.Type || change.Source != now.Source
	if found && edited && change.Value != now.Source {
		cli.Warn(fmt.Sprintf("the tweak %q was edited: it is now %s, and no longer %s",
			tw.name, now.Source, change.Value))
	}
	return change, found && !edited
}

// TakeOver brings each tweak from where the recording has left it to where it was before a rebuild. The two
// differ if it was changed after the last tick, or if its code has been edited. After a recording of the user's, a
// tweak that the player had not changed stays as that has left it.
func (p *panel) TakeOver(caughtUp bool) {
	p.endDrag()
	p.sieve = sieve{freed: p.sieve.freed}
	for _, tw := range p.tweaks {
		if tw.resumed {
			continue
		}
		tw.pasted = false
		change, found := p.takeWaiting(tw)
		switch {
		case found && change.Value != tw.state().Value:
			tw.unrecorded = tw.apply(change)
		case !found && caughtUp && p.waiting != nil:
			tw.undo()
		}
	}
	p.recordEdits()
}

// A keepsake is what a game hands on to the one that is built in its place.
type keepsake struct {
	Changes map[string]tweaked.Change
	Shown   *bool // nil if no frame has run
	Scroll  float32
	Freed   bool
}

// key is the name in a form that JSON keeps, whatever bytes it has.
func (tw *tweak) key() string { return strconv.Quote(tw.name) }

// Keep returns what restore takes.
func (p *panel) Keep() []byte {
	kept := keepsake{Changes: map[string]tweaked.Change{}, Scroll: p.layout.scroll, Freed: p.sieve.freed}
	if p.started {
		kept.Shown = &p.shown
	}
	maps.Copy(kept.Changes, p.waiting)
	for _, tw := range p.tweaks {
		if tw.changed && tw.resumed { // until then its changes are a recording's, which makes them again
			kept.Changes[tw.key()] = tw.state()
		}
	}
	data, _ := json.Marshal(kept) // it holds nothing that JSON cannot
	return data
}

func (p *panel) restore(data []byte) {
	if len(data) == 0 {
		return
	}
	var kept keepsake
	if err := json.Unmarshal(data, &kept); err != nil {
		cli.Warn("the tweaks from before the rebuild are lost: " + err.Error())
		return
	}
	p.waiting = kept.Changes
	p.unsaved = true
	p.layout.scroll = kept.Scroll
	p.sieve.freed = kept.Freed && p.host.CatchingUp()
	if kept.Shown != nil {
		p.started = true
		p.shown = *kept.Shown
	}
}
