package obj

import (
	"bytes"
	"fmt"
	"hash/crc32"

	"github.com/go-gl/mathgl/mgl32"
)

const none = -1

// lists is what the corners of faces refer to by number.
type lists struct {
	positions []mgl32.Vec3
	colors    []mgl32.Vec3 // of the positions, as far as the last that has one
	uvs       []mgl32.Vec2
	normals   []mgl32.Vec3 // zero for one that is of no use
}

// noColor stands for that of a position that has none.
var noColor = mgl32.Vec3{none, none, none}

func errLimit(limit int, what string) error {
	return fmt.Errorf("it has more than the limit of %d %s", limit, what)
}

// addPosition reads x, y and z. After them may come a weight, which only curves use, or a colour.
func (l *loader) addPosition(s *statement) error {
	if len(l.positions) == maxVertices {
		return errLimit(maxVertices, "vertices")
	}
	var numbers [6]float32
	count, err := s.numbers(numbers[:], 3)
	if err != nil {
		return err
	}
	if count == len(numbers) {
		for len(l.colors) < len(l.positions) {
			l.colors = append(l.colors, noColor)
		}
		l.colors = append(l.colors, mgl32.Vec3(numbers[3:]))
	}
	l.positions = append(l.positions, mgl32.Vec3(numbers[:3]))
	return nil
}

// isExportedNaN tells the ways that programs print a result that is not a number, as they do for the
// normals and coordinates of faces with no area.
func isExportedNaN(text []byte) bool {
	text = bytes.ToLower(text)
	return bytes.Contains(text, []byte("nan")) || bytes.Contains(text, []byte("#ind"))
}

func (l *loader) addUV(s *statement) error {
	if len(l.uvs) == maxVertices {
		return errLimit(maxVertices, "texture coordinates")
	}
	var uv mgl32.Vec2
	text := s.rest
	if _, err := s.numbers(uv[:], 1); err != nil {
		if !isExportedNaN(text) {
			return err
		}
		l.warnings.add("texture coordinates that are not numbers are taken as 0")
	}
	l.uvs = append(l.uvs, mgl32.Vec2{uv[0], 1 - uv[1]}) // an image's first row is its top
	return nil
}

func (l *loader) addNormal(s *statement) error {
	if len(l.normals) == maxVertices {
		return errLimit(maxVertices, "normals")
	}
	var normal mgl32.Vec3
	text := s.rest
	if _, err := s.numbers(normal[:], len(normal)); err != nil {
		if !isExportedNaN(text) {
			return err
		}
		normal = mgl32.Vec3{}
	}
	l.normals = append(l.normals, widen(normal).unit().narrow())
	return nil
}

// A corner of a face is an index in each list, or none.
type corner struct{ position, uv, normal int32 }

// readCorners reads the rest of a statement into l.corners.
func (l *loader) readCorners(s *statement) error {
	l.corners = l.corners[:0]
	for word := s.word(); len(word) > 0; word = s.word() {
		if len(l.corners) == maxCorners {
			return errLimit(maxCorners, "corners")
		}
		c, err := l.parseCorner(word)
		if err != nil {
			return err
		}
		l.corners = append(l.corners, c)
	}
	return nil
}

// parseCorner takes 1, 1/2, 1//3 or 1/2/3.
func (l *loader) parseCorner(word []byte) (c corner, err error) {
	position, rest := cutNumber(word)
	uv, rest := cutNumber(rest)
	normal, rest := cutNumber(rest)
	if len(rest) > 0 || position == 0 {
		return c, fmt.Errorf("%.40q is not a corner, such as 1, 1/2, 1//3 or 1/2/3, counting from 1", word)
	}
	c.position, err = resolve(position, len(l.positions), "vertex")
	if err != nil {
		return c, err
	}
	c.uv, err = l.resolveOptional(uv, len(l.uvs), "texture coordinate")
	if err != nil {
		return c, err
	}
	c.normal, err = l.resolveOptional(normal, len(l.normals), "normal")
	return c, err
}

// cutNumber reads a whole number and the slash after it. If the text does not start with those, or with
// the number alone, it stays whole. No digits count as zero.
func cutNumber(text []byte) (number int, rest []byte) {
	const maxDigits = 9
	sign := 1
	end := 0
	if len(text) > 1 && (text[0] == '-' || text[0] == '+') {
		end++
	}
	if end > 0 && text[0] == '-' {
		sign = -1
	}
	for digits := 0; end < len(text) && text[end] != '/'; digits++ {
		if text[end] < '0' || text[end] > '9' || digits == maxDigits {
			return 0, text
		}
		number = 10*number + int(text[end]-'0')
		end++
	}
	return sign * number, text[min(end+1, len(text)):]
}

// resolve turns a number into an index. It counts from 1, or from -1 for the last so far.
func resolve(number, count int, what string) (int32, error) {
	index := number - 1
	if number < 0 {
		index = count + number
	}
	if index < 0 || index >= count {
		return none, fmt.Errorf("%s %d is out of range: there are %d before this line", what, number, count)
	}
	return int32(index), nil
}

// resolveOptional lets a corner do without. Some programs then write 0, or number a list that they omit.
func (l *loader) resolveOptional(number, count int, what string) (int32, error) {
	if number == 0 {
		return none, nil
	}
	if count == 0 {
		l.warnings.add("faces refer to texture coordinates or normals, but none come before them")
		return none, nil
	}
	return resolve(number, count, what)
}

// smoothingGroup returns zero for none.
func smoothingGroup(word []byte) int32 {
	if bytes.EqualFold(word, []byte("off")) {
		return 0
	}
	number, rest := cutNumber(word)
	if len(rest) > 0 { // such as "on", or a mask of 32 bits
		return int32(crc32.ChecksumIEEE(word)) | 1
	}
	return int32(number)
}
