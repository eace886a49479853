package main

import (
	"bytes"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
)

// Colours that the tests look for, as 0xRRGGBB.
const (
	white             = 0xffffff
	defaultBackground = 0x14161c
	errorBanner       = 0x8c1d24
	heroCoat          = 0xf08a3c
	flagCloth         = 0xe2543e
)

func TestAMistakeIsOneLineWithItsCauseAndExitCode(t *testing.T) {
	const failure, wrongUsage = 1, 2
	tests := []struct {
		line string
		code int
		want string
	}{
		{line: "DISPLAY=", code: failure, want: "display"},
		{line: "MESA_GL_VERSION_OVERRIDE=3.3", code: failure, want: "4.1 is needed, but this driver has only 3.3"},

		{line: "-size 0x0", code: wrongUsage, want: "from 1 to 16384"},
		{line: "-tick 0", code: wrongUsage, want: "1 to 10000"},
		{line: "-tick 1e9", code: wrongUsage, want: "1 to 10000"},
		{line: "-fps NaN", code: wrongUsage, want: "1 to 10000"},
		{line: "-fps -5", code: wrongUsage, want: "1 to 10000"},
		{line: "-loop warp", code: wrongUsage, want: "gated, catchup, smooth"},
		{line: "-late-input=maybe", code: wrongUsage, want: "true or false"},
		{line: "-scene moon", code: wrongUsage, want: "clockwork, platformer"},
		{line: "-count 0", code: wrongUsage, want: "from 1"},
		{line: "-load 5ms-1ms", code: wrongUsage, want: "rising"},
		{line: "-nope", code: wrongUsage, want: "not defined"},
		{line: "dance", code: wrongUsage, want: "unknown command"},

		{line: "-timing no/a.json", code: failure, want: "cannot write no/a.json"},
		{line: "-timing a.txt", code: failure, want: ".trace.json"},
		{line: "-screenshot a.jpg", code: failure, want: ".png"},
		{line: "-record notes.png", code: failure, want: "not a recording"},
		{line: "-replay notes.png", code: failure, want: "not a Takt recording"},

		{line: "view notes.png", code: failure, want: "not a PNG"},
		{line: "view notes.png -screenshot notes.png", code: wrongUsage, want: "overwrite"},
		{line: "view gone.glb", code: failure, want: "gone.glb"},
		{line: "view", code: wrongUsage, want: "one file"},
		{line: "report notes.png", code: failure, want: "not a Takt timing file"},
		{line: "bench warp", code: wrongUsage, want: "pacing, uneven"},
		{line: "DISPLAY= bench", code: failure, want: "display"},

		{line: "new .", code: failure, want: "already holds files"},
		{line: "new notes.png", code: failure, want: "cannot be used as a folder"},
		{line: "new -template 4d a", code: wrongUsage, want: "2d, 3d or gl"},
		{line: "new -module a:b a", code: wrongUsage, want: "module path"},
		{line: "new -engine . a/b", code: failure, want: "not a checkout"},
	}

	s := newShell(t)
	s.save("notes.png", "mine")
	for _, test := range tests {
		s.refuses(test.line, test.code, test.want)
	}
	if left := s.contents(); len(left) != 1 || left["notes.png"] != "mine" {
		t.Errorf("they left %.40q", left)
	}
}

func TestEverySceneDrawsTheSamePictureEachRun(t *testing.T) {
	s := newShell(t)
	const flags = "-dev -size 320x200 -loop simple -vsync=false -frames 12"
	for _, name := range []string{"clockwork", "platformer", "loops", "sprites", "cubes", "meshes", "marker"} {
		for _, file := range []string{"a.png", "b.png"} {
			out := s.run(flags + " -screenshot " + file + " -scene " + name)
			if !strings.Contains(out, "12 frames") {
				t.Fatal(out)
			}
		}

		pixels := s.picture("a.png").Pix
		plain := bytes.Count(pixels, pixels[:4]) // those like the first
		if !bytes.Equal(pixels, s.picture("b.png").Pix) || plain > 320*200-256 {
			t.Errorf("%s differs from run to run, or has %d plain pixels", name, plain)
		}
	}
	if area := desktop.Find(s.picture("a.png"), white); area != image.Rect(240, 92, 256, 108) {
		t.Errorf("after a fifth of a second, the marker is at %v", area)
	}
}

