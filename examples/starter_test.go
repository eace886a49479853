package examples

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The recording alone must notice each of these, or a game's own test would not.
func TestThePlatformersRecordingCatchesItsGameBeingBroken(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the game many times")
	}
	const (
		collect = "\tw.Coins = slices.DeleteFunc(w.Coins, w.collect)\n"
		hero    = "\tw.Hero.update(w, t)\n"
	)
	for _, c := range []struct{ name, file, from, to, differs string }{
		{"no collecting", "world.go", collect, "", "the number of sprites"},
		{"a coin that stays in sight", "world.go", "coin.Remove()", "coin.Teleport(w.start)", "the number of sprites"},
		{"a faster hero", "hero.go", "walkSpeed    = 110", "walkSpeed    = 111", "first at tick 5 "},
		{"a slower slime", "enemy.go", "slimeSpeed = 26", "slimeSpeed = 25", "sprite positions"},
		{"a tile out of reach", "assets/level.txt", ".........===....", ".........=.=....", "tiles"},
		{"another score", "world.go", "w.addScore(10)", "w.addScore(11)", "the game's score (11, recorded as 10)"},
		{"the order of two updates", "world.go", hero + collect, collect + hero, "the number of sprites"},
		{"a slime that faces backwards", "enemy.go", "e.Velocity[0] > 0, false", "e.Velocity[0] < 0, false", "sprite looks"},
		{"the wrong animation", "hero.go", "h.Play(&art.Fall)", "h.Play(&art.Jump)", "sprite animations"},
		{"a misspelt banner", "world.go", "You made it!", "You mad it!", "text"},
		{"a camera that lags", "world.go", "w.scene.Size.Mul(0.5)", "w.scene.Size.Mul(0.6)", "the cameras"},
		{"a longer coyote time", "hero.go", "coyoteTime   = 0.1 ", "coyoteTime   = 0.2 ", "the game's jump timers"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			overlay := overlayWith(t, filepath.Join("starters/2d/game", c.file), c.from, c.to)
			out, err := exec.Command("go", "test", "-vet=off", "-overlay", overlay, "./starters/2d/game", "-v", "-run", "TestTheRecording").CombinedOutput()
			if strings.Contains(string(out), "processors round differently") {
				t.Skip("the recording is from another kind of processor")
			}
			if err == nil || !strings.Contains(string(out), c.differs) {
				t.Errorf("%v, and want %q in:\n%s", err, c.differs, out)
			}
		})
	}
}

// overlayWith returns a file for the go command's -overlay, which has it see one change in one file.
func overlayWith(t *testing.T, path, from, to string) string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(source), from) {
		t.Fatalf("%v, or %s no longer has %q", err, path, from)
	}
	changed, overlay := filepath.Join(t.TempDir(), "changed"), filepath.Join(t.TempDir(), "overlay.json")
	description, _ := json.Marshal(map[string]map[string]string{"Replace": {path: changed}})
	for name, text := range map[string]string{changed: strings.Replace(string(source), from, to, 1), overlay: string(description)} {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return overlay
}
