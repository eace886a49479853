package devlink

import (
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// inherited is taken before the game's own code can start a process.
var inherited = inherit()

// opened is the link that Open has returned.
var opened atomic.Pointer[Link]

// A Link is the game's end. Any goroutine may use it.
type Link struct {
	Start Start

	orders   *json.Decoder
	message  atomic.Pointer[string]
	replaced atomic.Bool
	done     chan struct{}

	sending sync.Mutex
	events  *json.Encoder
}

func inherit() *Link {
	var in, out uintptr
	if _, err := fmt.Sscan(os.Getenv(variable), &in, &out); err != nil {
		return nil
	}
	_ = os.Unsetenv(variable)
	keepFromChildren(in)
	keepFromChildren(out)
	events := os.NewFile(out, "the pipe to takt watch")
	_ = debug.SetCrashOutput(events, debug.CrashOptions{}) // without it, the tool still has the exit status
	return &Link{
		orders: json.NewDecoder(os.NewFile(in, "the pipe from takt watch")),
		events: json.NewEncoder(events),
		done:   make(chan struct{}),
	}
}

// Open returns the link to the tool. It returns nil if no tool started the program, and on all calls but the first.
func Open() (*Link, error) {
	l := inherited
	inherited = nil
	if l == nil {
		return nil, nil
	}
	var first order
	if err := l.orders.Decode(&first); err != nil {
		return nil, fmt.Errorf("the link to takt watch is broken: %w", err)
	}
	l.Start = first.Start
	l.message.Store(&first.Message)
	go l.listen()
	opened.Store(l)
	l.send(Event{Kind: Opened})
	return l, nil
}

func (l *Link) listen() {
	defer close(l.done)
	for {
		var next order
		if err := l.orders.Decode(&next); err != nil {
			return
		}
		l.message.Store(&next.Message)
		l.replaced.Store(next.Replaced)
	}
}

func (l *Link) send(e Event) {
	l.sending.Lock()
	defer l.sending.Unlock()
	_ = l.events.Encode(e) // this fails only if the tool has died, which closes Done
}

// Done is closed when the game is to end: it is being replaced, or the tool has ended or died.
func (l *Link) Done() <-chan struct{} { return l.done }

// Replaced reports, once Done is closed, whether another game follows.
func (l *Link) Replaced() bool { return l.replaced.Load() }

// Message returns what the tool wants shown now, such as a compiler's errors, or nothing. It may have several lines.
// The call is cheap enough for every frame, and allocates nothing.
func (l *Link) Message() string { return *l.message.Load() }

// Playing says that the user has the controls, after so many ticks.
func (l *Link) Playing(ticks int) { l.send(Event{Kind: Playing, Ticks: ticks}) }

// Halted says that the game has stopped for a reason of one line, such as a panic. The ticks are those that ran to
// their end before that, counted from the start of the recording.
func (l *Link) Halted(ticks int, reason string) {
	l.send(Event{Kind: Halted, Ticks: ticks, Text: reason})
}

// SaveState sets the next game's [Start.State]. The tool does not look into it.
func (l *Link) SaveState(state []byte) { l.send(Event{Kind: StateSaved, State: state}) }

// AskAfresh asks to be replaced by a game that starts from the beginning.
func (l *Link) AskAfresh() { l.send(Event{Kind: AskedAfresh}) }

// AskRetry asks to be replaced by a game that plays on from just before where this one has halted.
func (l *Link) AskRetry() { l.send(Event{Kind: AskedRetry}) }

// Finished says that the user is done, so that the tool ends when the program does.
func (l *Link) Finished() { l.send(Event{Kind: Finished}) }

// NoteReloads tells the tool, if there is one, that -dev reloads the files at these absolute paths. A save of one then
// needs no restart, even if it is embedded.
func NoteReloads(paths []string) {
	if l := opened.Load(); l != nil {
		for _, path := range paths {
			l.send(Event{Kind: Reloads, Text: path})
		}
	}
}

// NoteError tells the tool, if there is one, that the program is about to exit with an error that it has printed.
func NoteError() {
	if l := opened.Load(); l != nil {
		l.send(Event{Kind: Failed})
	}
}