func TestOnAGPUNodesAreSmoothUnlessAFlagOrTheSceneSaysOtherwise(t *testing.T) {
	s := newShell(t)
	picture := func(renderer, flags string) []byte {
		command := s.command("-size 160x100 -loop simple -frames 2 -screenshot a.png " + flags)
		command.Env = append(command.Env, "force_gl_renderer="+renderer)
		desktop.Output(t, command)
		return s.picture("a.png").Pix
	}
	jagged := picture("llvmpipe", "")
	if bytes.Equal(picture("A GPU", ""), jagged) {
		t.Error("by default, a GPU draws no smoother than a software renderer")
	}
	if !bytes.Equal(picture("A GPU", "-msaa 0"), jagged) {
		t.Error("-msaa 0 leaves the nodes smooth")
	}
	if !bytes.Equal(picture("A GPU", "-scene cubes"), picture("llvmpipe", "-scene cubes")) {
		t.Error("a view with NoAntialias is smooth")
	}
}

// Mesa lets its software renderer pass for a GPU, on which the engine does more around the swap.
func TestSteeringShowsOnAGPUWithInputReadEarlyOrLate(t *testing.T) {
	for _, flag := range []string{"-late-input", "-late-input=false"} {
		s := newShell(t)
		window := image.Rect(0, 0, 1280, 64)
		command := s.command("-scene steer -size 1280x64 -timing a.json " + flag)
		command.Env = append(command.Env, "force_gl_renderer=A GPU")
		running := s.Start(command)
		s.awaitColor(image.Rect(400, 24, 416, 40), white)

		s.Do("xdotool mousemove 9 9")
		desktop.Await(t, "the square moved right", func() bool {
			s.Do("xdotool key --delay 50 Right")
			square := desktop.Find(s.Screen(window), white)
			return square.Min.X > 400 && square.Dy() == 16
		})
		s.Do("xdotool key Escape")
		if err := running.Wait(); err != nil {
			t.Fatal(err)
		}

		report := s.timing()
		_, off := report.Settings["late-input"]
		wantOff := strings.HasSuffix(flag, "false")
		if report.Renderer != "A GPU" || report.Summary.Source != timing.Inferred || off != wantOff {
			t.Errorf("%s: %v", flag, report)
		}
	}
}

func TestSignalsEndARunCleanlyAndAKillLosesLittle(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		s := newShell(t)
		running := s.Start(s.command("-scene empty -size 64x64 -timing a.json -record a.rec"))
		desktop.Await(t, "ticks were on disk", func() bool {
			tape, err := recording.Open(s.path("a.rec"))
			return err == nil && tape.Ticks > 0
		})

		killed := signal == syscall.SIGKILL
		err := errors.Join(running.Process.Signal(signal), running.Wait())
		_, loadErr := timing.Load(s.path("a.json"))
		if !killed && (err != nil || loadErr != nil) {
			t.Errorf("%v: %v, %v", signal, err, loadErr)
		}

		out, err := s.command("-scene empty -replay a.rec").CombinedOutput()
		if err != nil || bytes.Contains(out, []byte("cut off")) != killed {
			t.Errorf("%v: the replay gave %v:\n%s", signal, err, out)
		}
	}
}

func TestCtrlCEndsAToolInGoodOrder(t *testing.T) {
	s := newShell(t)
	var complaint bytes.Buffer
	command := s.command("bench -duration 1h motion")
	command.Stderr = &complaint
	running := s.Start(command)
	desktop.Await(t, "the workload drew", func() bool {
		return !desktop.Find(s.Screen(image.Rect(0, 0, 1280, 64)), white).Empty()
	})

	if err := running.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = running.Wait()
	if running.ProcessState.ExitCode() != 1 || !strings.Contains(complaint.String(), "motion: interrupted") {
		t.Errorf("exit %d with %q", running.ProcessState.ExitCode(), &complaint)
	}
}

