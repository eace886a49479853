// Package tweaked is what passes between the engine and package tweak, and into recordings.
package tweaked

// A Change is what was done to one tweak. Its JSON is part of the recording format.
type Change struct {
	Type   string `json:"type"`            // such as "float32", "bool" or "color"
	Value  string `json:"value,omitempty"` // empty for a reset
	Source string `json:"source"`          // the value that the game's code gave it

	// AtCall says that it was made by the game's first call for the tweak, and not between two ticks.
	AtCall bool `json:"at_call,omitempty"`
	// InFrame says that only Game.Frame had called for the tweak, which in a replay it may never do.
	InFrame bool `json:"in_frame,omitempty"`
}
