package shaders

import (
	"regexp"
	"slices"
)

// shadertoyInput matches a declaration of what shadertoy.glsl provides, which ported shaders often have.
var shadertoyInput = regexp.MustCompile(`\buniform\s+\w+\s+i(Resolution|Time|TimeDelta|Frame|FrameRate|Mouse|Date|` +
	`SampleRate|Channel[0-3]|Channel(Time|Resolution)\s*\[\s*4\s*\])\s*;`)

// completed puts shadertoy.glsl before a shader that is in Shadertoy's form.
func (s *Source) completed() (*Source, error) {
	if !s.Mentions("mainImage") || s.Mentions("main") {
		return s, nil
	}
	for i, line := range s.lines {
		s.lines[i] = shadertoyInput.ReplaceAllString(line, "")
	}
	own := len(s.lines)
	if err := s.include(builtin, builtinPrefix+"shadertoy.glsl"); err != nil {
		return nil, err
	}
	s.lines = slices.Concat(s.lines[own:], s.lines[:own])
	s.origins = slices.Concat(s.origins[own:], s.origins[:own])
	return s, nil
}
