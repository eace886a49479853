package devlink

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
)

// A Game is the tool's end. One goroutine may use it.
type Game struct {
	// Events has what the game says, and must be read until it is closed. That is when the game exits.
	Events <-chan Event

	messages chan string // holds the latest that is not sent yet
	ended    bool
	replaced bool // set before messages is closed
}

// Launch starts a command, and links it. The caller waits for the command.
func Launch(cmd *exec.Cmd, start Start) (*Game, error) {
	gameReads, orders, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer gameReads.Close()
	reports, gameWrites, err := os.Pipe()
	if err != nil {
		orders.Close()
		return nil, err
	}
	defer gameWrites.Close()

	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%d %d", variable, handOn(cmd, gameReads), handOn(cmd, gameWrites)))
	if err := cmd.Start(); err != nil {
		orders.Close()
		reports.Close()
		return nil, err
	}
	events := make(chan Event)
	g := &Game{Events: events, messages: make(chan string, 1)}
	go g.write(orders, start)
	go read(reports, events)
	return g, nil
}

// write has a goroutine of its own, since a game that does not read must not hold the tool up.
func (g *Game) write(pipe *os.File, start Start) {
	defer pipe.Close()
	orders := json.NewEncoder(pipe)
	_ = orders.Encode(order{Start: start}) // this fails only if the game has exited, which closes Events
	for message := range g.messages {
		_ = orders.Encode(order{Message: message})
	}
	if g.replaced {
		_ = orders.Encode(order{Replaced: true})
	}
}

func read(pipe *os.File, events chan<- Event) {
	defer close(events)
	defer pipe.Close()
	lines := bufio.NewReader(pipe)
	for {
		line, err := lines.ReadBytes('\n')
		if err != nil {
			return
		}
		var e Event
		if err := json.Unmarshal(line, &e); err == nil {
			events <- e
		} else if reason := strings.TrimSpace(string(line)); reason != "" { // the runtime writes here as it dies
			events <- Event{Kind: Crashed, Text: reason}
			_, _ = io.Copy(io.Discard, lines)
			return
		}
	}
}

// Show sets the game's [Link.Message].
func (g *Game) Show(message string) {
	if g.ended {
		return
	}
	select {
	case <-g.messages:
	default:
	}
	g.messages <- message
}

// Replace is [Game.End], and tells the game that another follows.
func (g *Game) Replace() {
	if !g.ended {
		g.replaced = true
		g.End()
	}
}

// End closes the game's [Link.Done]. Call it at least once, even if the game has exited.
func (g *Game) End() {
	if !g.ended {
		g.ended = true
		close(g.messages)
	}
}
