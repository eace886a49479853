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
		if span, ok := strings.CutPrefix(name, "span:"); ok {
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

func (r *Report) appendCells(row []string, i int) []string {
	f := &r.Frames[i]
	between, animation, gpu := notAvailable, notAvailable, notAvailable
	if f.Counts() && i > 0 { // PresentMon measures from call to call
		between, animation = cell(f.Interval-f.Swap+r.Frames[i-1].Swap), cell(f.AnimationError)
	}
	if f.GPU != Absent {
		gpu = cell(f.GPU)
	}
	toScreen, source := notAvailable, notAvailable
	if f.ToScreen > 0 {
		toScreen = cell(f.ToScreen)
	}
	if f.Reported {
		source = string(Reported)
	} else if f.ToScreen > 0 || f.Discarded {
		source = string(Inferred)
	}
	count := func(n int32) string { return strconv.Itoa(int(n)) }
	return append(row, inert(r.Title), strconv.FormatInt(f.Index, 10),
		strconv.FormatFloat((f.Start+f.Interval-f.Swap).Seconds(), 'f', 6, 64), between, cell(f.Swap), animation, gpu,
		cell(f.Interval), cell(f.Input), cell(f.Update), cell(f.Render), cell(f.Wait), cell(f.WakeLate), cell(f.Latency), cell(f.Dropped),
		count(f.Ticks), count(f.Missed), count(f.GCs), count(f.DrawCalls), bit(f.Minimised), strconv.FormatInt(r.MissingRows, 10),
		toScreen, cell(f.BlendLag), bit(f.Discarded), source)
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
