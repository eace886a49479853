package timing

// An Ending is how a run ended. That of a file of version 1 is the zero value: not known.
type Ending struct {
	How How    `json:"how"`
	Why string `json:"why,omitempty"` // unless it finished
}

// A How is one of the ways in which a run ends.
type How string

// The ways to end. Only a run that finished passes a budget or a baseline.
const (
	Finished How = "finished"
	Early    How = "ended early" // before the length that it was given
	Failed   How = "failed"      // with an error or a panic
)

// String returns the ending as the words that follow "the run".
func (e Ending) String() string {
	if e.Why == "" {
		return string(e.How)
	}
	return string(e.How) + ": " + Printable(e.Why)
}

// SetEnding says how the run ended, which is otherwise taken as finished. A loop does this itself
// when it ends with an error or a panic.
func (r *Recorder) SetEnding(ending Ending) { r.ending = ending }
