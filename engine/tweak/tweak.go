// Package tweak puts a game's variables on a panel, to drag while it plays. F4 shows the panel.
//
//	var jumpSpeed, god = float32(320), false
//	tweak.Number(t, "jump speed", &jumpSpeed, 0, 900)
//	tweak.Switch(t, "god mode", &god)
//	tweak.Color(t, "sky", &s.Background)
//
// Call these once in Start, or on every tick. Changes are made between ticks, go into a recording, and
// survive a rebuild under takt watch. See docs/tweaks.md.
//
// A tweak is known by its name, for as long as the run lasts. Once it has been changed, every variable that is
// given under that name gets its value. Misuse panics: nil, NaN, an empty range, one name for two types, a name
// that is empty or over 200 bytes, or more than 256 names.
package tweak

import (
	"fmt"
	"math"
	"reflect"
	"runtime"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/scene"
)

const (
	maxTweaks = 256
	maxName   = 200 // bytes
)

// Numeric is the types that a slider can set.
type Numeric interface {
	~float32 | ~float64 | ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Number puts a slider on the panel, which goes from least to most. A value outside those stays as it is until
// it is dragged, and is shown in red.
func Number[T Numeric](t *engine.Tick, name string, variable *T, least, most T) {
	finite := !math.IsInf(float64(least), 0) && !math.IsInf(float64(most), 0)
	if ordered := least < most; !ordered || !finite {
		panic(fmt.Sprintf("tweak: the range of %q is %v to %v: least must be below most, and both finite",
			name, least, most))
	}
	tw := declare(t, name, variable)
	tw.span = span{kind: tw.kind, least: read(reflect.ValueOf(least)), most: read(reflect.ValueOf(most))}
}

// Switch puts a switch on the panel.
func Switch[T ~bool](t *engine.Tick, name string, variable *T) { declare(t, name, variable) }

// Color puts a swatch on the panel, which opens to a slider for each channel.
func Color(t *engine.Tick, name string, variable *scene.Color) { declare(t, name, variable) }

// Go returns an assignment for each tweak that has been changed, to paste into the game's code, or "" if none has.
func Go(t *engine.Tick) string { return panelOf(t).asGo() }

// declare has a variable follow the tweak of that name, which it makes if need be.
func declare[T any](t *engine.Tick, name string, variable *T) *tweak {
	if variable == nil {
		panic(fmt.Sprintf("tweak: the variable of %q is nil: give the address of one", name))
	}
	p := panelOf(t)
	target := reflect.ValueOf(variable).Elem()
	tw := p.byName[name]
	isNew := tw == nil
	if isNew {
		const game = 2 // calls up from here
		tw = p.add(name, target)
		_, tw.file, tw.line, _ = runtime.Caller(game)
	} else if k := kindOf(target); k != tw.kind {
		panic(fmt.Sprintf("tweak: %q is given a %s, but has a %s at %s: one name is for one type",
			name, k, tw.kind, tw.place()))
	}

	inFrame := p.host.InFrame()
	tw.byTicks = tw.byTicks || !inFrame
	if !tw.isLatest(target) {
		tw.bind(weakly(variable), target)
	}
	inStart := !inFrame && t.Dt == 0
	tw.renew(inStart)
	if isNew {
		p.resume(tw)
	}
	return tw
}
