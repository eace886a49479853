package timing

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unsafe"

	"github.com/takt-engine/takt/internal/files/memory"
)

// Limits on a timing file, besides those on its rows. Each is above what a recorder writes.
const (
	maxCalls     = 1024 // in a stack: the most that Go's profiles give
	maxFigures   = 1000
	maxValueSize = 4 << 20  // of one row or hitch, and of all that is in no list together
	maxTextSize  = 64 << 20 // of all names in rows and hitches, counting each once
)

// A limitError says which limit a file is past.
type limitError struct {
	limit int
	of    string
}

func (e limitError) Error() string {
	return fmt.Sprintf("it has more than the limit of %d %s", e.limit, e.of)
}

// A decoder reads a timing file a row at a time. So it never holds the file, and stops at the first
// row that is too many.
type decoder struct {
	json   *json.Decoder
	source *io.LimitedReader // to what one value may take

	looseSize int // of the members that are no lists
	names     map[string]string
	textSize  int
	misfit    error // the first value of a wrong type. The version, which may come later, can explain it
}

// members says how to read those of an object that can be large, by their keys.
type members map[string]func() error

// readReport fills in r as far as it gets.
func readReport(text io.Reader, r *Report) error {
	source := &io.LimitedReader{R: text}
	d := &decoder{json: json.NewDecoder(source), source: source, names: map[string]string{}}
	summary := members{
		"worst":  list(d, &r.Summary.Worst, hitchesKept, "worst hitches", d.hitch),
		"groups": list(d, &r.Summary.Groups, hitchesKept, "groups of hitches", d.group),
	}
	err := d.object(r, members{
		"summary":   func() error { return d.object(&r.Summary, summary) },
		"frames":    list(d, &r.Frames, MaxRows, "frames", d.frame),
		"spans":     list(d, &r.Spans, spansPerFrame*MaxRows, "spans", d.span),
		"span_uses": list(d, &r.SpanUses, usesPerFrame*MaxRows, "uses of spans", d.span),
		"gpu_parts": list(d, &r.GPUParts, MaxRows, "parts of GPU time", d.span),
		"hitches":   list(d, &r.Hitches, hitchesKept, "hitches", d.hitch),
	})
	if err != nil {
		return d.explain(err)
	}

	_, err = d.token()
	switch {
	case !errors.Is(err, io.EOF):
		return d.explain(errors.New("there is more after its end"))
	case d.misfit != nil:
		return fmt.Errorf("the file is damaged: %w", d.misfit)
	case len(r.Summary.Figures) > maxFigures:
		return limitError{limit: maxFigures, of: "figures"}
	}
	return nil
}

// explain says why the reading stopped.
func (d *decoder) explain(err error) error {
	if limit, isLimit := errors.AsType[limitError](err); isLimit {
		return limit
	}
	if shortage, isShort := errors.AsType[memory.Shortage](err); isShort {
		return shortage
	}
	if d.source.N == 0 {
		return limitError{limit: maxValueSize >> 20, of: "MiB in one value"}
	}
	return fmt.Errorf("the file is cut off or damaged after byte %d: %w", d.json.InputOffset(), err)
}

func (d *decoder) token() (json.Token, error) {
	d.source.N = maxValueSize
	return d.json.Token()
}

func (d *decoder) value(into any) error {
	d.source.N = maxValueSize
	return d.forgive(d.json.Decode(into))
}

// forgive lets the reading go on past a value of the wrong type.
func (d *decoder) forgive(err error) error {
	if _, isMisfit := errors.AsType[*json.UnmarshalTypeError](err); isMisfit {
		d.misfit = cmp.Or(d.misfit, err)
		return nil
	}
	return err
}

// each reads an array or an object, or null, and calls next for each thing in it.
func (d *decoder) each(opening json.Delim, next func() error) error {
	first, err := d.token()
	if err != nil || first == nil {
		return err
	}
	if first != opening {
		return fmt.Errorf("%q is missing", opening)
	}
	for d.json.More() {
		if err := next(); err != nil {
			return err
		}
	}
	_, err = d.token()
	return err
}

// object reads one into a struct. As package json does, it takes keys in any letter case.
func (d *decoder) object(into any, large members) error {
	return d.each('{', func() error {
		token, err := d.token()
		if err != nil {
			return err
		}
		key, _ := token.(string) // the decoder allows nothing else here
		for name, read := range large {
			if strings.EqualFold(key, name) {
				return read()
			}
		}
		return d.member(into, key)
	})
}

// member reads a small one into its field, by way of an object that has no other.
func (d *decoder) member(into any, key string) error {
	var value json.RawMessage
	if err := d.value(&value); err != nil {
		return err
	}
	object, err := json.Marshal(map[string]json.RawMessage{key: value})
	if err != nil {
		return err
	}
	d.looseSize += len(object)
	if d.looseSize > maxValueSize {
		return limitError{limit: maxValueSize >> 20, of: "MiB besides its rows"}
	}
	return d.forgive(json.Unmarshal(object, into))
}

// list returns a function that reads up to limit rows.
func list[Row any](d *decoder, rows *[]Row, limit int, of string, read func(*Row) error) func() error {
	return func() error {
		*rows = nil
		return d.each('[', func() error {
			if len(*rows) == limit {
				return limitError{limit: limit, of: of}
			}
			if err := memory.Grow(rows, 1); err != nil {
				return err
			}
			*rows = append(*rows, *new(Row))
			return read(&(*rows)[len(*rows)-1])
		})
	}
}

func (d *decoder) frame(f *Frame) error { return d.value(f) }

func (d *decoder) span(s *Span) error {
	if err := d.value(s); err != nil {
		return err
	}
	return d.share(&s.Name)
}

func (d *decoder) group(g *HitchGroup) error {
	if err := d.valueWithStack(g); err != nil {
		return err
	}
	return cmp.Or(d.share(&g.Name), d.keep(&g.Worst))
}

func (d *decoder) hitch(h *Hitch) error {
	if err := d.valueWithStack(h); err != nil {
		return err
	}
	return d.keep(h)
}

// valueWithStack asks for the memory first, since two bytes of the file can make a call.
func (d *decoder) valueWithStack(into any) error {
	var text json.RawMessage
	if err := d.value(&text); err != nil {
		return err
	}
	mostCalls := 1 + bytes.Count(text, []byte(","))
	if err := memory.Take(memory.Regrowth * mostCalls * int(unsafe.Sizeof(Call{}))); err != nil {
		return err
	}
	return d.forgive(json.Unmarshal(text, into))
}

// keep checks a hitch, and has it take no more memory than it must.
func (d *decoder) keep(h *Hitch) error {
	if len(h.Stack) > maxCalls {
		return limitError{limit: maxCalls, of: "calls in a stack"}
	}
	h.Stack = slices.Clone(h.Stack) // with no room to spare
	names := []*string{(*string)(&h.Cause), &h.Span, (*string)(&h.Activity), &h.At.Function, &h.At.File}
	for i := range h.Stack {
		names = append(names, &h.Stack[i].Function, &h.Stack[i].File)
	}
	return d.share(names...)
}

// share has names that are alike take their memory once.
func (d *decoder) share(names ...*string) error {
	const entrySize = 64 // about what the map needs for each
	for _, name := range names {
		if shared, known := d.names[*name]; known {
			*name = shared
			continue
		}
		d.names[*name] = *name
		d.textSize += len(*name) + entrySize
	}
	if d.textSize > maxTextSize {
		return limitError{limit: maxTextSize >> 20, of: "MiB of names"}
	}
	return nil
}
