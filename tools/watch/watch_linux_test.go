package watch_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/takt-engine/takt/rigs/desktop"
)

// plainMain is a program that is not on the engine, and so builds in a moment.
const plainMain = `package main

import (
	"os"
	"time"

	"example.com/plain/words"
)

func main() {
	folder, _ := os.Getwd()
	println("says", words.Word, "in", folder, "with", len(os.Args)-1, "flags") // a remark
	time.Sleep(time.Hour)
}
`

func words(word string) string { return fmt.Sprintf("package words\n\nvar Word = %q\n", word) }

func newPlainTool(t *testing.T) *tool {
	w := newTool(t)
	w.save("go.mod", "module example.com/plain\n\ngo 1.26\n")
	w.save("main.go", plainMain)
	w.save("words/words.go", words("one"))
	return w
}

func TestEveryWayOfSavingRestartsTheProgram(t *testing.T) {
	w := newPlainTool(t)
	w.start(".")
	w.await("says one")
	if !strings.Contains(w.printed(), "with 0 flags") {
		t.Error("a program with no -dev was given it")
	}

	w.save("words/words.go", words("two"))
	w.await("says two")
	w.edit("words/words.go", "two", "six")
	w.await("says six")
	w.save("words/more.go", "package words\n\nfunc init() { Word += `teen` }\n")
	w.await("says sixteen")
	w.must(os.Remove(w.path("words/more.go")))
	w.await("says six ")

	w.save("other/words.go", words("moved"))
	w.must(os.RemoveAll(w.path("words")))
	w.await("the build failed")
	w.must(os.Rename(w.path("other"), w.path("words")))
	w.await("says moved")
	w.edit("words/words.go", "moved", "followed")
	w.await("says followed")

	w.edit("main.go", "plain/words", "plain/not/yet/words")
	w.await("the build failed")
	w.save("not/yet/words/words.go", words("new"))
	w.await("says new")

	w.save("elsewhere/linked.go", words("linked"))
	w.must(os.Remove(w.path("not/yet/words/words.go")))
	w.must(os.Symlink(w.path("elsewhere/linked.go"), w.path("not/yet/words/words.go")))
	w.await("says linked")
	w.save("elsewhere/linked.go", words("afar"))
	w.await("says afar")
}

func TestEmbeddedFilesCAndOtherLocalModulesAreWatched(t *testing.T) {
	w := newPlainTool(t)
	w.save("../library/go.mod", "module example.com/library\n\ngo 1.26\n")
	w.save("../library/words.go", `package words

import "embed"

//go:embed data
var data embed.FS

var Word = func() string {
	text, _ := data.ReadFile("data/deep/word.txt")
	return "<" + string(text) + ">"
}()
`)
	w.save("../library/data/first.txt", "")
	w.edit("main.go", `"example.com/plain/words"`, `words "example.com/library"`)
	w.start(".")
	w.await("the build failed; waiting for the next save")

	const library = "require example.com/library v0.0.0\nreplace example.com/library => ../library"
	w.edit("go.mod", "go 1.26", "go 1.26\n"+library)
	w.await("says <>")
	w.save("../library/data/deep/word.txt", "made")
	w.await("says <made>")
	w.save("../library/data/deep/word.txt", "saved")
	w.await("says <saved>")

	w.save("number.h", "#define NUMBER 1\n")
	w.save("number.go", "package main\n\n// #include \"number.h\"\nimport \"C\"\n\n"+
		"func init() { println(`C`, C.NUMBER) }")
	w.await("C 1")
	w.save("number.h", "#define NUMBER 2\n")
	w.await("C 2")

	w.save("../copy/go.mod", "module example.com/library\n\ngo 1.26\n")
	w.save("../copy/words.go", words("work"))
	w.save("go.work", "go 1.26\nuse .\nuse ../copy\n")
	w.await("says work")
	w.save("../copy/words.go", words("space"))
	w.await("says space")
}

func TestWhatLeavesTheProgramAsItIsDoesNotRestartIt(t *testing.T) {
	w := newPlainTool(t)
	w.save("words/embed.go", "package words\n\nimport \"embed\"\n\n//go:embed data\nvar Data embed.FS\n")
	w.save("words/data/a.txt", "")
	w.start(".")
	w.await("says one")

	for name := range strings.FieldsSeq("main_test.go .#main.go #main.go# .main.go.swp _old.go notes.txt unused/a.go " +
		"words/data/.a.txt.swp words/data/#a.txt# words/data/a.txt.tmp words/data/_drafts/b.txt") {
		w.save(name, "not Go")
	}
	w.staysQuiet()

	w.edit("main.go", "a remark", "another remark")
	w.await("main_test.go:1:1")
	w.save("main_test.go", "package main")
	w.await("the same as before")
	w.edit("main.go", "println", "printline")
	w.await(`the old game plays on\n./main.go:12:2: undefined: printline`)
	w.edit("main.go", "printline", "println")
	w.await("the same as before")

	for i := range 20 {
		w.save("words/words.go", words(fmt.Sprint("burst", i)))
	}
	w.await("says burst19")
	if runs := strings.Count(w.printed(), "says"); runs != 2 {
		t.Errorf("the program ran %d times, want 2", runs)
	}
}

// holdBuilds makes each build wait in a child process, just before it links, for as long as there is a file "hold".
func (w *tool) holdBuilds() {
	script := filepath.Join(filepath.Dir(w.folder), "toolexec")
	w.save("../toolexec", `#!/bin/sh
case "$1 $2" in */link\ -o)
	touch "$GAME/held" "$TMPDIR/scrap"
	while [ -e "$GAME/hold" ]; do sleep 0.01; done
esac
exec "$@"
`)
	w.save("hold", "")
	w.environment = append(w.environment, "GAME="+w.folder, "GOFLAGS=-toolexec="+script)
}

