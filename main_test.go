package main

import (
	"bytes"
	"errors"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/takt-engine/takt/engine/enginetest"
	"github.com/takt-engine/takt/input"
	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
	"github.com/takt-engine/takt/scene"
)

var built struct {
	sync.Once
	folder string
}

func TestMain(m *testing.M) {
	m.Run()
	os.RemoveAll(built.folder)
}

// takt returns the program, built as a user builds it. The first call's flags hold for all.
func takt(t *testing.T, flags ...string) string {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it runs the program on a virtual display")
	}
	built.Do(func() {
		built.folder, _ = os.MkdirTemp("", "takt")
		desktop.Output(t, exec.Command("go", slices.Concat([]string{"build", "-o", built.folder}, flags, []string{"."})...))
	})
	return filepath.Join(built.folder, "takt")
}

// A shell runs takt in a folder and on a display of its own.
type shell struct {
	*desktop.Desktop
	t               *testing.T
	program, folder string
}

func newShell(t *testing.T) *shell {
	program := takt(t)
	return &shell{desktop.New(t), t, program, t.TempDir()}
}

// command takes words, of which those before the first flag or command may set the environment.
func (s *shell) command(line string) *exec.Cmd {
	command, words := s.Command(s.program), strings.Fields(line)
	for ; len(words) > 0 && words[0][0] < 'a' && words[0][0] != '-'; words = words[1:] {
		command.Env = append(command.Env, words[0])
	}
	command.Args, command.Dir = append(command.Args, words...), s.folder
	return command
}

func (s *shell) run(line string) string {
	s.t.Helper()
	return desktop.Output(s.t, s.command(line))
}

func (s *shell) path(name string) string { return filepath.Join(s.folder, name) }

func (s *shell) save(name, text string) {
	if err := errors.Join(os.WriteFile(s.path(".new"), []byte(text), 0o666), os.Rename(s.path(".new"), s.path(name))); err != nil {
		s.t.Fatal(err)
	}
}

func (s *shell) picture(name string) *image.NRGBA {
	s.t.Helper()
	loaded, err := scene.LoadImage(files.Split(s.path(name)))
	if err != nil {
		s.t.Fatal(err)
	}
	return loaded.Pixels()
}

// timing loads a.json.
func (s *shell) timing() *timing.Report {
	s.t.Helper()
	report, err := timing.Load(s.path("a.json"))
	if err != nil {
		s.t.Fatal(err)
	}
	return report
}

func (s *shell) awaitColor(area image.Rectangle, hex int) {
	s.t.Helper()
	desktop.Await(s.t, "the colour filled "+area.String(), func() bool { return desktop.Find(s.Screen(area), hex).Size() == area.Size() })
}

func TestAMistakeIsOneLineWithItsCauseAndExitCode(t *testing.T) {
	s := newShell(t)
	s.save("notes.png", "mine")
	for line, want := range map[string]string{
		"DISPLAY=": "1 display", "MESA_GL_VERSION_OVERRIDE=3.3": "1 4.1 is needed, but this driver has only 3.3", "-size 0x0": "2 from 1 to 16384",
		"-tick 0": "2 1 to 10000", "-fps NaN": "2 1 to 10000", "-fps -5": "2 1 to 10000", "-tick 1e9": "2 1 to 10000", "-loop warp": "2 gated, catchup, smooth",
		"-late-input=maybe": "2 true or false", "-scene moon": "2 clockwork, platformer", "-count 0": "2 from 1", "-load 5ms-1ms": "2 rising", "-nope": "2 not defined", "dance": "2 unknown command",
		"-timing no/a.json": "1 cannot write no/a.json", "-timing a.txt": "1 .trace.json", "-screenshot a.jpg": "1 .png", "-record notes.png": "1 not a recording",
		"-replay notes.png": "1 not a Takt recording", "view notes.png": "1 not a PNG", "view notes.png -screenshot notes.png": "2 overwrite", "view gone.glb": "1 gone.glb",
		"view": "2 one file", "report notes.png": "1 not a Takt timing file", "bench warp": "2 pacing, uneven", "DISPLAY= bench": "1 display",
		"new .": "1 already holds files", "new notes.png": "1 cannot be used as a folder", "new -template 4d a": "2 2d, 3d or gl", "new -module a:b a": "2 module path", "new -engine . a/b": "1 not a checkout",
	} {
		command := s.command(line)
		out, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != int(want[0]-'0') || !bytes.Contains(out, []byte(want[2:])) || bytes.Count(out, []byte("\n")) != 1 {
			t.Errorf("%s: exit %d with %q, want %q", line, command.ProcessState.ExitCode(), out, want)
		}
	}
	left, _ := os.ReadDir(s.folder)
	if notes, _ := os.ReadFile(s.path("notes.png")); len(left) != 1 || string(notes) != "mine" {
		t.Errorf("they left %v", left)
	}
}

