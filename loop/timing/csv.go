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
	"MsInputToScreen", "MsBlendLag", "Discarded", "Source",
}

const notAvailable = "NA"

func (r *Report) writeCSV(w io.Writer) error {
	header := slices.Clone(csvColumns)
	spanColumn := map[string]int{}
	for _, name := range r.Summary.Names() {
		if span, ok := strings.CutPrefix(name, spanPrefix); ok {
			spanColumn[span] = len(header)
			header = append(header, "MsSpan:"+span)
		}
	}

	out := csv.NewWriter(w)
	if err := out.Write(header); err != nil {
		return err
	}
	spans := r.Spans
	row := make([]string, 0, len(header))
	for i := range r.Frames {
		row = r.appendCells(row[:0], i)
		for range spanColumn {
			row = append(row, "0")
		}
		for ; len(spans) > 0 && spans[0].Frame <= r.Frames[i].Index; spans = spans[1:] {
			if column, ok := spanColumn[spans[0].Name]; ok {
				row[column] = cell(spans[0].Duration)
			}
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// appendCells adds a frame's cells, in the order of csvColumns.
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
		inert(r.Title),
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
