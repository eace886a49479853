package loop

import (
	"context"
	"runtime/pprof"

	"github.com/takt-engine/takt/loop/timing"
)

// maxLabels bounds memory when a game makes up the names of its spans. Further ones have only their phase.
const maxLabels = 1024

// A label is what the samples of a CPU profile are marked with.
type label struct {
	inFrame bool
	phase   timing.Phase
	span    string // the innermost
}

func (l label) context() context.Context {
	ctx := context.Background()
	if l.inFrame {
		ctx = pprof.WithLabels(ctx, pprof.Labels("phase", l.phase.String()))
	}
	if l.span != "" {
		ctx = pprof.WithLabels(ctx, pprof.Labels("span", l.span))
	}
	return ctx
}

// A labeller knows what the loop is doing, and tells the profiler if that was asked for.
type labeller struct {
	label
	contexts map[label]context.Context // kept, so that a change allocates nothing; nil if nobody is told
}

func (l *labeller) setPhase(phase timing.Phase) { l.set(label{inFrame: true, phase: phase}) }

func (l *labeller) setSpan(name string) { l.set(label{inFrame: l.inFrame, phase: l.phase, span: name}) }

func (l *labeller) set(to label) {
	l.label = to
	if l.contexts == nil {
		return
	}
	if l.contexts[to] == nil && len(l.contexts) >= maxLabels {
		to.span = ""
	}
	if l.contexts[to] == nil {
		l.contexts[to] = to.context()
	}
	pprof.SetGoroutineLabels(l.contexts[to])
}
