package examples

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each page of the tutorial has a folder of the same name, which holds the reader's files as that page leaves them.
// A page tells the reader what to do to them in these ways, and go test -run Tutorial -update fills in the listings:
//   - "Write [`NAME`](LINK):", and a listing of the whole file;
//   - "Change [`NAME`](LINK):", and a diff against the step before;
//   - "rm PATTERN..." or "cp ../takt/PATH .", as an indented command.
var instruction = regexp.MustCompile("(?ms)" +
	"^(Write|Change) \\[`([^`]+)`\\][^\n]*:\n\n```\\w*\n(.*?)^```$" +
	"|^    (rm|cp) ([^\n]+)$")

// A folder is the content of files, by name.
type folder map[string]string

// readFolder leaves out testdata, which readers record for themselves.
func readFolder(t *testing.T, name string) folder {
	t.Helper()
	entries, err := os.ReadDir(name)
	if err != nil {
		t.Fatal(err)
	}
	files := folder{}
	for _, entry := range entries {
		if entry.Name() != "testdata" {
			files[entry.Name()] = readFile(t, filepath.Join(name, entry.Name()))
		}
	}
	return files
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestFollowingTheTutorialGivesEachStepsFiles(t *testing.T) {
	steps, err := os.ReadDir("tutorial")
	if err != nil {
		t.Fatal(err)
	}

	var before string
	for _, entry := range steps {
		step := entry.Name()
		t.Run(step, func(t *testing.T) {
			pageName := "../docs/tutorial/" + step + ".md"
			if *update {
				writeListings(t, pageName, before, step)
			}

			reader := folder{}
			if before != "" && step != "raw-gl" { // that one starts in a folder of its own
				reader = readFolder(t, "tutorial/"+before)
			}
			reader.follow(t, readFile(t, pageName))
			reader.compare(t, readFolder(t, "tutorial/"+step))
		})
		before = step
	}
}

// follow does what a page says.
func (f folder) follow(t *testing.T, page string) {
	t.Helper()
	for _, match := range instruction.FindAllStringSubmatch(page, -1) {
		verb, name, listing := match[1], match[2], match[3]
		command, args := match[4], strings.Fields(match[5])
		switch {
		case verb == "Write":
			f[name] = listing
		case verb == "Change":
			f.change(t, name, listing)
		case command == "rm":
			f.remove(t, args)
		case command == "cp":
			inClone := strings.TrimPrefix(args[0], "../takt/")
			f[path.Base(inClone)] = readFile(t, "../"+inClone)
		}
	}
}

// change applies a diff. It has no line numbers, so each hunk must fit in one place only.
func (f folder) change(t *testing.T, name, diff string) {
	t.Helper()
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		from, to := "\n", "\n"
		for line := range strings.Lines(hunk) {
			mark, text := line[0], line[1:]
			if line == "\n" {
				text = line
			}
			if mark != '+' {
				from += text
			}
			if mark != '-' {
				to += text
			}
		}

		file := "\n" + f[name]
		if places := strings.Count(file, from); places != 1 {
			t.Fatalf("this fits %s in %d places:\n%s", name, places, hunk)
		}
		f[name] = strings.Replace(file, from, to, 1)[1:]
	}
}

func (f folder) remove(t *testing.T, patterns []string) {
	t.Helper()
	for _, pattern := range patterns {
		had := len(f)
		maps.DeleteFunc(f, func(name, _ string) bool {
			matches, err := path.Match(pattern, name)
			return matches && err == nil
		})
		if len(f) == had {
			t.Errorf("there is no %s to remove", pattern)
		}
	}
}

func (f folder) compare(t *testing.T, example folder) {
	t.Helper()
	got, want := slices.Sorted(maps.Keys(f)), slices.Sorted(maps.Keys(example))
	if !slices.Equal(got, want) {
		t.Fatalf("the page leaves the reader with %v, and the example has %v", got, want)
	}
	for _, name := range want {
		if f[name] != example[name] {
			t.Errorf("the page gives another %s than the example: see that it is listed, and run -update", name)
		}
	}
}

// writeListings takes a page's listings anew from the example, and links each to its file.
func writeListings(t *testing.T, pageName, before, step string) {
	t.Helper()
	page := instruction.ReplaceAllStringFunc(readFile(t, pageName), func(old string) string {
		match := instruction.FindStringSubmatch(old)
		verb, name := match[1], match[2]
		file := path.Join("tutorial", step, name)

		var language, listing string
		switch {
		case verb == "":
			return old
		case verb == "Change":
			language, listing = "diff", diff(t, path.Join("tutorial", before, name), file)
		case path.Ext(name) == ".go":
			language, listing = "go", readFile(t, file)
		default:
			language, listing = "glsl", readFile(t, file)
		}
		return fmt.Sprintf("%s [`%s`](../../examples/%s):\n\n```%s\n%s```", verb, name, file, language, listing)
	})
	if err := os.WriteFile(pageName, []byte(page), 0o666); err != nil {
		t.Fatal(err)
	}
}

var (
	hunkHeader   = regexp.MustCompile(`(?m)^@@ .*\n`)
	emptyContext = regexp.MustCompile(`(?m)^ $`)
)

// diff returns the hunks that turn one file into another, with a line of @@ between them.
func diff(t *testing.T, from, to string) string {
	t.Helper()
	git := exec.Command("git", "diff", "--no-index", "--no-color", "--no-ext-diff", "--patience", "-U2", from, to)
	output, err := git.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 { // 1 says that they differ
		t.Fatalf("git found no change from %s to %s: %v", from, to, err)
	}
	hunks := hunkHeader.Split(string(output), -1)[1:]
	return emptyContext.ReplaceAllString(strings.Join(hunks, "@@\n"), "")
}
