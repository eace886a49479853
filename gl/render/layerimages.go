package render

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/takt-engine/takt/internal/tables"
)

// This file puts the images of a layer on the GPU.

// An image is given mipmaps below these scales, which is a little before sprite.vert reads any.
const (
	leastPlainScale = 0.96
	leastHardScale  = 0.51
)

const nineSlices = 9

// An imageRow is the struct Image of spritetables.glsl.
type imageRow struct {
	inAtlas         mgl32.Vec4
	size            mgl32.Vec2
	form, nearest   float32
	inkLow, inkHigh mgl32.Vec2
	mosaic, quads   float32
	measure         float32
	lastLevel       float32
}

// A placedImage is what has been made of one of a layer's images.
type placedImage struct {
	id      tables.ID
	version int             // of its bitmap, or its mosaic
	cell    *cell           // nil for a canvas
	area    image.Rectangle // of that
	mipmaps bool
	page    *page
	quads   int // that a sprite of it has in the list
	mosaic  mosaicPlace
}

// A survey is what the images that a layer shows have in common.
type survey struct {
	onlyPage     *page // nil if there are several
	moved        bool  // one has gone to another page, or has another number of quads
	smooth, hard bool  // a picture has that filter
}

// placeImages brings those that are in use up to date.
func (r *Renderer) placeImages(l *layer, data *tables.Sprites) (found survey, err error) {
	if l.mosaics.isWasteful() {
		l.forgetMosaics()
	}
	l.imageRows.Extend(len(data.Images))
	for len(l.placed) < len(data.Images) {
		l.placed = append(l.placed, placedImage{})
	}

	mixed := false
	for number := range data.Images {
		use := &data.Images[number]
		p := &l.placed[number]
		if use.Users == 0 {
			l.forgetMosaic(p)
			continue
		}
		isShrunk := isShrunk(use, data.Zoom)
		if !p.isCurrent(use.Image, isShrunk) {
			page, quads := p.page, p.quads
			if err := r.placeImage(l, number, use.Image, isShrunk); err != nil {
				return survey{}, err
			}
			found.moved = found.moved || p.page != page || p.quads != quads
		}
		l.features |= filtering.when(isShrunk && l.imageRows.Values[number].lastLevel > 0)
		if p.cell != nil {
			p.cell.usedIn = r.current.number
		}
		if use.Form != tables.Box && use.Form != tables.Disc && use.Form != tables.Polygon {
			found.hard = found.hard || use.Nearest
			found.smooth = found.smooth || !use.Nearest
		}
		mixed = mixed || found.onlyPage != nil && p.page != found.onlyPage
		found.onlyPage = p.page
	}
	if mixed {
		found.onlyPage = nil
	}
	return found, nil
}

// isShrunk reports whether any sprite of the image may have fewer pixels than that has.
func isShrunk(use *tables.ImageUse, zoom float32) bool {
	if use.Form != tables.Plain && use.Form != tables.NineSlice {
		return false
	}
	scale := use.LeastScale * zoom
	if canvas := use.Bitmap.Canvas; canvas != nil {
		scale *= canvas.Size[1] / float32(canvas.Pixels.Y)
	}
	if use.Nearest {
		return scale < leastHardScale
	}
	return scale < leastPlainScale
}

func (p *placedImage) isCurrent(source *tables.Image, isShrunk bool) bool {
	if p.id != source.ID || p.cell == nil || p.cell.page != p.page || p.cell.area != p.area {
		return false
	}
	if source.Mosaic != nil {
		return p.version == source.Mosaic.Version
	}
	return p.version == source.Bitmap.Version && (p.mipmaps || !isShrunk)
}

func (r *Renderer) placeImage(l *layer, number int, source *tables.Image, isShrunk bool) (err error) {
	p := &l.placed[number]
	if p.id != source.ID {
		l.forgetMosaic(p)
		p.id = source.ID
		r.assets.watch(source)
	}
	row := imageRow{size: source.Size(), form: float32(source.Form), nearest: oneIf(source.Nearest)}
	row.inkLow, row.inkHigh = source.Ink()
	if source.Mosaic != nil {
		err = r.placeMosaic(l, p, source, &row)
	} else {
		err = r.placePicture(p, source, isShrunk, &row)
	}
	if err != nil {
		p.id = 0
		return err
	}
	if row != l.imageRows.Values[number] {
		*l.imageRows.Edit(number) = row
	}
	l.hasNineSlices = l.hasNineSlices || source.Form == tables.NineSlice
	l.features |= imageFeatures(source)
	return nil
}

