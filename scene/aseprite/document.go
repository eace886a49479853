package aseprite

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/files"
)

// A document is the JSON, as Aseprite writes it.
type document struct {
	Frames frameList
	Meta   struct {
		Image     string
		Size      size
		FrameTags []tagEntry
		Slices    []sliceEntry
	}
}

type frameEntry struct {
	Filename         string
	Frame            rectangle // in the image
	Rotated          bool
	SpriteSourceSize rectangle // what is left of the sprite by trimming
	SourceSize       size
	Duration         number // in milliseconds

	name frameName
}

type tagEntry struct {
	Name, Direction  string
	From, To, Repeat number
}

type sliceEntry struct {
	Name string
	Keys sliceKeys
}

// A sliceKey is a slice from one frame on.
type sliceKey struct {
	Frame  number
	Bounds rectangle
	Center rectangle // within Bounds; empty unless it is a 9-slice
	Pivot  struct{ X, Y number }
}

type size struct{ W, H number }

func (s size) point() image.Point { return image.Pt(int(s.W), int(s.H)) }

type rectangle struct{ X, Y, W, H number }

func (r rectangle) area() image.Rectangle {
	corner := image.Pt(int(r.X), int(r.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(int(r.W), int(r.H)))}
}

// A number is a whole one. Aseprite puts some in quotes.
type number int32

func (n *number) UnmarshalJSON(text []byte) error {
	const largest = 1 << 24
	if string(text) == "null" {
		return nil
	}
	value, err := strconv.ParseFloat(strings.Trim(string(text), `"`), 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > largest {
		oneLine := strings.Join(strings.Fields(fmt.Sprintf("%.40s", text)), " ")
		return &json.UnmarshalTypeError{Value: oneLine, Type: reflect.TypeFor[number]()}
	}
	*n = number(value)
	return nil
}

// A frameList is read from an array, or from a hash. Tags count on the order of that, which a map would lose.
type frameList []frameEntry

func (l *frameList) UnmarshalJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	opening, _ := decoder.Token() // the text is known to be valid
	isHash := opening == json.Delim('{')
	if !isHash && opening != json.Delim('[') {
		return errors.New(`its "frames" are neither a hash nor an array`)
	}
	for decoder.More() {
		var entry frameEntry
		if isHash {
			key, _ := decoder.Token()
			entry.Filename, _ = key.(string)
		}
		if err := decoder.Decode(&entry); err != nil {
			return fmt.Errorf("frame %d: %w", len(*l), explain(err, text))
		}
		entry.name = splitName(entry.Filename)
		*l = append(*l, entry)
	}
	if isHash {
		return restoreOrder(*l)
	}
	return nil
}

func parse(data []byte) (*document, error) {
	if isOwnFormat(data) {
		return nil, errors.New("it is Aseprite's own file: choose File > Export > Export Sprite Sheet, with JSON Data")
	}
	text, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	if bytes.Count(text, []byte(",")) > maxValues {
		return nil, fmt.Errorf("it has more than the limit of %d values: split the sheet", maxValues)
	}
	var d document
	if err := json.Unmarshal(text, &d); err != nil {
		return nil, explain(err, text)
	}
	if len(d.Frames) == 0 {
		return nil, errors.New("it has no frames: is it the JSON Data of a sprite sheet?")
	}
	return &d, nil
}

// isOwnFormat recognises an .aseprite file, by the number that follows its size.
func isOwnFormat(data []byte) bool { return len(data) >= 6 && string(data[4:6]) == "\xe0\xa5" }

// explain words an error of package json in the file's terms.
func explain(err error, text []byte) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:syntax.Offset], []byte("\n"))
		return fmt.Errorf("it is not valid JSON: line %d: %w", line, err)
	}
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case mismatch.Field == "":
		return fmt.Errorf("it is a JSON %s, and not an object", mismatch.Value)
	case mismatch.Type == reflect.TypeFor[number]():
		return fmt.Errorf("%s is %s, and not a whole number of pixels, frames or milliseconds",
			strings.ToLower(mismatch.Field), mismatch.Value)
	}
	return fmt.Errorf("%s cannot be a JSON %s", strings.ToLower(mismatch.Field), mismatch.Value)
}
