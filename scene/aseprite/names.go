package aseprite

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// This file reads the names of frames, since only they tell how a sheet was split.

// A frameName is one as Aseprite makes it, unless told otherwise: "hero (layer) #tag 3.aseprite".
// That of any other form is empty.
type frameName struct {
	source string // the file's title, with any layer
	tag    string
	number int
}

var usualName = regexp.MustCompile(`^(.*?)(?: #(.*?))?(?: (\d{1,6}))?\.(?:ase|aseprite)$`)

func splitName(name string) frameName {
	const longest = 1024
	parts := usualName.FindStringSubmatch(name[:min(len(name), longest)])
	if parts == nil {
		return frameName{}
	}
	number, _ := strconv.Atoi(parts[3]) // a lone frame has none
	return frameName{source: parts[1], tag: parts[2], number: number}
}

// sourcesOf returns the files or layers that the frames come from.
func sourcesOf(names []frameName) (sources []string) {
	seen := map[string]bool{}
	for _, name := range names {
		if name.source != "" && !seen[name.source] {
			seen[name.source] = true
			sources = append(sources, name.source)
		}
	}
	return sources
}

// restoreOrder mends a hash whose keys some tool has moved. Sorting them, for one, puts frame 10 before frame 2.
func restoreOrder(frames []frameEntry) error {
	goesBack, isOneSeries := false, true
	numbers := map[int]bool{}
	for i := range frames {
		before, name := frames[max(i-1, 0)].name, frames[i].name
		inSeries := before.source == name.source && before.tag == name.tag
		goesBack = goesBack || inSeries && name.number < before.number
		isOneSeries = isOneSeries && inSeries && !numbers[name.number]
		numbers[name.number] = true
	}
	byName := func(a, b frameEntry) int { return strings.Compare(a.Filename, b.Filename) }
	switch {
	case isOneSeries:
		slices.SortFunc(frames, func(a, b frameEntry) int { return a.name.number - b.name.number })
	case goesBack && slices.IsSortedFunc(frames, byName):
		return errors.New("its frames have been sorted by name, and their order is lost: export it again")
	}
	return nil
}

// A span is the frames from one to another, both included.
type span struct{ from, to int }

func (s span) length() int { return s.to - s.from + 1 }

// splitSpans returns where each tag's frames are, if the sheet was exported with Split Tags or for one tag
// alone. Its tags then still say where they were in the sprite. For any other sheet it returns nil.
func splitSpans(entries []tagEntry, names []frameName) map[string]span {
	spans := map[string]span{}
	for i, name := range names {
		found, isKnown := spans[name.tag]
		switch {
		case !isKnown:
			spans[name.tag] = span{from: i, to: i}
		case found.to == i-1 && name.source == names[found.from].source:
			spans[name.tag] = span{from: found.from, to: i}
		}
	}
	lengths := map[string]int{}
	for _, entry := range entries {
		lengths[entry.Name] = entry.span().length()
	}
	for name, found := range spans {
		if name == "" || lengths[name] != found.length() {
			return nil
		}
	}
	return spans
}
