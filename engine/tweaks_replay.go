package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/takt-engine/takt/engine/internal/tweaked"
)

// decodeChange leaves a change that cannot be read with no type, so that it fits no tweak.
func decodeChange(data []byte) (change tweaked.Change) {
	if err := json.Unmarshal(data, &change); err != nil {
		return tweaked.Change{}
	}
	return change
}

// maxNamedTweaks is how many tweaks a verdict names.
const maxNamedTweaks = 8

// replayedTweaks hands a recording's changes to the panel.
type replayedTweaks struct {
	panel  tweakPanel
	missed map[string]tweaked.Change // the last of each that could not be made
	named  []string                  // in the verdict
}

// replayTweak makes a change that is due. One that the game has no use for is not recorded again.
func (t *tape) replayTweak(name string, change tweaked.Change) {
	tweaks := &t.settings.tweaks
	typeName := ""
	if tweaks.panel != nil {
		typeName = tweaks.panel.TypeOf(name)
	}
	if typeName != "" && tweaks.panel.Replay(name, change) {
		return
	}
	if tweaks.missed == nil {
		tweaks.missed = map[string]tweaked.Change{}
	}
	tweaks.missed[name] = change

	switch {
	case typeName != "":
		const misfit = "it sets the tweak %q to the %q %q, and the game's is of the type %q"
		t.divergeByTweak(name, fmt.Sprintf(misfit, name, change.Type, change.Value, typeName))
	case !change.InFrame:
		t.divergeByTweak(name, fmt.Sprintf("it changes the tweak %q, which the game does not have by then", name))
	}
}

// divergeByTweak fails a checked replay whatever the checksums say, since they leave out what is set between ticks.
func (t *tape) divergeByTweak(name, why string) {
	tweaks := &t.settings.tweaks
	if !t.checks || len(tweaks.named) == maxNamedTweaks || slices.Contains(tweaks.named, name) {
		return
	}
	tweaks.named = append(tweaks.named, name)
	if t.diverged != nil {
		t.diverged = fmt.Errorf("%w; and before tick %d %s", t.diverged, t.ticks, why)
		return
	}
	const format = "%s: %w before tick %d (%.2f s in): %s"
	t.diverged = fmt.Errorf(format, t.path, ErrDiverged, t.ticks, t.time.Seconds(), why)
}
