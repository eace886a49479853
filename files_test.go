package main

import (
	"bytes"
	"image"
	"maps"
	"os"
	"strings"
	"testing"

	"github.com/takt-engine/takt/input/recording"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/loop/timing"
	"github.com/takt-engine/takt/rigs/desktop"
)

const brief = "-scene empty -size 64x64 -loop simple -vsync=false -frames 20 "

// contents returns all of the folder's files.
func (s *shell) contents() map[string]string {
	all := map[string]string{}
	entries, _ := os.ReadDir(s.folder)
	for _, entry := range entries {
		data, _ := os.ReadFile(s.path(entry.Name()))
		all[entry.Name()] = string(data)
	}
	return all
}

func TestNoFlagDestroysAFile(t *testing.T) {
	s := newShell(t)
	s.run(brief + "-record c.json -timing a.json")
	for _, name := range []string{"level.json", "level.trace.json", "scores.csv", "notes.png", "index.html"} {
		s.save(name, `{"mine": true}`)
	}
	s.copyIn("examples/starters/2d/game/assets/hero.png", "hero.png")
	s.save("model.gltf", `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}],
		"materials": [{"emissiveTexture": {"index": 0}}],
		"textures": [{"source": 0}], "images": [{"uri": "skin.png"}]}`)
	if err := files.WritePNG(s.path("skin.png"), image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("d.json", s.path("link.rec")); err != nil {
		t.Fatal(err)
	}
	before := s.contents()

	for line, want := range map[string]string{
		brief + "-timing level.json":                          "not a Takt timing file",
		brief + "-timing a.json -timing level.trace.json":     "not a Takt trace",
		brief + "-timing scores.csv":                          "not a Takt timing table",
		brief + "-timing c.json":                              "not a Takt timing file",
		brief + "-screenshot notes.png":                       "not a PNG",
		brief + "-record a.json":                              "not a recording",
		brief + "-replay c.json -timing c.json":               "would overwrite the replay",
		brief + "-replay c.json -record ./c.json":             "would overwrite the replay",
		brief + "-record ./d.json -timing d.json":             "would overwrite the recording",
		brief + "-record link.rec -timing d.json":             "would overwrite the recording",
		brief + "-record d.png -screenshot ./d.png":           "would overwrite the recording",
		brief + "-timing d.json -timing ./d.json":             "would overwrite the timing",
		brief + "-record a.rec -record b.rec":                 "it takes one file",
		brief + "-scene platformer -screenshot hero.png":      "this run reads it",
		"view model.gltf -frames 1 -screenshot skin.png":      "this run reads it",
		"report -html index.html a.json":                      "not a page from takt report",
		"DISPLAY= " + brief + "-record c.json -timing a.json": "display",
	} {
		out, err := s.command(line).CombinedOutput()
		if err == nil || !bytes.Contains(out, []byte(want)) || !maps.Equal(s.contents(), before) {
			t.Fatalf("%s: %v with %q, want %q and no file changed", line, err, out, want)
		}
	}
}

func TestAFileThatTheRunPrintsToIsRefused(t *testing.T) {
	s := newShell(t)
	log, err := os.Create(s.path("a.json"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := s.command(brief + "-timing a.json")
	command.Stderr = log
	if err := command.Run(); err == nil || !strings.Contains(s.contents()["a.json"], "this run prints to it") {
		t.Errorf("%v, with %.80q", err, s.contents()["a.json"])
	}
}

func TestEachFileIsWrittenAndWrittenAgainWithItsMode(t *testing.T) {
	s := newShell(t)
	names := []string{"a.json", "b.trace.json", "c.csv", "d.rec", "e.png", "f.html"}
	write := func() {
		s.run(brief + "-timing a.json -timing b.trace.json -timing c.csv -record d.rec -screenshot e.png")
		s.run("report a.json -html f.html")
	}
	write()
	for _, name := range names {
		if err := os.Chmod(s.path(name), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	first := s.contents()
	write()
	for _, name := range names {
		if info, err := os.Stat(s.path(name)); err != nil || info.Mode() != 0o600 {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
	if again := s.contents(); len(again) != len(names) || again["c.csv"] == first["c.csv"] {
		t.Errorf("there are %d files, or the old ones", len(again))
	}
}

func TestFilesAreCompletedWhenTheXServerEnds(t *testing.T) {
	s := newShell(t)
	var complaint bytes.Buffer
	command := s.command("-scene empty -size 64x64 -timing a.json -record a.rec")
	command.Stderr = &complaint
	running := s.Start(command)
	desktop.Await(t, "ticks were on disk", func() bool {
		_, err := recording.Open(s.path("a.rec"))
		return err == nil
	})
	s.Stop()
	_ = running.Wait()

	tape, err := recording.Open(s.path("a.rec"))
	if err != nil || tape.CutOff || s.timing().Ending.How != timing.Failed {
		t.Errorf("%v, or the recording is cut off, or the run %s", err, s.timing().Ending)
	}
	if running.ProcessState.ExitCode() != 1 || !strings.Contains(complaint.String(), "takt: the display was lost") {
		t.Errorf("exit %d with %q", running.ProcessState.ExitCode(), &complaint)
	}
}

func TestARecordingOfVersion1PlaysSaysSoOnceAndIsUpgraded(t *testing.T) {
	s := newShell(t)
	s.copyIn("input/recording/testdata/version1.rec", "old.rec")
	const replay = "-size 32x20 -loop simple -vsync=false -replay "
	for _, c := range []struct {
		line        string
		notes, code int
	}{
		{line: "-scene platformer " + replay + "old.rec -screenshot old.png", notes: 1},
		{line: "-scene platformer " + replay + "old.rec -record new.rec", notes: 1},
		{line: "-scene platformer " + replay + "new.rec -screenshot new.png"},
		{line: "-scene empty " + replay + "new.rec", code: 1},
		{line: "-scene empty " + replay + "new.rec -replay-check=false"},
	} {
		command := s.command(c.line)
		out, _ := command.CombinedOutput()
		notes := bytes.Count(out, []byte("checksums cannot be compared"))
		if notes != c.notes || command.ProcessState.ExitCode() != c.code {
			t.Errorf("%s: exit %d with:\n%s", c.line, command.ProcessState.ExitCode(), out)
		}
	}

	was, _ := recording.Open(s.path("old.rec"))
	now, err := recording.Open(s.path("new.rec"))
	samePicture := bytes.Equal(s.picture("old.png").Pix, s.picture("new.png").Pix)
	if err != nil || now.Version != 2 || now.Ticks != was.Ticks || !samePicture {
		t.Errorf("%v, or it does not end as the old one does: %+v", err, now)
	}
}