func TestThePlatformersRecordingEndsAlikeAtAnyFrameRate(t *testing.T) {
	s := newShell(t)
	s.copyIn("examples/starters/2d/game/testdata/finish.rec", "finish.rec")
	const replay = "-scene platformer -size 320x200 -vsync=false -replay finish.rec"
	var running []*exec.Cmd
	for _, rate := range []string{"30", "60", "144"} {
		command := s.command(replay + " -fps " + rate + " -screenshot " + rate + ".png")
		command.Stderr = os.Stderr
		running = append(running, s.Start(command))
	}
	for _, command := range running {
		if err := command.Wait(); err != nil && runtime.GOARCH == "amd64" {
			t.Fatal(err)
		}
	}

	first := s.picture("30.png")
	alike := bytes.Equal(first.Pix, s.picture("60.png").Pix) && bytes.Equal(first.Pix, s.picture("144.png").Pix)
	if !alike || desktop.Find(first, flagCloth).Empty() {
		t.Error("the pictures differ, or show no flag")
	}
}

func TestViewReloadsSavesAndSurvivesBrokenOnesAndOddSizes(t *testing.T) {
	s := newShell(t)
	s.save("a.frag", `#version 410 core
#include "color.glsl"
uniform vec2 uResolution;
out vec4 c;
void main() { c = COLOR * uResolution.x / 300.0; }`)
	s.save("color.glsl", "#define COLOR vec4(1, 0, 0, 1)")
	s.Start(s.command("view -size 300x200 a.frag"))

	top := image.Rect(0, 0, 300, 4)
	bottom := image.Rect(0, 150, 300, 200)
	s.awaitColor(bottom, 0xff0000)

	for _, edit := range []struct {
		color  string
		hex    int
		broken string // what is saved after it
	}{
		{color: "0, 1, 0", hex: 0x00ff00, broken: ""},
		{color: "0, 0, 1", hex: 0x0000ff, broken: ""},
		{color: "1, 0, 1", hex: 0xff00ff, broken: `#include "gone"`},
	} {
		s.save("color.glsl", "#define COLOR vec4("+edit.color+", 1)")
		s.awaitColor(top, edit.hex)

		s.save("color.glsl", edit.broken)
		s.awaitColor(top, errorBanner)
		s.awaitColor(bottom, edit.hex)
	}

	s.save("color.glsl", "#define COLOR vec4(1)")
	const resize = " windowsize --sync %1 "
	s.Do("xdotool search --name a.frag" + resize + "800 1" + resize + "1 1" + resize + "300 400")
	s.awaitColor(image.Rect(0, 0, 300, 400), white)
}

func TestViewShowsAnImageExactlyAndReloadsIt(t *testing.T) {
	s := newShell(t)
	source := image.NewNRGBA(image.Rect(0, 0, 33, 17))
	for i := range source.Pix {
		source.Pix[i] = uint8(i * 7)
		if i%4 == 3 {
			source.Pix[i] = 255 // opaque
		}
	}
	if err := files.WritePNG(s.path("a.PNG"), source); err != nil {
		t.Fatal(err)
	}
	s.Start(s.command("view a.PNG -size 33x17"))
	desktop.Await(t, "it was shown", func() bool { return bytes.Equal(s.Screen(source.Rect).Pix, source.Pix) })

	source.Pix = bytes.Repeat([]byte{200, 200, 200, 128}, 33*17)
	if err := files.WritePNG(s.path("a.PNG"), source); err != nil {
		t.Fatal(err)
	}
	s.awaitColor(source.Rect, 0x646464)
}

func TestViewInfoBenchAndVersion(t *testing.T) {
	s := newShell(t)
	s.copyIn("examples/tutorial/13-model/windmill.glb", "a.glb")
	const (
		short = "bench -repeats 1 -warmup 0s -duration 100ms -count 10 "
		info  = `{"triangles":172,"min":[-1.45,0,-0.69290966],"max":[1.45,3.55,0.83],"animations":1}`
	)
	for line, want := range map[string]string{
		"DISPLAY= view -info a.glb": info,
		"view a.glb -frames 2":      "",

		short + "cubes": "cubes/cost=engine",
		short + "-format go -duration 300ms response": " response-ms",
		short + "-format go -loop all motion":         "\nBenchmarkMotion/loop=gated\t",

		"-version":    "takt ",
		"-h":          "takt new",
		"help":        "takt new",
		"help report": "Usage: takt report",
	} {
		if out := s.run(line); !strings.Contains(out, want) {
			t.Errorf("%s gave %q", line, out)
		}
	}
}

