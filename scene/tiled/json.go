package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/takt-engine/takt/internal/files/memory"
)

// A value is a part of a JSON file.
type value struct {
	key     string
	form    form
	scalar  string
	members []value  // of an object or an array
	element *element // for those two, to be filled by asTMX
}

type form uint8

const (
	nullForm form = iota
	stringForm
	numberForm
	boolForm
	objectForm
	arrayForm
)

// parseJSON returns the root element, which is of that kind unless it says otherwise.
func (d *document) parseJSON(kind string) (*element, error) {
	decoder := json.NewDecoder(bytes.NewReader(d.data))
	decoder.UseNumber()
	root, err := d.parseValue(decoder, "", 0, false)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("its JSON is cut off")
	}
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return nil, fmt.Errorf("JSON syntax error on line %d: %w", d.lineAt(decoder.InputOffset()), err)
	}
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(d.data[decoder.InputOffset():])) > 0 {
		return nil, fmt.Errorf("there is more after the end of its JSON, on line %d", d.lineAt(decoder.InputOffset()))
	}
	return root.asTMX(cmp.Or(root.kind(), kind)), nil
}

// parseValue reads the one that follows a key. Within properties, keys are the user's and mean nothing.
func (d *document) parseValue(decoder *json.Decoder, key string, depth int, inProperties bool) (value, error) {
	v := value{key: key}
	if key == "data" && !inProperties {
		err := v.parseCells(decoder)
		return v, err
	}
	token, err := decoder.Token()
	switch token := token.(type) {
	case string:
		v.form, v.scalar = stringForm, token
	case json.Number:
		v.form, v.scalar = numberForm, string(token)
	case bool:
		v.form, v.scalar = boolForm, strconv.FormatBool(token)
	case json.Delim:
		v.form = arrayForm
		if token == '{' {
			v.form = objectForm
		}
		v.element, err = d.newElement(key, depth, decoder.InputOffset())
		if err == nil {
			err = v.parseMembers(decoder, depth+1, inProperties || key == "properties" || key == "tileproperties")
		}
	}
	return v, err
}

func (v *value) parseMembers(decoder *json.Decoder, depth int, inProperties bool) error {
	d := v.element.document
	for decoder.More() {
		if err := d.loader.addValues(1); err != nil {
			return err
		}
		var key string
		if v.form == objectForm {
			token, err := decoder.Token()
			if err != nil {
				return err
			}
			key, _ = token.(string)
		}
		member, err := d.parseValue(decoder, key, depth, inProperties)
		if err != nil {
			return err
		}
		if err := memory.Grow(&v.members, 1); err != nil {
			return err
		}
		v.members = append(v.members, member)
	}
	v.members = slices.Clone(v.members) // without the spare room
	_, err := decoder.Token()
	return err
}

// parseCells reads a string of base64, or an array as the CSV that it is without its brackets.
func (v *value) parseCells(decoder *json.Decoder) error {
	var raw json.RawMessage
	if err := decoder.Decode(&raw); err != nil {
		return err
	}
	v.form = stringForm
	if raw[0] == '"' {
		return json.Unmarshal(raw, &v.scalar)
	}
	v.scalar = string(bytes.Trim(raw, "[]"))
	return nil
}

// member returns an object's member, or nil.
func (v *value) member(key string) *value {
	for i := range v.members {
		if v.members[i].key == key {
			return &v.members[i]
		}
	}
	return nil
}

// kind returns what a file or a layer says that it is.
func (v *value) kind() string { return strings.ToLower(strings.TrimSpace(v.scalarOf("type"))) }

func (v *value) scalarOf(key string) string {
	if member := v.member(key); member != nil {
		return member.scalar
	}
	return ""
}
