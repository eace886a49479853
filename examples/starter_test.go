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
	tests := []struct {
		name           string
		file, from, to string // the change
		want           string // in what the replay says
	}{
		{
			name: "no collecting",
			file: "world.go", from: collect, to: "",
			want: "the number of sprites",
		},
		{
			name: "a coin that stays in sight",
			file: "world.go", from: "coin.Remove()", to: "coin.Teleport(w.start)",
			want: "the number of sprites",
		},
		{
			name: "a faster hero",
			file: "hero.go", from: "walkSpeed    = 110", to: "walkSpeed    = 111",
			want: "first at tick 5 ",
		},
		{
			name: "a slower slime",
			file: "enemy.go", from: "slimeSpeed = 26", to: "slimeSpeed = 25",
			want: "sprite positions",
		},
		{
			name: "a tile out of reach",
			file: "assets/level.tmx", from: ",6,6,6,", to: ",6,0,6,",
			want: "tiles",
		},
		{
			name: "another score",
			file: "world.go", from: "coinPoints  = 10", to: "coinPoints  = 11",
			want: "the game's score (11, recorded as 10)",
		},
		{
			name: "the order of two updates",
			file: "world.go", from: hero + collect, to: collect + hero,
			want: "the number of sprites",
		},
		{
			name: "a slime that faces backwards",
			file: "enemy.go", from: "e.Velocity[0] > 0, false", to: "e.Velocity[0] < 0, false",
			want: "sprite looks",
		},
		{
			name: "the wrong animation",
			file: "hero.go", from: "h.Play(&art.Fall)", to: "h.Play(&art.Jump)",
			want: "sprite animations",
		},
		{
			name: "a misspelt banner",
			file: "world.go", from: "You made it!", to: "You mad it!",
			want: "text",
		},
		{
			name: "a camera that lags",
			file: "world.go", from: "w.scene.Size.Mul(0.5)", to: "w.scene.Size.Mul(0.6)",
			want: "the cameras",
		},
		{
			name: "a longer coyote time",
			file: "hero.go", from: "coyoteTime   = 0.1 ", to: "coyoteTime   = 0.2 ",
			want: "the game's jump timers",
		},
	}
	for _, c := range tests {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			overlay := overlayWith(t, filepath.Join("starters/2d/game", c.file), c.from, c.to)
			replay := exec.Command("go", "test", "./starters/2d/game",
				"-vet=off", "-overlay", overlay, "-v", "-run", "TestTheRecording")
			out, err := replay.CombinedOutput()
			if strings.Contains(string(out), "processors round differently") {
				t.Skip("the recording is from another kind of processor")
			}
			if err == nil || !strings.Contains(string(out), c.want) {
				t.Errorf("%v, and want %q in:\n%s", err, c.want, out)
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
	changed := writeTemporary(t, "changed", strings.Replace(string(source), from, to, 1))

	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {path: changed}})
	if err != nil {
		t.Fatal(err)
	}
	return writeTemporary(t, "overlay.json", string(overlay))
}

func writeTemporary(t *testing.T, name, text string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}
