package render

import (
	"image"
	"slices"

	"github.com/takt-engine/takt/internal/raster"
)

// This file sends the pixels of a cell, in bands, so that no copy of a whole picture is made.

// write sends an area of the pixels, and works out the mipmaps that it touches.
func (a *atlas) write(c *cell, pixels *image.NRGBA, changed image.Rectangle) {
	if changed.Empty() {
		return
	}
	onPage := changed.Sub(pixels.Rect.Min).Add(c.area.Min)
	framed := onPage.Inset(-1).Intersect(image.Rectangle{Max: c.page.texture.Size()})
	for band := range bands(framed, bandHeight(framed.Dx())) {
		c.page.texture.Update(0, band, a.read(c, pixels, band))
	}
	switch {
	case !c.mipmaps:
	case c.page.shared || onPage.Dx()*onPage.Dy() <= largestShared/4:
		a.writeMipmaps(c, pixels, onPage)
	default:
		c.page.texture.GenerateMipmaps()
	}
}

// bands cuts an area across, at the multiples of a height.
func bands(area image.Rectangle, height int) func(yield func(image.Rectangle) bool) {
	return func(yield func(image.Rectangle) bool) {
		band := area
		for band.Min.Y < area.Max.Y {
			band.Max.Y = min(roundUp(band.Min.Y+1, height), area.Max.Y)
			if !yield(band) {
				return
			}
			band.Min.Y = band.Max.Y
		}
	}
}

// read returns the texels for an area of the cell's page, until it is next called. Around the cell its edges
// are repeated once, so that filtering never reads a neighbour.
func (a *atlas) read(c *cell, pixels *image.NRGBA, area image.Rectangle) []byte {
	length := bytesPerPixel * area.Dx() * area.Dy()
	a.scratch = slices.Grow(a.scratch[:0], length)[:length]
	readers.Do(reading{to: a.scratch, area: area, pixels: pixels, place: c.area}, area.Dy(), area.Dx())
	return a.scratch
}

// A reading fills the texels of an area of a page, from the picture that has a place there.
type reading struct {
	to          []byte
	area, place image.Rectangle
	pixels      *image.NRGBA
}

var readers raster.Crew[reading]

func (r reading) Rows(top, bottom int) {
	const pixel = bytesPerPixel
	stride := pixel * r.area.Dx()
	left := max(r.area.Min.X, r.place.Min.X)
	right := min(r.area.Max.X, r.place.Max.X)
	for y := top; y < bottom; y++ {
		inPicture := min(max(r.area.Min.Y+y-r.place.Min.Y, 0), r.place.Dy()-1)
		from := r.pixels.Pix[inPicture*r.pixels.Stride+(left-r.place.Min.X)*pixel:][:(right-left)*pixel]
		row := r.to[y*stride:][:stride]
		raster.Premultiply(row[(left-r.area.Min.X)*pixel:], from)
		if left > r.area.Min.X {
			copy(row[:pixel], row[pixel:])
		}
		if right < r.area.Max.X {
			copy(row[stride-pixel:], row[stride-2*pixel:])
		}
	}
}

// writeMipmaps fills only texels that lie wholly within the cell, since sprite.vert reads no others.
func (a *atlas) writeMipmaps(c *cell, pixels *image.NRGBA, changed image.Rectangle) {
	last := lastLevelOf(c.area)
	side := 1 << last
	coarse := image.Rectangle{
		Min: changed.Min.Div(side).Mul(side),
		Max: image.Pt(roundUp(changed.Max.X, side), roundUp(changed.Max.Y, side)),
	}
	for band := range bands(coarse.Intersect(c.area), side) {
		texels := a.read(c, pixels, band)
		for level := 1; level <= last && !halved(band).Empty(); level++ {
			halveInPlace(texels, band)
			band = halved(band)
			c.page.texture.Update(level, band, texels)
		}
	}
}

// halveInPlace replaces the texels of an area by those of halved(area).
func halveInPlace(texels []byte, area image.Rectangle) {
	half := halved(area)
	stride := area.Dx() * bytesPerPixel
	skipped := half.Min.Mul(2).Sub(area.Min)
	halfStride := half.Dx() * bytesPerPixel
	for y := range half.Dy() {
		upper := texels[(2*y+skipped.Y)*stride+skipped.X*bytesPerPixel:]
		halveNumbers(texels[y*halfStride:][:halfStride], upper, upper[stride:])
	}
}