func TestANewGameBuildsPassesItsTestsAndRunsAlone(t *testing.T) {
	for _, template := range []string{"2d", "3d", "gl"} {
		s := newShell(t)
		folder := filepath.Join(s.folder, "mes jeux", "Été "+template)
		command := s.command("new -template " + template)
		command.Args = append(command.Args, folder)
		if template == "gl" {
			checkout, _ := os.Getwd()
			command.Args = append(command.Args, "-engine", checkout, "-module", "example.org/x/v2")
		}
		desktop.Output(t, command)

		s.runIn(folder, "go test ./...")
		s.runIn(folder, "go build -o ../../game")
		s.runIn(folder, "go mod tidy -diff")
		if template == "2d" {
			s.runIn(folder, "go tool takt new ../again")
		}

		if err := os.RemoveAll(filepath.Dir(folder)); err != nil {
			t.Fatal(err)
		}
		s.program = s.path("game")
		s.run("-frames 3 -timing a.json")
		if report, err := timing.Load(s.path("a.json")); err != nil || report.Summary.Frames != 3 {
			t.Errorf("%s: %v", template, err)
		}
	}
}

func TestMainGoCopiedAloneIsTheDemo(t *testing.T) {
	s := newShell(t)
	checkout, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	s.copyIn("main.go", "main.go")
	s.copyIn("go.sum", "go.sum")
	s.copyIn("go.mod", "go.mod") // for the versions of what Takt requires
	const engine = "github.com/takt-engine/takt"
	s.runIn(s.folder, "go mod edit -module example.com/mine -require "+engine+"@v0.0.0")
	s.runIn(s.folder, "go mod edit -replace '"+engine+"="+checkout+"'")
	s.runIn(s.folder, "go build -o mine")

	if linked := s.runIn(s.folder, "go list -deps"); strings.Contains(linked, engine+"/tools") {
		t.Errorf("it links the tools:\n%s", linked)
	}

	const photograph = "-size 320x200 -loop simple -vsync=false -frames 3 -screenshot "
	s.run(photograph + "takt.png")
	s.program = s.path("mine")
	s.run(photograph + "mine.png")
	if !bytes.Equal(s.picture("mine.png").Pix, s.picture("takt.png").Pix) {
		t.Error("it draws another picture than takt does")
	}
}

func TestBuildingWithoutACCompilerSaysSo(t *testing.T) {
	command := exec.Command("go", "vet", "./examples/smallest/window")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := command.CombinedOutput(); err == nil || !bytes.Contains(out, []byte("needs-a-C-compiler")) {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestKeysSlowTheTicksAndSwitchBlendingOff(t *testing.T) {
	game := clockwork(0)
	game.Config.Loop.TickRate = 60
	play := enginetest.Start(t, game)
	play.Tap(input.KeyT)
	blends := play.Loop().Style().Blend
	play.Tap(input.KeyB)
	if play.Loop().TickLength().Seconds() != 0.1 || play.Loop().Style().Blend == blends {
		t.Errorf("ticks of %v, style %+v", play.Loop().TickLength(), play.Loop().Style())
	}
}

func TestAHiDPIWindowIsDrawnWholeAndTheKeysReachTheGame(t *testing.T) {
	s := newShell(t)
	desktop.Need(t, "xprop")
	s.Do("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:192")
	running := s.Start(s.command("-scene empty -size 320x200"))
	window := image.Rect(0, 0, 640, 400)
	s.awaitColor(window, defaultBackground)

	findHero := func() image.Rectangle { return desktop.Find(s.Screen(window), heroCoat) }
	s.Do("xdotool mousemove 9 9 key 2")
	desktop.Await(t, "the hero stood at the start", func() bool {
		hero := findHero()
		return !hero.Empty() && hero.In(image.Rect(60, 300, 100, 340))
	})

	s.Do("xdotool keydown Right")
	desktop.Await(t, "the hero walked right", func() bool { return findHero().Min.X > 200 })

	s.Do("xdotool keyup Right key Escape")
	if running.Wait() != nil {
		t.Error("Escape did not end it cleanly")
	}
}
