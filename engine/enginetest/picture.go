package enginetest

import (
	"flag"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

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
	if e.window, err = window.Open(window.Config{Width: 1, Height: 1, Hidden: true}); err == nil {
		e.renderer, err = render.New(render.Config{Samples: samples})
	}
	return err
}

func (e *easel) close() {
	if e.window == nil {
		return
	}
	mainthread.Do(func() {
		if e.window.MakeCurrent(); e.renderer != nil {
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
	game, config := p.session.Game(), p.config.Window
	size := config.Size()
	game.Scene.Resize(mgl32.Vec2{float32(size.X), float32(size.Y)}, 1)
	OnMain(p.t, func() error {
		if err := p.easel.open(config.Samples); err != nil {
			return err
		}
		target, err := gl.NewTarget(size, config.Samples)
		if err != nil {
			return err
		}
		defer target.Delete()
		if err := p.easel.renderer.Draw(game.Scene, render.Frame{Target: target, Blend: blend, Complete: true, Raw: game.Draw}); err != nil {
			return err
		}
		picture = target.Read()
		return gl.Check()
	})
	return picture
}

// Golden compares [Player.Picture] with a PNG file. If they differ, it fails the test and writes
// NAME.got.png and NAME.diff.png beside that. With go test -update, it writes the file instead.
func (p *Player) Golden(path string) {
	p.t.Helper()
	got, stem := p.Picture(), strings.TrimSuffix(path, filepath.Ext(path))
	if *update {
		p.save(path, got)
		return
	}
	golden, err := scene.LoadImage(files.Split(path))
	if err != nil {
		p.t.Fatalf("%v: to make the golden image, run this package's tests with -update", err)
	}
	want := golden.Pixels()
	diff, strays := p.difference(got, want)
	if got.Rect == want.Rect && float64(strays) <= p.Strays*float64(got.Rect.Dx()*got.Rect.Dy()) {
		return
	}
	p.save(stem+".got.png", got)
	p.save(stem+".diff.png", diff)
	p.t.Errorf("%d pixels of %v differ from %s of %v: see %s.diff.png, or accept the change by running this package's tests with -update",
		strays, got.Rect.Size(), path, want.Rect.Size(), stem)
}

// difference returns got dimmed, with the pixels that differ too much in magenta.
func (p *Player) difference(got, want *image.NRGBA) (diff *image.NRGBA, strays int) {
	diff = image.NewNRGBA(got.Rect)
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a, b := got.NRGBAAt(x, y), want.NRGBAAt(x, y)
			apart := func(a, b uint8) int { return int(max(a, b) - min(a, b)) }
			if diff.SetNRGBA(x, y, color.NRGBA{a.R / 4, a.G / 4, a.B / 4, 255}); max(apart(a.R, b.R), apart(a.G, b.G), apart(a.B, b.B)) > p.Tolerance {
				diff.SetNRGBA(x, y, color.NRGBA{255, 0, 255, 255})
				strays++
			}
		}
	}
	return diff, strays
}

func (p *Player) save(path string, picture image.Image) {
	p.t.Helper()
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = files.WritePNG(path, picture)
	}
	if err != nil {
		p.t.Fatal(err)
	}
}
