package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

func TestANewGameShowsEachSaveOfItsMapUnderDev(t *testing.T) {
	s := newShell(t)
	checkout, _ := os.Getwd()
	command := s.command("new mine")
	command.Args = append(command.Args, "-engine", checkout)
	desktop.Output(t, command)
	s.runIn(s.path("mine"), "go build -o ../game")

	name := filepath.Join("mine", "game", "assets", "level.tmx")
	level, err := os.ReadFile(s.path(name))
	if err != nil {
		t.Fatal(err)
	}
	save := func(pairs ...string) { s.save(name, strings.NewReplacer(pairs...).Replace(string(level))) }

	s.program = s.path("game")
	s.Start(s.command("-dev -size 320x200"))
	find := func(hex int) image.Rectangle { return desktop.Find(s.Screen(image.Rect(0, 0, 320, 200)), hex) }
	const grass, banner = 0x7ed35a, 0xffd84a
	const flagsPlace = `x="1464" y="144"`
	s.Do("xdotool search --sync --onlyvisible --name Platformer")
	s.Do("xdotool mousemove 9 190 key F4") // the tweaks would cover half of so small a window
	desktop.Await(t, "the title was shown", func() bool { return !find(banner).Empty() })
	s.Do("xdotool key Return")
	desktop.Await(t, "the level was shown", func() bool { return !find(grass).Empty() })

	save(flagsPlace, `x="200" y="64"`)
	desktop.Await(t, "the flag moved", func() bool { return image.Pt(205, 30).In(find(flagCloth).Inset(-4)) })

	save(`type="hero"`, `type="heron"`) // the game goes on
	desktop.Await(t, "the banner complained", func() bool {
		return !desktop.Find(s.Screen(image.Rect(0, 45, 200, 70)), banner).Empty()
	})

	save(`name="Ground"`, `name="Ground" tintcolor="#0000ff"`)
	desktop.Await(t, "the ground turned blue, and the flag went back", func() bool {
		return !find(grass&0xff).Empty() && find(flagCloth).Empty()
	})
}
