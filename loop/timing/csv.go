package timing

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Columns that mean what PresentMon's do have its names.
var csvColumns = []string{
	"Application", "Frame", "TimeInSeconds", "MsBetweenPresents", "MsInPresentAPI", "MsAnimationError", "MsGPUTime",
	"MsFrameInterval", "MsInput", "MsUpdate", "MsRender", "MsWait", "MsWakeLate", "MsInputToSwap", "MsDropped",
	"Ticks", "MissedDeadlines", "GarbageCollections", "DrawCalls", "Minimised", "MissingRows",
	"MsInputToScreen", "MsBlendLag", "Discarded", "Source", "MsCollectionCPU", "Hitch", "HitchCause",
}

const notAvailable = "NA"

func (r *Report) writeCSV(w io.Writer) error {
	header := slices.Clone(csvColumns)
	spans := r.addColumns(&header, spanPrefix, "MsSpan:", r.Spans)
	parts := r.addColumns(&header, gpuPrefix, "MsGPU:", r.GPUParts)
	parts.withNoRows = notAvailable
	hitches := r.hitchesByFrame()

	out := csv.NewWriter(w)
	if err := out.Write(header); err != nil {
		return err
	}
	row := make([]string, 0, len(header))
	for i := range r.Frames {
		f := &r.Frames[i]
		row = r.appendCells(row[:0], i)
		row = appendHitch(row, f, hitches[f.Index])
		row = spans.appendCells(row, f.Index)
		row = parts.appendCells(row, f.Index)
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// namedColumns is those of the spans, or of the GPU's parts.
type namedColumns struct {
	byName     map[string]int // their places in a row
	rows       []Span         // that are still to be written
	withNoRows string         // each cell of a frame that has none
}

// addColumns adds one for each figure whose name has the prefix.
func (r *Report) addColumns(header *[]string, prefix, heading string, rows []Span) namedColumns {
	columns := namedColumns{byName: map[string]int{}, rows: rows, withNoRows: "0"}
	for _, figure := range r.Summary.Names() {
		if name, has := strings.CutPrefix(figure, prefix); has {
			columns.byName[name] = len(*header)
			*header = append(*header, heading+asSaved(name))
		}
	}
	return columns
}

func (c *namedColumns) appendCells(row []string, frame int64) []string {
	spans := takeFrame(&c.rows, frame)
	unused := "0"
	if len(spans) == 0 {
		unused = c.withNoRows
	}
	for range c.byName {
		row = append(row, unused)
	}
	for _, span := range spans {
		if column, known := c.byName[span.Name]; known {
			row[column] = cell(span.Duration)
		}
	}
	return row
}

// appendHitch adds the last of csvColumns. The hitch is nil if the frame has none that is kept.
func appendHitch(row []string, f *Frame, hitch *Hitch) []string {
	cause := notAvailable
	if hitch != nil {
		cause = inert(asSaved(hitch.group()))
	} else if f.Hitch {
		cause = causeNotKept
	}
	return append(row, bit(f.Hitch || hitch != nil), cause)
}

// appendCells adds a frame's cells, in the order of csvColumns, but for those of its hitch.
func (r *Report) appendCells(row []string, i int) []string {
	f := &r.Frames[i]
	swapCalled := f.Start + f.Interval - f.Swap

	betweenSwaps := notAvailable
	animationError := notAvailable
	if f.Counts() && i > 0 { // PresentMon measures from call to call
		betweenSwaps = cell(f.Interval - f.Swap + r.Frames[i-1].Swap)
		animationError = cell(f.AnimationError)
	}
	gpu := notAvailable
	if f.GPU != Absent {
		gpu = cell(f.GPU)
	}
	toScreen := notAvailable
	if f.ToScreen > 0 {
		toScreen = cell(f.ToScreen)
	}

	count := func(n int32) string { return strconv.Itoa(int(n)) }
	return append(row,
		inert(asSaved(shortened(r.Title))),
		strconv.FormatInt(f.Index, 10),
		strconv.FormatFloat(swapCalled.Seconds(), 'f', 6, 64),
		betweenSwaps,
		cell(f.Swap),
		animationError,
		gpu,
		cell(f.Interval),
		cell(f.Input),
		cell(f.Update),
		cell(f.Render),
		cell(f.Wait),
		cell(f.WakeLate),
		cell(f.Latency),
		cell(f.Dropped),
		count(f.Ticks),
		count(f.Missed),
		count(f.GCs),
		count(f.DrawCalls),
		bit(f.Minimised),
		strconv.FormatInt(r.MissingRows, 10),
		toScreen,
		cell(f.BlendLag),
		bit(f.Discarded),
		sourceCell(f),
		cell(f.GCTime),
	)
}

func sourceCell(f *Frame) string {
	switch {
	case f.Reported:
		return string(Reported)
	case f.ToScreen > 0 || f.Discarded:
		return string(Inferred)
	}
	return notAvailable
}

func bit(set bool) string {
	if set {
		return "1"
	}
	return "0"
}

func cell(d time.Duration) string { return strconv.FormatFloat(milliseconds(d), 'f', 4, 64) }

// inert keeps a spreadsheet from reading text as a formula.
func inert(text string) string {
	if strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n") == 0 {
		return "'" + text
	}
	return text
}