func imageFeatures(source *tables.Image) features {
	switch source.Form {
	case tables.Box, tables.Disc:
		return edges
	case tables.NineSlice:
		return mosaics | parts
	case tables.Text, tables.Polygon:
		return mosaics
	}
	return parts.when(!source.Area.Empty() || source.Margin != tables.Margin{})
}

func (r *Renderer) placePicture(p *placedImage, source *tables.Image, isShrunk bool, row *imageRow) error {
	var area image.Rectangle
	if canvas := source.Bitmap.Canvas; canvas != nil {
		c, err := r.canvasCopy(canvas.Whole(source.Bitmap.Depth), plainData, isShrunk)
		if err != nil {
			return err
		}
		p.cell = nil
		p.page = &c.page
		p.mipmaps = isShrunk
		area = partOfCanvas(source, c.target.Size())
	} else {
		c, err := r.assets.cell(source.Bitmap, cellUse{mipmaps: isShrunk})
		if err != nil {
			return err
		}
		p.setCell(c)
		area = source.Bounds().Sub(source.Bitmap.Pixels.Rect.Min).Add(c.area.Min)
	}

	p.version = source.Bitmap.Version
	p.quads = 1
	row.inAtlas = cornerAndSize(area)
	if p.mipmaps {
		row.lastLevel = float32(lastLevelOf(area))
	}
	if source.Form == tables.NineSlice {
		b := &source.Borders
		p.quads = nineSlices
		row.inkLow = tables.Vector(image.Pt(b.Left, b.Top))
		row.inkHigh = row.size.Sub(tables.Vector(image.Pt(b.Right, b.Bottom)))
		if row.inkLow[0] >= row.inkHigh[0] || row.inkLow[1] >= row.inkHigh[1] { // the picture has been set smaller
			row.inkLow = mgl32.Vec2{}
			row.inkHigh = row.size
		}
	}
	return nil
}

func (p *placedImage) setCell(c *cell) {
	p.cell = c
	p.page = c.page
	p.area = c.area
	p.mipmaps = c.mipmaps
}

// placeMosaic gives it a white texel as its cell: facets are drawn with that, and glyphs are on the same page.
func (r *Renderer) placeMosaic(l *layer, p *placedImage, source *tables.Image, row *imageRow) error {
	white, err := r.assets.cell(whiteTexel, cellUse{glyph: true})
	if err != nil {
		return err
	}
	p.setCell(white)
	row.inAtlas = cornerAndSize(white.area)

	m := source.Mosaic
	if source.Form == tables.Text {
		l.mosaics.fit(&p.mosaic, len(m.Glyphs), glyphTexels)
		err = l.mosaics.writeGlyphs(r.assets, &p.mosaic, m.Glyphs)
		row.quads = float32(len(m.Glyphs))
		row.measure = m.Density
	} else {
		l.mosaics.fit(&p.mosaic, len(m.Facets), facetTexels)
		l.mosaics.writeFacets(&p.mosaic, m.Facets)
		row.quads = float32(len(m.Facets))
		row.measure = m.HalfWidth
	}
	row.mosaic = float32(p.mosaic.first)
	p.version = m.Version
	p.quads = p.mosaic.room
	return err
}

var whiteTexel = tables.NewBitmap(&image.NRGBA{
	Pix:    []uint8{255, 255, 255, 255},
	Stride: bytesPerPixel,
	Rect:   image.Rect(0, 0, 1, 1),
})

// forgetMosaic has it be written anew if it is shown again.
func (l *layer) forgetMosaic(p *placedImage) {
	if p.mosaic.texels > 0 {
		l.mosaics.drop(&p.mosaic)
		p.id = 0
	}
}

func (l *layer) forgetMosaics() {
	for i := range l.placed {
		l.forgetMosaic(&l.placed[i])
	}
	l.mosaics.texels.Truncate(0)
	l.mosaics.garbage = 0
}
