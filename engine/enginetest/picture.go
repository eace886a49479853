package enginetest

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/takt-engine/takt/gl"
	"github.com/takt-engine/takt/gl/render"
	"github.com/takt-engine/takt/internal/files"
	"github.com/takt-engine/takt/internal/mainthread"
	"github.com/takt-engine/takt/scene"
	"github.com/takt-engine/takt/window"
)

var update = flag.Bool("update", false, "write new golden images")

// Updating reports whether the test was run with -update, to write new files rather than check them.
func Updating() bool { return *update }

// An easel is a hidden window to draw in, opened when it is first needed.
type easel struct {
	window   *window.Window
	renderer *render.Renderer
}

func (e *easel) open(samples int) (err error) {
	if e.renderer != nil {
		e.window.MakeCurrent()
		return nil
	}
	e.window, err = window.Open(window.Config{Width: 1, Height: 1, Hidden: true})
	if err != nil {
		return err
	}
	e.renderer, err = render.New(render.Config{Samples: samples})
	return err
}

func (e *easel) close() {
	if e.window == nil {
		return
	}
	mainthread.Do(func() {
		e.window.MakeCurrent()
		if e.renderer != nil {
			e.renderer.Close()
		}
		e.window.Close()
	})
}

// Picture draws the game as the last tick left it, at the size that its Config gives.
func (p *Player) Picture() *image.NRGBA {
	p.t.Helper()
	return p.PictureAt(1)
}

// PictureAt is Picture, blend of the way through the last tick.
func (p *Player) PictureAt(blend float32) (picture *image.NRGBA) {
	p.t.Helper()
	config := p.config.Window
	OnMain(p.t, func() error {
		if err := p.easel.open(config.Samples); err != nil {
			return err
		}
		target, err := gl.NewTarget(config.Size(), config.Samples)
		if err != nil {
			return err
		}
		defer target.Delete()

		frame := render.Frame{Target: target, Blend: blend, Complete: true}
		if err := p.session.Draw(p.easel.renderer, frame); err != nil {
			return err
		}
		picture = target.Read()
		return gl.Check()
	})
	return picture
}

// Golden compares [Player.Picture] with a PNG file. If they differ by more than the noise along edges,
// it fails the test and writes NAME.got.png and NAME.diff.png beside that. With go test -update, it
// writes the file instead.
func (p *Player) Golden(path string) {
	p.t.Helper()
	got := p.Picture()
	if *update {
		p.save(path, got)
		return
	}
	golden, err := scene.LoadImage(files.Split(path))
	if err != nil {
		p.t.Fatalf("%v: to make the golden image, run this package's tests with -update", err)
	}
	p.compareWithGolden(got, golden.Pixels(), path)
}

// compareWithGolden fails the test if got differs from want, the picture at path.
func (p *Player) compareWithGolden(got, want *image.NRGBA, path string) {
	p.t.Helper()
	const advice = "or accept the change by running this package's tests with -update"
	stem := strings.TrimSuffix(path, filepath.Ext(path))
	gotPath := stem + ".got.png"
	diffPath := stem + ".diff.png"

	if got.Rect != want.Rect {
		p.save(gotPath, got)
		sizes := fmt.Sprintf("the picture is %v, but %s is %v", got.Rect.Size(), path, want.Rect.Size())
		p.t.Errorf("%s: see %s, %s", sizes, gotPath, advice)
		return
	}

	c := compare(got, want, p.Tolerance, p.Patch)
	if c.isNoise(p.Strays) {
		return
	}
	where := "here and there"
	if !c.changed.Empty() {
		where = "most clearly within " + c.changed.String()
	}
	p.save(gotPath, got)
	p.save(diffPath, c.picture())
	p.t.Errorf("%d pixels differ from %s, %s: see %s, %s", c.differing, path, where, diffPath, advice)
}

func (p *Player) save(path string, picture image.Image) {
	p.t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		p.t.Fatal(err)
	}
	if err := files.WritePNG(path, picture); err != nil {
		p.t.Fatal(err)
	}
}
