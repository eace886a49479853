package watch_test

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/takt-engine/takt/rigs/desktop"
)

const (
	enginePath  = "github.com/takt-engine/takt"
	bannerColor = 0x8c1d24
)

// A player watches a game on the engine, on a display of its own.
type player struct {
	*tool
	*desktop.Desktop
}

// newPlayer makes a module of a copy of that folder.
func newPlayer(t testing.TB, folder string) player {
	p := player{tool: newTool(t), Desktop: desktop.New(t)}
	p.environment = append(p.environment, "DISPLAY="+p.Display, "XDG_CONFIG_HOME="+t.TempDir())
	p.must(os.CopyFS(p.folder, os.DirFS(folder)))

	checkout, err := filepath.Abs("../..")
	p.must(err)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(checkout, name))
		p.must(err)
		p.save(name, string(text))
	}
	const header = "module example.com/game\nrequire %s v0.0.0\nreplace %[1]s => %q"
	p.edit("go.mod", "module "+enginePath, fmt.Sprintf(header, enginePath, checkout))
	return p
}

func startCounter(t *testing.T) player {
	p := newPlayer(t, "testdata/counter")
	p.Manage()
	p.start(".")
	p.playing()
	return p
}

func (p player) number(pattern string) int {
	p.t.Helper()
	n, _ := strconv.Atoi(p.await(pattern))
	return n
}

// playing waits for a game to take the keys, and returns the tick that it does so at.
func (p player) playing() int {
	p.t.Helper()
	tick := p.number(`playing from tick (\d+) `)
	p.Do("xdotool search --name Counter windowactivate --sync")
	return tick
}

func (p player) press(key string) { p.Do("xdotool key " + key) }

func (p player) count() int {
	p.press("space")
	return p.number(`counted in tick (\d+)\n`)
}

func (p player) wantScore(want int) {
	p.t.Helper()
	p.press("s")
	if got := p.number(`score (\d+) `); got != want {
		p.t.Errorf("the score is %d, want %d", got, want)
	}
}

func (p player) awaitBanner(want bool) {
	desktop.Await(p.t, fmt.Sprint("the banner's showing was ", want), func() bool {
		return desktop.Find(p.Screen(image.Rect(0, 0, 900, 600)), bannerColor).Empty() != want
	})
}

func TestASavePlaysOnWithTheNewCodeInTheSameWindow(t *testing.T) {
	p := startCounter(t)
	p.count()
	last := p.count()
	p.Do("xdotool getactivewindow windowmove --sync 130 90 windowsize --sync 500 300")
	const geometry = "xdotool getactivewindow getwindowgeometry"
	_, before, _ := strings.Cut(p.Do(geometry), "\n")

	p.edit("main.go", "step = 1", "step = ten")
	p.await("the old game plays on\n./main.go:.*undefined: ten")
	p.awaitBanner(true)
	p.wantScore(2)

	p.edit("main.go", "step = ten", "step = 10")
	if tick := p.playing(); tick <= last {
		t.Errorf("it plays from tick %d, which is before the last press in %d", tick, last)
	}
	p.wantScore(20)
	p.awaitBanner(false)
	if _, after, _ := strings.Cut(p.Do(geometry), "\n"); after != before {
		t.Errorf("the window was at\n%sand is at\n%s", before, after)
	}

	p.press("F5")
	if tick := p.playing(); tick > 5 {
		t.Errorf("F5 leads to tick %d", tick)
	}
	p.wantScore(0)

	p.press("alt+F4")
	p.ends(0)
}

func TestASaveGoesBackToJustBeforeAPanic(t *testing.T) {
	p := startCounter(t)
	p.count()
	p.press("p")
	fatal := p.number(`panicking in tick (\d+)\n`)
	p.await("stopped at tick.*out of luck")
	p.awaitBanner(true)

	p.edit("main.go", "step = 1", "step = 2")
	if tick := p.playing(); tick != fatal {
		t.Errorf("it plays from tick %d, want %d", tick, fatal)
	}
	p.wantScore(2)
	p.press("q")
	p.ends(0)
}

func TestThePlayOutlivesEveryKindOfFailure(t *testing.T) {
	p := startCounter(t)
	p.count()
	p.count()

	const counting = "score += step"
	previous := counting
	for _, test := range []struct{ code, want string }{
		{code: `panic("too soon")`, want: "too soon.*tries again for tick"},
		{code: "if step > 0 { return engine.Quit }", want: "tries again for tick"},
		{code: "os.Exit(0)", want: "died: exit status 0; the next save goes back to tick"},
	} {
		p.edit("main.go", previous, test.code)
		p.await(test.want)
		previous = test.code
	}
	p.edit("main.go", previous, counting)
	p.playing()
	p.wantScore(2)

	for _, test := range []struct{ key, want string }{
		{key: "g", want: "died: panic: out of sight"},
		{key: "x", want: "died: exit status 1"},
		{key: "h", want: "hanging"},
	} {
		p.press(test.key)
		p.await(test.want)
		p.edit("main.go", "const step", "\nconst step")
		p.playing()
		p.wantScore(2)
	}

	p.must(p.cmd.Process.Kill())
	p.ends(killed)
}

