// Package devlink joins takt watch to the game that it runs. The tool calls [Launch], and the engine [Open].
//
// The link is two pipes, which an environment variable names. A program takes all three for itself as it starts, so no
// process that it starts inherits them. Its standard input, output and error stay its own.
//
// # What the engine does
//
// It calls [Open] at the start of Run. With a link, it turns Config.Dev on, whatever the flags say, and then:
//
//  1. It restores what it keeps in [Start.State]: the window's place and size, the tweaks, and so on.
//  2. It records every tick to [Start.Record], from the first: those that it catches up with or replays too. This is
//     besides any -record of the user's.
//  3. If there is a [Start.Resume], it plays the first [Start.Ticks] ticks of that without drawing, in place of any
//     -replay and -seek. It does not compare the outcome, and does not warn that the file is cut off.
//     If the last game was still in the user's -replay, it plays as many ticks of that, and stays in it.
//  4. It calls [Link.Playing] once the user has the controls and the first frame is shown. Under the user's -replay,
//     that is the first frame after any -seek.
//
// From step 1 on:
//
//   - While [Link.Message] is not empty, it shows that in a banner. The game runs on.
//   - When F5 is pressed, it calls [Link.AskAfresh], and goes on until it is told to end.
//   - When the state changes, it calls [Link.SaveState], so that a crash loses none of it; and again before it ends.
//   - If a function of the game panics or returns an error, or returns Quit during step 3 or a replay, it prints that,
//     calls [Link.Halted], and stays open to show it. Only the game's drawing is called again, and Playing is not.
//     The banner, the tweaks, F5 and the window's close button still work, and Enter calls [Link.AskRetry].
//   - When [Link.Done] is closed, it completes the recording and returns from Run at once with no error, even during
//     step 3. The tool kills a game that takes over two seconds. Unless [Link.Replaced], the state ends with this game.
//   - If the run ends for a reason of the user's, it calls [Link.Finished]: the window was closed, the game returned
//     Quit with the user at the controls, or a limit such as -frames was reached. The end of a -replay is no reason.
//
// It removes no file, and writes only the recording. [NoteReloads] and [NoteError] are for code that has no Link.
//
// # What the tool does
//
// It runs one game at a time, and starts the next when the last has exited. It ends with a game that has Finished.
//
// It keeps the play so far, and takes a game's recording in place of that only if the game was Playing, and the file
// has at least the ticks that it resumed. So nothing is lost to a build that fails to start or to catch up. The next
// game resumes up to the tick that Halted names, or just short of the end of a recording that a crash has cut off.
// After AskRetry it always takes the game's recording, up to the tick that Halted names.
//
// Each game is given the latest State, also when it starts afresh. If the tool is killed, Done is closed, and a
// process that the tool keeps for the purpose removes its files.
package devlink

// A Start tells a game how to begin.
type Start struct {
	Record string // the file to record to: its path is absolute, and it does not exist yet
	Resume string // the recording of the play so far, or empty to start afresh
	Ticks  int    // how many ticks of Resume to play: at least 1, and at most all
	State  []byte // what was last given to SaveState, by any game; empty at first

	// AfterDeath says that the last game died or was killed. Its window did not keep the focus, whatever State says.
	AfterDeath bool
}

// An order goes from the tool to the game. The first has the Start.
type order struct {
	Start    Start `json:",omitzero"`
	Message  string
	Replaced bool `json:",omitempty"` // this is the last order, and another game follows
}

// An Event goes from the game to the tool.
type Event struct {
	Kind  Kind
	Ticks int    `json:",omitempty"`
	Text  string `json:",omitempty"`
	State []byte `json:",omitempty"`
}

// A Kind says what has happened. Most stand for a call of the [Link], and come with its arguments.
type Kind string

// The kinds of event.
const (
	Opened      Kind = "opened"
	Playing     Kind = "playing"
	Halted      Kind = "halted"
	StateSaved  Kind = "state"
	AskedAfresh Kind = "afresh"
	AskedRetry  Kind = "retry"
	Reloads     Kind = "reloads" // Text is one path
	Finished    Kind = "finished"
	Failed      Kind = "failed"  // Run has returned an error, and the program has printed it
	Crashed     Kind = "crashed" // the Go runtime is ending the program: Text is the first line of its reason
)

// variable holds the numbers of the game's two pipes: the one that it reads, and the one that it writes.
const variable = "TAKT_WATCH_LINK"