func (w *tool) awaitHeldBuild() {
	desktop.Await(w.t, "a build was held", func() bool { return os.Remove(w.path("held")) == nil })
}

func TestASaveDuringABuildIsNotMissed(t *testing.T) {
	w := newPlainTool(t)
	w.holdBuilds()
	w.start(".")
	w.awaitHeldBuild()

	w.save("fresh/words.go", words("early"))
	w.edit("main.go", "plain/words", "plain/fresh")
	w.awaitHeldBuild()
	w.save("fresh/words.go", words("late")) // in a package that is not watched yet
	w.must(os.Remove(w.path("hold")))
	if word := w.await(`says (\w+)`); word != "late" {
		t.Errorf("the program says %s, want late", word)
	}
}

func TestALongBuildIsLeftToFinishButNotRun(t *testing.T) {
	w := newPlainTool(t)
	w.holdBuilds()
	w.start(".")
	w.awaitHeldBuild()
	time.Sleep(3 * time.Second)

	w.save("words/words.go", words("late"))
	w.staysQuiet()
	if _, err := os.Stat(w.path("held")); err == nil {
		t.Error("the build began again")
	}
	w.must(os.Remove(w.path("hold")))
	if word := w.await(`says (\w+)`); word != "late" {
		t.Errorf("the program says %s, want late", word)
	}
}

func TestNoSignalLeavesAProcessOrAFile(t *testing.T) {
	tests := []struct {
		signal syscall.Signal
		toJob  bool // as a terminal sends it
		code   int
	}{
		{signal: syscall.SIGINT, toJob: true},
		{signal: syscall.SIGHUP, toJob: true},
		{signal: syscall.SIGTERM},
		{signal: syscall.SIGKILL, code: killed},
		{signal: syscall.SIGKILL, toJob: true, code: killed},
	}
	for _, test := range tests {
		t.Run(fmt.Sprint(int(test.signal), test.toJob), func(t *testing.T) {
			w := newPlainTool(t)
			w.holdBuilds()
			w.must(os.Remove(w.path("hold")))
			w.start(".")
			w.await("says one")
			w.awaitHeldBuild()
			w.save("hold", "")
			w.save("words/words.go", words("two"))
			w.awaitHeldBuild()

			pid := w.cmd.Process.Pid
			if test.toJob {
				pid = -pid
			}
			w.must(syscall.Kill(pid, test.signal))
			w.ends(test.code)
			if files, _ := os.ReadDir(w.folder); len(files) != 4 {
				t.Errorf("the game's folder has %v", files)
			}
		})
	}
}

// A test's program lies where those of go tool and go run do.
func TestItEndsWhenTheGoCommandThatRunsItIsKilled(t *testing.T) {
	w := newPlainTool(t)
	w.through = []string{"sh", "-c", `"$@"; true`, "sh"}
	w.start(".")
	w.await("says one")
	w.must(w.cmd.Process.Kill())
	w.ends(killed)
}

func TestAProgramThatWillNotEndIsKilled(t *testing.T) {
	w := newPlainTool(t)
	w.save("deaf.go", "package main\n\nimport \"os/signal\"\n\nfunc init() { signal.Ignore() }\n")
	w.start(".")
	w.await("says one")
	w.save("words/words.go", words("two"))
	w.await("says two")
	w.must(w.cmd.Process.Kill())
	w.ends(killed)
}

func TestTheProgramRunsWhereGoRunWouldWithItsFlagsAndInput(t *testing.T) {
	w := newPlainTool(t)
	w.edit("main.go", "time.Sleep(time.Hour)", "os.Stdout.ReadFrom(os.Stdin); time.Sleep(0)")
	for _, test := range []struct{ in, dir, want string }{
		{in: "words", dir: "..", want: w.path("words")},
		{in: "..", dir: "my game", want: w.folder},
	} {
		w.start(test.in, test.dir, "--", "-name", "two words", "--")
		w.ends(0)
		if want := "in " + test.want + " with 3 flags\ntyped\n"; !strings.Contains(w.printed(), want) {
			t.Errorf("from %s it did not print %q", test.in, want)
		}
	}
}

func TestAMistakeIsOneLineWithItsCause(t *testing.T) {
	const failure, wrongUsage = 1, 2
	w := newPlainTool(t)
	w.save("empty/notes.txt", "")
	refuses := func(code int, cause string, args ...string) {
		t.Helper()
		w.start(".", args...)
		w.ends(code)
		if out := w.printed(); !strings.Contains(out, cause) || strings.Count(out, "\n") != 1 {
			t.Errorf("%q printed %q, want one line with %q", args, out, cause)
		}
	}
	refuses(wrongUsage, "takt watch -- -size 800x500\n", "-size", "800x500")
	refuses(wrongUsage, `takt watch "my game" -- -overlay -dev`, "my game", "-overlay", "--", "-dev")
	refuses(wrongUsage, "one folder", ".", "words")
	refuses(wrongUsage, "main.go is a file", "main.go")
	refuses(failure, "cannot watch nowhere: no such file", "nowhere")
	refuses(failure, "holds package words, which is not a program", "words")
	refuses(failure, "empty has no Go files", "empty")
	refuses(failure, "not in a Go module", "..")
	w.environment = append(w.environment, "PATH=")
	refuses(failure, "not in PATH")
}
