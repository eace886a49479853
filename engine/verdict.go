package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/cli"
	"github.com/takt-engine/takt/internal/digest"
	"github.com/takt-engine/takt/loop/timing"
)

// ErrDiverged is wrapped by the error of a replay that did not go as it was recorded.
var ErrDiverged = errors.New("the replay differs from the recording")

// ErrOtherProcessor is wrapped as well, if the recording was made on another kind of processor.
var ErrOtherProcessor = errors.New("processors round differently")

// differences names the sums that are not as recorded, leaving out those that go without saying.
func differences(sums []digest.Sum, recorded []recording.Sum) (names []string) {
	var rest []string
	countDiffers := false
	for _, sum := range sums {
		var was uint32
		at := slices.IndexFunc(recorded, func(r recording.Sum) bool { return r.Name == sum.Name })
		if at >= 0 {
			was = recorded[at].Value
		}
		if sum.Role == digest.Count {
			countDiffers = sum.Value != was
		}
		switch {
		case sum.Value == was, sum.Role == digest.Detail && countDiffers:
		case at < 0 && sum.Role != digest.Rest:
			names = append(names, sum.Name+" (not in the recording)")
		case sum.Role == digest.Count:
			names = append(names, fmt.Sprintf("%s (%d, recorded as %d)", sum.Name, int32(sum.Value), int32(was)))
		case sum.Role == digest.Rest:
			rest = append(rest, sum.Name)
		default:
			names = append(names, sum.Name)
		}
	}
	for _, r := range recorded {
		if r.Value != 0 && !slices.ContainsFunc(sums, func(sum digest.Sum) bool { return sum.Name == r.Name }) {
			names = append(names, r.Name)
		}
	}
	if len(names) == 0 {
		return rest
	}
	return names
}

// diverge notes how the replay first differs, with the likeliest cause.
func (t *tape) diverge(how string) {
	if t.diverged != nil {
		return
	}
	cause := errors.New("the game has changed, or something other than its ticks changes its state")
	if made := t.reader.Game; made != t.game {
		cause = fmt.Errorf("it was made with %q, and this is %q", made, t.game)
	} else if name := t.settings.unasked(); name != "" {
		const cure = "call RecordSetting in Start too"
		cause = fmt.Errorf("it holds the setting %q, which the game has not asked for: %s", name, cure)
	} else if made := t.reader.Processor; made != processor && made != "" {
		cause = fmt.Errorf("%w, and it was made on %q and this is %q: record it where it is checked",
			ErrOtherProcessor, made, processor)
	}
	t.diverged = fmt.Errorf("%s: %w %s: %w", t.path, ErrDiverged, how, cause)
}

// compare judges the sums of the tick that has just run, or of the start.
func (t *tape) compare(recorded []recording.Sum) {
	names := differences(t.sums, recorded)
	if len(names) == 0 {
		return
	}
	what := timing.Printable(strings.Join(names, "; "))
	if t.ticks == 0 {
		t.diverge("from the start, in " + what)
	} else {
		t.diverge(fmt.Sprintf("first at tick %d (%.2f s in), in %s", t.ticks-1, (t.time - t.tick.Dt).Seconds(), what))
	}
}

// divergeByQuitting notes that the game has quit before the recording's end.
func (t *tape) divergeByQuitting() {
	if t.diverged != nil {
		t.diverged = fmt.Errorf("%w (it quit with %s)", t.diverged, t.unplayed())
	}
	t.diverge(fmt.Sprintf("at tick %d, where the game quit with %s", max(t.ticks-1, 0), t.unplayed()))
}

// judge gives the verdict on what has been replayed.
func (t *tape) judge() error {
	switch r := t.reader; {
	case t.resumes:
	case r.Damaged:
		const cure = "restore it from a copy, or record it again"
		return fmt.Errorf("%s is damaged, so its replay cannot be trusted: %s", t.path, cure)
	case r.CutOff:
		cli.Warn(fmt.Sprintf("%s is cut off: it plays as far as it goes, %d ticks", t.path, r.Ticks))
	}
	return t.diverged
}

// excuseTheRest is for a player who takes over on purpose: the ticks that are left unchecked are named, and no error.
func (t *tape) excuseTheRest() {
	if t.checks && t.reader.More() {
		cli.Warn(fmt.Sprintf("%s: the replay was taken over as asked, with %s", t.path, t.unplayed()))
	}
	t.checks = false
}

// incomplete is the verdict on a replay whose rest went unchecked.
func (t *tape) incomplete(why stopCause) error {
	return fmt.Errorf("%s: the replay is not complete, since %s with %s", t.path, why, t.unplayed())
}

// unplayed says how much of the recording is left.
func (t *tape) unplayed() string {
	return fmt.Sprintf("%d of its %d ticks unplayed", t.reader.Ticks-t.ticks, t.reader.Ticks)
}
