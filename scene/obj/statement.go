package obj

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/takt-engine/takt/internal/files"
)

// A statement is a line of an OBJ or MTL file. Its bytes are valid until the next is read.
type statement struct {
	line    int
	keyword []byte // in lower case
	rest    []byte // what has not been read yet
}

var errLongLine = fmt.Errorf("it is longer than the limit of %d MiB", maxLineSize>>20)

// readStatements passes each to apply, but for comments and blank lines. It adds the line to any error.
func readStatements(file io.Reader, apply func(*statement) error) error {
	lines := bufio.NewScanner(files.TextReader(file))
	lines.Buffer(make([]byte, 64<<10), maxLineSize)
	lines.Split(new(lineSplitter).split)

	var s statement
	var joined []byte                        // the lines so far that end in a backslash
	for lines.Scan() && lines.Err() == nil { // after a failure, it gives what there is of a line
		s.line++
		text := trim(withPlainSpaces(lines.Bytes()))
		isComment := len(text) > 0 && text[0] == '#'
		if isComment {
			continue
		}
		if len(joined)+len(text) > maxLineSize {
			return s.place(errLongLine)
		}
		if start, goesOn := bytes.CutSuffix(text, []byte(`\`)); goesOn {
			joined = append(append(joined, start...), ' ')
			continue
		}
		if len(joined) > 0 {
			text = append(joined, text...)
			joined = text[:0]
		}
		if err := s.pass(text, apply); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		s.line++
		return s.place(errLongLine)
	}
	if lines.Err() != nil {
		return lines.Err()
	}
	return s.pass(joined, apply)
}

// withPlainSpaces replaces the no-break spaces of text that was copied from a web page.
func withPlainSpaces(text []byte) []byte {
	const noBreakSpace = "\u00a0"
	if !bytes.Contains(text, []byte(noBreakSpace)) {
		return text
	}
	return bytes.ReplaceAll(text, []byte(noBreakSpace), []byte(" "))
}

func (s *statement) pass(text []byte, apply func(*statement) error) error {
	s.rest = text
	s.keyword = s.word()
	if len(s.keyword) == 0 {
		return nil
	}
	for i, letter := range s.keyword {
		if 'A' <= letter && letter <= 'Z' {
			s.keyword[i] += 'a' - 'A'
		}
	}
	err := apply(s)
	switch {
	case err == nil:
		return nil
	case bytes.IndexByte(text, 0) >= 0:
		return s.place(errors.New("it is not text, so the file is damaged or of another kind"))
	}
	return s.place(err)
}

func (s *statement) place(err error) error { return fmt.Errorf("line %d: %w", s.line, err) }

// A lineSplitter is [bufio.ScanLines] for lines that may end in a lone CR, as on old Macs.
type lineSplitter struct {
	searched int // the bytes known to hold no end, so that a long line is not searched again and again
}

func (l *lineSplitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := l.searched
	for end < len(data) && data[end] != '\n' && data[end] != '\r' {
		end++
	}
	mayGoOn := end == len(data) || end == len(data)-1 && data[end] == '\r'
	if mayGoOn && !atEOF || len(data) == 0 {
		l.searched = end
		return 0, nil, nil
	}
	l.searched = 0
	if bytes.HasPrefix(data[end:], []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// isBlank counts control characters too, with which some programs pad or end a file.
func isBlank(character byte) bool { return character <= ' ' }

func trimStart(text []byte) []byte {
	for len(text) > 0 && isBlank(text[0]) {
		text = text[1:]
	}
	return text
}

func trim(text []byte) []byte {
	for len(text) > 0 && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return trimStart(text)
}

// word reads the next one. It is empty at the end of the line, and at a comment.
func (s *statement) word() []byte {
	text := trimStart(s.rest)
	end := 0
	for end < len(text) && !isBlank(text[end]) {
		// After a point it is how Windows prints what is not a number, as in 1.#INF.
		if text[end] == '#' && (end == 0 || text[end-1] != '.') {
			break
		}
		end++
	}
	s.rest = text[end:]
	return text[:end]
}

// name reads all the rest, which may hold spaces. There a # starts a comment only as a word of its
// own, since 3ds Max has names such as "Material #25".
func (s *statement) name() string {
	text := s.rest
	for i, character := range text {
		if character == '#' && (i == 0 || isBlank(text[i-1])) && (i+1 == len(text) || isBlank(text[i+1])) {
			text = text[:i]
			break
		}
	}
	text = trim(text)
	if !utf8.Valid(text) {
		text, _ = charmap.Windows1252.NewDecoder().Bytes(text) // it takes any bytes
	}
	return string(text)
}

// numbers reads as many as there are, or as there is room for, and needs at least some.
func (s *statement) numbers(room []float32, least int) (count int, err error) {
	for ; count < len(room); count++ {
		word := s.word()
		if len(word) == 0 {
			break
		}
		number, ok := parseNumber(string(word))
		if !ok {
			return count, errNotANumber(string(word))
		}
		room[count] = number
	}
	if count < least {
		return count, fmt.Errorf("%s has %d of the %d numbers that it needs", s.keyword, count, least)
	}
	return count, nil
}

func parseNumber(word string) (number float32, ok bool) {
	wide, err := strconv.ParseFloat(word, 32)
	isFinite := wide*0 == 0
	return float32(wide), err == nil && isFinite
}

func errNotANumber(word string) error {
	if _, ok := parseNumber(strings.Replace(word, ",", ".", 1)); ok {
		return fmt.Errorf("%.40q is not a number: export it with a decimal point, not a comma", word)
	}
	return fmt.Errorf("%.40q is not a finite number", word)
}
