package watch

import (
	"bytes"
	"context"
	"errors"
	"hash/maphash"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// quickFlags leave out what only a debugger reads, as go run does: tracebacks and profiles keep their lines.
// Each gives way to the same flag in the user's GOFLAGS.
var quickFlags = []string{
	"-gcflags=work=-dwarf=false", // only for the game's own modules, so that the cache still serves for the rest
	"-ldflags=-s -w -buildid=",   // with no ID, a save that changes only a comment gives the same bytes
	"-buildvcs=false",
}

// rareCollections saves the compiler a fifth of its time, for more memory. A first build, which may compile large
// libraries on all cores, goes without.
const rareCollections = "GOGC=400"

// A build is one run of the compiler. Its results may be read once done is closed.
type build struct {
	folder  string // holds all that it writes
	isFirst bool   // none has succeeded yet
	started time.Time
	cancel  context.CancelFunc
	done    chan struct{}

	packages []goPackage // nil if they could not be listed
	program  program
	took     time.Duration
	err      error
}

// A program is a game that has been built.
type program struct {
	path     string
	folder   string // to remove when it is no longer needed
	sum      uint64
	takesDev bool // it has the engine's flags
	usesRun  bool // the engine runs it, and not a loop of its own
}

var sumSeed = maphash.MakeSeed()

func startBuild(ctx context.Context, p *project, work *workshop, isFirst bool) *build {
	b := &build{folder: work.newPath("build"), isFirst: isFirst, started: time.Now(), done: make(chan struct{})}
	ctx, b.cancel = context.WithCancel(ctx)
	go func() {
		defer close(b.done)
		defer b.cancel()
		var listing sync.WaitGroup
		listing.Go(func() { b.packages, _ = p.list(ctx) }) // the build fails too, and says why
		b.program, b.err = b.compile(ctx, p, work)
		listing.Wait()
		b.took = time.Since(b.started)
	}()
	return b
}

func (b *build) compile(ctx context.Context, p *project, work *workshop) (program, error) {
	output := filepath.Join(b.folder, "exe")
	if err := os.MkdirAll(output, 0o777); err != nil {
		return program{}, err
	}
	// Given a folder, go build names the program as go run does. A game may name its saves after that.
	args := []string{"build", "-o", output}
	for _, flag := range quickFlags {
		name, _, _ := strings.Cut(flag, "=")
		if !strings.Contains(p.env.GOFLAGS, name) {
			args = append(args, flag)
		}
	}
	cmd := exec.CommandContext(ctx, "go", append(args, p.folder)...)
	cmd.Dir = p.home
	cmd.Env = cmd.Environ()
	if !b.isFirst {
		cmd.Env = slices.Insert(cmd.Env, 0, rareCollections) // the user's own comes later, and wins
	}
	for _, name := range []string{"GOTMPDIR", "TMPDIR", "TMP"} { // a compiler that is killed cannot tidy up
		cmd.Env = append(cmd.Env, name+"="+b.folder)
	}
	var printed bytes.Buffer
	cmd.Stdout = &printed
	cmd.Stderr = &printed
	cmd.SysProcAttr = ownGroup()
	cmd.Cancel = func() error { return killGroup(cmd.Process.Pid) }

	if err := cmd.Start(); err != nil {
		return program{}, err
	}
	work.note(buildRole, cmd.Process.Pid)
	err := cmd.Wait()
	work.note(buildRole, 0)
	if err != nil && printed.Len() > 0 {
		return program{}, errors.New(withoutHeadings(printed.String()))
	}
	if err != nil {
		return program{}, err
	}
	return b.examine(output)
}

// withoutHeadings drops the lines in which the go command names a package: the errors name their files.
func withoutHeadings(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "# ") {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

func (b *build) examine(output string) (program, error) {
	entries, err := os.ReadDir(output)
	if err != nil || len(entries) == 0 {
		return program{}, errors.Join(errors.New("go build made no program"), err)
	}
	path := filepath.Join(output, entries[0].Name())
	code, err := os.ReadFile(path)
	if err != nil {
		return program{}, err
	}
	return program{
		path:     path,
		folder:   b.folder,
		sum:      maphash.Bytes(sumSeed, code),
		takesDev: hasFunction(code, "engine.Main"),
		usesRun:  hasFunction(code, "engine.Run"),
	}, nil
}

// hasFunction looks among the names that tracebacks use. The linker keeps only those of functions that are called.
func hasFunction(code []byte, name string) bool {
	return bytes.Contains(code, []byte("github.com/takt-engine/takt/"+name+"\x00"))
}

// abandon stops the build, and removes what it has written.
func (b *build) abandon() {
	b.cancel()
	<-b.done
	_ = os.RemoveAll(b.folder) // what stays goes with the workshop
}
