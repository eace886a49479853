package timing

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/takt-engine/takt/internal/files"
)

const (
	formatName    = "takt-timing"
	formatVersion = 2
	maxFileSize   = 1 << 30

	firstCSVColumns = 8 // those that every version has
)

// A format is one of the ways to save a report.
type format struct {
	suffix string
	name   string
	mark   *regexp.Regexp // near the start of each such file
	write  func(*Report, io.Writer) error
}

var formats = []format{
	{
		suffix: ".trace.json",
		name:   "a Takt trace",
		mark:   regexp.MustCompile(`^` + regexp.QuoteMeta(traceStart)),
		write:  (*Report).writeTrace,
	},
	{
		suffix: ".json",
		name:   "a Takt timing file",
		mark:   regexp.MustCompile(`"format"\s*:\s*"` + formatName + `"`),
		write:  (*Report).writeJSON,
	},
	{
		suffix: ".csv",
		name:   "a Takt timing table",
		mark:   regexp.MustCompile(`^` + strings.Join(csvColumns[:firstCSVColumns], ",")),
		write:  (*Report).writeCSV,
	},
}

func formatFor(path string) (format, error) {
	for _, f := range formats {
		if strings.HasSuffix(strings.ToLower(path), f.suffix) {
			return f, nil
		}
	}
	const advice = "end the name in .json, .csv or .trace.json"
	return format{}, fmt.Errorf("cannot tell the timing format from %s: %s", path, advice)
}

func (f format) kind() files.Kind {
	return files.Kind{Name: f.name, Is: func(head []byte) bool {
		text, err := files.Text(head)
		return err == nil && f.mark.Match(text)
	}}
}

// CheckPath reports why [Report.Save] would fail for path, so that a run can fail before it starts.
func CheckPath(path string) error {
	f, err := formatFor(path)
	if err != nil {
		return err
	}
	return f.kind().Check(path)
}

// Save writes the report whole or not at all, in the format that the path's ending names:
// .json, .csv or .trace.json. It replaces an older report in that format, and no other file.
func (r *Report) Save(path string) error {
	f, err := formatFor(path)
	if err != nil {
		return err
	}
	return f.kind().Write(path, func(w io.Writer) error { return f.write(r, w) })
}

func (r *Report) writeJSON(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

// asSaved returns text as it comes back from a JSON file, with a mark for each byte that is not UTF-8.
// So a report gives the same table and the same trace before it is saved and after.
func asSaved(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

// Load reads a timing file that was saved as .json.
func Load(path string) (*Report, error) {
	file, err := files.OpenPath(path, maxFileSize)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	r, err := decode(files.TextReader(file))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return r, nil
}

var errForeign = errors.New("not a Takt timing file: " +
	"save one with -timing NAME.json (CSV and traces are for other tools)")

func decode(text io.Reader) (*Report, error) {
	var r Report
	err := readReport(text, &r)
	switch { // a newer file may not fit the types or the limits, so the version goes first
	case r.Format != formatName:
		return nil, errForeign
	case r.Version > formatVersion:
		return nil, fmt.Errorf("timing format version %d is newer than the %d that this Takt reads: use a newer takt",
			r.Version, formatVersion)
	case err != nil:
		return nil, err
	case r.Version < 1 || r.Summary.Figures == nil:
		return nil, errors.New("the file is damaged: it has no version or no summary")
	case r.Version > 1 && !slices.Contains([]How{Finished, Early, Failed}, r.Ending.How):
		return nil, errors.New("the file is damaged: it does not say how the run ended")
	}
	r.sortRows()
	return &r, nil
}

// sortRows puts them in the order of their frames, in case another tool has not kept that.
func (r *Report) sortRows() {
	sortByFrame(r.Frames, func(f Frame) int64 { return f.Index })
	sortByFrame(r.Hitches, func(h Hitch) int64 { return h.Frame })
	for _, rows := range [][]Span{r.Spans, r.SpanUses, r.GPUParts} {
		sortByFrame(rows, func(s Span) int64 { return s.Frame })
	}
}

func sortByFrame[Row any](rows []Row, frame func(Row) int64) {
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(frame(a), frame(b)) })
}
