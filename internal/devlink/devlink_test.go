package devlink_test

import (
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"testing"
	"time"

	"github.com/takt-engine/takt/internal/devlink"
)

// TestMain plays the game's part, when a test starts this program again.
func TestMain(m *testing.M) {
	switch os.Getenv("PART") {
	case "game":
		play()
	case "child":
		link, err := devlink.Open()
		fmt.Print(link, err)
	case "crash":
		go panic("out of luck")
		select {}
	default:
		m.Run()
	}
}

func play() {
	child, _ := part("child").Output()
	link, _ := devlink.Open()
	link.Playing(link.Start.Ticks)
	for link.Message() == "" {
		time.Sleep(time.Millisecond)
	}
	link.Halted(3, link.Message())
	<-link.Done()
	link.SaveState(append(link.Start.State, child...))
}

func part(name string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "PART="+name)
	return cmd
}

func TestEachEndHearsTheOtherAndAChildHearsNeither(t *testing.T) {
	cmd := part("game")
	game, err := devlink.Launch(cmd, devlink.Start{Ticks: 7, State: []byte("\xff\n")})
	if err != nil {
		t.Fatal(err)
	}
	var got []devlink.Event
	for e := range game.Events {
		got = append(got, e)
		switch e.Kind {
		case devlink.Playing:
			game.Show("two\nlines")
		case devlink.Halted:
			game.End()
		}
	}
	want := []devlink.Event{
		{Kind: devlink.Opened},
		{Kind: devlink.Playing, Ticks: 7},
		{Kind: devlink.Halted, Ticks: 3, Text: "two\nlines"},
		{Kind: devlink.StateSaved, State: []byte("\xff\n<nil> <nil>")},
	}
	if err := cmd.Wait(); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the game ended with %v after %+v, want %+v", err, got, want)
	}
}

func TestACrashGivesItsReason(t *testing.T) {
	cmd := part("crash")
	game, err := devlink.Launch(cmd, devlink.Start{})
	if err != nil {
		t.Fatal(err)
	}
	defer game.End()
	var got []devlink.Event
	for e := range game.Events {
		got = append(got, e)
	}
	want := []devlink.Event{{Kind: devlink.Crashed, Text: "panic: out of luck"}}
	if err := cmd.Wait(); err == nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the game ended with %v after %+v, want %+v", err, got, want)
	}
}
