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
	phase timing.Phase
	span  string
}

// labels keeps each label as the runtime wants it, so that setting one allocates nothing. A nil map sets none.
type labels map[label]context.Context

func (l labels) set(to label) {
	if l == nil {
		return
	}
	if l[to] == nil && len(l) >= maxLabels {
		to.span = ""
	}
	if l[to] == nil {
		ctx := pprof.WithLabels(context.Background(), pprof.Labels("phase", to.phase.String()))
		if to.span != "" {
			ctx = pprof.WithLabels(ctx, pprof.Labels("span", to.span))
		}
		l[to] = ctx
	}
	pprof.SetGoroutineLabels(l[to])
}

func (l labels) clear() {
	if l != nil {
		pprof.SetGoroutineLabels(context.Background())
	}
}
