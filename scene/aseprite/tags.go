package aseprite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A tag is its frames, in the order in which they are shown.
type tag struct {
	frames []int
	once   bool
}

type direction struct{ startsAtTheEnd, turnsRound bool }

var directions = map[string]direction{
	"forward":          {},
	"reverse":          {startsAtTheEnd: true},
	"pingpong":         {turnsRound: true},
	"pingpong_reverse": {startsAtTheEnd: true, turnsRound: true},
}

func (t *tagEntry) span() span { return span{from: int(t.From), to: int(t.To)} }

func (e *export) addTags(entries []tagEntry, names []frameName) error {
	split := splitSpans(entries, names)
	if split != nil && slices.ContainsFunc(e.sliceNames, e.changes) {
		e.warn("it is split by tags, and so its slices may change at the wrong frames: export it without Split Tags")
	}
	stepsLeft := maxSteps
	for _, entry := range entries {
		frames := entry.span()
		isExported := frames.length() > 0 // Ignore Empty may have left it none
		if split != nil {
			frames, isExported = split[entry.Name]
		}
		_, isTaken := e.tags[entry.Name]

		switch {
		case isTaken:
			e.warn("a second tag named %.100q is left out", entry.Name)
		case !isExported:
			e.warn("the tag %.100q has no frames in the sheet, and is left out", entry.Name)
		case frames.from < 0 || frames.to >= len(e.frames):
			return fmt.Errorf("tag %.100q: it is of the frames %d to %d, but the sheet has 0 to %d: export all frames",
				entry.Name, frames.from, frames.to, len(e.frames)-1)
		default:
			played, err := newTag(&entry, frames, stepsLeft)
			if err != nil {
				return fmt.Errorf("tag %.100q: %w", entry.Name, err)
			}
			stepsLeft -= len(played.frames)
			e.tags[entry.Name] = played
			e.tagNames = append(e.tagNames, entry.Name)
		}
	}
	return nil
}

// newTag plays frames as Aseprite does. A ping-pong shows the frame at which it turns only once, and
// each way of it counts as one repeat.
func newTag(entry *tagEntry, frames span, stepsLeft int) (tag, error) {
	way, isKnown := directions[strings.ToLower(cmp.Or(entry.Direction, "forward"))]
	if !isKnown {
		return tag{}, fmt.Errorf("its direction is %.100q, and not forward, reverse, pingpong or pingpong_reverse",
			entry.Direction)
	}
	if entry.Repeat < 0 {
		return tag{}, errors.New("its repeat is negative")
	}

	length := frames.length()
	repeat := int(entry.Repeat)
	period := length
	steps := length * repeat
	if way.turnsRound && length > 1 {
		period = 2 * (length - 1)
		steps = 1 + (length-1)*repeat
	}
	if repeat == 0 {
		steps = period
	}
	if steps > stepsLeft {
		return tag{}, fmt.Errorf("with their repeats, the tags have more than the limit of %d frames", maxSteps)
	}

	played := tag{frames: make([]int, steps), once: repeat > 0}
	for step := range played.frames {
		distance := step % period
		if distance >= length { // on the way back
			distance = period - distance
		}
		played.frames[step] = frames.from + distance
		if way.startsAtTheEnd {
			played.frames[step] = frames.to - distance
		}
	}
	return played, nil
}
