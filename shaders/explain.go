package shaders

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// place matches where Mesa ("0:7(3):"), NVIDIA ("0(7) :") and the others ("ERROR: 0:7:") say a
// mistake is.
var place = regexp.MustCompile(`(?m)^(?:(\w+): )?\d+(?::(\d+)(?:\(\d+\))?|\((\d+)\) ?):`)

// ownWarning matches a line about one of Takt's own files, which a user could do nothing about.
var ownWarning = regexp.MustCompile(`(?m)^takt/\S+: warning.*\n`)

// Explain rewrites a compiler's log of Text(defines...) to name the user's files and lines.
func (s *Source) Explain(log string, defines ...string) string {
	log = strings.TrimSpace(log)
	if !place.MatchString(log) {
		return s.name + ": " + log
	}
	log = place.ReplaceAllStringFunc(log, func(match string) string {
		parts := place.FindStringSubmatch(match)
		line, _ := strconv.Atoi(parts[2] + parts[3])
		added := 1 + len(defines) // the #version, and each #define
		at := s.origins[min(max(line-1-added, 0), len(s.origins)-1)]
		if parts[1] != "" {
			return fmt.Sprintf("%s:%d: %s:", s.files[at.file], at.line, strings.ToLower(parts[1]))
		}
		return fmt.Sprintf("%s:%d:", s.files[at.file], at.line)
	})
	return strings.TrimSpace(ownWarning.ReplaceAllString(log+"\n", ""))
}
