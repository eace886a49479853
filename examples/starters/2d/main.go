// This is a small platformer. The game itself is in package game.
package main

import (
	"log"
	"os"
	"path"
	"path/filepath"
	"runtime/debug"

	"github.com/takt-engine/takt/engine"
	"github.com/takt-engine/takt/examples/starters/2d/game"
)

func main() {
	menu, err := game.NewMenu(game.New(), savePath())
	if err != nil {
		engine.Exit(err)
	}
	engine.Main(menu.Game())
}

// savePath returns "" if there is no config folder. The game then still plays, and forgets all at its end.
func savePath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		log.Printf("the best score and the settings will not be kept: %v", err)
		return ""
	}
	name := "game"
	if build, ok := debug.ReadBuildInfo(); ok { // which stays, whatever the program's file is called
		name = path.Base(build.Path)
	}
	return filepath.Join(folder, "takt-games", name, "save.json")
}
