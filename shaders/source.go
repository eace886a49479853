// Package shaders reads GLSL files, resolves their includes and watches them for changes. It holds
// Takt's own GLSL too, which any shader can include as "takt/NAME.glsl".
//
//	source, err := shaders.Load(os.DirFS("."), "glow.frag")
//	if err != nil {
//		return err
//	}
//	fmt.Println(source.Text("QUALITY 2"))
//
// It needs no OpenGL context.
package shaders

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/files/memory"
)

// Limits on one shader with all that it includes.
const (
	maxSize  = 4 << 20
	maxFiles = 256
)

const (
	versionLine   = "#version 410 core"
	builtinPrefix = "takt/"
)

//go:embed glsl
var builtin embed.FS

// A Source is one stage of a shader, with its includes in place.
type Source struct {
	name    string
	lines   []string
	origins []origin // of each line
	files   []string
	size    int
	words   map[string]bool // of the files that are not Takt's
}

type origin struct{ file, line int32 }

// Load reads a shader. A line #include "NAME" is replaced by that file, found beside the one that
// names it, the first time only. The #version line may be left out: it is always 410 core.
// A fragment shader in Shadertoy's form, with a mainImage and no main, is completed.
func Load(fsys fs.FS, name string) (*Source, error) {
	s := &Source{name: name, words: map[string]bool{}}
	if err := s.include(fsys, path.Clean(name)); err != nil {
		return nil, err
	}
	return s.completed()
}

// Parse is [Load] for GLSL that the program holds as text. The name is for messages.
// It can include Takt's own files, and no others.
func Parse(name, text string) (*Source, error) {
	s := &Source{name: name, words: map[string]bool{}}
	if err := s.add(builtin, name, []byte(text)); err != nil {
		return nil, err
	}
	return s.completed()
}

// Builtin returns one of Takt's own shaders, such as "mesh.vert". It panics if there is none.
func Builtin(name string) *Source {
	s, err := Load(builtin, builtinPrefix+name)
	if err != nil {
		panic(err)
	}
	return s
}

var (
	directive   = regexp.MustCompile(`^\s*#\s*(include|version)\b\s*(.*?)\s*$`)
	includeName = regexp.MustCompile(`^(?:"([^"]+)"|<([^>]+)>)$`)
	comment     = regexp.MustCompile(`//[^\n]*|(?s:/\*.*?\*/)`)
	word        = regexp.MustCompile(`\w+`)
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

func (s *Source) include(fsys fs.FS, name string) error {
	if slices.Contains(s.files, name) {
		return nil
	}
	from, stored := fsys, name
	if isBuiltin(name) {
		from, stored = builtin, builtinPath(name)
	}
	data, err := files.Read(from, stored, maxSize)
	if err != nil {
		return err
	}
	return s.add(fsys, name, data)
}

func builtinPath(name string) string { return "glsl/" + strings.TrimPrefix(name, builtinPrefix) }

func isBuiltin(name string) bool {
	_, err := fs.Stat(builtin, builtinPath(name))
	return err == nil && strings.HasPrefix(name, builtinPrefix)
}

// add appends a file's lines, and those of the files in fsys that it includes.
func (s *Source) add(fsys fs.FS, name string, data []byte) error {
	s.size += len(data)
	if s.size > maxSize || len(s.files) == maxFiles {
		return fmt.Errorf("%s passes the limit of %d MiB in %d files for one shader", name, maxSize>>20, maxFiles)
	}

	text, err := code(name, data)
	if err != nil {
		return err
	}
	count := 1 + strings.Count(text, "\n")
	if err := cmp.Or(memory.Grow(&s.lines, count), memory.Grow(&s.origins, count)); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}

	isOwn := !isBuiltin(name)
	at := origin{file: int32(len(s.files))}
	s.files = append(s.files, name)
	for line := range strings.SplitSeq(text, "\n") {
		at.line++
		var parts []string
		if strings.Contains(line, "#") {
			parts = directive.FindStringSubmatch(line)
		}
		if parts != nil {
			if err := s.follow(fsys, name, parts[1], parts[2]); err != nil {
				return fmt.Errorf("%s:%d: %w", name, at.line, err)
			}
			line = ""
		}
		if isOwn {
			s.noteWords(line)
		}
		s.lines = append(s.lines, line)
		s.origins = append(s.origins, at)
	}
	return nil
}

func (s *Source) noteWords(line string) {
	for _, found := range word.FindAllString(line, -1) {
		s.words[found] = true
	}
}

func (s *Source) follow(fsys fs.FS, from, keyword, operand string) error {
	if keyword == "version" {
		number, _, _ := strings.Cut(strings.Join(strings.Fields(operand), " "), " ")
		if version, err := strconv.Atoi(number); err != nil || version > 410 {
			return fmt.Errorf("#version %s is not available on every system: use %s", operand, versionLine)
		}
		return nil
	}
	parts := includeName.FindStringSubmatch(operand)
	if parts == nil {
		return errors.New(`#include needs a file name in quotes, such as #include "takt/lighting.glsl"`)
	}
	name := strings.ReplaceAll(parts[1]+parts[2], `\`, "/")
	if !strings.HasPrefix(name, builtinPrefix) {
		name = path.Join(path.Dir(from), name)
	}
	return s.include(fsys, name)
}

// code returns a file's text without comments, which may hide a directive or hold characters that
// a driver refuses. Every line keeps its number.
func code(name string, data []byte) (string, error) {
	data, err := files.Text(data)
	if err != nil {
		return "", err
	}
	if slices.Contains(data, 0) {
		return "", fmt.Errorf("%s is not text: save it as UTF-8", name)
	}
	return comment.ReplaceAllStringFunc(lineEnds.Replace(string(data)), func(text string) string {
		return " " + strings.Repeat("\n", strings.Count(text, "\n"))
	}), nil
}

// Name returns the name that the source was loaded by.
func (s *Source) Name() string { return s.name }

// Files lists the files that the source was made from, itself first.
func (s *Source) Files() []string { return slices.Clone(s.files) }

// Mentions reports whether the code has a word, such as "discard", outside Takt's own files.
func (s *Source) Mentions(word string) bool { return s.words[word] }

// Text returns what to give the compiler, with a #define for each of defines.
func (s *Source) Text(defines ...string) string {
	var text strings.Builder
	text.WriteString(versionLine + "\n")
	for _, define := range defines {
		text.WriteString("#define " + define + "\n")
	}
	return text.String() + strings.Join(s.lines, "\n") + "\n"
}
