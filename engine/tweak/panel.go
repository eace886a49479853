package tweak

import (
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/engine/internal/tweaked"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/internal/private"
)

// A host is the engine, as the panel knows it. Its methods are explained in engine/tweaks.go.
type host interface {
	InFrame() bool
	Replaying() bool
	Locked() bool
	CatchingUp() bool
	Ticks() int
	Dev() bool
	Window() engine.Window
	Seen() *input.State
	Room(needed float32) (low, high mgl32.Vec2)
	Record(name string, change tweaked.Change)
	Claim(name, typeName string) (change tweaked.Change, found bool)
}

// A panel is all the tweaks of one session. The engine calls its exported methods.
type panel struct {
	host   host
	tweaks []*tweak // in the order of their first calls
	byName map[string]*tweak

	// waiting is the changes from before a rebuild that have not been made again yet, or nil if there was no rebuild.
	waiting map[string]tweaked.Change
	backlog backlog

	started, shown bool
	unsaved        bool // the player has changed something since the last print
	printed        bool // the button for that has been clicked, and the cursor is still on it
	layout         layout
	sieve          sieve
	drag           drag
	picture        picture
}

func panelOf(t *engine.Tick) *panel {
	const rule = "tweak: give the Tick that the game's Start, Update or Frame was called with"
	if t == nil {
		panic(rule)
	}
	slot := private.Of(t).Tweaks(t)
	if slot == nil {
		panic(rule)
	}
	p, filled := slot.Panel().(*panel)
	if !filled {
		p = &panel{host: slot, byName: map[string]*tweak{}}
		p.restore(slot.Fill(p))
	}
	return p
}

func (p *panel) add(name string, variable reflect.Value) *tweak {
	if name == "" || len(name) > maxName {
		panic(fmt.Sprintf("tweak: a name has 1 to %d bytes, and %.40q has %d", maxName, name, len(name)))
	}
	if len(p.tweaks) == maxTweaks {
		panic(fmt.Sprintf("tweak: %q is one too many: a run has at most %d names", name, maxTweaks))
	}
	tw := &tweak{name: name, kind: kindOf(variable), source: read(variable), own: map[handle]value{}}
	tw.isTime = variable.Type() == reflect.TypeFor[time.Duration]()
	if tw.kind.isNaN(tw.source) {
		panic(fmt.Sprintf("tweak: the variable of %q is NaN: give it a number first", name))
	}
	p.tweaks = append(p.tweaks, tw)
	p.byName[name] = tw
	p.layout.list(p.tweaks)
	return tw
}

// Visible reports whether there is anything to draw.
func (p *panel) Visible() bool { return p.shown && len(p.tweaks) > 0 }

func (p *panel) anyChanged() bool {
	return slices.ContainsFunc(p.tweaks, func(tw *tweak) bool { return tw.changed })
}