func TestEverySceneDrawsTheSamePictureEachRun(t *testing.T) {
	s := newShell(t)
	for _, name := range []string{"clockwork", "platformer", "loops", "sprites", "cubes", "marker"} {
		for _, file := range []string{"a.png", "b.png"} {
			if out := s.run("-dev -size 320x200 -loop simple -vsync=false -frames 12 -screenshot " + file + " -scene " + name); !strings.Contains(out, "12 frames") {
				t.Fatal(out)
			}
		}
		a := s.picture("a.png")
		if plain := bytes.Count(a.Pix, a.Pix[:4]); !bytes.Equal(a.Pix, s.picture("b.png").Pix) || plain > 320*200-256 {
			t.Errorf("%s differs from run to run, or has %d plain pixels", name, plain)
		}
	}
	if area := desktop.Find(s.picture("a.png"), 0xffffff); area != image.Rect(240, 92, 256, 108) {
		t.Errorf("after a fifth of a second, the marker is at %v", area)
	}
}

// Mesa lets its software renderer pass for a GPU, on which the engine does more around the swap.
func TestSteeringShowsOnAGPUWithInputReadEarlyOrLate(t *testing.T) {
	for _, flag := range []string{"-late-input", "-late-input=false"} {
		s, window := newShell(t), image.Rect(0, 0, 1280, 64)
		command := s.command("-scene steer -size 1280x64 -timing a.json " + flag)
		command.Env = append(command.Env, "force_gl_renderer=A GPU")
		running := s.Start(command)
		s.awaitColor(image.Rect(400, 24, 416, 40), 0xffffff)
		s.Do("xdotool mousemove 9 9")
		desktop.Await(t, "the square moved right", func() bool {
			s.Do("xdotool key --delay 50 Right")
			square := desktop.Find(s.Screen(window), 0xffffff)
			return square.Min.X > 400 && square.Dy() == 16
		})
		s.Do("xdotool key Escape")
		if err := running.Wait(); err != nil {
			t.Fatal(err)
		}
		report := s.timing()
		_, off := report.Settings["late-input"]
		if report.Renderer != "A GPU" || report.Summary.Source != timing.Inferred || off != strings.HasSuffix(flag, "false") {
			t.Errorf("%s: %v", flag, report)
		}
	}
}

func TestSignalsEndARunCleanlyAndAKillLosesLittle(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		s := newShell(t)
		running := s.Start(s.command("-scene empty -size 64x64 -timing a.json -record a.rec"))
		desktop.Await(t, "ticks were on disk", func() bool { tape, err := recording.Open(s.path("a.rec")); return err == nil && tape.Ticks > 0 })
		err := errors.Join(running.Process.Signal(signal), running.Wait())
		if _, loadErr := timing.Load(s.path("a.json")); signal != syscall.SIGKILL && errors.Join(err, loadErr) != nil {
			t.Errorf("%v: %v, %v", signal, err, loadErr)
		}
		if out, err := s.command("-scene empty -replay a.rec").CombinedOutput(); err != nil || bytes.Contains(out, []byte("cut off")) != (signal == syscall.SIGKILL) {
			t.Errorf("%v: the replay gave %v:\n%s", signal, err, out)
		}
	}
}

func TestThePlatformersRecordingEndsAlikeAtAnyFrameRate(t *testing.T) {
	s := newShell(t)
	tape, _ := filepath.Abs("examples/starters/2d/game/testdata/finish.rec")
	var running []*exec.Cmd
	for _, rate := range []string{"30", "60", "144"} {
		command := s.command("-scene platformer -size 320x200 -vsync=false -fps " + rate + " -screenshot " + rate + ".png -replay")
		command.Args, command.Stderr = append(command.Args, tape), os.Stderr
		running = append(running, s.Start(command))
	}
	for _, command := range running {
		if err := command.Wait(); err != nil && runtime.GOARCH == "amd64" {
			t.Fatal(err)
		}
	}
	if a := s.picture("30.png"); !bytes.Equal(a.Pix, s.picture("60.png").Pix) || !bytes.Equal(a.Pix, s.picture("144.png").Pix) || desktop.Find(a, 0xe2543e).Empty() {
		t.Error("the pictures differ, or show no flag")
	}
}

