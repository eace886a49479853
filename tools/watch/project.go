package watch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/takt-engine/takt/internal/cli"
)

// A project is the game's source, as the go command sees it.
type project struct {
	name   string // its folder, as the user wrote it
	folder string // of its main package
	home   string // where it is built and run
	env    goEnv
}

type goEnv struct {
	GOMOD, GOWORK, GOCACHE, GOMODCACHE, GOFLAGS, GOTMPDIR string
}

// A goPackage is the part of what go list prints that matters here.
type goPackage struct {
	ImportPath, Name, Dir             string
	Standard, DepOnly                 bool
	GoFiles, CgoFiles, InvalidGoFiles []string
	EmbedPatterns                     []string
	Module                            *goModule
}

type goModule struct{ Path, Dir, GoMod string }

func findProject(ctx context.Context, name string) (*project, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", name, errors.Unwrap(err))
	}
	if !info.IsDir() {
		return nil, cli.Usagef("%s is a file: give the game's folder, as in takt watch %s", name, filepath.Dir(name))
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("watch builds the game with the go command, which is not in PATH: install Go")
	}

	p := &project{name: name}
	p.folder, err = filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	if filepath.Clean(name) == "." {
		p.name = "this folder"
	}
	p.env, err = readEnv(ctx, p.folder)
	if err != nil {
		return nil, err
	}
	if p.env.GOMOD == "" || p.env.GOMOD == os.DevNull {
		return nil, fmt.Errorf("%s is not in a Go module: give a game's folder, or make one with takt new", p.name)
	}
	p.home = p.chooseHome(ctx)
	return p, nil
}

// chooseHome returns the current folder if go run DIR would work there, and otherwise DIR.
func (p *project) chooseHome(ctx context.Context) string {
	current, err := os.Getwd()
	if err != nil || current == p.folder {
		return p.folder
	}
	here, err := readEnv(ctx, current)
	sameWorkspace := p.env.hasWorkspace() && here.GOWORK == p.env.GOWORK
	if err == nil && (here.GOMOD == p.env.GOMOD || sameWorkspace) {
		return current
	}
	return p.folder
}

func (e goEnv) hasWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

func readEnv(ctx context.Context, folder string) (env goEnv, err error) {
	out, err := askGo(ctx, folder, "env", "-json", "GOMOD", "GOWORK", "GOCACHE", "GOMODCACHE", "GOFLAGS", "GOTMPDIR")
	if err != nil {
		return env, err
	}
	err = json.Unmarshal(out, &env)
	return env, err
}

// askGo returns what the go command prints. Its error has the command's own words.
func askGo(ctx context.Context, folder string, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = folder
	out, err := cmd.Output()
	if failure, ok := errors.AsType[*exec.ExitError](err); ok && len(failure.Stderr) > 0 {
		return nil, errors.New(strings.TrimSpace(string(failure.Stderr)))
	}
	return out, err
}

// list returns the game's package and all that it depends on, broken and missing ones too.
func (p *project) list(ctx context.Context) ([]goPackage, error) {
	const fields = "ImportPath,Name,Dir,Standard,DepOnly,GoFiles,CgoFiles,InvalidGoFiles,EmbedPatterns,Module"
	out, err := askGo(ctx, p.home, "list", "-e", "-deps", "-json="+fields, p.folder)
	if err != nil {
		return nil, err
	}
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); ; {
		var next goPackage
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return packages, nil
		} else if err != nil {
			return nil, fmt.Errorf("cannot read what go list printed: %w", err)
		}
		packages = append(packages, next)
	}
}

// checkIsProgram refuses a folder that is not meant to be one. A program with errors passes.
func (p *project) checkIsProgram(packages []goPackage) error {
	const cure = "give the folder that has func main"
	for _, pkg := range packages {
		switch {
		case pkg.DepOnly || len(pkg.InvalidGoFiles) > 0:
		case len(slices.Concat(pkg.GoFiles, pkg.CgoFiles)) == 0:
			return fmt.Errorf("%s has no Go files to build: %s", p.name, cure)
		case pkg.Name != "main":
			return fmt.Errorf("%s holds package %s, which is not a program: %s", p.name, pkg.Name, cure)
		}
	}
	return nil
}
