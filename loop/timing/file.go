package timing

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/takt-engine/takt/internal/files"
)

const (
	formatName    = "takt-timing"
	formatVersion = 1
	maxFileSize   = 256 << 20
)

// CheckPath reports why [Report.Save] would fail for path, so that a run can fail before it starts.
func CheckPath(path string) error {
	if _, err := writerFor(path); err != nil {
		return err
	}
	return files.Writable(path)
}

// Save writes the report whole or not at all, in the format that the path's ending names:
// .json, .csv or .trace.json.
func (r *Report) Save(path string) error {
	write, err := writerFor(path)
	if err != nil {
		return err
	}
	return files.Write(path, func(w io.Writer) error { return write(r, w) })
}

func writerFor(path string) (func(*Report, io.Writer) error, error) {
	switch lower := strings.ToLower(path); {
	case strings.HasSuffix(lower, ".trace.json"):
		return (*Report).writeTrace, nil
	case strings.HasSuffix(lower, ".json"):
		return func(r *Report, w io.Writer) error { return json.NewEncoder(w).Encode(r) }, nil
	case strings.HasSuffix(lower, ".csv"):
		return (*Report).writeCSV, nil
	}
	return nil, fmt.Errorf("cannot tell the timing format from %s: end the name in .json, .csv or .trace.json", path)
}

// Load reads a timing file that was saved as .json.
func Load(path string) (*Report, error) {
	data, err := files.ReadPath(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	r, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

var errForeign = errors.New("not a Takt timing file: save one with -timing NAME.json (CSV and traces are for other tools)")

func decode(data []byte) (*Report, error) {
	data, err := files.Text(data)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(data, []byte(`"`+formatName+`"`)) {
		return nil, errForeign
	}
	if err := files.CheckArrays(data, 4*MaxRows); err != nil { // a frame has room for four spans
		return nil, err
	}
	// That does not look inside the summary, whose list of hitches could be as long.
	if bytes.Count(data, []byte("{")) > 5*MaxRows+1000 {
		return nil, fmt.Errorf("it has more rows than the limit of %d frames", MaxRows)
	}
	var r Report
	err = json.Unmarshal(data, &r)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("the file is cut off or damaged at byte %d: %w", syntax.Offset, err)
	}
	switch { // a newer file may not fit the types, so the version goes first
	case r.Format != formatName:
		return nil, errForeign
	case r.Version > formatVersion:
		return nil, fmt.Errorf("timing format version %d is newer than the %d that this Takt reads: use a newer takt", r.Version, formatVersion)
	case err != nil:
		return nil, fmt.Errorf("the file is damaged: %w", err)
	case r.Version < 1 || r.Summary.Figures == nil:
		return nil, errors.New("the file is damaged: it has no version or no summary")
	}
	return &r, nil
}