func TestWhatDevReloadsNeedsNoRestartAndIsInTheNextFreshGame(t *testing.T) {
	p := newPlayer(t, "../../examples/starters/2d")
	p.edit("main.go", enginePath+"/examples/starters/2d", "example.com/game")
	p.Manage()
	p.start(".", "--", "-size", "320x200")
	p.await("playing from tick")
	p.Do("xdotool search --name Platformer windowactivate --sync")

	p.edit("game/assets/level.tmx", `name="Ground"`, `name="Ground" tintcolor="#0000ff"`)
	p.staysQuiet()
	p.press("F5")
	p.await(`playing from tick 0 .*\(build`)

	p.save("game/assets/notes.txt", "which -dev knows nothing of")
	p.await(`playing from tick \d+ .*\(build`)
}

func TestADraggedTweakIsPrintedWhenTheWatchEndsAndNotBefore(t *testing.T) {
	p := newPlayer(t, "testdata/counter")
	p.edit("main.go", "const step = 1", "var step = 1")
	p.edit("main.go", "\tswitch {", "\ttweak.Number(t, `step`, &step, 1, 100)\n\tswitch {")
	p.edit("main.go", `"os"`, `"os"; "`+enginePath+`/engine/tweak"`)
	p.Manage()
	p.start(".")
	p.playing()
	p.click(250, 52)
	p.press("space")
	p.await(`counted in tick (\d+)`)
	p.press("s")
	step := p.number(`score (\d+) `)

	p.edit("main.go", "out of luck", "out of time")
	p.playing()
	if strings.Contains(p.printed(), "step =") || step <= 1 {
		t.Errorf("the step was dragged to %d, and a restart printed:\n%s", step, p.printed())
	}
	p.must(p.cmd.Process.Signal(os.Interrupt))
	p.await(fmt.Sprintf(`step = (%d)\n`, step))
	p.ends(0)
}

func TestTheGameHasItsFlags(t *testing.T) {
	p := newPlayer(t, "testdata/counter")
	p.start(".", "--", "-nope")
	p.await("not defined: -nope.*\n.*refused its flags: -dev -nope")
	p.ends(2)

	p.start(".", "--", "-replay", "lost.rec")
	p.await("lost.rec.*\n.*cannot start")
	p.ends(1)

	p.start(".", "--", "-frames", "3", "-screenshot", "last frame.png")
	p.ends(0)
	_, err := os.Stat(p.path("last frame.png"))
	p.must(err)
}

// click clicks at a point of the game's window.
func (p player) click(x, y int) {
	p.Do(fmt.Sprintf("xdotool search --name Counter mousemove --window %%1 %d %d click 1", x, y))
}

func TestATweakThatPanicsIsMendedOnTheHaltedScreen(t *testing.T) {
	p := newPlayer(t, "testdata/counter")
	p.edit("main.go", "const step = 1", "var step = 1")
	p.edit("main.go", "\tswitch {", "\ttweak.Number(t, `step`, &step, 0, 2)\n\t_ = 1 / step\n\tswitch {")
	p.edit("main.go", `"os"`, `"os"; "`+enginePath+`/engine/tweak"`)
	p.Manage()
	p.start(".")
	p.playing()
	p.count()

	const least, most = 88, 355 // the ends of the slider
	mend := func() {
		p.awaitBanner(true)
		banner := desktop.Find(p.Screen(image.Rect(0, 0, 1920, 1280)), bannerColor)
		p.click(most, banner.Dy()+52)
		p.press("Return")
	}
	p.click(least, 52)
	fatal := p.number(`stopped at tick (\d+): .*divide by zero`)
	mend()
	if tick := p.playing(); tick != fatal {
		t.Errorf("it plays from tick %d, want %d", tick, fatal)
	}
	p.count()
	p.wantScore(1 + 2)

	p.click(least, 52)
	p.await("divide by zero")
	p.press("F5")
	p.await("stopped at tick 0")
	p.Do("xdotool search --name Counter windowactivate --sync")
	mend()
	p.playing()
	p.count()
	p.wantScore(2)
}

func TestEnterPlaysOnFromWhereTheCatchingUpHalted(t *testing.T) {
	p := startCounter(t)
	first := p.count()
	p.edit("main.go", "score += step", `panic("too soon")`)
	p.await("too soon.*tries again for tick")
	p.Do("xdotool search --name Counter windowactivate --sync key Return")
	if tick := p.playing(); tick != first {
		t.Errorf("it plays from tick %d, want %d", tick, first)
	}
}

func TestAHangWhileCatchingUpIsNamedAndAnySaveEndsIt(t *testing.T) {
	p := startCounter(t)
	p.count()
	p.edit("main.go", "score += step", "for step > 0 {\n} // a remark")
	p.await("still catching up to tick.*the next save ends that")
	p.edit("main.go", "a remark", "another remark")
	p.await("still catching up to tick")
	p.edit("main.go", "for step > 0 {\n}", "score += step")
	p.playing()
	p.wantScore(1)
}
