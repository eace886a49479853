package shaders

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// uniformDeclaration has the type, with any precision, and then the list of names.
	uniformDeclaration = regexp.MustCompile(`\b(uniform\s+(?:(?:low|medium|high)p\s+)?\w+\s+)([\w\s,\[\]]+);`)
	// shadertoyInput matches the names that shadertoy.glsl provides.
	shadertoyInput = regexp.MustCompile(`^\s*(u(Resolution|Time|FrameTime)|` +
		`i(Resolution|Time|TimeDelta|Frame|FrameRate|Mouse|Date|SampleRate|Channel([0-3]|Time|Resolution)))\b`)
	extension = regexp.MustCompile(`^\s*#\s*extension\b`)
)

// completed puts shadertoy.glsl before a shader that is in Shadertoy's form.
func (s *Source) completed() (*Source, error) {
	if !s.Mentions("mainImage") || s.Mentions("main") {
		return s, nil
	}
	head := 0 // the lines that must come before any code
	for i, line := range s.lines {
		s.lines[i] = uniformDeclaration.ReplaceAllStringFunc(line, withoutShadertoyInputs)
		if extension.MatchString(line) {
			head = i + 1
		}
	}
	own := len(s.lines)
	if err := s.include(builtin, builtinPrefix+"shadertoy.glsl"); err != nil {
		return nil, err
	}
	for _, line := range s.lines[own:] { // as if the shader had declared them itself
		s.noteWords(line)
	}
	s.lines = slices.Concat(s.lines[:head], s.lines[own:], s.lines[head:own])
	s.origins = slices.Concat(s.origins[:head], s.origins[own:], s.origins[head:own])
	return s, nil
}

// withoutShadertoyInputs leaves out what a ported shader declares for itself, and would then have twice.
func withoutShadertoyInputs(declaration string) string {
	parts := uniformDeclaration.FindStringSubmatch(declaration)
	names := slices.DeleteFunc(strings.Split(parts[2], ","), shadertoyInput.MatchString)
	if len(names) == 0 {
		return ""
	}
	return parts[1] + strings.Join(names, ",") + ";"
}
