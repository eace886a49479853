package gl_test

import (
	"image"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/gl"
)

func fill(slice gl.Slice, c mgl32.Vec4) {
	size := slice.Size()
	slice.Update(whole(size), slices.Repeat(bytesOf(c), size.X*size.Y))
}

func TestLevelsHalveDownToOnePixel(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(image.Pt(13, 3), gl.RGBA, gl.AllLevels))
		var sizes []image.Point
		for level := range texture.Levels() {
			sizes = append(sizes, texture.Slice(0, level).Size())
		}
		if !slices.Equal(sizes, []image.Point{image.Pt(13, 3), image.Pt(6, 1), image.Pt(3, 1), onePixel}) {
			t.Errorf("the sizes are %v", sizes)
		}
	})
}

func TestMipmapsFollowUpdates(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(square, gl.RGBA, gl.AllLevels))
		fill(texture.Slice(0, 0), black)
		texture.Update(0, image.Rect(0, 0, 4, 1), bytesOf(red, red, red, red))
		target := l.view(texture, onePixel)
		l.near("a quarter is red", floatsOf(target, 0), 0.25, 0, 0, 1)

		fill(texture.Slice(0, 0), green)
		l.cover()
		l.shows("updated, and not bound again", target, "G")
	})
}

func TestMipmapsFollowDrawsAndBlits(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(square, gl.RGBA, gl.AllLevels))
		canvas := l.targetOn(texture.Slice(0, 0))
		l.paint(patch{color: red})
		l.shows("drawn on", l.view(texture, onePixel), "R")

		l.bind(canvas)
		texture.Bind(0)
		l.paint(patch{color: green})
		l.shows("bound both before and after the draw", l.view(texture, onePixel), "G")

		source := l.target(square, gl.RGBA)
		gl.Clear(0, 0, 1)
		gl.Blit{From: source, To: canvas}.Do()
		l.shows("copied to", l.view(texture, onePixel), "B")
	})
}

func TestMipmapsFollowEachFaceOfACube(t *testing.T) {
	inLab(t, func(l *lab) {
		cube := keep(l, gl.NewCubeTexture(8, gl.RGBA, gl.AllLevels))
		for face, c := range faceColors {
			fill(cube.Slice(face, 0), c)
		}
		l.shows("level 1", l.viewFaces(cube, 1), "RGBYW.")
	})
}

func TestYourOwnLevelsAreKept(t *testing.T) {
	inLab(t, func(l *lab) {
		texture := keep(l, gl.NewTexture(square, gl.RGBA, gl.AllLevels))
		fill(texture.Slice(0, 0), white)
		fill(texture.Slice(0, 1), green)
		l.targetOn(texture.Slice(0, 2))
		l.paint(patch{color: blue})
		l.shows("drawn on", l.view(texture, onePixel), "B")

		fill(texture.Slice(0, 0), red)
		l.shows("level 0", l.view(texture, square), "RRRR", "RRRR", "RRRR", "RRRR")
		l.shows("level 1", l.view(texture, image.Pt(2, 2)), "GG", "GG")
		l.shows("level 2", l.view(texture, onePixel), "B")

		texture.GenerateMipmaps()
		l.shows("made anew", l.view(texture, onePixel), "R")
	})
}
