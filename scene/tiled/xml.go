package tiled

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
)

// parseXML returns the root element.
func (d *document) parseXML() (*element, error) {
	// The decoder takes memory for all of a tag's attributes at once, so they are counted beforehand.
	attributes := bytes.Count(d.data, []byte("=")) - bytes.Count(d.data, []byte("<tile gid="))
	if err := d.loader.addValues(attributes); err != nil {
		return nil, err
	}
	decoder := xml.NewDecoder(bytes.NewReader(d.data))
	// It is UTF-8 by now, whatever it says of itself.
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }

	var open []*element
	for {
		offset := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil, errors.New("its XML has no element")
		}
		if err != nil {
			return nil, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			open, err = d.enter(open, token, offset)
			if err != nil {
				return nil, err
			}
		case xml.EndElement:
			if len(open) == 1 {
				return open[0], nil
			}
			open = open[:len(open)-1]
		case xml.CharData:
			if len(open) > 0 {
				open[len(open)-1].addContent(token)
			}
		}
	}
}

// enter adds an element to those that are open.
func (d *document) enter(open []*element, start xml.StartElement, offset int64) ([]*element, error) {
	var parent *element
	if len(open) > 0 {
		parent = open[len(open)-1]
	}
	// The oldest encoding has an element for each cell. They are kept as CSV, which is far smaller.
	if parent != nil && parent.holdsCells() && start.Name.Local == "tile" && len(open) < maxDepth {
		var gid string
		for _, a := range start.Attr {
			if a.Name.Local == "gid" {
				gid = a.Value
			}
		}
		parent.content = append(append(parent.content, cmp.Or(gid, "0")...), ',')
		return append(open, parent), nil
	}

	e, err := d.newElement(start.Name.Local, len(open), offset)
	if err != nil {
		return nil, err
	}
	e.attributes = make([]attribute, 0, len(start.Attr))
	for _, a := range start.Attr {
		e.set(a.Name.Local, a.Value)
	}
	if parent != nil {
		parent.children = append(parent.children, e)
	}
	return append(open, e), nil
}

func (e *element) holdsCells() bool { return e.name == "data" || e.name == "chunk" }

// addContent keeps the text of the elements in which it means something.
func (e *element) addContent(text []byte) {
	if e.holdsCells() || e.name == "text" || e.name == "property" || e.name == "item" {
		e.content = append(e.content, text...)
	}
}
