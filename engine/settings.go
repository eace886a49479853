package engine

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/takt-engine/takt/input/recording"
)

// RecordSetting puts a value that ticks depend on into the recording, as JSON: the player's keys,
// say, or a saved game. In a replay it sets the value to what was recorded instead.
//
// Call it in Start once the value is loaded, and again whenever it changes other than by a tick's own
// doing, as from a menu in Game.Frame. A replay then changes it before the same tick.
func RecordSetting[T any](t *Tick, name string, value *T) error {
	if strings.HasPrefix(name, tweakPrefix) {
		return fmt.Errorf("cannot record the setting %q: names that start with %q are for tweaks", name, tweakPrefix)
	}
	if name == clipboardSetting || name == soundSetting {
		return fmt.Errorf("cannot record the setting %q: the engine uses that name", name)
	}
	tape := &t.session.tape
	if tape.reader != nil {
		set := func(data []byte) error {
			clearExported(reflect.ValueOf(value).Elem()) // or the player's own would show through
			if err := json.Unmarshal(data, value); err != nil {
				return fmt.Errorf("%s: its setting %q does not fit the game's: %w", tape.path, name, err)
			}
			return nil
		}
		if err := tape.settings.ask(name, set); err != nil {
			return err
		}
	}
	if tape.writer == nil {
		return nil
	}
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("cannot record the setting %q: %w", name, err)
	}
	if len(data) > recording.MaxSetting || len(name) > maxStateName {
		return fmt.Errorf("cannot record the setting %q: the limit is %d MiB, under a name of %d bytes",
			name, recording.MaxSetting>>20, maxStateName)
	}
	tape.writer.WriteSetting(recording.Setting{Name: name, Value: data})
	return nil
}

// clearExported zeroes all of a value that JSON holds.
func clearExported(value reflect.Value) {
	if value.Kind() != reflect.Struct {
		value.SetZero()
		return
	}
	for i := range value.NumField() {
		if field := value.Type().Field(i); field.IsExported() && field.Tag.Get("json") != "-" {
			clearExported(value.Field(i))
		}
	}
}

// replayedSettings hands a recording's settings to the game.
type replayedSettings struct {
	due     []recording.Setting // were recorded between the start of the last tick and the next
	latest  map[string][]byte
	setters map[string]func([]byte) error
	tweaks  replayedTweaks
}

// take removes the next setting of that name from those that are due.
func (s *replayedSettings) take(name string) (due recording.Setting, found bool) {
	at := slices.IndexFunc(s.due, func(due recording.Setting) bool { return due.Name == name })
	if at < 0 {
		return recording.Setting{}, false
	}
	due = s.due[at]
	s.due = slices.Delete(s.due, at, at+1)
	return due, true
}

// ask sets a setting to the next value that is due, or else to the latest.
// With no recorded value, the game's own stays.
func (s *replayedSettings) ask(name string, set func([]byte) error) error {
	s.setters[name] = set
	if due, found := s.take(name); found {
		s.latest[name] = due.Value
	}
	if data, recorded := s.latest[name]; recorded {
		return set(data)
	}
	return nil
}

// replaySettings sets those that were not asked for, since Game.Frame recorded them.
func (t *tape) replaySettings() error {
	s := &t.settings
	for _, due := range s.due {
		if name, isTweak := strings.CutPrefix(due.Name, tweakPrefix); isTweak {
			t.replayTweak(name, decodeChange(due.Value))
			continue
		}
		if due.Name == clipboardSetting { // it is recorded again when a tick reads it
			t.clipboard.replay(due)
			continue
		}
		s.latest[due.Name] = due.Value
		if t.writer != nil {
			t.writer.WriteSetting(due)
		}
		if set := s.setters[due.Name]; set != nil {
			if err := set(due.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// unasked returns the name of a setting that the recording has and the game has not asked for, or "".
func (s *replayedSettings) unasked() string {
	for _, name := range slices.Sorted(maps.Keys(s.latest)) {
		if s.setters[name] == nil && name != soundSetting {
			return name
		}
	}
	return ""
}