func TestViewReloadsSavesAndSurvivesBrokenOnesAndOddSizes(t *testing.T) {
	s, low, top := newShell(t), image.Rect(0, 150, 300, 200), image.Rect(0, 0, 300, 4)
	s.save("a.frag", "#version 410 core\n#include \"color.glsl\"\nuniform vec2 uResolution;\nout vec4 c;\nvoid main() { c = COLOR * uResolution.x / 300.0; }")
	s.save("color.glsl", "#define COLOR vec4(1, 0, 0, 1)")
	s.Start(s.command("view -size 300x200 a.frag"))
	s.awaitColor(low, 0xff0000)
	for color, hex := range map[string]int{"0, 1, 0": 0x00ff00, "0, 0, 1": 0x0000ff, "1, 0, 1": 0xff00ff} {
		s.save("color.glsl", "#define COLOR vec4("+color+", 1)")
		s.awaitColor(top, hex)
		s.save("color.glsl", map[bool]string{true: "#include \"gone\""}[hex > 0xffff])
		s.awaitColor(top, 0x8c1d24)
		s.awaitColor(low, hex)
	}
	s.save("color.glsl", "#define COLOR vec4(1)")
	s.Do("xdotool search --name a.frag windowsize --sync %1 800 1 windowsize --sync %1 1 1 windowsize --sync %1 300 400")
	s.awaitColor(image.Rect(0, 0, 300, 400), 0xffffff)
}

func TestViewShowsAnImageExactlyAndReloadsIt(t *testing.T) {
	s, source := newShell(t), image.NewNRGBA(image.Rect(0, 0, 33, 17))
	for i := range source.Pix {
		source.Pix[i] = uint8(i*7) | uint8(i%4/3*255)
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
	model, _ := os.ReadFile("examples/tutorial/7-model/windmill.glb")
	s.save("a.glb", string(model))
	const short = "bench -repeats 1 -warmup 0s -duration 100ms -count 10 "
	for line, want := range map[string]string{
		"DISPLAY= view -info a.glb": `{"triangles":172,"min":[-1.45,0,-0.69290966],"max":[1.45,3.55,0.83],"animations":1}`, "view a.glb -frames 2": "",
		short + "cubes": "cubes/cost=engine", short + "-format go -duration 300ms response": " response-ms",
		short + "-format go -loop all motion": "\nBenchmarkMotion/loop=gated\t", "-version": "takt ", "-h": "takt new",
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
		if command.Args = append(command.Args, folder); template == "gl" {
			checkout, _ := os.Getwd()
			command.Args = append(command.Args, "-engine", checkout, "-module", "example.org/x/v2")
		}
		desktop.Output(t, command)
		lines := []string{"go test ./...", "go build -o ../../game"}
		if template == "2d" {
			lines = append(lines, "go mod tidy -diff", "go tool takt new ../again")
		}
		for _, line := range lines {
			step := s.Command("sh", "-c", line)
			step.Dir = folder
			desktop.Output(t, step)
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
	if play.Tap(input.KeyB); play.Loop().TickLength().Seconds() != 0.1 || play.Loop().Style().Blend == blends {
		t.Errorf("ticks of %v, style %+v", play.Loop().TickLength(), play.Loop().Style())
	}
}

func TestAHiDPIWindowIsDrawnWholeAndTheKeysReachTheGame(t *testing.T) {
	s := newShell(t)
	desktop.Need(t, "xprop")
	s.Do("xprop -root -f RESOURCE_MANAGER 8s -set RESOURCE_MANAGER Xft.dpi:192")
	running, window := s.Start(s.command("-scene empty -size 320x200")), image.Rect(0, 0, 640, 400)
	s.awaitColor(window, 0x14161c)
	const coat = 0xf08a3c
	s.Do("xdotool mousemove 9 9 key 2")
	desktop.Await(t, "the hero stood at the start", func() bool {
		return desktop.Find(s.Screen(window), coat).In(image.Rect(60, 300, 100, 340)) && !desktop.Find(s.Screen(window), coat).Empty()
	})
	s.Do("xdotool keydown Right")
	desktop.Await(t, "the hero walked right", func() bool { return desktop.Find(s.Screen(window), coat).Min.X > 200 })
	if s.Do("xdotool keyup Right key Escape"); running.Wait() != nil {
		t.Error("Escape did not end it cleanly")
	}
}
